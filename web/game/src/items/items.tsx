import "./items.css";
import { type Body, BodyKind, ContainerKind } from "@overworld/sdk";
import type { ComponentType } from "preact";
import { addCharacterSheet } from "../character/sheet.tsx";
import type { Game } from "../game.ts";
import { nameOf } from "../language/language.ts";
import { type StringKey, t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { BagWindow, Corpses, CorpsesWindow } from "./bag.tsx";
import { Chest, type ContainerProps, LootList, Shop, Smith, Tavern, Warehouse } from "./containers.tsx";
import { ItemController } from "./controller.ts";
import { addInspection } from "./inspection.tsx";
import { receiptLines } from "./receipts.ts";
import { addScriptShop } from "./script-shop.tsx";
import { Tooltip } from "./tooltip.tsx";
import { addTrade } from "./trade.tsx";

/**
 * The window for each kind of container. `id` is also its title's string key, and `bag` opens the bag beside
 * it.
 */
const containerWindows = new Map<
  ContainerKind,
  { id: StringKey; View: ComponentType<ContainerProps>; bag?: true }
>([
  [ContainerKind.LOOT, { id: "loot", View: LootList }],
  [ContainerKind.PILE, { id: "pile", View: LootList }],
  [ContainerKind.CORPSE, { id: "corpse", View: LootList }],
  [ContainerKind.CHEST, { id: "chest", View: Chest }],
  [ContainerKind.MERCHANT, { id: "shop", View: Shop, bag: true }],
  [ContainerKind.SMITH, { id: "smith", View: Smith }],
  [ContainerKind.WAREHOUSE, { id: "warehouse", View: Warehouse, bag: true }],
  [ContainerKind.TAVERN, { id: "tavern", View: Tavern }],
]);
/** The classes of map objects that open a container window. */
const containerClasses = ["chest", "merchant", "smith", "warehouse", "tavern"];

/** Adds the character sheet, the bag, containers, trading, and inspecting another player's gear. */
export function items(game: Game): void {
  const controller = new ItemController(game);
  const onClose = () => controller.clear();
  addCharacterSheet(controller);
  game.windows.add({
    id: "bag",
    title: t("bag"),
    key: "KeyB",
    icon: "bag",
    View: () => <BagWindow controller={controller} />,
    onClose,
  });
  game.windows.add({ id: "corpses", title: t("corpses"), View: CorpsesWindow });
  game.panels.push(
    { slot: "left", View: () => <Corpses game={game} most={1} /> },
    { slot: "centre", View: Pending },
    { slot: "centre", View: Tooltip },
  );
  game.items.on("receipt", (receipt) => {
    for (const { parts, kind } of receiptLines(game.world, receipt)) game.log(parts, kind);
  });
  addContainers(controller);
  addScriptShop(controller);
  addTrade(controller);
  addInspection(controller);
}

function holdsItems(game: Game, { kind, object }: Body): boolean {
  if (kind !== BodyKind.FIXTURE) return kind === BodyKind.LOOT || kind === BodyKind.CORPSE;
  return containerClasses.includes(
    game.session.stay.value?.map.objects.find(({ id }) => id === object)?.class ?? "",
  );
}

function addContainers(controller: ItemController): void {
  const { game } = controller;
  const { items, windows } = game;
  let ownsBag = false;
  game.bodyClicks.push({
    applies: (body) => holdsItems(game, body),
    run: (body) => game.awaitWalk(items.open(body)),
  });
  for (const [kind, { id, View }] of containerWindows) {
    const Contents = () => {
      const container = useWatched(items.container);
      return (
        <div class="stack holdings" data-side="container">
          {container?.kind === kind && <View controller={controller} container={container} />}
        </div>
      );
    };
    const onClose = () => items.container.value?.kind === kind && items.close();
    windows.add({ id, title: t(id), View: Contents, onClose });
  }
  items.container.watch((container) => {
    const wanted = container && containerWindows.get(container.kind);
    if (wanted && windows.isOpen(wanted.id)) return;
    controller.clear();
    for (const { id } of containerWindows.values()) windows.close(id);
    if (ownsBag) windows.close("bag");
    ownsBag = wanted?.bag === true && !windows.isOpen("bag");
    if (ownsBag) windows.open("bag");
    if (container?.kind === ContainerKind.SMITH) titleAfterKeeper(game, container.body);
    if (wanted) windows.open(wanted.id);
  });
}

/** A smith may as well be a cook or a weaver, so its window takes its name. */
function titleAfterKeeper({ windows, session }: Game, body: number): void {
  const keeper = session.stay.value?.picture.bodies.get(body);
  const spec = windows.all.find(({ id }) => id === "smith");
  if (spec) windows.add({ ...spec, title: (keeper && nameOf(keeper)) || t("smith") });
}

function Pending({ game }: { game: Game }) {
  const count = useWatched(game.items.pending);
  if (count === 0) return null;
  return (
    <p class="panel" role="alert">
      {t("itemsPending", { count })}
    </p>
  );
}
