import { clamp, distance, type MapLink, px, type Stay, type WorldInfo, zoneTitle } from "@overworld/sdk";
import { useMemo } from "preact/hooks";
import type { Game } from "../game.ts";
import { definesHints } from "../scripts/quest-tracking.ts";
import { type StringKey, t } from "../strings.ts";
import { usePolled, useWatched } from "../ui/hooks.ts";

/** A warning shows this many tiles before a link takes the player, which leaves time to stop. */
const warnTiles = 6;

const losses: Record<string, StringKey | undefined> = {
  everything: "lossEverything",
  carried: "lossCarried",
  coins: "lossCoins",
};

/** Describes a zone's enemies and what a death there costs. Returns "" if nothing can be lost. */
export function dangerOf(world: WorldInfo, zone: string): string {
  const loss = losses[world.on_death ?? ""];
  const spawned = world.guide?.zones[zone]?.mobs ?? {};
  const levels = world.mobs.filter(({ id }) => Object.hasOwn(spawned, id)).map(({ level }) => level);
  if (!loss || (levels.length === 0 && !world.zones[zone]?.pvp)) return "";
  const values = { zone: zoneTitle(world, zone), level: Math.max(...levels), loss: t(loss) };
  return t(levels.length > 0 ? "dangerFoes" : "dangerPlayers", values);
}

/**
 * Warns before a link or teleport into a dangerous zone. It also warns once on arrival, since a script can
 * teleport without asking. A world with hints teaches this itself, so there a link warns only until it is first taken.
 */
export function warnOfDanger(game: Game, hinted: () => string | undefined): void {
  const told = new Set<string>();
  const isKnown = (zone: string) => zone === hinted() || (definesHints(game.world) && told.has(zone));
  game.panels.push({ slot: "centre", View: () => <Warning game={game} isKnown={isKnown} /> });
  game.onScene(({ stay: { map } }) => {
    const danger = dangerOf(game.world, map.name);
    if (danger && !told.has(map.name)) game.log(danger);
    told.add(map.name);
  });
}

/**
 * Returns a function that finds the dangerous link that the player is approaching. Arriving next to one does
 * not count.
 */
function watchApproach(world: WorldInfo, { map, predictor }: Stay): () => MapLink | undefined {
  const tile = px(map.tile_width);
  const links = map.links.filter(({ target }) => target !== map.name && dangerOf(world, target));
  const farthest = new Map<MapLink, number>();
  return () => {
    const near = links.flatMap((link) => {
      const away = distance(predictor.at, clamp(link.bounds, predictor.at)) - (link.click ? 0 : link.range);
      const from = Math.max(away, farthest.get(link) ?? 0);
      farthest.set(link, from);
      return away < Math.min(warnTiles * tile, from - tile / 2) ? { link, away } : [];
    });
    return near.sort((a, b) => a.away - b.away)[0]?.link;
  };
}

function Warning({ game, isKnown }: { game: Game; isKnown(zone: string): boolean }) {
  const stay = useWatched(game.scene)?.stay;
  const offered = useWatched(game.travel.offer)?.zone;
  const approached = useMemo(() => stay && watchApproach(game.world, stay), [game, stay]);
  const ahead = usePolled(() => {
    const target = approached?.()?.target;
    return target && isKnown(target) ? undefined : target;
  });
  const danger = dangerOf(game.world, offered ?? ahead ?? "");
  if (!danger) return null;
  return (
    <p class="panel danger" role="alert">
      {danger}
    </p>
  );
}
