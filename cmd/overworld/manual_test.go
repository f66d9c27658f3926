package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/manual"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
)

var readManual = sync.OnceValues(func() (*manual.Manual, error) {
	root, err := filepath.Abs("../..")
	if err != nil {
		return nil, err
	}
	return manual.Read(root)
})

func theManual(t *testing.T) *manual.Manual {
	t.Helper()
	m, err := readManual()
	check(t, err)
	return m
}

// parseOnly reads a command line as the program does, but needs none of the folders that it names.
func parseOnly(args []string, env map[string]string) error {
	helped := false
	_, err := new(commandLine).parser(
		kong.Writers(io.Discard, io.Discard),
		kong.Exit(func(int) { helped = true }),
		kong.NamedMapper("existingdir", kong.MapperFunc(func(c *kong.DecodeContext, _ reflect.Value) error {
			_, err := c.Scan.PopValue("folder")
			return err
		})),
		kong.Resolvers(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (value any, _ error) {
			for _, name := range flag.Envs {
				if env[name] != "" {
					value = env[name]
				}
			}
			return value, nil
		})),
	).Parse(args)
	if helped {
		return nil
	}
	return err
}

func follow(t *testing.T, m *manual.Manual, page *manual.Page, dir string) error {
	t.Helper()
	program := manual.Program{Binary: nodetest.Binary(t), Parse: parseOnly}
	check(t, kong.Visit(new(commandLine).parser().Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			program.Variables = append(program.Variables, flag.Envs...)
		}
		return next(nil)
	}))
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	return m.Follow(ctx, page, program, dir)
}

func webFolder(t *testing.T) string {
	t.Helper()
	web := filepath.Join(testenv.Root(t), "web")
	if _, err := os.Stat(filepath.Join(web, "node_modules")); err != nil && os.Getenv("CI") == "" {
		t.Skip("run npm ci in web/ first")
	}
	return web
}

func TestManualLinksResolve(t *testing.T) {
	t.Parallel()
	m := theManual(t)
	for _, err := range []error{m.CheckLinks(), m.CheckMentions(), m.CheckPlays()} {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestManualPagesCanBeFollowed(t *testing.T) {
	t.Parallel()
	m := theManual(t)
	for _, page := range m.Pages {
		name := strings.ReplaceAll(page.Name, "/", "_")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			// The manual's screenshots are taken in the worlds that its pages build.
			if kept := os.Getenv("OVERWORLD_TEST_KEEP_PAGES"); kept != "" {
				dir = filepath.Join(kept, name)
				check(t, os.Mkdir(dir, 0o700))
			}
			check(t, follow(t, m, page, dir))
		})
	}
}

func TestManualGoCompiles(t *testing.T) {
	t.Parallel()
	check(t, theManual(t).CompileGo(t.Context(), testenv.Root(t), t.TempDir()))
}

func TestManualTypeScriptHasTheRightTypes(t *testing.T) {
	t.Parallel()
	check(t, theManual(t).CheckTypes(t.Context(), webFolder(t), t.TempDir()))
}

func TestManualNamesEveryKeyOfTheDataFiles(t *testing.T) {
	t.Parallel()
	var code []string
	for _, page := range theManual(t).Pages {
		for _, span := range page.Spans {
			code = append(code, span.Text)
		}
		for _, block := range page.Blocks {
			code = append(code, block.Text)
		}
	}
	named := map[string]bool{}
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(strings.Join(code, " "), -1) {
		named[word] = true
	}
	keys := 0
	var walk func(path string, schema any)
	walk = func(path string, schema any) {
		node, _ := schema.(map[string]any)
		properties, _ := node["properties"].(map[string]any)
		for key, inner := range properties {
			if keys++; !named[key] {
				t.Errorf("no page names %s.%s", path, key)
			}
			walk(path+"."+key, inner)
		}
		if node != nil {
			walk(path, node["items"])
			walk(path, node["additionalProperties"])
		}
	}
	for file, schema := range content.Schemas() {
		walk(file, schema)
	}
	if keys < 100 {
		t.Errorf("the schemas have only %d keys", keys)
	}
}
