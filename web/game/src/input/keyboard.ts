import { type Dir, dirOf, type Stop, type Vec } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { registeredKeyFor } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { walkOnScreen } from "./walk.ts";

const [north, east, south, west] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];
const walkKeys: Record<string, Vec | undefined> = {
  KeyW: north,
  KeyD: east,
  KeyS: south,
  KeyA: west,
  ArrowUp: north,
  ArrowRight: east,
  ArrowDown: south,
  ArrowLeft: west,
};

export function walkLabels(): { code: string; label: string }[] {
  const labels = new Map([
    [north, t("walkUp")],
    [east, t("walkRight")],
    [south, t("walkDown")],
    [west, t("walkLeft")],
  ]);
  return Object.entries(walkKeys).map(([code, way]) => ({ code, label: (way && labels.get(way)) ?? "" }));
}

/** Maps the number pad's keys to their main keyboard equivalents. */
export function codeOf({ code }: KeyboardEvent): string {
  return code.replace("Numpad", "").replace(/^\d$/, "Digit$&");
}

function directionOf(held: Set<string>): Dir | undefined {
  const sum = (axis: keyof Vec) =>
    Math.sign([...held].reduce((n, code) => n + (walkKeys[code]?.[axis] ?? 0), 0));
  const way = { x: sum("x"), y: sum("y") };
  return way.x || way.y ? dirOf(way) : undefined;
}

/** Whether the focused control, or the browser, has its own use for a key. */
function isHandledElsewhere({
  target,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
  isComposing,
}: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || isComposing || (shiftKey && code === "Tab")) return true;
  if (code === "Escape" || !(target instanceof Element) || target === document.body) return false;
  if (target.matches("input, select, textarea")) return true;
  return code === "Tab" || (target.matches("button, summary") && (code === "Enter" || code === "Space"));
}

function press(game: Game, code: string): boolean {
  const { windows } = game;
  const toggled = code === "Escape" ? windows.front : undefined;
  if (!toggled && game.keys.some((key) => key.code === code && key.run() !== false)) return true;
  const spec = toggled ?? windows.all.find(({ key }) => key === code);
  if (spec) windows.toggle(spec.id);
  return spec !== undefined;
}

/** Handles the movement keys, and the keys that features and windows have registered. */
export function listenToKeyboard(game: Game): Stop {
  const held = new Set<string>();
  const steer = () => walkOnScreen(game, directionOf(held));
  const listening = new AbortController();
  const { signal } = listening;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || isHandledElsewhere(event)) return;
    const code = registeredKeyFor(codeOf(event));
    if (walkKeys[code]) {
      event.preventDefault();
      if (event.repeat && held.has(code)) return;
      held.add(code);
      steer();
    } else if (!event.repeat && press(game, code)) {
      event.preventDefault();
    }
  }

  // A browser window that loses the focus gets no keyup events.
  function releaseAll(): void {
    if (held.size === 0) return;
    held.clear();
    steer();
  }

  window.addEventListener("keydown", onKeyDown, { signal });
  window.addEventListener("keyup", (event) => held.delete(registeredKeyFor(codeOf(event))) && steer(), {
    signal,
  });
  window.addEventListener("blur", releaseAll, { signal });
  const stopWatching = game.scene.watch(() => held.size > 0 && steer());
  return () => {
    listening.abort();
    stopWatching();
  };
}
