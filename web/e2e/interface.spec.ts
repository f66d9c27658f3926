import type { Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { field, middleOf, slide, test } from "./scripted-world.ts";

const script = `
def bless(p, text):
    p.set_title("the Bold")
    p.set_bonus("power", 5)
    p.give_experience(130)

def notes(p, form):
    return ui.window("Notes", "Nothing yet.")

on("command", bless, "bless")
menu("Notes", notes, key = "L")
`;

const files = {
  "world.toml": `name = "Camp"\nitems.allow_waste = true`,
  "field.tmx": field(),
  "data/classes.toml": `class = [{ id = "hero", name = "Hero", stats = { health = 100, power = 10 }, per_level.power = 2 }]`,
  "data/items.toml": `item = [
    { id = "axe", name = "Axe", slot = "weapon", stats.power = 4 },
    { id = "rock", name = "Rock" },
    { id = "pie", name = "Pie", stack = 9, restores.health = 5 },
    { id = "tonic", name = "Tonic", stack = 9, restores.health = 5, cooldown = 90 },
  ]`,
  "data/kits.toml": `kit = [{ items = [
    { item = "axe", count = 1 }, { item = "rock", count = 1 }, { item = "pie", count = 1 }, { item = "tonic", count = 3 },
  ] }]`,
  "scripts/camp.star": script,
};

test.use({ files, hasTouch: true, viewport: { width: 1024, height: 640 } });

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });

async function cornerOf(element: Locator) {
  const { x = 0, y = 0 } = (await element.boundingBox()) ?? {};
  return { x: Math.round(x), y: Math.round(y) };
}

/** Starts a drag with the mouse, and returns the function that ends it on an element or a point. */
async function grab({ page }: Player, element: Locator) {
  const from = await middleOf(element);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x - 10, from.y);
  return async (to: { x: number; y: number }) => {
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
  };
}

test("items go on the hotbar, and the character sheet says where stats come from", async ({ visit }) => {
  const ana = await visit();
  const { page } = ana;
  const { keyboard } = page;
  await ana.create("Ana", undefined, "field");
  const [bag, hotbar] = [ana.window("Bag"), page.getByRole("toolbar", { name: "Abilities" })];
  const slot = (n: number) => hotbar.getByRole("button").nth(n - 1);
  await keyboard.press("b");

  await test.step("by a drag, by taps and by keys", async () => {
    await (await grab(ana, button(bag, "Tonic × 3")))(await middleOf(slot(2)));
    await expect(slot(2)).toHaveAccessibleName("Tonic × 3");
    await button(bag, "Pie").tap();
    await ana.press("Put on the hotbar");
    await slot(4).tap();
    await expect(slot(4)).toHaveAccessibleName("Pie × 1");
    await slot(4).press("Delete");
    await button(bag, "Pie").press("Enter");
    await button(bag, "Put on the hotbar").press("Enter");
    await keyboard.press("Equal");
    await expect(slot(12)).toHaveAccessibleName("Pie × 1");
    await (await grab(ana, button(bag, "Rock")))(await middleOf(slot(1)));
    await expect(page.locator(".toasts")).toContainText("Only an item that can be used");
    await keyboard.press("b");
  });

  await test.step("a use shows in the count and the cooldown, and an item that has run out keeps its slot", async () => {
    await keyboard.press("2");
    await expect(slot(2)).toHaveAccessibleName("Tonic × 2");
    await expect(slot(2).locator("> b")).toHaveText(/^[5-9]\d$/);
    await expect(ana.log.locator(".spent")).toHaveText("You use Tonic.");
    await keyboard.press("Equal");
    await expect(slot(12)).toHaveAccessibleName("Pie × 0");
    await keyboard.press("Equal");
    await expect(page.locator(".toasts")).toContainText("You have no Pie left.");
  });

  await test.step("a reload keeps the slots, and the server's refusal brings the cooldown back", async () => {
    await page.reload();
    await ana.arrivesIn("field");
    await expect(slot(12)).toHaveAccessibleName("Pie × 0");
    await keyboard.press("2");
    await expect(slot(2).locator("> b")).toHaveText(/^\d\d$/);
    await expect(slot(2)).toHaveAccessibleName("Tonic × 2");
  });

  await test.step("the sheet follows a title, a level, a bonus and gear", async () => {
    await ana.type("/bless");
    await keyboard.press("c");
    const sheet = ana.window("Character");
    const power = sheet.getByRole("row", { name: "Power" }).getByRole("cell");
    await expect(sheet).toContainText(/Ana.*the Bold.*Level 2 · Hero/);
    await expect(page.getByRole("region", { name: "You" })).toContainText("30 / 200");
    await expect(power).toHaveText(["21", "12", "+4", "+5"]);
    await expectAccessible(page);
    await button(sheet, "Axe").click();
    await button(sheet, "Take off").click();
    await expect(button(sheet, "Empty: Weapon")).toBeVisible();
    await expect(power).toHaveText(["17", "12", "+5"]);
  });
});

