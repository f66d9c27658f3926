package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// ClassKind, StatKind and LayerKind are the kinds of a class's id, a stat's name and a wardrobe layer's id.
const (
	ClassKind Kind = "class"
	StatKind  Kind = "stat"
	LayerKind Kind = "layer"
)

// SpeedBonus is the name of the bonus to walking speed, which is in percent.
const SpeedBonus = "speed"

const (
	// maxTitleLength fits a name plate. It is in code points.
	maxTitleLength = 40
	// maxLookLayers is more than a wardrobe has slots.
	maxLookLayers = 64
)

// A Profile is what scripts have changed about a character. It is stored in the character's row.
type Profile struct {
	Bonuses map[string]int32 `json:"bonuses,omitempty"`
	// Abilities says of some abilities whether the character has them, whatever its class.
	Abilities map[string]bool `json:"abilities,omitempty"`
	Title     string          `json:"title,omitempty"`
	Look      []string        `json:"look,omitempty"`
	Mount     string          `json:"mount,omitempty"`
	// Hints have been shown, and have not ended.
	Hints      []string `json:"hints,omitempty"`
	EndedHints []string `json:"ended_hints,omitempty"`
}

// ProfileOf returns the profile in a character's row. That of a damaged row is empty.
func ProfileOf(row rules.Row) Profile {
	var stored struct {
		Profile Profile `json:"profile"`
	}
	if !bytes.Contains(row.Data, []byte(`"profile"`)) || json.Unmarshal(row.Data, &stored) != nil {
		return Profile{}
	}
	return stored.Profile
}

func init() {
	playerClass.add(
		Field("id: int", "The character's id, which never changes.", func(r *run) any { return r.Player.ID }),
		Field("experience: int", "Its total experience.", func(r *run) any { return r.Player.Experience + r.result.Experience }),
		Member[*run]{"take_experience(amount: int)", "Removes experience, but never so much that a level is lost.", (*run).takeExperience},
		Member[*run]{"account: dict", "The stored state that the account's characters share.",
			func(r *run, _ Args) (any, error) { return r.state(r.Player.AccountKey) }},
		Member[*run]{"bonus(stat: str) -> int", "What `set_bonus` last set.", withProfile(readBonus)},
		Member[*run]{"set_bonus(stat: str, amount: int)",
			"Sets a lasting addition to a stat, or to `\"speed\"` in percent from -100 to 100.", withProfile(setBonus)},
		Member[*run]{"knows(ability: str) -> bool", "Whether its class has the ability, or it has learned it.", withProfile(knows)},
		Member[*run]{"learn(ability: str)", "Gives it an ability.", withProfile(setKnown(true))},
		Member[*run]{"forget(ability: str)", "Takes an ability away, even one of its class.", withProfile(setKnown(false))},
		Member[*run]{"set_class(id: str)", "Changes its class, with the stats, abilities and outfit. It keeps wearing its gear.",
			withName(ClassKind, func(r *run, id string) error { r.result.Class = id; return nil })},
		Member[*run]{"title: str", "Its title, or an empty string.", withProfile(func(_ *run, p *Profile, _ Args) (any, error) { return p.Title, nil })},
		Member[*run]{"set_title(text: str = None)", "Shows up to 40 characters beside its name.", withProfile(setTitle)},
		Member[*run]{"mount: str", "The id of the mob that it rides, or an empty string.",
			withProfile(func(_ *run, p *Profile, _ Args) (any, error) { return p.Mount, nil })},
		Member[*run]{"set_look(layers: list = None, mount: str = None)",
			"Dresses it in wardrobe layers, over its gear and outfit, and mounts it on a mob. With no arguments, undoes both.", withProfile(setLook)},
	)
	for method, kind := range map[string]Kind{
		"bonus": StatKind, "set_bonus": StatKind, "knows": AbilityKind, "learn": AbilityKind, "forget": AbilityKind, "set_class": ClassKind,
	} {
		lintArgument(method, kind)
	}
}

func withProfile(do func(r *run, p *Profile, args Args) (any, error)) func(*run, Args) (any, error) {
	return func(r *run, args Args) (any, error) {
		rec, err := r.record(r.Key)
		if err != nil {
			return nil, err
		}
		return do(r, &rec.Profile, args)
	}
}

// name unpacks a method's arguments, of which the first is an id of some kind.
func (r *run) name(kind Kind, args Args, rest ...any) (id string, err error) {
	if err := args.Into(append([]any{&id}, rest...)...); err != nil {
		return "", err
	}
	return r.known(kind, id)
}

func readBonus(r *run, p *Profile, args Args) (any, error) {
	stat, err := r.name(StatKind, args)
	return p.Bonuses[stat], err
}

func setBonus(r *run, p *Profile, args Args) (any, error) {
	amount, limit := int32(0), int32(rules.MaxStat)
	stat, err := r.name(StatKind, args, &amount)
	if stat == SpeedBonus {
		limit = 100
	}
	if p.Bonuses == nil {
		p.Bonuses = map[string]int32{}
	}
	if p.Bonuses[stat] = amount; amount == 0 {
		delete(p.Bonuses, stat)
	}
	return nil, errors.Join(err, inRange("amount", amount, -limit, limit))
}

func (r *run) classID() string { return cmp.Or(r.result.Class, r.Player.Class) }

func knows(r *run, p *Profile, args Args) (any, error) {
	ability, err := r.name(AbilityKind, args)
	if known, changed := p.Abilities[ability]; changed {
		return known, err
	}
	return slices.Contains(r.world.ClassAbilities[r.classID()], ability), err
}

func setKnown(known bool) func(*run, *Profile, Args) (any, error) {
	return func(r *run, p *Profile, args Args) (any, error) {
		ability, err := r.name(AbilityKind, args)
		if p.Abilities == nil {
			p.Abilities = map[string]bool{}
		}
		p.Abilities[ability] = known
		return nil, err
	}
}

func setTitle(_ *run, p *Profile, args Args) (any, error) {
	var title string
	err := args.Into(&title)
	p.Title = valid(title)
	return nil, errors.Join(err, inRange("the length of the title", int64(utf8.RuneCountInString(p.Title)), 0, maxTitleLength))
}

func setLook(r *run, p *Profile, args Args) (_ any, err error) {
	layers := new(starlark.List)
	p.Look, p.Mount = nil, ""
	if err := args.Into(&layers, &p.Mount); err != nil {
		return nil, err
	}
	if err := inRange("the number of layers", int64(layers.Len()), 0, maxLookLayers); err != nil {
		return nil, err
	}
	for layer := range layers.Elements() {
		id, _ := starlark.AsString(layer)
		if id, err = r.known(LayerKind, id); err != nil {
			return nil, err
		}
		p.Look = append(p.Look, id)
	}
	if p.Mount != "" {
		p.Mount, err = r.known(MobKind, p.Mount)
	}
	return nil, err
}

func (r *run) takeExperience(args Args) (any, error) {
	var amount int64
	if err := args.Into(&amount); err != nil {
		return nil, err
	}
	r.result.Experience = max(r.result.Experience-amount, r.Player.LevelStart-r.Player.Experience)
	return nil, inRange("amount", amount, 0, 1<<53)
}
