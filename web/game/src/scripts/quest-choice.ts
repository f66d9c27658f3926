import type { QuestInfo } from "@overworld/sdk";
import type { Entry } from "./quest-log.ts";

/** For each quest's id, how many quests are on the longest chain of `after` that runs through it. */
function chainLengths(quests: QuestInfo[]): Map<string, number> {
  const before = new Map(quests.map(({ id, after }) => [id, after]));
  const lengths = new Map<string, number>();
  for (const last of quests.filter(({ repeat }) => !repeat)) {
    const chain: string[] = [];
    // The server refuses a world whose quests wait for each other, so this ends.
    for (let id: string | undefined = last.id; id; id = before.get(id)) chain.push(id);
    for (const id of chain) lengths.set(id, Math.max(chain.length, lengths.get(id) ?? 0));
  }
  return lengths;
}

/**
 * The quest to track when the player has picked none: one that is ready, or else the story, which is taken to
 * be the longest chain. A quest that repeats and unlocks nothing comes last. Among equals, the first in the log wins.
 */
export function defaultQuest(quests: QuestInfo[], candidates: Entry[]): Entry | undefined {
  const lengths = chainLengths(quests);
  const rank = ({ quest, status }: Entry) =>
    status === "ready" ? quests.length + 1 : (lengths.get(quest.id) ?? 0);
  return candidates.toSorted((a, b) => rank(b) - rank(a))[0];
}
