import {
  type Body,
  Combat,
  Contacts,
  Items,
  Scripts,
  type Session,
  Social,
  type Stay,
  Travel,
  type Vec,
  type WalkEnd,
  Watched,
  type WorldInfo,
} from "@overworld/sdk";
import type { ComponentType } from "preact";
import { ItemLinks } from "./chat/item-links.ts";
import { HotbarSlots } from "./hotbar/slots.ts";
import type { Goods } from "./items/catalogue.ts";
import { Requests } from "./network/requests.ts";
import type { Scene } from "./scene/scene.ts";
import { t } from "./strings.ts";
import { Windows } from "./ui/windows.ts";

/** A part of the game, such as chat. It is called once for each session, and registers what it adds. */
export type Feature = (game: Game) => void;

export type View = ComponentType<{ game: Game }>;

/** Where a panel is placed: "left" under the player's frame, "centre" for prompts, "bottom" by the hotbar. */
export type Slot = "left" | "top" | "right" | "centre" | "bottom" | "corner";

export interface Key {
  /** A KeyboardEvent.code, which identifies a physical key in any keyboard layout. */
  code: string;
  label: string;
  /** Returns false to leave the key to the browser. */
  run(): unknown;
}

export interface Command {
  /** The command's names, without the slash. */
  names: string[];
  usage: string;
  /** Its text goes over HTTP, so it may be longer than a line of chat. */
  overHttp?: boolean;
  /** `rest` is the text after the name. Return false to show the usage. */
  run(rest: string): unknown;
}

/** Something to do to a body. */
export interface BodyAction {
  applies(body: Body): boolean;
  run(body: Body): unknown;
}

/** A piece of a line in the chat log: text, or an item that shows as a link. */
export type LinePart = string | Goods;

export interface LogLine {
  id: number;
  /** The line's CSS class, which sets its colour. */
  kind: string;
  prefix: string;
  text: string;
  /** Set in place of `text` on a line that may have links. */
  parts?: LinePart[];
  /** The line shows on every chat tab. */
  everyTab: boolean;
}

/** Older lines are dropped, so that the log's cost does not grow over a long session. */
const maxLogLines = 200;
const maxToasts = 3;
const toastMs = 4000;

/** The state that a session's features share, and the lists in which they register their UI and controls. */
export class Game {
  readonly travel: Travel;
  readonly combat: Combat;
  readonly contacts: Contacts;
  readonly items: Items;
  readonly scripts: Scripts;
  readonly social: Social;
  readonly requests: Requests;
  readonly links: ItemLinks;
  readonly hotbar: HotbarSlots;
  readonly windows = new Windows<View>();
  /** The zone on the screen, once its art has loaded. */
  readonly scene = new Watched<Scene | undefined>(undefined);
  /** How much of the latest zone has loaded, from 0 to 1. */
  readonly loaded = new Watched(0);
  /** Called on entering a zone. The loading screen counts their promises, and waits briefly for them. */
  readonly zoneLoaders: ((stay: Stay) => Promise<unknown>[])[] = [];

  /** Extra buttons, beside those that open windows. */
  readonly buttons: View[] = [];
  readonly panels: { slot: Slot; View: View }[] = [];
  /** More sections of the settings window. */
  readonly settings: View[] = [];
  readonly keys: Key[] = [];
  readonly commands: Command[] = [];
  /** What a click on a body does. The first that applies is run; with none, the body becomes the target. */
  readonly bodyClicks: BodyAction[] = [];
  /** Tried before a click on the ground starts a walk. A handler returns true if it used the click. */
  readonly groundClicks: ((at: Vec) => boolean)[] = [];
  /** Buttons under the target's frame. */
  readonly targetActions: (BodyAction & { label: string })[] = [];

  readonly lines = new Watched<LogLine[]>([]);
  readonly toasts = new Watched<LogLine[]>([]);
  #lineCount = 0;

  constructor(
    readonly session: Session,
    readonly world: WorldInfo,
  ) {
    this.requests = new Requests(session);
    this.travel = new Travel(session);
    this.combat = new Combat(session, world);
    this.hotbar = new HotbarSlots(session, world, this.combat);
    this.contacts = new Contacts(session);
    this.items = new Items(session);
    this.links = new ItemLinks(world, this.items);
    this.scripts = new Scripts(session, this.items);
    this.social = new Social(session, world);
  }

  /** Calls `decorate` with each zone's scene, to draw in it. */
  onScene(decorate: (scene: Scene) => void): void {
    this.scene.watch((scene) => scene && decorate(scene));
  }

  /** Adds a line to the chat log. Notices and refusals show on every tab. */
  log(
    text: string | LinePart[],
    kind = "notice",
    prefix = "",
    everyTab = kind === "notice" || kind === "refusal",
  ): void {
    const content = typeof text === "string" ? { text } : { text: "", parts: text };
    const line = { id: this.#lineCount++, kind, prefix, everyTab, ...content };
    this.lines.value = [...this.lines.value, line].slice(-maxLogLines);
  }

  /**
   * Shows a short message in the middle of the screen. Refusals from the server are shown this way
   * automatically.
   */
  toast(text: string, kind: "refusal" | "news" | "zone" = "news"): void {
    const toast = { id: this.#lineCount++, kind, prefix: "", text, everyTab: false };
    this.toasts.value = [...this.toasts.value.filter((old) => old.text !== text), toast].slice(-maxToasts);
    setTimeout(() => {
      this.toasts.value = this.toasts.value.filter((other) => other !== toast);
    }, toastMs);
  }

  /** Waits for a walk, and shows a toast if there is no path. Resolves to whether the player arrived. */
  async awaitWalk(walk: Promise<WalkEnd>): Promise<boolean> {
    const end = await walk;
    if (end === "unreachable") this.toast(t("noWay"), "refusal");
    return end === "arrived";
  }

  /** Does what a click on a body does. */
  use(body: Body): void {
    const action = this.bodyClicks.find((click) => click.applies(body));
    if (action) action.run(body);
    else this.combat.select(body);
  }
}
