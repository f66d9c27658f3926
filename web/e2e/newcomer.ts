import { BodyKind, type Vec } from "@overworld/sdk";
import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import type { Player } from "./player.ts";
import { look, type Sight } from "./screen.ts";
import { middleOf, slide } from "./scripted-world.ts";

/** Runs in the page. The words on the screen. */
function read() {
  const textOf = (selector: string) => document.querySelector(selector)?.textContent ?? "";
  return {
    hint: textOf(".hint p"),
    quest: textOf(".tracker strong"),
    goal: textOf(".tracker [aria-current=step]"),
    window: document.querySelector("[role=dialog], [role=alertdialog]")?.ariaLabel ?? "",
    hasCorpse: document.querySelector(".corpse") !== null,
    loading: document.querySelector(".curtain")?.checkVisibility({ visibilityProperty: true }) ?? false,
  };
}

type Words = ReturnType<typeof read>;

/**
 * Plays as someone who knows no map, name or quest. It does what the hints say, and otherwise follows the arrow.
 * Each turn starts from what the screen shows, so a click that misses or comes late only costs a turn.
 */
export class Newcomer {
  /** The hints and the tracked quests' titles that it has read, in order. */
  readonly hints: string[] = [];
  readonly quests: string[] = [];
  /** The signs that it has seen over someone whom both the arrow and the tracker named. */
  readonly marks = new Set<string>();
  readonly #page: Page;
  readonly #checked = new Set<string>();
  #loots = false;
  #walks = 0;

  constructor(
    private readonly player: Player,
    private readonly touch: boolean,
  ) {
    this.#page = player.page;
  }

  /** Does one thing, and returns what the screen said before it. */
  async takeTurn(): Promise<Words> {
    const sight = await this.#page.evaluate(look, BodyKind.LOOT);
    const words = await this.#page.evaluate(read);
    if (!sight || words.loading) return words;
    await this.#note(words, sight);
    if (words.window) await this.#answer(words.window);
    else if (words.hasCorpse) await this.#fetchBelongings(sight);
    else if (!(await this.#obey(words.hint))) await this.#goOn(sight);
    return words;
  }

  async #note({ hint, quest, goal, window }: Words, { pointedAt }: Sight): Promise<void> {
    if (hint && !this.hints.includes(hint)) this.hints.push(hint);
    if (quest && !this.quests.includes(quest)) this.quests.push(quest);
    if (pointedAt?.mark && goal.includes(pointedAt.name)) this.marks.add(pointedAt.mark);
    await this.#checkOnce(window || (hint && "hint"));
  }

  async #checkOnce(screen: string): Promise<void> {
    if (this.#checked.has(screen)) return;
    this.#checked.add(screen);
    await expectAccessible(this.#page);
  }

  /** A window's first button goes on. */
  async #answer(title: string): Promise<void> {
    const window = this.#page.locator("[role=dialog], [role=alertdialog]").first();
    const primary = window.locator("button.primary");
    if (await primary.isVisible()) await this.#tryToPress(primary);
    else if (title === "Talk") await this.#tryToPress(window.locator(".dialogue button").first());
    else await this.#tryToPress(window.getByRole("button", { name: "Close" }));
  }

  /** The button comes in the corpse's zone, to which the first quests lead back anyway. */
  async #fetchBelongings(sight: Sight): Promise<void> {
    const button = this.#page.locator(".corpse button");
    await ((await button.count()) > 0 ? this.#tryToPress(button) : this.#goOn(sight));
  }

  /** Returns whether the hint has taken the turn. */
  async #obey(hint: string): Promise<boolean> {
    const choice = /choose "?([A-Z][^".]*)/.exec(hint)?.[1];
    if (/sack/.test(hint)) this.#loots = true;
    if (/^Walk/.test(hint)) await this.#walk(hint);
    else if (/bag/i.test(hint) && choice) await this.#chooseInBag(hint, choice);
    else if (/ability/.test(hint)) await this.#useAbility(hint);
    else if (hint && !/click|tap/i.test(hint)) await this.#dismiss();
    else return false;
    return !/ability/.test(hint);
  }

  /** Walks with a key that the hint names, or with the stick. A wall may be in the way, so each try goes another way. */
  async #walk(hint: string): Promise<void> {
    const page = this.#page;
    const way = this.#walks++ % 4;
    const shown = page.locator(".hint p", { hasText: hint });
    const walkAWhile = () => shown.waitFor({ state: "hidden", timeout: 3000 }).catch(() => {});
    if (this.touch) {
      const from = await middleOf(page.locator(".stick"));
      const angle = (way * Math.PI) / 2;
      const to = { x: from.x - 35 * Math.cos(angle), y: from.y + 35 * Math.sin(angle) };
      const lift = await slide(this.player, from, to);
      await walkAWhile();
      await lift();
    } else {
      const key = hint.match(/\b[A-Z]\b/g)?.[way]?.toLowerCase() ?? "";
      await page.keyboard.down(key);
      await walkAWhile();
      await page.keyboard.up(key);
    }
  }

  async #useAbility(hint: string): Promise<void> {
    const key = /Press (\d)/.exec(hint)?.[1];
    if (key) await this.#page.keyboard.press(key);
    else await this.#tryToPress(this.#page.locator(".hotbar button").nth(1));
  }

  /** Opens the bag, picks the first item whose kind the hint names, and presses the button that it names. */
  async #chooseInBag(hint: string, choice: string): Promise<void> {
    const key = /(?:with|Press) ([A-Z])\b/.exec(hint)?.[1];
    if (key) await this.#page.keyboard.press(key.toLowerCase());
    else await this.player.press("Bag");
    const bag = this.player.window("Bag");
    const kind = new RegExp(/potion|armour/i.exec(hint)?.[0] ?? "", "i");
    await this.#press(bag.getByRole("button", { name: kind }).first());
    await this.#checkOnce("Bag");
    await this.#press(bag.getByRole("button", { name: choice, exact: true }));
    if (/empty slot/.test(hint)) {
      const hotbar = this.#page.locator(".hotbar");
      await this.#press(hotbar.getByRole("button", { name: /empty/i }).first());
      await expect(hotbar.getByRole("button", { name: kind })).toBeVisible();
    }
    await this.#press(bag.getByRole("button", { name: "Close" }));
    // A hint about potions stays until one is drunk.
    if (/potion/i.test(hint)) await this.#dismiss();
    await expect(this.#page.locator(".hint p", { hasText: hint })).toBeHidden();
  }

  #dismiss(): Promise<void> {
    return this.#tryToPress(this.#page.getByRole("button", { name: "Got it" }));
  }

  async #goOn({ figures, pointedAt, ahead }: Sight): Promise<void> {
    const sack = this.#loots ? figures.find(({ isSack, spot }) => isSack && spot) : undefined;
    const point = sack?.spot ?? pointedAt?.spot ?? ahead;
    if (point) await this.#point(point);
  }

  #press(button: Locator): Promise<void> {
    return this.touch ? button.tap() : button.click();
  }

  /** The button may go at any moment, as when a sack is emptied or a speaker is left behind. */
  async #tryToPress(button: Locator): Promise<void> {
    const [middle] = await button.evaluateAll((buttons) =>
      buttons.map((element) => {
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      }),
    );
    if (middle) await this.#point(middle);
  }

  #point({ x, y }: Vec): Promise<void> {
    return this.touch ? this.#page.touchscreen.tap(x, y) : this.#page.mouse.click(x, y);
  }
}
