import "./social.css";
import { BodyKind, Group, type Membership } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { Question } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { BoardWindow } from "./board.tsx";
import { socialCommands } from "./commands.ts";
import { logNotices } from "./notices.ts";
import { GuildWindow, PartyFrames, PartyWindow } from "./rosters.tsx";

/** Parties, guilds and the taverns' board. */
export function social(game: Game): void {
  game.windows.add({ id: "party", title: t("party"), key: "KeyP", icon: "party", View: PartyWindow });
  game.windows.add({ id: "guild", title: t("guild"), key: "KeyG", icon: "guild", View: GuildWindow });
  game.windows.add({ id: "board", title: t("board"), View: BoardWindow });
  game.panels.push({ slot: "left", View: PartyFrames }, { slot: "centre", View: Invitation });
  game.commands.push(...socialCommands(game));
  offerInvite(game, game.social.party, t("inviteToParty"));
  offerInvite(game, game.social.guild, t("inviteToGuild"));
  logNotices(game);
}

function offerInvite(game: Game, membership: Membership, label: string): void {
  game.targetActions.push({
    label,
    applies: (body) =>
      body.kind === BodyKind.PLAYER &&
      body !== game.session.stay.value?.self &&
      membership.mayInvite &&
      !membership.roster.value?.members.some(({ name }) => name === body.name),
    run: ({ name }) => membership.invite(name),
  });
}

function Invitation({ game: { social, contacts } }: { game: Game }) {
  useWatched(contacts.ignored);
  const first = useWatched(social.invitations).find(({ from }) => !contacts.ignores(from));
  if (!first) return null;
  const { group, from, name } = first;
  return (
    <Question
      text={t(group === Group.GUILD ? "guildInvitation" : "partyInvitation", { from, name })}
      onAccept={() => social.answer(first, true)}
      onDecline={() => social.answer(first, false)}
    />
  );
}
