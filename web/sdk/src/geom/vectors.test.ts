import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  dirOf,
  Grid,
  type GridJSON,
  type Intent,
  lineOfSight,
  nearestFree,
  type Outcome,
  Pathfinder,
  step,
  type Vec,
} from "./index.ts";

type Pair = [number, number];

interface World {
  grid: GridJSON;
  solids: [Pair, Pair][];
  radius: number;
  walks: ({ from: Pair; speed: number; ticks: number; end: Pair } & ({ dir: number } | { goal: Pair }))[];
  lines: { from: Pair; to: Pair; sight: boolean; dir: number; nearest: Pair }[];
  routes: {
    from: Pair;
    to: Pair;
    within: number;
    limit: number;
    waypoints: Pair[];
    outcome: Outcome;
    expanded: number;
  }[];
}

const vec = ([x, y]: Pair): Vec => ({ x, y });

const file = new URL("../../../../proto/vectors/movement.json", import.meta.url);
const worlds: World[] = JSON.parse(readFileSync(file, "utf8"));

describe.each(worlds)(
  "the server's vectors for world %#",
  ({ grid, solids, radius, walks, lines, routes }) => {
    const walls = {
      grid: Grid.fromJSON(grid),
      solids: solids.map(([a, b]) => ({ min: vec(a), max: vec(b) })),
    };

    test("steps", () => {
      for (const walk of walks) {
        const intent: Intent =
          "dir" in walk ? { kind: "walk", dir: walk.dir } : { kind: "goto", goal: vec(walk.goal) };
        let at = vec(walk.from);
        for (let tick = 0; tick < walk.ticks; tick++) at = step(at, intent, walk.speed, radius, walls);
        expect(at, JSON.stringify(walk)).toEqual(vec(walk.end));
      }
    });

    test("sight, direction and the nearest free spot", () => {
      for (const { from, to, sight, dir, nearest } of lines) {
        expect(lineOfSight(walls, vec(from), vec(to))).toBe(sight);
        expect(dirOf({ x: to[0] - from[0], y: to[1] - from[1] })).toBe(dir);
        expect(nearestFree(walls, vec(from), radius)).toEqual(vec(nearest));
      }
    });

    test("routes", () => {
      for (const { from, to, within, limit, waypoints, outcome, expanded } of routes) {
        const route = new Pathfinder().route({ walls, from: vec(from), to: vec(to), radius, within }, limit);
        expect(route).toEqual({ waypoints: waypoints.map(vec), outcome, expanded });
      }
    });
  },
);
