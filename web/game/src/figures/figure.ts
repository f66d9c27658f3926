import { Sprite, Texture } from "pixi.js";
import { Animation } from "./animation.ts";
import { Outfit } from "./outfit.ts";
import type { Sheet, Sheets } from "./sheet.ts";

const flashMs = 140;
const flashTint = 0xff5a4a;
const placeholder = { tint: 0xb27cf0, anchor: { x: 0.5, y: 0.75 } };
const south = 2;

export interface FigureSpec {
  /**
   * An actor is a humanoid or creature. A thing, such as a door, has no facing, and its art includes its
   * shadow. A still is a thing with one frame, of any size.
   */
  kind: "actor" | "thing" | "still";
  sheets: Sheets;
  /** The names of the sheets for a body's look, bottom layer first. A still has the path of its image. */
  namesOf(look: readonly number[]): string[];
  tileSize: number;
  /** The animation to play in place of standing. */
  resting?: string | undefined;
  /** Draws nothing, where a placeholder would stand for missing art. */
  blank?: boolean;
  /** Stretches the figure to this width, in the map's pixels. */
  widthPx?: number | undefined;
}

/**
 * The sprite of a body: one frame of one or more layered sprite sheets. Its origin is the body's position.
 */
export class Figure extends Sprite {
  readonly #animation = new Animation(Math.random() * 1000);
  #outfit: Outfit | undefined;
  #names: string[] = [];
  #artHeightPx: number;
  #raisedPx = 0;
  #flashUntil = 0;
  #ready = false;

  constructor(
    private spec: FigureSpec,
    look: readonly number[] = [],
  ) {
    super();
    this.#artHeightPx = spec.tileSize;
    this.setLook(look);
  }

  /** False until its first art has come. */
  get ready(): boolean {
    return this.#ready;
  }

  /** Its height above its origin, in map pixels. */
  get heightPx(): number {
    return this.#artHeightPx + this.#raisedPx;
  }

  /** Draws it this many map pixels above its origin. */
  raise(heightPx: number): void {
    this.pivot.y = Math.round(heightPx / this.scale.y);
    this.#raisedPx = this.pivot.y * this.scale.y;
  }

  /** Changes the layers, or all of the art, keeping the old until all the new has loaded. */
  setLook(look: readonly number[], spec = this.spec): void {
    const names = spec.namesOf(look);
    this.#names = names;
    const load = (name: string) =>
      spec.kind === "still" ? spec.sheets.still(name) : spec.sheets.sheet(name);
    void Promise.all(names.map(load)).then((sheets) => {
      if (this.destroyed || this.#names !== names) return;
      this.spec = spec;
      this.#ready = true;
      this.#animation.resting = spec.resting ?? "stand";
      this.#setSheets(sheets.filter((sheet) => !!sheet));
    });
  }

  /** Plays an animation once through, or for a duration. A duration of 0 stops that animation instead. */
  play(animation: string, nowMs: number, durationMs?: number): void {
    this.#animation.play(animation, nowMs, durationMs);
  }

  setDead(dead: boolean): void {
    // A thing has no art for it, and a corpse is dead from the start.
    this.#animation.dead = dead && this.spec.kind !== "thing";
  }

  setOpen(open: boolean): void {
    this.#animation.open = open;
  }

  flash(nowMs: number): void {
    this.#flashUntil = nowMs + flashMs;
    this.tint = flashTint;
  }

  /** `facing` is one of eight directions on the screen, clockwise from east. */
  update(nowMs: number, facing: number, moving: boolean): void {
    if (this.#flashUntil && nowMs > this.#flashUntil) this.#clearFlash();
    const outfit = this.#outfit;
    if (!outfit) return;
    const isActor = this.spec.kind === "actor";
    this.#animation.advance(nowMs, isActor ? facing : south, isActor && moving, outfit.layers.cuts);
    this.#show(outfit.textureAt(this.#animation));
  }

  override destroy(): void {
    super.destroy();
    this.#outfit?.release();
    this.#outfit = undefined;
  }

  #clearFlash(): void {
    this.#flashUntil = 0;
    this.tint = this.#outfit ? 0xffffff : placeholder.tint;
  }

  #show(texture: Texture): void {
    if (texture === this.texture) return;
    this.texture = texture;
    this.anchor = texture.defaultAnchor ?? placeholder.anchor;
  }

  #setSheets(sheets: Sheet[]): void {
    const { kind, tileSize, widthPx, blank } = this.spec;
    const [old, bottom] = [this.#outfit, sheets[0]];
    this.#outfit = bottom && Outfit.acquire(this.#names.join(), bottom, sheets, kind !== "actor");
    if (this.#outfit) {
      const { width, height, pixelsPerTile } = this.#outfit.layers;
      const scale = tileSize / pixelsPerTile;
      this.#show(this.#outfit.textureAt(this.#animation));
      this.scale.set(widthPx ? widthPx / width : scale, scale);
      this.#artHeightPx = kind === "still" ? Math.max(tileSize / 2, height * scale) : height * scale;
    } else {
      // A body with no image must still be seen and clicked.
      Object.assign(this, { texture: blank ? Texture.EMPTY : Texture.WHITE, anchor: placeholder.anchor });
      this.scale.set(widthPx ?? tileSize / 2, tileSize);
    }
    this.#clearFlash();
    old?.release();
  }
}
