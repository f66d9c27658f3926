//go:build godot

package tests_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
)

var (
	declaredName = regexp.MustCompile(`(?m)^\t*(?:class|enum|const) _?([A-Z][a-z]\w*?)(?:Msg)?\b`)
	globalName   = regexp.MustCompile(`(?m)^class_name (\w+)`)
)

// A maker's global class takes precedence over an addon's own type of that name. This gives the maker one for every
// type that the addon declares, such as Inventory, Grid and Phase.
func TestAMakersClassNamesDoNotBreakTheAddon(t *testing.T) {
	t.Parallel()
	addon, names := os.DirFS(filepath.Join(godottest.Project(t), "addons")), []string{}
	err := fs.WalkDir(addon, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".gd" {
			return err
		}
		source, err := fs.ReadFile(addon, path)
		if name := globalName.FindSubmatch(source); name != nil && !strings.HasPrefix(string(name[1]), "Overworld") {
			t.Errorf("%s: the global name %s lacks the prefix", path, name[1])
		}
		for _, match := range declaredName.FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
		return err
	})
	project := t.TempDir()
	if err == nil {
		err = os.CopyFS(project, os.DirFS(godottest.Project(t)))
	}
	if err != nil {
		t.Fatal(err)
	}
	godottest.RunIn(t, project, "names_test.gd", godottest.Args{"names": names, "only": "write"}, nil)
	if err := godottest.Import(t.Context(), project, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	godottest.RunIn(t, project, "names_test.gd", godottest.Args{"only": "compiles"}, nil)
}
