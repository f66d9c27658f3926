import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BodyKind, type Vec } from "@overworld/sdk";
import { expect, test } from "./fixtures.ts";
import type { Player } from "./player.ts";
import { look } from "./screen.ts";
import { field, test as scripted } from "./scripted-world.ts";
import { repository } from "./server.ts";

const hint = ({ page }: Player) => page.getByRole("region", { name: "Hint" });

/** The sign over a quest giver's head. */
async function markOn({ page }: Player, name: string): Promise<string | undefined> {
  return (await page.evaluate(look, BodyKind.LOOT))?.figures.find((figure) => figure.name === name)?.mark;
}

function arrowOf({ page }: Player) {
  return page.evaluate(() => {
    const arrow = window.overworld?.scene.value?.air.getChildByLabel("arrow");
    return arrow?.visible ? { x: arrow.x, y: arrow.y, angle: arrow.rotation } : undefined;
  });
}

/** The arrow may point a little aside, to lead round what is in the way. */
async function expectArrowTo(player: Player, goal: Vec): Promise<void> {
  const agreement = async () => {
    const arrow = await arrowOf(player);
    return arrow ? Math.cos(arrow.angle - Math.atan2(goal.y - arrow.y, goal.x - arrow.x)) : 0;
  };
  await expect.poll(agreement).toBeGreaterThan(0.9);
}

async function takeFirstSteps(player: Player): Promise<void> {
  const start = await player.position();
  await player.hold(["KeyA"], ({ x }) => x < start.x - 100);
}

test.describe("in a world without hints", () => {
  const cheat = 'def finish(p, text):\n    p.give("bread", 20)\n\non("command", finish, "finish")\n';
  test.use({
    serveArgs: ["--walk-speed", "400"],
    edits: {
      "scripts/finish.star": cheat,
      "scripts/quests.star": (text) => text.replace('kill = {"slime": 3}', 'collect = {"bread": 20}'),
      "data/loot.toml": (text) => `${text}\n[[loot]]\nid = "crumbs"\ndrops = [{ item = "bread" }]\n`,
      "data/mobs.toml": (text) => text.replace('loot = "slime"', 'loot = "crumbs"'),
    },
  });

  test("the hints follow the quest log, and warn of what a death costs", async ({ enter }) => {
    const ana = await enter("Ana");
    const warden = await ana.find("npc", "Warden Maren");
    await takeFirstSteps(ana);

    await test.step("the giver is marked", () => expect.poll(() => markOn(ana, "Warden Maren")).toBe("!"));

    await test.step("the arrow leads to the giver", () => expectArrowTo(ana, warden));

    await test.step("Lead me opens the giver's dialogue", async () => {
      await expect(hint(ana)).toContainText("Warden Maren");
      await ana.press("Lead me");
      await ana.press("I will.");
      await ana.press("Farewell");
      await expect.poll(() => markOn(ana, "Warden Maren")).toBe("");
    });

    await test.step("the arrow leads to the quest's zone", async () => {
      await expectArrowTo(ana, await ana.find("farm"));
      await expect(hint(ana)).toContainText("The Overrun Farm");
      await expect(hint(ana)).toContainText("If you fall there");
    });

    await test.step("the way to the boss has a warning", async () => {
      await ana.goSouthOf(await ana.find("lair"), 200);
      const warning = ana.page.getByRole("alert");
      await expect(warning).toContainText("The Salamander's Lair has foes up to level 5");
      await expect(warning).toContainText("all your belongings");
    });

    await test.step("a finished quest leads back, and handing it in ends the hints", async () => {
      await ana.type("/finish");
      await expectArrowTo(ana, warden);
      await ana.goSouthOf(warden, 60);
      await expect.poll(() => markOn(ana, "Warden Maren")).toBe("?");
      await ana.press("Lead me");
      await expect(ana.window("Talk")).toContainText("Good.");
      await expect(hint(ana)).toBeHidden();
      await expect.poll(() => arrowOf(ana)).toBeUndefined();
    });
  });
});

