//go:build godot

package tests_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/manual"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/worlds"
)

func TestTheViewAndTheWindows(t *testing.T) {
	t.Parallel()
	world := stageWorld(t, "Stage")
	for _, script := range []string{"view_test.gd", "view_scenes_test.gd", "view_windows_test.gd", "view_lifetimes_test.gd"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			godottest.Run(t, script, godottest.Args{"url": nodetest.Start(t, world).URL})
		})
	}
}

func TestTheDemoOutlastsAReloadAndARestart(t *testing.T) {
	t.Parallel()
	world, reloads := stageWorld(t, "After"), make(chan func(error))
	n := nodetest.Start(t, stageWorld(t, "Stage"), nodetest.Reloading(func() (*content.World, error) { return world, nil }, reloads))
	godottest.RunWith(t, "view_demo_test.gd", godottest.Args{"url": n.URL, "only": "restart"}, godottest.Steps{
		"reload": step(func() { reloads <- func(error) {} }),
		"stop":   step(func() { n.Must(n.Stop()) }),
		"start":  step(n.Start),
	})
}

func TestTheDemosLobby(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, stageWorld(t, "Stage"), func(c *node.Config) { c.Accounts.CharactersPerAccount = 2 })
	godottest.Run(t, "view_lobby_test.gd", godottest.Args{"url": n.URL})
}

// Such a world's description has empty lists throughout.
func TestTheDemoPlaysAMapWithNoArtAndNoScripts(t *testing.T) {
	t.Parallel()
	world, err := content.LoadWith(contenttest.Files{
		"world.toml": `start_zones = ["bare"]`,
		"maps/bare.tmx": `<map orientation="orthogonal" width="6" height="6" tilewidth="48" tileheight="48">
			<tileset firstgid="1" name="t" tilewidth="48" tileheight="48"><tile id="0"/></tileset>
			<layer name="ground" width="6" height="6"><data encoding="csv">1` + strings.Repeat(",1", 35) + `</data></layer>
			<objectgroup><object id="1" type="start" x="72" y="72"/></objectgroup></map>`,
	}.FS(), worlds.Defaults(), nil)
	succeed(t, err)
	godottest.Run(t, "view_demo_test.gd", godottest.Args{"url": nodetest.Start(t, world).URL, "only": "bare"})
}

func TestTheExportedDemoPlaysWithNoErrorOrWarning(t *testing.T) {
	t.Parallel()
	project := exportProject(t, nodetest.Start(t, stageWorld(t, "Stage")).URL)
	openProject(t, project)
	// The script is given no address, so it plays where the project points.
	runStrictly(t, project, "view_demo_test.gd", godottest.Args{"only": "whole_game"}, "--headless")
	sample := godottest.Args{"only": "sample", "url": nodetest.Start(t, nodetest.Sample(t)).URL}
	runStrictly(t, t.TempDir(), "view_demo_test.gd", sample, "--headless", "--main-pack", exportPack(t, project))
}

// A pack needs no export templates. Its scripts and scenes are compiled, under other names.
func exportPack(t *testing.T, project string) string {
	t.Helper()
	const preset = `[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
`
	succeed(t, os.WriteFile(filepath.Join(project, "export_presets.cfg"), []byte(preset), 0o600))
	pack := filepath.Join(t.TempDir(), "game.pck")
	quietGodot(t, project, t.TempDir(), "--headless", "--export-pack", "Linux", pack)
	return pack
}

// It makes an empty project, copies the addon in, saves each of the page's scripts under the name in its first
// line, and has Godot build the scene that the page draws.
func TestTheManualsPageLeadsToAWalkingCharacter(t *testing.T) {
	t.Parallel()
	game, project := t.TempDir(), t.TempDir()
	succeed(t, worlds.WriteStarter(game))
	world, err := content.LoadWith(os.DirFS(game), worlds.Defaults(), nil)
	succeed(t, err)
	url := nodetest.Start(t, world).URL
	succeed(t, os.CopyFS(filepath.Join(project, "addons"), os.DirFS(filepath.Join(exportProject(t, url), "addons"))))
	succeed(t, os.WriteFile(filepath.Join(project, "project.godot"), []byte("config_version=5\n"), 0o600))
	pages, err := manual.Read(testenv.Root(t))
	succeed(t, err)
	var scripts, trees []string
	for _, page := range pages.Pages {
		for _, block := range page.Blocks {
			if first, _, _ := strings.Cut(block.Text, "\n"); block.Language == "gdscript" {
				name, isNamed := strings.CutPrefix(first, "# ")
				if !isNamed {
					t.Fatalf("%v: the first line must name the script's file", block.Position)
				}
				succeed(t, os.WriteFile(filepath.Join(project, name), []byte(block.Text), 0o600))
				scripts = append(scripts, name)
			} else if page.Name == "docs/godot.md" && block.Language == "text" {
				trees = append(trees, block.Text)
			}
		}
	}
	openProject(t, project)
	runStrictly(t, project, "view_manual_test.gd", godottest.Args{"url": url, "scripts": scripts, "trees": trees}, "--headless")
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exportProject(t *testing.T, server string) string {
	t.Helper()
	project := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), nodetest.Binary(t), "export-client", project, "--godot", "--server", server).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return project
}

var complaint = regexp.MustCompile(`(?m)^(SCRIPT ERROR|ERROR|WARNING|FAIL):.*`)

// quietGodot runs Godot to its end, and fails on any error or warning. A virtual screen has no V-Sync.
func quietGodot(t *testing.T, project, home string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	output, err := godottest.Command(ctx, project, home, args...).CombinedOutput()
	said := strings.ReplaceAll(string(output), "WARNING: Could not set V-Sync", "")
	if err != nil || complaint.MatchString(said) {
		t.Fatalf("godot %q: %v\n%s", args, err, output)
	}
	return said
}

// openProject has the editor scan a project, and then adds the tests to it.
func openProject(t *testing.T, project string) {
	t.Helper()
	quietGodot(t, project, t.TempDir(), "--headless", "--import")
	succeed(t, os.CopyFS(filepath.Join(project, "tests"), os.DirFS(filepath.Join(testenv.Root(t), "sdk/godot/tests"))))
}

// runStrictly is godottest.Run for any project and display. It also fails on GDScript's warnings, which Godot
// prints only while its debugger is on.
func runStrictly(t *testing.T, project, script string, args godottest.Args, flags ...string) {
	t.Helper()
	scratch := t.TempDir()
	encoded, err := json.Marshal(args)
	succeed(t, err)
	succeed(t, os.WriteFile(filepath.Join(scratch, "args.json"), encoded, 0o600))
	flags = append(flags, "--debug", "--ignore-error-breaks", "--script", "res://tests/support/runner.gd", "--", "res://tests/"+script, scratch)
	if said := quietGodot(t, project, scratch, flags...); !strings.Contains(said, "FINISHED") {
		t.Fatalf("%s did not run to its end:\n%s", script, said)
	}
}
