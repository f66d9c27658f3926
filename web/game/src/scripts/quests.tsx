import "./quests.css";
import { type QuestStanding, type WorldInfo, zoneTitle } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { guideOf } from "../hints/guide.ts";
import { quantityText } from "../items/catalogue.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { contactText, type Entry, entries, goalText, nextGoal, underWay } from "./quest-log.ts";
import { questNews } from "./quest-news.ts";
import { isGuided, isTrackable, trackingOf } from "./quest-tracking.ts";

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

/** What there is to do for a quest. In the tracked one, the line that the arrow leads to is marked. */
function Goals({ world, entry, tracked }: { world: WorldInfo; entry: Entry; tracked: boolean }) {
  const { quest, status, progress } = entry;
  const contact = contactText(world, entry);
  const current = tracked && nextGoal(entry);
  return (
    <ul class="goals">
      {status !== "new" &&
        quest.goals.map((goal, index) => (
          <li
            key={index}
            class={(progress[index] ?? 0) < goal.count ? "" : "muted"}
            aria-current={goal === current && "step"}
          >
            {goalText(world, goal)}{" "}
            <span>{t("outOf", { value: progress[index] ?? 0, max: goal.count })}</span>
          </li>
        ))}
      {contact && <li aria-current={tracked && "step"}>{contact}</li>}
    </ul>
  );
}

function QuestLog({ game }: { game: Game }) {
  const tracked = useWatched(trackingOf(game).entry)?.quest;
  const shown = entries(game.world, useWatched(game.scripts.quests)).filter(
    ({ quest, status }) => status !== "new" || quest.giver,
  );
  return (
    <div class="stack quests">
      {shown.length === 0 && <p>{t("noQuests")}</p>}
      {shown.map((entry) => (
        <Quest key={entry.quest.id} game={game} entry={entry} tracked={entry.quest.id === tracked?.id} />
      ))}
    </div>
  );
}

function Quest({ game, entry, tracked }: { game: Game; entry: Entry; tracked: boolean }) {
  const { world } = game;
  const { quest, status } = entry;
  const reward = (quest.reward ?? []).map((quantity) => quantityText(world, quantity));
  if (quest.experience > 0) reward.push(t("questExperience", { amount: quest.experience }));
  return (
    <article class={status}>
      <div class="quest-title">
        <h3>{status === "done" ? t("questDone", { title: quest.title }) : quest.title}</h3>
        {isTrackable(entry) && (
          <button
            type="button"
            class={tracked ? "primary" : ""}
            aria-label={t("trackQuestNamed", { title: quest.title })}
            aria-pressed={tracked}
            onClick={() => trackingOf(game).pick(quest.id)}
          >
            {t(tracked ? "questTracked" : "trackQuest")}
          </button>
        )}
      </div>
      {underWay(entry) && <p>{quest.text}</p>}
      {status !== "done" && <Goals world={world} entry={entry} tracked={tracked} />}
      {underWay(entry) && reward.length > 0 && <p>{t("questReward", { reward: reward.join(", ") })}</p>}
      {quest.repeat && <p class="muted">{t(repeatNotes[quest.repeat])}</p>}
    </article>
  );
}

/** More would cover the world; the log has them all. */
const maxTracked = 3;

/** The tracked quest, and then others that are under way. */
function Tracker({ game }: { game: Game }) {
  const { world } = game;
  const tracking = trackingOf(game);
  const leads = useWatched(tracking.asked) || isGuided(world);
  const tracked = useWatched(tracking.entry);
  const step = useWatched(guideOf(game).step);
  const first = tracked && (leads || underWay(tracked)) ? [tracked] : [];
  const others = entries(world, useWatched(game.scripts.quests)).filter(
    (entry) => underWay(entry) && entry.quest.id !== tracked?.quest.id,
  );
  const shown = [...first, ...others].slice(0, maxTracked);
  if (shown.length === 0) return null;
  return (
    <aside class="panel tracker" aria-label={t("questsUnderWay")}>
      {shown.map((entry) => (
        <div key={entry.quest.id}>
          <strong>{entry.quest.title}</strong>
          <Goals world={world} entry={entry} tracked={entry === tracked} />
          {entry === tracked && leads && step?.link && (
            <p class="muted">{t("questZone", { zone: zoneTitle(world, step.zone) })}</p>
          )}
        </div>
      ))}
    </aside>
  );
}
