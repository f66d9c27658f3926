import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { salamanderWith } from "./worlds.ts";

test.use({
  serveArgs: ["--walk-speed", "400"],
  edits: {
    ...salamanderWith("health = 30, power = 1"),
    "data/kits.toml": (text) => `${text}\n[[kit]]\nitems = [{ item = "iron-key", count = 2 }]\n`,
    "data/strings.toml": 'unlock = "Plunder"',
  },
});

const hint = ({ page }: Player) => page.getByRole("region", { name: "Hint" });

async function winTheChest(player: Player): Promise<void> {
  await player.press("No hints");
  await player.walkTo(await player.find("lair"));
  await player.arrivesIn("lair");
  await player.clickOn("Iron gate");
  await expect.poll(async () => (await player.sees("Iron gate"))?.solid).toBe(false);
  await player.goSouthOf(await player.find("spawn"), 350);
  await player.goSouthOf(await player.find("spawn"), 200);
  await player.press("Slash");
  await expect(player.log).toContainText("experience");
  await player.goSouthOf(await player.find("chest"), 150);
  await player.clickOn("Salamander's hoard");
  await expect(player.window("Chest")).toBeVisible();
}

test("from the first page to the boss's chest with mouse and keys", async ({ visit }) => {
  const ana = await visit();
  const { page } = ana;
  await expect(page.getByRole("button", { name: "Create a character" })).toBeVisible();
  await expectAccessible(page);
  await ana.create("Ana", "Fighter");

  await test.step("rebind a key, which outlasts a reload", async () => {
    await page.keyboard.press("Escape");
    await ana.press("Settings");
    await ana.press("Walk left (A)");
    await page.keyboard.press("KeyQ");
    await expectAccessible(page);
    await page.reload();
    await ana.arrivesIn("town");
  });

  await test.step("follow the first hint", async () => {
    await expect(hint(ana)).toContainText("Walk with W Q S D");
    await page.keyboard.down("KeyQ");
    await expect(hint(ana)).toContainText("Warden Maren has a quest");
    await page.keyboard.up("KeyQ");
  });

  await winTheChest(ana);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(ana.log).toContainText(/You find .*Healing potion/);
  await expect(ana.window("Chest")).toContainText("It is empty.");
  await expect(ana.window("Chest")).not.toContainText("It is locked");
});

test.describe("on a phone", () => {
  const viewport = { width: 390, height: 844 };
  test.use({ viewport, hasTouch: true, isMobile: true });

  test("from the first page to the boss's chest by touch", async ({ visit }) => {
    const ana = await visit();
    const { page } = ana;
    await ana.create("Ana", "Fighter");

    await test.step("steer with the stick", async () => {
      await expect(hint(ana)).toContainText("Walk with the stick");
      const start = await ana.position();
      const { x, y, height } = (await page.locator(".stick").boundingBox()) ?? { x: 0, y: 0, height: 0 };
      const screen = await page.context().newCDPSession(page);
      const touchPoints = [{ x: x + 15, y: y + height / 2 }];
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await expect(hint(ana)).toContainText("Warden Maren has a quest");
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await ana.stands();
      expect((await ana.position()).x).toBeLessThan(start.x);
    });

    await winTheChest(ana);
    await ana.press("Plunder");
    await expect(ana.log).toContainText(/You find .*Healing potion/);
    await ana.press("Close");

    await test.step("move an item by taps", async () => {
      for (const button of ["Bag", "Bread × 5", "Move", "Empty: 24", "Bread × 5"]) await ana.press(button);
      await expect(page.getByRole("button", { name: "Empty: 24" })).toBeHidden();
      await expectAccessible(page);
      await ana.press("Close");
    });

    await test.step("every window fits", async () => {
      for (const button of await page
        .getByRole("navigation", { name: "Windows" })
        .getByRole("button")
        .all()) {
        await button.tap();
        await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
        await expectAccessible(page);
        await ana.press("Close");
      }
    });
  });
});
