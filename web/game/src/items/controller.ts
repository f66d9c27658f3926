import { ContainerKind, type ItemAsk, Slot, Watched } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { confirm } from "../ui/confirm.tsx";
import {
  coins,
  type Goods,
  goodsOf,
  isUsable,
  itemOf,
  priceText,
  quantityText,
  sellPrice,
} from "./catalogue.ts";
import type { Shown } from "./facts.tsx";
import { Offer } from "./offer.ts";
import { hideTooltip } from "./tooltip.tsx";

/** Whose slots a grid shows. "shown" slots are read-only. */
export type Side = "own" | "container" | "offer" | "shown";

export interface Place {
  side: Side | "ground";
  slot: number;
}

export type PlacedStack = Place & Goods;

export function shownOf(placed: PlacedStack): Shown {
  const own = placed.side === "own" || placed.side === "offer";
  return { ...goodsOf(placed), ownSlot: own ? placed.slot : undefined };
}

export interface Action {
  label: string;
  run(): unknown;
}

/**
 * The state that the item windows share (selected and moving stacks), and the actions on a stack.
 */
export class ItemController {
  readonly selected = new Watched<Place | undefined>(undefined);
  /** Set by the Move button. The stack goes to the next slot that is pressed. */
  readonly moving = new Watched<PlacedStack | undefined>(undefined);

  readonly #offer: Offer;

  constructor(readonly game: Game) {
    this.#offer = new Offer(game.items);
  }

  clear(): void {
    hideTooltip();
    this.selected.value = this.moving.value = undefined;
    const { picked } = this.game.hotbar;
    if (typeof picked.value === "string") picked.value = undefined;
  }

  /** Sends a request to the open container. */
  ask(kind: ItemAsk): Promise<boolean> {
    const { items } = this.game;
    return items.ask(kind, items.container.value?.body);
  }

  /** Handles a stack being dragged to a place. */
  put(placed: PlacedStack, to: Place): void {
    const from = pickOf(placed);
    if (placed.side === "container" && to.side === "own") void this.ask({ case: "take", value: from });
    else if (placed.side === "offer" && to.side === "own")
      void this.#offer.change({ ...placed, count: -placed.count });
    else if (placed.side !== "own") return;
    else if (to.side === "ground") void this.#drop(placed);
    else if (to.side !== "own") this.#giveAction(placed)?.run();
    else if (to.slot !== placed.slot)
      void this.game.items.ask({ case: "arrange", value: { from, to: to.slot } });
  }

  /** The actions available for `count` items of a stack. */
  actions(stack: PlacedStack, count = stack.count): Action[] {
    const placed = { ...stack, count };
    const toBag = () => this.put(placed, { side: "own", slot: Slot.ANY });
    if (stack.side === "container") return [{ label: t("take"), run: toBag }];
    if (stack.side === "offer") return [{ label: t("withdraw"), run: toBag }];
    if (stack.side !== "own") return [];
    const give = this.#giveAction(placed, true) ?? [];
    if (this.game.items.trading) return [give].flat();
    const drop = { label: t("drop"), run: () => this.put(placed, { side: "ground", slot: 0 }) };
    const moves = this.#moveActions(placed, count < stack.count);
    return [give, this.#useActions(placed), moves, drop, this.#hotbarActions(placed)].flat();
  }

  /** Handles a double or right click on a stack. It never moves or drops it, and asks before selling. */
  runDefaultAction(placed: PlacedStack): void {
    const [action] =
      placed.side === "own"
        ? [this.#giveAction(placed) ?? [], this.#useActions(placed)].flat()
        : this.actions(placed);
    action?.run();
  }

  #useActions(placed: PlacedStack): Action[] {
    const { slot_number: worn } = itemOf(this.game.world, placed.item);
    const moveTo = (slot: number) => () => this.put(placed, { side: "own", slot });
    const use = () => this.game.items.ask({ case: "use", value: pickOf({ ...placed, count: 1 }) });
    if (isWorn(placed)) return [{ label: t("unequip"), run: moveTo(Slot.ANY) }];
    if (worn) return [{ label: t("equip"), run: moveTo(worn) }];
    return isUsable(this.game.world, placed.item) ? [{ label: t("use"), run: use }] : [];
  }

  #hotbarActions({ item }: PlacedStack): Action[] {
    const { hotbar, world } = this.game;
    if (hotbar.entries.value.includes(item))
      return [{ label: t("offHotbar"), run: () => hotbar.remove(item) }];
    const pickUp = () => {
      hotbar.picked.value = item;
    };
    return isUsable(world, item) ? [{ label: t("toHotbar"), run: pickUp }] : [];
  }

