package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// maxQueuedUses is more than a hand can press in the second that a use may
// wait. Further ones are refused as busy.
const maxQueuedUses = 8

// An abilityUser takes a player's abilities from request to release.
type abilityUser struct {
	Target space.BodyID
	Queue  []queuedUse
	// CastInput is the last Move before the cast began.
	CastInput uint32
}

// A queuedUse is a request for an ability. It waits for the Moves that came
// before it, so that it is checked where the client's prediction had the player.
type queuedUse struct {
	Request, Ability uint32
	Target           space.BodyID
	Aim              *geom.Vec
	At               actor.Tick
}

func (u *abilityUser) welcome(t playerTurn) {
	for _, c := range t.Combat.Cooldowns {
		if c.ReadyAt > t.Now() {
			u.showCooldown(t, c.Ability)
		}
	}
}

func (u *abilityUser) request(t playerTurn, request uint32, msg *wire.CombatRequest) *refusal.Error {
	switch kind := msg.GetKind().(type) {
	case *wire.CombatRequest_Use:
		return u.queue(t, request, kind.Use).refusal()
	case *wire.CombatRequest_Select:
		body := space.BodyID(kind.Select.GetBody())
		if body != 0 && t.seen(body) == nil {
			return failedNoTarget.refusal()
		}
		u.Target = body
	case *wire.CombatRequest_Cancel:
		u.interrupt(t)
	case *wire.CombatRequest_CancelLogout:
		t.Session.cancelLogout(t)
	case *wire.CombatRequest_Door:
		return requestDoor(t, request, kind.Door).refusal()
	default:
		return errUnknownRequest
	}
	return nil
}

func (u *abilityUser) queue(t playerTurn, request uint32, msg *wire.UseAbility) failure {
	if len(u.Queue) == maxQueuedUses {
		return failedBusy
	}
	use := queuedUse{Request: request, Ability: msg.GetAbility(), Target: space.BodyID(msg.GetTarget()), At: t.Walk.lastInputAt()}
	if aim := msg.GetAim(); aim != nil {
		use.Aim = new(space.Around(geom.Vec{}, maxCoordinate).Clamp(geom.Vec{X: aim.GetX(), Y: aim.GetY()}))
	}
	u.Queue = append(u.Queue, use)
	return succeeded
}

func (u *abilityUser) decide(t playerTurn) {
	u.continueCast(t)
	started := 0
	for ; started < len(u.Queue) && t.Due(u.Queue[started].At); started++ {
		use := u.Queue[started]
		if why := checkBeforeAbility(t, use.Ability); why != nil {
			t.refuse(use.Request, why)
		} else if failure := u.start(t, use); failure != succeeded {
			why := failure.refusal()
			if failure == failedCooldown {
				why.RetryAfter = t.timeUntil(t.Combat.readyAt(use.Ability))
			}
			t.refuse(use.Request, why)
		}
	}
	u.Queue = slices.Delete(u.Queue, 0, started)
}

// start checks all that the player itself knows. Its chunk checks range and line of sight.
func (u *abilityUser) start(t playerTurn, use queuedUse) failure {
	known := t.Profile.abilities(t)
	i := slices.IndexFunc(known, func(a *content.Ability) bool { return a.Index == use.Ability })
	if i < 0 {
		return failedUnknownAbility
	}
	c, ability := &t.Combat, known[i]
	if failure := u.canUse(t, ability); failure != succeeded {
		return failure
	}
	at, found := u.aim(t, ability, &use)
	if !found {
		return failedNoTarget
	}
	u.CastInput = t.Walk.Applied
	if c.begin(t.Tx, &t.Anchor, strike{Target: use.Target, Ability: use.Ability, Request: use.Request}, at) {
		c.addMana(-ability.Cost)
	} else {
		t.WakeAt(c.Cast.EndsAt, space.PhaseDecide)
	}
	return succeeded
}

