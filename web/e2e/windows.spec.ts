import type { Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { field, test } from "./scripted-world.ts";

const guild = `
def sign(p, form):
    if form["name"] == "nobody":
        p.refuse("That name is taken.")
    p.state["names"] = p.state.get("names", []) + [form["name"]]
    form["name"] = ""

def burn(p, form):
    p.state["names"] = []

def ledger(p, form):
    tabs = ui.tabs("tab", {"sign": "Sign", "read": "Read", "bag": "Goods"})
    names = p.state.get("names", [])
    if form["tab"] == "read":
        body = ui.list([ui.row("Line %d" % n, ui.button("Pick", set = {"picked": n})) for n in range(1, 26)], size = 4)
    elif form["tab"] == "bag":
        body = [ui.grid(p, name = "item", label = "Your bag"), ui.progress(3, 4)]
    else:
        body = [
            ui.row("Bread: %d" % p.count("bread")) if p.count("bread") else None,
            ui.row(ui.input("name", "Your name", sign), ui.button("Write", sign, style = "primary")),
            ui.list(names, empty = "No names."),
            ui.button("Burn", burn, confirm = "Burn the ledger?"),
        ]
    return ui.window("Ledger", tabs, body, "Picked %s" % form.get("picked"))

menu("Ledger", ledger, key = "L")
on("talk", lambda p: p.open(ledger), "Clerk")
on("command", lambda p, text: p.give("bread"), "bake")

def forge(p, text):
    p.give("sword", data = {"name": "Ember <b>", "colour": "#ff8040", "description": "Still warm.", "stats": {"power": 3, "luck": 2}})
    p.give("sword", data = {"name": "Ember <b>", "stats": {"power": 1}, "broken": True})
    p.give("sword", data = {"name": "Oath", "colour": "#2020a0", "bound": True})

on("command", forge, "forge")
`;

const moreMenus = Array.from(
  { length: 15 },
  (_, n) => `def view${n}(p, form):
    return ui.window("Page ${n}", "Nothing here.")
menu("A rather long title ${n}", view${n}, key = "B")
`,
);

test.use({
  files: {
    "world.toml": `name = "Hall"\ncombat.stats = ["luck"]`,
    "field.tmx": field(`<object id="2" name="Clerk" type="npc" x="520" y="336"/>`),
    "data/classes.toml": `class = [{ id = "hero", stats.health = 100, own_stats.luck = 1 }]`,
    "data/kits.toml": "",
    "data/items.toml": `item = [
      { id = "sword", name = "Sword", slot = "weapon", stats.power = 5 },
      { id = "bread", name = "Bread", stack = 9 },
    ]`,
    "scripts/guild.star": guild + moreMenus.join(""),
  },
});

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });
const command = ({ page }: Player, name: string) =>
  page.evaluate((name) => window.overworld?.scripts.command(name, ""), name);

