package gateway

import (
	"io/fs"
	"net/http"
	"strconv"
	"sync"

	"github.com/overworld-mmo/overworld/internal/content"
)

// mapFiles serves a world's maps, whole or in parts.
type mapFiles struct {
	world *content.World
	parts sync.Map // From *content.Map to func() *content.MapParts.
}

func (s *Server) serveMaps(world *content.World) {
	files := &mapFiles{world: world}
	whole, outlines := s.translated(world, files.whole), s.translated(world, files.outline)
	s.serveFiles("GET /api/maps/{name}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("parts") == "1" && files.partsOf(r.PathValue("name")) != nil {
			outlines.ServeHTTP(w, r)
		} else {
			whole.ServeHTTP(w, r)
		}
	}))
	s.serveFiles("GET /api/maps/{name}/parts/{version}/{x}/{y}", s.translated(world, files.part))
	s.serveFiles("GET /api/maps/{name}/overview", &fileCache{server: s, load: files.overview})
}

// partsOf cuts a map up on first use. It returns nil for a map that is small or unknown.
func (f *mapFiles) partsOf(name string) *content.MapParts {
	m := f.world.Map(name)
	if m == nil {
		return nil
	}
	cut, _ := f.parts.LoadOrStore(m, sync.OnceValue(m.Parts))
	return cut.(func() *content.MapParts)()
}

func (f *mapFiles) whole(language string, r *http.Request) (*file, error) {
	m := f.world.Map(r.PathValue("name"))
	if m == nil {
		return nil, fs.ErrNotExist
	}
	return newFile(".json", m.Translated(f.world.Languages.Catalog(language)).JSON()), nil
}

func (f *mapFiles) outline(language string, r *http.Request) (*file, error) {
	return newFile(".json", f.partsOf(r.PathValue("name")).OutlineJSON(f.world.Languages.Catalog(language))), nil
}

func (f *mapFiles) overview(name string) (*file, error) {
	m := f.world.Map(name)
	if m == nil || m.Name != name { // Each other spelling would put another copy in the cache.
		return nil, fs.ErrNotExist
	}
	return newFile(".json", m.OverviewJSON()), nil
}

func (f *mapFiles) part(language string, r *http.Request) (*file, error) {
	parts := f.partsOf(r.PathValue("name"))
	x, isColumn := plainInteger(r.PathValue("x"))
	y, isRow := plainInteger(r.PathValue("y"))
	if parts == nil || parts.Version != r.PathValue("version") || !isColumn || !isRow {
		return nil, fs.ErrNotExist
	}
	data, ok := parts.PartJSON(x, y, f.world.Languages.Catalog(language))
	if !ok {
		return nil, fs.ErrNotExist
	}
	return newFile(".json", data), nil
}

// plainInteger refuses spellings such as "007", each of which would put another copy of a part in the cache.
func plainInteger(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && strconv.Itoa(n) == text
}
