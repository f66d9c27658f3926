import { expectAccessible } from "./accessibility.ts";
import { Companion } from "./companion.ts";
import { expect, test } from "./fixtures.ts";
import { openMap } from "./world-map.ts";

test.use({ serveArgs: ["--walk-speed", "800"] });

test("the map shows the zone, the party, the goal and the other zones, and leads through a link", async ({
  enter,
}) => {
  const ana = await enter("Ana");
  const { page } = ana;
  await (await Companion.join(ana, "Bo")).acceptInvitations();
  await ana.type("/invite Bo");
  const map = await openMap(ana);

  await test.step("the zone", async () => {
    for (const name of ["You", "Bo", "Goal", "Tavern"])
      await expect(map.getByRole("img", { name, exact: true })).toBeVisible();
    for (const name of ["Warden Maren has a quest", "Odo"])
      await expect(map.getByRole("button", { name })).toBeVisible();
    await expectAccessible(page);
    const width = async () => (await map.locator(".chart").boundingBox())?.width ?? 0;
    const whole = await width();
    await ana.press("Zoom in");
    await expect.poll(width).toBeGreaterThan(1.9 * whole);
    await expect(map.getByRole("img", { name: "You" })).toBeInViewport();
  });

  await test.step("the other zones", async () => {
    await map.getByRole("tab", { name: "All zones" }).click();
    await expect(map.locator("line")).toHaveCount(3);
    await expect(map.getByRole("button", { name: "Emberfall" })).toHaveAccessibleName(
      /^You Goal A quest is offered Bo/,
    );
    await expectAccessible(page);
    await map.getByRole("button", { name: "The Overrun Farm Levels 1–4" }).click();
    await expect(map.getByRole("img", { name: "To Emberfall" })).toBeVisible();
    await expect(map.getByRole("img", { name: "You" })).toBeHidden();
  });

  await test.step("a link's mark walks there by keyboard, and the map follows", async () => {
    await map.getByRole("tab", { name: "Emberfall" }).click();
    await map.getByRole("button", { name: "To The Overrun Farm" }).press("Enter");
    await ana.arrivesIn("farm");
    await expect(map.getByRole("group", { name: "Map of The Overrun Farm" })).toBeVisible();
    await expect(map.getByRole("img", { name: "You" })).toBeVisible();
  });
});
