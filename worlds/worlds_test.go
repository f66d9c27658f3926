package worlds_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/worlds"
)

var loadSample = sync.OnceValues(func() (*content.World, error) { return content.Load(worlds.Sample()) })

func sample(t *testing.T) *content.World {
	t.Helper()
	w, err := loadSample()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTheSampleLoadsWithNoWarning(t *testing.T) {
	if warnings := sample(t).Warnings; len(warnings) > 0 {
		t.Error(strings.Join(warnings, "\n"))
	}
}

func TestEveryObjectIsFreeAndReachable(t *testing.T) {
	const tile = 48 * geom.Unit
	for _, m := range sample(t).Maps {
		space, walls := m.Grid.LargestSpace(m.BodyRadius), geom.Walls{Grid: m.Grid}
		for _, o := range m.Objects {
			at := o.Center()
			if near := m.FreeSpot(at); o.Class == "entity" && near.DistSq(at) <= tile*tile {
				at = near // A door or a board hangs on a wall.
			}
			reachable := walls.Free(at, m.BodyRadius) && space.Contains(at)
			if !reachable && o.Class != "label" && o.Class != "light" {
				t.Errorf("%s: a player cannot walk to the %s %q", o.Source, o.Class, o.Name)
			}
		}
	}
}

func TestEveryMobFitsWhereItSpawns(t *testing.T) {
	w := sample(t)
	for _, m := range w.Maps {
		if got, want := len(w.Spawns[m.Name]), len(m.ObjectsOf("spawn")); got != want {
			t.Errorf("%s has %d spawns for %d objects", m.Name, got, want)
		}
		for _, s := range w.Spawns[m.Name] {
			if !(geom.Walls{Grid: m.Grid}).Free(s.Bounds.Center(), s.Mob.Radius.Units()) {
				t.Errorf("%s: a %s does not fit in object %d", m.Name, s.Mob.ID, s.Object)
			}
		}
	}
}

func TestEveryZoneLinksInAndOutWithoutBouncing(t *testing.T) {
	w := sample(t)
	linked := map[[2]string]bool{}
	for _, m := range w.Maps {
		for _, link := range m.Links {
			linked[[2]string{m.Name, link.Target}] = true
			for _, onward := range w.Map(link.Target).Links {
				if onward.InRange(link.Arrival) {
					t.Errorf("%s: arrives within range of %s", link.Source, onward.Source)
				}
			}
		}
	}
	for zone, outside := range map[string]string{"lair": "town", "farm": "town", "wilds": "town", "barrow": "wilds", "caldera": "wilds"} {
		if !linked[[2]string{outside, zone}] || !linked[[2]string{zone, outside}] {
			t.Errorf("there is no round trip from %s to %s", outside, zone)
		}
	}
}

// The test world has the maps of the released sample. A stored game knows chests and doors by their object ids.
func TestTheFarmAndTheWildsKeepTheirReleasedObjects(t *testing.T) {
	released := testworld.Load(t)
	for _, zone := range []string{"farm", "wilds"} {
		for _, old := range released.Map(zone).Objects {
			kept := slices.ContainsFunc(sample(t).Map(zone).Objects, func(o content.Object) bool {
				return o.ID == old.ID && o.Class == old.Class && o.Name == old.Name && o.Bounds == old.Bounds
			})
			if !kept && old.Class != "spawn" && old.Class != "light" {
				t.Errorf("%s has lost its %s %q, object %d", zone, old.Class, old.Name, old.ID)
			}
		}
	}
}

func TestAShutDoorLeavesNoWayRound(t *testing.T) {
	for _, zone := range []string{"lair", "wilds"} {
		m := sample(t).Map(zone)
		entrance, _ := m.Place("entrance")
		from, to := m.Grid.TileAt(entrance), m.Grid.TileAt(m.ObjectsOf("chest")[0].Center())
		shut := geom.Walls{Grid: m.Grid, Solids: []geom.Rect{m.ObjectsOf("door")[0].Bounds}}
		if _, found := new(geom.Pathfinder).Path(shut, from, to, m.BodyRadius); found {
			t.Errorf("%s: the chest can be reached with the door shut", zone)
		}
	}
}

func TestSheetsCutIntoWholeFramesAndStaySmall(t *testing.T) {
	// A browser fetches a sheet when it first shows it, so each must be quick. All of them are in the binary.
	const maxImageBytes, maxTotalBytes = 100_000, 1_000_000
	grids := map[string][2]int{"wardrobe": {14, 4}, "creatures": {14, 4}, "things": {4, 2}}
	total := 0
	err := fs.WalkDir(worlds.Sample(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".png" {
			return err
		}
		data, err := fs.ReadFile(worlds.Sample(), name)
		if err != nil {
			return err
		}
		if total += len(data); len(data) > maxImageBytes {
			t.Errorf("%s takes %d bytes", name, len(data))
		}
		size, err := png.DecodeConfig(bytes.NewReader(data))
		if grid, ok := grids[path.Base(path.Dir(name))]; ok && (size.Width%grid[0] != 0 || size.Height%grid[1] != 0) {
			t.Errorf("%s is %d×%d, which does not cut into %v frames", name, size.Width, size.Height, grid)
		}
		return err
	})
	if err != nil || total == 0 || total > maxTotalBytes {
		t.Errorf("the images take %d bytes, with error %v", total, err)
	}
}
