// Package testworld holds the small game that the engine's tests play: a town, a farm, open country and a lair.
// It stays as it is, so that a change to the sample game's balance or story cannot break a test of the engine.
package testworld

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/worlds"
)

// Dir returns the world's folder. Its sounds are the defaults.
func Dir(t testing.TB) string {
	t.Helper()
	return filepath.Join(testenv.Root(t), "internal", "testkit", "testworld", "world")
}

// Files returns the world's folder as a file system.
func Files(t testing.TB) fs.FS {
	t.Helper()
	return os.DirFS(Dir(t))
}

// Load loads the world afresh.
func Load(t testing.TB) *content.World {
	t.Helper()
	world, err := content.Open(Dir(t), worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return world
}
