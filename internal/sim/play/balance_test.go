package play_test

import (
	"fmt"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/simtest"
	"github.com/overworld-mmo/overworld/proto/wire"
	"github.com/overworld-mmo/overworld/worlds"
)

// A duel is new characters against the sample's mobs, on open ground.
type duel struct {
	*arena
	world *content.World
}

func newDuel(t *testing.T, spawn content.Object, classes ...string) *duel {
	t.Helper()
	world, err := content.Assemble(contenttest.Files{}.FS(), worlds.Defaults(), contenttest.Map(t, "ring", contenttest.Field(24, 24), spawn))
	if err != nil {
		t.Fatal(err)
	}
	d := &duel{arenaIn(t, world), world}
	for i, class := range classes {
		character := play.Character{Name: class, Class: class}
		character.Pos = d.Tile(11+2*int32(i), 16)
		d.JoinAs(character)
	}
	d.Advance(4)
	return d
}

// play is a simple player: it leaves telegraphs, closes in, and presses every attack.
func (d *duel) play(c *simtest.Client, foe space.BodyID) {
	at, _ := c.Sees(foe)
	for _, cast := range simtest.CombatEvents(c, (*wire.CombatEvent).GetCastBegan) {
		if centre := cast.GetArea().GetCentre(); cast.Body == uint32(foe) && cast.EndsAt >= uint32(d.Sim.Now()) {
			if distance(c.Pos(), geom.Vec{X: centre.X, Y: centre.Y}) <= float64(cast.Area.Radius) {
				c.Walk(geom.DirOf(c.Pos().Sub(geom.Vec{X: centre.X, Y: centre.Y})))
				return
			}
			at = c.Pos()
		}
	}
	abilities := d.world.Class(c.Name).Abilities
	if distance(c.Pos(), at) > float64(abilities[0].Range.Units()+int32(c.Bodies[uint32(foe)].Who.Radius)) {
		c.WalkTo(at)
		return
	}
	c.Stop()
	for _, ability := range abilities {
		if ability.Harmful() {
			c.Use(ability.ID, foe)
		}
	}
}

// win returns how many seconds it takes to kill the mob with a name.
func (d *duel) win(name string) float64 {
	d.T.Helper()
	began, foe := d.Sim.Now(), d.Clients[0].Find(name)
	d.Until("the mob is dead", 60*seconds, func() bool {
		for _, c := range d.Clients {
			d.play(c, foe)
		}
		return d.Clients[0].Status(foe).GetDead()
	})
	if d.deaths > 0 {
		d.T.Errorf("%d died", d.deaths)
	}
	return float64(d.Sim.Now()-began) / seconds
}

func wantSeconds(t *testing.T, got, least, most float64) {
	t.Helper()
	if t.Logf("%.1f s", got); got < least || got > most {
		t.Errorf("it took %.1f s, want %v to %v", got, least, most)
	}
}

func TestTheSampleIsBalancedForNewCharacters(t *testing.T) {
	classes := []string{"fighter", "archer", "caster"}
	for i, class := range classes {
		for _, partner := range classes[i:] {
			t.Run(fmt.Sprintf("%s and %s beat the boss", class, partner), func(t *testing.T) {
				wantSeconds(t, newDuel(t, mobAt("salamander", 12, 10), class, partner).win("Salamander"), 15, 27)
			})
		}
		for id, name := range map[string]string{"slime": "Slime", "rat": "Rat"} {
			t.Run(class+" kills a "+id, func(t *testing.T) { wantSeconds(t, newDuel(t, mobAt(id, 12, 14), class).win(name), 1, 4) })
		}
		for _, id := range []string{"bandit", "salamander"} {
			t.Run("an idle "+class+" dies by a "+id, func(t *testing.T) {
				d := newDuel(t, mobAt(id, 12, 14), class)
				d.Until("the player is dead", 60*seconds, func() bool { return d.deaths > 0 })
				wantSeconds(t, float64(d.Sim.Now())/seconds, 5, 16)
			})
		}
	}
}
