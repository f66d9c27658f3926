import { expect, test } from "vitest";
import { declutter } from "./declutter.ts";

const size = { width: 400, height: 300 };
const spot = (name: string, x: number, y: number, hasIcon = true) => ({ name, point: { x, y }, hasIcon });

test("an earlier mark hides one on the same spot, and a name moves aside", () => {
  const placed = declutter([spot("Anna", 100, 100), spot("Bo", 104, 100), spot("Cyril", 120, 100)], size);
  expect(placed.map(({ name, nameAt }) => [name, Math.sign(nameAt?.y ?? 0)])).toEqual([
    ["Anna", 1],
    ["Cyril", -1],
  ]);
});

test("a name in a corner stays on the map", () => {
  const { x = 0, y = 0 } = declutter([spot("The long road", 398, 298)], size)[0]?.nameAt ?? {};
  expect([x < -40, y < 0]).toEqual([true, true]);
});

test("thousands of marks leave a bounded number", () => {
  const many = Array.from({ length: 5000 }, (_, i) =>
    spot("Sign", 50 * (i % 70), 50 * Math.floor(i / 70), i % 2 === 0),
  );
  const placed = declutter(many, { width: 4000, height: 4000 });
  expect([
    placed.filter(({ hasIcon }) => hasIcon).length,
    placed.filter(({ nameAt }) => nameAt).length,
  ]).toEqual([150, 150]);
});
