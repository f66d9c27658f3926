import { Slot } from "@overworld/sdk";
import { slotUnder } from "../hotbar/drag.ts";
import { t } from "../strings.ts";
import { dragIcon } from "../ui/drag.ts";
import { isUsable } from "./catalogue.ts";
import type { ItemController, Place, PlacedStack, Side } from "./controller.ts";
import { hideTooltip } from "./tooltip.tsx";

function placeOf(under: Element | null): Place | undefined {
  if (under instanceof HTMLCanvasElement && !under.closest(".hud")) return { side: "ground", slot: Slot.ANY };
  const { side, slot = Slot.ANY } = under?.closest<HTMLElement>("[data-side]")?.dataset ?? {};
  return side ? { side: side as Side, slot: Number(slot) } : undefined;
}

/**
 * Starts dragging a stack, or half of it with Shift. Touch does not drag: it scrolls, and uses the buttons
 * instead.
 */
export function startDrag(
  controller: ItemController,
  placed: PlacedStack,
  cell: HTMLElement,
  start: PointerEvent,
): void {
  if (start.button !== 0 || start.pointerType === "touch" || placed.side === "shown") return;
  const count = start.shiftKey ? Math.ceil(placed.count / 2) : placed.count;
  const { hotbar, world } = controller.game;
  const fitsHotbar = placed.side === "own" && isUsable(world, placed.item);
  dragIcon(start, cell.firstElementChild, {
    onMove() {
      hideTooltip();
      hotbar.dragging.value = fitsHotbar;
    },
    onDrop(under) {
      const [slot, to] = [slotUnder(under), placeOf(under)];
      if (slot !== undefined && fitsHotbar) hotbar.place(placed.item, slot);
      else if (slot !== undefined) controller.game.toast(t("notForHotbar"), "refusal");
      else if (to) controller.put({ ...placed, count }, to);
    },
    onEnd() {
      hotbar.dragging.value = false;
    },
  });
}
