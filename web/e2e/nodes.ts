import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { test as base } from "./fixtures.ts";
import { repository } from "./server.ts";
import { worldFolders } from "./worlds.ts";

const postgresNotInstalled = 69;

/** Resolves to what a process has printed once that matches, or to undefined if it ends first. */
function awaitOutput(child: ChildProcessWithoutNullStreams, pattern: RegExp): Promise<string | undefined> {
  let output = "";
  child.stderr.pipe(process.stderr);
  return new Promise((resolve) => {
    child.stdout.on("data", (text: Buffer) => {
      output += text;
      if (pattern.test(output)) resolve(output);
    });
    child.on("exit", () => resolve(undefined));
  });
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export interface Cluster {
  /** The address of the first node. */
  host: string;
  nats: string;
  drain(): Promise<unknown>;
}

/** Adds PostgreSQL, and `overworld cluster` on it. The `server` joins that as one more node. */
export const test = base.extend<{
  nodeArgs: string[];
  joinArgs: string[];
  database: string;
  cluster: Cluster;
}>({
  // `nodeArgs` go to every node, and `joinArgs` only to the `server`.
  nodeArgs: [[], { option: true }],
  joinArgs: [[], { option: true }],

  database: async ({ playwright: _ }, use) => {
    const postgres = spawn(join(repository, "scripts", "postgres"));
    const exited = once(postgres, "exit");
    const url = await awaitOutput(postgres, /\n/);
    test.skip(postgres.exitCode === postgresNotInstalled && !process.env.CI, "PostgreSQL is not installed");
    if (!url) throw new Error("PostgreSQL did not start");
    await use(url.trim());
    postgres.stdin.end();
    await exited;
  },

  cluster: async ({ binary, database, nodeArgs, world }, use) => {
    const host = `127.0.0.1:${await freePort()}`;
    const cluster = spawn(binary, [
      "cluster",
      "--nodes",
      "1",
      "--db",
      database,
      "--listen",
      host,
      ...nodeArgs,
      worldFolders[world],
    ]);
    const exited = once(cluster, "exit");
    const nats = /nats:\S+/.exec((await awaitOutput(cluster, /is running/)) ?? "")?.[0];
    if (!nats) throw new Error("the cluster did not start");
    const drain = () => {
      cluster.kill("SIGINT");
      return exited;
    };
    await use({ host, nats, drain });
    await drain();
  },

  serveArgs: async ({ database, cluster, nodeArgs, joinArgs }, use) => {
    await use(["--db", database, "--nats", cluster.nats, ...nodeArgs, ...joinArgs]);
  },
});
