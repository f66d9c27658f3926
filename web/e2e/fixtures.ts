import { type ChildProcess, spawn } from "node:child_process";
import { test as base, expect } from "@playwright/test";
import { limitFrames, skipPainting } from "./drawing.ts";
import { Player } from "./player.ts";
import { builtBinary, Server } from "./server.ts";
import type { Edits, WorldName } from "./worlds.ts";

interface Fixtures {
  /** More arguments for `overworld serve`. */
  serveArgs: string[];
  /** The folder in which it is run. */
  serveIn: string | undefined;
  /** The world that is served, unless `serveArgs` or `serveIn` names another. */
  world: WorldName;
  /** Serves a copy of the world with these changes. */
  edits: Edits | undefined;
  /** The most frames a second that a page draws, or 0 for the screen's rate. Each is painted in software. */
  frameRate: number;
  /** Whether the world's canvas gets pixels. It is off unless a test looks at them, or OVERWORLD_TEST_FULL is set. */
  painted: boolean;
  server: Server;
  /** Sends bots that walk at random until the test ends. Unlike those of `serve --bots`, they never stand. */
  sendWalkers(count: number): void;
  /** Opens the lobby in a new browser context. A console error there fails the test. */
  visit(url?: string, locale?: string): Promise<Player>;
  /** Visits, makes a character and enters the world. */
  enter(name: string, className?: string): Promise<Player>;
}

export const test = base.extend<Fixtures, { binary: string }>({
  binary: [builtBinary, { scope: "worker" }],

  frameRate: [8, { option: true }],

  painted: [Boolean(process.env.OVERWORLD_TEST_FULL), { option: true }],
  serveArgs: [[], { option: true }],
  serveIn: [undefined, { option: true }],

  world: ["test", { option: true }],
  edits: [undefined, { option: true }],

  server: async ({ binary, serveArgs, serveIn, edits, world }, use) => {
    const server = new Server(binary, serveArgs, edits, serveIn, world);
    await server.start();
    await use(server);
    await server.remove();
  },

  sendWalkers: async ({ binary, server }, use) => {
    const crowds: ChildProcess[] = [];
    await use((count) => {
      const args = ["bots", "--url", server.url, "--scenario", "walk", "--count", `${count}`, "--for", "4m"];
      crowds.push(spawn(binary, args, { stdio: "ignore" }));
    });
    for (const crowd of crowds) crowd.kill("SIGKILL");
  },

  visit: async ({ browser, server, frameRate, painted }, use) => {
    const players: Player[] = [];
    await use(async (url = server.url, locale = undefined) => {
      const player = new Player(await browser.newPage(locale ? { locale } : {}));
      players.push(player);
      if (frameRate) await player.page.addInitScript(limitFrames, 1000 / frameRate);
      if (!painted) await player.page.addInitScript(skipPainting);
      await player.page.goto(url);
      return player;
    });
    const errors = players.flatMap((player) => player.errors);
    for (const { page } of players) await page.context().close();
    expect(errors).toEqual([]);
  },

  enter: async ({ visit }, use) => {
    await use(async (name, className) => {
      const player = await visit();
      await player.create(name, className);
      return player;
    });
  },
});

export { expect };
