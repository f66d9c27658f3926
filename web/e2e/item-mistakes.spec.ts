import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Locator, WebSocketRoute } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { repository } from "./server.ts";
import { plainMap, testIn } from "./small-world.ts";

const merchant = `<object id="2" name="Odo" type="merchant" x="110" y="144">
  <properties><property name="shop" value="stall"/></properties></object>`;
const chest = `<object id="3" name="Strongbox" type="chest" x="270" y="144">
  <properties><property name="loot" value="gem"/><property name="key" value="key"/></properties></object>`;
const test = testIn({
  "world.toml": `name = "Yard"`,
  "yard.tmx": plainMap("#336633", merchant + chest),
  "data/items.toml": `item = [
    { id = "sword", name = "Sword", slot = "weapon", value = 8 },
    { id = "ring", name = "Ring", slot = "trinket", description = "${"Unbreakable".repeat(12)}" },
    { id = "bread", name = "Bread", stack = 9, value = 1, restores.health = 5 },
    { id = "pebble", name = "Pebble", stack = 9 },
    { id = "key", name = "Key", stack = 9 },
    { id = "gem", name = "Gem" },
  ]`,
  "data/kits.toml": `kit = [{ items = [
    { item = "coins", count = 50 }, { item = "sword" }, { item = "ring" }, { item = "bread", count = 5 },
    { item = "key", count = 2 },
  ] }]`,
  "data/loot.toml": `loot = [{ id = "gem", drops = [{ item = "gem" }] }]`,
  "scripts/reward.star": `
quest("gems", "Gems", reward = {"gem": 24})
on("enter", lambda p: p.start_quest("gems"))
on("command", lambda p, text: p.complete_quest("gems"), "done")`,
  "data/shops.toml": `shop = [{ id = "stall", wares = [{ item = "pebble", price = 3 }] }]`,
});

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });
const grid = ({ page }: Player, name: string) => page.getByRole("toolbar", { name, exact: true });

/** Intercepts a page's WebSocket, and can hold back the messages in one direction. */
class SocketGate {
  holding: "up" | "down" | undefined;
  #held: (() => void)[] = [];
  #socket: WebSocketRoute | undefined;

