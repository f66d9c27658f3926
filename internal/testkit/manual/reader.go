package manual

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Program is the overworld command.
type Program struct {
	// Binary is the path of the built program.
	Binary string
	// Parse checks a command line without running it. env holds the variables that the page has set.
	Parse func(args []string, env map[string]string) error
	// Variables are the environment variables that stand for flags.
	Variables []string
}

// A reader follows one page from top to bottom, in a folder of its own.
type reader struct {
	manual  *Manual
	program Program
	page    *Page
	dir     string // Where commands run.
	world   *world // Nil until the page needs one.
	server  *server
}

// Follow does what a page says, in the empty folder dir, and checks each of its blocks. Go, TypeScript and JavaScript
// are left to CompileGo and CheckTypes, which take all pages at once.
func (m *Manual) Follow(ctx context.Context, page *Page, program Program, dir string) error {
	r := &reader{manual: m, program: program, page: page, dir: dir}
	defer func() { r.server.stop() }()
	var problems []error
	for _, block := range page.Blocks {
		if err := r.follow(ctx, block); err != nil {
			problems = append(problems, block.errorf("%w", err))
		}
	}
	if err := r.finish(ctx); err != nil {
		problems = append(problems, fmt.Errorf("%s: at its end, %w", page.Name, err))
	}
	for _, span := range page.Spans {
		if err := r.checkCommandInProse(span.Text); err != nil {
			problems = append(problems, span.errorf("%w", err))
		}
	}
	return errors.Join(problems...)
}

// godotPage is the one page whose GDScript a test loads, in the Godot step.
const godotPage = "docs/godot.md"

var mermaidStart = regexp.MustCompile(`^(flowchart (TB|TD|LR)|sequenceDiagram|stateDiagram-v2)\n`)

func (r *reader) follow(ctx context.Context, b Block) error {
	if b.marked("from") && len(b.Words) == 2 {
		return r.manual.checkExcerpt(b.Text, b.Words[1])
	}
	switch b.Language {
	case heading:
		return r.world.check()
	case "sh", given:
		return r.followCommands(ctx, b.Text, b.marked("run") || b.Language == given)
	case "console":
		return r.followTranscript(ctx, b.Text)
	case "toml", "python", "csv", "po", "diff", download:
		return r.write(b)
	case "go", "ts", "js", "json":
		if b.Language == "json" && !json.Valid([]byte(b.Text)) {
			return errors.New("this is not valid JSON")
		} else if b.file() != "" && (b.Language == "js" || b.Language == "json") {
			return r.write(b)
		}
		return nil
	case "nginx":
		return checkNginx(b.Text)
	}
	if b.Language == "gdscript" && r.page.Name == godotPage || b.Language == "text" && b.marked("diagram") ||
		b.Language == "mermaid" && mermaidStart.MatchString(b.Text) {
		return nil
	}
	return fmt.Errorf("nothing checks this block of %q; see \"The manual\" in CONTRIBUTING.md", b.Language)
}

// write saves a block in the page's world.
func (r *reader) write(b Block) error {
	name := b.file()
	if name == "" {
		return errors.New("nothing checks this block; name its file in a first line such as \"# data/mobs.toml\"")
	} else if err := r.needWorld(); err != nil {
		return err
	}
	switch {
	case b.Language == download:
		image, err := os.ReadFile(r.manual.path(path.Join(path.Dir(r.page.Name), b.Text)))
		return errors.Join(err, r.world.save(name, string(image)))
	case b.Language == "diff":
		return r.world.patch(name, fileInComment.ReplaceAllString(b.Text, ""))
	case name == "world.toml":
		return r.world.setKeys(b.Text)
	}
	return r.world.save(name, r.world.read(name)+b.Text)
}

// playsFolder has a file of play-throughs for each page whose scripts do more than the page's own tests show.
const playsFolder = "internal/testkit/manual/plays"

func (r *reader) finish(ctx context.Context) error {
	if plays, err := os.ReadFile(r.manual.path(playsOf(r.page))); err == nil {
		if err := r.needWorld(); err != nil {
			return err
		} else if err := r.world.save("tests/plays.star", string(plays)); err != nil {
			return err
		}
	}
	return r.world.play(ctx)
}

func playsOf(page *Page) string {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(page.Name, "docs/"), ".md"), "/README")
	return path.Join(playsFolder, name+".star")
}

// CheckPlays checks that each file of play-throughs still has its page, without which it would not run.
func (m *Manual) CheckPlays() (err error) {
	for _, name := range m.filesBelow(playsFolder) {
		if !slices.ContainsFunc(m.Pages, func(p *Page) bool { return playsOf(p) == name }) {
			err = errors.Join(err, fmt.Errorf("%s: no page has this name", name))
		}
	}
	return err
}
