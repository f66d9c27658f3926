import type { Locator } from "@playwright/test";
import type { Player } from "./player.ts";
import { test as base } from "./proxy.ts";
import { writeWorld } from "./small-world.ts";

/** Serves a world made of the files given. */
export const test = base.extend<{ files: Record<string, string | Buffer> }>({
  files: [{}, { option: true }],
  serveArgs: ({ files }, use, info) => {
    writeWorld(info.outputPath("world"), files);
    return use([info.outputPath("world")]);
  },
});

/** A map of 24 by 14 empty tiles. Characters start in its middle. */
export const field = (objects = "") =>
  `<map orientation="orthogonal" width="24" height="14" tilewidth="48" tileheight="48" backgroundcolor="#4a7a44">
    <objectgroup><object id="1" type="start" x="576" y="336"/>${objects}</objectgroup></map>`;

/** The texts on the nameplate of the body with a name. */
export function plateOf({ page }: Player, name: string): Promise<string[]> {
  return page.evaluate((name) => {
    const view = [...(window.overworld?.scene.value?.views.values() ?? [])].find(
      ({ body }) => body.name === name,
    );
    return (view?.nameplate.children ?? []).flatMap((child) => ("text" in child ? String(child.text) : []));
  }, name);
}

export async function middleOf(element: Locator) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Puts a finger down and slides it. Returns the function that lifts it. */
export async function slide({ page }: Player, from: { x: number; y: number }, to: typeof from) {
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  return () => screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
