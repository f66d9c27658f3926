package node_test

import (
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/worlds"
)

func TestWarpsOfTheManaWorldLeadThereAndBack(t *testing.T) {
	t.Parallel()
	world, err := content.Open(testenv.Data(t, "tiled/manaworld/maps"), worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	n := nodetest.Start(t, world, nodetest.Speed(10))
	ana := n.PlayAs(client.Character{Name: "Ana", Zone: "009-1"})
	for _, target := range []string{"009-2", "009-1"} {
		warp := nearestLink(world.Map(ana.Zone()), target, ana.Self().Position)
		n.Must(ana.WalkTo(n.Ctx, world.Map(ana.Zone()).FreeSpot(warp.Bounds.Center())))
		event, err := ana.Await(n.Ctx, linkReached)
		n.Must(err)
		n.Must(ana.UseLink(n.Ctx, event.GetTravel().GetLinkReached().GetLink()))
		wantIn(n.Site, ana, target)
		wantAt(n.Site, ana, warp.Arrival)
	}
}

func nearestLink(m *content.Map, target string, to client.Point) (nearest content.Link) {
	for _, link := range m.Links {
		if link.Target == target && (nearest.ID == 0 || link.Bounds.Center().DistSq(to) < nearest.Bounds.Center().DistSq(to)) {
			nearest = link
		}
	}
	return nearest
}
