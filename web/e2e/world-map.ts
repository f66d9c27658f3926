import type { Vec } from "@overworld/sdk";
import { expect, type Locator } from "@playwright/test";
import type { Player } from "./player.ts";

/** Opens the map, and waits until its terrain is painted. */
export async function openMap(player: Player): Promise<Locator> {
  await player.page.keyboard.press("KeyM");
  await expect(player.window("Map").locator(".terrain")).toHaveAttribute("aria-busy", "false");
  return player.window("Map");
}

/** The terrain's red, green, blue and alpha at a point, which is given in shares of the width and height. */
export function colourAt(map: Locator, at: Vec): Promise<number[]> {
  return map.locator("canvas").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
    return [...(canvas.getContext("2d")?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ?? [])];
  }, at);
}

/** Where a mark is, in shares of the map's width and height. */
export function shareOf(mark: Locator): Promise<Vec> {
  return mark.evaluate(({ style, parentElement: chart }: HTMLElement) => ({
    x: Number.parseFloat(style.left) / (chart?.clientWidth ?? 0),
    y: Number.parseFloat(style.top) / (chart?.clientHeight ?? 0),
  }));
}
