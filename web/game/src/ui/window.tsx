import "./window.css";
import type { Vec } from "@overworld/sdk";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, View } from "../game.ts";
import { t } from "../strings.ts";
import { followDrag } from "./drag.ts";
import { useWatched } from "./hooks.ts";
import { Icon } from "./icons.tsx";
import type { Place } from "./place-list.ts";
import { places, rememberPlace, shifted } from "./places.ts";
import type { WindowSpec } from "./windows.ts";

/** How far, in px, an arrow key moves a window. */
const step = 24;
const arrowSteps: Record<string, Vec | undefined> = {
  ArrowLeft: { x: -step, y: 0 },
  ArrowRight: { x: step, y: 0 },
  ArrowUp: { x: 0, y: -step },
  ArrowDown: { x: 0, y: step },
};

/** The frame of any window, with its title bar, by which it is moved. */
export function Window({ game, spec }: { game: Game; spec: WindowSpec<View> }) {
  const { windows } = game;
  const frame = useRef<HTMLElement>(null);
  const [dragged, setDragged] = useState<Place>();
  const remembered = useWatched(places).get(spec.id);
  const place = dragged ?? remembered;
  const depth = useWatched(windows.stacked).indexOf(spec.id);
  const raise = () => windows.raise(spec.id);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    focusWithin(element);
    // The style sheet needs the width to keep a moved window on the screen.
    const measure = () => element.style.setProperty("--width", `${element.offsetWidth}px`);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function drag(start: PointerEvent): void {
    const box = frame.current?.getBoundingClientRect();
    if (!box || start.button !== 0 || isCloseButton(start.target)) return;
    followDrag(start, {
      onMove: (by) => setDragged(shifted(box, by)),
      onDrop: (by) => rememberPlace(spec.id, shifted(box, by)),
      onEnd: () => setDragged(undefined),
    });
  }

  function nudge(event: KeyboardEvent): void {
    const [box, by] = [frame.current?.getBoundingClientRect(), arrowSteps[event.key]];
    if (!box || !(by || event.key === "Home")) return;
    event.preventDefault();
    rememberPlace(spec.id, by && shifted(box, by));
  }

  const placing = place && { "--x": `${place.x}px`, "--y": `${place.y}px`, "--height": `${place.height}px` };
  return (
    <section
      class={["panel window", spec.wide && "wide", place && "moved"].filter(Boolean).join(" ")}
      style={{ zIndex: depth + 1, ...placing }}
      role="dialog"
      aria-label={spec.title}
      tabIndex={-1}
      ref={frame}
      onPointerDownCapture={raise}
      onFocusIn={raise}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: The handle does the same by keyboard. */}
      <div class="title" onPointerDown={drag} onDblClick={() => rememberPlace(spec.id, undefined)}>
        <button
          type="button"
          class="handle"
          aria-label={t("dragWindow")}
          title={t("dragWindowHint")}
          onKeyDown={nudge}
        >
          <Icon name={spec.icon ?? "move"} />
        </button>
        <h2>{spec.title}</h2>
        <button type="button" class="close" aria-label={t("close")} onClick={() => windows.close(spec.id)}>
          <Icon name="close" />
        </button>
      </div>
      <div class="contents">
        <spec.View game={game} />
      </div>
    </section>
  );
}

function isCloseButton(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(".close");
}

/** Focuses a window as it opens, unless one of its controls has the focus or the player is typing. */
function focusWithin(window: HTMLElement): void {
  const focused = document.activeElement;
  if (!window.contains(focused) && !focused?.matches("input, textarea")) window.focus();
}
