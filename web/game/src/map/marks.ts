import {
  BodyKind,
  center,
  distance,
  type MapObject,
  type Stay,
  type Vec,
  type ZoneMap,
} from "@overworld/sdk";
import type { Game } from "../game.ts";
import { currentGoal } from "../hints/goal.ts";
import { shownName } from "../language/language.ts";
import { questContacts, type Sign } from "../scripts/quest-log.ts";
import { t } from "../strings.ts";
import type { IconName } from "../ui/icons.tsx";

export interface Mark {
  /** In units. */
  at: Vec;
  /** A mark without one is a label. */
  icon?: IconName;
  /** Written beside it. */
  name: string;
  /** What a screen reader says, and the tooltip. */
  label: string;
  /** Walks there. Without it, a press walks to the mark's own position. */
  go?(): unknown;
}

/** A goal may lie in hundreds of places. The nearest are marked. */
const maxGoals = 20;
const keeperClasses = ["npc", "merchant", "smith", "warehouse", "tavern", "bind"];

export function questGivers({ world, scripts }: Game): Map<string, Sign> {
  return questContacts(world, scripts.quests.value);
}

/** What stands still on a map, the most important first. */
export function fixedMarks(game: Game, map: ZoneMap): Mark[] {
  const givers = questGivers(game);
  const links = map.links.filter(({ target_title }) => target_title);

  function markOf(object: MapObject): Mark | [] {
    const kind = object.class === "entity" ? object.props.kind?.toLowerCase() : undefined;
    if (!kind && !keeperClasses.includes(object.class)) return [];
    const errand = givers.get(kind ?? object.name.toLowerCase());
    const name = kind
      ? (game.world.entities?.find(({ id }) => id === kind)?.name ?? "")
      : shownName(object.name);
    const at = center(object.bounds);
    const go = () => walkUpTo(game, at);
    if (errand)
      return {
        at,
        go,
        name,
        icon: errand,
        label: t(errand === "offer" ? "mapOffer" : "mapHandIn", { name }),
      };
    return name && !kind ? { at, go, name, icon: "keeper", label: name } : [];
  }

  const people = map.objects.flatMap(markOf);
  return [
    ...people.filter(({ icon }) => icon !== "keeper"),
    ...links.map((link) => ({
      at: center(link.bounds),
      icon: "link" as const,
      name: link.target_title,
      label: t("mapLink", { zone: link.target_title }),
      go: () => game.awaitWalk(game.travel.useLink(link)),
    })),
    // A signpost at a link would say its name a second time.
    ...map.objects
      .filter(
        (object) => object.class === "label" && !links.some((link) => link.target_title === object.name),
      )
      .map(({ name, bounds }) => ({ at: center(bounds), name, label: name })),
    ...people.filter(({ icon }) => icon === "keeper"),
  ];
}

export function walkUpTo(game: Game, at: Vec): void {
  const range = game.items.inventory.value?.reach ?? 0;
  const walk = game.session.stay.value?.walker.approach({ where: () => at, range });
  if (walk) void game.awaitWalk(walk);
}

/** The goal, the corpses, the party members in sight and the player, from the bottom of the pile to the top. */
export function movingMarks(game: Game, { picture, predictor, self }: Stay): Mark[] {
  const goal = currentGoal(game);
  const party = game.social.party.roster.value?.members.map(({ name }) => name) ?? [];
  const members = [...picture.bodies.values()].filter(
    (body) => body.kind === BodyKind.PLAYER && body !== self && party.includes(body.name),
  );
  const byDistance = (a: Vec, b: Vec) => distance(a, predictor.at) - distance(b, predictor.at);
  const mark = (icon: IconName, at: Vec, label: string, name = "") => ({ icon, at, label, name });
  return [
    ...(goal?.at ?? [])
      .toSorted(byDistance)
      .slice(0, maxGoals)
      .map((at) => mark("goal", at, t("mapGoal"))),
    ...(game.items.corpses.value?.places ?? []).flatMap(({ body, at }) =>
      body && at ? mark("corpse", at, t("mapCorpse")) : [],
    ),
    ...members.map((body) => mark("member", body.at(picture.tick), body.name, body.name)),
    mark("self", predictor.at, t("you")),
  ];
}
