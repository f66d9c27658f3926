import type { AbilityInfo } from "@overworld/sdk";
import { t } from "../strings.ts";
import { assetUrl } from "../textures.ts";
import { visualOf } from "./visuals.ts";

// What the hotbar and the window of abilities share.

export function AbilityIcon({ info }: { info: AbilityInfo }) {
  if (info.icon) return <img class="ability-icon" src={assetUrl(info.icon)} alt="" draggable={false} />;
  const { colour, glyph } = visualOf(info);
  return (
    <svg class="ability-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={glyph} fill={colour} />
    </svg>
  );
}

/** An ability's name, description and costs, for a character of some level. */
export function AbilityFacts({ info, level }: { info: AbilityInfo; level: number }) {
  const facts = [
    info.cost > 0 && t("abilityCost", { cost: info.cost }),
    info.cast_ms > 0 && t("abilityCast", { seconds: info.cast_ms / 1000 }),
    info.cooldown_ms > 0 && t("abilityCooldown", { seconds: info.cooldown_ms / 1000 }),
    level < info.level && t("abilityLevel", { level: info.level }),
  ];
  return (
    <>
      <strong>{info.name}</strong>
      <span>{info.description}</span>
      <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}
