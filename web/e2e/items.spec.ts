import type { Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import type { Player } from "./player.ts";

/** Two passive mobs on the south road: one dies from one hit, and the other kills with one. */
const mobs = `
[[mob]]
id = "scarecrow"
name = "Scarecrow"
sheet = "art/creatures/slime.png"
speed = 1
stats = { health = 1 }
abilities = ["nibble"]
loot = "scarecrow"

[[mob]]
id = "ogre"
name = "Ogre"
sheet = "art/creatures/wolf.png"
speed = 1
stats = { health = 100000, power = 100000 }
abilities = ["bite"]
`;
const loot = `
[[loot]]
id = "scarecrow"
drops = [{ item = "cap" }, { item = "coins", min = 7 }]
`;
const spawn = (id: number, mob: string, y: number) =>
  `<object id="${id}" type="spawn" name="${mob}" x="1292" y="${y}" width="8" height="8">
    <properties><property name="mob" value="${mob}"/><property name="respawn" value="600"/></properties>
  </object>`;

test.use({
  serveArgs: ["--walk-speed", "400"],
  edits: {
    "data/mobs.toml": (text) => text + mobs,
    "data/loot.toml": (text) => text + loot,
    "maps/town.tmx": (text) =>
      text.replace(/<objectgroup [^>]*>/, `$&${spawn(901, "scarecrow", 1450)}${spawn(902, "ogre", 1600)}`),
  },
});

/** Loot is the one body without a name. */
const lootPile = "";
const cell = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });
const grid = (player: Player, name: string) => player.page.getByRole("toolbar", { name, exact: true });

/** The wardrobe layers in which a page draws a body. */
function lookOf({ page }: Player, name: string): Promise<(string | undefined)[]> {
  return page.evaluate((name) => {
    const game = window.overworld;
    const view = [...(game?.scene.value?.views.values() ?? [])].find(({ body }) => body.name === name);
    return view?.body.look.map((layer) => game?.world.wardrobe.layers[layer]?.id) ?? [];
  }, name);
}

async function visit(player: Player, role: string, keeper: string): Promise<void> {
  await player.goSouthOf(await player.find(role), 170);
  await player.clickOn(keeper);
}

