import { writeFileSync } from "node:fs";
import type { Vec } from "@overworld/sdk";
import { test as base, expect } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { png } from "./png.ts";
import { writeWorld } from "./small-world.ts";
import { colourAt, openMap, shareOf } from "./world-map.ts";

const side = 12;
/** A wall runs along row 4, from column 3 to 8. */
const isWall = (i: number) => Math.floor(i / side) === 4 && i % side >= 3 && i % side <= 8;
const cells = (gidAt: (i: number) => number) =>
  `<data encoding="csv">${Array.from({ length: side * side }, (_, i) => gidAt(i))}</data>`;

const map = `<map orientation="isometric" width="${side}" height="${side}" tilewidth="64" tileheight="32">
  <tileset firstgid="1" name="tiles" tilewidth="64" tileheight="96" columns="2" tilecount="2">
    <image source="tiles.png" width="128" height="96"/>
    <tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>
  <layer name="ground" width="${side}" height="${side}">${cells(() => 1)}</layer>
  <layer name="fringe" width="${side}" height="${side}">${cells((i) => (isWall(i) ? 2 : 0))}</layer>
  <objectgroup><object id="1" type="start" x="208" y="240"/>
    <object id="2" type="npc" name="Hermit" x="304" y="208"/></objectgroup></map>`;

/** A green diamond, and a blue block that is 64 px high. */
const tiles = png(128, 96, (x, y) => {
  const half = 16.5 - Math.abs((x % 64) - 31.5) / 2;
  if (x < 64) return Math.abs(y - 79.5) <= half ? [60, 130, 70, 255] : [0, 0, 0, 0];
  return y >= 15.5 - half && y <= 79.5 + half
    ? [0, 0, y <= 15.5 + half ? 250 : x < 96 ? 200 : 150, 255]
    : [0, 0, 0, 0];
});

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serveArgs: ({}, use, info) => {
    writeWorld(info.outputPath("world"), { "world.toml": `name = "Yard"`, "yard.tmx": map });
    writeFileSync(info.outputPath("world/tiles.png"), tiles);
    return use([info.outputPath("world")]);
  },
});
test.use({ painted: true });

/** From px of the ground to those of Tiled's picture, by Tiled's own formula. */
const inPicture = ({ x, y }: Vec) => ({ x: x - y + side * 32, y: (x + y) / 2 });

/** Clicks the middle of a tile once the camera rests, and waits until the player stands on that tile. */
async function walkToTile(ana: Player, x: number, y: number): Promise<void> {
  const tileOf = (at: Vec) => [Math.floor(at.x / 32), Math.floor(at.y / 32)];
  await expect(async () => {
    await ana.click(inPicture({ x: 32 * x + 16, y: 32 * y + 16 }));
    await ana.stands();
    expect(tileOf(await ana.position())).toEqual([x, y]);
  }).toPass();
}

/** Whether the canvas has the wall's blue at the player's waist. */
const isHiddenByWall = ({ page }: Player) =>
  page.evaluate(() => {
    const scene = window.overworld?.scene.value;
    const figure = scene?.views.get(scene.stay.self.id)?.figure;
    const context = document.querySelector<HTMLCanvasElement>(".stage canvas")?.getContext("2d");
    if (!scene || !figure || !context) throw new Error("the player is not drawn on a 2D canvas");
    const { x, y } = scene.camera.toScreen({ x: figure.x, y: figure.y - figure.heightPx / 2 });
    const [red, green, blue = 0] = context.getImageData(x, y, 1, 1).data;
    return red === 0 && green === 0 && blue >= 150;
  });

test("an isometric map is played by keys and clicks, as the screen shows it", async ({ visit }) => {
  const ana = await visit();
  await ana.create("Ana", undefined, "yard");

  const start = inPicture(await ana.position());
  const left = inPicture(await ana.hold(["KeyA"], (at) => inPicture(at).x < start.x - 10));
  expect(left.y).toBeCloseTo(start.y, 0);
  await expect.poll(async () => (await ana.sees("Ana"))?.drawnAt.x).toBe(left.x);
  const lower = inPicture(await ana.hold(["KeyS"], (at) => inPicture(at).y > left.y + 5));
  expect(lower.x).toBeCloseTo(left.x, 0);

  await walkToTile(ana, 5, 5);
  await expect.poll(() => isHiddenByWall(ana)).toBe(false);
  await walkToTile(ana, 5, 3);
  await expect.poll(() => isHiddenByWall(ana)).toBe(true);

  // The minimap is the picture too: below its middle is down the screen.
  const behind = inPicture(await ana.position());
  const minimap = ana.page.getByRole("img", { name: "Minimap" });
  const { width = 0 } = (await minimap.boundingBox()) ?? {};
  await minimap.click({ position: { x: width / 2, y: width * 0.57 } });
  await expect.poll(async () => inPicture(await ana.position()).y).toBeGreaterThan(behind.y + 64);
  await ana.stands();
  expect(Math.abs(inPicture(await ana.position()).x - behind.x)).toBeLessThan(32);

  await ana.clickOn("Hermit");
  await expect
    .poll(() => ana.page.evaluate(() => window.overworld?.combat.target.value?.name))
    .toBe("Hermit");

  // So is the world map: a diamond, with its marks where the picture has them.
  const map = await openMap(ana);
  expect(await colourAt(map, { x: 0.5, y: 0.9 })).toEqual([60, 130, 70, 255]);
  expect(await colourAt(map, { x: 0.1, y: 0.9 })).toEqual([0, 0, 0, 0]);
  const [hermit, drawn] = [
    await shareOf(map.getByRole("button", { name: "Hermit" })),
    inPicture({ x: 304, y: 208 }),
  ];
  expect(hermit.x).toBeCloseTo(drawn.x / (side * 64), 2);
  expect(hermit.y).toBeCloseTo(drawn.y / (side * 32), 2);
});
