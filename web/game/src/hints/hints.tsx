import type { Game } from "../game.ts";
import { definesHints, isGuided, trackingOf } from "../scripts/quest-tracking.ts";
import { prefer, preferences } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { Switch } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { showArrow } from "./arrow.ts";
import { warnOfDanger } from "./danger.tsx";
import { guideOf } from "./guide.ts";
import { addLessons } from "./lessons.tsx";
import { WorldHint } from "./world-hint.tsx";

/** What leads a player: hints, the arrow, and warnings of what a death costs. */
export function hints(game: Game): void {
  const lessonStep = addLessons(game);
  game.panels.push({ slot: "left", View: WorldHint });
  game.settings.push(HintSettings);
  warnOfDanger(game, () => lessonStep.value?.link?.target);
  game.onScene((scene) => {
    const guided = isGuided(game.world);
    showArrow(game, scene, () => {
      if (!preferences.value.arrow) return undefined;
      return guided || trackingOf(game).asked.value ? guideOf(game).step.value : lessonStep.value;
    });
  });
}

function HintSettings({ game }: { game: Game }) {
  const { arrow, hints } = useWatched(preferences);
  return (
    <>
      <Switch label="showArrow" on={arrow} set={(on) => prefer({ arrow: on })} />
      {definesHints(game.world) ? (
        <Switch label="showHints" on={hints} set={(on) => prefer({ hints: on })} />
      ) : (
        <button type="button" onClick={() => prefer({ hintsDone: 0 })}>
          {t("repeatHints")}
        </button>
      )}
    </>
  );
}
