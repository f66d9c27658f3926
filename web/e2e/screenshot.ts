// Takes the pictures of the town: npm run screenshot.
import { join } from "node:path";
import { expect, test } from "./fixtures.ts";
import { test as onCluster } from "./nodes.ts";
import type { Player } from "./player.ts";
import { repository } from "./server.ts";

test.use({ world: "sample", viewport: { width: 1280, height: 800 }, frameRate: 0, painted: true });

async function take({ page }: Player, name: string): Promise<void> {
  await page.screenshot({ path: join(repository, "docs/images", `${name}.png`) });
}

async function skipHints(player: Player): Promise<void> {
  await player.page.getByRole("region", { name: "Hint" }).getByRole("button").last().click();
}

async function seesBodies({ page }: Player, count: number): Promise<void> {
  const seen = () => page.evaluate(() => window.overworld?.scene.value?.views.size);
  await expect.poll(seen, { timeout: 90_000 }).toBeGreaterThan(count);
  await expect(page.getByRole("status")).toBeEmpty();
}

test.describe("town.png", () => {
  test.use({ serveArgs: ["--bots", "100"] });

  test("the town with 100 bots", async ({ enter }) => {
    const robin = await enter("Robin", "Caster");
    await skipHints(robin);
    await robin.goSouthOf(await robin.find("place", "square"), -310);
    await seesBodies(robin, 60);
    await robin.type("Who is coming to the Salamander?");
    await expect(robin.page.locator(".bubble", { hasText: "Who is coming" })).toBeVisible();
    await take(robin, "town");
  });
});

onCluster.describe("debug.png", () => {
  onCluster.use({ nodeArgs: ["--region-chunks", "1"], joinArgs: ["--bots", "30", "--balance-every", "1s"] });

  onCluster("the F3 view where the regions of two nodes meet", async ({ enter, server }) => {
    const robin = await enter("Robin", "Caster");
    await skipHints(robin);
    await robin.walkTo({ x: 1370, y: 1340 }, 20);
    const holders = async () => {
      const { nodes }: { nodes: { regions?: { zone: string }[] }[] } = await (
        await fetch(`${server.url}/status`)
      ).json();
      return nodes.filter(({ regions }) => regions?.some(({ zone }) => zone === "town")).length;
    };
    await expect.poll(holders, { timeout: 90_000 }).toBe(2);
    await robin.page.keyboard.press("F3");
    await seesBodies(robin, 15);
    await take(robin, "debug");
  });
});
