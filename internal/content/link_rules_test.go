package content_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
)

const teleportRule = `properties = { "act*" = "*teleport *{target},{x},{y}*" }`

// eventObject covers tile 3,0. Each of properties is "name=value".
func eventObject(attributes string, properties ...string) string {
	var list strings.Builder
	for _, property := range properties {
		name, value, _ := strings.Cut(property, "=")
		fmt.Fprintf(&list, `<property name="%s" value="%s"/>`, name, value)
	}
	return fmt.Sprintf(`<object %s x="48" width="16" height="16"><properties>%s</properties></object>`, attributes, &list)
}

func linkedFiles(rule, object string) contenttest.Files {
	files := contenttest.Files{
		"a.tmx":        tmx(objectLayer("Doors", object)),
		"old cave.tmx": tmx(objectLayer("a", `<object type="place" name="Well" x="40" y="24"/>`)),
		"world.toml":   "",
	}
	if rule != "" {
		files["world.toml"] = "[[conventions.links]]\n" + rule
	}
	return files
}

func describeLinks(m *content.Map) string {
	var links []string
	for _, link := range m.Links {
		links = append(links, fmt.Sprint(link.Target, " ", link.Arrival.X/geom.Unit, ",", link.Arrival.Y/geom.Unit, map[bool]string{true: " click"}[link.Click]))
	}
	return strings.Join(links, "; ")
}

func teleportWarning(w *content.World) string {
	if i := slices.IndexFunc(w.Warnings, func(warning string) bool { return strings.Contains(warning, "no link; under") }); i >= 0 {
		return w.Warnings[i]
	}
	return ""
}

func TestOneRuleReadsEverySpellingOfACommand(t *testing.T) {
	for _, command := range []string{
		"teleport old cave.tmx,2,1", "transition_teleport old cave.tmx,2,1,0.3", "transition_teleport player,old cave.tmx,2,1",
		"transition_teleport player,old cave.tmx,2,1,0.3,255:0:0", "delayed_teleport player,old cave.tmx,2,1",
		" Teleport  Old Cave.TMX , 2, 1 ", `teleport ..\maps\old cave.tmx,2,1`, "teleport old cave,2.0,1",
	} {
		world := loadFolder(t, linkedFiles(teleportRule, eventObject("", "act1=wait 1", "Act20="+command)))
		if got := describeLinks(world.Map("a")); got != "old cave 40,24" || teleportWarning(world) != "" {
			t.Errorf("%s: got %q, with %q", command, got, world.Warnings)
		}
	}
}

