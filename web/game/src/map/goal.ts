import { center, type Vec } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { questStep } from "../hints/step.ts";

export function currentGoal(game: Game): { text: string; zone: string; at: Vec[] } | undefined {
  const stay = game.scene.value?.stay;
  const step = stay && questStep(game, stay);
  const place = step?.link ?? step?.npc;
  return (
    step && {
      text: step.text,
      zone: step.link?.target ?? stay.map.name,
      at: place ? [center(place.bounds)] : [],
    }
  );
}
