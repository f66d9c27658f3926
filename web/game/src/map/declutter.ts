import type { Area, Vec } from "@overworld/sdk";
import { overlap } from "../terrain/area.ts";

export interface Spot {
  /** In px of the map as it is shown. */
  point: Vec;
  name: string;
  /** Without one, the name itself stands on the point. */
  hasIcon: boolean;
}

/** Where a mark's name goes, in px from its point to the name's middle. Undefined: there is no room for it. */
export type Placed<T> = T & { nameAt: Vec | undefined };

/** Bounds the work, and the number of Tab stops. */
const maxMarks = 150;
const iconSide = 16;
const lineHeight = 14;
/** A generous width of a letter. Those of East Asian scripts are twice as wide. */
const letterWidth = 7;

const boxAt = ({ x, y }: Vec, width: number, height: number): Area => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

const widthOf = (name: string) => [...name].reduce((sum, c) => sum + letterWidth * (c > "\u2e7f" ? 2 : 1), 0);

/** Leaves out the marks and names that would cover earlier ones, and keeps names within the map's `size`. */
export function declutter<T extends Spot>(spots: T[], size: { width: number; height: number }): Placed<T>[] {
  const taken: Area[] = [];
  const take = (box: Area) => !taken.some((other) => overlap(box, other)) && taken.push(box) > 0;
  const kept = spots.filter(
    ({ point, hasIcon }) => !hasIcon || (taken.length < maxMarks && take(boxAt(point, iconSide, iconSide))),
  );

  function placeName({ point, name, hasIcon }: Spot): Vec | undefined {
    if (!name || taken.length >= 2 * maxMarks) return undefined;
    const width = widthOf(name);
    const [down, across] = [(iconSide + lineHeight) / 2, (iconSide + width) / 2 + 2];
    const x = Math.max(width / 2, Math.min(size.width - width / 2, point.x)) - point.x;
    const beside = [across, -across].map((x) => ({ x, y: 0 }));
    const choices = [
      ...(hasIcon ? [] : [{ x, y: 0 }]),
      { x, y: down },
      { x, y: -down },
      ...(hasIcon ? beside : []),
    ];
    return choices.find((by) => {
      const box = boxAt({ x: point.x + by.x, y: point.y + by.y }, width, lineHeight);
      const fits =
        box.x >= 0 && box.y >= 0 && box.x + width <= size.width && box.y + lineHeight <= size.height;
      return fits && take(box);
    });
  }

  return kept
    .map((spot) => ({ ...spot, nameAt: placeName(spot) }))
    .filter((spot) => spot.hasIcon || spot.nameAt);
}
