import { writeFileSync } from "node:fs";
import { BodyKind, type Vec } from "@overworld/sdk";
import { expect, test } from "@playwright/test";
import { Key, type WebDriver } from "selenium-webdriver";
import { look, type Sight } from "../screen.ts";

/** Runs in the page. The middle of the first control whose name or text matches, once it can be pressed. */
function findControl(pattern: string): Vec | undefined {
  const control = [...document.querySelectorAll("button, label")].find(
    (element) =>
      new RegExp(pattern).test(element.ariaLabel ?? element.textContent ?? "") &&
      !element.matches(":disabled, [aria-disabled=true]"),
  );
  control?.scrollIntoView({ block: "nearest" });
  const { x = 0, y = 0, width = 0, height = 0 } = control?.getBoundingClientRect() ?? {};
  const middle = { x: x + width / 2, y: y + height / 2 };
  return control?.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : undefined;
}

/** Runs in the page. WebDriver has no way to read the console that both browsers offer. */
function keepErrors(): void {
  const note = (error: unknown) => {
    document.documentElement.dataset.errors = `${document.documentElement.dataset.errors ?? ""}${error}\n`;
  };
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
  console.error = note;
}

/** Plays one page through WebDriver, with the mouse and the keyboard. */
export class DrivenPlayer {
  constructor(private readonly driver: WebDriver) {}

  async visit(url: string): Promise<void> {
    await this.driver.manage().window().setRect({ width: 1100, height: 760 });
    await this.driver.get(url);
    await this.driver.executeScript(keepErrors);
  }

  errors(): Promise<string> {
    return this.driver.executeScript(() => document.documentElement.dataset.errors ?? "");
  }

  /** The text of all elements that a selector matches. */
  read(selector: string): Promise<string> {
    return this.driver.executeScript(
      (selector: string) => [...document.querySelectorAll(selector)].map((e) => e.textContent).join("\n"),
      selector,
    );
  }

  reads(selector: string, text: RegExp): Promise<void> {
    return expect.poll(() => this.read(selector), { intervals: [100] }).toMatch(text);
  }

  async press(name: RegExp): Promise<void> {
    const pressed = async () => {
      const middle = await this.driver.executeScript<Vec | null>(findControl, name.source);
      if (middle) await this.#click(middle);
      return middle;
    };
    await expect.poll(pressed, { intervals: [100], message: `a control named ${name}` }).toBeTruthy();
  }

  async closeWindows(): Promise<void> {
    while (await this.read("[role=dialog]")) await this.press(/^Close$/);
  }

  type(keys: string): Promise<void> {
    return this.driver.actions({ async: true }).sendKeys(keys).perform();
  }

  async say(line: string): Promise<void> {
    await this.type(Key.ENTER);
    await this.type(line + Key.ENTER);
  }

  async holding(key: string, wait: () => Promise<void>): Promise<void> {
    await this.driver.actions({ async: true }).keyDown(key).perform();
    await wait();
    await this.driver.actions({ async: true }).keyUp(key).perform();
  }

  /** Keeps clicking the point that `choose` picks from the picture, until an element has some text. */
  async clickUntil(choose: (sight: Sight) => Vec | undefined, selector: string, text: RegExp): Promise<void> {
    const turn = async () => {
      const sight = await this.driver.executeScript<Sight | null>(look, BodyKind.LOOT);
      const shown = await this.read(selector);
      const point = sight && choose(sight);
      if (point && !text.test(shown)) await this.#click(point);
      return shown;
    };
    await expect.poll(turn, { intervals: [250] }).toMatch(text);
  }

  /** Saves a picture among the test's results. */
  async screenshot(name: string): Promise<void> {
    writeFileSync(test.info().outputPath(`${name}.png`), await this.driver.takeScreenshot(), "base64");
  }

  #click({ x, y }: Vec): Promise<void> {
    const to = { x: Math.round(x), y: Math.round(y), duration: 0 };
    return this.driver.actions().move(to).press().release().perform();
  }
}
