package zone_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/internal/actor"
	"github.com/overworld-mmo/overworld/internal/content/contenttest"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/simtest"
	"github.com/overworld-mmo/overworld/internal/zone"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const (
	huntNodes, huntRegions = 4, 9
	huntSight              = 200
	flock, pack            = 4, 2
)

// A hunt is players who wound and kill mobs that soon come back, on a map
// that is wider than their sight, while the links between their nodes fail.
type hunt struct {
	*simtest.Cluster
	dice   *rand.Rand
	joined int
}

func newHunt(t *testing.T, seed uint64) *hunt {
	t.Helper()
	world := contenttest.World(t, arenaFiles, contenttest.Map(t, "arena", contenttest.Field(18, 18),
		contenttest.Rect("spawn", "", 2, 2, 12, 12, "mob=sheep", "respawn=2", fmt.Sprint("count=", flock)),
		contenttest.Rect("spawn", "", 10, 10, 6, 6, "mob=hound", "respawn=4", fmt.Sprint("count=", pack)),
		contenttest.Rect("door", "gate", 6, 8, 1, 2)))
	c := simtest.NewCluster(t, world, huntNodes, seed, regionsOf(6), func(c *zone.Config) {
		c.Settings.SeeWithin, c.Settings.DropBeyond = huntSight, huntSight+40
		c.Settings.FarDelay = time.Duration(seed%2) * 3 * zone.TickLength
	})
	c.Jitter = int(seed % 3)
	for _, w := range c.Nodes {
		w.OnEffect = func(effect actor.Effect) {
			if save, ok := effect.Value.(*zone.SaveExperience); ok {
				zone.Post(w.Sim, effect.From, zone.ExperienceSaved{Total: save.Total})
			}
		}
	}
	return &hunt{Cluster: c, dice: rand.New(rand.NewPCG(seed, 7))}
}

func (h *hunt) players() (players []*simtest.Client) {
	for _, w := range h.Alive() {
		players = append(players, slices.DeleteFunc(slices.Clone(w.Clients), func(c *simtest.Client) bool { return c.Player() == nil })...)
	}
	return players
}

func (h *hunt) anyNode() *simtest.World { return h.Alive()[h.dice.IntN(len(h.Alive()))] }

func (h *hunt) join(w *simtest.World, at geom.Vec) {
	h.joined++
	character := zone.Character{ID: zone.CharacterID(h.joined), Name: fmt.Sprint("hunter", h.joined)}
	character.Pos = at
	w.JoinAs(character)
}

func (h *hunt) play() {
	players := h.players()
	if w := h.anyNode(); len(players) < 6 {
		h.join(w, w.Anywhere(h.dice))
	}
	for _, c := range players {
		home, bodies := h.Nodes[zone.NodeOf(c.Actor)-1], slices.Sorted(maps.Keys(c.Bodies))
		switch roll := h.dice.IntN(200); {
		case len(bodies) == 0 || c.Player().Session.Leaving != 0:
		case roll < 10:
			c.Walk(geom.Dir(h.dice.IntN(geom.Dirs)))
		case roll < 30:
			c.Use([]string{"dart", "slay"}[roll%2], zone.BodyID(bodies[h.dice.IntN(len(bodies))]))
		case roll < 40:
			c.UseDoor(c.Find("gate"), roll%2 == 0)
		case roll == 40:
			c.Reconnect()
		case roll == 41:
			zone.Teleport(home.Sim, c.Actor, home.Anywhere(h.dice))
		case roll == 42:
			zone.Post(home.Sim, c.Actor, zone.Depart{Reason: zone.LoggedOut})
		}
	}
}

func (h *hunt) makeTrouble() {
	one, other, ticks := h.anyNode().Node(), h.anyNode().Node(), h.dice.IntN(longestStall)
	switch roll := h.dice.IntN(400); {
	case roll < 10:
		h.Stall(one, other, ticks)
	case roll < 12: // The bus is away.
		for link := range zone.NodeID(huntNodes * huntNodes) {
			h.Stall(1+link/huntNodes, 1+link%huntNodes, ticks)
		}
	case roll < 24:
		h.Move(h.dice.IntN(huntRegions), one)
	case roll == 24:
		h.Lose(one, other)
	case roll == 25 && len(h.Alive()) > 2:
		h.Kill(one)
	}
}

const longestStall = 5 * seconds

// advance checks after each tick what a client's frames rely on.
func (h *hunt) advance(ticks int) {
	for range ticks {
		h.Advance(1)
		h.Truth()
		for _, w := range h.Alive() {
			shown := zone.Published(w.Sim, w.Zone)
			for i := 1; i < len(shown); i++ {
				if shown[i] == shown[i-1] {
					h.T.Fatalf("tick %d: node %d shows body %#x twice", w.Sim.Now(), w.Node(), shown[i])
				}
			}
		}
	}
}

// calmDown leaves a player in sight of every spawn, and waits until all are told the same.
func (h *hunt) calmDown() {
	for _, c := range h.players() {
		c.Stop()
	}
	h.join(h.anyNode(), h.Nodes[0].Tile(11, 11))
	h.advance(3*longestStall + 5*seconds)
	for tries := 0; h.disagreement() != nil; tries++ {
		if h.advance(1); tries == 10*seconds {
			h.T.Fatal(h.disagreement())
		}
	}
}

// disagreement is the first thing that is wrong. What walks or fights is a
// little late on other nodes, so there is one in many a tick of a sound cluster.
func (h *hunt) disagreement() error {
	truth, players := h.Truth(), h.players()
	if len(truth) != len(players)+flock+pack+1 {
		return fmt.Errorf("the bodies are %#x, for %d players, %d mobs and a door", slices.Sorted(maps.Keys(truth)), len(players), flock+pack)
	}
	for _, c := range players {
		for id, body := range truth {
			const lag = 64 * geom.Unit
			frame := &wire.Frame{}
			if err := proto.Unmarshal(body.Sighting, frame); err != nil {
				return err
			}
			at, sees := c.Sees(id)
			switch status := frame.Sightings[0].Status; {
			case !sees && (id == c.Body() || distance(body.Pos, c.Pos()) <= huntSight*geom.Unit-lag):
				return fmt.Errorf("%s at %v does not see body %#x at %v", c.Name, c.Pos(), id, body.Pos)
			case sees && distance(at, body.Pos) > lag:
				return fmt.Errorf("%s has body %#x at %v, truly at %v", c.Name, id, at, body.Pos)
			case sees && (c.Status(id).GetDead() != status.GetDead() || id.Kind() != zone.KindPlayer && !proto.Equal(c.Status(id), status)):
				return fmt.Errorf("%s has body %#x as %v, truly %v", c.Name, id, c.Status(id), status)
			}
		}
		for id := range c.Bodies {
			if _, exists := truth[zone.BodyID(id)]; !exists {
				return fmt.Errorf("%s still sees body %#x", c.Name, id)
			}
		}
	}
	return nil
}

func (h *hunt) run() {
	for range 20 * seconds {
		h.play()
		h.makeTrouble()
		h.advance(1)
	}
	h.calmDown()
}

func TestSimulationOfAHunt(t *testing.T) {
	for seed := range simtest.Seeds(t) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			newHunt(t, seed).run()
		})
	}
}
