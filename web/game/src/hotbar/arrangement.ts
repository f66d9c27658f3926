export const slotCount = 12;
/** Sets an item's id apart from an ability's. */
export const itemPrefix = "item: ";

/** Where a player keeps its abilities and items. They are named by id, as a reload may change their indexes. */
export interface Arrangement {
  /** One for each slot of the hotbar, and "" for an empty one. */
  slots: string[];
  /** The abilities that the player has taken off the hotbar. */
  removed: string[];
}

const strings = (list: unknown): string[] =>
  Array.isArray(list) ? list.map((id) => (typeof id === "string" ? id : "")) : [];

/** Reads what was stored. Anything invalid counts as not arranged. */
export function parseArrangement(json: string): Arrangement {
  try {
    const { slots, removed } = JSON.parse(json);
    return { slots: strings(slots), removed: strings(removed) };
  } catch {
    return { slots: [], removed: [] };
  }
}

/**
 * Empties the slots of forgotten abilities, and puts new ones in the first empty slots. An item keeps its
 * slot when it runs out, and loses it only when it no longer `exists` in the world.
 */
export function withKnown(
  { slots, removed }: Arrangement,
  known: string[],
  exists: (item: string) => boolean,
): Arrangement {
  const stays = (id: string) =>
    id.startsWith(itemPrefix) ? exists(id.slice(itemPrefix.length)) : known.includes(id);
  const kept = Array.from({ length: slotCount }, (_, slot) => {
    const id = slots[slot] ?? "";
    return stays(id) && slots.indexOf(id) === slot ? id : "";
  });
  const unplaced = known.filter((id) => !kept.includes(id) && !removed.includes(id));
  return {
    slots: kept.map((id) => id || (unplaced.shift() ?? "")),
    removed: removed.filter((id) => known.includes(id)),
  };
}

/** Puts an entry in a slot. What was there takes the entry's old slot, or else leaves the hotbar. */
export function withPlaced({ slots, removed }: Arrangement, id: string, slot: number): Arrangement {
  const displaced = slots[slot] ?? "";
  const placed = slots.map((old, i) => (i === slot ? id : old === id ? displaced : old));
  return { slots: placed, removed: [...removed, displaced].filter((old) => old && !placed.includes(old)) };
}

export function withRemoved({ slots, removed }: Arrangement, id: string): Arrangement {
  return { slots: slots.map((old) => (old === id ? "" : old)), removed: [...new Set([...removed, id])] };
}
