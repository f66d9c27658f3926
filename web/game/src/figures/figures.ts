import type { EntityArt, WardrobeInfo } from "@overworld/sdk";
import { Figure, type FigureSpec } from "./figure.ts";
import { sheetsOf } from "./world-sheets.ts";

export type Art = Partial<Pick<EntityArt, "sheet" | "image" | "look">>;

type ThingKind = "door" | "chest" | "corpse" | "loot" | "bind";

/** Makes the figures of one world, sized to a map's tiles. */
export class Figures {
  constructor(private readonly wardrobe: WardrobeInfo) {}

  /** Fetches some art, and that of things such as loot. A figure fetches its own art when it is made, so this only saves time. */
  preload(art: readonly Art[]): Promise<unknown>[] {
    const sheets = sheetsOf(this.wardrobe);
    const names = art.flatMap(({ sheet = "", look = [] }) => [sheet, ...this.#layers(look)]);
    const stills = art.flatMap(({ image }) => image || []);
    return [
      ...[...new Set([...names, ...Object.values(this.wardrobe.things)])].map((name) => sheets.sheet(name)),
      ...[...new Set(stills)].map((path) => sheets.still(path)),
    ];
  }

  humanoid(look: readonly number[], tileSize: number): Figure {
    return new Figure({ ...this.#sized("actor", tileSize), namesOf: (worn) => this.#layers(worn) }, look);
  }

  creature(sheet: string, tileSize: number): Figure {
    return new Figure({ ...this.#sized("actor", tileSize), namesOf: () => [sheet] });
  }

  thing(kind: ThingKind, tileSize: number, widthPx?: number): Figure {
    const namesOf = () => [this.wardrobe.things[kind] ?? ""];
    return new Figure({ ...this.#sized("thing", tileSize), namesOf, widthPx });
  }

  /** A figure for an entity. It is blank until `dress` is called. */
  entity(tileSize: number): Figure {
    return new Figure({ ...this.#sized("still", tileSize), namesOf: () => [], blank: true });
  }

  dress(figure: Figure, { sheet, image, look, animation }: EntityArt, tileSize: number): void {
    const names = sheet || image ? [sheet || image] : this.#layers(look);
    const sized = this.#sized(image ? "still" : "actor", tileSize);
    figure.setLook([], { ...sized, namesOf: () => names, resting: animation, blank: names.length === 0 });
  }

  #layers(look: readonly number[]): string[] {
    return look.map((i) => this.wardrobe.layers[i]?.image ?? "");
  }

  #sized(kind: FigureSpec["kind"], tileSize: number) {
    return { kind, tileSize, sheets: sheetsOf(this.wardrobe) };
  }
}
