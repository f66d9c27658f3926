import { expect } from "./fixtures.ts";
import { test } from "./proxy.ts";

test.use({ world: "sample" });

test.use({ world: "sample" });

test("the first visit downloads under 1.5 MB", async ({ relay, visit }) => {
  const ana = await visit(relay.url);
  const { page } = ana;
  const [loading, elsewhere] = [new Set<unknown>(), [] as string[]];
  page.on("request", (request) => {
    loading.add(request);
    if (request.url().startsWith("http") && !request.url().startsWith(relay.url))
      elsewhere.push(request.url());
  });
  page.on("requestfinished", (request) => loading.delete(request));
  page.on("requestfailed", (request) => loading.delete(request));

  await ana.press("Play as a guest");
  await ana.arrivesIn("town");
  // Sound may wait for the first key.
  const { x } = await ana.position();
  await ana.hold(["KeyD"], (at) => at.x > x + 20);
  await expect.poll(() => loading.size).toBe(0);

  console.log(`The first visit downloads ${relay.downloaded} bytes.`);
  expect(elsewhere).toEqual([]);
  expect(relay.downloaded).toBeGreaterThan(100_000);
  expect(relay.downloaded).toBeLessThan(1_500_000);
});
