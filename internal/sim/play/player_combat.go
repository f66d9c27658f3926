package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

// maxAttackers is how many mobs turn on whoever heals their victim.
const maxAttackers = 8

// A combatant is a player's health, mana and stats, and what fights do to them.
type combatant struct {
	fighter
	// Level is zero until the player has entered.
	Level int32
	Gear  rules.Stats
	Team  team

	ItemCooldowns itemCooldowns `cbor:",omitempty"`

	// Attackers are the mobs that have hit the player since it last rested.
	Attackers []space.BodyID
	RestsAt   actor.Tick
	// FightEndsAt is when a logout need no longer wait.
	FightEndsAt actor.Tick
	// RegenerateAt is zero while health and mana are full.
	RegenerateAt actor.Tick

	// Shown is what the player's client knows, and Wounds what other clients do.
	Shown  shownVitals
	Wounds uint32
}

type shownVitals struct {
	Health, Mana int32
	Stats        rules.Stats
}

func (c *combatant) isDead() bool { return c.Level != 0 && c.dead() }

// untouchable reports that the player is dead or leaving. Nothing may change its
// vitals then, so that what is saved of them stays true.
func (c *combatant) untouchable(t playerTurn) bool { return c.isDead() || t.Session.Leaving != 0 }

func (c *combatant) enter(t playerTurn) {
	c.Level = t.Progress.level(t)
	c.fighter = newFighter(c.baseStats(t))
	c.sumOwnStats(t)
	c.restoreTimers(t)
	c.Health = max(c.Health-t.HealthLost, 1)
	c.addMana(-t.ManaSpent)
	c.Wounds = rules.Wounds(c.Health, c.Stats.Health)
	c.scheduleRegeneration(t)
}

func (c *combatant) baseStats(t playerTurn) rules.Stats {
	return t.class().StatsAt(c.Level).Add(c.Gear).Add(engineStats(t.Profile.Bonuses))
}

func (c *combatant) sumOwnStats(t playerTurn) {
	if world := t.World(); world.Scripts != nil {
		working, extra := t.Belongings.Holdings.Working()
		c.Own = world.OwnStats(c.Level, t.class().OwnStats, working)
		addOwnStats(world, c.Own, extra)
		addOwnStats(world, c.Own, t.Profile.Bonuses)
	}
}

func (c *combatant) decide(t playerTurn) {
	if c.untouchable(t) {
		return
	}
	affected := c.runEffects(t.Tx, &t.Anchor, func(h hit) { c.noteHit(t, &h) })
	if affected {
		t.Autosave.schedule(t) // Or a crash would bring back an effect that has run out.
	}
	if regenerated := c.regenerate(t); affected || regenerated {
		c.vitalsChanged(t)
	}
}

// setGear sets the sum of the bonuses of what the player has equipped. Health and
// mana stay as they are, within the new maximums, or changing gear would restore them.
func (c *combatant) setGear(t playerTurn, bonus rules.Stats) {
	if c.Gear = bonus; c.Level == 0 {
		return
	}
	c.Base = c.baseStats(t)
	c.sumOwnStats(t)
	health, mana := c.Health, c.Mana
	if c.updateStats(); !t.World().CombatRules.GearFills {
		c.Health, c.Mana = min(health, c.Stats.Health), min(mana, c.Stats.Mana)
	}
	c.vitalsChanged(t)
}

// setLevel also fills health and mana.
func (c *combatant) setLevel(t playerTurn, level int32) {
	c.Level = level
	c.setGear(t, c.Gear)
	c.restore(t, c.Stats.Health, c.Stats.Mana)
	t.publishStatus()
}

// restore gives a living player health and mana, up to its maximums.
func (c *combatant) restore(t playerTurn, health, mana int32) {
	if !c.isDead() {
		c.addHealth(min(health, rules.MaxStat))
		c.addMana(min(mana, rules.MaxStat))
		c.vitalsChanged(t)
	}
}

// wouldWaste reports that the player lacks nothing of what it would pay to have restored.
func (c *combatant) wouldWaste(t playerTurn, restores rules.Restores) bool {
	needed := restores.Health > 0 && c.Health < c.Stats.Health || restores.Mana > 0 && c.Mana < c.Stats.Mana
	return !needed && !t.World().ItemRules.AllowWaste
}

func (m *impact) toPlayer(t playerTurn) {
	if c := &t.Combat; !c.untouchable(t) && !m.origin().barred(t.Anchor.Body, c.Team.Side.Match) {
		h := c.takeImpact(t.Tx, &t.Anchor, m)
		c.afterMail(t, &h, h.harmful)
	}
}

