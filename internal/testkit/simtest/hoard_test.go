package simtest_test

import (
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/simtest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
)

// newLair is a market's store behind the test world's lair.
func newLair(t *testing.T) *market {
	t.Helper()
	m := newMarket(t)
	world := testworld.Load(t)
	lair := simtest.New(t, world)
	lair.OnEffect, lair.Map = m.OnEffect, world.Map("lair")
	zone, err := lair.Sim.OpenZone("lair", 1)
	check(t, err)
	lair.Zone, m.content, m.World = zone, world, lair
	return m
}

// champion brings in a fighter of the highest level, with an empty bag.
func (m *market) champion(name string, at geom.Vec) *customer {
	m.T.Helper()
	stored, err := m.store.CreateCharacter(m.T.Context(), store.Character{Account: 1, Name: name}, name, 99, time.Now())
	check(m.T, err)
	character := play.Character{ID: stored.ID, Name: name, Class: "fighter", Experience: 1_000_000, Vitals: play.Vitals{Pos: at}}
	bag := m.content.NewBag(rules.NumberedHolder(rules.CharacterKind, stored.ID), "fighter")
	character.Belongings, err = m.store.Belongings(m.T.Context(), stored, bag.Capacity(), nil)
	check(m.T, err)
	c := &customer{Client: m.JoinAs(character), m: m}
	m.Advance(4)
	return c
}

func TestTheSamplesHoardOpensForEachWithAKeyOnceTheBossIsDead(t *testing.T) {
	m := newLair(t)
	beside := m.Map.ObjectsOf("chest")[0].Center().Add(geom.Vec{Y: geom.Px(60)})
	party := []*customer{m.champion("Ana", beside), m.champion("Bo", beside)}
	hoard, boss := party[0].body("Salamander's hoard"), party[0].Find("Salamander")
	party[0].refused(client.TakeAll(hoard), "guarded")

	m.Until("the boss is dead", 60*seconds, func() bool {
		for _, c := range party {
			c.Use("slash", boss)
		}
		return party[0].Status(boss).GetDead()
	})
	for _, c := range party {
		c.refused(client.TakeAll(hoard), "locked")
		loot := c.heap()
		at, _ := c.Sees(space.BodyID(loot))
		c.WalkTo(at)
		m.Advance(2 * seconds)
		c.do(client.TakeAll(loot))
		c.WalkTo(beside)
		m.Advance(2 * seconds)
		c.do(client.TakeAll(hoard))
		c.refused(client.TakeAll(hoard), "empty")
		if bag := c.Player().Belongings.Holdings; bag.Carried("potion") < 2 || bag.Carried("iron-key") != 0 {
			t.Errorf("%s holds %v", c.Name, bag.Stacks)
		}
	}
}
