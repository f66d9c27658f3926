import { expect, test } from "./fixtures.ts";

/** Runs in the page. Like Safari before 18.4, it refuses every file, and empties its buffer. */
function refuseOgg(): void {
  BaseAudioContext.prototype.decodeAudioData = async (file) => {
    structuredClone(file, { transfer: [file] });
    throw new DOMException("Decoding failed", "EncodingError");
  };
}

/** Runs in the page. Resolves once a loop starts. */
function firstLoop(): Promise<{ seconds: string; peak: number }> {
  const { start } = AudioBufferSourceNode.prototype;
  return new Promise((resolve) => {
    AudioBufferSourceNode.prototype.start = function (...times) {
      start.apply(this, times);
      if (!this.loop || !this.buffer) return;
      const peak = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
      resolve({ seconds: this.buffer.duration.toFixed(3), peak });
    };
  });
}

test.use({ world: "sample" });

for (const refuses of [true, false]) {
  test(`the music plays in a browser that ${refuses ? "refuses Ogg" : "has Ogg, with no decoder fetched"}`, async ({
    visit,
  }) => {
    const ana = await visit();
    const { page } = ana;
    let fetched = false;
    page.on("request", (request) => {
      fetched ||= request.url().endsWith("/vorbis.js");
    });
    if (refuses) await page.evaluate(refuseOgg);
    let music: { seconds: string; peak: number } | undefined;
    page.evaluate(firstLoop).then(
      (loop) => (music = loop),
      () => {},
    );
    await ana.press("Play as a guest");
    await expect.poll(() => music?.seconds).toBe("30.720");
    expect(music?.peak).toBeGreaterThan(0.05);
    expect(music?.peak).toBeLessThan(1);
    expect(fetched).toBe(refuses);
  });
}
