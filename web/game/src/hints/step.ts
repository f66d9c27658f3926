import { center, distance, type MapLink, type MapObject, type Stay, type WorldInfo } from "@overworld/sdk";
import { shownName } from "../language/language.ts";
import { contactName, contactOf, type Entry, goalText, nextGoal } from "../scripts/quest-log.ts";
import { t } from "../strings.ts";
import { mobsFor, namesIn, type Route, routeToGiver, routeToLocations, routeToMobs } from "./route.ts";

/** What the player should do next, and where. */
export interface Step {
  text: string;
  /** Where it is done. */
  zone: string;
  /** The link to take, if that is another zone. */
  link?: MapLink | undefined;
  /** Where to go in this zone. */
  objects: MapObject[];
  /** What to look for in this zone, in lower case: entities' kinds and names, and mobs' ids. */
  names: string[];
  /** Whether it is done by talking to someone, or by defeating mobs. */
  action?: "talk" | "fight" | undefined;
}

export function nearestOf<T extends MapLink | MapObject>({ predictor }: Stay, things: T[]): T | undefined {
  const away = ({ bounds }: T) => distance(center(bounds), predictor.at);
  return things.toSorted((a, b) => away(a) - away(b))[0];
}

const isSpawnOf = (mobs: string[], o: MapObject) =>
  o.class === "spawn" && mobs.includes(o.props.mob?.toLowerCase() ?? "");

function objectsNamed({ map }: Stay, names: string[]): MapObject[] {
  const named = map.objects.filter(
    (o) =>
      names.includes(o.name.toLowerCase()) ||
      isSpawnOf(names, o) ||
      (o.class === "entity" && names.includes(o.props.kind?.toLowerCase() ?? "")),
  );
  // A label often repeats the name of what stands beside it.
  const things = named.filter((o) => o.class !== "label");
  return things.length > 0 ? things : named;
}

/** The step that is done in this zone, or else the way there. Without a route, there is only its text. */
function follow(stay: Stay, route: Route | undefined, here: Omit<Step, "zone">): Step {
  const { zone = stay.map.name, via } = route ?? {};
  if (!via) return { ...here, zone };
  const links = stay.map.links.filter(({ target }) => target === via);
  return { text: here.text, zone, link: nearestOf(stay, links), objects: [], names: [] };
}

function toContact(world: WorldInfo, stay: Stay, entry: Entry): Step {
  const [contact, zone] = [contactOf(entry).toLowerCase(), stay.map.name];
  const where = entry.quest.where?.[contact];
  const name = contactName(world, contactOf(entry));
  return follow(stay, where ? routeToLocations(world, zone, where) : routeToGiver(world, zone, contact), {
    text: t(entry.status === "ready" ? "hintHandIn" : "hintGiver", { name }),
    objects: objectsNamed(stay, where ? namesIn(world, zone, where) : [contact]),
    names: [contact],
    action: "talk",
  });
}

/** The next step of a quest that is new, active or ready. */
export function questStep(world: WorldInfo, stay: Stay, entry: Entry): Step {
  const goal = nextGoal(entry);
  if (!goal) return toContact(world, stay, entry);
  const [zone, mobs] = [stay.map.name, mobsFor(world, goal)];
  const text = t("hintGoal", { goal: goalText(world, goal) });
  if (!goal.where) {
    const route = routeToMobs(world, zone, mobs);
    const objects = stay.map.objects.filter((o) => isSpawnOf(mobs, o));
    return follow(stay, route, { text, objects, names: mobs, action: route && "fight" });
  }
  const names = namesIn(world, zone, goal.where);
  const victims = goal.kind === "kill" ? mobs : [];
  return follow(stay, routeToLocations(world, zone, goal.where), {
    text,
    objects: objectsNamed(stay, names),
    names: [...names, ...victims],
    action: victims.length > 0 ? "fight" : undefined,
  });
}

/** For a world without quests: someone in this zone who has something to say. */
export function talkStep(world: WorldInfo, stay: Stay): Step | undefined {
  const npc = nearestOf(
    stay,
    stay.map.objects.filter((o) => o.class === "npc" && world.scripts.talkers.includes(o.name.toLowerCase())),
  );
  if (!npc) return undefined;
  const text = t("hintTalk", { name: shownName(npc.name) });
  return { text, zone: stay.map.name, objects: [npc], names: [], action: "talk" };
}
