import { type Vec, Watched } from "@overworld/sdk";
import { storagePrefix } from "../pages/server.ts";
import { StoredString } from "../pages/storage.ts";
import { type Place, parsePlaces, withPlace } from "./place-list.ts";

const stored = new StoredString("localStorage", `${storagePrefix}.windows`);

/** Where the player has put windows, by their ids. The browser keeps it for all of a world's characters. */
export const places = new Watched(parsePlaces(stored.read()));

function store(all: Map<string, Place>): void {
  places.value = all;
  stored.write(JSON.stringify([...all]));
}

/** With no place, the window goes back among those that the game arranges. */
export function rememberPlace(id: string, place: Place | undefined): void {
  // Read again, because another tab may have moved other windows.
  store(withPlace(parsePlaces(stored.read()), id, place));
}

export function forgetPlaces(): void {
  store(new Map());
}

/** The place of a window that has been moved by an offset, kept wholly on the screen. */
export function shifted({ x, y, width, height }: DOMRect, by: Vec): Place {
  const within = (at: number, room: number) => Math.round(Math.max(0, Math.min(room, at)));
  return {
    x: within(x + by.x, innerWidth - width),
    y: within(y + by.y, innerHeight - height),
    height: Math.ceil(height),
  };
}
