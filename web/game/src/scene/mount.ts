import type { Pose } from "@overworld/sdk";
import type { Figure } from "../figures/index.ts";

/** The rider's feet are at this fraction of the mount's height. */
const seat = 0.55;

/** The creature that a player rides, if any. It is drawn just behind the rider, who is raised onto its back. */
export class Mount {
  #figure: Figure | undefined;
  #index = 0;

  /** @param makeFigure Takes a Status.mount. It returns undefined for a mob that has no sheet. */
  constructor(
    private readonly rider: Figure,
    private readonly makeFigure: (mount: number) => Figure | undefined,
  ) {}

  get ridden(): boolean {
    return this.#figure?.ready ?? false;
  }

  /** Call it after the rider has been placed. `index` is a Status.mount. */
  update(index: number, pose: Pose, now: number): void {
    if (index !== this.#index) this.#change(index);
    const { rider } = this;
    const figure = this.#figure;
    if (!figure) return;
    figure.position.copyFrom(rider.position);
    figure.zIndex = rider.zIndex - 0.01;
    figure.alpha = rider.alpha;
    figure.update(now, pose.facing, pose.moving);
    rider.raise(figure.ready ? figure.heightPx * seat : 0);
  }

  destroy(): void {
    this.#figure?.destroy();
  }

  #change(index: number): void {
    this.destroy();
    this.#index = index;
    this.#figure = index ? this.makeFigure(index) : undefined;
    if (this.#figure) this.rider.parent?.addChild(this.#figure);
    else this.rider.raise(0);
  }
}
