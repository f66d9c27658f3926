package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/worlds"
)

// A tutorialRun follows the tutorial with the built binary.
type tutorialRun struct {
	project
	ctx context.Context //nolint:containedctx // It is the test's deadline.
	url string
}

// fence is a block of commands, or of text for the file named after its language.
var fence = regexp.MustCompile("(?s)```(\\w+) ?(\\S*)\n(.*?)```")

func TestTheTutorialEndsWithABotCompletingItsQuest(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	nodetest.Binary(t) // Before the clock starts.
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	p, last := &tutorialRun{project: project{t, t.TempDir()}, ctx: ctx}, ""
	for _, block := range fence.FindAllStringSubmatch(string(page), -1) {
		if block[1] != "sh" {
			p.edit(block[2], "", block[3])
			continue
		}
		p.awaitReload()
		for line := range strings.Lines(block[3]) {
			last = p.enter(strings.Fields(line))
		}
	}
	if !regexp.MustCompile(`quests\s+1\b`).MatchString(last) {
		t.Errorf("the last command says:\n%s", last)
	}
}

func (p *tutorialRun) enter(words []string) string {
	if words[0] == "cd" {
		p.dir = filepath.Join(p.dir, words[1])
		return ""
	}
	command := exec.CommandContext(p.ctx, nodetest.Binary(p.t), words[1:]...)
	command.Dir, command.Stderr = p.dir, p.t.Output()
	command.Env = append(os.Environ(), "OVERWORLD_LISTEN=127.0.0.1:0", "OVERWORLD_WALK_SPEED=480", "OVERWORLD_URL="+p.url)
	if words[1] != "serve" {
		output, err := command.Output()
		if err != nil {
			p.t.Fatalf("%s: %v\n%s", words, err, output)
		}
		return string(output)
	}
	output, _ := command.StdoutPipe() // Start reports its failure too.
	if err := command.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = command.Wait() })
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	if p.url = regexp.MustCompile(`http://\S+`).FindString(greeting); p.url == "" {
		p.t.Fatalf("serve says %q", greeting)
	}
	return greeting
}

func (p *tutorialRun) awaitReload() {
	if p.url == "" {
		return
	}
	saved, err := content.Open(p.dir, worlds.Sample())
	if err != nil {
		p.t.Fatal(err)
	}
	site := nodetest.Site{T: p.t, Ctx: p.ctx}
	site.Eventually("the server runs what was saved", func() bool {
		var running struct{ Content string }
		site.Must(client.New(p.url).Get(p.ctx, "/api/world", &running))
		return running.Content == saved.Version()
	})
}

func TestTheManualNamesEveryKeyOfTheDataFiles(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*/*.md")
	var code strings.Builder
	for _, name := range pages {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&code, regexp.MustCompile("(?s)```.*?```|`[^`]+`").FindAllString(string(page), -1))
	}
	named := map[string]bool{}
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(code.String(), -1) {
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
