import type { Receipt, WorldInfo } from "@overworld/sdk";
import type { LinePart } from "../game.ts";
import { isReplaced, type StringKey, t } from "../strings.ts";
import { coins, goodsOf, quantityText } from "./catalogue.ts";

interface Wording {
  /** The line's CSS class. */
  kind: string;
  /** For a receipt that has both gains and losses. It names them {gained} and {lost}. */
  both?: StringKey;
  gained?: StringKey;
  lost?: StringKey;
}

/** By the receipt's reason. Any other reason, such as a script's, says only what came and went. */
const wordings = new Map<string, Wording>([
  ["buy", { kind: "purchase", both: "receiptBuy" }],
  ["buy-back", { kind: "purchase", both: "receiptBuyBack" }],
  ["rest", { kind: "purchase", lost: "receiptRest" }],
  ["sell", { kind: "sale", both: "receiptSell" }],
  ["deposit", { kind: "storage", lost: "receiptDeposit" }],
  ["withdraw", { kind: "storage", gained: "receiptWithdraw" }],
  ["loot", { kind: "loot", gained: "receiptLoot" }],
  ["chest", { kind: "loot", gained: "receiptChest", lost: "receiptUse" }],
  ["pick-up", { kind: "loot", gained: "receiptPickUp" }],
  ["recover", { kind: "loot", gained: "receiptRecover" }],
  ["craft", { kind: "gain", both: "receiptCraft" }],
  ["trade", { kind: "trade", both: "receiptTrade", gained: "receiptTradeGained", lost: "receiptTradeLost" }],
  ["use", { kind: "spent", lost: "receiptUse" }],
  ["drop", { kind: "spent", lost: "receiptDrop" }],
  ["death", { kind: "death", lost: "receiptDeath" }],
]);

export interface ReceiptLine {
  kind: string;
  parts: LinePart[];
}

/** Puts a receipt into lines for the chat log. Each instance is a link of its own. */
export function receiptLines(world: WorldInfo, receipt: Receipt): ReceiptLine[] {
  const { kind, ...keys }: Wording = wordings.get(receipt.reason) ?? { kind: "gain" };
  // A world that has reworded only the two general lines keeps them, or its log would be in two languages.
  const own = (key?: StringKey) => (key && (isReplaced(key) || !isReplaced("itemsGained")) ? key : undefined);
  const [both, gainedKey, lostKey] = [own(keys.both), own(keys.gained), own(keys.lost)];
  const [gained, lost] = [moved(world, receipt, 1), moved(world, receipt, -1)];
  const line = (key: StringKey, lists: Record<string, LinePart[]>) => ({ kind, parts: fill(t(key), lists) });
  if (both && gained.length > 0 && lost.length > 0) return [line(both, { gained, lost })];
  return [
    ...(lost.length > 0 ? [line(lostKey ?? "itemsLost", { items: lost })] : []),
    ...(gained.length > 0 ? [line(gainedKey ?? "itemsGained", { items: gained })] : []),
  ];
}

function fill(text: string, lists: Record<string, LinePart[]>): LinePart[] {
  return text.split(/(\{\w+\})/).flatMap((piece) => {
    const list = Object.entries(lists).find(([name]) => piece === `{${name}}`)?.[1];
    return list?.flatMap((part, i) => (i > 0 ? [", ", part] : [part])) ?? piece;
  });
}

function moved(world: WorldInfo, { changes, instances }: Receipt, sign: number): LinePart[] {
  const plain = new Map(changes.map(({ item, count }) => [item, count * sign]));
  for (const { item, count } of instances) plain.set(item, (plain.get(item) ?? 0) - count * sign);
  // Coins come last, as a price does in a sentence.
  const counted = [...plain]
    .filter(([, count]) => count > 0)
    .sort(([a], [b]) => +(a === coins) - +(b === coins));
  return [
    ...instances.filter(({ count }) => count * sign > 0).map((change) => ({ ...goodsOf(change), count: 1 })),
    ...counted.map(([item, count]) => amountText(world, item, count)),
  ];
}

function amountText(world: WorldInfo, item: string, count: number): string {
  const isPlainCoins = item === coins && world.items[coins]?.name === "Coins";
  if (!isPlainCoins) return quantityText(world, { item, count });
  return count === 1 && !isReplaced("price") ? t("oneCoin") : t("price", { price: count.toLocaleString() });
}
