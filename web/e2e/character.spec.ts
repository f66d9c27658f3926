import { expect } from "./fixtures.ts";
import { field, middleOf, plateOf, slide, test } from "./scripted-world.ts";

const teacher = `
def teach(p, text):
    p.learn("fireball")
    p.set_bonus("power", 5)
    p.set_look(mount = "wolf")
    p.ask("What shall we call you?", named)

def named(p, title):
    p.set_title(title)
    p.ask_number("What is bread worth?", 1, 9, priced)

def priced(p, price):
    p.open_shop({"bread": price})

on("command", teach, "teach")
`;

test.describe("with a teacher", () => {
  test.use({
    hasTouch: true,
    files: {
      "world.toml": `name = "School"`,
      "field.tmx": field(),
      "scripts/teacher.star": teacher,
    },
  });

  test("a script asks, sells and teaches, and the hotbar keeps its arrangement", async ({ visit }) => {
    const ana = await visit();
    const { page } = ana;
    await ana.create("Ana", undefined, "field");
    await ana.type("/teach");

    await test.step("answers become a title, as text, and a price", async () => {
      await expect(page.getByLabel("Your answer")).toBeFocused();
      await page.keyboard.insertText("<b>the Bold</b>");
      await page.keyboard.press("Enter");
      await page.getByLabel("A number from 1 to 9").fill("7");
      await ana.press("Answer");
      await expect.poll(() => plateOf(ana, "Ana")).toEqual(["Ana", "<b>the Bold</b>"]);
      await ana.window("Shop").getByLabel("Amount").fill("2");
      await ana.window("Shop").getByRole("button", { name: "Buy Bread × 2" }).click();
      await expect(ana.window("Shop")).toContainText("You have 36 coins.");
      await ana.press("Bag");
      await expect(ana.window("Bag")).toContainText("Power +5");
      for (const _ of ["bag", "shop"]) await page.keyboard.press("Escape");
    });

    const slots = page.getByRole("toolbar").getByRole("button");
    const bar = () => slots.evaluateAll((all) => all.map((slot) => slot.ariaLabel?.replace(/^Empty.*/, "-")));
    const known = (name: string) => ana.window("Abilities").getByRole("button", { name, exact: true });

    await test.step("the hotbar is arranged by the mouse, by a finger, and by a tap and a key", async () => {
      await expect.poll(bar).toEqual(["Slash", "Cleave", "Taunt", "Brace", "Bash", "Fireball"]);
      await slots.nth(5).dragTo(slots.nth(1));
      await page.keyboard.press("k");
      await expect(slots).toHaveCount(12);
      await known("Cleave").tap();
      await expect(known("Cleave")).toHaveAttribute("aria-pressed", "true");
      await page.keyboard.press("1");
      // The slides come last, as Chromium takes a tap that follows a flick for the end of a scroll.
      await (await slide(ana, await middleOf(slots.nth(3)), { x: 300, y: 300 }))();
      await (await slide(ana, await middleOf(known("Slash")), await middleOf(slots.nth(6))))();
      await page.keyboard.press("k");
    });

    const arranged = ["Cleave", "Fireball", "Taunt", "-", "Bash", "-", "Slash"];
    await expect.poll(bar).toEqual(arranged);
    await page.reload();
    await ana.arrivesIn("field");
    await expect.poll(bar).toEqual(arranged);
  });
});
