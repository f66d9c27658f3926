package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// This file is the rule that a stunned player cannot act. It is checked when a
// request arrives, and again when one that had to wait is started.

func (c *combatant) cannotAct(world *content.World) bool {
	return c.Modifiers.Stun && !world.CombatRules.ActWhileStunned
}

// stunForbids checks a task that is about to start.
func stunForbids(t playerTurn, next *task) bool {
	return t.Combat.cannotAct(t.World()) && next.Event == nil && (next.Job != nil || isItemAction(t.Player, next.Message.Msg))
}

// StunForbidsTravel checks the use of a travel ticket, which the session handles and which may be older than the stun.
func (s *Sim) StunForbidsTravel(player actor.ID, reason wire.TravelReason) bool {
	p, ok := s.Actor(player).(*Player)
	return ok && p.Combat.cannotAct(s.World()) && isTravelAction(p, reason)
}

// isAction is false for speaking, looking, cancelling something, and managing a
// party or guild. Any new request of items, combat, travel or scripts is an action.
func isAction(p *Player, msg *wire.ClientMessage) bool {
	switch kind := msg.Kind.(type) {
	case *wire.ClientMessage_Items:
		return isItemAction(p, kind.Items)
	case *wire.ClientMessage_Combat:
		return kind.Combat.GetSelect() == nil && kind.Combat.GetCancel() == nil
	case *wire.ClientMessage_Travel:
		return isTravelAction(p, kind.Travel.GetAsk().GetReason())
	case *wire.ClientMessage_Script:
		return kind.Script.GetCloseWindow() == "" && kind.Script.GetEndHint() == ""
	default:
		return false
	}
}

// isTravelAction is false for the player's own offer, which is the result of a
// finished cast, or of a script such as a trap's.
func isTravelAction(p *Player, reason wire.TravelReason) bool {
	return reason != wire.TravelReason_TRAVEL_REASON_TELEPORT || !p.Travel.Offer.Own
}

func isItemAction(p *Player, msg *wire.ItemRequest) bool {
	switch msg.GetKind().(type) {
	case *wire.ItemRequest_Inspect, *wire.ItemRequest_Allow, *wire.ItemRequest_TradeCancel:
		return false
	}
	// A client that repeats a request must learn that it was done.
	id := rules.RequestID(p.ID, msg.GetKey())
	current := p.Tasks.current()
	running := current != nil && current.ID == id && current.Message.Msg != msg
	return !running && !slices.Contains(p.Belongings.Done, id)
}
