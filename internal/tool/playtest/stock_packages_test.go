package playtest_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
	"github.com/overworld-mmo/overworld/worlds"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stockNames() []string { return slices.Sorted(maps.Keys(content.StockPackages())) }

func starter(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	must(t, worlds.WriteStarter(dir))
	return dir
}

// install copies a stock package into a world, with those that it needs.
func install(t *testing.T, dir, name string) {
	t.Helper()
	files, folder := content.StockPackages()[name], filepath.Join(dir, "packages", name)
	if _, err := os.Stat(folder); err == nil {
		return
	}
	must(t, os.CopyFS(folder, files))
	manifest, err := content.ReadManifest(files)
	must(t, err)
	for _, needed := range manifest.Needs {
		install(t, dir, needed)
	}
}

// cookbookWithOnly copies the cookbook with one package, as others may load from its scripts.
func cookbookWithOnly(t *testing.T, cookbook, name string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(cookbook)))
	settings, err := os.ReadFile(filepath.Join(dir, "world.toml"))
	must(t, err)
	settings = regexp.MustCompile(`stock_packages = \[[^]]*]|\[packages\.\w+]\n(.+\n)*`).ReplaceAll(settings, nil)
	must(t, os.WriteFile(filepath.Join(dir, "world.toml"), settings, 0o600))
	install(t, dir, name)
	return dir
}

// playAll plays the tests whose names contain filter, and returns each one's failure by the name of its function.
func playAll(t *testing.T, world *content.World, dir, filter string) map[string]string {
	t.Helper()
	outcomes, err := playtest.Run(t.Context(), world, os.DirFS(dir), filter)
	if err != nil || len(outcomes) == 0 {
		t.Fatalf("%d play-throughs ran: %v", len(outcomes), err)
	}
	failures := map[string]string{}
	for _, outcome := range outcomes {
		_, function, _ := strings.Cut(outcome.Name, ":")
		failures[function] = outcome.Failure
	}
	return failures
}

func wantAllToPass(t *testing.T, dir, filter string) {
	t.Helper()
	world := openWorld(t, dir)
	if len(world.Warnings) > 0 {
		t.Error(strings.Join(world.Warnings, "\n"))
	}
	for name, failure := range playAll(t, world, dir, filter) {
		if failure != "" {
			t.Errorf("%s: %s", name, failure)
		}
	}
}

func TestEachStockPackagePassesInTheCookbookAndFailsWithoutItsScripts(t *testing.T) {
	t.Parallel()
	dir, _ := cookbook(t)
	whole := openWorld(t, dir)
	for _, name := range stockNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			main := "test_" + name
			if failure, ran := playAll(t, whole, dir, ":"+main)[main]; !ran || failure != "" {
				t.Errorf("ran: %t; %s", ran, failure)
			}
			emptied := cookbookWithOnly(t, dir, name)
			scripts, err := filepath.Glob(filepath.Join(emptied, "packages", name, "scripts", "*.star"))
			must(t, err)
			for _, script := range scripts {
				must(t, os.Truncate(script, 0))
			}
			if playAll(t, openWorld(t, emptied), emptied, ":"+main)[main] == "" {
				t.Error("it passes with empty scripts")
			}
		})
	}
}

func TestEachStockPackagePassesAllItsTestsInTheStarterWorld(t *testing.T) {
	t.Parallel()
	for _, name := range stockNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := starter(t)
			install(t, dir, name)
			wantAllToPass(t, dir, "packages/"+name+"/")
		})
	}
}

func TestStockPackagesFollowAWorldsSettingsAndScripts(t *testing.T) {
	t.Parallel()
	dir, own := starter(t), os.DirFS(filepath.Join("testdata", "packages"))
	must(t, fs.WalkDir(own, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.RemoveAll(filepath.Join(dir, name))
	}))
	must(t, os.CopyFS(dir, own))
	wantAllToPass(t, dir, "tests/own.star")
}

func TestEachStockPackageHasAPageAndALineInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "makers", "cookbook.md"))
	must(t, err)
	for name, files := range content.StockPackages() {
		_, err := fs.Stat(files, "README.md")
		if listed := strings.Contains(string(manual), fmt.Sprintf("packages/%s/README.md)", name)); !listed || err != nil {
			t.Errorf("%s: in the manual: %t; its page: %v", name, listed, err)
		}
	}
}
