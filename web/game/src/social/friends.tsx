import { type Body, BodyKind, type Friend, Relation, zoneTitle } from "@overworld/sdk";
import { startWhisper } from "../chat/box.tsx";
import { Emotes } from "../chat/emotes.tsx";
import type { Game } from "../game.ts";
import { type StringKey, t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { RequestButton } from "../ui/request-button.tsx";
import { useLine } from "./line-form.tsx";

/** Adds the lists of friends and ignored players. */
export function friends(game: Game): void {
  const { contacts } = game;
  const command = (names: string[], usage: StringKey, relation: Relation) => ({
    names,
    usage: t(usage),
    run: (name: string) => name !== "" && contacts.relate(name, relation),
  });
  const isStranger = ({ kind, name }: Body) =>
    kind === BodyKind.PLAYER &&
    name !== game.session.stay.value?.self.name &&
    !contacts.ignores(name) &&
    !contacts.friends.value.some((friend) => friend.name === name);

  game.windows.add({ id: "friends", title: t("friends"), key: "KeyF", icon: "friends", View: FriendsWindow });
  game.commands.push(
    command(["friend"], "usageFriend", Relation.FRIEND),
    command(["ignore"], "usageIgnore", Relation.IGNORED),
    command(["forget", "unfriend", "unignore"], "usageForget", Relation.STRANGER),
  );
  game.targetActions.push(
    { label: t("befriend"), applies: isStranger, run: ({ name }) => contacts.relate(name, Relation.FRIEND) },
    { label: t("ignore"), applies: isStranger, run: ({ name }) => contacts.relate(name, Relation.IGNORED) },
  );
  contacts.on("online", ({ name }) => game.log(t("friendOnline", { name })));
  contacts.on("offline", ({ name }) => game.log(t("memberOffline", { name })));
  game.session.on("social", ({ kind }) => kind.case === "contacts" && announce());

  let known: Map<string, StringKey> | undefined;
  function announce(): void {
    const now = new Map<string, StringKey>([
      ...contacts.friends.value.map(({ name }) => [name, "nowFriend"] as const),
      ...contacts.ignored.value.map((name) => [name, "nowIgnored"] as const),
    ]);
    for (const [name, text] of now) if (known && known.get(name) !== text) game.log(t(text, { name }));
    for (const name of known?.keys() ?? []) if (!now.has(name)) game.log(t("nowStranger", { name }));
    known = now;
  }
}

function FriendsWindow({ game }: { game: Game }) {
  const all = useWatched(game.contacts.friends).toSorted((a, b) => +b.online - +a.online);
  const ignored = useWatched(game.contacts.ignored);
  return (
    <div class="stack friends">
      {all.length === 0 && <p class="muted">{t("noFriends")}</p>}
      <ul class="members">
        {all.map((friend) => (
          <FriendLine key={friend.character} game={game} friend={friend} />
        ))}
      </ul>
      {ignored.length > 0 && <h3>{t("ignored")}</h3>}
      <ul class="members">
        {ignored.map((name) => (
          <li key={name} class="row line">
            {name}
            <Forget game={game} name={name} />
          </li>
        ))}
      </ul>
      <AddContactForm game={game} />
      <Emotes game={game} />
    </div>
  );
}

function FriendLine({ game, friend: { name, online, zone } }: { game: Game; friend: Friend }) {
  return (
    <li class="member">
      <span class="summary">
        <strong class={online ? "" : "muted"}>{name}</strong>
        <small class="muted">{online ? zoneTitle(game.world, zone) : t("offline")}</small>
      </span>
      <div class="row">
        <button type="button" disabled={!online} onClick={() => startWhisper(name)}>
          {t("whisper")}
        </button>
        <RequestButton game={game} disabled={!online} send={() => game.social.party.invite(name)}>
          {t("inviteToParty")}
        </RequestButton>
        <Forget game={game} name={name} />
      </div>
    </li>
  );
}

function Forget({ game, name }: { game: Game; name: string }) {
  return (
    <button
      type="button"
      aria-label={t("removeOf", { name })}
      onClick={() => game.contacts.relate(name, Relation.STRANGER)}
    >
      {t("remove")}
    </button>
  );
}

function AddContactForm({ game }: { game: Game }) {
  const { field, submit } = useLine();
  const relate = (event: Event, relation: Relation) =>
    submit(event, (name) => game.requests.succeeds(() => game.contacts.relate(name, relation)));
  return (
    <form class="row line line-form" onSubmit={(event) => relate(event, Relation.FRIEND)}>
      <input aria-label={t("playerName")} placeholder={t("playerName")} {...field} />
      <button type="submit">{t("befriend")}</button>
      <button type="button" onClick={(event) => relate(event, Relation.IGNORED)}>
        {t("ignore")}
      </button>
    </form>
  );
}
