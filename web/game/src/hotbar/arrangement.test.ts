import { expect, test } from "vitest";
import {
  type Arrangement,
  itemPrefix,
  parseArrangement,
  withKnown,
  withPlaced,
  withRemoved,
} from "./arrangement.ts";

// Each ability is a small letter, each item a capital, and a dot is an empty slot. Only the item P exists.
const knowing = (letters: string, from = parseArrangement("")) =>
  withKnown(from, [...letters], (item) => item === "P");
const bar = ({ slots }: Arrangement) => slots.map((id) => id.at(-1) ?? ".").join("");

test("abilities fill the bar in order, as far as it goes", () => {
  expect(bar(knowing("abc"))).toBe("abc.........");
  expect(bar(knowing("abcdefghijklmn"))).toBe("abcdefghijkl");
});

test("a learned ability takes the first empty slot, and moves no other", () => {
  const arranged = withPlaced(knowing("abz"), "b", 5);
  expect(bar(knowing("abcz", arranged))).toBe("acz..b......");
});

test("a forgotten ability leaves its slot to the next that is learned", () => {
  expect(bar(knowing("ac", knowing("abc")))).toBe("a.c.........");
  expect(bar(knowing("acd", knowing("abc")))).toBe("adc.........");
});

test("two abilities on the bar swap", () => {
  expect(bar(withPlaced(knowing("abc"), "a", 2))).toBe("cba.........");
  expect(bar(withPlaced(knowing("abc"), "a", 0))).toBe("abc.........");
});

test("what is taken off or displaced stays off until it is placed", () => {
  const without = knowing("abc", withRemoved(knowing("abc"), "b"));
  expect(bar(without)).toBe("a.c.........");
  const back = knowing("abc", withPlaced(without, "b", 0));
  expect(bar(back)).toBe("b.c.........");
  expect(back.removed).toEqual(["a"]);
});

test("an item keeps its slot while abilities come and go, unless the world has lost it", () => {
  const arranged = withPlaced(withPlaced(knowing("ab"), `${itemPrefix}P`, 2), `${itemPrefix}Q`, 3);
  expect(bar(knowing("bcd", arranged))).toBe("cbPd........");
});

test("a stored bar of nine slots gains three", () => {
  const stored = parseArrangement(JSON.stringify({ slots: [..."ihgfedcba"], removed: [] }));
  expect(bar(knowing("abcdefghij", stored))).toBe("ihgfedcbaj..");
});

test.each(["null", "7", '{"slots":3}', '{"slots":["a","a",{}],"removed":"b"}'])(
  "stored %s does no harm",
  (json) => {
    expect(bar(knowing("ab", parseArrangement(json)))).toBe("ab..........");
  },
);
