import type { BodyKind, Vec } from "@overworld/sdk";

/** A figure as it is drawn. Points are in px of the screen. */
export interface Drawn {
  name: string;
  /** The sign over its head, or "". */
  mark: string;
  isSack: boolean;
  /** Where a click would hit it. Undefined if it is off the screen or covered. */
  spot: Vec | undefined;
}

/** What a player can see of the world. */
export interface Sight {
  figures: Drawn[];
  /** The figure that the arrow hangs over. */
  pointedAt: Drawn | undefined;
  /** Bare ground some steps along the arrow, or under it. */
  ahead: Vec | undefined;
}

/**
 * Runs in the page. It reads the next frame as it is drawn, and nothing of the map, the quests or the session.
 * `sack` is BodyKind.LOOT, which the page cannot import.
 */
export async function look(sack: BodyKind): Promise<Sight | undefined> {
  const scene = window.overworld?.scene.value;
  if (!scene) return undefined;
  await new Promise(requestAnimationFrame);
  if (scene !== window.overworld?.scene.value) return undefined;
  const { camera } = scene;
  // A touch browser sends a tap to a button that is merely near.
  const isOpen = ({ x, y }: Vec) =>
    [-12, 12].every((dx) =>
      [-12, 12].every((dy) => document.elementFromPoint(x + dx, y + dy)?.matches(".stage canvas")),
    );
  const hits = (point: Vec) => scene.bodyAt(camera.toWorld(point));

  const views = [...scene.views.values()].filter(({ figure }) => figure.ready);
  const figures = views.map(({ body, figure, nameplate }) => {
    const spots = [0.5, 0.85, 0.15].map((share) =>
      camera.toScreen({ x: figure.x, y: figure.y - share * figure.heightPx }),
    );
    return {
      name: body.name,
      mark: nameplate.getChildByLabel("offer") ? "!" : nameplate.getChildByLabel("handIn") ? "?" : "",
      isSack: body.kind === sack,
      spot: spots.find((point) => isOpen(point) && hits(point) === body),
    };
  });

  const arrow = scene.air.getChildByLabel("arrow");
  if (!arrow?.visible) return { figures, pointedAt: undefined, ahead: undefined };
  const hangs = arrow.pivot.x >= 0;
  const under = views
    .map(({ head }, i) => ({ i, aside: Math.abs(head.x - arrow.x), below: head.y - arrow.y }))
    .filter(({ aside, below }) => hangs && aside < 1 && below > 0 && below * camera.zoom < 80)
    .sort((a, b) => a.below - b.below)[0];
  const points = (hangs ? [0, 20, 40] : [170, 130, 90, 50]).flatMap((length) =>
    [0, 0.4, -0.4].map((turn) =>
      camera.toScreen({
        x: arrow.x + length * Math.cos(arrow.rotation + turn),
        y: arrow.y + length * Math.sin(arrow.rotation + turn) + (hangs ? 0 : 24),
      }),
    ),
  );
  return {
    figures,
    pointedAt: under && figures[under.i],
    ahead: points.find((point) => isOpen(point) && !hits(point)),
  };
}
