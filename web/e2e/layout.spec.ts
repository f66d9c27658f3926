import type { Page } from "@playwright/test";
import { Companion } from "./companion.ts";
import { expect, test } from "./fixtures.ts";
import { Player } from "./player.ts";

/** The boss's map is the start, with the players near a harmless boss that stands still. */
const bossFight = {
  "world.toml": (text: string) =>
    text.replace('["town"]', '["lair"]').replace("instanced = true\ncapacity = 4", ""),
  "maps/lair.tmx": (text: string) =>
    text.replace(/(type="start") x=.*?>/, '$1 x="750" y="590" width="36" height="12">'),
  "data/mobs.toml": (text: string) =>
    text.replace(/speed = 90(\nnotice = 320.*?stats = )\{.*?\}/s, "speed = 0$1{ health = 9999, power = 0 }"),
  "scripts/errand.star": `
def start(p, text):
    p.start_quest("slimes")
    for ability in ["spark", "fireball", "mend", "frost", "recall"]:
        p.learn(ability)

on("command", start, "errand")
${Array.from({ length: 8 }, (_, n) => `def view${n}(p, form):\n    return ui.window("Page")\nmenu("Page ${n}", view${n})\n`).join("")}`,
};

/** Runs in the page. Names the parts of the interface that lie over the boss, the player or a warning at its feet. */
function coveringTheFight(warningRadius: number): string[] {
  const scene = window.overworld?.scene.value;
  if (!scene) return ["no scene"];
  const areas = [...scene.views.values()].flatMap(({ body, figure }) => {
    const own = body === scene.stay.self;
    if (!own && body.name !== "Salamander") return [];
    const { x, y, heightPx } = figure;
    const [across, up, down] = own
      ? [warningRadius, warningRadius, warningRadius]
      : [heightPx / 2, heightPx, 0];
    const corner = (dx: number, dy: number) => scene.camera.toScreen({ x: x + dx, y: y + dy });
    return { min: corner(-across, -up), max: corner(across, down) };
  });
  if (areas.length !== 2) return ["the boss is out of sight"];
  return [...document.querySelectorAll(".hud :is(.panel, button, input, .log, .stick)")]
    .filter((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      return areas.some(({ min, max }) => left < max.x && right > min.x && top < max.y && bottom > min.y);
    })
    .map((part) => part.className || part.outerHTML);
}

/** Names the pairs of elements that overlap, and those that leave the screen. */
function misplaced(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((parts) => {
    const boxes = parts
      .filter((part) => part.checkVisibility())
      .map((part) => ({ name: part.ariaLabel ?? part.className, box: part.getBoundingClientRect() }));
    return boxes.flatMap(({ name, box: a }, i) => [
      ...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight
        ? [`${name} is off screen`]
        : []),
      ...boxes
        .slice(0, i)
        .filter(({ box: b }) => a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top)
        .map((other) => `${name} overlaps ${other.name}`),
    ]);
  });
}

