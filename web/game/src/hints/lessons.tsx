import {
  center,
  distance,
  type MapObject,
  px,
  type QuestStanding,
  type Stay,
  Watched,
  zoneTitle,
} from "@overworld/sdk";
import type { Game } from "../game.ts";
import { questNews } from "../scripts/quest-news.ts";
import { definesHints } from "../scripts/quest-tracking.ts";
import { prefer, preferences } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { keyName } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { dangerOf } from "./danger.tsx";
import { guideOf } from "./guide.ts";
import { HintPanel, isTouchScreen } from "./panel.tsx";
import { nearestOf, type Step, talkStep } from "./step.ts";

const lessons = ["walk", "talk", "fight", "loot"] as const;
type Lesson = (typeof lessons)[number];

/** Walking this far completes the "walk" lesson. */
const firstWalk = px(96);

function currentLesson(game: Game): Lesson | undefined {
  return definesHints(game.world) ? undefined : lessons[preferences.value.hintsDone];
}

/** Completes a lesson, and all lessons before it. */
function completeLesson(game: Game, lesson: Lesson): void {
  const done = lessons.indexOf(lesson) + 1;
  if (currentLesson(game) && preferences.value.hintsDone < done) prefer({ hintsDone: done });
}

/**
 * Adds the built-in lessons of a world that defines no hints, and returns the step that they lead to. They lead
 * through the first quest. In a world without quests they lead to an NPC who talks, and then explain combat if
 * the zone has mobs.
 */
export function addLessons(game: Game): Watched<Step | undefined> {
  const step = new Watched<Step | undefined>(undefined);
  const update = () => {
    step.value = stepOf(game);
  };
  game.panels.push({ slot: "left", View: () => <LessonHint game={game} step={step} /> });
  followLessons(game);
  guideOf(game).step.watch(update);
  game.onScene((scene) => {
    const { predictor } = scene.stay;
    const start = predictor.at;
    update();
    scene.onEnd(preferences.watch(update));
    scene.onFrame(() => {
      if (currentLesson(game) === "walk" && distance(start, predictor.at) > firstWalk)
        completeLesson(game, "walk");
    });
  });
  return step;
}

function followLessons(game: Game): void {
  const { combat, items, scripts } = game;
  let before: QuestStanding[] | undefined;
  scripts.quests.watch((log) => {
    if (questNews(game.world, before, log).some(({ news }) => news === "done")) completeLesson(game, "loot");
    before = log ?? before;
  });
  scripts.dialogue.watch((page) => page && completeLesson(game, "talk"));
  combat.fight.progress.watch((progress) => progress?.gained && completeLesson(game, "fight"));
  items.on("receipt", ({ changes }) => {
    const gained = changes.some(({ count }) => count > 0);
    if (gained && currentLesson(game) === "loot" && !stepOf(game)) completeLesson(game, "loot");
  });
}

function stepOf(game: Game): Step | undefined {
  const stay = game.scene.value?.stay;
  const lesson = currentLesson(game);
  if (!stay || !lesson || lesson === "walk") return undefined;
  if (game.world.scripts.quests.length === 0)
    return lesson === "talk" ? talkStep(game.world, stay) : undefined;
  const step = guideOf(game).step.value;
  const leadsNowhere = step?.action === "talk" && step.objects.length === 0;
  return leadsNowhere ? undefined : step;
}

/** Explains the controls for the next step. Combat and loot are explained only where there are mobs. */
function controlsFor(game: Game, stay: Stay, lesson: Lesson, step: Step | undefined): string {
  const touch = isTouchScreen();
  const keys = ["KeyW", "KeyA", "KeyS", "KeyD"].map(keyName).join(" ");
  if (lesson === "walk") return t(touch ? "hintWalkTouch" : "hintWalk", { keys });
  const mobs = Object.keys(game.world.guide?.zones[stay.map.name]?.mobs ?? {});
  if (step ? step.action !== "fight" : mobs.length === 0) return "";
  if (lesson === "loot") return t(touch ? "hintLootTouch" : "hintLoot", { key: keyName("KeyB") });
  return t(touch ? "hintFightTouch" : "hintFight", { first: keyName("Digit1"), second: keyName("Digit2") });
}

/** The NPC may be out of sight, so walk to its position on the map. */
async function walkToAndUse(game: Game, stay: Stay, npc: MapObject): Promise<void> {
  const range = game.items.inventory.value?.reach ?? 0;
  if (!(await game.awaitWalk(stay.walker.approach({ where: () => center(npc.bounds), range })))) return;
  const body = [...stay.picture.bodies.values()].find(
    ({ object, name }) => object === npc.id && name === npc.name,
  );
  if (body) game.use(body);
}

function LessonHint({ game, step: watched }: { game: Game; step: Watched<Step | undefined> }) {
  useWatched(preferences);
  const stay = useWatched(game.scene)?.stay;
  const step = useWatched(watched);
  const lesson = currentLesson(game);
  if (!stay || !lesson) return null;
  const link = step?.link;
  const way = step?.link && t("hintPortal", { zone: zoneTitle(game.world, step.zone) });
  const text = [step?.text, way, controlsFor(game, stay, lesson, step)].filter(Boolean).join(" ");
  if (!text) return null;
  const npc = step?.action === "talk" ? nearestOf(stay, step.objects) : undefined;
  const danger = link && dangerOf(game.world, link.target);
  const lead = () =>
    link ? game.awaitWalk(game.travel.useLink(link)) : npc && walkToAndUse(game, stay, npc);
  return (
    <HintPanel
      action={(link ?? npc) && { label: t("leadMe"), run: lead }}
      onSkip={() => prefer({ hintsDone: lessons.length })}
    >
      {text} {danger && <span class="problem">{danger}</span>}
    </HintPanel>
  );
}
