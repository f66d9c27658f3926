import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { copyWorld, type Edits, type WorldName, worldFolders } from "./worlds.ts";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

/** Kept between runs, so that Go links it again only after a change. */
export const builtBinary = join(
  repository,
  "web/node_modules/.cache",
  process.platform === "win32" ? "overworld.exe" : "overworld",
);

/** An argument that is a folder or a map file is the test's own world. */
function namesWorld(arg: string): boolean {
  return isAbsolute(arg) && existsSync(arg);
}

/** The real binary on a port and a database of its own. */
export class Server {
  url = "";
  /** All that it has printed. */
  output = "";
  readonly #folder = mkdtempSync(join(tmpdir(), "overworld-e2e-"));
  readonly data = join(this.#folder, "data");
  #stop = async () => {};

  constructor(
    private readonly binary: string,
    private readonly args: string[],
    edits?: Edits,
    private readonly cwd?: string,
    world: WorldName = "test",
  ) {
    if (edits) {
      const copy = join(this.#folder, "world");
      copyWorld(world, copy, edits);
      this.args = [...args, copy];
    } else if (world === "test" && !cwd && !args.some(namesWorld)) {
      this.args = [...args, worldFolders.test];
    }
  }

  /** After a `stop`, it starts on the same port with the same data. */
  async start(...more: string[]): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const args = ["serve", "--listen", listen, "--data", this.data, ...this.args, ...more];
    const child = spawn(this.binary, args, { cwd: this.cwd });
    const exited = once(child, "exit");
    this.#stop = async () => {
      child.kill("SIGINT");
      await exited;
    };
    this.output = "";
    this.url = await new Promise((resolve, reject) => {
      const read = (text: Buffer) => {
        this.output += text;
        const url = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(this.output)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      exited.then(() => reject(new Error(`the server exited:\n${this.output}`)), reject);
    });
  }

  stop(): Promise<void> {
    return this.#stop();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
