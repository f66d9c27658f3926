package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/locale"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// maxChoices is as many as a dialogue's number keys can pick.
const maxChoices = 9

// A Player is what a call sees of the player that runs it.
type Player struct {
	ID uint32
	// AccountKey names the row that its account's characters share.
	AccountKey string
	// Experience is all that it has earned, and LevelStart how much of that its level needs.
	Experience, LevelStart int64
	Name, Class            string
	Level, Health, Mana    int32
	X, Y                   int32 // In pixels.
	Bag                    rules.Holdings
	// Catalog has the translations into Language, if there are any.
	Language string
	Catalog  *locale.Catalog
	// Stat returns one of the engine's stats, or of the world's own.
	Stat func(name string) (value int32, known bool)
}

var playerClass = Class[*run]{Name: "Player", Doc: "The player that the event is about, usually named `p`.", Members: []Member[*run]{
	Field("name: str", "The character's name.", func(r *run) any { return r.Player.Name }),
	Field("class_id: str", "The id of its class.", func(r *run) any { return r.classID() }),
	Field("level: int", "Its level.", func(r *run) any { return r.Player.Level }),
	Field("health: int", "Its health now.", func(r *run) any { return r.Player.Health }),
	Field("mana: int", "Its mana now.", func(r *run) any { return r.Player.Mana }),
	Field("x: int", "Pixels from the map's left edge.", func(r *run) any { return r.Player.X }),
	Field("y: int", "Pixels from the map's top edge.", func(r *run) any { return r.Player.Y }),
	{"stat(name: str) -> int", "A stat, with level, gear and effects counted.",
		func(r *run, args Args) (any, error) { return statOf(r.Player.Stat, args) }},
	{"give_experience(amount: int)", "Adds experience.", (*run).giveExperience},
	{"quest(id: str) -> str", "One of `\"locked\"`, `\"new\"`, `\"active\"`, `\"ready\"` and `\"done\"`.",
		withQuest(func(_ *run, s QuestStatus, _ map[string]*questState) (any, error) { return string(s.Status), nil })},
	{"start_quest(id: str)", "Starts a quest that is new, or refuses the call.", withQuest(startQuest)},
	{"advance(id: str, goal: str, count: int = 1)", "Counts toward one of a quest's `goals`, if it is under way.", (*run).advanceQuest},
	{"complete_quest(id: str)", "Takes what a ready quest collects and pays its reward, or refuses the call.", withQuest(completeQuest)},
	{"say(text: str, *choices)", "Shows a page of dialogue.", (*run).say},
	{"notice(text: str)", "Shows a line in the player's chat.", withText(func(r *run, text string) error {
		return r.act(Action{Verb: Notice, Text: text})
	})},
	{"refuse(text: str)", "Ends the call with nothing done, and tells the player why.", withText(refuse)},
	{"send(name: str, data: Any = None)", "Sends a message to the world's windows in the player's browser.", (*run).send},
	{"heal(health: int = 0, mana: int = 0)", "Restores health and mana.", (*run).heal},
	{"affect(ability: str)", "Applies an ability's damage, healing and effect to the player.", withName(AbilityKind, func(r *run, id string) error {
		return r.act(Action{Verb: Cast, Name: id})
	})},
	{"teleport(zone: str, place: str = None, x: int = None, y: int = None)",
		"Sends the player to a place, or to the free ground nearest to a point. If the point is in an instanced map that the player is not in, the player goes to its bind.", (*run).teleport},
	{"signal(area: str, name: str)", "Raises `signal` in the zone's areas of that name.", (*run).signal},
}}

// basicHostMembers are the first of those that any host has.
var basicHostMembers = []Member[*run]{
	Field("zone: str", "The name of the map.", func(r *run) any { return r.Zone }),
	Field("now: float", "Seconds of simulated time. It starts again with the server, so do not store it for long.",
		func(r *run) any { return starlark.Float(r.Seconds) }),
	{"state: dict", "Its own stored state.", func(r *run, _ Args) (any, error) { return r.state(r.Key) }},
	{"world: dict", "The stored state that the whole world shares.", func(r *run, _ Args) (any, error) { return r.state(WorldScope) }},
	{"random(low: int, high: int) -> int", "Rolls a number from `low` to `high`, both included.", (*run).random},
	{"after(seconds: float, then: Callable, *args)", "Calls `then(self, *args)` later, unless the player has left or the area has stopped.", (*run).after},
	{"set_door(name: str, open: bool)", "Opens or shuts the zone's doors of that name.", (*run).setDoor},
}

func refuse(_ *run, text string) error {
	return &refusal.Error{Code: "refused", Message: valid(text[:min(len(text), maxTextBytes)])}
}

func inRange[N int32 | int64 | float64](name string, n, lowest, highest N) error {
	if ok := lowest <= n && n <= highest; !ok {
		return fmt.Errorf("%s is %v, and must be from %v to %v", name, n, lowest, highest)
	}
	return nil
}

func withText[Self any](do func(self Self, text string) error) func(Self, Args) (any, error) {
	return func(self Self, args Args) (any, error) {
		var text string
		if err := args.Into(&text); err != nil {
			return nil, err
		}
		return nil, do(self, text)
	}
}

type namer interface {
	known(kind Kind, name string) (string, error)
}

func withName[Self namer](kind Kind, do func(self Self, name string) error) func(Self, Args) (any, error) {
	return withText(func(self Self, text string) error {
		name, err := self.known(kind, text)
		if err != nil {
			return err
		}
		return do(self, name)
	})
}

