//go:build godot

package tests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/relay"
)

func TestFeatures(t *testing.T) {
	t.Parallel()
	for _, feature := range []string{"walking", "travel", "combat", "items", "social", "world_scripts", "requests", "overlaps"} {
		t.Run(feature, func(t *testing.T) {
			t.Parallel()
			n := nodetest.Start(t, yardWorld(t, "Yard"))
			godottest.Run(t, feature+"_test.gd", godottest.Args{"url": n.URL})
		})
	}
}

func TestAMapInParts(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, yardWorld(t, "Yard", plain(t)))
	godottest.Run(t, "maps_test.gd", godottest.Args{"url": n.URL, "only": "in_parts"})
}

func TestAnIsometricMap(t *testing.T) {
	t.Parallel()
	world, err := content.Load(contenttest.Files{
		"world.toml": `start_zones = ["isle"]`,
		"isle.tmx": `<map orientation="isometric" width="10" height="10" tilewidth="64" tileheight="32">
			<tileset firstgid="1" name="t" tilewidth="64" tileheight="32"><tile id="0"/></tileset>
			<layer name="ground" width="10" height="10"><data encoding="csv">0` + strings.Repeat(",1", 99) + `</data></layer>
			<objectgroup><object id="1" type="start" x="176" y="176"/></objectgroup></map>`,
	}.FS())
	if err != nil {
		t.Fatal(err)
	}
	godottest.Run(t, "maps_test.gd", godottest.Args{"url": nodetest.Start(t, world).URL, "only": "isometric"})
}

// It runs alone, because a move that a busy machine holds up is rightly corrected.
func TestMovementBehindADelayNeedsNoCorrection(t *testing.T) {
	n := nodetest.Start(t, yardWorld(t, "Yard"))
	delayed := relay.Start(t, n.URL, relay.Options{Delay: 75 * time.Millisecond})
	godottest.Run(t, "delay_test.gd", godottest.Args{"url": delayed.URL})
}
