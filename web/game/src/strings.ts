import { character } from "./strings/character.ts";
import { chat } from "./strings/chat.ts";
import { combat } from "./strings/combat.ts";
import { connection } from "./strings/connection.ts";
import { hints } from "./strings/hints.ts";
import { items } from "./strings/items.ts";
import { map } from "./strings/map.ts";
import { pages } from "./strings/pages.ts";
import { scripts } from "./strings/scripts.ts";
import { social } from "./strings/social.ts";
import { travel } from "./strings/travel.ts";
import { windows } from "./strings/windows.ts";

/** All text of the interface. A name in braces is a placeholder. */
const strings = {
  language: "en",
  ...pages,
  ...connection,
  ...windows,
  ...chat,
  ...hints,
  ...travel,
  ...social,
  ...items,
  ...character,
  ...map,
  ...combat,
  ...scripts,
};

export type StringKey = keyof typeof strings;

let replaced: Partial<typeof strings> = {};

/** Overrides strings with those from a world's data/strings.toml. */
export function replaceStrings(words: Record<string, string>): void {
  replaced = words;
  const unknown = Object.keys(words).filter((key) => !Object.hasOwn(strings, key));
  if (unknown.length > 0)
    console.warn(`data/strings.toml: the interface has no string ${unknown.join(", ")}`);
}

/** Whether the world has words of its own for a string. */
export function isReplaced(key: StringKey): boolean {
  return (replaced[key] ?? strings[key]) !== strings[key];
}

/** Every string as it is shown now, in a fixed order. */
export function allStrings(): string[] {
  return Object.keys(strings).map((key) => t(key as StringKey));
}

export function t(key: StringKey, values: Record<string, string | number | bigint> = {}): string {
  return (replaced[key] ?? strings[key]).replace(/\{(\w+)\}/g, (whole, name: string) =>
    String(values[name] ?? whole),
  );
}
