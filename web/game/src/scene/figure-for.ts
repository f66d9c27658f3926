import { type Body, BodyKind, unit, type WorldInfo, type ZoneMap } from "@overworld/sdk";
import { artOf } from "../entities/kinds.ts";
import type { Art, Figure, Figures } from "../figures/index.ts";

/** The art of a body and of its mount. */
export function artFor(body: Body, world: WorldInfo): Art[] {
  const sheetOf = (mob: number) => ({ sheet: world.mobs[mob]?.sheet ?? "" });
  const own = artOf(world, body) ?? {
    ...(body.kind === BodyKind.MOB && sheetOf(body.type)),
    look: body.look,
  };
  return [own, sheetOf((body.status?.mount ?? 0) - 1)];
}

/** Makes the figure for a body. */
export function figureFor(body: Body, figures: Figures, world: WorldInfo, map: ZoneMap): Figure {
  const tile = map.tile_width;
  if (body.entity !== undefined) return figures.entity(tile);
  const sheet = body.kind === BodyKind.MOB && world.mobs[body.type]?.sheet;
  if (sheet) return figures.creature(sheet, tile);
  if (body.kind === BodyKind.DOOR) return figures.thing("door", tile, (2 * body.extent.x) / unit);
  if (body.kind === BodyKind.CORPSE) return figures.thing("corpse", tile);
  if (body.kind === BodyKind.LOOT) return figures.thing("loot", tile);
  const role = body.kind === BodyKind.FIXTURE && map.objects.find(({ id }) => id === body.object)?.class;
  return role === "chest" || role === "bind" ? figures.thing(role, tile) : figures.humanoid(body.look, tile);
}

/** Makes the figure for a Status.mount, unless that mob has no sheet. */
export function mountFigure(
  mount: number,
  figures: Figures,
  world: WorldInfo,
  map: ZoneMap,
): Figure | undefined {
  const sheet = world.mobs[mount - 1]?.sheet;
  return sheet ? figures.creature(sheet, map.tile_width) : undefined;
}
