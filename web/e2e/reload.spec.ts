import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.ts";
import { repository, Server } from "./server.ts";

const test = base.extend<{ folder: string }>({
  folder: async ({ binary }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "overworld-world-"));
    execFileSync(binary, ["init", folder]);
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  server: async ({ binary, folder }, use) => {
    const server = new Server(binary, [folder, "--watch"]);
    await server.start();
    await use(server);
    await server.remove();
  },
});

test("saves show under a connected player, and a broken one changes nothing", async ({
  folder,
  server,
  visit,
}) => {
  const ana = await visit();
  const { page } = ana;
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await ana.press("Create a character");
  await page.getByLabel("Name").fill("Ana");
  await ana.press("Enter the world");
  await ana.arrivesIn("village");

  function edit(file: string, old: string, text: string): void {
    const name = join(folder, file);
    writeFileSync(name, readFileSync(name, "utf8").replace(old, text));
  }

  /** Returns when the new world is on the screen. */
  async function save(what: string, write: () => void): Promise<void> {
    const shown = () => page.evaluate(() => window.overworld?.scene.value?.stay.picture.welcome.content);
    const [before, began] = [await shown(), Date.now()];
    write();
    await expect.poll(shown, { intervals: [20] }).not.toBe(before);
    console.log(`${what} showed after ${Date.now() - began} ms`);
    await ana.arrivesIn("village");
  }

  async function elderSays(words: string): Promise<void> {
    await ana.clickOn("Elder");
    await expect(page.getByText(words)).toBeVisible();
  }

  await save("a map", () => edit("maps/village.tmx", 'name="Pedlar"', 'name="Tinker"'));
  await expect.poll(() => ana.sees("Tinker")).toBeDefined();
  expect(await ana.sees("Pedlar")).toBeUndefined();

  await save("an item", () => edit("data/items.toml", "Healing potion", "Pumpkin soup"));
  await ana.clickOn("Tinker");
  await expect(page.getByText("Pumpkin soup").first()).toBeVisible();

  const rat = join(repository, "worlds/defaults/art/creatures/rat.png");
  const fetched = page.waitForResponse(/creatures\/slime\.png/);
  await save("an image", () => copyFileSync(rat, join(folder, "art/creatures/slime.png")));
  expect(await (await fetched).body()).toEqual(readFileSync(rat));

  await save("a script", () => edit("scripts/elder.star", "eating our flowers", "in my boots"));
  await elderSays("Slimes are in my boots");
  await save("the first script again", () => edit("scripts/elder.star", "in my boots", "eating our flowers"));

  edit("scripts/elder.star", "def accept(p):", "def accept(p:");
  await expect.poll(() => server.output).toMatch(/Not reloaded[\s\S]*scripts\/elder\.star:13/);
  await elderSays("Slimes are eating our flowers");
  expect(sockets).toBe(1);
});
