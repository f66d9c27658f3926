package node_test

import (
	"errors"
	"testing"

	"github.com/overworld-mmo/overworld/client"
)

func TestRiseSucceedsIfAReconnectionRaisesThePlayerFirst(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana := s.Play("Ana")
	s.Must(ana.UseLink(s.Ctx, toCave))
	die(s, ana)

	defer freeze(c.rest)()
	s.Must(ana.Rise(s.Ctx))
	if ana.Dead() || ana.Zone() != "town" {
		t.Errorf("in %s, dead: %v", ana.Zone(), ana.Dead())
	}
	wantRefused(t, ana.Rise(s.Ctx), "not_dead")
}

func TestWalkEndsIfAReconnectionLeadsToAnotherZone(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana := s.Play("Ana")
	s.Must(ana.UseLink(s.Ctx, toCave))

	defer freeze(c.rest)()
	if err := ana.WalkTo(s.Ctx, tile(3, 2)); !errors.Is(err, client.ErrNoWay) || ana.Zone() != "town" {
		t.Errorf("the walk ended in %s with %v", ana.Zone(), err)
	}
}