func statOf(stat func(string) (int32, bool), args Args) (any, error) {
	var name string
	if err := args.Into(&name); err != nil {
		return nil, err
	}
	if value, known := stat(strings.ToLower(name)); known {
		return value, nil
	}
	return nil, fmt.Errorf("there is no stat %q", name)
}

func (r *run) giveExperience(args Args) (any, error) {
	var amount int64
	if err := args.Into(&amount); err != nil {
		return nil, err
	}
	r.result.Experience += amount
	return nil, inRange("amount", amount, 0, rules.MaxStat)
}

var choiceClass = Class[Choice]{Name: "Choice"}

func (r *run) choice(args Args) (_ any, err error) {
	var c Choice
	var then *starlark.Function
	var rest starlark.Tuple
	if err := args.Into(&c.Text, &then, &rest); err != nil {
		return nil, err
	}
	if c.Text = valid(c.Text); then != nil {
		c.Then, err = r.later(then, rest)
	}
	return choiceClass.New(c), errors.Join(err, inRange("the length of the text", int64(len(c.Text)), 1, maxTextBytes/10))
}

func (r *run) say(args Args) (any, error) {
	page := Action{Verb: Say}
	var choices starlark.Tuple
	if err := args.Into(&page.Text, &choices); err != nil {
		return nil, err
	}
	for _, value := range choices {
		c, ok := value.(*object[Choice])
		if !ok {
			return nil, fmt.Errorf("say: got a %s after the text, want choice(…)", value.Type())
		}
		page.Choices = append(page.Choices, c.self)
	}
	return nil, errors.Join(inRange("the number of choices", int64(len(choices)), 0, maxChoices), r.showPage(page))
}

func (r *run) send(args Args) (any, error) {
	var name string
	var data starlark.Value = starlark.None
	if err := args.Into(&name, &data); err != nil {
		return nil, err
	}
	text, err := r.encode(data, maxTextBytes)
	return nil, errors.Join(err, inRange("the length of the name", int64(len(name)), 1, 64), r.act(Action{Verb: Send, Name: name, Text: string(text)}))
}

func (r *run) heal(args Args) (any, error) {
	a := Action{Verb: Heal}
	if err := args.Into(&a.Amount, &a.Mana); err != nil {
		return nil, err
	}
	return nil, errors.Join(inRange("health", a.Amount, 0, rules.MaxStat), inRange("mana", a.Mana, 0, rules.MaxStat), r.act(a))
}

// TeleportToPoint is the verb for a teleport without a place. It has the Name of the zone, X and Y.
const TeleportToPoint Verb = "teleport_to_point"

func (r *run) teleport(args Args) (any, error) {
	a := Action{Verb: Teleport}
	var x, y starlark.Value
	err := args.Into(&a.Name, &a.Text, &x, &y)
	switch {
	case err != nil:
	case x == nil && y == nil && a.Text != "":
		_, err = r.known(PlaceKind, a.Name+"/"+a.Text)
	case x == nil || y == nil || a.Text != "" || starlark.AsInt(x, &a.X) != nil || starlark.AsInt(y, &a.Y) != nil:
		err = errors.New("teleport: give either a place, or whole numbers for x and y")
	default:
		a.Verb = TeleportToPoint
		a.Name, err = r.known(ZoneKind, a.Name)
		err = errors.Join(err, a.checkPoint())
	}
	return nil, errors.Join(err, r.act(a))
}

func (r *run) signal(args Args) (_ any, err error) {
	a := Action{Verb: Alert}
	if err := args.Into(&a.Name, &a.Text); err != nil {
		return nil, err
	}
	a.Name, err = r.known(AreaKind, a.Name)
	return nil, errors.Join(err, r.act(a))
}

func (r *run) setDoor(args Args) (_ any, err error) {
	a := Action{Verb: SetDoor}
	if err := args.Into(&a.Name, &a.Open); err != nil {
		return nil, err
	}
	a.Name, err = r.known(DoorKind, a.Name)
	return nil, errors.Join(err, r.act(a))
}

func (r *run) random(args Args) (any, error) {
	var low, high int32
	if err := args.Into(&low, &high); err != nil {
		return nil, err
	}
	if high < low {
		return nil, fmt.Errorf("random: %d is below %d", high, low)
	}
	return int64(low) + r.Dice.Int64N(int64(high)-int64(low)+1), nil
}

// Seconds is an argument that may be an int or a float.
type Seconds float64

// Unpack is part of starlark.Unpacker.
func (s *Seconds) Unpack(value starlark.Value) error {
	n, ok := starlark.AsFloat(value)
	if *s = Seconds(n); !ok {
		return fmt.Errorf("got %s, want a number", value.Type())
	}
	return inRange("it", n, 0, maxDelay)
}

func (r *run) after(args Args) (any, error) {
	var seconds Seconds
	var then *starlark.Function
	var rest starlark.Tuple
	if err := args.Into(&seconds, &then, &rest); err != nil {
		return nil, err
	}
	if r.Timers+r.count(After) >= MaxTimers {
		return nil, fmt.Errorf("%d timers are waiting already", MaxTimers)
	}
	call, err := r.later(then, rest)
	return nil, errors.Join(err, r.act(Action{Verb: After, Seconds: float64(seconds), Then: call}))
}
