import type { ZoneMap } from "@overworld/sdk";
import { weatherStyles } from "../ambience/weather-styles.ts";
import type { Game } from "../game.ts";
import { preferences } from "../settings/preferences.ts";
import { t } from "../strings.ts";
import { SoundCache } from "./cache.ts";
import { MuteButton, muteKey, toggleMute, Volumes } from "./controls.tsx";
import { listenForCues, type Play } from "./cues.ts";
import { type Bus, Mixer } from "./mixer.ts";

/** Music, the weather's sound and effects. While it is muted nothing is fetched, and there is no mixer. */
export function sound(game: Game): void {
  if (!globalThis.AudioContext) return;
  const { world, session } = game;
  const cache = new SoundCache();
  let map: ZoneMap | undefined;
  let mixer: Mixer | undefined;

  function loops(): Record<Bus, string | undefined> {
    const { music, weather = "" } = map?.ambience ?? {};
    return { music: preferences.value.musicVolume > 0 ? music : undefined, effects: world.sounds[weather] };
  }

  function loadOnly(): Promise<unknown>[] {
    const effects = Object.entries(world.sounds).flatMap(([name, path]) =>
      name in weatherStyles ? [] : path,
    );
    const wanted = [...Object.values(loops()).flatMap((path) => path ?? []), ...effects];
    return cache.loadOnly(preferences.value.muted ? [] : wanted);
  }

  async function startLoop(bus: Bus): Promise<void> {
    const path = loops()[bus];
    const loaded = path ? await cache.get(path) : undefined;
    if (path === loops()[bus]) mixer?.loop(bus, loaded);
  }

  function update(): void {
    const { muted, musicVolume, effectsVolume } = preferences.value;
    if (muted || !map) {
      mixer?.close();
      mixer = undefined;
      return;
    }
    if (navigator.userActivation?.hasBeenActive ?? true) mixer ??= new Mixer();
    mixer?.setVolume("music", musicVolume);
    mixer?.setVolume("effects", effectsVolume);
    mixer?.setRunning(!document.hidden);
    void startLoop("music");
    void startLoop("effects");
  }

  // An effect that is still loading is skipped, as it would come after what it belongs to.
  const play: Play = (names, placement = { loudness: 1, pan: 0 }) => {
    const name = names.find((name) => Object.hasOwn(world.sounds, name)) ?? "";
    const loaded = cache.ready(world.sounds[name] ?? "");
    if (loaded) mixer?.play(loaded, placement);
  };

  const listening = new AbortController();
  // Safari resumes audio only during a user gesture, so try on each one.
  for (const event of ["click", "keydown", "touchend", "visibilitychange"]) {
    document.addEventListener(event, update, { capture: true, signal: listening.signal });
  }
  const stopWatching = preferences.watch(() => {
    if (map) loadOnly();
    update();
  });
  session.phase.watch((phase) => {
    if (phase !== "ended") return;
    listening.abort();
    stopWatching();
    map = undefined;
    update();
  });
  game.zoneLoaders.push((stay) => {
    map = stay.map;
    const loading = loadOnly();
    update();
    return loading;
  });
  listenForCues(game, play);
  game.buttons.push(MuteButton);
  game.settings.push(Volumes);
  game.keys.push({ code: muteKey, label: t("mute"), run: toggleMute });
}
