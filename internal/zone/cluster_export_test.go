package zone

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/overworld-mmo/overworld/internal/actor"
)

// Misunderstandings lists the matters on which two actors of a cluster differ.
func Misunderstandings(zone ID, sims []*Sim) (found []string) {
	z, actors, bodies := sims[0].zones[zone], map[actor.ID]any{}, map[BodyID]*Body{}
	for _, s := range sims {
		maps.Insert(actors, s.runtime.All())
		for _, c := range s.Chunks(zone) {
			for i := range c.Bodies {
				bodies[c.Bodies[i].ID] = &c.Bodies[i]
			}
		}
	}
	for _, a := range anchorsOf(actors) {
		if b := bodies[a.Body]; b != nil && max(b.Steered, b.Described) != a.Serial {
			found = append(found, fmt.Sprintf("body %#x lacks its owner's last mail", b.ID))
		}
	}
	for n := range int32(len(z.feeds)) {
		id := Address(zone, KindChunk, uint32(n))
		var observers []actor.ID
		for player, a := range actors {
			if p, ok := a.(*Player); ok && p.View.Observed.has(n%z.columns, n/z.columns) {
				observers = append(observers, player)
			}
		}
		c, _ := actors[id].(*Chunk)
		if slices.Sort(observers); !slices.Equal(cmp.Or(c, &Chunk{}).Observers, observers) {
			found = append(found, fmt.Sprintf("chunk %d has the wrong observers", n))
		}
		for i, spawn := range sims[0].config.World.Spawns[z.Map.Name] {
			a, _ := actors[Address(zone, KindArea, uint32(i))].(*Area)
			watched := len(observers) > 0 && spawn.Bounds.Grow(1).Overlaps(z.boundsOf(id))
			if slices.Contains(cmp.Or(a, &Area{}).Watched, id) != watched {
				found = append(found, fmt.Sprintf("area %d is wrong about whether chunk %d is watched", i, n))
			}
		}
	}
	return found
}

func anchorsOf(actors map[actor.ID]any) (anchors []anchor) {
	for _, a := range actors {
		switch a := a.(type) {
		case *Player:
			anchors = append(anchors, a.Anchor)
		case *Door:
			anchors = append(anchors, a.Anchor)
		case *Area:
			for _, m := range a.Mobs {
				anchors = append(anchors, m.Anchor)
			}
		}
	}
	return anchors
}
