import { type Combat, type Session, Watched, type WorldInfo } from "@overworld/sdk";
import { storagePrefix } from "../pages/server.ts";
import { StoredString } from "../pages/storage.ts";
import {
  type Arrangement,
  itemPrefix,
  parseArrangement,
  withKnown,
  withPlaced,
  withRemoved,
} from "./arrangement.ts";

/** What a slot holds: an ability, as an index into the world's, or the id of an item. */
export type Entry = number | string;

/** The hotbar of one character, which the browser keeps. */
export class HotbarSlots {
  readonly entries = new Watched<(Entry | undefined)[]>([]);
  /** What the player has picked up, to put in the next slot that it presses. */
  readonly picked = new Watched<Entry | undefined>(undefined);
  /** Whether something that fits a slot is being dragged. */
  readonly dragging = new Watched(false);
  readonly #stored: StoredString;
  #arrangement: Arrangement;

  constructor(
    session: Session,
    private readonly world: WorldInfo,
    private readonly combat: Combat,
  ) {
    this.#stored = new StoredString("localStorage", `${storagePrefix}.hotbar.${session.character}`);
    this.#arrangement = parseArrangement(this.#stored.read());
    // Until the profile comes, only the class's abilities are known. Storing that would lose the learned ones.
    session.stay.watch(() => this.#show());
    combat.fight.profile.watch((profile) => profile && this.#store(this.#current()));
  }

  place(entry: Entry, slot: number): void {
    this.#store(withPlaced(this.#current(), this.#idOf(entry), slot));
  }

  remove(entry: Entry): void {
    this.#store(withRemoved(this.#current(), this.#idOf(entry)));
  }

  #idOf(entry: Entry): string {
    return typeof entry === "string" ? itemPrefix + entry : (this.world.abilities[entry]?.id ?? "");
  }

  #current(): Arrangement {
    const known = this.combat.abilities.map((ability) => this.#idOf(ability));
    return withKnown(this.#arrangement, known, (item) => Object.hasOwn(this.world.items, item));
  }

  #store(arrangement: Arrangement): void {
    this.#arrangement = arrangement;
    this.#stored.write(JSON.stringify(arrangement));
    this.#show();
  }

  #show(): void {
    this.picked.value = undefined;
    this.entries.value = this.#current().slots.map((id) =>
      id.startsWith(itemPrefix)
        ? id.slice(itemPrefix.length)
        : this.combat.abilities.find((ability) => this.#idOf(ability) === id),
    );
  }
}
