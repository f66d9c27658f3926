package playtest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
	"github.com/overworld-mmo/overworld/worlds"
)

func wantPassed(t *testing.T, outcomes []playtest.Outcome, err error) {
	t.Helper()
	if err != nil || len(outcomes) == 0 {
		t.Fatalf("%d tests ran: %v", len(outcomes), err)
	}
	for _, o := range outcomes {
		if o.Failure != "" {
			t.Errorf("%s: %s", o.Name, o.Failure)
		}
	}
}

func playFolder(t *testing.T, dir string) {
	t.Helper()
	t.Parallel()
	world, err := content.Open(dir, worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := playtest.Run(t.Context(), world, os.DirFS(dir), "")
	wantPassed(t, outcomes, err)
}

func TestTheSamplePassesItsOwnTests(t *testing.T) {
	playFolder(t, filepath.Join(testenv.Root(t), "worlds", "sample"))
}

func TestTheFishingWorldPassesItsOwnTests(t *testing.T) {
	playFolder(t, filepath.Join(testenv.Root(t), "worlds", "fishing"))
}

func TestManaWorldsMapsGetAMobAShopAndAQuest(t *testing.T) {
	dir := t.TempDir()
	for _, from := range []string{testenv.Data(t, "tiled", "manaworld"), filepath.Join(testenv.Root(t), "worlds", "manaworld")} {
		if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	playFolder(t, dir)
}