test("a script's window works by keyboard, and keeps what is typed", async ({ visit, server }) => {
  const ana = await visit();
  const { page } = ana;
  const { keyboard } = page;
  await ana.create("Ana", undefined, "field");
  const ledger = ana.window("Ledger");
  const name = ledger.getByLabel("Your name");

  await test.step("a draft and the cursor outlast a redraw and a refusal", async () => {
    await keyboard.press("l");
    await name.pressSequentially("nob");
    await command(ana, "bake");
    await expect(ledger).toContainText("Bread: 1");
    await keyboard.type("ody\n");
    await expect(ledger.getByRole("alert")).toHaveText("That name is taken.");
    await expect(page.locator(".toasts")).toBeEmpty();
    await expect(name).toHaveValue("nobody");
    await expect(name).toBeFocused();
    await expectAccessible(page);
  });

  await test.step("a double click presses once, and a player's text stays text", async () => {
    await name.fill("<i>Ana</i>");
    await button(ledger, "Write").dblclick();
    await expect(name).toHaveValue("");
    await expect(ledger.getByRole("listitem")).toHaveText(["<i>Ana</i>"]);
    await button(ledger, "Burn").click();
    await button(page.getByRole("alertdialog", { name: "Burn the ledger?" }), "Burn").click();
    await expect(ledger).toContainText("No names.");
  });

  await test.step("arrows change tabs, and a list keeps its page", async () => {
    await ledger.getByRole("tab", { name: "Sign" }).focus();
    for (const key of ["ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
    await expect(ledger.getByRole("listitem")).toHaveCount(4);
    await expect(ledger.getByRole("tab", { name: "Read" })).toBeFocused();
    await button(ledger, "Next page").dblclick();
    await button(ledger, "Pick").first().press("Enter");
    await expect(ledger).toContainText("Picked 9");
    await expect(ledger.getByRole("status")).toHaveText("3 / 7");
    await expect(button(ledger, "Pick").first()).toBeFocused();
    await keyboard.press("Escape");
    await expect(ledger).toBeHidden();
  });

  await test.step("a draft outlasts a restart of the server", async () => {
    await keyboard.press("l");
    await name.fill("unsent");
    await server.stop();
    await server.start();
    await expect(ledger).toBeHidden();
    await ana.arrivesIn("field");
    ana.errors = ana.errors.filter((error) => !/WebSocket|ERR_CONNECTION/.test(error));
    await ana.clickOn("Clerk");
    await expect(name).toHaveValue("unsent");
  });

  await test.step("it closes when its speaker is out of reach", async () => {
    await keyboard.down("d");
    await expect(ledger).toBeHidden();
    await keyboard.up("d");
  });

  await test.step("sixteen menus fit any screen, and leave the game its keys", async () => {
    await keyboard.press("b");
    await expect(page.getByRole("dialog")).toHaveAccessibleName("Bag");
    await keyboard.press("b");
    await ana.press("More…");
    for (const [width, height] of [
      [844, 390],
      [390, 844],
    ] as const) {
      await page.setViewportSize({ width, height });
      for (const menu of await page.locator(".more-menus button").all()) {
        await menu.evaluate((button) => button.scrollIntoView({ block: "center" }));
        await expect(menu).toBeInViewport({ ratio: 0.98 });
      }
    }
    await ana.press("A rather long title 14");
    await expect(ana.window("Page 14")).toBeInViewport({ ratio: 1 });
  });
});

test("instances keep apart in the bag, in chat and in a trade", async ({ visit }) => {
  const [ana, bo] = [await visit(), await visit()];
  await ana.create("Ana", undefined, "field");
  await bo.create("Bo", undefined, "field");
  const bag = ana.window("Bag");
  const embers = button(bag.getByRole("toolbar", { name: "Carried" }), "Ember <b>");
  const tip = ({ page }: Player) => page.getByRole("tooltip");
  await command(ana, "forge");
  await expect(ana.log).toContainText("You get [Ember <b>], [Ember <b>], [Oath].");
  await ana.page.keyboard.press("b");

  await test.step("a link shows the very item to another player", async () => {
    for (const ember of await embers.all()) await ember.click({ modifiers: ["Shift"] });
    await ana.page.keyboard.type("not [Oath]\n");
    await expect(bo.log).toContainText("[Ember <b>] [Ember <b>] not [Oath]");
    await expect(bo.log.getByRole("button")).toHaveCount(2);
    await bo.log.getByRole("button").first().hover();
    await expect(tip(bo)).toContainText(/Power \+8.*Luck \+2.*Still warm\./);
    await bo.log.getByRole("button").last().hover();
    await expect(tip(bo)).toContainText("Broken");
  });

  await test.step("what is worn counts in the sums and in comparisons", async () => {
    await embers.first().dblclick();
    await expect(bag).toContainText("Luck 3");
    await button(bag, "Oath").hover();
    await expect(tip(ana)).toContainText(/Power \+5 \(−3 against Ember <b>\).*Bound/);
    await button(bag.getByRole("toolbar", { name: "Equipment" }), "Ember <b>").dblclick();
    await expect(bag).toContainText("Luck 1");
  });

  await test.step("swapping an offer for its like is pointed out", async () => {
    await ana.page.evaluate(() => {
      const { items, session } = window.overworld ?? {};
      const other = [...(session?.stay.value?.picture.bodies.values() ?? [])].find(
        ({ name }) => name === "Bo",
      );
      return other && items?.tradeWith(other);
    });
    await bo.press("Accept");
    await expect(ana.window("Trade")).toBeVisible();
    const [mine, theirs] = [ana.window("Trade"), bo.window("Trade")];
    await embers.first().dblclick();
    await expect(button(theirs, "[Ember <b>]")).toBeVisible();
    await expect(theirs).not.toContainText("Check the offer again");
    await button(mine, "Ember <b>").dblclick();
    await embers.last().dblclick();
    await expect(theirs).toContainText("Check the offer again");
    await expect(theirs.locator('.cell[data-unique="broken"]')).toBeVisible();
    for (const trader of [ana, bo]) await trader.press("Confirm the trade");
    await button(bo.log.locator(".trade"), "[Ember <b>]").hover();
    await expect(tip(bo)).toContainText("Broken");
  });
});
