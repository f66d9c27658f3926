import { dragIcon } from "../ui/drag.ts";
import type { Entry, HotbarSlots } from "./slots.ts";

/** The slot of the hotbar that an element belongs to. */
export function slotUnder(element: Element | null): number | undefined {
  const slot = element?.closest<HTMLElement>("[data-hotbar-slot]")?.dataset.hotbarSlot;
  return slot === undefined ? slot : Number(slot);
}

/** Starts dragging an entry from its button to a slot. `onMiss` is for a drop away from the hotbar. */
export function dragEntry(
  slots: HotbarSlots,
  entry: Entry,
  start: PointerEvent & { currentTarget: Element },
  onMiss?: () => void,
): void {
  if (start.button !== 0) return;
  const button = start.currentTarget;
  dragIcon(start, button.firstElementChild, {
    onDrop(under) {
      if (button.contains(under)) return; // A shaky click.
      const slot = slotUnder(under);
      if (slot !== undefined) slots.place(entry, slot);
      else if (!under?.closest(".hotbar")) onMiss?.();
    },
  });
}
