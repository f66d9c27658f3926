package client_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func abilityOf(n *nodetest.Node, p *nodetest.Player, id string) client.Ability {
	abilities, err := p.Abilities(n.Ctx)
	n.Must(err)
	return abilities[slices.IndexFunc(abilities, func(a client.Ability) bool { return a.ID == id })]
}

func TestAFighterWalksUpToAMobAndKeepsWhatItEarnsThroughARestart(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Town(t), nodetest.Speed(10))
	ana := n.PlayAs(client.Character{Name: "Ana", Class: "fighter", Zone: "farm"})
	slash := abilityOf(n, ana, "slash")
	var mob client.Body
	n.Must(ana.Until(n.Ctx, func() (found bool) {
		mob, found = ana.Nearest(func(b client.Body) bool { return b.Kind == wire.BodyKind_BODY_KIND_MOB })
		return found
	}))
	n.Must(ana.Select(mob.ID))
	if err := ana.Use(n.Ctx, slash, mob.ID); client.RefusalCode(err) != "out_of_range" {
		t.Fatalf("from the gate: %v", err)
	}
	for ; !mob.GetStatus().GetDead(); mob, _ = ana.Body(mob.ID) {
		if ana.Ready(slash) {
			n.Must(ana.Perform(n.Ctx, slash, mob.ID))
		}
		n.Must(ana.Ping(n.Ctx))
	}
	n.Must(ana.Until(n.Ctx, func() bool { return ana.Progress().GetExperience() > 0 }))
	told := ana.Progress().GetExperience()
	if stored := n.Stored(ana.ID).Experience; stored != told {
		t.Errorf("told of %d experience, with %d stored", told, stored)
	}
	n.Restart()
	if got := n.Again(ana).Progress().GetExperience(); got != told {
		t.Errorf("%d experience after the restart, want %d", got, told)
	}
}

func TestACasterCanCancelACastAndTeleportItselfOrItsParty(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Town(t), nodetest.Speed(4))
	ana := n.PlayAs(client.Character{Name: "Ana", Class: "caster", Zone: "farm"})
	bo := n.PlayAs(client.Character{Name: "Bo", Zone: "farm"})
	n.Must(ana.Party().Invite(n.Ctx, "Bo"))
	invitation, err := bo.Party().Invitation(n.Ctx)
	n.Must(err)
	n.Must(bo.Party().Accept(n.Ctx, invitation.GetId()))

	homecoming, cancelled := abilityOf(n, ana, "homecoming"), make(chan error)
	go func() {
		cancelled <- errors.Join(ana.Until(n.Ctx, func() bool { return len(ana.Casts()) == 1 }), ana.CancelCast())
	}()
	if err := ana.Use(n.Ctx, homecoming, 0); client.RefusalCode(err) != "interrupted" {
		t.Fatalf("a cancelled cast gave %v", err)
	}
	n.Must(<-cancelled)

	for _, trip := range []struct {
		spell string
		who   *nodetest.Player
		to    string
	}{{"homecoming", bo, "town"}, {"recall", ana, ana.BindPoint().GetZone()}} {
		isOffer := func(e *wire.Event) bool { return e.GetTravel().GetOffer() != nil }
		trip.who.Take(isOffer)
		n.Must(ana.Use(n.Ctx, abilityOf(n, ana, trip.spell), 0))
		offer, err := trip.who.AwaitOffer(n.Ctx)
		n.Must(err)
		if n.Must(trip.who.Teleport(n.Ctx, offer)); trip.who.Zone() != trip.to {
			t.Errorf("%s led to %s, want %s", trip.spell, trip.who.Zone(), trip.to)
		}
		n.Must(ana.Ping(n.Ctx))
	}
}
