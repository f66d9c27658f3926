/** A window's top left corner, in px, and the height that it had when it was put there. */
export interface Place {
  x: number;
  y: number;
  height: number;
}

/** Scripts can make any number of windows. Past this, the one that was moved longest ago loses its place. */
const maxPlaces = 100;

function isEntry(entry: unknown): entry is [string, Place] {
  if (!Array.isArray(entry)) return false;
  const [id, place] = entry;
  return typeof id === "string" && [place?.x, place?.y, place?.height].every(Number.isFinite);
}

/** Reads what was stored, and leaves out anything invalid. */
export function parsePlaces(json: string): Map<string, Place> {
  try {
    return new Map(JSON.parse(json).filter(isEntry));
  } catch {
    return new Map();
  }
}

export function withPlace(all: Map<string, Place>, id: string, place: Place | undefined): Map<string, Place> {
  const entries = [...all].filter(([other]) => other !== id);
  if (place) entries.push([id, place]);
  return new Map(entries.slice(-maxPlaces));
}
