// Plays each of the sample's bosses on a desktop and a phone, and takes a picture of its mechanics on both:
// npm run screenshot -- bosses. The pictures go to web/test-results/bosses, and one to the README.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Vec } from "@overworld/sdk";
import { limitFrames } from "./drawing.ts";
import { test as base, expect } from "./fixtures.ts";
import { Player } from "./player.ts";
import { repository } from "./server.ts";

const frameMs = 200;
const folder = join(repository, "web/test-results/bosses");
const screens = [
  { name: "Robin", className: "Caster", viewport: { width: 1280, height: 800 }, hasTouch: false },
  { name: "Astrid", className: "Fighter", viewport: { width: 390, height: 844 }, hasTouch: true },
];

/** Two players in one party: the first at a desktop, and the second on a phone. */
class Party {
  constructor(
    readonly desktop: Player,
    readonly phone: Player,
  ) {}

  async each(act: (player: Player) => Promise<unknown>): Promise<void> {
    await Promise.all([this.desktop, this.phone].map(act));
  }

  async visit(zone: string, place: string, level: number, tier: string): Promise<void> {
    await this.each(async (player) => {
      await player.type(`/prepare ${level} ${tier}`);
      await player.type(`/visit ${zone} ${place}`);
      await player.arrivesIn(zone);
    });
  }

  async attack(name: string): Promise<void> {
    await this.each(async (player) => {
      await expect.poll(() => player.sees(name)).toBeDefined();
      await player.page.evaluate((name) => {
        const views = [...(window.overworld?.scene.value?.views.values() ?? [])];
        const foe = views.find(({ body }) => body.name === name);
        if (foe) window.overworld?.use(foe.body);
      }, name);
    });
  }

  /** Stands side by side, so many px south of a point. */
  async standSouthOf({ x, y }: Vec, gap: number): Promise<void> {
    await this.each((player) => player.walkTo({ x: x + (player === this.phone ? -90 : 90), y: y + gap }, 30));
  }

  /** Waits for a boss's advice, and then takes both pictures once the move has had some time to show. */
  async picture(name: string, advice: string, afterMs: number): Promise<void> {
    const shown = (text: string) => document.querySelector(".boss-advice")?.textContent?.includes(text);
    await this.desktop.page.waitForFunction(shown, advice, { polling: 50, timeout: 60_000 });
    await this.desktop.page.waitForTimeout(afterMs);
    await this.take(name);
  }

  async take(name: string): Promise<void> {
    await this.each(({ page }) => {
      const file = `${name}-${page.viewportSize()?.width}.png`;
      return page.screenshot({ path: join(folder, file) });
    });
  }
}

const test = base.extend<{ party: Party }>({
  party: async ({ browser, server }, use) => {
    const [desktop, phone] = await Promise.all(
      screens.map(async ({ name, className, ...screen }) => {
        const player = new Player(await browser.newPage(screen));
        await player.page.addInitScript(limitFrames, frameMs);
        await player.page.goto(server.url);
        await player.create(name, className);
        await player.press("No hints");
        return player;
      }),
    );
    if (!desktop || !phone) throw new Error("a player is missing");
    await desktop.type("/invite Astrid");
    await phone.press("Accept");
    const party = new Party(desktop, phone);
    await use(party);
    await party.each(({ page }) => page.context().close());
    expect([...desktop.errors, ...phone.errors]).toEqual([]);
  },
});

test.use({
  world: "sample",
  edits: { "scripts/stage.star": readFileSync(new URL("boss-stage.star", import.meta.url), "utf8") },
});

test("the Salamander", async ({ party }) => {
  await party.visit("lair", "entrance", 5, "militia");
  await party.desktop.clickOn("Iron gate");
  await expect.poll(async () => (await party.phone.sees("Iron gate"))?.solid).toBe(false);
  await party.standSouthOf(await party.desktop.find("spawn"), 300);
  await party.attack("Salamander");
  await party.picture("salamander-eruption", "Step out", 600);
  await party.picture("salamander-firestorm", "Run from", 900);
  copyFileSync(join(folder, "salamander-eruption-1280.png"), join(repository, "docs/images/boss.png"));
  await party.desktop.type("/wound salamander 1000");
  await party.picture("salamander-vents", "Vents open", 900);
});

test("the Barrow King", async ({ party }) => {
  await party.visit("barrow", "throne-room", 12, "silver");
  await party.standSouthOf(await party.desktop.find("spawn", "barrow-king"), 230);
  await party.attack("Barrow King");
  await party.picture("king-knell", "circle of light", 800);
  await party.desktop.type("/wound barrow-king 3500");
  await party.picture("king-shroud", "dark braziers", 800);

  // The phone lights them, to show that each can be found and tapped there.
  const { phone } = party;
  for (let dark = await phone.sees("Light me"); dark; dark = await phone.sees("Light me")) {
    const { at } = dark;
    await phone.walkTo({ x: at.x, y: at.y + 60 }, 40);
    await phone.click(dark.drawnAt);
    await expect.poll(async () => (await phone.sees("Light me"))?.at).not.toEqual(at);
  }
  await party.attack("Barrow King");
  await party.picture("king-souls", "Walk into the souls", 2000);
});

test("the Ember Queen", async ({ party }) => {
  await party.visit("caldera", "queens-floor", 20, "storm");
  await party.standSouthOf(await party.desktop.find("spawn", "ember-queen"), 230);
  await party.attack("Ember Queen");
  await party.picture("queen-wave", "Find the gap", 1200);
  await party.picture("queen-brand", "Spread out", 5000);
  await party.desktop.type("/wound ember-queen 6000");
  await party.picture("queen-supernova", "Carry frost", 800);
  const { phone } = party;
  const [spring, queen] = [await phone.sees("Take frost"), await phone.sees("Ember Queen")];
  if (!spring || !queen) throw new Error("the phone sees no spring, or no Queen");
  await phone.walkTo(spring.at, 50);
  await party.picture("queen-frost", "Supernova in", 0);
  await phone.walkTo(queen.at, 90);
  await expect(phone.page.locator(".boss-advice")).toContainText("Again!");
});

test("the Storm Roc", async ({ party }) => {
  await party.visit("wilds", "roc-nest", 15, "storm");
  await party.standSouthOf(await party.desktop.position(), 110);
  await party.desktop.type("/roc");
  await party.attack("Storm Roc");
  await party.picture("roc-lightning", "Scatter", 900);
  await party.picture("roc-dive", "It hunts", 5600);
  await party.desktop.type("/wound storm-roc 9000");
  await party.picture("roc-gale", "A gale", 1500);
});

test("the traps and puzzles", async ({ party }) => {
  const rooms = { spikes: "barrow", boulders: "caldera", "bell-room": "barrow", furnaces: "caldera" };
  for (const [place, zone] of Object.entries(rooms)) {
    await party.visit(zone, place, 1, "silver");
    await party.desktop.page.waitForTimeout(4500);
    await party.take(`rooms-${place}`);
  }
});
