package play

import (
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// This file says when each of a player's features runs, and which one gets each request.

func init() { actor.Register(actor.Types{"request": Request{}}) }

// enterFeatures runs once, before the player's body is placed.
func (t playerTurn) enterFeatures() {
	t.Script.enter(t) // First, as the profile counts toward stats.
	t.Walk.enter(t)
	t.Inventory.enter(t)
	t.Corpses.layBuried(t)
	t.Combat.enter(t) // After the inventory, as gear counts toward health.
	t.Progress.enter(t)
	t.Travel.enter(t)
	t.Hints.startWalk(t)
	t.Triggers.update(t)
}

// welcome tells a new socket all that it should know about its own character.
func (t playerTurn) welcome() {
	t.Walk.welcome(t)
	t.Combat.showVitals(t)
	t.Progress.show(t, 0)
	t.Abilities.welcome(t)
	t.Tasks.forgetRequests()
	t.Trade.quit(t)
	t.Inventory.show(t)
	t.Corpses.show(t)
	t.Travel.welcome(t)
	t.Death.show(t)
	t.Party.welcome(t)
	t.Dialogue.forget()
	t.Windows.forget()
	t.Using.forget()
	t.Script.welcome(t)
	t.Profile.show(t)
	showGameTime(t)
}

// decide ends each of the player's turns in the Decide phase.
func (t playerTurn) decide() {
	t.Walk.applyInputs(t)
	t.Progress.saveIfDue(t)
	t.Abilities.decide(t)
	t.Combat.decide(t)
	t.Script.decide(t) // Before the tasks, which start the calls that it queues.
	t.Trade.decide(t)
	t.Inventory.decide(t)
	t.Corpses.decide(t)
	t.Tasks.decide(t)
	t.Using.decide(t)
	t.Entities.decide(t)
	t.Party.shareHealth(t)
	t.Autosave.saveIfDue(t)
	t.Session.leaveIfDue(t)
}

// moved runs in the View phase of each tick in which the body has moved or turned.
func (t playerTurn) moved() {
	t.Autosave.schedule(t)
	t.Travel.noticeLinks(t)
	t.Using.moved(t)
	t.Hints.moved(t)
	t.Triggers.update(t)
}

// mayLeave reports that the player waits for no write.
func (t playerTurn) mayLeave() bool { return t.Progress.isSaved(t) && t.Idle() && t.Trade.Actor == 0 }

// A Request is any message from the client but a Move. The player keeps it.
type Request struct {
	Conn    space.ConnID
	Message space.Wire[*wire.ClientMessage]
}

// NewRequest makes the mail for a client's message.
func NewRequest(conn space.ConnID, msg *wire.ClientMessage) Request {
	return Request{Conn: conn, Message: space.Wire[*wire.ClientMessage]{Msg: msg}}
}

var errUnknownRequest = &refusal.Error{Code: "unknown_request", Message: "The server does not know that request."}

func (m *Request) toPlayer(t playerTurn) {
	if !t.Session.listensTo(m.Conn) {
		return
	}
	if why := t.handleRequest(m.Message.Msg); why != nil {
		t.refuse(m.Message.Msg.Request, why)
	}
}

// handleRequest returns a refusal that is known at once. A feature may also refuse later.
func (t playerTurn) handleRequest(msg *wire.ClientMessage) *refusal.Error {
	if t.Combat.cannotAct(t.World()) && isAction(t.Player, msg) {
		return failedStunned.refusal()
	}
	switch kind := msg.Kind.(type) {
	case *wire.ClientMessage_Ping:
		t.show(&wire.Event{Kind: &wire.Event_Pong{Pong: &wire.Pong{Nonce: kind.Ping.GetNonce()}}})
		return nil
	case *wire.ClientMessage_Leave:
		t.Session.startLeaving(t, LoggedOut)
		return nil
	case *wire.ClientMessage_Language:
		t.setLanguage(kind.Language.GetTags())
		return nil
	case *wire.ClientMessage_Say:
		return t.Chat.say(t, msg.Request, kind.Say)
	case *wire.ClientMessage_Travel:
		return t.Travel.request(t, msg.Request, kind.Travel)
	case *wire.ClientMessage_Social:
		return t.Party.request(t, msg.Request, kind.Social)
	case *wire.ClientMessage_Combat:
		return t.Abilities.request(t, msg.Request, kind.Combat)
	case *wire.ClientMessage_Items:
		if kind.Items.GetUse() != nil {
			return t.Hints.noticeRequest(t, script.Use, t.Inventory.request(t, msg.Request, kind.Items))
		}
		return t.Inventory.request(t, msg.Request, kind.Items)
	case *wire.ClientMessage_Script:
		if hint := kind.Script.GetEndHint(); hint != "" {
			return t.Hints.dismiss(t, msg.Request, hint)
		} else if kind.Script.GetTalk() != 0 {
			return t.Hints.noticeRequest(t, script.Talk, t.Script.request(t, msg.Request, kind.Script))
		}
		return t.Script.request(t, msg.Request, kind.Script)
	default:
		return errUnknownRequest
	}
}
