import type { Game } from "../game.ts";
import { prefer, preferences } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { answerOnce } from "../ui/answer-once.ts";
import { keyName } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { HintPanel, isTouchScreen } from "./panel.tsx";

/** Replaces "{B}" or "{1}" with the key that the player has bound in place of that one. */
function withKeys(text: string): string {
  return text.replace(/\{([A-Z\d])\}/g, (_, key: string) =>
    keyName(`${/\d/.test(key) ? "Digit" : "Key"}${key}`),
  );
}

/** Shows the hint that the world's scripts have chosen. */
export function WorldHint({ game }: { game: Game }) {
  const wanted = useWatched(preferences).hints;
  const id = useWatched(game.scripts.hint);
  const hint = game.world.scripts.hints?.find((other) => other.id === id);
  if (!hint || !wanted) return null;
  // The next hint takes this one's place, so a double click must not dismiss both.
  const dismiss = { label: t("dismissHint"), run: () => answerOnce(() => game.scripts.endHint()) };
  function turnOff(): void {
    prefer({ hints: false });
    game.toast(t("hintsAreOff"));
  }
  return (
    <HintPanel action={dismiss} onSkip={turnOff}>
      {withKeys((isTouchScreen() && hint.touch) || hint.text)}
    </HintPanel>
  );
}
