import { expect, test } from "./fixtures.ts";

/** What the page has started to play. */
interface Played {
  seconds: number;
  loop: boolean;
  peak: number;
  /** The jump from its last sample to its first. */
  seam: number;
  context: BaseAudioContext;
}

declare global {
  interface Window {
    played: Played[];
  }
}

function noteWhatPlays(): void {
  window.played = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    const { buffer, loop, context } = this;
    const samples = buffer?.getChannelData(0) ?? new Float32Array();
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    const seam = Math.abs((samples[0] ?? 0) - (samples.at(-1) ?? 0));
    window.played.push({ seconds: buffer?.duration ?? 0, loop, peak, seam, context });
    start.apply(this, times);
  };
}

test.use({ world: "sample", edits: { "world.toml": (text) => text.replace('["town"]', '["farm"]') } });

test("each zone has its own music and weather, and both can be turned off", async ({ visit }) => {
  const ana = await visit();
  const { page } = ana;
  page.on("console", (message) => /audio/i.test(message.text()) && ana.errors.push(message.text()));
  await page.evaluate(noteWhatPlays);
  const loops = () =>
    page.evaluate(() =>
      window.played
        .filter(({ loop, peak, context }) => loop && peak > 0.05 && peak < 1 && context.state === "running")
        .map(({ seconds }) => seconds.toFixed(3))
        .sort(),
    );
  const particles = () =>
    page.evaluate(() => {
      const weather = window.overworld?.scene.value?.air.getChildByLabel("weather");
      return weather?.visible ? weather.children.length : 0;
    });
  const [rain, farm, town] = ["5.000", "28.800", "30.720"];

  await ana.create("Ana", undefined, "farm");
  await expect.poll(loops).toEqual([farm, rain]);
  await expect.poll(particles).toBeGreaterThan(20);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(particles).toBe(0);

  await ana.walkTo(await ana.find("town"));
  await ana.arrivesIn("town");
  await expect.poll(loops).toContain(town);
  // A window that is slow to draw must not lose its sound.
  await page.evaluate(() => {
    const unwatch = window.overworld?.windows.opened.watch(({ length }) => {
      if (length === 0) return;
      unwatch?.();
      for (const end = performance.now() + 600; performance.now() < end; );
    });
  });
  await page.keyboard.press("KeyB");
  await expect.poll(() => page.evaluate(() => window.played.at(-1)?.loop)).toBe(false);

  await ana.press("Mute");
  await expect.poll(loops).toEqual([]);
  await page.keyboard.press("F4");
  await expect.poll(loops).toEqual([town]);
  expect(await page.evaluate(() => window.played.findLast(({ loop }) => loop)?.seam)).toBeLessThan(0.01);

  await page.keyboard.press("F3");
  await expect(page.getByText(/node 0: 127\.0\.0\.1:\d+/)).toBeVisible();
});
