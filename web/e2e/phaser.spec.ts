import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { limitFrames } from "./drawing.ts";
import { test as base, expect } from "./fixtures.ts";
import { repository } from "./server.ts";

/** Follows "A client of your own" in docs/programmers/typescript.md, outside the checkout. */
async function buildExample(folder: string): Promise<void> {
  const npm = (...args: string[]) => execFileSync("npm", ["--silent", ...args], { cwd: folder }).toString();
  npm("init", "-y");
  const packed = npm("pack", join(repository, "web/sdk")).trim();
  npm("install", "--prefer-offline", "--no-audit", "--ignore-scripts", `./${packed}`, "phaser@4.3.0");
  cpSync(join(folder, "node_modules/@overworld/sdk/examples/phaser"), folder, { recursive: true });
  const outfile = "bundle.js";
  await build({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, format: "esm", outfile });
}

const test = base.extend<{ site: string }>({
  site: async ({ playwright: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "overworld-phaser-"));
    await buildExample(folder);
    const site = createServer(({ url }, response) => {
      const [name, type] = url === "/bundle.js" ? ["bundle.js", "javascript"] : ["index.html", "html"];
      response.setHeader("Content-Type", `text/${type}`).end(readFileSync(join(folder, name)));
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
    site.close();
    rmSync(folder, { recursive: true });
  },
  serveArgs: ({ site }, use) => use([join(repository, "worlds/fishing"), "--allow-origin", site]),
});

interface Label {
  text: string;
  x: number;
}

/** As much of the example's Phaser.Game as the test looks at. */
interface Example {
  game?: { scene: { scenes: { children?: { list: Partial<Label>[] } }[] } };
}

test("the Phaser example, on the packed SDK, draws the bodies and walks", async ({ page, site, server }) => {
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const xOf = (name: string) =>
    page.evaluate((name) => {
      const drawn = (window as Example).game?.scene.scenes[0]?.children?.list;
      return drawn?.find(({ text }) => text?.startsWith(name))?.x ?? 0;
    }, name);

  await page.addInitScript(limitFrames, 250);
  await page.goto(`${site}/?server=${server.url}`);
  await expect.poll(() => xOf("Old Pike")).toBeGreaterThan(0);
  const before = await xOf("Guest");
  await page.locator("canvas").click({ position: { x: 480 + 80, y: 320 } });
  await expect.poll(() => xOf("Guest")).toBeGreaterThan(before + 40);
  expect(errors).toEqual([]);
});
