import { Slot, type Stack, type WorldInfo } from "@overworld/sdk";
import { useState } from "preact/hooks";
import { linkInChat } from "../chat/link-in-chat.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { goodsOf, quantityText, wornSlots } from "./catalogue.ts";
import { type ItemController, type Side, shownOf } from "./controller.ts";
import { startDrag } from "./drag.ts";
import { Face, markingOf } from "./face.tsx";
import { useTooltip } from "./tooltip.tsx";

/** As in items.css. */
const usualColumns = 8;

/** Moves the focus within a grid of cells, if the key is an arrow. Returns the index of the cell that has it now. */
export function followArrow(
  event: KeyboardEvent & { currentTarget: HTMLElement },
  columns = usualColumns,
): number | undefined {
  const cells = [...event.currentTarget.querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return undefined;
  event.preventDefault();
  const next = cells.indexOf(event.target as HTMLButtonElement) + step;
  cells[next]?.focus();
  return cells[next] && next;
}

interface GridProps {
  controller: ItemController;
  label: string;
  side: Side;
  stacks: Stack[];
  /** The slots to draw even when empty. */
  slots?: number[];
  columns?: number;
}

/** A grid of item slots. It is one Tab stop, and the arrow keys move within it. */
export function SlotGrid({ controller, label, side, stacks, slots = [], columns = usualColumns }: GridProps) {
  const [current, setCurrent] = useState(0);
  const all = [...new Set([...slots, ...stacks.map(({ slot }) => slot)])].sort((a, b) => a - b);
  return (
    <div
      class="cells"
      style={{ "--columns": columns }}
      role="toolbar"
      aria-label={label}
      data-side={side}
      onKeyDown={(event) => setCurrent(followArrow(event, columns) ?? current)}
    >
      {all.map((slot, i) => (
        <Cell
          key={slot}
          {...{ controller, side, slot }}
          stack={stacks.find((stack) => stack.slot === slot)}
          tabbable={i === Math.min(current, all.length - 1)}
        />
      ))}
    </div>
  );
}

interface CellProps {
  controller: ItemController;
  side: Side;
  slot: number;
  stack: Stack | undefined;
  tabbable: boolean;
}

const silhouettes: IconName[] = ["weapon", "head", "body", "legs", "feet", "hands", "shield", "trinket"];

/** Shows what is worn in an empty slot: as a picture if it is one of the usual slots, and otherwise by name. */
function Placeholder({ world, slot }: { world: WorldInfo; slot: number }) {
  const id = world.slots[slot - Slot.WEAPON];
  const icon = silhouettes.find((name) => name === id);
  return icon ? <Icon name={icon} /> : id ? <small>{id}</small> : null;
}

function Cell({ controller, side, slot, stack, tabbable }: CellProps) {
  const { world } = controller.game;
  const selected = useWatched(controller.selected);
  const placed = stack && { side, slot, ...goodsOf(stack) };
  const isSelected = selected?.side === side && selected.slot === slot && placed !== undefined;
  const role = wornSlots(controller.game.world).get(slot);

  function press(event: MouseEvent): void {
    if (event.shiftKey && placed && side === "own") {
      linkInChat(controller.game, placed);
      return;
    }
    const moving = controller.moving.value;
    controller.clear();
    if (moving) controller.put(moving, { side, slot });
    else if (placed && !isSelected) controller.selected.value = placed;
  }

  function runDefaultAction(event: MouseEvent): void {
    event.preventDefault();
    if (event.shiftKey && side === "own") return; // Two clicks that link the item must not also use it.
    controller.clear();
    if (placed) controller.runDefaultAction(placed);
  }

  return (
    <button
      type="button"
      class="cell"
      data-side={side}
      data-slot={slot}
      tabIndex={tabbable ? 0 : -1}
      aria-label={
        stack ? quantityText(world, stack) : t("emptySlot", { slot: role ? role : slot - Slot.BAG + 1 })
      }
      title={stack ? undefined : role}
      aria-pressed={isSelected}
      onClick={press}
      onDblClick={runDefaultAction}
      onContextMenu={runDefaultAction}
      onPointerDown={(event) => placed && startDrag(controller, placed, event.currentTarget, event)}
      {...markingOf(stack)}
      {...useTooltip(placed && shownOf(placed))}
    >
      {stack ? <Face world={world} goods={stack} /> : <Placeholder world={world} slot={slot} />}
    </button>
  );
}
