import { type QuestInfo, type QuestStanding, Watched, type WorldInfo } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { storagePrefix } from "../pages/server.ts";
import { StoredString } from "../pages/storage.ts";
import { defaultQuest } from "./quest-choice.ts";
import { contactOf, type Entry, entries } from "./quest-log.ts";
import { questNews } from "./quest-news.ts";

/** Whether there is anything to tell the player to do about a quest. */
export const isTrackable = (entry: Entry) => entry.status === "active" || contactOf(entry) !== "";

/** A giver that is on no map may be a secret, so its quest is tracked only if the player picks it. */
function isSecret({ guide }: WorldInfo, { quest, status }: Entry): boolean {
  const giver = quest.giver.toLowerCase();
  const placed = Object.values(guide?.zones ?? {}).some(({ givers }) => givers.includes(giver));
  return status === "new" && !placed && !quest.where?.[giver];
}

/** Decides which quest the tracker and the arrow follow: the one last taken or picked, until it is handed in. */
class QuestTracking {
  readonly entry = new Watched<Entry | undefined>(undefined);
  /** Whether the player has picked a quest in the log since the page was loaded. */
  readonly asked = new Watched(false);
  readonly #picked: StoredString;

  constructor(private readonly game: Game) {
    this.#picked = new StoredString("localStorage", `${storagePrefix}.tracked.${game.session.character}`);
    let before: QuestStanding[] | undefined;
    game.scripts.quests.watch((log) => {
      for (const { quest, news } of questNews(game.world, before, log)) {
        if (news === "done" && quest.id === this.#picked.read()) this.#picked.write("");
        // A quest without goals, such as a delivery, is ready as soon as it is taken.
        else if (news !== "done" && before?.some(({ id, status }) => id === quest.id && status === "new"))
          this.#picked.write(quest.id);
      }
      before = log;
      this.#choose();
    });
    this.#choose();
  }

  pick(id: string): void {
    this.#picked.write(id);
    this.#choose();
    this.asked.value = true;
  }

  #choose(): void {
    const { world, scripts } = this.game;
    const open = entries(world, scripts.quests.value).filter(isTrackable);
    this.entry.value =
      open.find(({ quest }) => quest.id === this.#picked.read()) ??
      defaultQuest(
        world.scripts.quests,
        open.filter((entry) => !isSecret(world, entry)),
      );
  }
}

const byGame = new WeakMap<Game, QuestTracking>();

export function trackingOf(game: Game): QuestTracking {
  const tracking = byGame.get(game) ?? new QuestTracking(game);
  byGame.set(game, tracking);
  return tracking;
}

export const definesHints = ({ scripts }: WorldInfo) => Boolean(scripts.hints?.length);

/**
 * Whether a world has chosen to lead its players, by defining hints or saying where a goal is. In other worlds
 * the arrow ends with the built-in lessons, so that it gives away nothing that the maker has left to be found.
 */
export function isGuided(world: WorldInfo): boolean {
  const isLocated = ({ where, goals }: QuestInfo) => where || goals.some((goal) => goal.where);
  return definesHints(world) || world.scripts.quests.some(isLocated);
}
