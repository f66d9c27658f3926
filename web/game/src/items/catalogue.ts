import { type Instance, type ItemInfo, type Quantity, Slot, type WorldInfo } from "@overworld/sdk";
import { type StringKey, t } from "../strings.ts";

export const coins = "coins";

const slotNames = new Map<string, StringKey>([
  ["weapon", "slotWeapon"],
  ["head", "slotHead"],
  ["body", "slotBody"],
  ["legs", "slotLegs"],
  ["feet", "slotFeet"],
  ["hands", "slotHands"],
  ["shield", "slotShield"],
  ["trinket", "slotTrinket"],
]);

/** The world's equipment slots, with their display names. */
export function wornSlots({ slots }: WorldInfo): Map<number, string> {
  return new Map(
    slots.map((name, index) => {
      const key = slotNames.get(name);
      return [Slot.WEAPON + index, key ? t(key) : name];
    }),
  );
}

/** Looks up an item. Returns a placeholder if the world no longer defines it. */
export function itemOf(world: Pick<WorldInfo, "items">, id: string): ItemInfo {
  const known = Object.hasOwn(world.items, id) ? world.items[id] : undefined;
  return (
    known ?? { id, name: t("unknownItem", { id }), description: t("unknownItemHint"), stack: 1, value: 0 }
  );
}

/** Whether an item does something when it is used. Gear is worn instead. */
export function isUsable(world: WorldInfo, id: string): boolean {
  const { slot_number: worn, restores } = itemOf(world, id);
  return !worn && (restores !== undefined || world.scripts.usable.includes(id));
}

/** So many of an item, or one unique item. */
export interface Goods extends Quantity {
  instance?: Instance | undefined;
}

/** Leaves out the other fields of a stack or a sale. */
export function goodsOf({ item, count, instance }: Goods): Goods {
  return { item, count, instance };
}

/** A text that differs whenever a player could tell two lots of goods apart, or they are different instances. */
export function signatureOf({ item, count, instance }: Goods): string {
  // The server sends the stats in any order.
  return JSON.stringify([
    item,
    count,
    instance && { ...instance, stats: Object.entries(instance.stats).sort() },
  ]);
}

/** An item's definition, with an instance's name in place of its own and the instance's stats added. */
export function describe(world: Pick<WorldInfo, "items">, { item, instance }: Goods): ItemInfo {
  const known = itemOf(world, item);
  if (!instance) return known;
  const sums = statsOf(known);
  for (const [stat, amount] of Object.entries(instance.stats)) sums.set(stat, (sums.get(stat) ?? 0) + amount);
  const { power = 0, armour = 0, health = 0, mana = 0, ...own } = Object.fromEntries(sums);
  return {
    ...known,
    name: instance.name || known.name,
    stats: { power, armour, health, mana },
    own_stats: own,
  };
}

/** The same as `describe`, but without stats if it is broken. */
export function asWorn(world: Pick<WorldInfo, "items">, goods: Goods): ItemInfo {
  const { stats, own_stats, ...bare } = describe(world, goods);
  return goods.instance?.broken ? bare : { ...bare, stats, own_stats };
}

export function quantityText(world: WorldInfo, goods: Goods): string {
  const { count } = goods;
  const { name } = describe(world, goods);
  return count === 1 ? name : t("itemCount", { name, count: count.toLocaleString() });
}

export interface StatLine {
  stat: string;
  value: number;
  /** The difference from the item now equipped in that slot. */
  change: number;
}

export const engineStats = ["power", "armour", "health", "mana"] as const;

export function statsOf(item: ItemInfo | undefined): Map<string, number> {
  const engine = engineStats.map((stat) => [stat, item?.stats?.[stat] ?? 0] as const);
  return new Map<string, number>([...engine, ...Object.entries(item?.own_stats ?? {})]);
}

export function compare(item: ItemInfo, worn: ItemInfo | undefined): StatLine[] {
  const [own, other] = [statsOf(item), statsOf(worn)];
  return [...new Set([...own.keys(), ...other.keys()])]
    .map((stat) => {
      const value = own.get(stat) ?? 0;
      return { stat, value, change: value - (other.get(stat) ?? 0) };
    })
    .filter(({ value, change }) => value !== 0 || change !== 0);
}

/** A world's own stat is named by its id: "fire_ward" is "Fire ward". */
export function statName(stat: string): string {
  const known = engineStats.find((name) => name === stat);
  return known ? t(known) : stat.charAt(0).toUpperCase() + stat.slice(1).replace(/[_-]/g, " ");
}

/** The sums of the world's own stats over a class and its gear. */
export function ownStats(sources: { own_stats?: Record<string, number> | null }[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const [stat, value] of sources.flatMap((source) => Object.entries(source.own_stats ?? {}))) {
    sums.set(stat, (sums.get(stat) ?? 0) + value);
  }
  return sums;
}

/** The bonus to walking speed, which is in percent. */
export const speedBonus = "speed";

export function bonusText(stat: string, amount: number): string {
  if (stat === speedBonus) return `${t("speed")} ${t("percent", { value: signed(amount) })}`;
  return `${statName(stat)} ${signed(amount)}`;
}

/** Those of a character's bonuses that are to the world's own stats. */
export function worldBonuses(bonuses: [stat: string, amount: number][]): Record<string, number> {
  const engine: readonly string[] = [...engineStats, speedBonus];
  return Object.fromEntries(bonuses.filter(([stat]) => !engine.includes(stat)));
}

/** The price that a merchant pays, as text. It names the currency unless that is coins. */
export function sellPrice(world: WorldInfo, { value, currency = coins }: ItemInfo, count = 1): string {
  const price = value * count;
  return currency === coins ? String(price) : t("priceIn", { price, name: itemOf(world, currency).name });
}

/** Like `sellPrice`, but always names the currency. */
export function priceText(
  world: WorldInfo,
  { value, currency = coins }: Pick<ItemInfo, "value" | "currency">,
  count = 1,
): string {
  return t(currency === coins ? "price" : "priceIn", {
    price: value * count,
    name: itemOf(world, currency).name,
  });
}

/** Whether anything in a world is bought, sold, made or earned by a quest for coins. */
export function usesCoins({ items, shops, recipes, scripts }: WorldInfo): boolean {
  const inCoins = ({ currency = coins }: { currency?: string }) => currency === coins;
  const listed = [
    ...recipes.flatMap(({ takes, makes }) => [...takes, ...makes]),
    ...scripts.quests.flatMap(({ reward }) => reward ?? []),
  ];
  return (
    Object.values(items).some((item) => item.value > 0 && inCoins(item)) ||
    Object.values(shops).some((shop) => shop.wares.length > 0 && inCoins(shop)) ||
    listed.some(({ item }) => item === coins)
  );
}

/** Whether a world has combat, and a death there leaves items on a corpse. */
export function makesCorpses({ on_death, mobs, zones }: WorldInfo): boolean {
  return on_death !== "nothing" && (mobs.length > 0 || Object.values(zones).some(({ pvp }) => pvp));
}

export function signed(n: number): string {
  return n < 0 ? `−${-n}` : `+${n}`;
}
