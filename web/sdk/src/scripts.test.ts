import type { MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Combat } from "./combat.ts";
import { GameDay } from "./game-day.ts";
import { px } from "./geom/index.ts";
import { Items } from "./items.ts";
import { Scripts } from "./scripts.ts";
import { FakeServer, tile } from "./testing/server.ts";
import type { ScriptEventSchema } from "./wire/script_pb.ts";
import type { WorldInfo } from "./world.ts";

async function start() {
  const server = await FakeServer.start();
  const scripts = new Scripts(server.session, new Items(server.session));
  server.sendEvent({ case: "items", value: { kind: { case: "inventory", value: { reach: px(96) } } } });
  async function show(kind: MessageInitShape<typeof ScriptEventSchema>["kind"]): Promise<void> {
    server.sendEvent({ case: "script", value: { kind } });
    await server.run(100);
  }
  async function lastRequest() {
    await server.run(100);
    return server.received.at(-1)?.kind.value;
  }
  return { server, scripts, show, lastRequest };
}

test("an answer names the open page, and a number goes as its digits", async () => {
  const { scripts, show, lastRequest } = await start();
  await show({ case: "dialogue", value: { id: 4, question: { number: true, low: -5, high: 5 } } });
  scripts.answer(-3);
  expect(await lastRequest()).toMatchObject({ kind: { case: "answer", value: { dialogue: 4, text: "-3" } } });
});

test("a shop outlasts the end of a page, but not the next page", async () => {
  const { scripts, show, lastRequest } = await start();
  await show({ case: "shop", value: { id: 2 } });
  await show({ case: "dialogue", value: {} });
  scripts.buy("bread", 3);
  expect(await lastRequest()).toMatchObject({ kind: { value: { shop: 2, item: "bread", count: 3 } } });
  await show({ case: "dialogue", value: { id: 3 } });
  expect(scripts.shop.value).toBeUndefined();
});

test("a shop closes when the player walks away from its seller", async () => {
  const { server, scripts, show } = await start();
  server.addBody({ body: 2 }, tile(3, 2));
  await show({ case: "shop", value: { id: 1, body: 2 } });
  expect(scripts.shop.value?.id).toBe(1);
  void server.stay.walker.goTo(tile(2, 8));
  await server.run(3000);
  expect(scripts.shop.value).toBeUndefined();
});

test("a profile replaces the class's abilities, and a status changes a body's class", async () => {
  const { server, show } = await start();
  const combat = new Combat(server.session, { classes: [{ abilities: [0, 1] }] } as WorldInfo);
  expect(combat.abilities).toEqual([0, 1]);
  server.sendEvent({ case: "status", value: { body: 1, status: { class: 3 } } });
  await show({ case: "profile", value: { class: 2, abilities: [7] } });
  expect(combat.abilities).toEqual([7]);
  expect(server.stay.self.type).toBe(2);
});

test("the profile names the hint to show, and a dismissal names it back", async () => {
  const { scripts, show, lastRequest } = await start();
  await show({ case: "profile", value: { hint: "bag" } });
  expect(scripts.hint.value).toBe("bag");
  scripts.endHint();
  expect(await lastRequest()).toMatchObject({ kind: { case: "endHint", value: "bag" } });
  await show({ case: "profile", value: {} });
  expect(scripts.hint.value).toBe("");
});

test("the hour runs on from the server's, past midnight", async () => {
  const { server, show } = await start();
  const day = new GameDay(server.session, { time: { day_length_ms: 24_000 } } as WorldInfo);
  expect(day.hour).toBeUndefined();
  await show({ case: "time", value: { hour: 22 } });
  await server.run(5000);
  expect(day.hour).toBeCloseTo(3, 0);
});

test("a window is redrawn in its place, and a redraw that crosses its closing is dropped", async () => {
  const { server, scripts, show, lastRequest } = await start();
  const titles = () => scripts.windows.value.map(({ title }) => title);
  await show({ case: "window", value: { id: "a", title: "A" } });
  await show({ case: "window", value: { id: "b", title: "B" } });
  await show({ case: "window", value: { id: "a", title: "A2" } });
  expect(titles()).toEqual(["A2", "B"]);
  const pressed = scripts.press("a", "go", { name: "x" });
  expect(await lastRequest()).toMatchObject({ kind: { value: { action: "go", inputs: { name: "x" } } } });

  scripts.closeWindow("a");
  await show({ case: "window", value: { id: "a", title: "A3" } });
  expect(titles()).toEqual(["B"]);
  await show({ case: "handled", value: pressed + 1 });
  await show({ case: "window", value: { id: "a", title: "A4" } });
  await show({ case: "window", value: { id: "b", closed: true } });
  expect(titles()).toEqual(["A4"]);

  server.addBody({ body: 2 }, tile(3, 2));
  await show({ case: "window", value: { id: "c", title: "C", body: 2 } });
  expect(titles()).toEqual(["A4", "C"]);
  void server.stay.walker.goTo(tile(2, 8));
  await server.run(3000);
  expect(titles()).toEqual(["A4"]);
  expect(server.received.map(({ kind }) => kind.value)).toContainEqual(
    expect.objectContaining({ kind: { case: "closeWindow", value: "c" } }),
  );
});
