import { BodyKind } from "@overworld/sdk";
import { Graphics } from "pixi.js";
import { kindOf } from "../entities/kinds.ts";
import type { Game } from "../game.ts";
import type { BodyView } from "../scene/body-view.ts";
import type { Scene } from "../scene/scene.ts";
import { drawings } from "../ui/icon-drawings.ts";
import { outlined, palette, rowsOf } from "../ui/pixels.ts";
import { questContacts, type Sign } from "./quest-log.ts";

/** In screen px: one pixel of a mark, and the room under it for the name. */
const [pixel, lift] = [3, 20];

/** A mark's label is its sign. */
const marks = new WeakMap<BodyView, Graphics>();

export const hasQuestMark = (view: BodyView) => marks.has(view);

function drawMark(sign: Sign): Graphics {
  const rows = outlined(rowsOf(drawings[sign]));
  const mark = new Graphics({ label: sign, scale: pixel, y: -lift, roundPixels: true });
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      const colour = palette[letter];
      if (colour) mark.rect(x - (row.length >> 1), y - rows.length, 1, 1).fill(colour);
    }
  }
  return mark;
}

function setMark(view: BodyView, sign: Sign | undefined): void {
  if (marks.get(view)?.label === sign) return;
  marks.get(view)?.destroy();
  if (sign) marks.set(view, view.nameplate.addChild(drawMark(sign)));
  else marks.delete(view);
}

/** Shows "!" over whoever offers a quest, and "?" over whoever takes a finished one. */
export function showQuestMarks(game: Game, scene: Scene): void {
  const { world, scripts } = game;
  let signs = questContacts(world, scripts.quests.value);
  scene.onEnd(
    scripts.quests.watch((log) => {
      signs = questContacts(world, log);
    }),
  );
  scene.onFrame(() => {
    for (const view of scene.views.values()) {
      const contact = kindOf(world, view.body)?.id ?? (view.body.kind === BodyKind.FIXTURE && view.body.name);
      if (contact) setMark(view, signs.get(contact.toLowerCase()));
    }
  });
}
