package playtest

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/geom"
)

// The released Wilds had a chest at the end of each road. Cultists of level 18 now guard the one in the south-east.
const releasedWanderers = `
def test_before(cast):
    t = cast[0]
    for _ in range(2):
        p = t.join()
        p.go("wilds", "among-cultists")
        p.log_out()

def test_after(cast):
    t, stall, quick, slow = cast
    quick.log_in()
    t.until(lambda: quick.zone == "town" and quick.heard, seconds = 2)
    t.equal("brought you to the town" in quick.heard[0], True)

    t.together(slow.log_in, lambda: stall(slow, True))
    t.wait(30)
    t.equal([slow.zone, slow.dead, any([hit.damage > 0 for hit in slow.hits])], ["wilds", False, True])
    stall(slow, False)
    t.until(lambda: slow.zone == "town", seconds = 7)

    for p in (quick, slow):
        t.equal([p.count("coins"), p.count("potion")], [50, 3])
        p.travel("wilds")
        t.wait(7)
        t.equal([p.zone, p.find(p).effects], ["wilds", {}])
`

func TestOneWhoLoggedOutInTheReleasedWildsIsBroughtToTheTown(t *testing.T) {
	t.Parallel()
	released := releasedSample(t)
	wilds := released.Map("wilds")
	// A Tester can go only to a place, so the spawn of that chest's guards becomes one.
	for _, o := range wilds.ObjectsOf("spawn") {
		if o.Bounds.Contains(geom.Vec{X: geom.Px(260 * 48), Y: geom.Px(255 * 48)}) {
			o.Class, o.Name = "place", "among-cultists"
			wilds.Objects = append(wilds.Objects, o)
		}
	}
	playInTurn(t, releasedWanderers, released, todaysSample(t))
}

// A login moves a character out of a new wall. That must not shut it in behind the wall.
func TestEveryTileOfTheReleasedMapsStillLeadsOut(t *testing.T) {
	t.Parallel()
	const tile = 48 * geom.Unit
	for _, old := range releasedSample(t).Maps {
		m := todaysSample(t).Map(old.Name)
		before, now := old.Grid.LargestSpace(old.BodyRadius), m.Grid.LargestSpace(m.BodyRadius)
		for y := int32(tile / 2); y < 300*tile; y += tile {
			for x := int32(tile / 2); x < 300*tile; x += tile {
				at := geom.Vec{X: x, Y: y}
				if (geom.Walls{Grid: old.Grid}).Free(at, old.BodyRadius) && before.Contains(at) && !now.Contains(m.FreeSpot(at)) {
					t.Errorf("one who stood on tile %d,%d of %s is shut in", x/tile, y/tile, old.Name)
				}
			}
		}
	}
}
