import "./ability-window.css";
import type { Game } from "../game.ts";
import { dragEntry } from "../hotbar/drag.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { AbilityFacts, AbilityIcon } from "./ability-parts.tsx";

export const abilitiesWindow = "abilities";

interface Props {
  game: Game;
  use(ability: number): void;
}

/** Adds the window that lists all known abilities, from which the hotbar is arranged. */
export function addAbilityWindow(props: Props): void {
  const { game } = props;
  game.windows.add({
    id: abilitiesWindow,
    title: t("abilities"),
    View: () => <KnownAbilities {...props} />,
    onClose() {
      game.hotbar.picked.value = undefined;
    },
    ...(game.world.abilities.length > 0 && { key: "KeyK", icon: "abilities" }),
  });
}

function KnownAbilities({ game, use }: Props) {
  const { combat, world, hotbar: slots } = game;
  const placed = useWatched(slots.entries);
  const picked = useWatched(slots.picked);
  const level = useWatched(combat.fight.progress)?.level ?? 0;
  const ownClass = useWatched(combat.fight.profile)?.class ?? game.session.stay.value?.self.type ?? 0;

  function row(ability: number) {
    const info = world.abilities[ability];
    if (!info) return null;
    const removable = picked === ability && placed.includes(ability);
    return (
      <li key={ability} class="offering">
        <button
          type="button"
          class="cell"
          aria-label={info.name}
          aria-pressed={picked === ability}
          onPointerDown={(event) => dragEntry(slots, ability, event)}
          onClick={() => {
            slots.picked.value = picked === ability ? undefined : ability;
          }}
        >
          <AbilityIcon info={info} />
        </button>
        <div class="ability-facts">
          <AbilityFacts info={info} level={level} />
        </div>
        <button
          type="button"
          aria-label={t(removable ? "removeAbility" : "useAbility", { name: info.name })}
          onClick={() => (removable ? slots.remove(ability) : use(ability))}
        >
          {t(removable ? "remove" : "use")}
        </button>
      </li>
    );
  }

  return (
    <div class="stack known-abilities">
      <h3>{world.classes[ownClass]?.name}</h3>
      <p class="muted" role="status">
        {t(
          combat.abilities.length === 0 ? "noAbilities" : picked === undefined ? "arrangeHint" : "placeHint",
        )}
      </p>
      <ul class="members">{combat.abilities.map(row)}</ul>
    </div>
  );
}