scripted.describe("in a world with hints", () => {
  const entity = (id: number, kind: string, name: string, x: number, y: number) =>
    `<object id="${id}" type="entity" name="${name}" x="${x}" y="${y}">
      <properties><property name="kind" value="${kind}"/></properties></object>`;
  scripted.use({
    viewport: { width: 1000, height: 640 },
    files: {
      "world.toml": "",
      "maps/town.tmx": field(
        entity(2, "board", "", 576, 240) +
          entity(3, "lamp", "Near lamp", 480, 400) +
          entity(4, "lamp", "Far lamp", 700, 430) +
          '<object id="5" type="npc" name="Mayor" x="690" y="300"/><object id="6" type="place" name="pond" x="60" y="336"/>' +
          '<object id="7" type="door" name="Gate" x="408" y="288" width="48" height="96"/>',
      ),
      "data/entities.toml": `entity = [
        { id = "board", name = "Notice board", usable = true, look = ["skin-dark"] },
        { id = "lamp", name = "Lamp", usable = true, look = ["skin-dark"] }]`,
      "scripts/town.star": `
quest("fish", "Fishing", giver = "Mayor", goals = {"Find the pond": 1}, where = {"Find the pond": "pond"})
quest("lamps", "Lamps", giver = "board", hand_in = "Mayor", goals = {"Light a lamp": 2}, where = {"Light a lamp": "lamp"})
quest("feast", "The feast", giver = "board", after = "lamps")
hint("bag", "Open the bag with {B}.")
hint("rest", "Take a rest.")
def enter(p):
    p.show_hint("bag")
    p.show_hint("rest")
    if p.quest("fish") == "new":
        p.start_quest("fish")
on("enter", enter)
on("talk", lambda p: p.start_quest("lamps"), "board")
on("talk", lambda p: p.advance("lamps", "Light a lamp"), "lamp")
on("talk", lambda p: p.complete_quest("lamps"), "Mayor")`,
    },
  });

  scripted("the arrow follows the tracked quest, and a hint is shown once", async ({ enter }) => {
    const ana = await enter("Ana");
    const { page } = ana;
    const line = page.locator(".tracker [aria-current=step]");
    const pointedAt = async () => (await page.evaluate(look, BodyKind.LOOT))?.pointedAt?.name;
    async function track(title: string): Promise<void> {
      for (const button of ["Quests", `Track ${title}`, "Close"]) await ana.press(button);
    }

    await test.step("a pick and a dismissal outlast a reload", async () => {
      await expect(hint(ana)).toContainText("Open the bag with B.");
      await ana.press("Got it");
      await expect(hint(ana)).toContainText("Take a rest.");
      await track("Fishing");
      await page.reload();
      await ana.arrivesIn("town");
      await expect(hint(ana)).toContainText("Take a rest.");
      await expect(line).toContainText("Find the pond");
    });

    await test.step("the arrow stops at a closed door", async () => {
      await expect.poll(pointedAt).toBe("Gate");
      await ana.clickOn("Gate");
      await expectArrowTo(ana, await ana.find("place"));
    });

    await test.step("without hints the arrow stays, and leads to an entity that gives a quest", async () => {
      await ana.press("No hints");
      await expect(hint(ana)).toBeHidden();
      await track("Lamps");
      await expect(line).toHaveText("Ask Notice board about this.");
      await ana.goSouthOf(await ana.find("entity", ""), 80);
      await expect.poll(pointedAt).toBe("Notice board");
      expect(await markOn(ana, "Notice board")).toBe("!");
    });

    await test.step("it passes over an entity that has counted", async () => {
      await ana.clickOn("Notice board");
      await expect(line).toContainText("Light a lamp 0");
      await ana.goSouthOf(await ana.find("entity", "Near lamp"), -50);
      await expect.poll(pointedAt).toBe("Near lamp");
      await ana.clickOn("Near lamp");
      await expect(line).toContainText("Light a lamp 1");
      await expectArrowTo(ana, await ana.find("entity", "Far lamp"));
      await ana.clickOn("Far lamp");
    });

    await test.step("another takes the quest, and the longest chain is tracked next", async () => {
      await expect(line).toHaveText("Go to Mayor.");
      await expect.poll(() => markOn(ana, "Mayor")).toBe("?");
      await ana.clickOn("Mayor");
      await expect(page.locator(".tracker strong")).toHaveText(["The feast", "Fishing"]);
    });
  });
});

test.describe("in the starter world", () => {
  test.use({
    serveArgs: async ({ binary }, use, info) => {
      const world = info.outputPath("world");
      execFileSync(binary, ["init", world]);
      await use(["--walk-speed", "400", world]);
    },
  });

  test("the hints lead to the giver and then to the foes, and a death is free", async ({ visit }) => {
    const ana = await visit();
    await ana.create("Ana", undefined, "village");
    await takeFirstSteps(ana);
    await expectArrowTo(ana, await ana.find("npc"));
    await ana.press("Lead me");
    await ana.press("I will.");
    await expect(hint(ana)).toContainText("a foe to attack");
    await expect(hint(ana)).not.toContainText("If you fall");
  });
});

test.describe("in the fishing world", () => {
  test.use({ serveArgs: ["--walk-speed", "400", join(repository, "worlds/fishing")] });

  test("the hints lead to someone who talks, and say nothing of fights", async ({ visit }) => {
    const ana = await visit();
    await ana.create("Ana", undefined, "cove");
    await takeFirstSteps(ana);
    await expect(hint(ana)).toContainText("Old Pike");
    await ana.press("Lead me");
    await expect(ana.window("Talk")).toBeVisible();
    await expect(hint(ana)).toBeHidden();
  });
});
