package playtest

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

type member = script.Member[*player]

var testerClass = script.Class[*player]{Name: "Tester", Doc: "A character in a play-through. An action that is refused fails the test. " +
	"A `target` is a Tester, a Seen, or the name or type of the nearest such body."}

func init() {
	testerClass.Members = append([]member{
		script.Field("name: str", "Its name.", func(p *player) any { return p.name }),
		script.Field("heard: list", "Every notice and line of chat so far.", func(p *player) any { return listOf(p.heard, textOf) }),
		script.Field("hits: list[SeenHit]", "Every blow and healing that it has seen so far.", func(p *player) any { return listOf(p.hits, seenHitClass.New) }),
		script.Field("cues: list[SeenCue]", "Every effect and sound of a script so far.", func(p *player) any { return listOf(p.cues, seenCueClass.New) }),
		action("log_in()", "Logs in again where it was.", (*player).logIn),
	}, whilePlaying(slices.Concat([]member{
		script.Field("zone: str", "Where it is.", func(p *player) any { return p.ground.Name }),
		script.Field("instance: int", "Which copy of the zone it is in, or 0 in a shared one.", func(p *player) any { return p.picture.Welcome.Instance }),
		script.Field("x: int", "In pixels.", func(p *player) any { return p.self().Pos.X / geom.Unit }),
		script.Field("y: int", "In pixels.", func(p *player) any { return p.self().Pos.Y / geom.Unit }),
		script.Field("level: int", "Its level.", func(p *player) any { return p.self().Combat.Level }),
		script.Field("experience: int", "Its total experience.", func(p *player) any { return int64(p.experience) }),
		script.Field("health: int", "Its health now.", func(p *player) any { return p.self().Combat.Health }),
		script.Field("mana: int", "Its mana now.", func(p *player) any { return p.self().Combat.Mana }),
		script.Field("dead: bool", "Whether it is dead.", func(p *player) any { return p.dead() }),
		script.Field("abilities: list", "The ids of the abilities that its hotbar offers.", (*player).abilityIDs),
		script.Field("gear: dict", "The id of the item in each slot that has one.", (*player).gear),
		script.Field("party: list", "The names of its party's members.", func(p *player) any { return p.members(wire.Group_GROUP_PARTY) }),
		script.Field("guild: list", "The names of its guild's members.", func(p *player) any { return p.members(wire.Group_GROUP_GUILD) }),
		script.Field("text: str", "The text of the open page of dialogue, or an empty string.", func(p *player) any { return p.dialogue.GetText() }),
		script.Field("choices: list", "That page's answers.", func(p *player) any { return listOf(p.dialogue.GetChoices(), textOf) }),
		script.Field("hint: str", "The id of the hint on its screen, or None.", func(p *player) any { return textOrNone(p.profile.GetHint()) }),
		script.Field("wares: dict", "The price of each item in the shop that a script has opened.", (*player).wares),
		script.Field("camera: tuple", "The point `(x, y)` to which a script has moved its camera, or None.", (*player).camera),
		script.Field("hour: float", "The hour of the game's day, by which its client lights the world.", (*player).hour),
		named("stat(name: str) -> int", "A stat, with level, gear and effects counted.", (*player).stat),
		named("count(item: str) -> int", "How many are in the bag or purse.", (*player).count),
		named("items(item: str = None) -> list[Held]", "Its stacks, worn ones first, or those of one id.", (*player).heldItems),
		named("quest(id: str) -> str", "The quest's status in the log.", (*player).quest),
		named("quest_needs(id: str) -> dict", "How many more each unfinished goal of a quest needs, by its mob, item or text.", (*player).questNeeds),
		named("quest_text(id: str) -> str", "The quest's title and text in its language, on a line each.", (*player).questText),
		named("set_language(language: str)", "Chooses another language, such as `\"de\"`.", (*player).setLanguage),
		named("sees(mob: str) -> int", "How many living mobs of a kind are in sight.", (*player).sees),
		{Signature: "find(target: Any) -> Seen", Doc: "A body as the Tester sees it now, or None.", Do: (*player).findSeen},
		named("bodies(name: str = None) -> list[Seen]", "The bodies in sight, or those of a name or type, nearest first.", (*player).allSeen),
		{Signature: "received(name: str) -> Any", Doc: "The data of the last window message with that name, or None. Each message is returned only once.", Do: (*player).received},

		{Signature: "go(zone: str, place: str = None)",
			Doc: "Takes it out of the world and puts it there, alive and rested. Only stored state comes along. " +
				"All who go to an instanced zone meet in one copy.", Do: (*player).goTo},
		named("travel(zone: str)", "Accepts a party's teleport to a zone, or walks to the nearest link there and takes it.", (*player).travel),
		action("end_hint()", "Dismisses the hint on its screen.", (*player).endHint),
		action("rise()", "Rises from death at its bind.", (*player).rise),
		named("bind(name: str)", "Walks up to a bind stone or a tavern's keeper, and binds there.", (*player).bind),
		action("log_out()", "Logs out, as soon as no fight prevents that.", (*player).logOut),
		{Signature: "walk_to(x: int, y: int)", Doc: "Walks to a point, in pixels. A teleport ends the walk.", Do: (*player).walkToPoint},
		named("open(door: str)", "Walks up to a door, and opens it.", (*player).openDoor),

		{Signature: "talk(name: Any)", Doc: "Walks up to someone in the zone, and talks. Or uses an entity. It takes any `target`.", Do: (*player).talk},
		named("choose(text: str)", "Picks the first answer that contains the text.", (*player).choose),
		{Signature: "answer(value: Any)", Doc: "Types a text or a number into the open page.", Do: (*player).answer},
		named("command(line: str)", "Types a chat command of the world's, such as `\"/roll 6\"`.", (*player).command),
		{Signature: "send(name: str, data: dict = None)", Doc: "Sends a message as a JavaScript window would.", Do: (*player).sendMessage},

		{Signature: "cast(ability: str, target: Any = None, x: int = None, y: int = None)",
			Doc: "Uses an ability on itself, on a target that it first walks into range of, or aimed at a target or a point.", Do: (*player).cast},
		{Signature: "kill(mob: str, count: int = 1)", Doc: "Finds mobs in the zone, beats them with its basic attack, and loots them.", Do: (*player).hunt},

		counted("use(item: str)", "Uses an item.", (*player).use),
		counted("equip(item: str)", "Puts on an item from the bag.", (*player).equip),
		counted("unequip(item: str)", "Takes an item off.", (*player).unequip),
		counted("drop(item: str, count: int = 1)", "Leaves items on the ground.", (*player).drop),
		named("loot(chest: str = None)", "Empties a chest, or else takes all that it may from the loot, piles and corpses in sight.", (*player).lootAll),
		{Signature: "buy(merchant: str, item: str, count: int = 1)", Doc: "Walks up to a merchant, and buys.", Do: (*player).buy},
		{Signature: "sell(merchant: str, item: str, count: int = 1)", Doc: "Walks up to a merchant, and sells.", Do: (*player).sell},
		counted("purchase(item: str, count: int = 1)", "Buys from the shop that a script has opened.", (*player).purchase),
		{Signature: "craft(smith: str, recipe: str)", Doc: "Walks up to a smith, and has a recipe made.", Do: (*player).craft},
		{Signature: "trade(other: Tester, give: dict = None, take: dict = None)",
			Doc: "Walks up to another, and both agree to swap these counts of items.", Do: (*player).trade},

		{Signature: "offer(other: Tester, items: list)", Do: (*player).offerHeld,
			Doc: "Offers just these Held stacks in a trade, which it first opens with the other if none is open."},
		action("confirm()", "Agrees to the open trade.", (*player).confirm),
		{Signature: "invite(other: Tester, group: str = \"party\")", Doc: "Invites another to its party or `\"guild\"`, who accepts.", Do: (*player).invite},
		named("leave(group: str = \"party\")", "Leaves its party or `\"guild\"`.", (*player).leave),
		named("found_guild(name: str)", "Founds a guild.", (*player).foundGuild),
	}, windowMembers(), stepMembers())...)...)
}

