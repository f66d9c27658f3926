// Replays proto/vectors/exchanges, which docs/programmers/other-clients.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { expect, onTestFinished, test, vi } from "vitest";
import { Api } from "./api.ts";
import { Items } from "./items.ts";
import { Session } from "./session.ts";
import { Travel } from "./travel.ts";
import { type ClientMessage, ClientMessageSchema, type Frame, FrameSchema } from "./wire/play_pb.ts";

type Act =
  | { do: "enter"; token: string; character: number }
  | { do: "say"; text: string }
  | { do: "drop"; slot: number; item: string; count: number };

interface Step {
  serve?: Record<string, unknown>;
  act?: Act;
  send?: string;
  receive?: string;
  break?: boolean;
  expect?: object;
}

interface Socket {
  readyState: number;
  onopen?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;
  onclose?: (event: { code: number; reason: string }) => void;
  send(bytes: Uint8Array): void;
  close(): void;
}

/** The server's side of a recording. */
class Replay {
  readonly served: Record<string, unknown> = {};
  readonly sent: { message: ClientMessage; socket: Socket }[] = [];
  socket: Socket | undefined;
  #tick = 0;
  /** From the recording's request numbers and keys to the client's own. */
  readonly #requests = new Map<number, number>();
  readonly #keys = new Map<bigint, bigint>();

  constructor() {
    const sockets = Object.assign(class {}, { OPEN: 1 });
    vi.stubGlobal("WebSocket", new Proxy(sockets, { construct: () => this.#accept() }));
    vi.stubGlobal("fetch", async (url: URL) => Response.json(this.served[url.pathname]));
  }

  async awaitMessage(recorded: string): Promise<void> {
    const want = fromBinary(ClientMessageSchema, Buffer.from(recorded, "base64"));
    const { message, socket } = await vi.waitUntil(() => this.sent.shift(), patience);
    this.#requests.set(want.request, message.request);
    want.request = message.request;
    if (want.kind.case === "items" && message.kind.case === "items") {
      const key = this.#keys.get(want.kind.value.key) ?? (message.kind.value.key || 1n);
      this.#keys.set(want.kind.value.key, key);
      want.kind.value.key = key;
    }
    expect(message).toEqual(want);
    expect(socket !== this.socket, "a Hello, and nothing else, opens a socket").toBe(
      want.kind.case === "hello",
    );
    this.socket = socket;
  }

  deliver(recorded: string): void {
    const frame = fromBinary(FrameSchema, Uint8Array.from(Buffer.from(recorded, "base64")));
    for (const { kind } of frame.events) {
      const inner = kind.case === "items" || kind.case === "travel" ? kind.value.kind : kind;
      if (inner.case === "receipt") inner.value.key = this.#keys.get(inner.value.key) ?? 0n;
      if (
        inner.case === "receipt" ||
        inner.case === "refusal" ||
        inner.case === "ticket" ||
        inner.case === "departed"
      )
        inner.value.request = this.#requests.get(inner.value.request) ?? 0;
    }
    this.#tick = frame.tick;
    write(this.socket, frame);
  }

  #accept(): Socket {
    const socket: Socket = {
      readyState: 1,
      close: () => {},
      send: (bytes) => {
        const message = fromBinary(ClientMessageSchema, bytes);
        const { kind } = message;
        if (kind.case === "ping") setTimeout(() => this.#pong(socket, kind.value.nonce));
        else if (kind.case !== "move") this.sent.push({ message, socket });
      },
    };
    setTimeout(() => socket.onopen?.());
    return socket;
  }

  #pong(socket: Socket, nonce: number): void {
    write(
      socket,
      create(FrameSchema, { tick: this.#tick, events: [{ kind: { case: "pong", value: { nonce } } }] }),
    );
  }
}

function write(socket: Socket | undefined, frame: Frame): void {
  socket?.onmessage?.({ data: toBinary(FrameSchema, frame) });
}

/** A program on the SDK. */
class Player {
  readonly #items: Items;
  readonly #chat: string[] = [];
  #dropped = 0;

  constructor(readonly session: Session) {
    new Travel(session);
    this.#items = new Items(session);
    session.on("chat", ({ from, text }) => this.#chat.push(`${from}: ${text}`));
  }

  async act(act: Act): Promise<void> {
    if (act.do === "say") this.session.send({ case: "say", value: { text: act.text } });
    if (act.do !== "drop") return;
    const pick = { slot: act.slot, item: act.item, count: BigInt(act.count) };
    if (await this.#items.ask({ case: "drop", value: pick })) this.#dropped++;
  }

  picture(): object | undefined {
    const picture = this.session.stay.value?.picture;
    if (!picture) return undefined;
    const bodies = [...picture.bodies.values()].sort((a, b) => a.id - b.id);
    const stacks = this.#items.inventory.value?.stacks ?? [];
    return {
      zone: picture.welcome.zone,
      tick: picture.tick,
      bodies: bodies.map((body) => {
        const { id, name, facing, status } = body;
        return { body: id, name, ...body.at(picture.tick), facing, solid: status?.solid ?? false };
      }),
      items: Object.fromEntries(stacks.map(({ item }) => [item, this.#items.count(item)])),
      chat: this.#chat,
      dropped: this.#dropped,
    };
  }
}

const patience = { timeout: 10_000, interval: 5 };
const folder = new URL("../../../proto/vectors/exchanges/", import.meta.url);

test.each(readdirSync(folder))("the recorded exchange %s", { timeout: 60_000 }, async (name) => {
  const steps: Step[] = JSON.parse(readFileSync(new URL(name, folder), "utf8"));
  const replay = new Replay();
  let player: Player | undefined;
  onTestFinished(() => {
    player?.session.leave();
    vi.unstubAllGlobals();
  });
  for (const step of steps) {
    if (step.serve) Object.assign(replay.served, step.serve);
    else if (step.send) await replay.awaitMessage(step.send);
    else if (step.receive) replay.deliver(step.receive);
    else if (step.break) replay.socket?.onclose?.({ code: 1006, reason: "" });
    else if (step.act?.do === "enter") {
      const api = new Api("http://127.0.0.1", step.act.token);
      player = new Player(new Session(api, step.act.character, await api.world()));
    } else if (step.act) void player?.act(step.act);
    else await vi.waitFor(() => expect(player?.picture()).toEqual(step.expect), patience);
  }
  expect(replay.sent).toEqual([]);
});
