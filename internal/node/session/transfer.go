package session

import (
	"context"
	"time"

	"github.com/overworld-mmo/overworld/internal/service/travel"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/proto/wire"
)

var (
	errDead    = refusal.New("dead", "You are dead.")
	errStunned = refusal.New("stunned", "You are stunned.")
)

// A transfer is one zone change, in the three steps of docs/reference/clients.md:
//
//  1. The actor approves an Ask, and the client gets a ticket with the simple token.
//  2. The client departs with that. The actor leaves, the new location is stored,
//     and the client gets the upgraded token.
//  3. The client logs in with that, here or on another node.
//
// Between the first two steps only the store has it.
type transfer struct {
	session *Session
	stored  store.Transfer
	// waiting are the Depart requests that have yet to get the upgraded token.
	waiting []request
	// expires is set once the session is InTransit.
	expires time.Time
}

func (s *Session) issueTicket(approved play.MayTravel) {
	asked := request{s.manager, approved.Conn, approved.Request}
	t := &transfer{session: s, stored: store.Transfer{
		Character: s.id, Epoch: s.epoch, Reason: uint32(approved.Reason), ReasonID: approved.ID, To: locationOf(approved.To),
	}}
	s.serveInTurn(asked, func() { t.reserve(asked) })
}

// reserve is the first step.
func (t *transfer) reserve(asked request) {
	s, m := t.session, t.session.manager
	if !s.playsIn(t.stored.Epoch) {
		asked.refuse(errLeaving)
		return
	}
	finish := s.await(func(err error) {
		if err != nil {
			asked.refuse(err)
			return
		}
		asked.reply(play.TravelEvent(&wire.TravelEvent{Kind: &wire.TravelEvent_Ticket{Ticket: &wire.Ticket{
			Request: asked.number, Token: t.stored.SimpleToken, Zone: t.stored.To.Zone, Address: t.url(),
			ExpiresInMs: uint32(max(t.stored.Expires.Sub(m.storage.Now()).Milliseconds(), 0)),
		}}}))
	})
	m.storage.Go(func(ctx context.Context) (err error) {
		t.stored, err = m.config.Travel.Ask(ctx, t.stored)
		return err
	}, func(err error) {
		if err != nil {
			finish(err)
			return
		}
		m.config.Zones.Await(travel.ZoneOf(t.stored.To), finish)
	})
}

func (s *Session) requestDeparture(asked request, token string) {
	epoch := s.epoch
	s.serveInTurn(asked, func() {
		switch t := s.transfer; {
		case t != nil && t.stored.SimpleToken == token && len(t.waiting) < maxWaitingSteps: // A repeat.
			t.waiting = append(t.waiting, asked)
			t.answer()
		case s.playsIn(epoch):
			(&transfer{session: s}).depart(asked, token)
		default:
			asked.refuse(errLeaving)
		}
	})
}

// depart begins the second step.
func (t *transfer) depart(asked request, token string) {
	s, m, epoch := t.session, t.session.manager, t.session.epoch
	m.storage.Go(func(ctx context.Context) (err error) {
		t.stored, err = m.config.Travel.CheckSimple(ctx, s.id, epoch, token)
		return err
	}, s.await(func(err error) {
		switch {
		case err != nil:
			asked.refuse(err)
		case !s.playsIn(epoch):
			asked.refuse(errLeaving)
		case !t.suitsLife():
			asked.refuse(errDead)
		case m.sim.StunForbidsTravel(actor.ID(s.actor), wire.TravelReason(t.stored.Reason)):
			asked.refuse(errStunned)
		default:
			s.become(Departing)
			s.transfer, t.waiting = t, []request{asked}
			s.leave(play.Travelled)
		}
	}))
}

// suitsLife reports that the character is dead exactly if the transfer is a return
// from death. So a ticket from before a death cannot carry the dead elsewhere.
func (t *transfer) suitsLife() bool {
	return t.session.dead == (t.stored.Reason == uint32(wire.TravelReason_TRAVEL_REASON_DEATH))
}

// commit ends the second step, once the actor has finished its writes and left.
func (t *transfer) commit(save store.Save) {
	s, m := t.session, t.session.manager
	m.storage.GoRetry(func(ctx context.Context) error { return m.config.Travel.Depart(ctx, t.stored, save) }, s.await(func(err error) {
		if err != nil {
			m.config.Store.ClearPresence(s.id)
			m.storage.Failed(err)
			s.become(Offline)
			s.transfer = nil
			s.closeSocket(wire.CloseCode_CLOSE_CODE_UNAVAILABLE, "the zone change could not be stored")
			return
		}
		s.become(InTransit)
		t.expires = m.storage.Now().Add(m.config.Travel.TokenLifetime)
		t.answer()
	}))
}

// answer hands out the upgraded token, but not before the new location is stored.
func (t *transfer) answer() {
	if t.session.state != InTransit {
		return
	}
	for _, asked := range t.waiting {
		asked.reply(play.TravelEvent(&wire.TravelEvent{Kind: &wire.TravelEvent_Departed{Departed: &wire.Departed{
			Request: asked.number, Token: t.stored.UpgradedToken, Zone: t.stored.To.Zone, Address: t.url(),
		}}}))
	}
	t.waiting = nil
}

// url is where the client should arrive. Empty means on this node.
func (t *transfer) url() string {
	if c := t.session.manager.config.Cluster; c != nil {
		return c.URLFor(t.stored.To)
	}
	return ""
}

// endTransfer stops waiting for a character that is InTransit.
func (s *Session) endTransfer() {
	s.become(Offline)
	s.dropTransfer()
}

// dropTransfer forgets the zone change, if any, and closes the socket of the zone before.
func (s *Session) dropTransfer() {
	s.transfer = nil
	s.closeSocket(wire.CloseCode_CLOSE_CODE_LEFT, "the character has left this zone")
}

// spendArrival makes the upgraded token useless, now that the client has shown that it arrived.
func (s *Session) spendArrival() {
	if s.arrivedBy != "" {
		s.manager.config.Store.SpendTransfer(s.arrivedBy)
		s.arrivedBy = ""
	}
}
