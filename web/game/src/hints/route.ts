import type { GoalInfo, WorldInfo } from "@overworld/sdk";

type Guided = Pick<WorldInfo, "guide">;

export interface Route {
  /** The destination. */
  zone: string;
  /** The next zone on the way. Undefined when the player is there already. */
  via?: string;
}

/** Finds the zone with a score above zero that is the fewest links away. Among those, the highest score wins. */
function nearest(world: Guided, from: string, score: (zone: string) => number): Route | undefined {
  const seen = new Set([from]);
  let ring: Route[] = [{ zone: from }];
  while (ring.length > 0) {
    const [best] = ring.filter(({ zone }) => score(zone) > 0).sort((a, b) => score(b.zone) - score(a.zone));
    if (best) return best;
    ring = ring.flatMap(({ zone, via }) =>
      (world.guide?.zones[zone]?.exits ?? [])
        .filter((exit) => !seen.has(exit) && seen.add(exit))
        .map((exit) => ({ zone: exit, via: via ?? exit })),
    );
  }
  return undefined;
}

function zoneHas(world: Guided, zone: string, name: string): boolean {
  const { givers = [], names = [] } = world.guide?.zones[zone] ?? {};
  return givers.includes(name) || names.includes(name);
}

export function routeToGiver(world: Guided, from: string, giver: string): Route | undefined {
  return nearest(world, from, (zone) => Number(zoneHas(world, zone, giver.toLowerCase())));
}

/** The names in a zone that some locations refer to. A location that is a whole zone has none. */
export function namesIn(world: Guided, zone: string, locations: string[]): string[] {
  const zones = Object.keys(world.guide?.zones ?? {}).map((name) => name.toLowerCase());
  const prefix = `${zone.toLowerCase()}/`;
  return locations
    .filter((location) => !zones.includes(location))
    .map((location) => (location.startsWith(prefix) ? location.slice(prefix.length) : location))
    .filter((name) => zoneHas(world, zone, name));
}

export function routeToLocations(world: Guided, from: string, locations: string[]): Route | undefined {
  return nearest(world, from, (zone) =>
    Number(locations.includes(zone.toLowerCase()) || namesIn(world, zone, locations).length > 0),
  );
}

/** Between zones equally near, prefers the one where the wanted mobs are the larger fraction of all mobs. */
export function routeToMobs(world: Guided, from: string, mobs: string[]): Route | undefined {
  return nearest(world, from, (zone) => {
    const counts = Object.entries(world.guide?.zones[zone]?.mobs ?? {});
    const sum = (some: typeof counts) => some.reduce((total, [, count]) => total + count, 0);
    return sum(counts.filter(([mob]) => mobs.includes(mob))) / (sum(counts) || 1);
  });
}

/** The mobs to kill for a quest goal. */
export function mobsFor(world: Guided, { kind, subject }: GoalInfo): string[] {
  if (kind === "kill") return [subject];
  return kind === "collect" ? (world.guide?.drops[subject] ?? []) : [];
}
