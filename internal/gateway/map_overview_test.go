package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/overworld-mmo/overworld/internal/content"
)

type sentOverview struct {
	Step   int
	Layers []sentLayer
}

func (r *rig) fetchOverview(t *testing.T, name string) (sent sentOverview) {
	t.Helper()
	if err := json.Unmarshal(r.ask("GET", "/api/maps/"+name+"/overview", "").Body.Bytes(), &sent); err != nil {
		t.Fatal(err)
	}
	return sent
}

// patterned is a map 6 × scale tiles high. At scale 3 it has each tile of scale 1, with other tiles between them.
func patterned(scale int) *fstest.MapFile {
	left, top, width, height := -100*scale, -2*scale, 300*scale, 6*scale
	var cells strings.Builder
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			gid := 1
			if x%scale == 0 && y%scale == 0 && (x/scale*7+y/scale)%5 == 2 {
				gid = 2
			}
			fmt.Fprintf(&cells, "%d,", gid)
		}
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="t.png" width="32" height="16"/></tileset>
		<layer name="ground"><data encoding="csv"><chunk x="%d" y="%d" width="%d" height="%d">%s</chunk></data></layer>
		<objectgroup><object id="1" type="start" x="8" y="8"/></objectgroup></map>`,
		left, top, width, height, strings.TrimSuffix(cells.String(), ","))}
}

func TestAnOverviewKeepsEveryNthCell(t *testing.T) {
	world, err := content.Load(fstest.MapFS{
		"world.toml": {Data: []byte(`start_zones = ["small"]`)}, "small.tmx": patterned(1), "large.tmx": patterned(3),
	})
	if err != nil {
		t.Fatal(err)
	}
	r := startRig(t, Config{World: world}, false)
	want := r.fetchMap(t, "/api/maps/small").Layers[0].Blocks
	for name, step := range map[string]int{"small": 1, "large": 3} {
		if got := r.fetchOverview(t, name); got.Step != step || !reflect.DeepEqual(got.Layers[0].Blocks, want) {
			t.Errorf("%s has the step %d and the blocks\n%s\nwant %d and\n%s", name, got.Step, got.Layers[0].Blocks, step, want)
		}
	}
	for _, name := range []string{"none", "LARGE"} {
		r.wantAnswer(r.ask("GET", "/api/maps/"+name+"/overview", ""), http.StatusNotFound, "not_found")
	}
}

func TestAnOverviewKeepsTheLargestSprites(t *testing.T) {
	r := startRig(t, Config{World: largeWorld(t, "orthogonal", "First")}, false)
	sprites := r.fetchOverview(t, "land").Layers[1].Sprites
	if len(sprites) != 1000 || !strings.Contains(fmt.Sprint(sprites), "matrix:[2000 0 0 900") {
		t.Errorf("there are %d sprites, which should be 1000 and include the large one", len(sprites))
	}
}
