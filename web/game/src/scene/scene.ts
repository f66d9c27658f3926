import {
  type Body,
  BodyKind,
  pictureOf,
  type Stay,
  type Stop,
  square,
  type Vec,
  type WorldInfo,
} from "@overworld/sdk";
import { Container, Graphics, Matrix } from "pixi.js";
import type { Figures } from "../figures/index.ts";
import { Terrain } from "../terrain/index.ts";
import { BodyView } from "./body-view.ts";
import { Camera } from "./camera.ts";
import { figureFor, mountFigure } from "./figure-for.ts";
import { Mount } from "./mount.ts";
import { chooseVisibleNames } from "./names.ts";

/**
 * In screen px. The canvas renderer rounds down, so a floating-point error could leave a gap between tiles.
 */
const roundingMargin = 0.01;
const markMs = 450;
const chooseNamesEveryMs = 150;

/** Draws one zone, for one Stay. Its layers are in world px, those of the map's picture, unless they say otherwise. */
export class Scene {
  readonly root = new Container();
  /** On the terrain and under the bodies: rings and warnings. */
  readonly ground = new Container();
  /** Over the terrain's top layers: missiles. */
  readonly air = new Container();
  /** Over everything, in screen px. */
  readonly screen = new Container();
  /** A DOM layer over the canvas, for text that the browser lays out better. */
  readonly page = document.createElement("div");
  readonly camera: Camera;
  /** In units. While it is set, the camera shows this point and not the player. */
  lookingAt: Vec | undefined;
  /** By body id. */
  readonly views = new Map<number, BodyView>();
  readonly #world = new Container({ isRenderGroup: true });
  readonly #frameCallbacks = new Set<(now: number) => void>();
  readonly #cleanups: Stop[] = [];
  #drawnAt = performance.now();
  #namesChosenAt = 0;

  static async load(stay: Stay, world: WorldInfo, figures: Figures): Promise<Scene> {
    const sorted = new Container({ sortableChildren: true });
    const terrain = await Terrain.load(stay, sorted);
    return new Scene(stay, terrain, sorted, figures, world);
  }

  private constructor(
    readonly stay: Stay,
    private readonly terrain: Terrain,
    private readonly sorted: Container,
    readonly figures: Figures,
    private readonly info: WorldInfo,
  ) {
    this.camera = new Camera(pictureOf(stay.map), stay.projection, stay.map.tile_width);
    this.#world.addChild(terrain.below, this.ground, sorted, terrain.above, this.air);
    this.root.addChild(this.#world, this.screen);
  }

  /** Calls `paint` for each frame, after the bodies and the camera have moved. */
  onFrame(paint: (now: number) => void): Stop {
    this.#frameCallbacks.add(paint);
    return () => this.#frameCallbacks.delete(paint);
  }

  onEnd(cleanup: Stop): void {
    this.#cleanups.push(cleanup);
  }

  /** Adds an object to a layer for `ms`, then destroys it. `paint` gets the progress from 0 to 1. */
  animate(layer: Container, thing: Container, ms: number, paint: (fraction: number) => void): void {
    const start = performance.now();
    layer.addChild(thing);
    const stop = this.onFrame((now) => {
      if (now - start < ms) return paint(Math.max(0, now - start) / ms);
      stop();
      thing.destroy({ children: true, context: true });
    });
  }

  /** Makes shapes that lie flat on the ground, and are drawn in its px. On diamonds, a circle is an ellipse. */
  flatGraphics(label = "flat"): Graphics {
    const shapes = new Graphics({ label });
    shapes.setFromMatrix(new Matrix(...this.stay.projection.matrix));
    return shapes;
  }

  /** Draws a ring where the player clicked. `at` is in position units. */
  mark(at: Vec): void {
    const ring = new Graphics(this.stay.projection.toPicture(at))
      .ellipse(0, 0, 16, 9)
      .stroke({ color: 0xffe08a, width: 3 });
    this.animate(this.ground, ring, markMs, (fraction) => {
      ring.scale.set(1 - 0.7 * fraction);
      ring.alpha = 1 - fraction ** 2;
    });
  }

  /** The frontmost body at a point, in units, leaving out the player's own. */
  bodyAt(at: Vec): Body | undefined {
    const under = [...this.views.values()].filter((view) => view.body !== this.stay.self && view.covers(at));
    return under.sort((a, b) => Number(a.body.dead) - Number(b.body.dead) || b.figure.y - a.figure.y)[0]
      ?.body;
  }

  update(now: number, screen: { width: number; height: number }): void {
    const { camera, stay } = this;
    stay.walker.update();
    this.#syncViews(now);
    for (const view of this.views.values()) view.update(stay.pose(view.body, now), now);
    const own = this.views.get(stay.self.id);
    if (own) for (const view of this.views.values()) view.uncover(own);
    const { at } = stay.pose(stay.self, now);
    const focus = stay.projection.toPicture(this.lookingAt ?? at);
    if (stay.parts) stay.parts.focus = this.lookingAt;
    camera.follow(focus, now - this.#drawnAt, screen);
    this.#drawnAt = now;
    this.#world.scale.set(camera.zoom);
    const origin = camera.toScreen({ x: 0, y: 0 });
    this.#world.position.set(origin.x + roundingMargin, origin.y + roundingMargin);
    this.terrain.update(now, camera.view, camera.zoom);
    for (const view of this.views.values())
      view.placeNameplate(camera.toScreen(view.head), stay.isFoe(view.body));
    if (now - this.#namesChosenAt > chooseNamesEveryMs) {
      this.#namesChosenAt = now;
      const labels = [...this.views.values()].flatMap(
        ({ tag, hasNameplate }) => (hasNameplate && tag.label) || [],
      );
      chooseVisibleNames(labels, camera.toScreen(focus));
    }
    for (const paint of this.#frameCallbacks) paint(now);
  }

  destroy(): void {
    for (const cleanup of this.#cleanups) cleanup();
    this.page.remove();
    this.terrain.destroy();
    this.root.destroy({ children: true, context: true });
  }

  #makeView(body: Body, now: number): BodyView {
    const { figures, info, stay } = this;
    const figure = figureFor(body, figures, info, stay.map);
    const mount = new Mount(figure, (index) => mountFigure(index, figures, info, stay.map));
    return new BodyView(body, figure, mount, stay, now);
  }

  /** A fixture's figure depends on its map object, which in a map in parts may come after the body. */
  #awaitsObject(body: Body): boolean {
    const { parts, picture, grid } = this.stay;
    if (!parts || body.kind !== BodyKind.FIXTURE) return false;
    return !parts.holds(square(body.at(picture.tick), grid.tileSize.x));
  }

  #syncViews(now: number): void {
    for (const [id, view] of this.views) {
      if (this.stay.sees(view.body)) continue;
      view.destroy();
      this.views.delete(id);
    }
    for (const [id, body] of this.stay.picture.bodies) {
      if (this.views.has(id) || this.#awaitsObject(body)) continue;
      const view = this.#makeView(body, now);
      this.views.set(id, view);
      this.sorted.addChild(view.figure);
      this.screen.addChild(view.nameplate);
    }
  }
}
