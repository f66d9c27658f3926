package content_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/worlds"
)

func openReal(t *testing.T, path string) *content.World {
	t.Helper()
	world, err := content.Open(testenv.Data(t, "tiled", path), worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// clientMap is the part of a map's JSON that these tests look at.
type clientMap struct {
	Images []struct{ Path string }
	Tiles  []struct{ Image int }
	Layers []struct{ Name, Depth string }
}

func asClientSees(t *testing.T, m *content.Map) (seen clientMap) {
	t.Helper()
	if err := json.Unmarshal(m.JSON(), &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}

func (m clientMap) depths() string {
	var depths []string
	for _, layer := range m.Layers {
		depths = append(depths, layer.Name+":"+layer.Depth)
	}
	return strings.Join(depths, ", ")
}

func TestSampleLoadsWithoutWarnings(t *testing.T) {
	world, err := content.Load(worlds.Sample())
	if err != nil {
		t.Fatal(err)
	}
	if len(world.Warnings) > 0 {
		t.Error(strings.Join(world.Warnings, "\n"))
	}
}

func TestManaWorldOpensWithItsArtFromAnyLevel(t *testing.T) {
	for _, path := range []string{"manaworld", "manaworld/maps", "manaworld/maps/009-1.tmx"} {
		world := openReal(t, path)
		town := asClientSees(t, world.Map("009-1"))
		if len(town.Images) == 0 || slices.ContainsFunc(town.Tiles, func(tile struct{ Image int }) bool { return tile.Image < 0 }) {
			t.Errorf("%s: art is missing: %q", path, world.Warnings)
		}
		for _, image := range town.Images {
			file, err := world.Asset(image.Path)
			if err != nil || !strings.HasPrefix(image.Path, "graphics/") {
				t.Fatalf("%s: asset %s: %v", path, image.Path, err)
			}
			_ = file.Close()
		}
	}
}

func TestManaWorldWarpsAreLinks(t *testing.T) {
	world := openReal(t, "manaworld")
	town, inn := world.Map("009-1"), world.Map("009-2")
	link, _ := town.Link(3)
	if town.Title != "Hurnscald" || link.Target != "009-2" || link.Arrival != inn.Grid.Center(geom.Tile{X: 50, Y: 54}) {
		t.Errorf("title %q, link %+v", town.Title, link)
	}
	if !link.InRange(town.Grid.Center(geom.Tile{X: 35, Y: 30})) || link.InRange(town.Grid.Center(geom.Tile{X: 35, Y: 31})) {
		t.Error("a warp's range is not its own tile")
	}
	if !strings.Contains(strings.Join(world.Warnings, "\n"), "no such map") {
		t.Error("warps to absent maps are not reported")
	}
}

func TestOtherGamesLayersAreDrawnAtTheirDepths(t *testing.T) {
	for path, want := range map[string]string{
		"manaworld/maps/007-2.tmx":       "Fringe:among, Over:above",
		"tuxemon/maps/spyder_route1.tmx": "Tile Layer 3:below, Above Player:above",
		"reldens/reldens-town.json":      "forest-collisions:below, house-collisions-over-player:above",
		"phaserquest/maps":               "layer3:below, entities:among, highlayer0:above",
	} {
		got := asClientSees(t, openReal(t, path).Maps[0]).depths()
		if !strings.Contains(got, want) || strings.Contains(got, "Collision") {
			t.Errorf("%s: got %s, want %s and no Collision", path, got, want)
		}
	}
}

func TestCharactersStartOnFreeGroundInOtherGames(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, game := range []string{"manaworld", "tuxemon", "reldens", "dottiled-kenney"} {
		for _, m := range openReal(t, game).Maps {
			for range 200 {
				spot := m.StartSpot(dice)
				onLink := slices.ContainsFunc(m.Links, func(link content.Link) bool { return link.InRange(spot) })
				if onLink || !(geom.Walls{Grid: m.Grid}).Free(spot, m.BodyRadius) {
					t.Fatalf("%s %s: %v is on a link or in a wall", game, m.Name, spot)
				}
			}
		}
	}
}

func TestHexagonalAndObliqueMapsAreRefusedByName(t *testing.T) {
	for path, want := range map[string]string{
		"tiled-examples": `"hexagonal-mini" is hexagonal`, "rs-tiled/tiled_oblique.tmx": `"tiled_oblique" is oblique`,
	} {
		_, err := content.Open(testenv.Data(t, "tiled", path), nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "grass_and_water") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
