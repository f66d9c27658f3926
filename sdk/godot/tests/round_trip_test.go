//go:build godot

package tests_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A companion is the Go bot Bo, who does what round_trip_test.gd asks.
type companion struct {
	*nodetest.Site
	bo *nodetest.Player
}

func TestARoundTripWithAGoBot(t *testing.T) {
	t.Parallel()
	godottest.Project(t) // Before the node's patience starts to run.
	n := nodetest.Start(t, nodetest.Sample(t))
	c := companion{n.Site, n.PlayAs(client.Character{Name: "Bo", Class: "archer"})}
	c.listBread()
	godottest.RunWith(t, "round_trip_test.gd", godottest.Args{"url": n.URL}, godottest.Steps{
		"answer":     func(line string) any { c.answer(line); return nil },
		"accept":     step(c.accept),
		"enter-lair": step(func() { c.goTo("lair") }),
		"fight":      step(c.fight),
		"go-home":    step(func() { c.goTo("town") }),
	})
}

func (c companion) listBread() {
	c.Must(c.bo.Command(c.Ctx, "market", ""))
	c.Must(c.bo.Until(c.Ctx, func() bool { return len(c.bo.Windows()) > 0 }))
	id := c.bo.Windows()[0].GetId()
	press := func(match func(*wire.Widget) bool, inputs map[string]string) {
		widgets := slices.Collect(client.AllWidgets(c.bo.Window(id).GetWidgets()))
		c.Must(c.bo.Press(c.Ctx, id, widgets[slices.IndexFunc(widgets, match)], inputs))
	}
	press(func(w *wire.Widget) bool { return w.GetName() == "tab" }, map[string]string{"tab": "sell"})
	press(func(w *wire.Widget) bool { return w.GetItem().GetItem() == "bread" }, nil)
	press(func(w *wire.Widget) bool { return w.GetText() == "List for sale" }, map[string]string{"buyout": "9"})
}

func (c companion) answer(line string) {
	c.AwaitBody(c.bo, "Ana")
	chat, err := c.bo.Hear(c.Ctx, "Ana")
	c.Must(err)
	if chat.GetText() != line {
		c.T.Errorf("Bo hears %q, want %q", chat.GetText(), line)
	}
	c.Must(c.bo.Say(c.Ctx, "After you."))
}

func (c companion) accept() {
	invitation, err := c.bo.Party().Invitation(c.Ctx)
	c.Must(err)
	c.Must(c.bo.Party().Accept(c.Ctx, invitation.GetId()))
}

func (c companion) ground() *client.Map {
	ground, err := c.Server.Map(c.Ctx, c.bo.Zone())
	c.Must(err)
	return ground
}

func (c companion) goTo(zone string) {
	link, _ := c.ground().LinkTo(zone)
	c.Must(c.bo.WalkThrough(c.Ctx, link))
}

func (c companion) fight() {
	gate := c.AwaitBody(c.bo, "Iron gate")
	c.Must(c.bo.WalkTo(c.Ctx, gate.Position.Add(client.Point{Y: -120 * client.Unit})))
	abilities, err := c.bo.Abilities(c.Ctx)
	c.Must(err)
	boss, _ := c.bo.Nearest(func(b client.Body) bool { return b.Kind == wire.BodyKind_BODY_KIND_MOB })
	home := boss.Position
	c.Must(c.bo.WalkNear(c.Ctx, home, 150*client.Unit))
	for ; !boss.GetStatus().GetDead(); boss, _ = c.bo.Body(boss.ID) {
		if c.bo.Dead() || boss.ID == 0 {
			c.T.Fatal("Bo has died, or has lost sight of the boss")
		}
		c.Must(c.bo.Ping(c.Ctx))
		if c.inDanger(c.bo.Self().Position, 0) {
			err = c.bo.WalkTo(c.Ctx, c.refuge(home))
		} else if c.bo.Ready(abilities[0]) {
			err = c.shoot(abilities[0], boss.ID)
		}
		if client.RefusalCode(err) == "" && !errors.Is(err, context.Canceled) && !errors.Is(err, client.ErrNoWay) {
			c.Must(err)
		}
	}
}

// shoot gives up the way into range if a warning comes.
func (c companion) shoot(attack client.Ability, boss uint32) error {
	safe, alarm := context.WithCancel(c.Ctx)
	defer alarm()
	go func() {
		_ = c.bo.Until(safe, func() bool { return c.inDanger(c.bo.Self().Position, 0) })
		alarm()
	}()
	return c.bo.Perform(safe, attack, boss)
}

func (c companion) inDanger(at client.Point, margin int64) bool {
	return slices.ContainsFunc(c.bo.Casts(), func(cast *wire.CastBegan) bool {
		centre, reach := cast.GetArea().GetCentre(), int64(cast.GetArea().GetRadius())+margin
		return centre != nil && at.DistSq(client.Point{X: centre.GetX(), Y: centre.GetY()}) <= reach*reach
	})
}

// refuge prefers the boss's home, because a boss that is drawn far from it gives up and heals.
func (c companion) refuge(home client.Point) client.Point {
	const margin = 24 * client.Unit
	self, ground := c.bo.Self(), c.ground()
	best, least := self.Position, math.Inf(1)
	for distance := int32(margin); distance < 12*margin; distance += margin {
		for direction := range client.Direction(8) {
			spot := self.Position.Add(direction.Velocity(distance))
			cost := float64(distance) + math.Sqrt(float64(spot.DistSq(home)))/2
			if cost < least && !c.inDanger(spot, margin) && ground.Fits(spot, self.Radius) {
				best, least = spot, cost
			}
		}
	}
	return best
}
