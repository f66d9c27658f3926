import { Watched } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { trackingOf } from "../scripts/quest-tracking.ts";
import { questStep, type Step } from "./step.ts";

/** Keeps the next step of the tracked quest. The tracker, the arrow and the world map all read it, so they agree. */
class Guide {
  readonly step = new Watched<Step | undefined>(undefined);

  constructor(game: Game) {
    const { entry } = trackingOf(game);
    const update = () => {
      const stay = game.scene.value?.stay;
      this.step.value = stay && entry.value && questStep(game.world, stay, entry.value);
    };
    entry.watch(update);
    game.scene.watch((scene) => {
      const parts = scene?.stay.parts;
      if (parts) scene.onEnd(parts.revision.watch(update));
      update();
    });
    update();
  }
}

const byGame = new WeakMap<Game, Guide>();

export function guideOf(game: Game): Guide {
  const guide = byGame.get(game) ?? new Guide(game);
  byGame.set(game, guide);
  return guide;
}
