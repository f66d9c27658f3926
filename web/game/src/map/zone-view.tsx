import { type Area, Projection, pictureOf, type Stay, type Vec, type ZoneMap } from "@overworld/sdk";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { ErrorMessage } from "../ui/components.tsx";
import { followDrag } from "../ui/drag.ts";
import { usePolled, useWatched } from "../ui/hooks.ts";
import { Icon } from "../ui/icons.tsx";
import { declutter } from "./declutter.ts";
import { fixedMarks, type Mark, movingMarks, walkUpTo } from "./marks.ts";
import { terrainOf } from "./terrain.ts";

const maxZoom = 8;
const pollMs = 300;

interface Props {
  game: Game;
  map: ZoneMap;
  /** Set if the player is in this zone. */
  stay: Stay | undefined;
}

/** One zone, whole. It can be enlarged, and is then scrolled or dragged. */
export function ZoneView({ game, map, stay }: Props) {
  const view = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [zoom, setZoom] = useState(1);
  const area = pictureOf(map);
  const scale = zoom * Math.min(room.width / area.width, room.height / area.height);
  const size = { width: Math.floor(area.width * scale), height: Math.floor(area.height * scale) };
  const sheet = new Sheet(map, area, scale);
  const dragged = useRef(false);

  useLayoutEffect(() => {
    const element = view.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setRoom({ width: element.offsetWidth, height: element.offsetHeight }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const middle = stay ? sheet.pointOf(stay.predictor.at) : { x: size.width / 2, y: size.height / 2 };
    view.current?.scrollTo(middle.x - room.width / 2, middle.y - room.height / 2);
  }, [zoom]);

  // A finger scrolls by itself.
  function pan(start: PointerEvent & { currentTarget: Element }): void {
    const element = start.currentTarget;
    const { scrollLeft, scrollTop } = element;
    dragged.current = false;
    if (start.pointerType !== "mouse" || start.target === element) return;
    followDrag(start, {
      onMove({ x, y }) {
        dragged.current = true;
        element.scrollTo(scrollLeft - x, scrollTop - y);
      },
    });
  }

  function walk({ offsetX: x, offsetY: y }: MouseEvent): void {
    if (stay && !dragged.current) void game.awaitWalk(stay.walker.goTo(sheet.groundAt({ x, y })));
  }

  return (
    <div class="zone-view">
      {/* biome-ignore lint/a11y/useSemanticElements: It is no form. */}
      <div
        class={zoom > 1 ? "viewport zoomed" : "viewport"}
        role="group"
        aria-label={t("mapOf", { zone: map.title || map.name })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard must reach it.
        tabIndex={0}
        ref={view}
        onPointerDown={pan}
        onKeyDown={(event) => event.key.startsWith("Arrow") && zoom > 1 && event.stopPropagation()}
      >
        <div class="chart" style={{ width: `${size.width}px`, height: `${size.height}px` }}>
          <Terrain game={game} map={map} onClick={walk} />
          {scale > 0 && <FixedMarks {...{ game, map, stay, sheet, size }} />}
          {scale > 0 && stay && <MovingMarks game={game} stay={stay} sheet={sheet} />}
        </div>
      </div>
      <div class="zoom" data-repeats>
        <button
          type="button"
          aria-label={t("mapZoomIn")}
          aria-disabled={zoom === maxZoom}
          onClick={() => setZoom(Math.min(maxZoom, 2 * zoom))}
        >
          +
        </button>
        <button
          type="button"
          aria-label={t("mapZoomOut")}
          aria-disabled={zoom === 1}
          onClick={() => setZoom(Math.max(1, zoom / 2))}
        >
          −
        </button>
      </div>
    </div>
  );
}

/** Converts between the ground and px of the map as it is shown. */
class Sheet {
  readonly #projection: Projection;

  constructor(
    map: ZoneMap,
    private readonly area: Area,
    readonly scale: number,
  ) {
    this.#projection = new Projection(map);
  }

  pointOf(ground: Vec): Vec {
    const { x, y } = this.#projection.toPicture(ground);
    return { x: Math.round((x - this.area.x) * this.scale), y: Math.round((y - this.area.y) * this.scale) };
  }

  groundAt({ x, y }: Vec): Vec {
    return this.#projection.toGround({ x: x / this.scale + this.area.x, y: y / this.scale + this.area.y });
  }
}

function Terrain({ game, map, onClick }: { game: Game; map: ZoneMap; onClick(event: MouseEvent): void }) {
  const holder = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"loading" | "drawn" | "failed">("loading");
  useEffect(() => {
    const { canvas, finished } = terrainOf(game.session.api, game.world.content, map);
    holder.current?.replaceChildren(canvas);
    finished.then(
      () => setState("drawn"),
      () => setState("failed"),
    );
  }, [game, map]);
  return (
    <>
      {/* biome-ignore lint/a11y: The keyboard walks by the marks, which are buttons. */}
      <div class="terrain" ref={holder} aria-busy={state === "loading"} onClick={onClick} />
      <ErrorMessage text={state === "failed" ? t("mapFailed") : ""} />
    </>
  );
}

interface FixedProps extends Props {
  sheet: Sheet;
  size: { width: number; height: number };
}

function FixedMarks({ game, map, stay, sheet, size }: FixedProps) {
  const quests = useWatched(game.scripts.quests);
  const placed = useMemo(() => {
    const spots = fixedMarks(game, map).map((mark) => ({
      ...mark,
      point: sheet.pointOf(mark.at),
      hasIcon: !!mark.icon,
    }));
    return declutter(spots, size);
  }, [map, map.objects, quests, sheet.scale]);
  const walkTo = (mark: Mark) => stay && (mark.go ?? (() => walkUpTo(game, mark.at)));
  return (
    <>
      {placed.map((mark, i) => (
        <MarkView key={i} mark={mark} point={mark.point} nameAt={mark.nameAt} onPress={walkTo(mark)} />
      ))}
    </>
  );
}

function MovingMarks({ game, stay, sheet }: { game: Game; stay: Stay; sheet: Sheet }) {
  const marks = usePolled(() => movingMarks(game, stay), pollMs);
  return (
    <>
      {marks.map((mark, i) => (
        <MarkView key={i} mark={mark} point={sheet.pointOf(mark.at)} nameAt={{ x: 0, y: -14 }} />
      ))}
    </>
  );
}

interface MarkProps {
  mark: Mark;
  point: Vec;
  nameAt: Vec | undefined;
  onPress?: (() => unknown) | undefined;
}

function MarkView({ mark: { icon, name, label }, point, nameAt, onPress }: MarkProps) {
  const shared = {
    class: `mark ${icon ?? "label"}`,
    style: { left: `${point.x}px`, top: `${point.y}px` },
    "aria-label": label,
    title: label,
    children: (
      <>
        {icon && <Icon name={icon} />}
        {name && nameAt && (
          <span style={{ marginLeft: `${nameAt.x}px`, marginTop: `${nameAt.y}px` }}>{name}</span>
        )}
      </>
    ),
  };
  return onPress && icon ? (
    <button type="button" onClick={onPress} {...shared} />
  ) : (
    <div role="img" {...shared} />
  );
}
