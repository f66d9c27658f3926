import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base } from "./fixtures.ts";

/** A map of 8 by 6 empty tiles in one colour. Characters start in its middle. */
export function plainMap(colour: string, objects = ""): string {
  return `<map orientation="orthogonal" width="8" height="6" tilewidth="48" tileheight="48" backgroundcolor="${colour}">
    <objectgroup><object id="1" type="start" x="192" y="144"/>${objects}</objectgroup></map>`;
}

export function writeWorld(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Serves a world of just these files, which borrows the sample's data. It loads faster than the sample. */
export function testIn(files: Record<string, string>) {
  return base.extend<{ worldFolder: string }>({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    worldFolder: async ({}, use, info) => {
      writeWorld(info.outputPath("world"), files);
      await use(info.outputPath("world"));
    },
    serveArgs: ({ worldFolder }, use) => use([worldFolder]),
  });
}