test("windows are moved, remember their place, stay on the screen and come to the front", async ({
  visit,
}) => {
  const ana = await visit();
  const { page } = ana;
  const { keyboard } = page;
  await ana.create("Ana", undefined, "field");
  const [bag, notes] = [ana.window("Bag"), ana.window("Notes")];
  const titleOf = (window: Locator) => window.getByRole("heading", { level: 2 });
  const inFront = () =>
    page.evaluate(() => document.elementFromPoint(330, 330)?.closest(".window")?.ariaLabel);

  /** Where the title must be dragged for the window's corner to come to a point. */
  async function aim(window: Locator, x: number, y: number) {
    const [corner, title] = [await cornerOf(window), await middleOf(titleOf(window))];
    return { x: title.x + x - corner.x, y: title.y + y - corner.y };
  }

  await keyboard.press("b");
  const usual = await cornerOf(bag);

  await test.step("by the mouse, by keys and by a finger", async () => {
    const to = await aim(bag, 76, 200);
    await (await grab(ana, titleOf(bag)))(to);
    await button(bag, "Reposition").press("ArrowRight");
    await expect.poll(() => cornerOf(bag)).toEqual({ x: 100, y: 200 });
    expect(await ana.position()).toEqual({ x: 576, y: 336 });
    await keyboard.press("l");
    await (await slide(ana, await middleOf(titleOf(notes)), await aim(notes, 300, 300)))();
    await expect.poll(() => cornerOf(notes)).toEqual({ x: 300, y: 300 });
  });

  await test.step("a click brings a window to the front, and Esc closes that one", async () => {
    await expect.poll(inFront).toBe("Notes");
    await titleOf(bag).click();
    await expect.poll(inFront).toBe("Bag");
    await keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveAccessibleName("Notes");
  });

  await test.step("the places outlast a reload and a small screen", async () => {
    await page.reload();
    await ana.arrivesIn("field");
    for (const key of "lb") await keyboard.press(key);
    for (const viewport of [
      { width: 360, height: 640 },
      { width: 640, height: 300 },
      { width: 1024, height: 640 },
    ]) {
      await page.setViewportSize(viewport);
      for (const window of [bag, notes]) await expect(window).toBeInViewport({ ratio: 1 });
    }
    await expect.poll(() => cornerOf(notes)).toEqual({ x: 300, y: 300 });
  });

  await test.step("a double click on the title puts a window back", async () => {
    await button(bag, "Reposition").focus();
    await titleOf(bag).dblclick();
    await expect.poll(() => cornerOf(bag)).toEqual(usual);
  });
});

test.describe("in a world with its own use for C and 0", () => {
  const dice = `export default (game) => game.addWindow({ id: "dice", title: "Dice", key: "Digit0", render() {} });`;
  test.use({
    files: {
      ...files,
      "scripts/camp.star": script.replace('key = "L"', 'key = "C"'),
      "windows/dice.js": dice,
    },
  });

  test("the keys stay the world's, and the sheet keeps its button", async ({ visit }) => {
    const ana = await visit();
    await ana.create("Ana", undefined, "field");
    await ana.page.keyboard.press("c");
    await expect(ana.page.getByRole("dialog")).toHaveAccessibleName("Notes");
    await expect(ana.page.getByRole("button", { name: "Dice" })).toBeVisible();
    await ana.page.keyboard.press("0");
    await expect(ana.window("Dice")).toBeVisible();
    await ana.press("Character");
    await expect(ana.window("Character")).toBeVisible();
  });
});
