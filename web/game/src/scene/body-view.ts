import { type Body, BodyKind, type Pose, type Stay, unit, type Vec } from "@overworld/sdk";
import { Container } from "pixi.js";
import { isScenery } from "../entities/kinds.ts";
import type { Figure } from "../figures/index.ts";
import { nameOf, shownName } from "../language/language.ts";
import type { Mount } from "./mount.ts";
import { NameTag } from "./name-tag.ts";

const fadeInMs = 250;
/** After this long a name shows without its figure, so that a slow download hides nobody. */
const maxArtWaitMs = 1500;
/** A mob that is so many times as tall as the player can hide it, and then gets this alpha. */
const [largerBy, seeThrough] = [1.2, 0.55];
const nameColours: Record<number, number | undefined> = {
  [BodyKind.PLAYER]: 0xffffff,
  [BodyKind.MOB]: 0xa8e6a0,
  [BodyKind.FIXTURE]: 0xa8e6a0,
  [BodyKind.CORPSE]: 0xc8c4d0,
};
const foeNameColour = 0xffb0a0;
const ownNameColour = 0xffe08a;

/** The angle on the screen of the wall that a door is in. A square door goes by the tiles beside it. */
function slopeOf(door: Body, { grid, picture, projection }: Stay): number {
  const [a, b] = projection.matrix;
  const { x, y } = grid.tileAt(door.at(picture.tick));
  const wider = door.extent.x - door.extent.y;
  const alongRows = wider === 0 ? grid.blocked({ x: x - 1, y }) && grid.blocked({ x: x + 1, y }) : wider > 0;
  return Math.atan2(alongRows ? b : -b, a);
}

/** One body on the screen: its figure, sorted by depth, and its nameplate, drawn over everything. */
export class BodyView {
  /** In screen px, with its origin on top of the head. Features add bars to it. */
  readonly nameplate = new Container();
  readonly tag: NameTag;
  #look: number[];
  /** When the figure's art came, which may be after the body. */
  #readyAt: number | undefined;

  constructor(
    readonly body: Body,
    readonly figure: Figure,
    private readonly mount: Mount,
    private readonly stay: Stay,
    private readonly since: number,
  ) {
    this.#look = body.look;
    if (body.kind === BodyKind.DOOR && stay.projection.isometric) figure.skew.y = slopeOf(body, stay);
    this.tag = new NameTag(this.nameplate, body === stay.self ? 0 : body.kind === BodyKind.PLAYER ? 2 : 1);
  }

  /** Dead players and mobs have no name and no bars. */
  get hasNameplate(): boolean {
    return !this.body.dead || this.body.kind === BodyKind.CORPSE;
  }

  /** Moves the nameplate to a screen position. */
  placeNameplate(at: Vec, foe: boolean): void {
    const { body, nameplate, tag } = this;
    const colour = body === this.stay.self ? ownNameColour : foe ? foeNameColour : nameColours[body.kind];
    if (colour) tag.set(nameOf(body), shownName(body.status?.title ?? ""), colour);
    tag.place(at);
    // Hide an empty nameplate, so that it costs nothing to draw.
    nameplate.visible = this.hasNameplate && nameplate.children.some(({ visible }) => visible);
    if (nameplate.visible) nameplate.position.copyFrom(at);
  }

  /** In world px. */
  get head(): Vec {
    return { x: this.figure.x, y: this.figure.y - this.figure.heightPx };
  }

  /** Whether a point, in units, is on the figure. */
  covers(at: Vec): boolean {
    const { figure, body } = this;
    // A click in an open doorway means to walk through it, not to shut it.
    if (body.kind === BodyKind.DOOR && !body.status?.solid) return false;
    // The same goes for an entity that is only scenery.
    if (isScenery(body)) return false;
    const { projection } = this.stay;
    const [a, b, c, d] = projection.matrix;
    const { x, y } = projection.toPicture(at);
    const across = Math.max((a * body.extent.x - c * body.extent.y) / unit, figure.heightPx * 0.35);
    const below = (b * body.extent.x + d * body.extent.y) / unit;
    return Math.abs(x - figure.x) <= across && y >= figure.y - figure.heightPx && y <= figure.y + below;
  }

  /** Lets the player's figure show through a mob that is larger, and stands in front of it. Call it after `update`. */
  uncover({ figure: own }: BodyView): void {
    const { figure, body } = this;
    if (body.kind !== BodyKind.MOB || figure.heightPx < largerBy * own.heightPx) return;
    const inFront = figure.y - own.y;
    const overlaps =
      inFront < figure.heightPx - own.heightPx / 2 && Math.abs(figure.x - own.x) < figure.heightPx / 2;
    if (inFront > 0 && overlaps) figure.alpha *= seeThrough;
  }

  update(onGround: Pose, now: number): void {
    const { figure, body } = this;
    const { projection } = this.stay;
    const pose = { ...onGround, facing: projection.dirToPicture(onGround.facing) };
    figure.position.copyFrom(projection.toPicture(onGround.at));
    figure.zIndex = figure.y;
    if (figure.ready) this.#readyAt ??= now;
    figure.alpha = Math.min(1, (now - (this.#readyAt ?? now)) / fadeInMs);
    this.nameplate.alpha = now - this.since > maxArtWaitMs ? 1 : figure.alpha;
    if (body.look !== this.#look && body.entity === undefined) figure.setLook(body.look);
    this.#look = body.look;
    figure.setDead(body.dead);
    if (body.kind === BodyKind.DOOR) figure.setOpen(!body.status?.solid);
    this.mount.update(body.dead ? 0 : (body.status?.mount ?? 0), pose, now);
    figure.update(now, pose.facing, pose.moving && !this.mount.ridden);
  }

  destroy(): void {
    this.figure.destroy();
    this.mount.destroy();
    this.nameplate.destroy({ children: true });
  }
}
