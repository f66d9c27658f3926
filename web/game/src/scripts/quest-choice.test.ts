import type { QuestInfo } from "@overworld/sdk";
import { expect, test } from "vitest";
import { defaultQuest } from "./quest-choice.ts";

const story = Array.from({ length: 25 }, (_, i) => ({
  id: `story${i}`,
  after: i > 0 ? `story${i - 1}` : "",
}));
const quests = [
  { id: "daily", repeat: "daily" },
  { id: "errand" },
  { id: "side", after: "story3" },
  { id: "sequel", after: "side" },
  ...story,
] as QuestInfo[];

/** `log` maps ids to statuses, in the log's order. */
function chosenFrom(log: Record<string, string>): string | undefined {
  const candidates = Object.entries(log).flatMap(([id, status]) =>
    quests.filter((quest) => quest.id === id).map((quest) => ({ quest, status, progress: [] })),
  );
  return defaultQuest(quests, candidates)?.quest.id;
}

test.each([
  [{ daily: "new", errand: "new", story0: "new" }, "story0"],
  [{ daily: "active", side: "active", story9: "new" }, "story9"],
  [{ sequel: "active", story24: "active" }, "story24"],
  [{ errand: "ready", story9: "active" }, "errand"],
  [{ daily: "active", errand: "new" }, "errand"],
  [{ daily: "new" }, "daily"],
  [{}, undefined],
])("of %j, the default is %s", (log, wanted) => {
  expect(chosenFrom(log)).toBe(wanted);
});