// whilePlaying makes members fail for a character that is logged out, and wait for one that is between zones.
func whilePlaying(members ...member) []member {
	for i, m := range members {
		members[i].Do = func(p *player, args script.Args) (any, error) {
			if err := p.arrive(); err != nil {
				return nil, err
			}
			return m.Do(p, args)
		}
	}
	return members
}

// action makes a method that takes nothing.
func action(signature, doc string, do func(*player) error) member {
	return member{Signature: signature, Doc: doc, Do: func(p *player, args script.Args) (any, error) {
		if err := args.Into(); err != nil {
			return nil, err
		}
		return nil, do(p)
	}}
}

// named makes a method that takes one string.
func named(signature, doc string, do func(*player, string) (any, error)) member {
	return member{Signature: signature, Doc: doc, Do: func(p *player, args script.Args) (any, error) {
		var name string
		if err := args.Into(&name); err != nil {
			return nil, err
		}
		return do(p, name)
	}}
}

// A tester is the value by which a test knows a player.
type tester struct {
	starlark.HasAttrs
	player *player
}

// Unpack is part of starlark.Unpacker.
func (t *tester) Unpack(value starlark.Value) error {
	given, isTester := value.(*tester)
	if !isTester {
		return fmt.Errorf("got %s, want Tester", value.Type())
	}
	*t = *given
	return nil
}
