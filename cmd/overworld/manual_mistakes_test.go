package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/overworld-mmo/overworld/internal/testkit/manual"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
)

// These tests show that each check of the manual can fail. In their pages, ~~~ opens and closes a block.

func wantProblems(t *testing.T, err error, problems ...string) {
	t.Helper()
	for _, problem := range problems {
		if err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("want %q, got: %v", problem, err)
		}
	}
}

func TestManualCheckFindsBrokenLinks(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	check(t, os.CopyFS(root, fstest.MapFS{
		"docs/README.md": {Data: []byte("# Index\n[a](a.md#one-two-1) [b](gone.md)\n\n[c](a.md#three) ![d](gone.png) <img src=\"lost.png\"> [e](http://example.com)")},
		"docs/a.md":      {Data: []byte("# One, `two`\n# One two\n")},
		"docs/alone.md":  {Data: []byte("[self](alone.md)")},
		"docs/spare.png": {},
		"main.go":        {Data: []byte("// See docs/makers/old.md.")},

		"internal/testkit/manual/plays/b.star": {},
	}))
	m, err := manual.Read(root)
	check(t, err)
	err = m.CheckLinks()
	wantProblems(t, err, "docs/README.md:2: the link gone.md", "docs/README.md:4: the link a.md#three: docs/a.md has no such heading",
		"no docs/gone.png", "no docs/lost.png", "an https address", "docs/alone.md: no links lead here", "docs/spare.png: no page uses")
	if err != nil && strings.Count(err.Error(), "\n") != 6 {
		t.Errorf("sound links are reported too: %v", err)
	}
	wantProblems(t, m.CheckMentions(), "main.go: there is no docs/makers/old.md")
	wantProblems(t, m.CheckPlays(), "b.star: no page has this name")
}

func TestManualCheckFindsBrokenExamples(t *testing.T) {
	t.Parallel()
	for problem, page := range map[string]string{
		`block of ""`:                    "~~~\ntext\n~~~",
		`block of "<indented>"`:          "    code",
		`block of "gdscript"`:            "~~~gdscript\npass\n~~~",
		`block of "mermaid"`:             "~~~mermaid\nchart\n~~~",
		"name its file":                  "~~~python\npass\n~~~",
		"not valid JSON":                 "~~~json\n{a: 1}\n~~~",
		"no directive of nginx":          "~~~nginx\nlisten 80\n~~~",
		"go.mod does not have the line":  "~~~text from go.mod\nmodule other\n~~~",
		"colour":                         "~~~toml\n# world.toml\n[items]\ncolour = 1\n~~~",
		"art/gone.png":                   "~~~toml\n# data/items.toml\n[[item]]\nid = 'a'\nicon = 'art/gone.png'\n~~~",
		"page.md:5: the world so far":    "~~~python\n# scripts/a.star\non('enter', lambda p: p.dance())\n~~~\n# Next",
		"test_it fails":                  "~~~python\n# tests/a.star\ndef test_it(t):\n    t.equal(1, 2)\n~~~",
		"tests/a.star has no test":       "~~~python\n# tests/a.star\ndef it(t):\n    pass\n~~~",
		"fits 0 places":                  "~~~diff\n# world.toml\n-name = 1\n+name = 2\n~~~",
		"but the command prints":         "~~~console\n$ overworld check mygame\nerrors: 1, …\n~~~",
		"overworld add nothing":          "~~~sh\noverworld add nothing --world mygame\n~~~",
		"the server did not start":       "~~~sh run\noverworld serve nowhere\n~~~",
		"does not run curl":              "~~~sh run\ncurl example.com\n~~~",
		"outside the page's folder":      "<!-- given: mkdir ../beside -->",
		"unknown flag --loud":            "~~~sh\noverworld serve --loud\n~~~",
		"--listen takes HOST:PORT":       "~~~sh\nexport OVERWORLD_LISTEN=7777\ngo run ./cmd/overworld serve\n~~~",
		"unknown flag --quiet":           "Run `overworld check DIR --data DATA --quiet`.",
		"nothing has the flag":           "Set `--no-such" + "-flag`.",
		"unexpected argument dance":      "Run `overworld dance`.",
		"without closing quote":          "~~~sh\necho 'a\n~~~",
		"there is no internal/gone":      "~~~sh\ngo test ./internal/gone\n~~~",
		"there is no web/e2e/gone.ts":    "~~~sh\ncd web && npx playwright test e2e/gone.ts\n~~~",
		"-run NoSuchTest picks nothing":  "~~~sh\nscripts/postgres go test ./internal/geom -run NoSuchTest\n~~~",
		"has no script dance":            "~~~sh\n(cd web && npm run dance)\n~~~",
		"has no step dance":              "~~~sh\nscripts/test lint dance\n~~~",
		"nothing reads OVERWORLD_" + "Q": "~~~sh\nOVERWORLD_" + "QQ=1 go test ./bench\n~~~",
	} {
		wantProblems(t, follow(t, theManual(t), manual.ParsePage("page.md", []byte(page)), t.TempDir()), problem)
	}
}

func TestManualCheckFindsCodeThatDoesNotCompile(t *testing.T) {
	t.Parallel()
	m := &manual.Manual{Pages: []*manual.Page{manual.ParsePage("page.md", []byte(`~~~go
func wave(p *client.Player) { p.Wave() }
~~~
~~~ts
import { Wave } from "@overworld/sdk";
~~~
~~~js
// windows/wave.js
export default function (game) { game.wave(); }
~~~`))}}
	wantProblems(t, m.CompileGo(t.Context(), testenv.Root(t), t.TempDir()), "page.md:2: p.Wave undefined")
	wantProblems(t, m.CheckTypes(t.Context(), webFolder(t), t.TempDir()), "page.md.4.ts(5,", "Property 'wave' does not exist")
}
