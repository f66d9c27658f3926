package playtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
	"github.com/overworld-mmo/overworld/worlds"
)

func cookbook(t *testing.T) (dir string, recipes []string) {
	t.Helper()
	dir = filepath.Join(testenv.Root(t), "worlds", "cookbook")
	scripts, err := os.ReadDir(filepath.Join(dir, "scripts"))
	if err != nil {
		t.Fatal(err)
	}
	for _, script := range scripts {
		recipes = append(recipes, strings.TrimSuffix(script.Name(), ".star"))
	}
	return dir, recipes
}

func openWorld(t *testing.T, dir string) *content.World {
	t.Helper()
	world, err := content.Open(dir, worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func playRecipe(t *testing.T, world *content.World, dir, id string) (failure string) {
	t.Helper()
	outcomes, err := playtest.Run(t.Context(), world, os.DirFS(dir), ":test_"+id)
	if err != nil || len(outcomes) != 1 {
		t.Fatalf("%d play-throughs ran: %v", len(outcomes), err)
	}
	return outcomes[0].Failure
}

func TestEachRecipePassesItsPlayThroughAndFailsItWithoutItsScript(t *testing.T) {
	t.Parallel()
	dir, recipes := cookbook(t)
	whole := openWorld(t, dir)
	for _, id := range recipes {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			if failure := playRecipe(t, whole, dir, id); failure != "" {
				t.Error(failure)
			}
			emptied := t.TempDir()
			if err := os.CopyFS(emptied, os.DirFS(dir)); err != nil {
				t.Fatal(err)
			}
			if err := os.Truncate(filepath.Join(emptied, "scripts", id+".star"), 0); err != nil {
				t.Fatal(err)
			}
			if playRecipe(t, openWorld(t, emptied), dir, id) == "" {
				t.Error("it passes with an empty script")
			}
		})
	}
}

func TestEachRecipeHasAStationAndALineInTheManual(t *testing.T) {
	dir, recipes := cookbook(t)
	world := openWorld(t, dir)
	if len(world.Warnings) > 0 {
		t.Error(strings.Join(world.Warnings, "\n"))
	}
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "makers", "cookbook.md"))
	if err != nil {
		t.Fatal(err)
	}
	stations := map[string]bool{"signs": true}
	for _, m := range world.Maps {
		for _, place := range m.ObjectsOf("place") {
			stations[place.Name] = true
		}
	}
	for _, id := range recipes {
		if listed := strings.Contains(string(manual), "scripts/"+id+".star)"); !listed || !stations[id] {
			t.Errorf("%s: in the manual: %t; has a station: %t", id, listed, stations[id])
		}
	}
}
