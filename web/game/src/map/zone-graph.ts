import type { WorldInfo } from "@overworld/sdk";

export interface ZoneNode {
  zone: string;
  /** How many links it is from the first zone. */
  column: number;
  /** A zone stands midway between those that it leads to, so this may be a fraction. */
  row: number;
}

export interface ZoneGraph {
  nodes: ZoneNode[];
  /** Each pair of linked zones, once. */
  links: [ZoneNode, ZoneNode][];
}

/** A world may have thousands of zones. Only the nearest are shown. */
const maxZones = 40;

type Neighbours = (zone: string) => string[];

/** Each zone within reach, nearest first, with the zone that it is first reached from. */
function reachFrom(start: string, neighboursOf: Neighbours): Map<string, string | undefined> {
  const reached = new Map<string, string | undefined>([[start, undefined]]);
  for (const zone of reached.keys()) {
    for (const next of neighboursOf(zone))
      if (!reached.has(next) && reached.size < maxZones) reached.set(next, zone);
  }
  return reached;
}

/**
 * Lays out the zones that can be walked to from the present one, as a tree that grows from a start zone. A
 * zone that only a script leads to stays secret. From a zone without links, it shows a start zone's too.
 */
export function zoneGraph(
  { guide, start_zones }: Pick<WorldInfo, "guide" | "start_zones">,
  here: string,
): ZoneGraph {
  const exitsOf: Neighbours = (zone) => guide?.zones[zone]?.exits.filter((exit) => exit !== zone) ?? [];
  const shown = reachFrom(exitsOf(here).length > 0 ? here : (start_zones[0] ?? here), exitsOf);
  const linked = (a: string, b: string) => exitsOf(a).includes(b) || exitsOf(b).includes(a);
  const zones = [...shown.keys()].sort();
  const root = start_zones.find((zone) => shown.has(zone)) ?? here;
  const parents = reachFrom(root, (zone) => zones.filter((other) => linked(zone, other)));

  const nodes: ZoneNode[] = [];
  let rows = 0;
  function place(zone: string, column: number): number {
    const node = { zone, column, row: 0 };
    nodes.push(node);
    const below = [...parents]
      .filter(([, parent]) => parent === zone)
      .map(([child]) => place(child, column + 1));
    node.row = below.length > 0 ? (Math.min(...below) + Math.max(...below)) / 2 : rows++;
    return node.row;
  }
  place(root, 0);
  if (!parents.has(here)) place(here, 0);

  const links = nodes.flatMap((a, i) =>
    nodes.slice(i + 1).flatMap((b): ZoneGraph["links"] => (linked(a.zone, b.zone) ? [[a, b]] : [])),
  );
  return { nodes, links };
}