  async attach({ page }: Player): Promise<void> {
    await page.routeWebSocket("**/play", (socket) => {
      const server = socket.connectToServer();
      this.#socket = socket;
      socket.onMessage((message) => this.#forward("up", () => server.send(message)));
      server.onMessage((message) => this.#forward("down", () => socket.send(message)));
    });
    await page.reload();
  }

  release(): void {
    this.holding = undefined;
    for (const deliver of this.#held.splice(0)) deliver();
  }

  /** Closes the socket, and discards the messages that were held back. */
  async cut(): Promise<void> {
    await this.#socket?.close({ code: 4999 });
    this.#held = [];
    this.holding = undefined;
  }

  #forward(way: "up" | "down", deliver: () => void): void {
    if (this.holding === way) this.#held.push(deliver);
    else deliver();
  }
}

test("a stray click or drag sells and drops nothing, and a lost connection hides no purchase", async ({
  visit,
  server,
  binary,
}) => {
  const ana = await visit();
  const { page } = ana;
  const gate = new SocketGate();
  await gate.attach(ana);
  await ana.create("Ana", "Fighter", "yard");
  const [bag, shop, question] = [ana.window("Bag"), ana.window("Shop"), page.getByRole("alertdialog")];
  const [bread, sword] = [button(bag, "Bread × 5"), button(bag, "Sword")];
  async function decline(text: string): Promise<void> {
    await expect(question).toContainText(text);
    await page.keyboard.press("Escape");
    await expect(question).toBeHidden();
  }
  await ana.clickOn("Odo");

  await test.step("a double or right click asks before it sells", async () => {
    await bread.dblclick();
    await decline("Sell Bread × 5 for 5");
    await sword.click({ button: "right" });
    await decline("You are wearing Sword");
    await expect(bag).toContainText("50 coins");
  });

  await test.step("worn gear is sold only after a question, and can be bought back", async () => {
    await sword.click();
    await ana.press("Sell for 8");
    await button(question, "Sell").click();
    await expect(bag).toContainText("58 coins");
    await expectAccessible(page);
    await ana.press("Buy back Sword");
    await expect(bag).toContainText("50 coins");
    await expect(button(grid(ana, "Carried"), "Sword")).toBeVisible();
    await expect(shop).not.toContainText("Sword");
  });

  await test.step("a purchase whose answer was lost shows what it did", async () => {
    gate.holding = "down";
    await ana.press("Buy Pebble");
    const history = () => execFileSync(binary, ["history", "--data", server.data], { encoding: "utf8" });
    await expect.poll(history).toContain("pebble");
    await gate.cut();
    await expect(ana.log).toContainText("You get Pebble.");
    await expect(page.getByText("Waiting for the server")).toBeHidden();
    await ana.stands();
    expect(await page.getByText("already been done").count()).toBe(0);
  });

  await test.step("a drag onto the ground asks before it drops", async () => {
    await page.keyboard.press("KeyB");
    await grid(ana, "Purse").getByRole("button").hover();
    await page.mouse.down();
    await page.mouse.move(150, 260, { steps: 2 });
    await page.mouse.up();
    await decline("Drop Coins × 47");
    await bread.click();
    await ana.press("Drop");
    await button(question, "Drop").click();
    await expect(bread).toBeHidden();
    await expect(bag).toContainText("47 coins");
  });

  await test.step("a tooltip stays on a phone's screen", async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    for (const name of ["Ring", "Sword"]) {
      await button(bag, name).hover();
      const tip = page.getByRole("tooltip");
      await expect(tip).toContainText(name);
      await expect(tip).toBeInViewport({ ratio: 1 });
      expect(await tip.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    }
  });
});

test("offers add up on a slow connection, and an open inspection follows the gear", async ({ visit }) => {
  const [ana, bo] = [await visit(), await visit()];
  const gate = new SocketGate();
  await gate.attach(ana);
  await ana.create("Ana", "Fighter", "yard");
  await bo.create("Bo", "Fighter", "yard");
  await ana.hold(["KeyS"], ({ y }) => y > 170);
  const [bag, trade] = [ana.window("Bag"), ana.window("Trade")];
  await ana.page.keyboard.press("KeyB");
  await bo.clickOnPlayer(ana, "Ana");

  await test.step("inspection", async () => {
    await bo.press("Inspect");
    const ring = button(bo.window("Equipment"), "Ring");
    await expect(ring).toBeVisible();
    await button(bag, "Ring").dblclick(); // The ring has no sprite, so her look stays the same.
    await expect(ring).toBeHidden();
  });
  await button(bo.window("Equipment"), "Close").click();

  await bo.press("Trade");
  await ana.press("Accept");
  const offered = (name: string) => expect(button(grid(bo, "Ana gives"), name)).toBeVisible();
  async function choose(cells: string, within: Locator, amount: number, action: string): Promise<void> {
    await grid(ana, cells).getByRole("button").first().click();
    await within.getByLabel("Amount").fill(`${amount}`);
    await button(within, action).click();
  }

  await test.step("a second offer adds to the first", async () => {
    await choose("Purse", bag, 10, "Offer");
    await offered("Coins × 10");
    await choose("Purse", bag, 5, "Offer");
    await offered("Coins × 15");
  });

  await test.step("withdrawing takes back only its amount", async () => {
    await choose("You give", trade, 4, "Withdraw");
    await offered("Coins × 11");
  });

  await test.step("two offers that leave before either is answered", async () => {
    gate.holding = "up";
    await button(bag, "Bread × 5").dblclick();
    await button(bag, "Sword").dblclick();
    gate.release();
    await offered("Sword");
    await offered("Bread × 5");
  });

  await test.step("Confirm is off at the moment when the other's offer changes", async () => {
    const confirm = button(bo.window("Trade"), "Confirm the trade");
    await expect(confirm).toBeEnabled();
    await grid(bo, "Ana gives").evaluate((cells) => {
      const confirm = cells.closest("[role=dialog]")?.querySelector<HTMLButtonElement>("button.primary");
      const note = () => cells.setAttribute("data-confirm-was-off", `${confirm?.disabled}`);
      new MutationObserver(note).observe(cells, { childList: true });
    });
    await button(grid(ana, "You give"), "Sword").dblclick();
    await expect(grid(bo, "Ana gives")).toHaveAttribute("data-confirm-was-off", "true");
    await expect(confirm).toBeEnabled();
  });
  await expect(bo.window("Equipment")).toBeHidden();
});

test("a key or food is not spent for nothing, and a full bag is explained", async ({ visit }) => {
  const ana = await visit();
  await ana.create("Ana", "Fighter", "yard");
  const [bag, box, toasts] = [ana.window("Bag"), ana.window("Chest"), ana.page.locator(".toasts")];

  await test.step("an unlocked chest is empty, and offers no second unlocking", async () => {
    await ana.clickOn("Strongbox");
    await ana.press("Unlock");
    await expect(ana.log).toContainText("You find Gem in the chest.");
    await expect(box).toContainText("It is empty.");
    await expect(button(box, "Unlock")).toBeHidden();
    await ana.press("Close");
  });

  await test.step("food is kept at full health", async () => {
    await ana.press("Bag");
    await button(bag, "Bread × 5").dblclick();
    await expect(toasts).toContainText("it would restore nothing");
    await expect(button(bag, "Bread × 5")).toBeVisible();
    await button(bag, "Close").click();
  });

  await test.step("a reward that does not fit says what to do", async () => {
    await ana.type("/done");
    await expect(toasts).toContainText(/Free \d more slots in your bag .* Your reward waits/);
  });
});

const fishing = test.extend({ serveArgs: [join(repository, "worlds/fishing")] });

fishing("a world without coins or death shows no purse and no corpses", async ({ visit }) => {
  const ana = await visit();
  await ana.create("Ana", undefined, "cove");
  await ana.page.keyboard.press("KeyB");
  await expect(button(ana.window("Bag"), "Worm × 5")).toBeVisible();
  await expect(ana.window("Bag")).not.toContainText(/coins|Corpses/);
});
