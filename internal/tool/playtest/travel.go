package playtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// bindDistance is in pixels, and well within the server's range for a bind.
const bindDistance = 64

// noteTravel takes each step of a zone change, and accepts the character's own teleports, as a
// client does. It ignores the links that a walk crosses, so that only Tester.travel takes one.
func (p *player) noteTravel(event *wire.TravelEvent) {
	switch e := event.Kind.(type) {
	case *wire.TravelEvent_Offer:
		if p.offer = e.Offer; e.Offer.Own && p.trip == 0 && !p.leaving {
			p.beginTrip(wire.TravelReason_TRAVEL_REASON_TELEPORT, e.Offer.Id)
		}
	case *wire.TravelEvent_Ticket:
		p.trip = p.sendTravel(&wire.TravelRequest{Kind: &wire.TravelRequest_Depart{Depart: &wire.Depart{Token: e.Ticket.Token}}})
	case *wire.TravelEvent_Departed:
		p.dial(e.Departed.Token)
	case *wire.TravelEvent_Died:
		p.mayRise = true
	}
}

func (p *player) sendTravel(request *wire.TravelRequest) uint32 {
	return p.send(&wire.ClientMessage{Kind: &wire.ClientMessage_Travel{Travel: request}})
}

func (p *player) beginTrip(reason wire.TravelReason, id uint32) {
	p.trip = p.sendTravel(&wire.TravelRequest{Kind: &wire.TravelRequest_Ask{Ask: &wire.Ask{Reason: reason, Id: id}}})
}

// makeTrip returns the refusal of either step.
func (p *player) makeTrip(reason wire.TravelReason, id uint32) error {
	p.beginTrip(reason, id)
	ask := p.trip
	if err := p.settle(); err != nil {
		return err
	}
	return errors.Join(p.answers[ask], p.answers[ask+1])
}

func (p *player) rise() error {
	if p.dead() {
		if err := p.until("its death to be stored", func() bool { return p.mayRise }); err != nil {
			return err
		}
	}
	return p.makeTrip(wire.TravelReason_TRAVEL_REASON_DEATH, 0)
}

func (p *player) bind(name string) (any, error) {
	object, found := p.fixture(name)
	if !found {
		return nil, fmt.Errorf("%s has nobody and nothing named %q", p.ground.Name, name)
	}
	if err := p.walkTo(object.Center(), geom.Px(bindDistance)); err != nil {
		return nil, err
	}
	return nil, p.unlessRefused(p.sendTravel(&wire.TravelRequest{Kind: &wire.TravelRequest_Bind{Bind: &wire.Bind{Object: object.ID}}}), 0)
}

func (p *player) travel(zone string) (any, error) {
	if offer := p.offer; offer != nil && !offer.Own && strings.EqualFold(offer.Zone, zone) {
		p.offer = nil
		return nil, p.makeTrip(wire.TravelReason_TRAVEL_REASON_TELEPORT, offer.Id)
	}
	links := slices.DeleteFunc(slices.Clone(p.ground.Links), func(l content.Link) bool { return !strings.EqualFold(l.Target, zone) })
	if len(links) == 0 {
		return nil, fmt.Errorf("%s has no link to %q", p.ground.Name, zone)
	}
	at := p.self().Pos
	link := slices.MinFunc(links, func(a, b content.Link) int { return nearer(at, a.Bounds.Center(), b.Bounds.Center()) })
	if !link.InRange(at) {
		if err := p.walkTo(link.Bounds.Center(), link.Range/2); err != nil {
			return nil, err
		}
	}
	return nil, p.makeTrip(wire.TravelReason_TRAVEL_REASON_LINK, link.ID)
}

// goTo is a short cut that no client has. It changes the stored character between two sessions.
func (p *player) goTo(args script.Args) (any, error) {
	var zone, place string
	if err := args.Into(&zone, &place); err != nil {
		return nil, err
	}
	to, err := p.locate(zone, place)
	if err != nil {
		return nil, err
	}
	play.PostToPlayer(p.node.Sim, p.node.Sessions.PlayerOf(p.character), play.Depart{Reason: play.Dismissed})
	if err := p.awaitClose(); err != nil {
		return nil, err
	}
	if err := p.relocate(to); err != nil {
		return nil, err
	}
	arrivals := p.arrivals
	p.dial("")
	if err := p.arrive(); err != nil {
		return nil, err
	}
	if p.arrivals == arrivals+1 && p.ground.Name != to.Zone {
		return nil, fmt.Errorf("%s is full", to.Zone)
	}
	return nil, p.settle()
}

// locate finds a place, or where characters start.
func (s *stage) locate(zone, place string) (store.Location, error) {
	i := slices.IndexFunc(s.world.Maps, func(m *content.Map) bool { return strings.EqualFold(m.Name, zone) })
	if i < 0 {
		return store.Location{}, fmt.Errorf("there is no zone %q", zone)
	}
	ground := s.world.Maps[i]
	at, found := ground.Place(place)
	if place == "" {
		at = ground.StartSpot(s.random)
	} else if !found {
		return store.Location{}, fmt.Errorf("%s has no place %q", zone, place)
	}
	return store.Location{Zone: ground.Name, At: at, Facing: geom.South}, nil
}

func (p *player) relocate(to store.Location) (err error) {
	if p.world.Map(to.Zone).Instanced {
		if to.Instance, err = p.claimInstance(to.Zone); err != nil {
			return err
		}
	}
	db := p.game.Store
	c, err := db.Character(p.ctx, p.character)
	if err == nil {
		c, err = db.BeginSession(p.ctx, c.ID, c.Epoch, to)
	}
	if err != nil {
		return err
	}
	return db.EndSession(p.ctx, store.Save{Character: c.ID, Epoch: c.Epoch, At: to.At, Facing: to.Facing}) // With no wounds and no timers.
}

// claimInstance makes the test's copy of a map the character's own, so that it may log in there.
func (p *player) claimInstance(zone string) (uint32, error) {
	claim := store.Claim{Character: p.character}
	instance, err := store.ChangePlaces(p.ctx, p.game.Store, p.game.Now(), func(tx *store.PlaceTx) (store.Instance, error) {
		instance, err := tx.Instance(zone, p.instances[zone])
		if err != nil {
			return instance, err
		} else if instance.Instance == 0 {
			return tx.OpenInstance(zone, claim, limits.MaxInstances)
		}
		instance.Claim = claim
		return instance, tx.KeepOpen(instance)
	})
	p.instances[zone] = instance.Instance
	return instance.Instance, err
}
