import "./sheet.css";
import type { Stack } from "@overworld/sdk";
import { ExperienceBar } from "../combat/frames.tsx";
import type { Game } from "../game.ts";
import { asWorn, bonusText, signed, speedBonus, statName, wornSlots } from "../items/catalogue.ts";
import type { ItemController } from "../items/controller.ts";
import { SelectedStack } from "../items/details.tsx";
import { SlotGrid } from "../items/slot-grid.tsx";
import { shownName } from "../language/language.ts";
import { Portrait } from "../pages/portrait.tsx";
import { type StringKey, t } from "../strings.ts";
import { usePolled, useWatched } from "../ui/hooks.ts";
import { sources, statRows } from "./stats.ts";

const headings = {
  base: "statBase",
  gear: "statGear",
  bonus: "statBonus",
  effects: "statEffects",
} as const satisfies Record<(typeof sources)[number], StringKey>;

/** The slots of equipment stand in columns of this many, beside the portrait. */
const slotsPerColumn = 4;

export function addCharacterSheet(controller: ItemController): void {
  controller.game.windows.add({
    id: "character",
    title: t("characterSheet"),
    key: "KeyC",
    yieldsKey: true,
    icon: "character",
    View: () => <Sheet controller={controller} />,
    onClose: () => controller.clear(),
  });
}

function Sheet({ controller }: { controller: ItemController }) {
  const { game } = controller;
  const { world } = game;
  const self = useWatched(game.session.stay)?.self;
  const progress = useWatched(game.combat.fight.progress);
  const guild = useWatched(game.social.guild.roster)?.name;
  const bagIsOpen = useWatched(game.windows.opened).some(({ id }) => id === "bag");
  const { look, title, type } = usePolled(
    () => ({ look: self?.look ?? [], title: self?.status?.title, type: self?.type ?? 0 }),
    250,
  );
  const slots = [...wornSlots(world).keys()];
  const worn = (useWatched(game.items.inventory)?.stacks ?? []).filter(({ slot }) => slots.includes(slot));
  const facts = [progress && t("level", { level: progress.level }), world.classes[type]?.name, guild];
  return (
    <div class="stack character-sheet" data-side="own">
      <div class="figure">
        <Portrait world={world} layers={look.flatMap((index) => world.wardrobe.layers[index]?.id ?? [])} />
        <SlotGrid
          {...{ controller, slots }}
          side="own"
          label={t("worn")}
          stacks={worn}
          columns={Math.ceil(slots.length / slotsPerColumn)}
        />
      </div>
      <div class="identity">
        <h3>{self?.name}</h3>
        {title && <p class="inscription">{shownName(title)}</p>}
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {progress && <ExperienceBar progress={progress} />}
      {/* An open bag shows the chosen item already. */}
      {!bagIsOpen && <SelectedStack controller={controller} side="own" stacks={worn} />}
      <StatTable game={game} worn={worn} type={type} level={progress?.level ?? 1} />
    </div>
  );
}

function StatTable({ game, worn, type, level }: { game: Game; worn: Stack[]; type: number; level: number }) {
  const { world, combat } = game;
  const vitals = useWatched(combat.fight.vitals);
  const bonuses = useWatched(combat.fight.profile)?.bonuses ?? {};
  if (!vitals) return null;
  const gear = worn.map((stack) => asWorn(world, stack));
  const rows = statRows({ ownClass: world.classes[type], level, gear, bonuses, vitals });
  const shown = sources.filter((source) => rows.some((row) => row[source] !== 0));
  const speed = bonuses[speedBonus];
  return (
    <>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">{t("statTotal")}</th>
            {shown.map((source) => (
              <th key={source} scope="col">
                {t(headings[source])}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.stat}>
              <th scope="row">{statName(row.stat)}</th>
              <td class="total">{row.total}</td>
              {shown.map((source) => (
                <Share key={source} amount={row[source]} plain={source === "base"} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {speed ? <p class={speed > 0 ? "better" : "problem"}>{bonusText(speedBonus, speed)}</p> : null}
    </>
  );
}

function Share({ amount, plain }: { amount: number; plain: boolean }) {
  if (plain) return <td>{amount}</td>;
  return amount === 0 ? <td /> : <td class={amount > 0 ? "better" : "problem"}>{signed(amount)}</td>;
}
