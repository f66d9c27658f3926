import { type Container, type RecipeInfo, type Sale, Slot, type WareInfo } from "@overworld/sdk";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Game } from "../game.ts";
import { visitBoard } from "../social/board.tsx";
import { t } from "../strings.ts";
import { takeFocus } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { coins, type Goods, itemOf, priceText, quantityText } from "./catalogue.ts";
import { type ItemController, pickOf, slotsFrom } from "./controller.ts";
import { Amount, SelectedStack } from "./details.tsx";
import { Face, ItemName, markingOf } from "./face.tsx";
import { ItemDetails } from "./facts.tsx";
import { SlotGrid } from "./slot-grid.tsx";
import { useTooltip } from "./tooltip.tsx";

export interface ContainerProps {
  controller: ItemController;
  container: Container;
}

/** More than any bag holds. */
export const maxPurchase = 9999;

/** Loot, a pile or a corpse. */
export function LootList({ controller, container: { stacks } }: ContainerProps) {
  return (
    <>
      <SlotGrid controller={controller} label={t("contents")} side="container" stacks={stacks} />
      <SelectedStack controller={controller} side="container" stacks={stacks} />
      <TakeAll controller={controller} label={t("takeAll")} />
    </>
  );
}

export function Chest({ controller, container: { id, empty } }: ContainerProps) {
  if (empty) return <p class="muted">{t("chestEmpty")}</p>;
  return (
    <>
      {id && <p>{t("chestLocked", { key: itemOf(controller.game.world, id).name })}</p>}
      <TakeAll controller={controller} label={t(id ? "unlock" : "takeAll")} />
    </>
  );
}

function TakeAll({ controller, label }: { controller: ItemController; label: string }) {
  return (
    <button
      type="button"
      class="primary"
      ref={takeFocus}
      onClick={() => controller.ask({ case: "takeAll", value: {} })}
    >
      {label}
    </button>
  );
}

export function Warehouse({ controller, container: { stacks, slots } }: ContainerProps) {
  return (
    <>
      <p class="muted">{t("warehouseHint")}</p>
      <div class="shelves">
        <SlotGrid
          controller={controller}
          label={t("contents")}
          side="container"
          slots={slotsFrom(Slot.BAG, slots)}
          stacks={stacks}
        />
      </div>
      <SelectedStack controller={controller} side="container" stacks={stacks} />
    </>
  );
}

