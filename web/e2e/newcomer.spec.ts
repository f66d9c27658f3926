import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { Newcomer } from "./newcomer.ts";

test.use({ world: "sample", serveArgs: ["--walk-speed", "400"] });

const lessons = [/^Walk/, /to talk/, /If you fall/, /to attack/, /sack/, /ability/, /Potions/, /Equip/];

const devices = {
  "by mouse and keys": { viewport: { width: 1024, height: 640 }, hasTouch: false, isMobile: false },
  "by touch on a phone": { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

for (const [name, device] of Object.entries(devices)) {
  test.describe(name, () => {
    test.use(device);

    test("a newcomer follows the screen through the first three quests", async ({ visit }) => {
      test.slow();
      const player = await visit();
      const { page } = player;
      await expect(page.getByRole("button", { name: "Play as a guest" })).toBeVisible();
      await expectAccessible(page);
      await player.press("Play as a guest");

      const newcomer = new Newcomer(player, device.hasTouch);
      const isThrough = async () => {
        const { hint, window } = await newcomer.takeTurn();
        return newcomer.quests.length > 3 && !hint && !window;
      };
      await expect.poll(isThrough, { intervals: [100], timeout: 300_000 }).toBe(true);

      await player.press("Quests");
      const done = player.window("Quests").getByRole("heading", { name: /^Done/ });
      await expect(done).toHaveText(newcomer.quests.slice(0, 3).map((title) => `Done: ${title}`));
      await expectAccessible(page);
      expect([...newcomer.marks]).toEqual(["!", "?"]);
      for (const lesson of lessons) expect(newcomer.hints).toContainEqual(expect.stringMatching(lesson));
      expect(newcomer.hints.join()).not.toMatch(device.hasTouch ? /click|press/i : /\btap|\{/i);
    });
  });
}
