import {
  type Body,
  BodyKind,
  center,
  distance,
  px,
  type Stay,
  type Vec,
  type WorldInfo,
} from "@overworld/sdk";
import { kindOf } from "../entities/kinds.ts";
import type { Step } from "./step.ts";

/** Something to lead the player to. `at` is in units. */
export interface Target {
  at: Vec;
  body?: Body;
}

/** The present target counts as this much nearer, so that the arrow does not flit between two. */
const loyalty = 0.7;
/** An entity this near when the goal advances is taken to be the one that the player has used. */
const usedWithin = px(120);

/** Picks one of the things that a step leads to. */
export class Targets {
  #last: Target | undefined;
  /** Where the entities stand that have counted toward this goal. Using them again would probably do nothing. */
  #used: Vec[] = [];

  constructor(
    private readonly world: WorldInfo,
    private readonly stay: Stay,
  ) {}

  /** Call it when the goal's count has risen. */
  advanced(): void {
    const { at, body } = this.#last ?? {};
    if (at && body?.kind === BodyKind.FIXTURE && distance(at, this.stay.predictor.at) < usedWithin)
      this.#used.push(at);
  }

  /** Call it when the goal has changed. */
  reset(): void {
    this.#used = [];
  }

  nearest(step: Step): Target | undefined {
    const tile = px(this.stay.map.tile_width);
    const seen = this.#bodies(step);
    const placed = (step.link ? [step.link] : step.objects).map(({ bounds }) => ({ at: center(bounds) }));
    const isFresh = ({ at }: Target) => this.#used.every((used) => distance(used, at) > tile / 2);
    const choices = [seen.filter(isFresh), placed.filter(isFresh)].find((some) => some.length > 0);
    if (!choices) this.reset();
    this.#last = this.#closest(choices ?? (seen.length > 0 ? seen : placed));
    return this.#last;
  }

  #closest(targets: Target[]): Target | undefined {
    const cost = ({ at, body }: Target) =>
      distance(at, this.stay.predictor.at) * (body && body === this.#last?.body ? loyalty : 1);
    return targets.reduce<Target | undefined>((a, b) => (a && cost(a) <= cost(b) ? a : b), undefined);
  }

  #bodies({ names, objects }: Step): Target[] {
    const { world, stay } = this;
    const isWanted = (body: Body) => {
      if (body.object) return objects.some(({ id }) => id === body.object);
      const entity = kindOf(world, body);
      if (entity && (names.includes(entity.id) || names.includes(body.name.toLowerCase()))) return true;
      return body.kind === BodyKind.MOB && names.includes(world.mobs[body.type]?.id ?? "");
    };
    return [...stay.picture.bodies.values()]
      .filter((body) => !body.dead && isWanted(body))
      .map((body) => ({ at: body.at(stay.picture.tick), body }));
  }
}
