import type { GoalInfo, QuestInfo, QuestStanding, WorldInfo } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { itemOf, quantityText } from "../items/catalogue.ts";
import { shownName } from "../language/language.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { questNews } from "./quest-news.ts";

/** The order of the quest log, by status. */
const order = ["ready", "active", "new", "done"];
const statusToasts = { active: "questStarted", ready: "questReady", done: "questDone" } as const;
const repeatNotes = { daily: "questDaily", weekly: "questWeekly", always: "questAlways" } as const;

export function addQuests(game: Game): void {
  const hasQuests = game.world.scripts.quests.length > 0;
  game.windows.add({
    id: "quests",
    title: t("quests"),
    View: QuestLog,
    ...(hasQuests && { key: "KeyJ", icon: "quests" }),
  });
  game.panels.push({ slot: "right", View: Tracker });
  let before: QuestStanding[] | undefined;
  game.scripts.quests.watch((log) => {
    for (const { quest, news } of questNews(game.world, before, log))
      game.toast(t(statusToasts[news], { title: quest.title }));
    before = log;
  });
}

export interface Entry {
  quest: QuestInfo;
  status: string;
  progress: number[];
}

/** The quest log, in the order in which it is shown. */
export function entries(world: WorldInfo, log: QuestStanding[] = []): Entry[] {
  return log
    .flatMap(({ id, status, progress }) => {
      const quest = world.scripts.quests.find((other) => other.id === id);
      return quest ? [{ quest, status, progress }] : [];
    })
    .sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

export function goalText(world: WorldInfo, { kind, subject }: GoalInfo): string {
  if (kind === "collect") return t("goalCollect", { name: itemOf(world, subject).name });
  if (kind === "kill")
    return t("goalKill", { name: world.mobs.find(({ id }) => id === subject)?.name ?? subject });
  return subject;
}

function Goals({ world, entry: { quest, status, progress } }: { world: WorldInfo; entry: Entry }) {
  return (
    <ul class="goals">
      {quest.goals.map((goal, index) => (
        <li key={index}>
          {goalText(world, goal)} <span>{t("outOf", { value: progress[index] ?? 0, max: goal.count })}</span>
        </li>
      ))}
      {status === "ready" && quest.giver && <li>{t("questReturn", { name: shownName(quest.giver) })}</li>}
    </ul>
  );
}

export const underWay = ({ status }: Entry) => status === "active" || status === "ready";

function QuestLog({ game: { world, scripts } }: { game: Game }) {
  const shown = entries(world, useWatched(scripts.quests)).filter(
    ({ quest, status }) => status !== "new" || quest.giver,
  );
  return (
    <div class="stack quests">
      {shown.length === 0 && <p>{t("noQuests")}</p>}
      {shown.map((entry) => {
        const { quest, status } = entry;
        const reward = (quest.reward ?? []).map((quantity) => quantityText(world, quantity));
        if (quest.experience > 0) reward.push(t("questExperience", { amount: quest.experience }));
        return (
          <article key={quest.id} class={status}>
            <h3>{status === "done" ? t("questDone", { title: quest.title }) : quest.title}</h3>
            {status === "new" && <p>{t("questOffered", { name: shownName(quest.giver) })}</p>}
            {underWay(entry) && <p>{quest.text}</p>}
            {underWay(entry) && <Goals world={world} entry={entry} />}
            {underWay(entry) && reward.length > 0 && <p>{t("questReward", { reward: reward.join(", ") })}</p>}
            {quest.repeat && <p class="muted">{t(repeatNotes[quest.repeat])}</p>}
          </article>
        );
      })}
    </div>
  );
}

/** More would cover the world; the log has them all. */
const maxTracked = 3;

function Tracker({ game: { world, scripts } }: { game: Game }) {
  const tracked = entries(world, useWatched(scripts.quests)).filter(underWay).slice(0, maxTracked);
  if (tracked.length === 0) return null;
  return (
    <aside class="panel tracker" aria-label={t("questsUnderWay")}>
      {tracked.map((entry) => (
        <div key={entry.quest.id}>
          <strong>{entry.quest.title}</strong>
          <Goals world={world} entry={entry} />
        </div>
      ))}
    </aside>
  );
}
