import {
  type Api,
  type Area,
  type MapOverview,
  pictureOf,
  type SceneLayer,
  type ZoneMap,
} from "@overworld/sdk";
import { TileArt } from "../terrain/art.ts";
import { LayerTiles } from "../terrain/layer-tiles.ts";

/** The longer side of the picture, in px, is at most about this. */
const maxSide = 1536;
/** More px than this to a cell would only cost memory. */
const maxCellSide = 24;
/** A map with more tiles than this along a side takes too long to paint, so its overview is painted instead. */
const maxCells = 384;
/** This many rows of px are painted at a time. */
const bandHeight = 32;
/** Painting pauses this often, so that the game goes on meanwhile. */
const sliceMs = 20;
const maxKept = 3;

export interface Terrain {
  /** It fills from the top while it is painted. */
  canvas: HTMLCanvasElement;
  finished: Promise<void>;
}

const kept = new Map<string, Terrain>();

/** Paints all of a map's terrain, small. `content` is the world's version. The latest few are kept. */
export function terrainOf(api: Api, content: string, map: ZoneMap): Terrain {
  const key = `${content} ${map.name}`;
  const canvas = document.createElement("canvas");
  const terrain = kept.get(key) ?? { canvas, finished: paint(canvas, api, map) };
  kept.delete(key);
  kept.set(key, terrain);
  for (const old of [...kept.keys()].slice(0, -maxKept)) kept.delete(old);
  terrain.finished.catch(() => kept.delete(key));
  return terrain;
}

/** A layer to draw, enlarged `step` times about the corner of the map's first cell. */
interface Pass {
  tiles: LayerTiles;
  step: number;
}

function passesOf(map: ZoneMap, overview: MapOverview | undefined): Pass[] {
  const pass = (layer: SceneLayer, step: number) => ({ tiles: new LayerTiles(map, layer), step });
  if (!overview) return (map.layers ?? []).map((layer) => pass(layer, 1));
  const { step } = overview;
  return overview.layers.flatMap(({ layer: index, blocks = [], sprites = [] }) => {
    const layer = map.layers?.[index];
    if (!layer) return [];
    const [x, y] = layer.offset;
    return [
      pass({ ...layer, blocks, sprites: [], offset: [x / step, y / step] }, step),
      pass({ ...layer, blocks: [], sprites }, 1),
    ];
  });
}

async function paint(canvas: HTMLCanvasElement, api: Api, map: ZoneMap): Promise<void> {
  const isLarge = map.parts || Math.max(map.collision.width, map.collision.height) > maxCells;
  const [art, overview] = await Promise.all([
    TileArt.load(map),
    isLarge ? api.overview(map.name) : undefined,
  ]);
  const area = pictureOf(map);
  // Cells take a whole number of px, or there would be seams between them.
  const cell = map.tile_width * (map.projection?.[0] ?? 1) * (overview?.step ?? 1);
  const cellSide = Math.floor((maxSide * cell) / Math.max(area.width, area.height));
  const scale = Math.min(maxCellSide, Math.max(1, cellSide)) / cell;
  const [width, height] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
  const painter = new Painter(map, art, scale);
  const context = Object.assign(canvas, { width, height }).getContext("2d");
  if (!context) return;
  context.fillStyle = map.background ?? "transparent";
  context.fillRect(0, 0, width, height);
  const passes = passesOf(map, overview);
  let pauseAt = performance.now() + sliceMs;
  for (let top = 0; top < height; top += bandHeight) {
    const band = { ...area, y: area.y + top / scale, height: bandHeight / scale };
    context.save();
    context.beginPath();
    context.rect(0, top, width, bandHeight);
    context.clip();
    for (const pass of passes) painter.draw(context, pass, band);
    context.restore();
    if (performance.now() < pauseAt) continue;
    await new Promise((resume) => setTimeout(resume));
    pauseAt = performance.now() + sliceMs;
  }
}

class Painter {
  /** Each tile's picture, shrunk once with a good filter. */
  readonly #shrunk = new Map<HTMLCanvasElement, HTMLCanvasElement>();

  constructor(
    private readonly map: ZoneMap,
    private readonly art: TileArt,
    private readonly scale: number,
  ) {}

  /** Draws what a pass has in an area of the map's picture. */
  draw(context: CanvasRenderingContext2D, { tiles, step }: Pass, area: Area): void {
    const corner = pictureOf(this.map);
    const [, , , , originX = 0, originY = 0] = this.map.projection ?? [];
    const thinned = {
      x: originX + (area.x - originX) / step,
      y: originY + (area.y - originY) / step,
      width: area.width / step,
      height: area.height / step,
    };
    const zoom = this.scale * step;
    const left = (originX - corner.x) * this.scale - originX * zoom;
    const top = (originY - corner.y) * this.scale - originY * zoom;
    for (const placed of tiles.within(thinned)) {
      const { picture, matrix, opacity } = this.art.imageOf(placed, placed.tile);
      const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = matrix.map((n) => n * zoom);
      context.globalAlpha = opacity;
      context.setTransform(a, b, c, d, Math.round(left + x), Math.round(top + y));
      context.drawImage(this.#shrink(picture, Math.hypot(a, b)), 0, 0, picture.width, picture.height);
    }
  }

  #shrink(picture: HTMLCanvasElement, factor: number): HTMLCanvasElement {
    let small = factor < 1 ? this.#shrunk.get(picture) : picture;
    if (small) return small;
    const [width, height] = [Math.ceil(picture.width * factor), Math.ceil(picture.height * factor)];
    small = Object.assign(document.createElement("canvas"), { width, height });
    const context = small.getContext("2d");
    if (context) context.imageSmoothingQuality = "high";
    context?.drawImage(picture, 0, 0, width, height);
    this.#shrunk.set(picture, small);
    return small;
  }
}
