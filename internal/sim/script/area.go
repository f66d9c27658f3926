package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// maxCoordinate is in pixels, and fits 32 bits in units.
const maxCoordinate = 10_000_000

// An Area is what a call sees of the spawn that runs it.
type Area struct {
	Name string
	X, Y int32 // Its middle, in pixels.
	// Spawned is how many of the mobs that its script added are still there.
	Spawned int
	Mobs    func() []Mob // The living.
	// Fight is the fight that the call is part of, if any. GoesOn reports whether a fight is still in progress.
	Fight  FightID
	GoesOn func(FightID) bool
}

// A Mob is one of an area's, as it was when the event happened.
type Mob struct {
	Body              uint32
	ID                string
	X, Y              int32
	Health, MaxHealth int32
	Phase             int32
	Fighting          bool
}

var areaClass = Class[*run]{Name: "Area", Doc: "One spawn of a map, usually named `a`. It is named by its object's name, or by its mob.", Members: []Member[*run]{
	Field("name: str", "Its object's name, or else its mob's id, in lower case.", func(r *run) any { return r.Area.Name }),
	Field("x: int", "Its middle, in pixels.", func(r *run) any { return r.Area.X }),
	Field("y: int", "Its middle, in pixels.", func(r *run) any { return r.Area.Y }),
	{"mobs: list[Mob]", "Its living mobs.", (*run).mobs},
	{"spawn(mob: str, x: int = None, y: int = None)", "Adds a mob on the nearest free ground. It does not come back when it dies.", (*run).spawn},
}}

type mobRef struct {
	*run
	mob Mob
}

var mobClass = Class[mobRef]{Name: "Mob", Doc: "One of an area's mobs.", Members: []Member[mobRef]{
	Field("id: str", "The id of its kind.", func(m mobRef) any { return m.mob.ID }),
	Field("x: int", "In pixels.", func(m mobRef) any { return m.mob.X }),
	Field("y: int", "In pixels.", func(m mobRef) any { return m.mob.Y }),
	Field("health: int", "Its health now.", func(m mobRef) any { return m.mob.Health }),
	Field("max_health: int", "Its health when unhurt.", func(m mobRef) any { return m.mob.MaxHealth }),
	Field("fighting: bool", "Whether it is in a fight.", func(m mobRef) any { return m.mob.Fighting }),
	Field("phase: int", "What `set_phase` last set. Each fight starts at 0.", func(m mobRef) any { return m.mob.Phase }),
	{"set_phase(phase: int)", "Sets `phase`, which a script uses to remember how far the fight has come.", withAmount(SetPhase)},
	{"heal(health: int)", "Restores health.", withAmount(Heal)},
	{"say(text: str)", "Speaks to all who see it.", withText(func(m mobRef, text string) error {
		return m.order(Action{Verb: Say, Text: text})
	})},
	{"cast(ability: str)", "In a fight, makes it use this ability next, ignoring the cooldown. The mob need not have the ability.", withName(AbilityKind, func(m mobRef, id string) error {
		return m.order(Action{Verb: Cast, Name: id})
	})},
	{"walk_to(x: int, y: int)", "Out of a fight, walks straight to a point.", mobRef.walkTo},
	{"despawn()", "Removes it, with no reward.", func(m mobRef, args Args) (any, error) {
		return nil, errors.Join(args.Into(), m.order(Action{Verb: Despawn}))
	}},
}}

func (m mobRef) order(action Action) error {
	action.Body = m.mob.Body
	return m.act(action)
}

func withAmount(verb Verb) func(mobRef, Args) (any, error) {
	return func(m mobRef, args Args) (any, error) {
		a := Action{Verb: verb}
		err := args.Into(&a.Amount)
		return nil, errors.Join(err, inRange("it", a.Amount, 0, rules.MaxStat), m.order(a))
	}
}

func (a *Action) checkPoint() error {
	return errors.Join(inRange("x", a.X, -maxCoordinate, maxCoordinate), inRange("y", a.Y, -maxCoordinate, maxCoordinate))
}

func (m mobRef) walkTo(args Args) (any, error) {
	a := Action{Verb: Walk}
	err := args.Into(&a.X, &a.Y)
	return nil, errors.Join(err, a.checkPoint(), m.order(a))
}

func (r *run) mobs(Args) (any, error) {
	var list []starlark.Value
	for _, mob := range r.Area.Mobs() {
		list = append(list, mobClass.New(mobRef{r, mob}))
	}
	return starlark.NewList(list), r.pay(int64(len(list)) * 2 * bytesPerStep)
}

func (r *run) spawn(args Args) (_ any, err error) {
	a := Action{Verb: Spawn, X: r.Area.X, Y: r.Area.Y}
	if err := args.Into(&a.Name, &a.X, &a.Y); err != nil {
		return nil, err
	}
	if r.Area.Spawned+r.count(Spawn) >= MaxSpawned {
		return nil, fmt.Errorf("the area has %d spawned mobs already", MaxSpawned)
	}
	a.Name, err = r.known(MobKind, a.Name)
	return nil, errors.Join(err, a.checkPoint(), r.act(a))
}
