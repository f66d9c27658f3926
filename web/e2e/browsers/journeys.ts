import { Key } from "selenium-webdriver";
import { expect, test } from "../fixtures.ts";
import type { Sight } from "../screen.ts";
import type { Server } from "../server.ts";
import { DrivenPlayer } from "./driven-player.ts";
import { withBrowser } from "./drivers.ts";

test.use({ world: "sample", serveArgs: ["--walk-speed", "400"] });

const alongTheArrow = ({ pointedAt, ahead }: Sight) => pointedAt?.spot ?? ahead;
const [dialog, hint, log, tracker] = ["[role=dialog]", ".hint", "[role=log]", ".tracker"];

const journeys: Record<string, (ana: DrivenPlayer, server: Server) => Promise<void>> = {
  async "make a character"(ana) {
    await ana.press(/^Create a character$/);
    await ana.press(/^Name/);
    await ana.holding(Key.CONTROL, () => ana.type("a"));
    await ana.type("Ana");
    await ana.screenshot("the form");
    await ana.press(/^Enter the world$/);
    await ana.reads(hint, /Walk with W A S D/);
  },

  async walk(ana) {
    await ana.holding("a", () => ana.reads(hint, /to talk/));
  },

  async talk(ana) {
    await ana.clickUntil(alongTheArrow, dialog, /Warden Maren/);
    await ana.screenshot("the dialogue");
    await ana.press(/^I will/);
    await ana.press(/^Farewell$/);
    await ana.reads(tracker, /Slime 0/);
  },

  async buy(ana) {
    await ana.type("m");
    await ana.reads(dialog, /Odo/);
    await ana.screenshot("the map");
    await ana.press(/^Odo$/);
    await ana.closeWindows();
    await ana.clickUntil(({ figures }) => figures.find(({ name }) => name === "Odo")?.spot, dialog, /Buy/);
    await ana.press(/^Buy .*Bread/);
    await ana.reads(log, /You buy .*Bread/);
    await ana.screenshot("the shop");
    await ana.closeWindows();
  },

  async "use a script's window"(ana) {
    await ana.type("t");
    await ana.reads(dialog, /At level 4/);
    await ana.press(/^7$/);
    await ana.reads(dialog, /At level 7/);
    await ana.screenshot("the skills");
    await ana.closeWindows();
  },

  async chat(ana) {
    await ana.say("Good morning, <b>all</b>");
    await ana.reads(log, /Ana: ?Good morning, <b>all<\/b>/);
  },

  async "change zone"(ana) {
    await ana.clickUntil(alongTheArrow, hint, /to attack/);
  },

  async fight(ana) {
    await ana.clickUntil(alongTheArrow, tracker, /Slime [1-3]/);
  },

  async loot(ana) {
    await ana.clickUntil(({ figures }) => figures.find(({ isSack }) => isSack)?.spot, dialog, /Take all/);
    await ana.press(/^Take all$/);
    await ana.reads(log, /You loot/);
  },

  async reconnect(ana, server) {
    await server.stop();
    await ana.reads(".reconnecting", /Connection lost/);
    await server.start();
    await ana.reads(".reconnecting", /^$/);
    await ana.reads(tracker, /Slime [1-3]/);
    await ana.say("Back again");
    await ana.reads(log, /Ana: ?Back again/);
  },
};

for (const name of ["Firefox", "WebKitGTK"] as const) {
  test(`the main journeys in ${name}`, async ({ server }) => {
    const refused = await withBrowser(name, async (driver) => {
      const ana = new DrivenPlayer(driver);
      await ana.visit(server.url);
      for (const [title, journey] of Object.entries(journeys))
        await test.step(title, () => journey(ana, server).finally(() => ana.screenshot(title)));
      expect(await ana.errors()).toBe("");
    });
    expect([...new Set(refused)]).toEqual([]);
  });
}
