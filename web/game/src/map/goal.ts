import { center, type Vec } from "@overworld/sdk";
import type { Game } from "../game.ts";

export function currentGoal(game: Game): { text: string; zone: string; at: Vec[] } | undefined {
  const link = game.scene.value?.stay.map.links[0];
  return link && { text: "Stand-in", zone: link.target, at: [center(link.bounds)] };
}
