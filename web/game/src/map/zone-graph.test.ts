import { expect, test } from "vitest";
import { zoneGraph } from "./zone-graph.ts";

function worldOf(exits: Record<string, string[]>, start: string) {
  const zones = Object.entries(exits).map(([zone, exits]) => [zone, { exits, givers: [], mobs: {} }]);
  return { start_zones: [start], guide: { zones: Object.fromEntries(zones), drops: {} } };
}

const world = worldOf(
  {
    town: ["farm", "wilds"],
    farm: ["town", "wilds"],
    wilds: ["town", "cave"],
    cave: ["wilds"],
    jail: [],
    home: ["town"],
  },
  "town",
);
const places = (here: string) =>
  zoneGraph(world, here).nodes.map(({ zone, column, row }) => `${zone} ${column} ${row}`);

test("the zones stand in the same places from wherever they are seen, without those that no link leads to", () => {
  for (const here of ["town", "cave"])
    expect(places(here)).toEqual(["town 0 0.5", "farm 1 0", "wilds 1 1", "cave 2 1"]);
  expect(zoneGraph(world, "town").links.map(([a, b]) => `${a.zone}-${b.zone}`)).toEqual([
    "town-farm",
    "town-wilds",
    "farm-wilds",
    "wilds-cave",
  ]);
});

test("a zone that a script leads to shows while the player is in it", () => {
  expect(places("jail").at(-1)).toBe("jail 0 2");
  expect(places("home")).toContain("home 1 1");
});

test("of a thousand zones, the nearest show", () => {
  const road = Array.from({ length: 1000 }, (_, i) => [
    `z${i}`,
    [`z${(i + 1) % 1000}`, `z${(i + 999) % 1000}`],
  ]);
  const zones = zoneGraph(worldOf(Object.fromEntries(road), "z0"), "z500").nodes.map(({ zone }) => zone);
  expect([zones.length, zones[0], zones.includes("z519"), zones.includes("z0")]).toEqual([
    40,
    "z500",
    true,
    false,
  ]);
});
