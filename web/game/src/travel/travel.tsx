import { type Body, BodyKind, contains, grow, px, type Vec, zoneTitle } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { Question, takeFocus } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";

/** How far beside a link a click still counts. A link may be a mere point. */
const clickSlack = px(16);

/** Links, binds, teleports and death. */
export function travel(game: Game): void {
  const { session, world } = game;

  function bindAt(body: Body) {
    const object = session.stay.value?.map.objects.find(({ id }) => id === body.object);
    return body.kind === BodyKind.FIXTURE && object?.class === "bind" ? object : undefined;
  }

  function clickLink(at: Vec): boolean {
    const link = session.stay.value?.map.links.find(({ bounds }) => contains(grow(bounds, clickSlack), at));
    if (link) void game.awaitWalk(game.travel.useLink(link));
    return link !== undefined;
  }

  game.groundClicks.push(clickLink);
  game.bodyClicks.push({
    applies: (body) => bindAt(body) !== undefined,
    run(body) {
      const object = bindAt(body);
      return object && game.awaitWalk(game.travel.bind(object));
    },
  });
  session.on("travel", ({ kind }) => {
    if (kind.case === "bound" && kind.value.request)
      game.toast(t("bound", { zone: zoneTitle(world, kind.value.zone) }));
  });
  game.onScene(({ stay }) => game.toast(zoneTitle(world, stay.map.name), "zone"));
  game.travel.death.watch((death) => death && game.log(t("died"), "death", "", true));
  game.panels.push({ slot: "centre", View: Offer }, { slot: "centre", View: Death });
}

function Offer({ game: { travel, world } }: { game: Game }) {
  const offer = useWatched(travel.offer);
  if (!offer) return null;
  const text = t("teleportOffer", { from: offer.from, zone: zoneTitle(world, offer.zone) });
  return <Question text={text} onAccept={() => travel.accept()} onDecline={() => travel.decline()} />;
}

function Death({ game: { travel, scripts, world } }: { game: Game }) {
  const death = useWatched(travel.death);
  // A script may offer a revival. The panel then leaves the middle of the screen, and the focus, to that.
  const talking = useWatched(scripts.dialogue) !== undefined;
  if (!death) return null;
  return (
    <div
      key={talking}
      class={`panel question ${talking ? "aside" : ""}`}
      role="alertdialog"
      aria-label={t("died")}
    >
      <h2>{t("died")}</h2>
      <button type="button" class="primary" ref={talking ? null : takeFocus} onClick={() => travel.rise()}>
        {t("rise", { zone: zoneTitle(world, death.zone) })}
      </button>
    </div>
  );
}
