import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import {
  asWorn,
  compare,
  describe,
  type Goods,
  quantityText,
  sellPrice,
  signed,
  statName,
  wornSlots,
} from "./catalogue.ts";
import { ItemName } from "./face.tsx";

export interface Shown extends Goods {
  /** The player's own slot that it is in, if any. */
  ownSlot?: number | undefined;
}

/** An item's stats and description, compared with the item equipped in the same slot. */
export function ItemDetails({ game, goods }: { game: Game; goods: Shown }) {
  const { world } = game;
  const item = describe(world, goods);
  const { slot_number: slot = 0, level = 0, classes = [], restores } = item;
  const role = wornSlots(world).get(slot);
  const ownClass = world.classes[game.session.stay.value?.self.type ?? 0]?.id ?? "";
  const ownLevel = game.combat.fight.progress.value?.level ?? 0;
  const classNames = classes.map((id) => world.classes.find((known) => known.id === id)?.name ?? id);
  return (
    <div class="facts">
      <p>
        <strong>
          <ItemName goods={goods}>{quantityText(world, goods)}</ItemName>
        </strong>{" "}
        {role && <span class="muted">{role}</span>}
      </p>
      {goods.instance?.broken && <p class="problem">{t("itemBroken")}</p>}
      <Stats game={game} goods={goods} />
      {restores?.health ? <p>{t("restoresHealth", { amount: restores.health })}</p> : null}
      {restores?.mana ? <p>{t("restoresMana", { amount: restores.mana })}</p> : null}
      {item.cooldown_ms ? (
        <p class="muted">{t("abilityCooldown", { seconds: item.cooldown_ms / 1000 })}</p>
      ) : null}
      {level > 1 && <p class={ownLevel < level ? "problem" : "muted"}>{t("abilityLevel", { level })}</p>}
      {classes.length > 0 && (
        <p class={classes.includes(ownClass) ? "muted" : "problem"}>
          {t("forClasses", { classes: classNames.join(", ") })}
        </p>
      )}
      {item.description && <p class="muted">{item.description}</p>}
      {goods.instance?.description && <p class="inscription">{goods.instance.description}</p>}
      {goods.instance?.bound && <p class="bound">{t("itemBound")}</p>}
      {item.value > 0 && <p class="muted">{t("worth", { price: sellPrice(world, item) })}</p>}
    </div>
  );
}

function Stats({ game: { world, items }, goods }: { game: Game; goods: Shown }) {
  useWatched(items.inventory);
  const item = describe(world, goods);
  const { instance, ownSlot } = goods;
  const equipped = items.at(item.slot_number ?? 0);
  const isEquipped = instance ? instance.id === equipped?.instance?.id : ownSlot === item.slot_number;
  const worn = equipped && !isEquipped && !instance?.broken ? asWorn(world, equipped) : undefined;
  return (
    <>
      {compare(item, worn).map(({ stat, value, change }) => (
        <p key={stat} class={instance?.broken ? "void" : ""}>
          {statName(stat)} {signed(value)}{" "}
          {worn && change !== 0 && (
            <span class={change > 0 ? "better" : "problem"}>
              {t("comparedWith", { change: signed(change), name: worn.name })}
            </span>
          )}
        </p>
      ))}
    </>
  );
}
