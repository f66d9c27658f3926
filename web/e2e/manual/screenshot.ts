// Takes the pictures of docs/images/makers: npm run screenshot -- e2e/manual.
// Each is taken in the world that its page builds, so it shows what a reader of that page would see.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Vec } from "@overworld/sdk";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../fixtures.ts";
import type { Player } from "../player.ts";
import { builtBinary, repository } from "../server.ts";

const pages = join(repository, ".tools/manual-pages");
const viewport = { width: 1100, height: 760 };
const withoutInterface = ".play > :not(.stage) { opacity: 0 !important }";

test.use({ viewport, painted: true });

/** The folder in which the manual's test has followed a page, such as "makers/art". */
function worldOf(page: string): string {
  return join(pages, `docs_${page.replace("/", "_")}.md`, "mygame");
}

function picture(name: string): string {
  return join(repository, "docs/images/makers", `${name}.png`);
}

test("build the pages' worlds", () => {
  test.setTimeout(240_000);
  rmSync(pages, { recursive: true, force: true });
  mkdirSync(pages, { recursive: true });
  execFileSync("go", ["test", "./cmd/overworld", "-vet=off", "-run", "ManualPages/docs_(makers|tutorial)"], {
    cwd: repository,
    env: { ...process.env, OVERWORLD_TEST_KEEP_PAGES: pages },
    stdio: "inherit",
  });
  expect(existsSync(worldOf("tutorial"))).toBe(true);
});

test("map render", () => {
  for (const [name, map] of [
    ["village", join(worldOf("makers/maps"), "maps/village.tmx")],
    ["ldtk", join(worldOf("makers/ldtk"), "maps/world.ldtk")],
  ] as const) {
    execFileSync(builtBinary, ["map", "render", map, "-o", picture(name)]);
  }
});

/** Takes parts of the interface, with what lies between and a little round them. */
async function takeParts(name: string, page: Page, ...parts: Locator[]): Promise<void> {
  await page.mouse.move(0, viewport.height / 2); // Off any button, which would show its tooltip.
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  const xs = boxes.flatMap((box) => (box ? [box.x - 8, box.x + box.width + 8] : []));
  const ys = boxes.flatMap((box) => (box ? [box.y - 8, box.y + box.height + 8] : []));
  const [x, y] = [Math.max(0, Math.min(...xs)), Math.max(0, Math.min(...ys))];
  const clip = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  await page.screenshot({ path: picture(name), clip, animations: "disabled" });
}

/** Takes the world round a point, in px, without the interface's panels. */
async function takeScene(name: string, { page }: Player, middle: Vec, width = 560, height = 320) {
  const at = await page.evaluate((at) => window.overworld?.scene.value?.camera.toScreen(at), middle);
  if (!at) throw new Error("no zone is on the screen");
  const within = (start: number, room: number) => Math.round(Math.max(0, Math.min(start, room)));
  const x = within(at.x - width / 2, viewport.width - width);
  const y = within(at.y - height / 2, viewport.height - height);
  await page.screenshot({
    path: picture(name),
    clip: { x, y, width, height },
    style: withoutInterface,
  });
}

/** Stops drawing once a condition holds in the page, so that a short moment lasts until it is taken. */
async function freezeWhen({ page }: Player, moment: () => unknown): Promise<void> {
  await page.waitForFunction(moment);
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    window.requestAnimationFrame = () => 0;
  });
}

async function walk(player: Player, to: Vec): Promise<void> {
  await player.page.evaluate(
    ({ x, y }) => window.overworld?.session.stay.value?.walker.goTo({ x: 16 * x, y: 16 * y }),
    to,
  );
  await player.stands();
}

async function talk(player: Player, name: string): Promise<Locator> {
  const dialogue = player.page.getByRole("dialog");
  // The game takes a click that closely follows another for a double click, and ignores it.
  await expect(async () => {
    await player.clickOn(name);
    await expect(dialogue).toBeVisible({ timeout: 3000 });
  }).toPass();
  return dialogue;
}

interface Shoot {
  robin: Player;
  /** Brings in one more character. */
  join(name: string): Promise<Player>;
  /** Gives Robin items, which spares a picture the fights that would earn them. */
  grant(item: string, count: number): void;
}

