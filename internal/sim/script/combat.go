package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

// The events of a fight.
const (
	Dealt  Event = "hit"
	Struck Event = "struck"
	Defeat Event = "defeat"
)

// The verbs of combat.
const (
	OrderBody Verb = "order_body" // Order
	SetTeam   Verb = "set_team"   // Team
)

// EffectKind is the kind of a named effect's id.
const EffectKind Kind = "effect"

// maxTeamBytes bounds the names of a team and of a match.
const maxTeamBytes = 64

// CombatCall is the part of a Call that only combat events use.
type CombatCall struct {
	Blow *Blow `cbor:",omitempty"`
	Aim  *Aim  `cbor:",omitempty"`
}

// CombatAction is the part of an Action that only combat commands use.
type CombatAction struct {
	Order *Order `cbor:",omitempty"`
	Team  *Team  `cbor:",omitempty"`
}

// CombatScene is the part of a Scene that only combat uses.
type CombatScene struct {
	// Bodies is nil for a host that is in no zone.
	Bodies Bodies
	// TeamName is a player's.
	TeamName string

	// blowDepth is how many blows led to the call.
	blowDepth uint8
}

// A Blow is the argument of Dealt and Struck.
type Blow struct {
	// Self is the host's body in it.
	Self, Other      uint32
	Ability, Label   string
	Damage           int32
	Periodic, Killed bool
	// Depth is how many blows led to this one.
	Depth uint8
}

// Call returns the call of an event about the blow.
func (b Blow) Call(event Event) Call {
	return Call{Event: event, Subject: b.Ability, CombatCall: CombatCall{Blow: &b}}
}

// An Aim is where an ability went. Target may be zero.
type Aim struct {
	Target uint32
	X, Y   int32 // In pixels.
}

// Call returns the call of the event that an ability has gone off.
func (a Aim) Call(ability string) Call {
	return Call{Event: Ability, Subject: ability, CombatCall: CombatCall{Aim: &a}}
}

// A Team is a player's side in a match. The zero value is none.
type Team struct {
	Name, Match string
	// Spared means that the match is not lethal.
	Spared bool
}

type blowRef struct {
	*run
	blow *Blow
}

var blowClass = Class[blowRef]{Name: "Blow", Doc: "The argument of the events `hit` and `struck`.", Members: []Member[blowRef]{
	{"other: Body", "The victim for `hit`, and the attacker for `struck`. None if it is gone, or there was none.",
		func(b blowRef, _ Args) (any, error) { return b.FindBody(b.blow.Other), nil }},
	Field("ability: str", "The id of the ability, or None.", func(b blowRef) any { return noneIfEmpty(b.blow.Ability) }),
	Field("damage: int", "The health that the victim really lost.", func(b blowRef) any { return b.blow.Damage }),
	Field("label: str", "Its label, or None.", func(b blowRef) any { return noneIfEmpty(b.blow.Label) }),
	Field("periodic: bool", "Whether it is a pulse of an effect.", func(b blowRef) any { return b.blow.Periodic }),
	Field("killed: bool", "Whether the victim died of it.", func(b blowRef) any { return b.blow.Killed }),
}}

type aimRef struct {
	*run
	aim *Aim
}

var aimClass = Class[aimRef]{Name: "Aim", Doc: "Where an ability went.", Members: []Member[aimRef]{
	{"target: Body", "The body that it was used on, or None.", func(a aimRef, _ Args) (any, error) { return a.FindBody(a.aim.Target), nil }},
	Field("x: int", "Where the target stood, or the point that the ability reached.", func(a aimRef) any { return a.aim.X }),
	Field("y: int", "The y of the same point.", func(a aimRef) any { return a.aim.Y }),
}}

func init() {
	addEvents(
		eventInfo{Dealt, "host, blow", AbilityKind, true, "A blow of a player, a mob or an entity has landed. For a mob the host is its area."},
		eventInfo{Struck, "host, blow", AbilityKind, true, "A player, a mob or an entity has taken a blow. For a mob the host is its area."},
		eventInfo{Defeat, "p", "", true, "A blow leaves a player with 1 health in a match that is not lethal."},
	)
	addClass(&blowClass, "blow")
	addClass(&aimClass, "aim")
	addArgument(func(r *run, call *Call) starlark.Value {
		switch {
		case call.Blow != nil:
			r.blowDepth = call.Blow.Depth + 1
			return blowClass.New(blowRef{r, call.Blow})
		case call.Aim != nil:
			return aimClass.New(aimRef{r, call.Aim})
		}
		return nil
	})
	playerClass.add(
		Member[*run]{"stacks(effect: str) -> int", "How many stacks of a named effect it has.", (*run).stacks},
		Field("team: str", "The name of its team, or an empty string.", (*run).team),
		Member[*run]{"set_team(team: str = None, match: str = None, lethal: bool = True)",
			"Puts it on a team in a match, until it leaves the zone. With no arguments, takes it out.", (*run).setTeam},
	)
	lintArgument("stacks", EffectKind)
}

func noneIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func (r *run) stacks(args Args) (any, error) {
	effect, err := r.name(EffectKind, args)
	if err != nil {
		return nil, err
	}
	return r.Bodies.Stacks(effect), nil
}

func (r *run) team() any { return r.TeamName }

func (r *run) setTeam(args Args) (any, error) {
	team, lethal := Team{}, true
	if err := args.Into(&team.Name, &team.Match, &lethal); err != nil {
		return nil, err
	}
	switch {
	case team.Name == "" && (team.Match != "" || !lethal):
		return nil, errors.New("set_team: a match needs a team")
	case max(len(team.Name), len(team.Match)) > maxTeamBytes:
		return nil, fmt.Errorf("set_team: the name of a team or a match can have %d bytes", maxTeamBytes)
	}
	team = Team{Name: valid(team.Name), Match: valid(team.Match), Spared: !lethal}
	r.TeamName = team.Name
	return nil, r.act(Action{Verb: SetTeam, CombatAction: CombatAction{Team: &team}})
}
