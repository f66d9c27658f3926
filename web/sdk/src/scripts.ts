import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Body } from "./body.ts";
import type { Items } from "./items.ts";
import type { Session } from "./session.ts";
import type { Stay } from "./stay.ts";
import { distance, type WalkEnd } from "./walker.ts";
import { Emitter, type Watched } from "./watched.ts";
import type { Dialogue, QuestStanding, ScriptRequestSchema, Shop } from "./wire/script_pb.ts";
import type { Window } from "./wire/window_pb.ts";

/** Dialogue, shops, quests, hints, commands and windows: all that a world's scripts offer. */
export class Scripts extends Emitter<{ message: { name: string; data: unknown } }> {
  /** The open page, until it is answered or closed, or its speaker is out of reach. */
  readonly dialogue: Watched<Dialogue | undefined>;
  /** The shop that a script has opened, until `closeShop`, the next page, or its seller is out of reach. */
  readonly shop: Watched<Shop | undefined>;
  /** Every quest that is not locked. Undefined until the log has come. */
  readonly quests: Watched<QuestStanding[] | undefined>;
  /** The id of the one of the world's `scripts.hints` to show, or "". */
  readonly hint: Watched<string>;
  /**
   * The open windows, oldest first. One stays until either side closes it, its speaker is out of reach, or
   * the next welcome.
   */
  readonly windows: Watched<Window[]>;
  /** By window, the request to close it that has no answer yet. */
  readonly #closing = new Map<string, number>();

  constructor(
    private readonly session: Session,
    private readonly items: Items,
  ) {
    super();
    this.dialogue = session.track<"script", Dialogue | undefined>("script", undefined, (page, { kind }) => {
      if (kind.case !== "dialogue") return page;
      return kind.value.id === 0 ? undefined : kind.value;
    });
    this.shop = session.track<"script", Shop | undefined>("script", undefined, (shop, { kind }) => {
      if (kind.case === "shop") return kind.value;
      return kind.case === "dialogue" && kind.value.id !== 0 ? undefined : shop;
    });
    this.quests = session.track<"script", QuestStanding[] | undefined>(
      "script",
      undefined,
      (log, { kind }) => (kind.case === "quests" ? kind.value.quests : log),
    );
    this.hint = session.track<"script", string>("script", "", (hint, { kind }) =>
      kind.case === "profile" ? kind.value.hint : hint,
    );
    this.windows = session.track<"script", Window[]>("script", [], (open, { kind }) =>
      kind.case === "window" ? this.#withWindow(open, kind.value) : open,
    );
    session.on("welcome", () => this.#closing.clear());
    session.on("refusal", ({ request }) => this.#answered(request));
    session.on("script", ({ kind }) => {
      if (kind.case === "handled") this.#answered(kind.value);
      if (kind.case === "message") this.emit("message", { ...kind.value, data: JSON.parse(kind.value.data) });
    });
    session.on("beat", (stay) => {
      if (this.#outOfReach(stay, this.dialogue.value?.body)) this.close();
      if (this.#outOfReach(stay, this.shop.value?.body)) this.closeShop();
      for (const { id, body } of this.windows.value) if (this.#outOfReach(stay, body)) this.closeWindow(id);
    });
  }

  /** Walks up to a fixture or an entity, and does as `talk` does. */
  async approach(body: Body): Promise<WalkEnd> {
    const end = await this.items.reach(body);
    if (end === "arrived") this.talk(body);
    return end;
  }

  /** Talks to a fixture that is in reach, or uses or talks to an entity whose status is `usable`. */
  talk(body: Body): void {
    this.#send({ case: "talk", value: body.id });
  }

  choose(choice: number): void {
    const page = this.dialogue.value;
    if (page) this.#send({ case: "choose", value: { dialogue: page.id, choice } });
  }

  /** Answers a page that has a `question`. */
  answer(answer: string | number): void {
    const page = this.dialogue.value;
    if (page) this.#send({ case: "answer", value: { dialogue: page.id, text: String(answer) } });
  }

  close(): void {
    this.dialogue.value = undefined;
  }

  /** Buys from the open `shop`. Unlike a request of `Items`, it is not repeated after a reconnect. */
  buy(item: string, count = 1): void {
    const shop = this.shop.value;
    if (shop) this.#send({ case: "purchase", value: { shop: shop.id, item, count } });
  }

  closeShop(): void {
    this.shop.value = undefined;
  }

  /** Dismisses the present `hint` for good. The server then names the next one, if any waits. */
  endHint(): void {
    if (this.hint.value) this.#send({ case: "endHint", value: this.hint.value });
  }

  /** Opens one of the world's `scripts.menus`. It shows in `windows`. */
  openWindow(id: string): void {
    this.#send({ case: "openWindow", value: id });
  }

  /**
   * Presses a widget's `action`, with what the player has typed or chosen, by name. Returns the number of the
   * request, which its `handled` or Refusal carries. Until then the window takes no other press.
   */
  press(window: string, action: string, inputs: Record<string, string> = {}): number {
    return this.#send({ case: "press", value: { window, action, inputs } });
  }

  closeWindow(id: string): void {
    if (!this.windows.value.some((open) => open.id === id)) return;
    this.#closing.set(id, this.#send({ case: "closeWindow", value: id }));
    this.windows.value = this.windows.value.filter((open) => open.id !== id);
  }

  command(name: string, text: string): void {
    this.#send({ case: "command", value: { name, text } });
  }

  /** The server refuses it unless `data` has just the fields that the script declares. */
  send(name: string, data: Record<string, unknown> = {}): void {
    this.#send({ case: "message", value: { name, data: JSON.stringify(data) } });
  }

  #withWindow(open: Window[], next: Window): Window[] {
    // A redraw that crosses the request to close must not bring the window back.
    if (this.#closing.has(next.id)) return open;
    if (next.closed) return open.filter(({ id }) => id !== next.id);
    if (!open.some(({ id }) => id === next.id)) return [...open, next];
    return open.map((old) => (old.id === next.id ? next : old));
  }

  #answered(request: number): void {
    for (const [id, closing] of this.#closing) if (closing === request) this.#closing.delete(id);
  }

  #outOfReach({ picture, self }: Stay, body: number | undefined): boolean {
    const speaker = body ? picture.bodies.get(body) : self;
    const away = speaker ? distance(speaker.at(picture.tick), self.at(picture.tick)) : Infinity;
    return away > (this.items.inventory.value?.reach ?? 0);
  }

  #send(kind: MessageInitShape<typeof ScriptRequestSchema>["kind"]): number {
    return this.session.send({ case: "script", value: { kind } });
  }
}
