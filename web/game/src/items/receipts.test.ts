import { create } from "@bufbuild/protobuf";
import { ReceiptSchema, type WorldInfo } from "@overworld/sdk";
import { afterEach, expect, test } from "vitest";
import { replaceStrings } from "../strings.ts";
import { receiptLines } from "./receipts.ts";

const item = (id: string, name: string) => ({ [id]: { id, name, stack: 9, value: 1 } });
const world = {
  items: { ...item("coins", "Coins"), ...item("pie", "Pie"), ...item("key", "Key") },
} as WorldInfo;

function lines(reason: string, counts: Record<string, number>): string[] {
  const changes = Object.entries(counts).map(([item, count]) => ({ item, count }));
  const logged = receiptLines(world, create(ReceiptSchema, { reason, changes }));
  return logged.map(({ kind, parts }) => `${kind}: ${parts.join("")}`);
}

afterEach(() => replaceStrings({}));

test.each([
  ["buy", { coins: -4, pie: 2 }, ["purchase: You buy Pie × 2 for 4 coins."]],
  ["buy", { pie: 1 }, ["purchase: You get Pie."]],
  ["sell", { coins: 1, pie: -1 }, ["sale: You sell Pie for 1 coin."]],
  ["deposit", { pie: -1 }, ["storage: You put Pie in the warehouse."]],
  ["loot", { coins: 7, pie: 1 }, ["loot: You loot Pie, 7 coins."]],
  ["chest", { key: -1, pie: 1 }, ["loot: You use Key.", "loot: You find Pie in the chest."]],
  ["trade", { key: -1, pie: 1 }, ["trade: You trade Key for Pie."]],
  ["trade", { pie: 1 }, ["trade: You receive Pie in the trade."]],
  ["death", { coins: -50, pie: -3 }, ["death: Your death costs you Pie × 3, 50 coins."]],
  ["script", { key: -1, pie: 1 }, ["gain: You part with Key.", "gain: You get Pie."]],
  ["arrange", {}, []],
])("a receipt for %s of %o", (reason, counts, want) => {
  expect(lines(reason, counts)).toEqual(want);
});

test("a world that has translated only the general lines keeps them", () => {
  replaceStrings({
    itemsGained: "Du erhältst {items}.",
    itemsLost: "Du gibst {items} ab.",
    receiptLoot: "Beute: {items}",
  });
  expect(lines("buy", { key: -1, pie: 1 })).toEqual([
    "purchase: Du gibst Key ab.",
    "purchase: Du erhältst Pie.",
  ]);
  expect(lines("loot", { pie: 1 })).toEqual(["loot: Beute: Pie"]);
});