export function Shop({ controller, container }: ContainerProps) {
  const [count, setCount] = useState(1);
  const sales = useWatched(controller.game.items.sales);
  const left = ({ item }: WareInfo) => container.stacks.find((stack) => stack.item === item)?.count ?? 0;
  return (
    <>
      <div class="row line">
        <span class="muted">{t("shopHint")}</span>
        <Amount value={count} max={maxPurchase} onChange={setCount} />
      </div>
      <ul class="members shelves">
        {controller.game.world.shops[container.id]?.wares.map((ware) => (
          <Ware
            key={ware.item}
            {...{ controller, ware, count }}
            left={ware.stock > 0 ? left(ware) : undefined}
          />
        ))}
      </ul>
      {sales.length > 0 && (
        <>
          <h3>{t("soldLately")}</h3>
          <ul class="members shelves sales" aria-label={t("soldLately")}>
            {sales.map((sale) => (
              <Sold key={`${sale.id}`} controller={controller} sale={sale} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function Sold({ controller, sale }: { controller: ItemController; sale: Sale }) {
  const { world, items } = controller.game;
  useWatched(items.inventory);
  return (
    <ListRow
      controller={controller}
      goods={sale}
      action={t("buyBack")}
      label={t("buyBackItem", { item: quantityText(world, sale) })}
      run={() => controller.ask({ case: "buyBack", value: { sale: sale.id } })}
    >
      <span class={items.count(sale.currency) < sale.price ? "problem" : ""}>
        {priceText(world, { value: sale.price, currency: sale.currency })}
      </span>
    </ListRow>
  );
}

function Ware({
  controller,
  ware,
  count,
  left,
}: {
  controller: ItemController;
  ware: WareInfo;
  count: number;
  left?: number;
}) {
  const { world, items } = controller.game;
  const wanted = { slot: Slot.ANY, item: ware.item, count };
  const price = ware.price * count;
  const currency = world.shops[items.container.value?.id ?? ""]?.currency ?? coins;
  const purse = useWatched(items.inventory)?.stacks.filter(({ item }) => item === currency) ?? [];
  const short = purse.reduce((sum, stack) => sum + stack.count, 0) < price;
  return (
    <ListRow
      controller={controller}
      goods={wanted}
      action={t("buy")}
      label={t("buyItem", { item: quantityText(world, wanted) })}
      run={() => controller.ask({ case: "buy", value: pickOf(wanted) })}
    >
      <span class={short ? "problem" : ""}>{priceText(world, { value: price, currency })}</span>
      {left !== undefined && <span class={left < count ? "problem" : ""}>{t("inStock", { left })}</span>}
    </ListRow>
  );
}

export function Smith({ controller, container }: ContainerProps) {
  const { game } = controller;
  // Sorted once, or crafting would move the next recipe under the pointer.
  const recipes = useMemo(
    () =>
      game.world.recipes
        .filter(({ book }) => book === container.id)
        .sort((a, b) => rankOf(game, a) - rankOf(game, b)),
    [container.id, game.world.recipes],
  );
  return (
    <ul class="members shelves">
      {recipes.map((recipe) => (
        <Recipe key={recipe.id} controller={controller} recipe={recipe} />
      ))}
    </ul>
  );
}

/** First comes what can be made now, then what lacks materials, then a level, and last what is for another class. */
function rankOf({ world, items, combat, session }: Game, { level = 0, takes, makes }: RecipeInfo): number {
  const ownClass = world.classes[session.stay.value?.self.type ?? 0]?.id ?? "";
  const { classes = [] } = itemOf(world, makes[0]?.item ?? "");
  if (classes.length > 0 && !classes.includes(ownClass)) return 3;
  if ((combat.fight.progress.value?.level ?? 0) < level) return 2;
  return takes.some(({ item, count }) => items.count(item) < count) ? 1 : 0;
}

function Recipe({
  controller,
  recipe: { id, level = 0, takes, makes },
}: {
  controller: ItemController;
  recipe: RecipeInfo;
}) {
  const { world, items, combat } = controller.game;
  const ownLevel = useWatched(combat.fight.progress)?.level ?? 0;
  const [goods = { item: id, count: 1 }, ...more] = makes;
  useWatched(items.inventory);
  return (
    <ListRow
      controller={controller}
      goods={goods}
      action={t("craft")}
      label={t("craftItem", { item: quantityText(world, goods) })}
      run={() => controller.ask({ case: "craft", value: { recipe: id } })}
    >
      {more.map((made) => (
        <span key={made.item}>+ {quantityText(world, made)}</span>
      ))}
      {takes.map(({ item, count }) => (
        <span key={item} class={items.count(item) < count ? "problem" : ""}>
          {t("ingredient", {
            name: itemOf(world, item).name,
            held: Math.min(count, items.count(item)),
            count,
          })}
        </span>
      ))}
      {ownLevel < level && <span class="problem">{t("abilityLevel", { level })}</span>}
    </ListRow>
  );
}

interface ListRowProps {
  controller: ItemController;
  goods: Goods;
  action: string;
  label: string;
  run(): unknown;
  /** What it costs. */
  children: ComponentChildren;
}

/**
 * One row of a merchant's or smith's list. Pressing its icon expands the details, for devices without hover.
 */
export function ListRow({ controller, goods, action, label, run, children }: ListRowProps) {
  const [expanded, setExpanded] = useState(false);
  const name = quantityText(controller.game.world, goods);
  return (
    <li class="offering">
      <button
        type="button"
        class="cell"
        aria-label={name}
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
        {...markingOf(goods)}
        {...useTooltip(expanded ? undefined : goods)}
      >
        <Face world={controller.game.world} goods={{ ...goods, count: 1 }} />
      </button>
      <div>
        <ItemName goods={goods}>{name}</ItemName>
        <small class="row muted">{children}</small>
      </div>
      <button type="button" aria-label={label} onClick={run}>
        {action}
      </button>
      {expanded && <ItemDetails game={controller.game} goods={goods} />}
    </li>
  );
}

export function Tavern({ controller, container: { body, price } }: ContainerProps) {
  const { game } = controller;
  const stay = game.session.stay.value;
  const object = stay?.map.objects.find(({ id }) => id === stay.picture.bodies.get(body)?.object);
  const rest = async () => (await controller.ask({ case: "rest", value: {} })) && game.toast(t("rested"));
  return (
    <>
      <button type="button" onClick={rest}>
        {price > 0 ? t("restFor", { price }) : t("rest")}
      </button>
      <button type="button" onClick={() => object && game.awaitWalk(game.travel.bind(object))}>
        {t("bindHere")}
      </button>
      <button type="button" onClick={() => visitBoard(game)}>
        {t("board")}
      </button>
    </>
  );
}
