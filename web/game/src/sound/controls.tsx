import "./sound.css";
import { prefer, preferences } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { IconButton } from "../ui/buttons.tsx";
import { Switch } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";

export const muteKey = "F4";

export function toggleMute(): void {
  prefer({ muted: !preferences.value.muted });
}

export function MuteButton() {
  const { muted } = useWatched(preferences);
  const icon = muted ? "muted" : "sound";
  return (
    <IconButton icon={icon} label={t("mute")} code={muteKey} aria-pressed={muted} onClick={toggleMute} />
  );
}

export function Volumes() {
  const chosen = useWatched(preferences);
  return (
    <>
      <Switch label="mute" on={chosen.muted} set={(muted) => prefer({ muted })} />
      {(["musicVolume", "effectsVolume"] as const).map((name) => (
        <label key={name} class="row volume">
          {t(name)}
          <input
            type="range"
            max={1}
            step={0.05}
            value={chosen[name]}
            onInput={(event) => prefer({ [name]: event.currentTarget.valueAsNumber, muted: false })}
          />
        </label>
      ))}
    </>
  );
}