test.describe("in a party at the boss", () => {
  test.use({ edits: bossFight, hasTouch: true, viewport: { width: 390, height: 844 } });

  test("panels leave the fight in view, and windows stay on the screen", async ({ visit }) => {
    const ana = await visit();
    const { page } = ana;
    await ana.create("Ana", "Fighter", "lair");
    for (const name of ["Bartholomew", "Cy", "Di"]) {
      await (await Companion.join(ana, name)).acceptInvitations();
      await ana.type(`/invite ${name}`);
      await expect(ana.log).toContainText(`${name} joins`);
    }
    await ana.type("/errand");
    await expect(page.locator(".tracker")).toBeVisible();
    await page.keyboard.press("Tab");
    const target = page.getByRole("region", { name: "Target" });
    await expect(target).toContainText("Salamander");

    for (const viewport of [
      { width: 390, height: 844 },
      { width: 360, height: 640 },
      { width: 844, height: 390 },
    ]) {
      await test.step(`at ${viewport.width} by ${viewport.height}`, async () => {
        await page.setViewportSize(viewport);
        await expect.poll(() => page.evaluate(coveringTheFight, 90)).toEqual([]);
        const parts = ".frame, .party-frames, .minimap, .tracker, .hint, .chat, .stick, .hotbar, .buttons";
        expect(await misplaced(page, parts)).toEqual([]);
        const sides = await page
          .locator(".hotbar button, .buttons button, .chat input")
          .evaluateAll((all) =>
            all.map((one) => one.getBoundingClientRect()).flatMap(({ width, height }) => [width, height]),
          );
        expect([sides.length / 2, Math.min(...sides) >= 44]).toEqual([16, true]);
      });
    }

    await test.step("a targeted player's buttons wait behind one, and the frame closes by touch", async () => {
      await page.getByRole("region", { name: "Party" }).getByRole("button", { name: "Cy" }).tap();
      await expect(target.getByRole("button")).toHaveCount(2);
      await ana.press("Actions");
      await expect(target.getByRole("button", { name: "Trade" })).toBeVisible();
      await target.getByRole("button", { name: "Drop the target" }).tap();
      await expect(target).toBeHidden();
    });

    await test.step("each ability's tooltip is on the screen", async () => {
      await page.setViewportSize({ width: 320, height: 640 });
      await page.keyboard.press("Shift+Tab");
      for (const ability of await page.getByRole("toolbar").getByRole("button").all()) {
        await ability.focus();
        await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
        await ability.blur();
      }
    });

    await test.step("no window leaves the screen, or covers another, the player's health or the minimap", async () => {
      for (const key of ["b", "j", "p", "g", "f"]) await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toHaveCount(5);
      for (const [width, height] of [
        [800, 520],
        [1280, 720],
        [390, 844],
        [844, 390],
      ] as const) {
        await page.setViewportSize({ width, height });
        // A phone has too little room to keep all of these in view.
        const others = width === 390 ? ".minimap, .buttons" : ".minimap, .tracker, .buttons, .hotbar";
        await expect
          .poll(() => misplaced(page, `.window, .frame${height === 390 ? "" : `, ${others}`}`))
          .toEqual([]);
      }
    });

    await test.step("messages and the zone's name keep off the windows' titles", async () => {
      await page.setViewportSize({ width: 390, height: 844 });
      await page.evaluate(() => {
        for (const id of ["quests", "party", "guild", "friends"]) window.overworld?.windows.close(id);
        window.overworld?.toast("The Lair", "zone");
        window.overworld?.toast("News");
      });
      await expect(page.getByText("News")).toBeVisible();
      expect(await misplaced(page, ".window > .title, .toasts p")).toEqual([]);
      for (const key of ["j", "p", "g", "f"]) await page.keyboard.press(key);
    });

    await test.step("on a wide screen no window covers the health of the player or the party", async () => {
      await page.setViewportSize({ width: 1280, height: 720 });
      await expect.poll(() => misplaced(page, ".window, .slot.left > *")).toEqual([]);
    });
  });
});

/** Runs in the page. Counts the rows and columns of a picture that are far darker than the usual one. */
async function darkLines(base64: string): Promise<number> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("no canvas");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const green = (x: number, y: number) => data[4 * (y * width + x) + 1] ?? 0;
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  const range = (length: number) => Array.from({ length }, (_, i) => i);
  const lines = [
    ...range(width).map((x) => median(range(height).map((y) => green(x, y)))),
    ...range(height).map((y) => median(range(width).map((x) => green(x, y)))),
  ];
  const usual = median([...lines]);
  if (usual < 60) throw new Error("the ground is not drawn");
  return lines.filter((line) => line < 0.85 * usual).length;
}

test.describe("on plain ground", () => {
  const side = 40;
  test.use({
    edits: {
      "world.toml": 'start_zones = ["plain"]',
      "maps/plain.tmx": `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="48" tileheight="48">
        <tileset firstgid="1" source="../tilesets/ground.tsx"/>
        <layer id="1" name="Ground" width="${side}" height="${side}">
          <data encoding="csv">${Array(side * side).fill(1)}</data></layer>
        <objectgroup id="2"><object id="1" type="start" x="950" y="950" width="20" height="20"/></objectgroup></map>`,
    },
  });

  test("no seams show at any pixel ratio", async ({ browser, server }) => {
    for (const deviceScaleFactor of [1.5, 2, 3]) {
      await test.step(`at ${deviceScaleFactor}`, async () => {
        const page = await browser.newPage({ deviceScaleFactor, viewport: { width: 390, height: 844 } });
        await page.goto(server.url);
        await new Player(page).create(`Ana${"abc"[Math.floor(deviceScaleFactor) - 1]}`, undefined, "plain");
        const picture = await page.screenshot({ clip: { x: 0, y: 240, width: 390, height: 340 } });
        const seams = await page.evaluate(darkLines, picture.toString("base64"));
        await page.context().close();
        expect(seams).toBe(0);
      });
    }
  });
});
