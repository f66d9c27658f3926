package manual

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
	"github.com/overworld-mmo/overworld/worlds"
)

// A world is the folder in which a page's files are saved. A nil one passes every check.
type world struct {
	dir       string
	unchecked bool     // It has changed since the last check.
	tests     []string // The files of play-throughs that the page has written.
}

// needWorld gives a page that has not run "overworld init" the world that the tutorial starts with.
func (r *reader) needWorld() error {
	if r.world != nil {
		return nil
	}
	r.world = &world{dir: filepath.Join(r.dir, "mygame")}
	return worlds.WriteStarter(r.world.dir)
}

// read returns a file's text, which is empty if the file is new.
func (w *world) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(text)
}

func (w *world) save(name, text string) error {
	w.unchecked = true
	if path.Base(path.Dir(name)) == playtest.Folder && !slices.Contains(w.tests, name) {
		w.tests = append(w.tests, name)
	}
	name = filepath.Join(w.dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
}

// patch applies one hunk of a diff, which must fit in exactly one place.
func (w *world) patch(name, diff string) error {
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		sign, rest := line[0], line[min(1, len(line)-1):]
		if sign != '+' {
			before.WriteString(rest)
		}
		if sign != '-' {
			after.WriteString(rest)
		}
	}
	text := w.read(name)
	if places := strings.Count(text, before.String()); places != 1 {
		return fmt.Errorf("this change fits %d places in %s", places, name)
	}
	return w.save(name, strings.Replace(text, before.String(), after.String(), 1))
}

// setKeys puts keys into world.toml. They cannot just go at its end, as it may have their table already.
func (w *world) setKeys(text string) error {
	var old, added map[string]any
	if err := errors.Join(toml.Unmarshal([]byte(w.read("world.toml")), &old), toml.Unmarshal([]byte(text), &added)); err != nil {
		return err
	}
	merged, err := toml.Marshal(merge(old, added))
	return errors.Join(err, w.save("world.toml", string(merged)))
}

func merge(old, added any) any {
	into, wasTable := old.(map[string]any)
	keys, isTable := added.(map[string]any)
	if !wasTable || !isTable {
		return added
	}
	for key, value := range keys {
		into[key] = merge(into[key], value)
	}
	return into
}

// load loads the world as "overworld check --strict" does.
func (w *world) load() (*content.World, error) {
	loaded, err := content.Open(w.dir, worlds.Defaults())
	if err == nil && len(loaded.Warnings) > 0 {
		err = errors.New(strings.Join(loaded.Warnings, "\n"))
	}
	if err != nil {
		return nil, fmt.Errorf("the world so far has mistakes:\n%w", err)
	}
	return loaded, nil
}

func (w *world) check() error {
	if w == nil || !w.unchecked {
		return nil
	}
	w.unchecked = false
	_, err := w.load()
	return err
}

// play checks the world, and runs the play-throughs that the page has written.
func (w *world) play(ctx context.Context) error {
	if w == nil || len(w.tests) == 0 {
		return w.check()
	}
	loaded, err := w.load()
	if err != nil {
		return err
	}
	var problems []error
	for _, file := range w.tests {
		outcomes, err := playtest.Run(ctx, loaded, os.DirFS(w.dir), file)
		if err == nil && len(outcomes) == 0 {
			err = fmt.Errorf("%s has no test", file)
		}
		problems = append(problems, err)
		for _, outcome := range outcomes {
			if outcome.Failure != "" {
				problems = append(problems, fmt.Errorf("%s fails: %s %s", outcome.Name, outcome.Failure, outcome.Printed))
			}
		}
	}
	return errors.Join(problems...)
}
