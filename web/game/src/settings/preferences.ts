import { Watched } from "@overworld/sdk";
import { StoredString } from "../pages/storage.ts";

const defaults = {
  /** Maps the key that a feature registered to the key that the player presses instead. */
  keys: {} as Record<string, string>,
  reduceMotion: false,
  minimap: true,
  muted: false,
  /** From 0 to 1. */
  musicVolume: 0.7,
  effectsVolume: 0.8,
  arrow: true,
  /** Whether to show the hints that a world defines. */
  hints: true,
  /** How many of the built-in lessons, which a world without hints gets, the player has completed. */
  hintsDone: 0,
};

export type Preferences = typeof defaults;

const stored = new StoredString("localStorage", "overworld.preferences");

/** A missing or invalid setting gets its default. */
export function parsePreferences(json: string): Preferences {
  try {
    const saved = JSON.parse(json);
    const valid = Object.entries(defaults).map(([name, fallback]) => [
      name,
      typeof saved[name] === typeof fallback ? (saved[name] ?? fallback) : fallback,
    ]);
    return Object.fromEntries(valid);
  } catch {
    return defaults;
  }
}

/** The player's choices, for this browser. */
export const preferences = new Watched(parsePreferences(stored.read()));

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  stored.write(JSON.stringify(preferences.value));
}

/** The key to press for a registered one. */
export function boundTo(registered: string): string {
  return preferences.value.keys[registered] ?? registered;
}

/** The registered key that a pressed one stands for. */
export function registeredKeyFor(pressed: string): string {
  return Object.keys(preferences.value.keys).find((registered) => boundTo(registered) === pressed) ?? pressed;
}

/** Rebinds a key. If another action had the new key, the two swap, so that every action keeps a key. */
export function rebind(registered: string, pressed: string): void {
  const swapped = { [registeredKeyFor(pressed)]: boundTo(registered), [registered]: pressed };
  prefer({ keys: { ...preferences.value.keys, ...swapped } });
}
