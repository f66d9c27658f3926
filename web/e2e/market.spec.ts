import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./accessibility.ts";
import { test as base, expect } from "./fixtures.ts";
import type { Player } from "./player.ts";

const sword = `
[[item]]
id = "sword"
name = "Sword"
slot = "weapon"
stats = { power = 5 }
`;

const rolls = `
def roll(made):
    bonus = made.random(1, 99)
    made.data.update(name = "Keen sword +%d" % bonus, colour = "#4aa3ff", stats = {"power": bonus})

on("make", roll, "sword")
on("command", lambda p, text: p.give("sword"), "forge")
`;

const test = base.extend({
  serveIn: ({ binary }, use, info) => {
    const folder = info.outputPath("world");
    mkdirSync(folder, { recursive: true });
    execFileSync(binary, ["init"], { cwd: folder });
    execFileSync(binary, ["add", "market"], { cwd: folder });
    appendFileSync(join(folder, "data/items.toml"), sword);
    writeFileSync(join(folder, "scripts/rolls.star"), rolls);
    return use(folder);
  },
});

/** Names what sticks out of the screen, or makes a window scroll sideways. */
function overflowing({ page }: Player): Promise<string[]> {
  return page.locator(".window, .window > .contents, .item-tip, .menus").evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { left, right, bottom } = part.getBoundingClientRect();
        return left < 0 || right > innerWidth || bottom > innerHeight || part.scrollWidth > part.clientWidth;
      })
      .map((part) => part.className),
  );
}

for (const [screen, options] of [
  ["with a mouse", { viewport: { width: 1024, height: 680 }, hasTouch: false }],
  ["on a phone", { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }],
] as const) {
  test.describe(screen, () => {
    test.use(options);
    const [press, pointAt] = options.hasTouch ? (["tap", "tap"] as const) : (["click", "hover"] as const);

    async function open(player: Player, menu: string): Promise<void> {
      if (options.hasTouch) await player.press("More…");
      await player.press(menu);
    }

    test("a rolled sword is listed, found and bought, and its price comes by mail", async ({ visit }) => {
      const [ana, bo] = [await visit(), await visit()];
      await Promise.all([ana.create("Ana", undefined, "village"), bo.create("Bo", undefined, "village")]);
      await ana.type("/forge");
      const name = (await ana.log.getByRole("button").innerText()).slice(1, -1);
      const power = `Power +${5 + Number(/^Keen sword \+(\d+)$/.exec(name)?.[1])}`;

      await test.step("list it", async () => {
        const market = ana.window("Market");
        await open(ana, "Market");
        await market.getByRole("tab", { name: "Sell" })[press]();
        await ana.press(name);
        await market.getByLabel("Buy-out price").fill("8");
        expect(await overflowing(ana)).toEqual([]);
        await ana.press("List for sale");
        await expect(ana.log).toContainText(`You part with [${name}], 2 coins.`);
        await market.getByRole("button", { name: "Close" })[press]();
      });

      await test.step("find it and buy it", async () => {
        const market = bo.window("Market");
        await open(bo, "Market");
        await market.getByLabel("Name").fill("axe");
        await bo.press("Search");
        await expect(market).toContainText("Nothing like that is for sale.");
        await market.getByLabel("Name").fill("keen");
        await bo.page.keyboard.press("Enter");
        await market.getByRole("button", { name })[pointAt]();
        await expect(bo.page.getByRole("tooltip")).toContainText(power);
        expect(await overflowing(bo)).toEqual([]);
        await expectAccessible(bo.page);
        await bo.press("Buy now");
        await bo.page.getByRole("alertdialog").getByRole("button", { name: "Buy now" })[press]();
        await expect(market).toContainText("You have 2 coins.");
        await market.getByRole("button", { name: "Close" })[press]();
        await bo.press("Bag");
        await bo.press(name);
        await expect(bo.window("Bag")).toContainText(power);
      });

      await test.step("collect the coins", async () => {
        await open(ana, "Mail");
        await ana.press(/^Sold: /);
        await expect(ana.window("Mail")).toContainText(name);
        expect(await overflowing(ana)).toEqual([]);
        await ana.press("Take");
        // She had 10 and paid a fee of 2. The market's 5% of 8 rounds down to nothing.
        await expect.poll(() => ana.page.evaluate(() => window.overworld?.items.coins)).toBe(16);
      });
    });
  });
}