func (m *bodyCommand) toPlayer(t playerTurn) {
	switch c := &t.Combat; {
	case m.barred(t.Anchor.Body, c.Team.Side.Match) || m.Kind == script.ThreatOrder:
	case m.Kind == script.ReviveOrder:
		t.Death.revive(t, m.Amount)
	case !c.untouchable(t):
		if m.moves() {
			t.Abilities.interrupt(t)
			t.Walk.forgetReachedGoal(t)
		}
		hadEffects := len(c.Effects) > 0
		h := c.applyCommand(t.Tx, &t.Anchor, m)
		if m.Kind == script.JumpOrder {
			t.Walk.resumeAfterJump(t)
		}
		if hadEffects { // Or a crash would bring back one that was cured.
			t.Autosave.schedule(t)
		}
		c.afterMail(t, &h, m.attacks(t.Tx) && m.Source != t.Anchor.Body)
	}
}

// afterMail follows an impact or a command. An attack is a fight even if it does no damage, as a stun is.
func (c *combatant) afterMail(t playerTurn, h *hit, attack bool) {
	if attack || h.harmful || h.change != 0 {
		c.noteHit(t, h)
	}
	if attack {
		c.FightEndsAt = t.Now() + fightLasts
	}
	if len(c.Effects) > 0 {
		c.wakeForEffects(t.Tx)
		t.Autosave.schedule(t)
	}
	c.vitalsChanged(t)
}

// noteHit remembers a mob that hit the player. After a heal, it tells those mobs who the healer is.
func (c *combatant) noteHit(t playerTurn, h *hit) {
	if struck, handled := c.reportBlow(t.Tx, t.Anchor.Body, h); handled {
		t.raiseBlow(struck)
	}
	c.noteDefeat(t, h)
	source, change := h.source, h.change
	if (h.harmful || change < 0) && source != 0 {
		t.View.NoteAttacker(t.spaceTx, source)
	}
	switch {
	case source.Kind() != space.KindPlayer && change <= 0:
		c.markFighting(t)
		if areaOf(t.Tx, source) != 0 && len(c.Attackers) < maxAttackers && !slices.Contains(c.Attackers, source) {
			c.Attackers = append(c.Attackers, source)
		}
	case change < 0:
		c.markFighting(t)
	case change > 0 && source.Kind() == space.KindPlayer:
		for _, mob := range c.Attackers {
			sendToArea(t.Tx, areaOf(t.Tx, mob), foeHealed{Mob: mob, Foe: t.Anchor.Body, Healer: source, Health: change})
		}
	}
}

// markFighting puts off the player's rest, and any logout.
func (c *combatant) markFighting(t playerTurn) {
	c.FightEndsAt = t.Now() + fightLasts
	c.RestsAt = t.Now() + ticksIn(t.World().CombatRules.RestAfter)
}

func (c *combatant) regenerate(t playerTurn) bool {
	if c.RegenerateAt == 0 || !t.Due(c.RegenerateAt) {
		return false
	}
	rate := t.World().CombatRules.Fighting
	if t.Now() >= c.RestsAt {
		rate, c.Attackers = t.World().CombatRules.Resting, c.Attackers[:0]
	}
	c.addHealth(rules.Percent(c.Stats.Health, rate.Health))
	c.addMana(rules.Percent(c.Stats.Mana, rate.Mana))
	c.RegenerateAt = 0
	return true
}

func (c *combatant) scheduleRegeneration(t playerTurn) {
	if c.RegenerateAt == 0 && (c.Health < c.Stats.Health || c.Mana < c.Stats.Mana) {
		c.RegenerateAt = t.Now() + space.TicksPerSecond
		t.WakeAt(c.RegenerateAt, space.PhaseDecide)
	}
}

// vitalsChanged must follow every change of health, mana, stats or effects. It
// applies the consequences, and tells each client what is new to it.
func (c *combatant) vitalsChanged(t playerTurn) {
	if c.dead() || c.Modifiers.Stun {
		t.Abilities.interrupt(t)
	}
	if c.dead() {
		c.clearEffects()
	}
	t.Walk.setSpeed(t, t.Profile.pace(c.Modifiers))
	if c.Shown != (shownVitals{c.Health, c.Mana, c.Stats}) {
		c.showVitals(t)
		c.saveVitals(t)
		t.Party.shareHealth(t)
	}
	c.scheduleRegeneration(t)
	if wounds := rules.Wounds(c.Health, c.Stats.Health); wounds != c.Wounds {
		c.Wounds = wounds
		t.publishStatus()
		if c.dead() { // Only once, as the wounds of the dead never change.
			t.Death.die(t)
		}
	}
}

// saveVitals stores the dead as unhurt, which is how they rise.
func (c *combatant) saveVitals(t playerTurn) {
	if c.dead() {
		t.HealthLost, t.ManaSpent = 0, 0
	} else {
		t.HealthLost, t.ManaSpent = c.Stats.Health-c.Health, c.Stats.Mana-c.Mana
	}
	t.Autosave.schedule(t)
}

func (c *combatant) showVitals(t playerTurn) {
	c.Shown = shownVitals{c.Health, c.Mana, c.Stats}
	t.showEncoded(t.flatEvent(eventVitals, uint64(c.Health), uint64(c.Stats.Health),
		uint64(c.Mana), uint64(c.Stats.Mana), uint64(c.Stats.Power), uint64(c.Stats.Armour)))
}
