package play

import (
	"reflect"
	"slices"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A profile applies what scripts have stored about a character: bonuses, abilities, title, look and hints.
type profile struct{ script.Profile }

// update takes the profile from the character's row, which has just been read or written.
func (p *profile) update(t playerTurn, stored script.Profile) {
	if !reflect.DeepEqual(p.Profile, stored) {
		if !slices.Equal(p.Hints, stored.Hints) {
			t.Hints.startWalk(t)
		}
		p.Profile = stored
		p.changed(t)
	}
}

func (p *profile) changeClass(t playerTurn, class string) {
	t.Class = class
	p.changed(t)
}

func (p *profile) changed(t playerTurn) {
	t.Combat.setGear(t, t.Combat.Gear)
	t.publishStatus()
	t.publishLook()
	p.show(t)
}

func (p *profile) show(t playerTurn) {
	if t.World().Scripts == nil {
		return
	}
	shown := &wire.Profile{Class: t.class().Index, Bonuses: p.Bonuses, Hint: t.Hints.current(t)}
	for _, ability := range p.abilities(t) {
		shown.Abilities = append(shown.Abilities, ability.Index)
	}
	t.show(scriptEvent(&wire.ScriptEvent{Kind: &wire.ScriptEvent_Profile{Profile: shown}}))
}

// abilities lists those of the class that are not forgotten, and then those that were learned.
func (p *profile) abilities(t playerTurn) []*content.Ability {
	known := t.class().Abilities
	if len(p.Abilities) == 0 {
		return known
	}
	known = slices.DeleteFunc(slices.Clone(known), func(a *content.Ability) bool {
		has, changed := p.Abilities[a.ID]
		return changed && !has
	})
	for _, ability := range t.World().Abilities {
		if p.Abilities[ability.ID] && !slices.Contains(known, ability) {
			known = append(known, ability)
		}
	}
	return known
}

// engineStats picks the engine's stats out of some bonuses by name.
func engineStats(bonuses map[string]int32) rules.Stats {
	return rules.Stats{Health: bonuses["health"], Mana: bonuses["mana"], Power: bonuses["power"], Armour: bonuses["armour"]}
}

// addOwnStats adds bonuses to a result of World.OwnStats, whose first value is the level.
func addOwnStats(w *content.World, values []int32, bonuses map[string]int32) {
	for i, name := range w.CombatRules.Stats {
		values[1+i] = rules.AddStat(values[1+i], bonuses[name])
	}
}

// pace is the walking speed in percent, under the bonus and some effects.
func (p *profile) pace(effects rules.Modifiers) int32 {
	effects.Speed += p.Bonuses[script.SpeedBonus]
	return effects.Pace(100)
}

// describe adds to a status what others see of the profile.
func (p *profile) describe(t playerTurn, status *wire.Status) *wire.Status {
	if t.World().Scripts == nil {
		return status
	}
	status.Title, status.Class = PlainLine(p.Title), t.class().Index+1
	if mount := t.World().Mob(p.Mount); mount != nil {
		status.Mount = mount.Index + 1
	}
	return status
}
