import { BodyKind } from "@overworld/sdk";
import type { Text } from "pixi.js";
import { kindOf } from "../entities/kinds.ts";
import type { Game } from "../game.ts";
import type { BodyView } from "../scene/body-view.ts";
import { outlinedText } from "../scene/outlined-text.ts";
import type { Scene } from "../scene/scene.ts";
import { contactOf, entries } from "./quest-log.ts";

const signs: Record<string, string | undefined> = { new: "!", ready: "?" };
const gold = 0xffd84a;
const fontSize = 26;
/** Room for the name, in screen px. */
const lift = 20;

const marks = new WeakMap<BodyView, Text>();

export const hasQuestMark = (view: BodyView) => marks.get(view)?.visible ?? false;

/** The mark for each quest giver, by lower-case name. "?" has priority over "!". */
function signsOfGivers({ world, scripts }: Game): Map<string, string> {
  const marked = entries(world, scripts.quests.value).flatMap((entry) => {
    const [contact, sign] = [contactOf(entry), signs[entry.status]];
    return contact && sign ? [[contact.toLowerCase(), sign] as const] : [];
  });
  return new Map(marked.reverse());
}

/** Shows "!" over whoever offers a quest, and "?" over whoever takes a finished one. */
export function showQuestMarks(game: Game, scene: Scene): void {
  let wanted = signsOfGivers(game);
  scene.onEnd(
    game.scripts.quests.watch(() => {
      wanted = signsOfGivers(game);
    }),
  );

  function addMark(view: BodyView): Text {
    const mark = view.nameplate.addChild(
      Object.assign(outlinedText("", gold, fontSize), { label: "quest mark" }),
    );
    mark.y = -lift;
    marks.set(view, mark);
    return mark;
  }

  scene.onFrame(() => {
    for (const view of scene.views.values()) {
      const giver =
        kindOf(game.world, view.body)?.id ?? (view.body.kind === BodyKind.FIXTURE && view.body.name);
      if (!giver) continue;
      const sign = wanted.get(giver.toLowerCase());
      const mark = marks.get(view) ?? (sign ? addMark(view) : undefined);
      if (!mark) continue;
      mark.visible = sign !== undefined;
      mark.text = sign ?? "";
    }
  });
}