func TestWhatARuleMakesOfAnObject(t *testing.T) {
	const position = `properties = { x = "{x}", Y = "{y}" }`
	door := eventObject(`type="Gate"`, "x=1", "y=1")
	for name, c := range map[string]struct{ rule, object, want string }{
		"no target":        {position, door, "a 24,24"},
		"a class":          {position + "\nclasses = ['gate']", door, "a 24,24"},
		"another class":    {position + "\nclasses = ['*', '!gate']", door, ""},
		"a layer":          {position + "\nlayers = ['door?']\ntrigger = 'Click'", door, "a 24,24 click"},
		"another layer":    {position + "\nlayers = ['exits']", door, ""},
		"a condition":      {`properties = { x = "{x}", y = "{y}", locked = "false" }`, door, ""},
		"the first rule":   {"classes = ['gate']\ntrigger = 'none'\n[[conventions.links]]\n" + position, door, ""},
		"a name and place": {`name = "to {target}:{place}"`, eventObject(`name="To old cave:well"`), "old cave 40,24"},
		"pixels":           {`properties = { to = "{target} {pixel_x} {pixel_y}" }`, eventObject("", "to=old cave 21 9"), "old cave 21,9"},
		"an absent map":    {`name = "{target}"`, eventObject(`name="moon"`), "moon 0,0"},
	} {
		if got := describeLinks(loadFolder(t, linkedFiles(c.rule, c.object)).Map("a")); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestABadRuleIsRefusedWithItsLine(t *testing.T) {
	for rule, want := range map[string]string{
		`name = "{map}"`:                              `world.toml:1: rule 1 for links: "{map}" has {map}, which is not one of {pixel_x}`,
		`name = "{target"`:                            `has {, which is not`,
		`classes = ["door"]`:                          "nothing says where the link leads",
		`name = "{x}"`:                                "{x} needs {y}",
		`name = "{place} {x} {y}"`:                    "only one of them",
		`name = "{target} {target}"`:                  "a field is there twice",
		`properties = { "[" = "{target}" }`:           "syntax error in pattern",
		"name = '{target}'\ntrigger = 'a'":            `trigger is "a"`,
		"name = '{target}'\nclass = ['a']":            `world.toml:3: unknown key`,
		"name = '" + strings.Repeat("*", 2000) + "'":  "the limit is 1024",
		strings.Repeat("[[conventions.links]]\n", 64): "the limit is 64",
		teleportRule:                                  "a.tmx:5: link 1: 99999999999,1 is on no map",
	} {
		if _, err := content.Load(linkedFiles(rule, eventObject("", "act=teleport a,99999999999,1")).FS()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", rule, err, want)
		}
	}
}

var suggestedRules = regexp.MustCompile(`declare (links = .*\]), or add`)

func TestTheWarningAboutTeleportsHasARuleThatReadsThem(t *testing.T) {
	for object, want := range map[string]string{
		eventObject(`type="event"`, "act3=warp old cave,2,1"):                               "old cave 40,24",
		eventObject(``, "x=1", "y=1"):                                                       "a 24,24",
		eventObject(`type="Portal"`, "targetMap=old cave", "targetX=2", "targetY=1"):        "old cave 40,24",
		eventObject(`type="door"`, "leads=../maps/old cave.tmx", "target_spawn_point=Well"): "old cave 40,24",
	} {
		files := linkedFiles("", object)
		warning := teleportWarning(loadFolder(t, files))
		if !strings.HasPrefix(warning, "a.tmx:5: this object looks like a teleport") {
			t.Fatalf("%s: got %q", object, warning)
		}
		files["world.toml"] = "[conventions]\n" + suggestedRules.FindStringSubmatch(warning)[1]
		if world := loadFolder(t, files); describeLinks(world.Map("a")) != want || teleportWarning(world) != "" {
			t.Errorf("%s: got %q, with %q", warning, describeLinks(world.Map("a")), world.Warnings)
		}
	}
	for _, object := range []string{
		eventObject(`type="sign"`, "text=No teleport here"), eventObject(`type="door"`, "open=true"),
		eventObject(`type="trigger" name="portal"`, "target=old cave"), eventObject(``, "act=set_variable teleport_faint:a.tmx 3 4"),
	} {
		if warning := teleportWarning(loadFolder(t, linkedFiles("", object))); warning != "" {
			t.Errorf("%s: got %s", object, warning)
		}
	}
}

func TestAStepAcrossTheSeamOfStitchedMapsNeedsNoLink(t *testing.T) {
	files := linkedFiles(teleportRule, eventObject("", "act=teleport old cave,0,0")+eventObject("", "act=teleport old cave,3,1"))
	files["w.world"] = `{"maps":[{"fileName":"a.tmx"},{"fileName":"old cave.tmx","x":64}]}`
	if got := describeLinks(loadFolder(t, files).Map("w")); got != "w 120,24" {
		t.Errorf("got %q", got)
	}
}

func TestAPixelOfAStaggeredMapIsOneOfItsPicture(t *testing.T) {
	files := linkedFiles(`name = "{target} {pixel_x} {pixel_y}"`, eventObject(`name="b 96 16"`))
	files["b.tmx"] = diamondMap(staggered, wholeFloor)
	world := loadFolder(t, files)
	if b := world.Map("b"); world.Map("a").Links[0].Arrival != b.Grid.Center(b.TileOf(geom.Tile{X: 2, Y: 1})) {
		t.Errorf("got %s", describeLinks(world.Map("a")))
	}
}

// The rules are those that the manual gives for this game.
func TestTuxemonsTeleportsBecomeLinks(t *testing.T) {
	if warning := teleportWarning(openReal(t, "tuxemon")); !strings.Contains(warning, "32 objects") || !strings.Contains(warning, teleportRule) {
		t.Errorf("without rules: got %q", warning)
	}
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "makers", "links.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, rules, _ := strings.Cut(string(manual), "```toml\n")
	rules, _, _ = strings.Cut(rules, "```")
	files, game := contenttest.Files{"world.toml": rules}, os.DirFS(testenv.Data(t, "tiled", "tuxemon"))
	if err := fs.WalkDir(game, ".", func(name string, _ fs.DirEntry, err error) error {
		if text, err := fs.ReadFile(game, name); err == nil && filepath.Ext(name) != ".png" {
			files[name] = string(text)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	world, links := loadFolder(t, files), 0
	for _, m := range world.Maps {
		links += len(m.Links)
	}
	town := world.Map("spyder_paper_town")
	outside, _ := world.Map("spyder_downstairs").Link(56)
	if links != 27 || teleportWarning(world) != "" || outside.Target != town.Name || outside.Arrival != town.Grid.Center(geom.Tile{X: 10, Y: 7}) {
		t.Errorf("%d links, such as %+v, and the warning %q", links, outside, teleportWarning(world))
	}
}

func FuzzAnyLinkRuleLoadsOrSaysWhere(f *testing.F) {
	f.Add(teleportRule, "teleport player,old cave.tmx,2,1,0.3")
	f.Add("classes = ['*']\nlayers = ['d*']\nname = '*'\ntrigger = 'click'\nproperties = { act = '{target}:{pixel_x} {pixel_y}' }", "a:-3 4.5")
	f.Add("", "cave.tmx")
	f.Fuzz(func(t *testing.T, rule, value string) {
		_, err := content.Load(linkedFiles(rule, eventObject("", "act="+value)).FS())
		if err != nil && !strings.HasPrefix(err.Error(), "world.toml:") && !strings.HasPrefix(err.Error(), "a.tmx:") {
			t.Errorf("the error names no place: %v", err)
		}
	})
}
