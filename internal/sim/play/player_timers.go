package play

import (
	"time"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

func init() { actor.Register(actor.Types{"show_effects": showEffects{}}) }

// Timers are a character's cooldowns and effects in a form that outlasts its actor. Abilities
// go by id, as a reload changes indexes, and time by what is left, as a restart changes ticks.
type Timers struct {
	Cooldowns []SavedCooldown
	Effects   []SavedEffect
}

// A SavedCooldown is an ability, or a group of items, that is not ready yet.
type SavedCooldown struct {
	Ability string
	Left    time.Duration
}

// A SavedEffect is an effect on the character: an ability's, or else a named one with its dose.
type SavedEffect struct {
	Ability, Named  string
	Dose            rules.Dose
	Left, NextPulse time.Duration
	Pulse           int32
	FromPlayer      bool
	// Harmful effects pause while the character is away, or leaving would be a cure.
	Harmful bool
}

// Carried takes the place of Timers when one node of a cluster hands a player to
// another. It is exact to the tick, as all nodes count ticks alike. The world's
// [persistence] settings do not apply to it, as the player did not leave.
type Carried struct {
	// World is the hash of the world that the indexes refer to.
	World     string
	Cooldowns []cooldown
	Effects   rules.Effects[space.BodyID]
	Team      script.Team

	ItemCooldowns itemCooldowns `cbor:",omitempty"`
}

// Encode returns the form in which the store keeps it.
func (c Carried) Encode() []byte {
	data, _ := actor.Marshal(c) // It is plain numbers and text.
	return data
}

// DecodeCarried is the inverse of Encode. It returns the zero value for data that it cannot read.
func DecodeCarried(data []byte) (c Carried) {
	if actor.Unmarshal(data, &c) != nil {
		return Carried{}
	}
	return c
}

func (c *combatant) carry(tx *Tx) Carried {
	return Carried{World: tx.World().Hash, Cooldowns: c.Cooldowns, Effects: c.Effects, Team: c.Team.Team, ItemCooldowns: c.ItemCooldowns}
}

func (c *combatant) saveTimers(tx *Tx) (saved Timers) {
	keep := &tx.World().Persistence
	for _, cd := range c.Cooldowns {
		if keep.Cooldowns && cd.ReadyAt > tx.Now() {
			saved.Cooldowns = append(saved.Cooldowns, SavedCooldown{Ability: tx.ability(cd.Ability).ID, Left: tx.timeUntil(cd.ReadyAt)})
		}
	}
	saved.Cooldowns = append(saved.Cooldowns, c.ItemCooldowns.save(tx)...)
	for i := range c.Effects {
		if e := &c.Effects[i]; keep.Effects && actor.Tick(e.Until) > tx.Now() {
			saved.Effects = append(saved.Effects, saveEffect(tx, e))
		}
	}
	return saved
}

func saveEffect(tx *Tx, e *rules.Effect[space.BodyID]) SavedEffect {
	saved := SavedEffect{
		Left: tx.timeUntil(actor.Tick(e.Until)), NextPulse: tx.timeUntil(actor.Tick(e.NextPulse)),
		Pulse: e.Pulse, Dose: e.Dose, FromPlayer: e.Source.Kind() == space.KindPlayer, Harmful: tx.isHarmful(e),
	}
	if ability, named := tx.kindOfEffect(e); named != nil {
		saved.Named = named.ID
	} else {
		saved.Ability = ability.ID
	}
	return saved
}

// restoreTimers gives an entering player the cooldowns and effects of its last session.
func (c *combatant) restoreTimers(t playerTurn) {
	if carried := t.Carried; carried.World == t.World().Hash && len(carried.Cooldowns)+len(carried.Effects)+len(carried.ItemCooldowns) > 0 {
		c.Cooldowns, c.Effects, c.ItemCooldowns = carried.Cooldowns, carried.Effects, carried.ItemCooldowns
		c.Effects.Expire(uint32(t.Now()))
	} else {
		c.resumeTimers(t)
	}
	c.Team, c.Spared = newTeam(t.Carried.Team), t.Carried.Team.Spared
	t.Timers, t.Carried = Timers{}, Carried{}
	if len(c.Effects) > 0 {
		c.updateStats()
		sendToPlayer(t.Tx, t.address(), showEffects{})
	}
}

// resumeTimers follows the current world: a timer is no longer than its ability
// now says, and is dropped if the ability is gone.
func (c *combatant) resumeTimers(t playerTurn) {
	world := t.World()
	c.ItemCooldowns = resumeItemCooldowns(t.Tx, t.Timers.Cooldowns)
	for _, saved := range t.Timers.Cooldowns {
		if ability := world.AbilityNamed(saved.Ability); ability != nil && world.Persistence.Cooldowns {
			c.setReadyAt(ability.Index, t.tickAfter(min(saved.Left, ability.Cooldown.Duration())))
		}
	}
	for _, saved := range t.Timers.Effects {
		if !world.Persistence.Effects {
			break
		}
		if kind := world.Effect(saved.Named); kind != nil {
			saved.Dose.Stacks = min(saved.Dose.Stacks, kind.MaxStacks)
			c.Effects.Apply(saved.resume(t, &kind.TimedEffect, namedEffect(world, kind, saved.Dose)))
		} else if ability := world.AbilityNamed(saved.Ability); ability != nil && ability.Effect != nil {
			saved.Left = min(saved.Left, ability.Effect.Duration.Duration())
			c.Effects.Apply(saved.resume(t, ability.Effect, rules.Effect[space.BodyID]{Ability: ability.Index, Modifiers: ability.Effect.Modifiers}))
		}
	}
}

// resume gives an effect its source, pulse and times.
func (saved SavedEffect) resume(t playerTurn, kind *content.TimedEffect, e rules.Effect[space.BodyID]) rules.Effect[space.BodyID] {
	// The real source's id means nothing here. The damage formula only needs to know whether it was a player.
	if e.Source = nobody(t.Tx, t.Pos); saved.FromPlayer {
		e.Source = t.Anchor.Body
	}
	e.Pulse, e.Every = saved.Pulse, uint32(ticksIn(kind.Every))
	e.NextPulse, e.Until = uint32(t.tickAfter(min(saved.NextPulse, kind.Every.Duration()))), uint32(t.tickAfter(saved.Left))
	return e
}

// nobody is the source of what no body did. It is no player, and has no body to be seen or found.
func nobody(tx *Tx, at geom.Vec) space.BodyID { return space.BodyOf(groundAt(tx.Zone(), at)) }

// showEffects announces the effects that a player entered with, once it has a body to show them on.
type showEffects struct{}

func (*showEffects) toPlayer(t playerTurn) {
	for i := range t.Combat.Effects {
		effect := &t.Combat.Effects[i]
		announceEffect(t.Tx, &t.Anchor, effect, effect.Until)
	}
	t.Combat.vitalsChanged(t)
}
