import "./combat.css";
import { type Body, BodyKind, distance, isAimed, px } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { addHotbar } from "../hotbar/hotbar.tsx";
import { t } from "../strings.ts";
import { addAbilityWindow } from "./ability-window.tsx";
import type { Aim } from "./aim.ts";
import { addAiming } from "./aiming.tsx";
import { OwnFrame, TargetFrame } from "./frames.tsx";
import { showHitEffects } from "./hit-effects.ts";
import { showIndicators } from "./indicators.ts";
import { addProjectiles } from "./projectiles.ts";

/** The range of the "use the nearest thing" key. */
const interactRange = px(200);

/** Whether the "use the nearest thing" key is for a body. */
function isThing({ kind, entity, status }: Body): boolean {
  return entity === undefined ? kind !== BodyKind.PLAYER && kind !== BodyKind.MOB : (status?.usable ?? false);
}

/** The bodies in sight that pass a test, nearest first. */
function nearest(game: Game, within: number, wanted: (body: Body) => boolean): Body[] {
  const stay = game.session.stay.value;
  if (!stay) return [];
  const away = (body: Body) => distance(body.at(stay.picture.tick), stay.predictor.at);
  return [...stay.picture.bodies.values()]
    .filter((body) => wanted(body) && away(body) <= within)
    .sort((a, b) => away(a) - away(b));
}

const isFoe = ({ session }: Game, body: Body) => !body.dead && (session.stay.value?.isFoe(body) ?? false);

/** It passes over foes without a name. Scripts make hazards of those, which would draw attacks off a boss. */
function targetNextFoe(game: Game): boolean {
  const foes = nearest(game, Infinity, (body) => isFoe(game, body) && body.name !== "");
  const current = game.combat.target.value;
  const next = foes[current ? (foes.indexOf(current) + 1) % foes.length : 0];
  if (next) game.combat.select(next);
  return next !== undefined;
}

function useAbility(game: Game, aim: Aim, ability: number): void {
  const info = game.world.abilities[ability];
  if (info && isAimed(info)) {
    aim.press(ability);
    return;
  }
  aim.cancel();
  const target = game.combat.target.value;
  if (info?.target === "enemy" && !(target && isFoe(game, target))) targetNextFoe(game);
  game.combat.use(ability);
}

function addAbilities(game: Game): void {
  const aim = addAiming(game);
  const use = (ability: number) => useAbility(game, aim, ability);
  addHotbar(game, use);
  addAbilityWindow({ game, use });
}

function addControls(game: Game): void {
  const { combat } = game;
  game.bodyClicks.push(
    { applies: (body) => isFoe(game, body), run: (foe) => combat.attack(foe) },
    { applies: ({ kind }) => kind === BodyKind.DOOR, run: (door) => game.awaitWalk(combat.useDoor(door)) },
  );
  game.keys.push(
    { code: "Tab", label: t("nextFoe"), run: () => targetNextFoe(game) },
    {
      code: "KeyE",
      label: t("interact"),
      run: () =>
        nearest(game, interactRange, isThing)
          .slice(0, 1)
          .map((thing) => game.use(thing)),
    },
    {
      code: "Escape",
      label: t("escape"),
      run: () => combat.target.value !== undefined && combat.select(undefined),
    },
  );
}

function announceProgress(game: Game): void {
  let level = 0;
  game.combat.fight.progress.watch((progress) => {
    if (progress?.gained) game.log(t("experienceGained", { amount: progress.gained }), "gain");
    if (progress?.gained && progress.level > level) game.toast(t("levelGained", { level: progress.level }));
    level = progress?.level ?? level;
  });
}

/** Adds targeting, the hotbar, the player and target frames, doors and combat effects. */
export function combat(game: Game): void {
  addAbilities(game);
  addControls(game);
  addProjectiles(game);
  announceProgress(game);
  game.combat.on("unreachable", () => game.toast(t("noWay"), "refusal"));
  game.panels.push({ slot: "left", View: OwnFrame }, { slot: "top", View: TargetFrame });
  game.onScene((scene) => {
    showIndicators(game, scene);
    showHitEffects(game, scene);
  });
}
