//go:build godot

package tests_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/relay"
)

// step adapts a function that has no answer for Godot.
func step(do func()) func(string) any {
	return func(string) any { do(); return nil }
}

func TestAReload(t *testing.T) {
	t.Parallel()
	name, reloads := "After", make(chan func(error))
	var after *content.World
	n := nodetest.Start(t, yardWorld(t, "Before"), nodetest.Reloading(func() (*content.World, error) { return after, nil }, reloads))
	godottest.RunWith(t, "outage_test.gd", godottest.Args{"url": n.URL, "only": "reload"}, godottest.Steps{
		"reload": step(func() {
			after = yardWorld(t, name)
			name += "!"
			outcome := make(chan error, 1)
			reloads <- func(err error) { outcome <- err }
			n.Must(<-outcome)
		}),
	})
}

func TestARestart(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, yardWorld(t, "Yard"))
	godottest.RunWith(t, "outage_test.gd", godottest.Args{"url": n.URL, "only": "restart"}, godottest.Steps{
		"stop":  step(func() { n.Must(n.Stop()) }),
		"start": step(n.Start),
	})
}

func TestALostAnswer(t *testing.T) {
	t.Parallel()
	lossy := relay.Start(t, nodetest.Start(t, yardWorld(t, "Yard")).URL, relay.Options{})
	godottest.RunWith(t, "outage_test.gd", godottest.Args{"url": lossy.URL, "only": "lost_answer"}, godottest.Steps{
		"lose-receipt": step(func() { lossy.Lose(relay.HasReceipt) }),
	})
}

func TestTheDeathOfANode(t *testing.T) {
	t.Parallel()
	field := func(objects string) string {
		return fmt.Sprintf(`<map orientation="orthogonal" width="6" height="6" tilewidth="48" tileheight="48">
			<layer name="collision" width="6" height="6"><data encoding="csv">0%s</data></layer>
			<objectgroup><object id="1" type="start" x="72" y="72"/>%s</objectgroup></map>`, strings.Repeat(",0", 35), objects)
	}
	folder := t.TempDir()
	err := os.CopyFS(folder, contenttest.Files{
		"world.toml":      `start_zones = ["yard"]`,
		"data/items.toml": yardFiles["data/items.toml"],
		"data/kits.toml":  yardFiles["data/kits.toml"],
		"cave.tmx":        field(""),
		"yard.tmx": field(`<object id="2" type="link" x="0" y="240" width="48" height="48">
			<properties><property name="target" value="cave"/></properties></object>`),
	}.FS())
	if err != nil {
		t.Fatal(err)
	}
	cluster := nodetest.NewCluster(t)
	doomed := cluster.Spawn(folder, "--pin", "cave")
	survivor := cluster.Spawn(folder)
	survivor.AwaitNodes(2)
	doomed.AwaitZone("cave")
	survivor.AwaitZone("yard")
	godottest.RunWith(t, "outage_test.gd", godottest.Args{"url": doomed.URL, "only": "death"}, godottest.Steps{"kill": step(doomed.Kill)})
}
