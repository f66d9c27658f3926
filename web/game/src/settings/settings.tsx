import "./settings.css";
import { useState } from "preact/hooks";
import type { Game } from "../game.ts";
import { codeOf, walkLabels } from "../input/keyboard.ts";
import { t } from "../strings.ts";
import { keyName, Switch } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { forgetPlaces } from "../ui/places.ts";
import { prefer, preferences, rebind } from "./preferences.ts";

/** Keys that cannot be bound, because the browser or keyboard navigation needs them. */
const reserved = /^(Escape|Tab|Shift|Control|Alt|Meta|$)/;

export function settings(game: Game): void {
  game.windows.add({ id: "settings", title: t("settings"), View: SettingsWindow });
}

function SettingsWindow({ game }: { game: Game }) {
  const { minimap, reduceMotion } = useWatched(preferences);
  return (
    <div class="stack settings">
      <Switch label="showMinimap" on={minimap} set={(on) => prefer({ minimap: on })} />
      <Switch label="reduceMotion" on={reduceMotion} set={(on) => prefer({ reduceMotion: on })} />
      {game.settings.map((View) => (
        <View key={View} game={game} />
      ))}
      <button type="button" onClick={forgetPlaces}>
        {t("resetWindows")}
      </button>
      <Bindings game={game} />
    </div>
  );
}

function Bindings({ game }: { game: Game }) {
  const windowKeys = game.windows.all.flatMap(({ key, title }) => (key ? { code: key, label: title } : []));
  const actions = new Map<string, string[]>();
  for (const { code, label } of [...walkLabels(), ...game.keys, ...windowKeys]) {
    actions.set(label, [...(actions.get(label) ?? []), code]);
  }
  return (
    <>
      <h3>{t("keys")}</h3>
      <p class="muted">{t("rebindHint")}</p>
      <ul class="members">
        {[...actions].map(([label, codes]) => (
          <li key={label} class="row binding">
            <span>{label}</span>
            {codes.map((code) => (
              <Binding key={code} code={code} label={label} />
            ))}
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => prefer({ keys: {} })}>
        {t("resetKeys")}
      </button>
    </>
  );
}

function Binding({ code, label }: { code: string; label: string }) {
  const [listening, setListening] = useState(false);
  function onKeyDown(event: KeyboardEvent): void {
    if (!listening) return;
    if (event.code !== "Tab") event.preventDefault();
    if (!reserved.test(event.code)) rebind(code, codeOf(event));
    setListening(false);
  }
  if (code === "Escape") return <kbd>{keyName(code)}</kbd>;
  return (
    <button
      type="button"
      class="keeps-focus"
      aria-label={t("withKey", { label, key: keyName(code) })}
      aria-pressed={listening}
      onClick={({ currentTarget }) => {
        currentTarget.focus(); // Safari gives a clicked button no focus.
        setListening(true);
      }}
      onBlur={() => setListening(false)}
      onKeyDown={onKeyDown}
    >
      {listening ? t("pressKey") : keyName(code)}
    </button>
  );
}
