import type { Game } from "../game.ts";
import { itemOf } from "../items/catalogue.ts";
import { pickOf } from "../items/controller.ts";
import { t } from "../strings.ts";

/** Returns a function that uses one of an item from the bag. */
export function itemUser(game: Game): (item: string) => Promise<void> {
  /** On a slow link, an impatient second press must not spend a second potion. */
  const unanswered = new Set<string>();
  return async (item) => {
    if (unanswered.has(item)) return;
    // The smallest stack goes first, which frees a slot of the bag soonest.
    const stacks = game.items.inventory.value?.stacks.filter((stack) => stack.item === item) ?? [];
    const [stack] = stacks.sort((a, b) => a.count - b.count);
    if (!stack) return game.toast(t("noneLeft", { name: itemOf(game.world, item).name }), "refusal");
    unanswered.add(item);
    await game.items.ask({ case: "use", value: pickOf({ ...stack, count: 1 }) });
    unanswered.delete(item);
  };
}
