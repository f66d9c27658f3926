import "./map.css";
import { type Stay, type ZoneMap, zoneTitle } from "@overworld/sdk";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../game.ts";
import { currentGoal } from "../hints/goal.ts";
import { guideOf } from "../hints/guide.ts";
import { t } from "../strings.ts";
import { ErrorMessage } from "../ui/components.tsx";
import { useTask, useWatched } from "../ui/hooks.ts";
import { Icon } from "../ui/icons.tsx";
import { zoneGraph } from "./zone-graph.ts";
import { ZoneView } from "./zone-view.tsx";
import { ZonesView } from "./zones-view.tsx";

/** Adds the window with the map of the zone, and of how the zones connect. */
export function worldMap(game: Game): void {
  game.windows.add({
    id: "map",
    title: t("worldMap"),
    key: "KeyM",
    icon: "map",
    wide: true,
    View: MapWindow,
  });
}

function MapWindow({ game }: { game: Game }) {
  const stay = useWatched(game.scene)?.stay;
  // The key makes each arrival show the new zone.
  return <div class="world-map">{stay && <Views key={stay} game={game} stay={stay} />}</div>;
}

function Views({ game, stay }: { game: Game; stay: Stay }) {
  const here = stay.map.name;
  const [zone, setZone] = useState(here);
  const [listing, setListing] = useState(false);
  useWatched(guideOf(game).step);
  const goal = currentGoal(game);

  function show(chosen: string): void {
    setZone(chosen);
    setListing(false);
  }
  const tab = (label: string, selected: boolean, onClick: () => void) => (
    <button type="button" role="tab" aria-selected={selected} onClick={onClick}>
      {label}
    </button>
  );

  return (
    <>
      <div class="w-tabs" role="tablist" aria-label={t("mapViews")}>
        {tab(zoneTitle(game.world, here), !listing && zone === here, () => show(here))}
        {zone !== here && tab(zoneTitle(game.world, zone), !listing, () => show(zone))}
        {zoneGraph(game.world, here).nodes.length > 1 &&
          tab(t("mapOfWorld"), listing, () => setListing(true))}
      </div>
      {listing && <ZonesView game={game} here={here} onChoose={show} />}
      {!listing && zone === here && <ZoneView game={game} map={stay.map} stay={stay} />}
      {!listing && zone !== here && <OtherZone key={zone} game={game} zone={zone} />}
      <p class="caption">
        {goal && <Icon name="goal" />}
        {goal?.text ?? (!listing && zone === here && t("mapWalkHint"))}
      </p>
    </>
  );
}

function OtherZone({ game, zone }: { game: Game; zone: string }) {
  const [map, setMap] = useState<ZoneMap>();
  const task = useTask();
  useEffect(() => void task.run(async () => setMap(await game.session.api.outline(zone))), [zone]);
  if (map) return <ZoneView game={game} map={map} stay={undefined} />;
  return (
    <div class="zone-view">
      <ErrorMessage text={task.error} />
    </div>
  );
}