/** Runs `shoot` with a character named Robin in a world. */
function inWorld(title: string, world: string, shoot: (set: Shoot) => Promise<void>) {
  test.describe(() => {
    test.use({ serveArgs: [world, "--watch"] });
    test(title, async ({ visit, server }) => {
      const join = async (name: string) => {
        const player = await visit();
        await player.create(name, undefined, "village");
        return player;
      };
      const grant = (item: string, count: number) => {
        const where = ["--data", server.data, "--world", world];
        execFileSync(builtBinary, ["admin", "grant", "Robin", item, `${count}`, ...where]);
      };
      const robin = await join("Robin");
      if (title !== "makers/worlds") await robin.press("No hints");
      await shoot({ robin, join, grant });
    });
  });
}

function onPage(page: string, shoot: (set: Shoot) => Promise<void>): void {
  inWorld(page, worldOf(page), shoot);
}

onPage("makers/worlds", async ({ robin }) => {
  await robin.page.setViewportSize({ width: 1000, height: 560 });
  await walk(robin, { x: 330, y: 330 });
  await talk(robin, "Elder");
  await robin.page.screenshot({ path: picture("elder") });
});

onPage("tutorial", async ({ robin, grant }) => {
  const { page } = robin;
  await takeParts("mira", page, await talk(robin, "Mira"));
  await robin.press(/I will get it back/);
  grant("ring", 1);
  await expect(robin.log).toContainText("Stolen ring");
  await expect(await talk(robin, "Mira")).toContainText("My ring!");
  await page.keyboard.press("Escape");
  await expect(await talk(robin, "Mira")).toContainText("a trick");
  await page.keyboard.press("Escape");

  await robin.press("Market");
  const market = robin.window("Market");
  await market.getByRole("tab", { name: "Sell" }).click();
  await market.getByRole("button", { name: /Healing potion/ }).click();
  await market.getByLabel("Buy-out price").fill("12");
  await robin.press("List for sale");
  await expect(market.getByLabel("Buy-out price")).toBeHidden();
  await market.getByRole("tab", { name: "Browse" }).click();
  await expect(market.getByRole("button", { name: "Search" })).toBeEnabled();
  await expect(market).toContainText("Healing potion");
  await takeParts("market", page, market);
  await page.keyboard.press("Escape");

  await walk(robin, { x: 290, y: 400 });
  await takeScene("toadstools", robin, { x: 270, y: 370 }, 480, 260);
  await walk(robin, { x: 215, y: 380 });
  await page.getByRole("button", { name: /Whirlwind/ }).click();
  await freezeWhen(robin, () =>
    [...(window.overworld?.scene.value?.views.values() ?? [])].some(({ body }) => body.status?.wounds),
  );
  await takeScene("whirlwind", robin, { x: 250, y: 380 }, 480, 300);
});

onPage("makers/isometric", async ({ robin }) => {
  await walk(robin, { x: 560, y: 560 });
  const clip = { x: 230, y: 110, width: 640, height: 420 };
  await robin.page.screenshot({ path: picture("isometric"), clip, style: withoutInterface });
});

test.describe(() => {
  test.use({ serveArgs: [worldOf("tutorial"), "--watch"] });

  test("the wardrobe and the preview", async ({ visit, server }) => {
    const robin = await visit();
    const { page } = robin;
    await robin.press("Create a character");
    await page.getByLabel("Name").fill("Robin");
    await takeParts("wardrobe", page, page.locator("form"));
    await page.goto(`${server.url}/preview/`);
    const card = page.getByRole("article", { name: "toadstool" });
    await card.scrollIntoViewIfNeeded();
    await page.getByLabel("Animation").selectOption("walk");
    await card.screenshot({ path: picture("preview") });
  });
});

onPage("makers/ambience", async ({ robin }) => {
  await walk(robin, { x: 520, y: 250 });
  await takeScene("rain", robin, { x: 420, y: 220 }, 480, 280);
});

onPage("makers/combat", async ({ robin }) => {
  await walk(robin, { x: 330, y: 600 });
  await freezeWhen(robin, () => {
    const game = window.overworld;
    return [...(game?.combat.fight.casts.values() ?? [])].some(
      ({ began, since }) => began.area && 2 * (game?.session.tick ?? 0) > since + began.endsAt,
    );
  });
  await takeScene("warning", robin, { x: 280, y: 550 }, 480, 300);
});

