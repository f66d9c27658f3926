import { ByteReader } from "./geom/grid.ts";
import type { GridJSON, Rect } from "./geom/index.ts";

/** What `GET /api/maps/{name}` returns. Bounds, ranges and radii are in units. */
export interface ZoneMap extends Scene {
  name: string;
  title: string;
  /** In pixels. */
  tile_width: number;
  tile_height: number;
  /** The radius of a player's body. */
  body_radius: number;
  collision: GridJSON;
  links: MapLink[];
  /** The objects that have a class. */
  objects: MapObject[];
  ambience: Ambience;
  /**
   * Only in the outline of a large map, which `?parts=1` asks for. Its collision is solid all over, it has no
   * blocks, sprites or texts, and of its objects only those that fit in 128 KB. The parts have the rest.
   */
  parts?: PartIndex;
}

export interface PartIndex {
  version: string;
  /** In tiles. The top left tile of the part at x, y is in column x × side and row y × side. */
  side: number;
  /** The sprites that repeat, or are too large for one part. */
  layers: PartLayer[];
}

/** What `GET /api/maps/{name}/parts/{version}/{x}/{y}` returns. Each thing is in the part that has its middle. */
export interface MapPart {
  collision: GridJSON;
  layers: PartLayer[];
  objects: MapObject[];
  texts?: SceneText[];
}

/** What `GET /api/maps/{name}/overview` returns: a whole map's drawing, thinned out until it is small. */
export interface MapOverview {
  /** The cell in column x and row y stands for the map's cell in column x × step and row y × step. */
  step: number;
  /** Their sprites are the map's largest, in their true places. */
  layers: PartLayer[];
}

export interface PartLayer {
  /** An index into the outline's layers. */
  layer: number;
  blocks?: SceneBlock[];
  sprites?: SceneSprite[];
}

/** What a zone sounds and looks like, beside its tiles. What the map does not set is left out. */
export interface Ambience {
  /** Under /assets. */
  music?: string;
  /** A colour that multiplies everything in the world. */
  light?: string;
  weather?: "rain" | "snow" | "leaves" | "embers" | "fireflies";
  glows?: Glow[];
}

/** A light that fades from the middle of a rectangle, in pixels, to the ellipse within it. */
export interface Glow {
  x: number;
  y: number;
  width: number;
  height: number;
  color: string;
}

export interface MapLink {
  id: number;
  name: string;
  bounds: Rect;
  /** How far from its bounds a body's centre may be to use it. */
  range: number;
  /** It waits for a click; otherwise coming within range triggers it. */
  click: boolean;
  target: string;
  /** Empty where the world lacks the target. */
  target_title: string;
}

export interface MapObject {
  id: number;
  name: string;
  /** In lower case, as the names of props are. */
  class: string;
  bounds: Rect;
  props: Record<string, string>;
}

/** What there is to draw, in pixels. Colours are as in CSS. Empty lists are left out. */
export interface Scene {
  /**
   * Only on an isometric or staggered map: from pixels of the ground to pixels of the picture. Collision, bounds
   * and the columns and rows of blocks are on the ground, and all else here is in the picture. See `Projection`.
   */
  projection?: Matrix;
  /** With a projection: the rectangle of the picture that the map covers. */
  picture?: [x: number, y: number, width: number, height: number];
  background?: string;
  images?: SceneImage[];
  /** Only those in use, and one for each way that a tile is flipped. */
  tiles?: SceneTile[];
  /** In the order of drawing. */
  layers?: SceneLayer[];
  texts?: SceneText[];
}

export interface SceneImage {
  /** Under /assets. */
  path: string;
  /** A colour to leave out. */
  transparent?: string;
}

/** Maps a picture, as a unit square, to pixels: the six arguments of a canvas's `transform`. */
export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

export interface SceneTile {
  /** An index into images, or -1 where the image is missing. */
  image: number;
  region: [x: number, y: number, width: number, height: number];
  /** From the top left of the tile's cell, or with a projection from the top corner of its diamond. */
  matrix: Matrix;
  /** The colour to draw if the image is missing. */
  color: string;
  /** An animation: the tiles to show instead, in turn. */
  frames?: [tile: number, milliseconds: number][];
}

export interface SceneLayer {
  name: string;
  /** The layer's depth relative to the characters. "among" sorts with them by the y of each thing's base. */
  depth: "below" | "among" | "above";
  opacity: number;
  /** Multiplies every colour. */
  tint?: string;
  /** Tiled's name for a blend mode. */
  blend?: string;
  offset: [x: number, y: number];
  /** Cells are drawn row by row. With a projection they go by column + row and then by column, across blocks. */
  blocks?: SceneBlock[];
  /** Tile objects, or the picture of an image layer. */
  sprites?: SceneSprite[];
}

/** 32×32 cells, of which the top left is at column 32x and row 32y. Empty blocks are left out. */
export interface SceneBlock {
  x: number;
  y: number;
  /**
   * Row by row, in base64. Each run is a uvarint of twice the value, plus one if a uvarint count follows.
   * A value is 0 for an empty cell, or one more than an index into tiles.
   */
  cells: string;
}

export const blockSide = 32;

/** The values of a block's cells. */
export function unpackCells(packed: string): Uint32Array {
  const cells = new Uint32Array(blockSide * blockSide);
  const reader = new ByteReader(packed);
  for (let filled = 0; filled < cells.length; ) {
    const head = reader.uvarint();
    const count = head & 1 ? reader.uvarint() : 1;
    cells.fill(head >>> 1, filled, filled + count);
    filled += count;
  }
  return cells;
}

export interface SceneSprite {
  tile: number;
  /** From the layer's offset. It replaces the tile's own. */
  matrix: Matrix;
  opacity: number;
  /** With a projection: the y by which it sorts among the characters, from the layer's offset. */
  base?: number;
  /** Only in a map that comes in parts: its place among all the sprites of its layer. */
  order?: number;
  repeat_x?: boolean;
  repeat_y?: boolean;
}

export interface SceneText {
  text: string;
  at: [x: number, y: number];
  /** Which point of the text lies there: 0, ½ or 1 across and down. */
  anchor: [x: number, y: number];
  /** Degrees clockwise. */
  rotation: number;
  /** The width at which lines break. */
  wrap?: number;
  font: string;
  size: number;
  color: string;
  bold?: boolean;
  italic?: boolean;
}