test("a player loots, equips, buys, stores, trades, dies and recovers the corpse", async ({ enter }) => {
  const ana = await enter("Ana", "Fighter");
  const bo = await enter("Bo", "Archer");
  const { keyboard } = ana.page;
  const [bag, worn, carried] = [ana.window("Bag"), grid(ana, "Equipment"), grid(ana, "Carried")];

  await test.step("loot", async () => {
    await ana.goSouthOf(await ana.find("spawn", "scarecrow"), 80);
    await ana.clickOn("Scarecrow");
    await expect.poll(() => ana.sees(lootPile)).toBeDefined();
    expect(await bo.sees(lootPile)).toBeUndefined();
    await ana.clickOn(lootPile);
    await ana.press("Take all");
    await expect(ana.window("Loot")).toBeHidden();
    await expect(ana.log.locator(".loot")).toHaveText("You loot Cap, 7 coins.");
    await keyboard.press("KeyB");
    await expect(bag).toContainText("57 coins");
  });

  await test.step("equip by dragging, which the other page sees", async () => {
    expect(await lookOf(bo, "Ana")).not.toContain("cap");
    await cell(carried, "Cap").dragTo(cell(worn, "Empty: Head"));
    await expect(cell(worn, "Cap")).toBeVisible();
    await expect.poll(() => lookOf(bo, "Ana")).toContain("cap");
  });

  await test.step("split by keyboard, and merge by dragging", async () => {
    await cell(carried, "Bread × 5").press("Enter");
    await bag.getByLabel("Amount").fill("2");
    await cell(bag, "Split").press("Enter");
    await cell(carried, "Bread × 2").dragTo(cell(carried, "Bread × 3"));
    await expect(cell(carried, "Bread × 5")).toBeVisible();
    await keyboard.press("KeyB");
  });

  await test.step("buy, compare and sell", async () => {
    await visit(ana, "merchant", "Odo");
    await ana.press("Buy Dagger");
    await cell(carried, "Dagger").hover();
    await expect(ana.page.getByRole("tooltip")).toContainText(/Power \+\d+ \(−\d+ against Sword\)/);
    await expectAccessible(ana.page);
    await expect(bag).toContainText("47 coins");
    await cell(carried, "Bread × 5").click();
    await ana.press("Sell for 5");
    await expect(bag).toContainText("52 coins");
    await expect(ana.log.locator(".purchase")).toHaveText("You buy Dagger for 10 coins.");
    await expect(ana.log.locator(".sale")).toHaveText("You sell Bread × 5 for 5 coins.");
    await keyboard.press("Escape");
  });

  await test.step("craft", async () => {
    await visit(ana, "smith", "Brenna");
    // What can be made now comes before what the file lists first.
    const recipes = ana.window("Brenna").getByRole("listitem");
    await expect(recipes).toContainText(["Iron sword", "Hood"]);
    await ana.press("Craft Iron sword");
    await expect(ana.log).toContainText("You make Iron sword from");
    await expectAccessible(ana.page);
    await keyboard.press("Escape");
  });

  await test.step("store", async () => {
    await visit(ana, "warehouse", "Tamsin");
    await cell(carried, "Healing potion × 3").click();
    await ana.press("Store");
    await expect(cell(ana.window("Warehouse"), "Healing potion × 3")).toBeVisible();
    await expect(cell(carried, "Healing potion × 3")).toBeHidden();
    await expect(ana.log.locator(".storage")).toHaveText("You put Healing potion × 3 in the warehouse.");
    await expectAccessible(ana.page);
    await keyboard.press("Escape");
  });

  await test.step("inspect and trade", async () => {
    await ana.goSouthOf(await bo.position(), 150);
    await bo.clickOnPlayer(ana, "Ana");
    await bo.press("Inspect");
    await expect(cell(bo.window("Equipment"), "Iron sword")).toBeVisible();
    await bo.page.keyboard.press("Escape");
    await bo.press("Trade");
    await ana.press("Accept");
    await cell(carried, "Dagger").dragTo(ana.window("Trade").getByRole("heading", { name: "You give" }));
    await expect(cell(grid(bo, "Ana gives"), "Dagger")).toBeVisible();
    await ana.press("Confirm the trade");
    await expect(bo.window("Trade")).toContainText("Confirmed");
    await expectAccessible(bo.page);
    await cell(grid(bo, "Carried"), "Bread × 5").dblclick();
    await expect(ana.window("Trade")).not.toContainText("Confirmed");
    await ana.press("Confirm the trade");
    await bo.press("Confirm the trade");
    await expect(cell(grid(bo, "Carried"), "Dagger")).toBeVisible();
    await expect(cell(carried, "Bread × 5")).toBeVisible();
    await keyboard.press("KeyB");
  });

  await test.step("an ignored player's emotes are hidden", async () => {
    await ana.type("/friend Bo");
    await ana.type("/wave");
    await expect(bo.log).toContainText("Ana waves.");
    await bo.press("Ignore");
    await expect(bo.log).toContainText("You now ignore Ana.");
    await ana.type("/bow");
    await expect(ana.log).toContainText("Ana bows.");
    await bo.page.getByRole("tab", { name: "Global" }).click();
    await bo.type("Peace at last");
    await expect(bo.log.locator("p:not(.notice)")).toHaveText(["[Global] Bo: Peace at last"]);
    await bo.page.getByRole("tab", { name: "All" }).click();
    await expect(bo.log).toContainText("Ana waves.");
    await expect(bo.log).not.toContainText("Ana bows.");
    await ana.press("Friends");
    await expect(ana.window("Friends")).toContainText("BoEmberfall");
    await keyboard.press("Escape");
    await bo.page.close();
  });

  await test.step("die and recover the corpse", async () => {
    await ana.goSouthOf(await ana.find("spawn", "ogre"), -80);
    await ana.clickOn("Ogre");
    await ana.press("Return to Emberfall");
    await expect(ana.log.locator(".death", { hasText: "Your death costs you" })).toContainText("32 coins");
    await expect(ana.page.getByText("Your belongings lie in Emberfall.")).toBeVisible();
    await ana.arrivesIn("town");
    await keyboard.press("KeyB");
    await expect(cell(worn, "Empty: Head")).toBeVisible();
    await expect(bag.getByText("0 coins", { exact: true })).toBeVisible();
    await ana.press("Fetch them");
    await expect(ana.window("Corpse")).toBeVisible();
    await ana.press("Take all");
    await expect(cell(worn, "Cap")).toBeVisible();
    await expect(bag).toContainText("32 coins");
    await expect(ana.page.getByText("Your belongings lie")).toBeHidden();
  });
});
