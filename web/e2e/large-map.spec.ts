import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.ts";
import { roadEvery, tilePx, writeLargeWorld } from "./large-map.ts";
import type { Player } from "./player.ts";
import { colourAt, openMap, shareOf } from "./world-map.ts";

const side = 512;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serveArgs: ({}, use, info) => {
    writeLargeWorld(info.outputPath("world"), side);
    return use([info.outputPath("world"), "--watch", "--walk-speed", "1000"]);
  },
});
test.use({ painted: true, frameRate: 5 });

const crossing = (x: number, y: number) => ({ x: (x + 0.5) * tilePx, y: (y + 0.5) * tilePx });

const signs = ({ page }: Player) =>
  page.evaluate(() => {
    const labels = window.overworld?.scene.value?.root.getChildByLabel("labels", true)?.children ?? [];
    return labels.flatMap((label) => ("text" in label ? String(label.text) : []));
  });

/** The share of the screen that is as dark as where nothing is drawn. No tile is. */
const holes = ({ page }: Player) =>
  page.evaluate(() => {
    const context = document.querySelector<HTMLCanvasElement>(".stage canvas")?.getContext("2d");
    if (!context) throw new Error("the world is not drawn on a 2D canvas");
    const { width, height } = context.canvas;
    const { data } = context.getImageData(0, 0, width, height);
    let dark = 0;
    for (let i = 0; i < data.length; i += 4) if (Math.max(...data.subarray(i, i + 3)) < 45) dark++;
    return dark / (width * height);
  });

test("a large map comes in parts as the player walks, through a failure and a reload", async ({
  visit,
}, info) => {
  const ana = await visit();
  const { page } = ana;
  const asked: string[] = [];
  page.on("request", (request) => request.url().includes("/api/maps/") && asked.push(request.url()));
  await ana.create("Ana", undefined, "land");
  expect(asked).toHaveLength(1 + 9);
  await expect.poll(() => signs(ana)).toContain("Sign 256 256");

  // The goal is in a part that has not come, and the first answer for each part is lost.
  const failed = new Set<string>();
  await page.route("**/parts/**", (route) => {
    const { size } = failed;
    return failed.add(route.request().url()).size > size ? route.abort() : route.continue();
  });
  const far = { x: side / 2 - 4 * roadEvery, y: side / 2 + roadEvery };
  const goal = crossing(far.x, far.y);
  const end = await page.evaluate(
    ({ x, y }) => window.overworld?.session.stay.value?.walker.goTo({ x: 16 * x, y: 16 * y }),
    goal,
  );
  expect([end, await ana.position()]).toEqual(["arrived", goal]);
  await expect.poll(() => signs(ana)).toContain(`Sign ${far.x} ${far.y}`);
  await expect.poll(() => holes(ana)).toBeLessThan(0.02);
  await page.unroute("**/parts/**");
  expect(failed.size).toBeGreaterThan(0);
  expect(new Set(asked).size).toBeLessThan((side / 64) ** 2 / 2);

  // The world map has all of it, from one more request: here the road that runs north from a far crossing.
  const before = asked.length;
  const map = await openMap(ana);
  const [red = 0, green = 0, blue = 0] = await colourAt(map, { x: (side - roadEvery + 1) / side, y: 0.99 });
  expect([red > green, green > blue, red < 0xa0]).toEqual([true, true, true]);
  expect(asked.slice(before).filter((url) => !url.includes("/parts/"))).toEqual([
    expect.stringContaining("/overview"),
  ]);
  expect((await shareOf(map.getByRole("img", { name: "You" }))).x).toBeCloseTo(far.x / side, 1);
  await page.keyboard.press("Escape");

  const file = join(info.outputPath("world"), "land.tmx");
  writeFileSync(file, readFileSync(file, "utf8").replace(`Sign ${far.x} ${far.y}`, "Far end"));
  await expect.poll(() => signs(ana)).toContain("Far end");
  ana.errors = ana.errors.filter((error) => !error.includes("Failed to load resource"));
});
