// Takes the pictures of the player's guide: npm run screenshot.
import { join } from "node:path";
import { expect, test } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { repository } from "./server.ts";
import { openMap } from "./world-map.ts";

const script = `
def prepare(p, text):
    p.start_quest("slimes")
    p.give_experience(420)

on("command", prepare, "prepare")
`;

const alwaysDay = (text: string) => text.replace(/^night_light = .*/m, 'night_light = "#ffffff"');

test.use({
  world: "sample",
  edits: { "scripts/prepare.star": script, "world.toml": alwaysDay },
  painted: true,
});

async function prepare(player: Player): Promise<void> {
  await player.press("No hints");
  await player.type("/prepare");
  await expect(player.page.locator(".tracker")).toContainText("0 / 3");
  for (const name of ["Bag", /^Healing potion/, "Put on the hotbar", "Empty slot 8 of the hotbar", "Close"])
    await player.press(name);
  await expect(player.page.locator(".toasts")).toBeEmpty();
}

async function take({ page }: Player, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(repository, "docs/images", `${name}.png`) });
}

test.describe("on a desktop", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test("the screen and the map", async ({ enter }) => {
    const robin = await enter("Robin", "Caster");
    await prepare(robin);
    await robin.press("Character");
    await expect(robin.window("Character")).toContainText("Level 3");
    await take(robin, "player-screen");
    await robin.press("Close");
    const map = await openMap(robin);
    await map.screenshot({ path: join(repository, "docs/images/player-map.jpg"), quality: 88 });
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });

  test("the screen", async ({ enter }) => {
    const robin = await enter("Robin", "Caster");
    await prepare(robin);
    await take(robin, "player-phone");
  });
});
