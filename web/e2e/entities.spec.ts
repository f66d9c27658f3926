import { expect } from "./fixtures.ts";
import { png } from "./png.ts";
import { field, plateOf, test } from "./scripted-world.ts";

const farm = `
def reap(e, body):
    e.set_pose("reaped")
    e.set_name("Stubble")
    e.post(body, "reaped")

on("interact", reap, "wheat")
on("post", lambda p, data: p.give("bread"), "reaped")
`;

const entityAt = (id: number, kind: string, x: number) =>
  `<object id="${id}" type="entity" x="${x}" y="336"><properties><property name="kind" value="${kind}"/></properties></object>`;

test.describe("on a farm", () => {
  test.use({
    files: {
      "world.toml": `name = "Farm"`,
      "field.tmx": field(entityAt(2, "scarecrow", 650) + entityAt(3, "wheat", 800)),
      "data/entities.toml": `
        [[entity]]
        id = "scarecrow"
        look = ["robe", "wizard-hat"]
        solid = true
        radius = 24

        [[entity]]
        id = "wheat"
        name = "Wheat"
        look = ["tunic-green"]
        solid = true
        usable = true
        use_time = 1
        states = { reaped = { look = ["trousers"], usable = false } }`,
      "scripts/farm.star": farm,
    },
  });

  test("a click walks round a solid entity, and reaps a crop", async ({ visit }) => {
    const ana = await visit();
    const { page } = ana;
    await ana.create("Ana", undefined, "field");
    await expect.poll(() => plateOf(ana, "Wheat")).toEqual(["Wheat"]);
    const height = async (name: string) => {
      const crop = await ana.sees(name);
      return crop && crop.at.y - crop.drawnAt.y;
    };
    // The bar may come and go between two looks from outside the page.
    const barShown = page.evaluate(
      () =>
        new Promise((resolve) => {
          const look = () => document.querySelector('progress[aria-label="Wheat"]') && resolve(true);
          new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
        }),
    );
    await ana.clickOn("Wheat");
    const ripeHeight = await height("Wheat");
    await barShown;
    await expect(ana.log).toContainText("You get Bread.");
    await expect.poll(() => plateOf(ana, "Stubble")).toEqual(["Stubble"]);
    await expect.poll(() => height("Stubble")).toBeLessThan(ripeHeight ?? 0);
  });
});

test.describe("with a giant and a hazard", () => {
  test.use({
    files: {
      "world.toml": `name = "Pit"`,
      "field.tmx": field(entityAt(2, "vent", 530) + entityAt(3, "giant", 720)),
      "art/giant.png": png(96, 160, () => [120, 40, 40, 255]),
      "data/mobs.toml": `mob = [{ id = "giant", name = "Giant", stats = { health = 500 }, abilities = ["spark"] }]`,
      "data/entities.toml": `entity = [
        { id = "giant", mob = "giant", image = "art/giant.png" },
        { id = "vent", mob = "giant", look = ["robe"] },
      ]`,
      "scripts/pit.star": `on("appear", lambda e: e.set_name(""), "vent")`,
    },
  });

  test("Tab passes over a foe without a name, and a large foe does not hide the player", async ({
    visit,
  }) => {
    const ana = await visit();
    const { page } = ana;
    await ana.create("Ana", undefined, "field");
    await expect.poll(async () => Boolean((await ana.sees("")) && (await ana.sees("Giant")))).toBe(true);
    await page.keyboard.press("Tab");
    expect(await page.evaluate(() => window.overworld?.combat.target.value?.name)).toBe("Giant");

    const alphaOfGiant = () =>
      page.evaluate(() => {
        const { scene, combat } = window.overworld ?? {};
        return scene?.value?.views.get(combat?.target.value?.id ?? 0)?.figure.alpha;
      });
    await expect.poll(alphaOfGiant).toBe(1);
    await ana.walkTo({ x: 720, y: 290 });
    await expect.poll(alphaOfGiant).toBeLessThan(0.7);
  });
});
