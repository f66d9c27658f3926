import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";

interface WorldWindow {
  /** Using the id of a built-in window replaces that window. */
  id: string;
  title: string;
  key?: string;
  /** Fills the window each time that it opens. It may return a function to call when it closes. */
  render(element: HTMLElement): unknown;
}

/**
 * The API that is passed to the default export of each of a world's modules. docs/makers/windows.md describes it.
 */
function moduleApi(game: Game) {
  const { windows, scripts, items } = game;
  return {
    world: game.world,
    addWindow: (spec: WorldWindow) => windows.add({ ...spec, View: () => h(Mounted, spec) }),
    open: (id: string) => windows.open(id),
    close: (id: string) => windows.close(id),
    toast: (text: string) => game.toast(text),
    send: (name: string, data?: Record<string, unknown>) => scripts.send(name, data),
    on: (wanted: string, listener: (data: unknown) => void) =>
      scripts.on("message", ({ name, data }) => name === wanted && listener(data)),
    items,
    scripts,
    session: game.session,
  };
}

export type ModuleApi = ReturnType<typeof moduleApi>;

function Mounted({ render }: WorldWindow) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const stop = element.current && render(element.current);
    return () => typeof stop === "function" && stop();
  }, [render]);
  return <div ref={element} data-repeats />;
}

/** Loads the world's modules and styles. A module that fails is logged and skipped. */
export async function loadWorldWindows(game: Game): Promise<void> {
  const api = moduleApi(game);
  const version = game.world.scripts.windows_version;
  // A module cannot be unloaded, so reload the page when the modules change.
  game.session.on("content", ({ scripts }) => scripts.windows_version !== version && location.reload());
  for (const path of game.world.scripts.windows) {
    const href = `${game.session.api.base}/assets/${path.split("/").map(encodeURIComponent).join("/")}?${version}`;
    if (/\.css$/i.test(path)) {
      addStyles(href);
      continue;
    }
    try {
      const module: { default?: (game: typeof api) => unknown } = await import(href);
      await module.default?.(api);
    } catch (error) {
      game.log(t("windowFailed", { path, error: String(error) }));
    }
  }
}

function addStyles(href: string): void {
  if (document.querySelector(`link[href="${href}"]`)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
