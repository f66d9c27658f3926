// Takes the pictures of the operators' manual: npm run screenshot.
import { execFileSync, spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Api } from "@overworld/sdk";
import { test as base, expect } from "./fixtures.ts";
import { repository } from "./server.ts";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serveArgs: ({}, use, info) => use(["--bots", "60", "--record", info.outputPath("recordings")]),
});
test.use({ world: "sample", viewport: { width: 1100, height: 720 } });

const picture = (name: string) => ({ path: join(repository, "docs/images", `${name}.png`) });

test("the console and the replay viewer", async ({ page, server, binary }, info) => {
  await new Api(server.url).register("alice", "a long walk home");
  execFileSync(binary, ["admin", "promote", "alice", "--data", server.data]);
  await page.goto(`${server.url}/admin/`);
  await page.getByLabel("Account name").fill("alice");
  await page.getByLabel("Password").fill("a long walk home");
  await page.keyboard.press("Enter");
  const ticks = async () => {
    const metrics = await (await fetch(`${server.url}/metrics`)).text();
    return Number(/^overworld_ticks_total (\d+)/m.exec(metrics)?.[1]);
  };
  await expect.poll(ticks, { timeout: 90_000 }).toBeGreaterThan(800); // So that the plots have a line.
  await page.screenshot(picture("console"));
  await page.goto("about:blank");
  await server.stop();

  const folder = info.outputPath("recordings");
  const viewer = spawn(binary, [
    "replay",
    join(folder, readdirSync(folder)[0] ?? ""),
    "--listen=127.0.0.1:0",
  ]);
  let output = "";
  viewer.stdout.on("data", (text) => {
    output += text;
  });
  try {
    await expect.poll(() => output).toContain("to watch");
    await page.goto(/http:\S+/.exec(output)?.[0] ?? "");
    await page.getByLabel("Position").fill("600");
    await expect(page.getByRole("timer")).toHaveText(/tick 600$/);
    await page.screenshot(picture("replay"));
  } finally {
    viewer.kill();
  }
});