onPage("makers/items", async ({ robin }) => {
  await robin.clickOn("Armourer");
  const shop = robin.page.getByRole("dialog").filter({ hasText: "Iron key" });
  await expect(shop).toBeVisible();
  await takeParts("shop", robin.page, shop);
});

onPage("makers/unique-items", async ({ robin }) => {
  await robin.type("/sword");
  await robin.press("Bag");
  const sword = robin.window("Bag").getByRole("button", { name: /Keen Sword/ });
  await sword.click();
  await expect(robin.window("Bag")).toContainText("Keen Sword");
  await takeParts("sword", robin.page, robin.window("Bag"));
});

onPage("makers/quests", async ({ robin }) => {
  await talk(robin, "Scout");
  await robin.press(/I will\./);
  await robin.press("Quests");
  const log = robin.page.getByRole("dialog").filter({ hasText: "Reach the lookout" });
  await expect(log).toBeVisible();
  await takeParts("quest-log", robin.page, log);
});

onPage("makers/fights", async ({ robin }) => {
  await walk(robin, { x: 930, y: 560 });
  await robin.clickOn("Ogre");
  await expect(robin.page.locator(".bubble", { hasText: "To me!" })).toBeVisible();
  await walk(robin, { x: 790, y: 660 });
  await takeScene("ogre", robin, { x: 900, y: 590 }, 440, 260);
});

onPage("makers/entities", async ({ robin }) => {
  await walk(robin, { x: 440, y: 408 });
  await robin.clickOn("Iron vein");
  await robin.stands();
  await takeScene("vein", robin, { x: 470, y: 390 }, 400, 200);
});

onPage("makers/windows", async ({ robin }) => {
  await robin.press("Apothecary");
  await expect(robin.window("Apothecary")).toContainText("4 coins each");
  await takeParts("window", robin.page, robin.window("Apothecary"));
});

onPage("makers/tables", async ({ robin, grant }) => {
  grant("potion", 2);
  await expect(robin.log).toContainText("Healing potion");
  await robin.press("Bazaar");
  const bazaar = robin.window("Bazaar");
  for (const price of ["9", "6"]) {
    await bazaar.getByLabel("Price").fill(price);
    await robin.press("Sell a potion");
    await expect(bazaar).toContainText(`${price} coins`);
  }
  await takeParts("bazaar", robin.page, bazaar);
});

onPage("makers/social", async ({ robin, join }) => {
  const astrid = await join("Astrid");
  await robin.type("/invite Astrid");
  await astrid.press("Accept");
  await robin.press("Party");
  await expect(robin.window("Party")).toContainText("Astrid");
  await takeParts("party", robin.page, robin.window("Party"));
});

test.describe(() => {
  test.use({ serveArgs: [worldOf("makers/languages")] });

  test("makers/languages", async ({ visit, server }) => {
    const robin = await visit(server.url, "de");
    await robin.create("Robin", undefined, "village");
    await takeParts("german", robin.page, await talk(robin, "Elder"));
  });
});

test.describe(() => {
  const world = worldOf("makers/time");
  // The game is given the local time of a place where it is now midnight.
  test.beforeAll(() => {
    const [file, hour] = [join(world, "world.toml"), new Date().getUTCHours()];
    const zone = hour > 12 ? `Etc/GMT-${24 - hour}` : `Etc/GMT+${hour}`;
    writeFileSync(file, readFileSync(file, "utf8").replace("1800", "86400").replace("Europe/Berlin", zone));
  });

  inWorld("makers/time", world, async ({ robin }) => {
    await walk(robin, { x: 430, y: 420 });
    await expect.poll(() => robin.sees("Ghost")).toBeDefined();
    await takeScene("night", robin, { x: 440, y: 360 }, 480, 280);
  });
});

test.describe(() => {
  const world = join(pages, "cookbook");
  // A copy in which it is always noon.
  test.beforeAll(() => {
    const file = join(world, "world.toml");
    cpSync(join(repository, "worlds/cookbook"), world, { recursive: true });
    writeFileSync(file, readFileSync(file, "utf8").replace(/day_length = \d+/, ""));
  });

  inWorld("makers/cookbook", world, async ({ robin }) => {
    await walk(robin, { x: 740, y: 1440 });
    await takeScene("cookbook", robin, { x: 620, y: 1450 }, 860, 340);
  });
});
