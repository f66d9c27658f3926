import { expect, test } from "vitest";
import { type Place, parsePlaces, withPlace } from "./place-list.ts";

const place = { x: 1, y: 2, height: 3 };

test.each(["", "null", "7", "{}", '[["a",{"x":"1"}],["b",null],3]'])("stored %s does no harm", (json) => {
  expect(parsePlaces(json).size).toBe(0);
});

test("the window that was moved longest ago loses its place first", () => {
  let all = new Map<string, Place>();
  for (const id of [...Array(100).keys(), 0, 100]) all = withPlace(all, String(id), place);
  const read = parsePlaces(JSON.stringify([...all]));
  expect([read.size, read.get("0"), read.get("1")]).toEqual([100, place, undefined]);
});
