import { distance, type Grid, nearestFree, Pathfinder, type Vec } from "@overworld/sdk";

/** The arrow aims at the point of the path that is this many tiles ahead, so that it turns smoothly round corners. */
const aheadTiles = 4;
/** The path is found again once either of its ends has moved this many tiles. */
const staleTiles = 2;
/** A few milliseconds of searching. If that is not enough, the arrow points straight at the goal. */
const maxSearchTiles = 6000;

const pathfinder = new Pathfinder();

/** The point that lies some way along a line through points, or its end. */
function along(from: Vec, [next, ...rest]: Vec[], length: number): Vec {
  if (!next) return from;
  const leg = distance(from, next);
  if (leg <= length) return along(next, rest, length - leg);
  const share = length / leg;
  return { x: from.x + (next.x - from.x) * share, y: from.y + (next.y - from.y) * share };
}

/** Finds which way to walk to get round the map's walls. Doors count as open. Positions are in units. */
export class Heading {
  #path: { from: Vec; to: Vec; ahead: Vec | undefined } | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly radius: number,
  ) {}

  /** The point to face, for a walker who is going from one point to another. */
  toward(from: Vec, to: Vec): Vec {
    const stale = staleTiles * this.grid.tileSize.x;
    let path = this.#path;
    if (!path || distance(path.from, from) > stale || distance(path.to, to) > stale)
      path = this.#path = { from, to, ahead: this.#search(from, to) };
    return path.ahead ?? to;
  }

  /** Undefined if the way is straight, or none is found. */
  #search(from: Vec, goal: Vec): Vec | undefined {
    const { grid, radius } = this;
    const walls = { grid, solids: [] };
    const near = { x: Math.round(goal.x), y: Math.round(goal.y) };
    const to = nearestFree(walls, near, radius) ?? near;
    const { waypoints, outcome } = pathfinder.route({ walls, from, to, radius }, maxSearchTiles);
    if (outcome !== "found" || waypoints.length < 2) return undefined;
    return along(from, waypoints, aheadTiles * grid.tileSize.x);
  }
}
