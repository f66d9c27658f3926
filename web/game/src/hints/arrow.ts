import { BodyKind, distance, lineOfSight, px, type Rect, type Stay, type Vec } from "@overworld/sdk";
import { Graphics } from "pixi.js";
import type { Game } from "../game.ts";
import type { Scene } from "../scene/scene.ts";
import { hasQuestMark } from "../scripts/quest-marks.ts";
import { trackingOf } from "../scripts/quest-tracking.ts";
import { reducedMotion } from "../ui/motion.ts";
import { Heading } from "./heading.ts";
import type { Step } from "./step.ts";
import { type Target, Targets } from "./target.ts";

/** How far from the player the arrow's tip circles, in tiles. */
const orbitTiles = 2;
/** Within this many tiles of its target, which is then on any screen, the arrow hangs over it. */
const hoverTiles = 4;
/** In screen px: the room that it leaves for a name, and for a quest mark too. */
const [nameRoom, markRoom] = [26, 62];
/** Over the foe that the player is fighting, the arrow has done its job, and would hide the fight. */
const faint = 0.3;
/** Where a tile takes fewer screen px than this, as on a phone, the arrow keeps the size that it has at this. */
const minTileOnScreen = 48;
const bob = { tiles: 0.08, ms: 160 };

function drawArrow(tile: number): Graphics {
  const outline = [-0.55, -0.25, 0, 0, -0.55, 0.25, -0.4, 0].map((tiles) => tiles * tile);
  return new Graphics({ label: "arrow" })
    .poly(outline)
    .fill(0xffd84a)
    .stroke({ color: 0x2b1d05, width: tile / 24 });
}

/** A closed door nearby that alone blocks the line from the player to a point. */
function doorInTheWay({ grid, picture, predictor }: Stay, to: Vec): Target | undefined {
  const end = { x: Math.round(to.x), y: Math.round(to.y) };
  const isClear = (solids: Rect[]) => lineOfSight({ grid, solids }, predictor.at, end);
  for (const body of picture.bodies.values()) {
    if (body.kind !== BodyKind.DOOR || !body.status?.solid) continue;
    const at = body.at(picture.tick);
    const isNear = distance(at, predictor.at) <= hoverTiles * grid.tileSize.x;
    if (isNear && isClear([]) && !isClear([body.bounds(picture.tick)])) return { at, body };
  }
  return undefined;
}

/** Tells the targets when the tracked goal advances or changes. */
function followProgress(game: Game, scene: Scene, targets: Targets): void {
  const { entry } = trackingOf(game);
  const total = (progress: number[] = []) => progress.reduce((sum, count) => sum + count, 0);
  let before = entry.value;
  scene.onEnd(
    entry.watch((now) => {
      if (now?.quest !== before?.quest || now?.status !== before?.status) targets.reset();
      else if (total(now?.progress) > total(before?.progress)) targets.advanced();
      before = now;
    }),
  );
}

/** Draws the arrow that leads to the current step: beside the player from afar, and over the target from near. */
export function showArrow(game: Game, scene: Scene, currentStep: () => Step | undefined): void {
  const { stay } = scene;
  const tile = stay.map.tile_width;
  const arrow = scene.air.addChild(drawArrow(tile));
  const targets = new Targets(game.world, stay);
  const heading = new Heading(stay.grid, stay.self.radius);
  followProgress(game, scene, targets);

  function hover({ at, body }: Target, now: number): void {
    const view = body && scene.views.get(body.id);
    const { x, y } = view?.head ?? stay.projection.toPicture(at);
    const room = view ? (hasQuestMark(view) ? markRoom : nameRoom) / scene.camera.zoom : 0;
    arrow.position.set(x, y - room);
    arrow.rotation = Math.PI / 2;
    arrow.pivot.x = reducedMotion.value ? 0 : bob.tiles * tile * (1 + Math.sin(now / bob.ms));
  }

  function orbit(feet: Vec, ahead: Vec): void {
    const from = stay.projection.toPicture(feet);
    const to = stay.projection.toPicture(ahead);
    arrow.position.set(from.x, from.y - tile / 2);
    arrow.rotation = Math.atan2(to.y - from.y, to.x - from.x);
    arrow.pivot.x = (-orbitTiles * tile) / arrow.scale.x;
  }

  scene.onFrame((now) => {
    const step = stay.self.dead ? undefined : currentStep();
    const target = step && targets.nearest(step);
    arrow.visible = target !== undefined;
    if (!target) return;
    arrow.alpha = target.body?.kind === BodyKind.MOB && target.body === game.combat.target.value ? faint : 1;
    const { at } = stay.pose(stay.self, now);
    arrow.scale.set(Math.max(1, minTileOnScreen / (tile * scene.camera.zoom)));
    if (distance(at, target.at) <= hoverTiles * px(tile)) return hover(target, now);
    const ahead = heading.toward(stay.predictor.at, target.at);
    const door = doorInTheWay(stay, ahead);
    if (door) hover(door, now);
    else orbit(at, ahead);
  });
}
