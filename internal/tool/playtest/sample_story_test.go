package playtest_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
	"github.com/overworld-mmo/overworld/worlds"
)

// The campaigns show the story going well. This shows its quests going wrong, in a copy of the sample in which none is locked.
func TestTheSamplesQuestsSurviveSetbacks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, worlds.Sample()); err != nil {
		t.Fatal(err)
	}
	tasks := filepath.Join(dir, "scripts", "story", "task.star")
	source, err := os.ReadFile(tasks)
	if err != nil {
		t.Fatal(err)
	}
	setbacks, err := os.ReadFile(filepath.Join("testdata", "sample_setbacks.star"))
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		tasks: bytes.Replace(source, []byte("**details)\n    return"), []byte("**(details | {'after': ''}))\n    return"), 1),
		filepath.Join(dir, "tests", "setbacks.star"): setbacks,
	} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	world, err := content.Open(dir, worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := playtest.Run(t.Context(), world, os.DirFS(dir), "setbacks.star")
	wantPassed(t, outcomes, err)
}
