package worlds_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"testing"

	"github.com/overworld-mmo/overworld/worlds"
)

// A world that lacks a file plays with the default one, so a change here would change that world.
func TestTheDefaultsAreAsReleased(t *testing.T) {
	const released = "7dae214ef908a3227fbb7e9c1762e032de95c88508824016392d584267f4cd51"
	comment := regexp.MustCompile(`(?m)^#.*\n`)
	sum := sha256.New()
	err := fs.WalkDir(worlds.Defaults(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(worlds.Defaults(), name)
		if path.Ext(name) == ".toml" {
			data = comment.ReplaceAll(data, nil)
		}
		fmt.Fprintf(sum, "%s %x\n", name, sha256.Sum256(data))
		return err
	})
	if got := fmt.Sprintf("%x", sum.Sum(nil)); err != nil || got != released {
		t.Errorf("worlds/defaults has the checksum %s (error: %v); change worlds/sample instead", got, err)
	}
}
