import type { GoalInfo, QuestInfo, QuestStanding, WorldInfo } from "@overworld/sdk";
import { itemOf } from "../items/catalogue.ts";
import { shownName } from "../language/language.ts";
import { t } from "../strings.ts";

export interface Entry {
  quest: QuestInfo;
  status: string;
  progress: number[];
}

/** The order of the quest log, by status. */
const order = ["ready", "active", "new", "done"];

/** The quest log, in the order in which it is shown. */
export function entries(world: WorldInfo, log: QuestStanding[] = []): Entry[] {
  return log
    .flatMap(({ id, status, progress }) => {
      const quest = world.scripts.quests.find((other) => other.id === id);
      return quest ? [{ quest, status, progress }] : [];
    })
    .sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

export const underWay = ({ status }: Entry) => status === "active" || status === "ready";

/** The first goal of an active quest that is not reached. */
export function nextGoal({ quest, status, progress }: Entry): GoalInfo | undefined {
  return status === "active" ? quest.goals.find(({ count }, i) => (progress[i] ?? 0) < count) : undefined;
}

/** Who offers a new quest, or takes a ready one: a fixture's name or an entity's kind. Otherwise "". */
export function contactOf({ quest, status }: Entry): string {
  if (status === "ready") return quest.hand_in || quest.giver;
  return status === "new" ? quest.giver : "";
}

export type Sign = "offer" | "handIn";

/** Who has a quest to offer or to take back, by name in lower case. A finished quest comes first. */
export function questContacts(world: WorldInfo, log: QuestStanding[] | undefined): Map<string, Sign> {
  const waiting = entries(world, log).filter(contactOf).reverse();
  return new Map(
    waiting.map((entry) => [contactOf(entry).toLowerCase(), entry.status === "new" ? "offer" : "handIn"]),
  );
}

export function contactName(world: WorldInfo, contact: string): string {
  return world.entities?.find(({ id }) => id === contact.toLowerCase())?.name || shownName(contact);
}

export function goalText(world: WorldInfo, { kind, subject }: GoalInfo): string {
  if (kind === "collect") return t("goalCollect", { name: itemOf(world, subject).name });
  if (kind === "kill")
    return t("goalKill", { name: world.mobs.find(({ id }) => id === subject)?.name ?? subject });
  return subject;
}

/** Says whom to see about a new or ready quest. It is empty if there is nobody. */
export function contactText(world: WorldInfo, entry: Entry): string {
  const contact = contactOf(entry);
  if (!contact) return "";
  const name = contactName(world, contact);
  if (entry.status === "new") return t("questOffered", { name });
  return t(contact === entry.quest.giver ? "questReturn" : "questHandIn", { name });
}
