import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The engine's tests play a small game that never changes. Only tests of the sample game itself play that. */
export const worldFolders = {
  test: fileURLToPath(new URL("../../internal/testkit/testworld/world", import.meta.url)),
  sample: fileURLToPath(new URL("../../worlds/sample", import.meta.url)),
};

export type WorldName = keyof typeof worldFolders;

/** Changes to a world, by file: a whole new text, or a function of the old one. */
export type Edits = Record<string, string | ((text: string) => string)>;

export function copyWorld(world: WorldName, folder: string, edits: Edits): void {
  cpSync(worldFolders[world], folder, { recursive: true });
  for (const [file, edit] of Object.entries(edits)) {
    const path = join(folder, file);
    writeFileSync(path, typeof edit === "string" ? edit : edit(readFileSync(path, "utf8")));
  }
}

/** Gives the test world's boss other stats, such as "health = 30, power = 1". */
export function salamanderWith(stats: string): Edits {
  return {
    "data/mobs.toml": (text) => text.replace(/(id = "salamander".*?stats = )\{.*?\}/s, `$1{ ${stats} }`),
  };
}
