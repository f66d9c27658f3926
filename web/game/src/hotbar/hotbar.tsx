import "./hotbar.css";
import type { ComponentChildren } from "preact";
import { AbilityFacts, AbilityIcon } from "../combat/ability-parts.tsx";
import { abilitiesWindow } from "../combat/ability-window.tsx";
import { CastBar } from "../combat/frames.tsx";
import type { Game } from "../game.ts";
import { itemOf } from "../items/catalogue.ts";
import { Face } from "../items/face.tsx";
import { ItemDetails } from "../items/facts.tsx";
import { t } from "../strings.ts";
import { keyName } from "../ui/components.tsx";
import { usePolled, useWatched } from "../ui/hooks.ts";
import { slotCount } from "./arrangement.ts";
import { dragEntry } from "./drag.ts";
import { ItemCooldowns } from "./item-cooldowns.ts";
import { itemUser } from "./item-user.ts";
import type { Entry } from "./slots.ts";

/** The keys of the keyboard's top row. */
const keys = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");
const keyOf = (slot: number) => keys[slot] ?? "";
const cooldownPollMs = 60;

interface Props {
  game: Game;
  cooldowns: ItemCooldowns;
  press(slot: number): void;
}

/** Adds the hotbar and its keys. */
export function addHotbar(game: Game, castAbility: (ability: number) => void): void {
  const { hotbar } = game;
  const spendItem = itemUser(game);

  function press(slot: number): void {
    const entry = hotbar.entries.value[slot];
    if (hotbar.picked.value !== undefined) hotbar.place(hotbar.picked.value, slot);
    else if (typeof entry === "string") void spendItem(entry);
    else if (entry !== undefined) castAbility(entry);
  }

  // A world's own window may have 0, - or =, and keeps it.
  const isTaken = (slot: number) => slot >= 9 && game.windows.all.some(({ key }) => key === keyOf(slot));
  for (let slot = 0; slot < slotCount; slot++)
    game.keys.push({ code: keyOf(slot), label: t("abilityKeys"), run: () => !isTaken(slot) && press(slot) });
  const props = { game, press, cooldowns: new ItemCooldowns(game.session, game.world) };
  game.panels.push({ slot: "bottom", View: () => <Hotbar {...props} /> });
}

function Hotbar(props: Props) {
  const { game, press } = props;
  const stay = useWatched(game.session.stay);
  const entries = useWatched(game.hotbar.entries);
  const arranging = [
    useWatched(game.windows.opened).some(({ id }) => id === abilitiesWindow),
    useWatched(game.hotbar.picked) !== undefined,
    useWatched(game.hotbar.dragging),
  ].includes(true);
  if (!stay) return null;
  const shown = arranging ? slotCount : entries.findLastIndex((entry) => entry !== undefined) + 1;

  function button(entry: Entry | undefined, slot: number) {
    const common = { ...props, slot, arranging };
    if (typeof entry === "string") return <ItemSlot key={slot} {...common} entry={entry} />;
    if (entry !== undefined) return <AbilitySlot key={slot} {...common} entry={entry} />;
    return (
      <button
        key={slot}
        type="button"
        class="empty"
        aria-label={t("emptyHotbarSlot", { slot: slot + 1 })}
        data-hotbar-slot={slot}
        onClick={() => press(slot)}
      >
        <kbd>{keyName(keyOf(slot))}</kbd>
      </button>
    );
  }

  return (
    <>
      <CastBar game={game} body={stay.self} />
      <div class={arranging ? "hotbar arranging" : "hotbar"} role="toolbar" aria-label={t("abilities")}>
        {entries.slice(0, shown).map(button)}
      </div>
    </>
  );
}

interface SlotProps<E extends Entry> extends Props {
  slot: number;
  entry: E;
  arranging: boolean;
}

function AbilitySlot(props: SlotProps<number>) {
  const { game, entry } = props;
  const { fight } = game.combat;
  const mana = useWatched(fight.vitals)?.mana ?? 0;
  const level = useWatched(fight.progress)?.level ?? 0;
  const leftMs = usePolled(
    () => Math.round(fight.cooldown(entry) * (game.session.stay.value?.clock.tickMs ?? 0)),
    cooldownPollMs,
  );
  const info = game.world.abilities[entry];
  if (!info) return null;
  return (
    <FilledSlot
      {...props}
      name={info.name}
      lacking={level < info.level || mana < info.cost}
      cooldown={{ leftMs, share: leftMs / (info.cooldown_ms || 1) }}
      tip={<AbilityFacts info={info} level={level} />}
    >
      <AbilityIcon info={info} />
      {/* Abilities without an icon of their own share a few signs, so the initials tell them apart. */}
      {!info.icon && <small>{[...info.name].slice(0, 2).join("")}</small>}
    </FilledSlot>
  );
}

function ItemSlot(props: SlotProps<string>) {
  const { game, cooldowns, entry: item } = props;
  useWatched(game.items.inventory);
  const count = game.items.count(item);
  const cooldown = usePolled(() => cooldowns.of(item), cooldownPollMs);
  return (
    <FilledSlot
      {...props}
      name={t("itemCount", { name: itemOf(game.world, item).name, count })}
      lacking={count === 0}
      cooldown={cooldown}
      tip={<ItemDetails game={game} goods={{ item, count: 1 }} />}
    >
      <Face world={game.world} goods={{ item, count: 1 }} />
      <small>{count}</small>
    </FilledSlot>
  );
}

interface FilledProps extends SlotProps<Entry> {
  name: string;
  /** It cannot be used now, for want of a level, mana or the item. */
  lacking: boolean;
  cooldown: { leftMs: number; share: number };
  tip: ComponentChildren;
  children: ComponentChildren;
}

function FilledSlot({
  game,
  press,
  slot,
  entry,
  arranging,
  name,
  lacking,
  cooldown,
  tip,
  children,
}: FilledProps) {
  // In a fight a finger or the mouse may slip, so touch drags, and a drag removes, only while arranging.
  function drag(event: PointerEvent & { currentTarget: Element }): void {
    if (arranging) dragEntry(game.hotbar, entry, event, () => game.hotbar.remove(entry));
    else if (event.pointerType === "mouse") dragEntry(game.hotbar, entry, event);
  }
  const seconds = Math.ceil(cooldown.leftMs / 1000);
  return (
    <button
      type="button"
      class={lacking ? "lacking" : ""}
      aria-label={name}
      aria-keyshortcuts={keyName(keyOf(slot))}
      data-hotbar-slot={slot}
      onClick={() => press(slot)}
      onPointerDown={drag}
      onKeyDown={({ key }) => key === "Delete" && game.hotbar.remove(entry)}
    >
      {children}
      <i style={{ height: `${Math.min(100, 100 * cooldown.share)}%` }} />
      <kbd>{keyName(keyOf(slot))}</kbd>
      {seconds > 1 && <b>{seconds < 100 ? seconds : t("minutes", { minutes: Math.ceil(seconds / 60) })}</b>}
      {!arranging && (
        <span class="panel tip" role="tooltip">
          {tip}
        </span>
      )}
    </button>
  );
}