// aim returns where a use is headed, and sets its target to the one that counts.
func (u *abilityUser) aim(t playerTurn, ability *content.Ability, use *queuedUse) (at geom.Vec, found bool) {
	switch {
	case ability.Target == content.AtSelf, ability.Target == content.AtAlly && use.Target == 0:
		use.Target = t.Anchor.Body
		return t.Pos, true
	case ability.Aimed() && use.Aim != nil:
		use.Target = 0
		return *use.Aim, true
	case ability.Aimed() && use.Target == 0:
		return t.Pos.Add(t.Facing.Velocity(2 * ability.Range.Units())), true
	}
	target := t.seen(use.Target)
	if target == nil {
		return at, false
	}
	u.Target = use.Target
	return target.Pos, true
}

func (*abilityUser) canUse(t playerTurn, ability *content.Ability) failure {
	switch c := &t.Combat; {
	case c.Level < ability.Level:
		return failedLevelTooLow
	case c.dead():
		return failedDead
	case c.Modifiers.Stun:
		return failedStunned
	case c.casting() || c.untouchable(t) || t.Session.LoggedOutAt != 0:
		return failedBusy
	case t.Now() < c.readyAt(ability.Index):
		return failedCooldown
	case c.Mana < ability.Cost:
		return failedNoMana
	}
	return succeeded
}

func (u *abilityUser) continueCast(t playerTurn) {
	c := &t.Combat
	if !c.casting() {
		return
	}
	walked := t.Walk.Applied != u.CastInput && t.Walk.Intent.Kind != geom.Stand
	cost := t.ability(c.Cast.Strike.Ability).Cost
	if walked || c.untouchable(t) || c.Mana < cost {
		u.interrupt(t)
	} else if t.Due(c.Cast.EndsAt) {
		c.addMana(-cost)
		c.finishCast(t.Tx, &t.Anchor)
	}
}

func (*abilityUser) interrupt(t playerTurn) {
	if c := &t.Combat; c.casting() {
		t.refuse(c.Cast.Strike.Request, failedInterrupted.refusal())
		c.stopCast(t.Tx, &t.Anchor)
	}
}

// toPlayer finishes a strike. Its cost was taken when it was sent, so that two
// strikes cannot spend the same mana, and a refusal gives that back.
func (m *strikeResult) toPlayer(t playerTurn) {
	c, s := &t.Combat, m.Strike
	ability := t.ability(s.Ability)
	switch {
	case m.Failure != succeeded:
		if c.undo(t.Tx, &t.Anchor, s); s.Stage != castStart {
			c.addMana(ability.Cost)
		}
		t.refuse(s.Request, m.Failure.refusal())
	case s.Stage != castStart:
		t.Abilities.released(t, ability, &s)
	}
	c.vitalsChanged(t)
}

// released follows an ability that has gone off.
func (u *abilityUser) released(t playerTurn, ability *content.Ability, s *strike) {
	u.showCooldown(t, ability.Index)
	// A long cooldown is saved at once, so that a crash does not end it. A short one waits for the next save.
	if keep := &t.World().Persistence; keep.Cooldowns && ability.Cooldown >= keep.ShortestTimer {
		t.Autosave.saveSoon(t)
	}
	if ability.Harmful() {
		t.Combat.markFighting(t)
	}
	if ability.Teleport != nil && !t.Combat.untouchable(t) {
		t.Travel.castTeleport(t, ability.Teleport)
	}
	if slices.Index(t.class().Abilities, ability) != 0 { // The basic attack needs no button.
		t.Hints.notice(t, script.Ability)
	}
	if t.World().Scripts.Handles(script.Ability, ability.ID) {
		aim := script.Aim{Target: uint32(s.Target), X: s.At.X / geom.Unit, Y: s.At.Y / geom.Unit}
		t.Events.add(t, aim.Call(ability.ID))
	}
}

func (*abilityUser) showCooldown(t playerTurn, ability uint32) {
	t.showEncoded(t.flatEvent(eventCooldown, uint64(ability), uint64(t.Combat.readyAt(ability))))
}
