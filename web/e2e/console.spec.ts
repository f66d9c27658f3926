import { execFileSync } from "node:child_process";
import { Api } from "@overworld/sdk";
import type { Page } from "@playwright/test";
import type { PlayerDetails } from "../console/src/types.ts";
import { expect } from "./fixtures.ts";
import type { Server } from "./server.ts";
import { plainMap, testIn, writeWorld } from "./small-world.ts";

const test = testIn({
  "world.toml": `start_zones = ["meadow"]`,
  "meadow.tmx": plainMap("#00ff00"),
  "pond.tmx": plainMap("#0000ff"),
});
test.use({ viewport: { width: 1000, height: 480 } });

/** Signs an admin in, and returns an Api with the same login. */
async function signIn(page: Page, server: Server, binary: string): Promise<Api> {
  const api = new Api(server.url);
  await api.register("boss", "a long walk home");
  execFileSync(binary, ["admin", "promote", "boss", "--data", server.data]);
  await page.goto(`${server.url}/admin/`);
  await page.getByLabel("Account name").fill("boss");
  await page.getByLabel("Password").fill("a long walk home");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("navigation")).toBeVisible();
  return api;
}

test("the card acts once for each intent, and shows its errors", async ({ page, server, binary }) => {
  const api = await signIn(page, server, binary);
  const player = new Api(server.url);
  await player.guest();
  await player.createCharacter({ name: "Ana" });
  const held = async (id: string) =>
    (await api.json<PlayerDetails>("GET", "/api/admin/players/Ana")).items.find(({ item }) => item === id)
      ?.count;
  await page.goto(`${server.url}/admin/#view=players&name=Ana`);
  const card = page.getByRole("region", { name: "Ana" });
  const reply = card.getByRole("status");
  const button = (name: string) => card.getByRole("button", { name, exact: true });
  async function fill(item: string, count: number): Promise<void> {
    await card.getByLabel("Item", { exact: true }).fill(item);
    await card.getByLabel("Count").fill(`${count}`);
  }
  /** The second click comes after the response to the first, as it would with a real mouse. */
  async function doubleClick(name: string, answer: string, nameThen = name): Promise<void> {
    await button(name).click();
    await expect(reply).toContainText(answer);
    await button(nameThen).hover(); // The reply may have moved the button.
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  const sent: string[] = [];
  page.on("request", (request) => request.url().endsWith("/commands") && sent.push(request.postData() ?? ""));

  await test.step("a double click", async () => {
    await fill("wolf-pelt", 2);
    await doubleClick("Grant", "Granted");
    await doubleClick("Mute", "muted", "Unmute");
    await button("Ban").click();
    await expect(button("Unban")).toBeEnabled();
    expect(sent.map((body) => /"line":"(\w+)/.exec(body)?.[1])).toEqual(["grant", "mute", "ban"]);
    expect(await held("wolf-pelt")).toBe(2);
  });

  await test.step("an error is in view", async () => {
    await fill("moon", 1);
    await button("Grant").click();
    await expect(reply).toContainText("no item");
    await expect(reply).toBeInViewport({ ratio: 0.95 });
  });

  await test.step("a lost answer holds up no other grant, and repeating it gives nothing more", async () => {
    await page.route("**/commands", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await fill("cap", 1);
    await button("Grant").click();
    await expect(reply).toContainText("does not answer");
    await fill("dagger", 1);
    await button("Grant").click();
    await expect(reply).toContainText("Granted 1 dagger");
    await fill("cap", 1);
    await button("Grant").click();
    await expect(reply).toContainText("Nothing more");
    expect(await held("cap")).toBe(1);
  });

  await test.step("items are taken back, by name too", async () => {
    await fill("Pelt", 2);
    page.once("dialog", (dialog) => dialog.accept());
    await button("Take back").click();
    await expect(reply).toContainText("Took 2 wolf-pelt");
    expect(await held("wolf-pelt")).toBeUndefined();
  });

  await test.step("a failed poll keeps the page and what is typed in it", async () => {
    await card.getByLabel("Reason").fill("half a thought");
    await page.route("**/api/admin/**", (route) => route.abort());
    await expect(page.getByRole("alert").first()).toContainText("does not answer");
    await expect(card.getByRole("alert")).toBeVisible();
    await page.unrouteAll();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(card.getByLabel("Reason")).toHaveValue("half a thought");
  });

  await test.step("history says where it stops, goes on, and knows names", async () => {
    for (let i = 0; i < 100; i++) await api.command("grant Ana coins");
    await page.goto(`${server.url}/admin/#view=history&item=coins`);
    await expect(page.getByText("There are older rows")).toBeVisible();
    await page.getByRole("button", { name: "Older" }).click();
    await expect(page.getByRole("row")).toHaveText([/Time/, /kit/]);
    await page.getByLabel("Item", { exact: true }).fill("Healing potion");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("row")).toHaveText([/Time/, /Healing potion.*kit/]);
  });
});

test("an announcement arrives, and the map follows a reload and finds a player in any zone", async ({
  page,
  server,
  binary,
  worldFolder,
  visit,
}) => {
  const api = await signIn(page, server, binary);
  const ana = await visit();
  await ana.create("Ana", undefined, "meadow");
  const [zone, card] = [page.getByLabel("Zone", { exact: true }), page.getByRole("region", { name: "Ana" })];
  async function teleport(to: string): Promise<void> {
    await api.command(`teleport Ana ${to}`);
    await ana.press("Accept");
    await ana.arrivesIn(to);
  }
  /** Which of red, green and blue is strongest in a pixel near the map's centre. */
  const ground = () =>
    page.getByLabel("Map of the zone").evaluate((canvas: HTMLCanvasElement) => {
      const pixel = canvas
        .getContext("2d")
        ?.getImageData(canvas.width / 2 - 40, canvas.height / 2 + 30, 1, 1);
      const channels = [...(pixel?.data.slice(0, 3) ?? [])];
      return ["red", "green", "blue"][channels.indexOf(Math.max(...channels))];
    });

  await test.step("an announcement shows on any chat tab", async () => {
    await ana.page.keyboard.press("Enter"); // A screen this low shows the tabs only while the chat is open.
    await ana.page.getByRole("tab", { name: "Guild" }).click();
    await ana.page.keyboard.press("Escape");
    await api.command("announce The meadow turns red");
    await expect(ana.log).toContainText("The meadow turns red");
  });

  await test.step("a reload", async () => {
    await expect.poll(ground).toBe("green");
    writeWorld(worldFolder, { "meadow.tmx": plainMap("#ff0000") });
    await api.command("reload");
    await expect.poll(ground).toBe("red");
  });

  await test.step("a search", async () => {
    await ana.arrivesIn("meadow");
    await teleport("pond");
    await page.getByLabel("Find on this map").fill("ana");
    await page.getByRole("list", { name: "In other zones" }).getByRole("link", { name: "Ana" }).click();
    await expect(zone).toHaveValue("pond");
    await expect.poll(ground).toBe("blue");
    await expect(card).toBeVisible();
  });

  await test.step("the card links to the map, which follows the player to another zone", async () => {
    await page.goto(`${server.url}/admin/#view=players&name=Ana`);
    await page.getByRole("link", { name: "Show on the map" }).click();
    await expect(zone).toHaveValue("pond");
    await card.getByLabel("Reason").fill("half a thought");
    await teleport("meadow");
    await expect(zone).toHaveValue("meadow");
    await expect(card.getByLabel("Reason")).toHaveValue("half a thought");
  });
});

const markup = "<b>Keen</b>";
const scripted = testIn({
  "world.toml": `start_zones = ["meadow"]`,
  "meadow.tmx": plainMap("#00ff00"),
  "scripts/vault.star": `
notes = table("notes", owner = "by")

def enter(p):
    vault = p.holder("old vault", p.id)
    vault.give("coins", 30)
    vault.give("cap", data = {"name": "${markup}"})
    for i in range(102):
        notes.put("note %d" % (100 + i), {"by": p.id, "text": "${markup}"})

on("enter", enter)
`,
});

scripted(
  "rows and holders are browsed, and an instance is returned and destroyed",
  async ({ page, server, binary, visit }) => {
    const api = await signIn(page, server, binary);
    const ana = await visit();
    await ana.create("Ana", undefined, "meadow");
    await expect.poll(() => api.json("GET", "/api/admin/tables")).toEqual(["notes"]);
    const rows = page.getByRole("row");
    page.on("dialog", (dialog) => dialog.accept());

    await page.getByRole("link", { name: "Tables" }).click();
    await page.getByRole("button", { name: "Next" }).click();
    await expect(rows).toHaveText([/Key/, /note 200Ana.*<b>Keen/, /note 201/]);
    await page.getByLabel("Keys that begin with").fill("note 11");
    await page.keyboard.press("Enter");
    await expect(rows).toHaveCount(11);

    await page.getByRole("link", { name: "Holders" }).click();
    await expect(rows.last()).toContainText(`old vaultAna30 Coins${markup}`);
    await page.getByRole("button", { name: "Return" }).click();
    await expect(page.getByRole("main").getByRole("status")).toContainText("emptied: 1,");

    await page.goto(`${server.url}/admin/#view=players&name=Ana`);
    await page.getByRole("link", { name: markup }).click();
    const card = page.getByRole("region", { name: markup });
    await expect(card).toContainText("in the bag of Ana");
    await card.getByRole("button", { name: "Destroy" }).click();
    await expect(card).toContainText("It is destroyed.");
    await expect(rows).toHaveText([/Data/, /take/, /return/, /"name":"<b>Keen/]);
    await expect(page.locator("main b")).toHaveCount(0);
  },
);
