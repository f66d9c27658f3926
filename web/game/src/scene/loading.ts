import type { Stay } from "@overworld/sdk";
import type { Figures } from "../figures/index.ts";
import type { Game } from "../game.ts";
import { loadTexture } from "../textures.ts";
import { reducedMotion } from "../ui/motion.ts";
import { artFor } from "./figure-for.ts";

/** The loading screen takes this long to fade in; see hud.css. */
const fadeOutMs = 150;
/**
 * The longest wait for optional assets, such as sound. It is short because the character is already in the
 * zone.
 */
const maxExtraMs = 1500;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Fetches a zone's terrain, the art of the bodies in sight and what features ask for, and reports how far it is. */
export async function loadZone(game: Game, stay: Stay, figures: Figures): Promise<void> {
  const needed = [
    ...(stay.map.images ?? []).map(({ path }) => loadTexture(path)),
    ...figures.preload([...stay.picture.bodies.values()].flatMap((body) => artFor(body, game.world))),
  ];
  const extras = game.zoneLoaders.flatMap((load) => load(stay));
  const all = [...needed, ...extras];
  let done = 0;
  game.loaded.value = 0;
  const counted = all.map(async (file) => {
    await file;
    if (stay === game.session.stay.value) game.loaded.value = ++done / all.length;
  });
  const leaving = game.scene.value?.stay.map.name;
  const fade = leaving && leaving !== stay.map.name && !reducedMotion.value && pause(fadeOutMs);
  await Promise.race([Promise.all(counted), Promise.all(needed).then(() => pause(maxExtraMs))]);
  await fade;
  // A foe must not strike before it can be seen, so the zone's other mobs follow in the background.
  const spawned = game.world.guide?.zones[stay.map.name]?.mobs ?? {};
  figures.preload(game.world.mobs.filter(({ id }) => Object.hasOwn(spawned, id)));
}
