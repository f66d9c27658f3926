import "./hud.css";
import "./phone.css";
import "./motion.ts";
import { useEffect } from "preact/hooks";
import type { Game, Slot } from "../game.ts";
import { preferences } from "../settings/preferences.ts";
import { Buttons } from "./buttons.tsx";
import { ignoreSecondClicks } from "./double-click.ts";
import { useWatched } from "./hooks.ts";
import { Window } from "./window.tsx";

const slots: Slot[] = ["left", "top", "right", "centre", "corner", "bottom"];

/** All of the interface that is drawn over the world. */
export function Hud({ game }: { game: Game }) {
  const opened = useWatched(game.windows.opened);
  useWatched(preferences); // For the names of keys.
  useEffect(ignoreSecondClicks, []);
  return (
    <div class="hud" onClickCapture={releaseButton}>
      <Buttons game={game} />
      {slots.map((slot) => (
        <div key={slot} class={`slot ${slot}`}>
          {slot === "centre" && <Toasts game={game} />}
          {game.panels.map(({ slot: wanted, View }) => wanted === slot && <View key={View} game={game} />)}
        </div>
      ))}
      <div class="windows">
        {opened.map((spec) => (
          <Window key={spec.id} game={game} spec={spec} />
        ))}
      </div>
    </div>
  );
}

/** Blurs a button after a mouse click. Otherwise Enter would press it again instead of opening the chat. */
function releaseButton(event: MouseEvent): void {
  const focused = document.activeElement;
  if (event.detail > 0 && focused instanceof HTMLButtonElement && !focused.matches(".keeps-focus"))
    focused.blur();
}

function Toasts({ game }: { game: Game }) {
  return (
    <div class="toasts" role="status">
      {useWatched(game.toasts).map(({ id, kind, text }) => (
        <p key={id} class={kind}>
          {text}
        </p>
      ))}
    </div>
  );
}
