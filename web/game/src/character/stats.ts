import type { ClassInfo, ItemInfo, Vitals } from "@overworld/sdk";
import { engineStats, speedBonus, statsOf } from "../items/catalogue.ts";

export const sources = ["base", "gear", "bonus", "effects"] as const;

/** One stat, and what each source adds to it. */
export interface StatRow extends Record<(typeof sources)[number], number> {
  stat: string;
  total: number;
}

export interface StatSources {
  ownClass: Pick<ClassInfo, "stats" | "per_level" | "own_stats"> | undefined;
  level: number;
  gear: ItemInfo[];
  /** What scripts have added for good. */
  bonuses: Record<string, number>;
  vitals: Pick<Vitals, "maxHealth" | "maxMana" | "power" | "armour">;
}

/** The engine's stats and then the world's own, without those that nothing adds to. */
export function statRows({ ownClass, level, gear, bonuses, vitals }: StatSources): StatRow[] {
  const totals = {
    health: vitals.maxHealth,
    mana: vitals.maxMana,
    power: vitals.power,
    armour: vitals.armour,
  };
  const worn = gear.map(statsOf);
  const ofClass = new Map(Object.entries(ownClass?.own_stats ?? {}));
  const added = new Map(Object.entries(bonuses));
  const named = new Set([ofClass, ...worn, added].flatMap((stats) => [...stats.keys()]).sort());

  function row(stat: string): StatRow {
    const engine = engineStats.find((name) => name === stat);
    const base = engine
      ? (ownClass?.stats?.[engine] ?? 0) + (ownClass?.per_level?.[engine] ?? 0) * (level - 1)
      : (ofClass.get(stat) ?? 0);
    const gear = worn.reduce((sum, stats) => sum + (stats.get(stat) ?? 0), 0);
    const bonus = added.get(stat) ?? 0;
    // The server sends the totals of the engine's stats. Whatever else they hold comes from timed effects.
    const total = engine ? totals[engine] : base + gear + bonus;
    return { stat, base, gear, bonus, effects: total - base - gear - bonus, total };
  }

  named.delete(speedBonus);
  return [...new Set([...Object.keys(totals), ...named])]
    .map(row)
    .filter((row) => sources.some((source) => row[source] !== 0));
}
