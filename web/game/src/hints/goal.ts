import { center, type Vec } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { guideOf } from "./guide.ts";

/** The tracked quest's next goal. `zone` is where it is, and `at` is where to go in the player's zone, in units. */
export function currentGoal(game: Game): { text: string; zone: string; at: Vec[] } | undefined {
  const step = guideOf(game).step.value;
  if (!step) return undefined;
  const { text, zone, link, objects } = step;
  return { text, zone, at: (link ? [link] : objects).map(({ bounds }) => center(bounds)) };
}
