// Package manual checks the Markdown pages of a repository: their links, and every example in them.
// CONTRIBUTING.md lists the conventions that pages follow. The tests are in cmd/overworld, which has the command line.
package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// Index is the page from which links must lead to every other.
const Index = "docs/README.md"

// pagesOutsideDocs are patterns for the manual's other pages.
var pagesOutsideDocs = []string{"*.md", "packages/*/README.md", "worlds/*/README.md", "proto/*.md", "proto/*/README.md", "sdk/*/README.md"}

// A Manual is the pages of a repository. Each check returns its problems, as "PAGE:LINE: what is wrong".
type Manual struct {
	Root  string
	Pages []*Page

	readSources sync.Once
	sourceTexts map[string]string
}

// Read parses the pages of the repository at root.
func Read(root string) (*Manual, error) {
	m := &Manual{Root: root}
	names := slices.DeleteFunc(m.filesBelow("docs"), func(name string) bool { return path.Ext(name) != ".md" })
	for _, pattern := range pagesOutsideDocs {
		matches, _ := fs.Glob(os.DirFS(root), pattern) // The patterns are valid.
		names = append(names, matches...)
	}
	for _, name := range names {
		source, err := os.ReadFile(m.path(name))
		if err != nil {
			return nil, err
		}
		m.Pages = append(m.Pages, ParsePage(name, source))
	}
	return m, nil
}

// path turns a name in the repository into a path on disk.
func (m *Manual) path(name string) string { return filepath.Join(m.Root, filepath.FromSlash(name)) }

func (m *Manual) has(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

// filesBelow lists a folder's files, without installed, built and hidden ones.
func (m *Manual) filesBelow(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(m.Root), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			names = append(names, name)
		case name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "dist", "test-results"}, entry.Name())):
			return fs.SkipDir
		}
		return nil
	}) // A folder that is missing has no files.
	return names
}

// A Position is a line of a page.
type Position struct {
	Page string
	Line int
}

func (p Position) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.Page, p.Line, fmt.Errorf(format, args...))
}
