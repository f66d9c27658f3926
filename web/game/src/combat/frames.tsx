import { type Body, BodyKind, type Cast, type Progress } from "@overworld/sdk";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../game.ts";
import { nameOf, shownName } from "../language/language.ts";
import { t } from "../strings.ts";
import { Bar } from "../ui/components.tsx";
import { usePolled, useWatched } from "../ui/hooks.ts";
import { Icon } from "../ui/icons.tsx";
import { onPhone } from "../ui/phone.ts";
import { RequestButton } from "../ui/request-button.tsx";
import { NamedEffects } from "./named-effects.tsx";

/** Status.wounds is in thousandths. */
const maxWounds = 1000;

export function healthFraction(body: Body): number {
  return body.dead ? 0 : 1 - (body.status?.wounds ?? 0) / maxWounds;
}

export function castProgress({ began, since }: Cast, tick: number): number {
  return Math.max(0, Math.min(1, (tick - since) / Math.max(1, began.endsAt - since)));
}

export function OwnFrame({ game }: { game: Game }) {
  const self = useWatched(game.session.stay)?.self;
  const vitals = useWatched(game.combat.fight.vitals);
  const progress = useWatched(game.combat.fight.progress);
  if (!self) return null;
  const gauge = (kind: "health" | "mana", value: number, max: number) =>
    max > 0 && <Bar kind={kind} label={t(kind)} value={value} max={max} text={t("outOf", { value, max })} />;
  return (
    <section class="panel frame" aria-label={t("you")}>
      <Heading name={self.name} level={progress?.level} />
      {vitals && gauge("health", vitals.health, vitals.maxHealth)}
      {vitals && gauge("mana", vitals.mana, vitals.maxMana)}
      {progress && <ExperienceBar progress={progress} />}
      <Effects game={game} body={self} />
    </section>
  );
}

/** The experience gained within the present level, out of what the level takes. */
export function ExperienceBar({ progress: { experience, levelFrom, levelUntil } }: { progress: Progress }) {
  const [value, max] = [Number(experience - levelFrom), Number(levelUntil - levelFrom)];
  const text = t("outOf", { value: value.toLocaleString(), max: max.toLocaleString() });
  const shown = max > 0 ? { value, max, text } : { value: 1, max: 1, text: t("highestLevel") };
  return <Bar kind="experience" label={t("experience")} {...shown} />;
}

export function TargetFrame({ game }: { game: Game }) {
  const target = useWatched(game.combat.target);
  const { fraction, level, title } = usePolled(() => ({
    fraction: target ? healthFraction(target) : 0,
    level: target?.status?.level,
    title: shownName(target?.status?.title ?? ""),
    // Polled because the available actions can change, such as when the target joins the party.
    actions: game.targetActions.map((action) => target && action.applies(target)),
  }));
  if (!target) return null;
  const hasHealth = target.kind === BodyKind.PLAYER || target.kind === BodyKind.MOB;
  const text = target.dead ? t("dead") : t("percent", { value: Math.ceil(100 * fraction) });
  return (
    <section class="panel frame" aria-label={t("target")}>
      <Heading name={nameOf(target)} level={level}>
        <button
          type="button"
          class="dismiss"
          aria-label={t("escape")}
          onClick={() => game.combat.select(undefined)}
        >
          <Icon name="close" />
        </button>
      </Heading>
      {title && <p class="muted title">{title}</p>}
      {hasHealth && <Bar kind="health" label={t("health")} value={fraction} max={1} text={text} />}
      <CastBar game={game} body={target} />
      <Effects game={game} body={target} />
      <TargetActions key={target.id} game={game} target={target} />
    </section>
  );
}

/** On a phone the buttons would reach into the fight, so they wait behind one. */
function TargetActions({ game, target }: { game: Game; target: Body }) {
  const [unfolded, setUnfolded] = useState(false);
  const actions = game.targetActions.filter((action) => action.applies(target));
  const folds = useWatched(onPhone) && actions.length > 1;
  function run(action: (typeof actions)[number]): unknown {
    setUnfolded(false);
    return action.run(target);
  }
  return (
    <div class="row">
      {folds && (
        <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {t("targetActions")}
        </button>
      )}
      {(unfolded || !folds) &&
        actions.map((action) => (
          <RequestButton key={action.label} game={game} send={() => run(action)}>
            {action.label}
          </RequestButton>
        ))}
    </div>
  );
}

export function CastBar({ game, body }: { game: Game; body: Body }) {
  const cast = usePolled(() => {
    const running = game.combat.fight.casts.get(body.id);
    return (
      running && {
        name: game.world.abilities[running.began.ability]?.name ?? "",
        fraction: castProgress(running, game.session.tick),
      }
    );
  }, 40);
  return cast ? <Bar kind="cast" label={cast.name} value={cast.fraction} max={1} text={cast.name} /> : null;
}

function Heading({
  name,
  level,
  children,
}: {
  name: string;
  level: number | undefined;
  children?: ComponentChildren;
}) {
  return (
    <header>
      <strong>{name}</strong>
      {level ? <span class="muted">{t("level", { level })}</span> : null}
      {children}
    </header>
  );
}

function Effects({ game, body }: { game: Game; body: Body }) {
  const effects = usePolled(() => game.combat.fight.effectsOn(body.id), 250);
  return (
    <div class="row effects">
      {effects.map((ability) => (
        <span key={ability}>{game.world.abilities[ability]?.name}</span>
      ))}
      <NamedEffects game={game} body={body} />
    </div>
  );
}
