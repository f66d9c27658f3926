import { expect, test } from "vitest";
import { statRows } from "./stats.ts";

const none = { health: 0, mana: 0, power: 0, armour: 0 };

test("each stat is split by where it comes from, and an unused one is left out", () => {
  const rows = statRows({
    ownClass: {
      stats: { ...none, health: 100, power: 10 },
      per_level: { ...none, health: 5 },
      own_stats: { luck: 1 },
    },
    level: 3,
    gear: [
      { id: "axe", name: "Axe", stack: 1, value: 0, stats: { ...none, power: 4 }, own_stats: { luck: 2 } },
    ],
    bonuses: { power: 5, speed: 20, wit: -1 },
    vitals: { maxHealth: 110, maxMana: 0, power: 16, armour: 0 },
  });
  expect(rows).toEqual([
    { stat: "health", base: 110, gear: 0, bonus: 0, effects: 0, total: 110 },
    { stat: "power", base: 10, gear: 4, bonus: 5, effects: -3, total: 16 },
    { stat: "luck", base: 1, gear: 2, bonus: 0, effects: 0, total: 3 },
    { stat: "wit", base: 0, gear: 0, bonus: -1, effects: 0, total: -1 },
  ]);
});