  #moveActions(placed: PlacedStack, partial: boolean): Action[] {
    if (placed.item === coins) return [];
    const startMoving = () => {
      this.moving.value = placed;
    };
    const move = { label: t("move"), run: startMoving };
    const slot = this.#freeSlot();
    if (!partial || slot === undefined) return [move];
    return [{ label: t("split"), run: () => this.put(placed, { side: "own", slot }) }, move];
  }

  /**
   * The offer, store or sell action, depending on what is open. `deliberate` means that a labelled button
   * runs it.
   */
  #giveAction(placed: PlacedStack, deliberate = false): Action | undefined {
    const { items, world } = this.game;
    const kind = items.container.value?.kind;
    const item = itemOf(world, placed.item);
    const price = sellPrice(world, item, placed.count);
    if (items.trading) return { label: t("offer"), run: () => this.#offer.change(placed) };
    if (kind === ContainerKind.WAREHOUSE)
      return { label: t("store"), run: () => this.ask({ case: "deposit", value: pickOf(placed) }) };
    if (kind === ContainerKind.MERCHANT && item.value > 0 && placed.item !== coins)
      return { label: t("sell", { price }), run: () => this.#sell(placed, deliberate) };
    return undefined;
  }

  /** Asks first if the item is worn, or if the player has not pressed a button that says "Sell". */
  async #sell(placed: PlacedStack, deliberate: boolean): Promise<void> {
    const { items, world } = this.game;
    const merchant = items.container.value?.body;
    if (!deliberate || isWorn(placed)) {
      const terms = {
        item: quantityText(world, placed),
        price: priceText(world, itemOf(world, placed.item), placed.count),
      };
      const text = t(isWorn(placed) ? "confirmSellWorn" : "confirmSell", terms);
      if (!(await confirmWhile(items.container, (open) => open?.body === merchant, text, t("sellAction"))))
        return;
    }
    await items.ask({ case: "sell", value: pickOf(placed) }, merchant);
  }

  /** Always asks first, because anyone can take what is dropped. */
  async #drop(placed: PlacedStack): Promise<void> {
    const text = t("confirmDrop", { item: quantityText(this.game.world, placed) });
    if (await confirmWhile(this.game.session.phase, (phase) => phase === "playing", text, t("drop")))
      await this.game.items.ask({ case: "drop", value: pickOf(placed) });
  }

  #freeSlot(): number | undefined {
    const { items } = this.game;
    return slotsFrom(Slot.BAG, items.inventory.value?.bagSlots ?? 0).find((slot) => !items.at(slot));
  }
}

/** Opens a confirmation dialog, and cancels it once `value` no longer passes the test. */
async function confirmWhile<T>(
  value: Watched<T>,
  holds: (value: T) => boolean,
  text: string,
  action: string,
): Promise<boolean> {
  const cancellation = new AbortController();
  const stop = value.watch((next) => holds(next) || cancellation.abort());
  return confirm({ text, action, signal: cancellation.signal }).finally(stop);
}

function isWorn({ slot }: PlacedStack): boolean {
  return slot > Slot.PURSE && slot < Slot.BAG;
}

export function pickOf({ slot, item, count, instance }: Goods & { slot: number }) {
  return { slot, item, count: BigInt(count), instance: instance?.id };
}

export function slotsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}
