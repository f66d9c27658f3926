package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/worlds"
)

// A project is a folder that init has written.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T, flags ...string) project {
	t.Helper()
	p := project{t, filepath.Join(t.TempDir(), "game")}
	if output, code := p.run("init", flags...); code != exitSuccess {
		t.Fatal(output)
	}
	return p
}

func (p project) run(command string, flags ...string) (output string, code int) {
	var out, problems bytes.Buffer
	code = run(p.t.Context(), append([]string{command, p.dir}, flags...), &out, &problems)
	if out.Len() == 0 {
		return problems.String(), code
	}
	return out.String(), code
}

// edit replaces the first of some text, or with none appends, and returns the line where the change begins.
func (p project) edit(name, old, text string) (line int) {
	p.t.Helper()
	name = filepath.Join(p.dir, name)
	data, _ := os.ReadFile(name) // It may be new.
	before, after, found := strings.Cut(string(data), old)
	if old == "" {
		before, after = string(data), ""
	}
	if err := os.WriteFile(name, []byte(before+text+after), 0o600); err != nil || !found {
		p.t.Fatalf("cannot replace %q in %s: %v", old, name, err)
	}
	return strings.Count(before, "\n") + 1
}

func (p project) findings() []string {
	p.t.Helper()
	var report checkReport
	if output, _ := p.run("check", "--json"); json.Unmarshal([]byte(output), &report) != nil {
		p.t.Fatal(output)
	}
	return append(report.Errors, report.Warnings...)
}

type mistake struct{ file, old, text, want string }

const villageMap, endOfObjects = "maps/village.tmx", " </objectgroup>"

func objectMistake(class string, x int, want string, properties ...string) mistake {
	var text strings.Builder
	fmt.Fprintf(&text, `<object id="%d" name="Thing" type=%q x="%d" y="120"><properties>`, 1000+x, class, x)
	for i := 0; i < len(properties); i += 2 {
		fmt.Fprintf(&text, `<property name=%q value=%q/>`, properties[i], properties[i+1])
	}
	return mistake{villageMap, endOfObjects, text.String() + "</properties></object>\n" + endOfObjects, want}
}

// typicalMistakes leave their files readable, so one run must name them all.
var typicalMistakes = []mistake{
	{"world.toml", "name =", "namee =", `did you mean "name"`},
	{"world.toml", `["village"]`, `["village", "vilage"]`, `did you mean "village"`},
	{"world.toml", "", "[socail]\n", `did you mean "social"`},
	{"world.toml", "title =", "titel =", `did you mean "title"`},
	{"data/items.toml", "stack = 20", "stak = 20", `did you mean "stack"`},
	{"data/items.toml", "health = 60", "helth = 60", `did you mean "health"`},
	{"data/items.toml", "icons/potion.png", "icons/poton.png", "does not exist"},
	{"data/items.toml", "", `[[item]]` + "\n", "must be 1 to 64 letters"},
	{"data/items.toml", "", `slot = "hat"` + "\n", "not one of"},
	{"data/items.toml", "", `classes = ["figther"]` + "\n", `did you mean "fighter"`},
	{"data/items.toml", "", `layer = "helmt"` + "\n", `did you mean "helmet"`},
	{"data/mobs.toml", "speed = 60", "speed = 6000", "must be from 0 to 640"},
	{"data/mobs.toml", `["nibble"]`, `["nible"]`, `did you mean "nibble"`},
	{"data/mobs.toml", `loot = "slime"`, `loot = "slimes"`, `did you mean "slime"`},
	{"data/mobs.toml", "health = 30, ", "", "stats needs health"},
	{"data/loot.toml", `"coins"`, `"coin"`, `did you mean "coins"`},
	{"data/loot.toml", "chance = 25", "chance = 250", "must be from 0 to 100"},
	{"data/shops.toml", "price = 8", "price = 2", "costs 2 and sells for 3"},
	{"data/kits.toml", "count = 10", "count = -10", "must be from 1"},
	{"data/recipe.toml", "", "[[recipe]]\n", `did you mean "data/recipes.toml"`},
	objectMistake("link", 101, `did you mean "village"`, "target", "villag"),
	objectMistake("link", 102, `the place "gate"`, "target", "village", "place", "gate"),
	objectMistake("link", 103, `needs the property "target"`),
	objectMistake("link", -400, "cannot be reached", "target", "village"),
	objectMistake("warp", 104, "blocked ground", "dest_map", "village", "dest_x", "0", "dest_y", "3"),
	objectMistake("spawn", 24, "lies in a wall", "mob", "slime"),
	objectMistake("spawn", 105, `did you mean "slime"`, "mob", "slim"),
	objectMistake("spawn", 106, `did you mean "count"`, "mob", "slime", "cuont", "2"),
	objectMistake("spawn", 107, "not a whole number", "mob", "slime", "count", "two"),
	objectMistake("merchant", 108, `did you mean "general"`, "shop", "generl"),
	objectMistake("merchnat", 109, `did you mean "merchant"`),
	{"scripts/elder.star", "p.start_quest(", "q.start_quest(", "undefined: q"},
}

// fatalMistakes keep a file from being read.
var fatalMistakes = []mistake{
	{"data/items.toml", `"Coins"`, `"Coins`, "string"},
	{"data/items.toml", "value = 3", `value = "3"`, "must be a whole number, without quotes"},
	{"data/mobs.toml", `["nibble"]`, `"nibble"`, "must be a list in [brackets]"},
	{"data/items.toml", `"Coins"`, "“Coins”", "curly quotes"},
	{"data/items.toml", "value = 3", "value\u00a0= 3", "no-break space"},
	{"data/loot.toml", `id = "slime"`, "id = 2,5", "decimal point"},
	{"data/mobs.toml", "", "speed = 70\n", "already defined"},
	{"scripts/elder.star", "def accept(p):", "def accept(p:", "want"},
	{villageMap, "props.tsx", "prop.tsx", "does not exist"},
}

func TestCheckNamesTheFileAndLineOfEachMistake(t *testing.T) {
	rounds := [][]mistake{typicalMistakes}
	for _, m := range fatalMistakes {
		rounds = append(rounds, []mistake{m})
	}
	for _, mistakes := range rounds {
		p := newProject(t)
		var places []string
		for _, m := range mistakes {
			places = append(places, fmt.Sprintf("%s:%d:", m.file, p.edit(m.file, m.old, m.text)))
		}
		found := p.findings()
		for i, m := range mistakes {
			if !slices.ContainsFunc(found, func(f string) bool { return strings.HasPrefix(f, places[i]) && strings.Contains(f, m.want) }) {
				t.Errorf("no finding has %s and %s", places[i], m.want)
			}
		}
		if output, code := p.run("serve", "--listen", "127.0.0.1:0", "--data", t.TempDir()); code != exitFailure || !strings.Contains(output, found[0]) {
			t.Errorf("serve exits with %d and says %s", code, output)
		}
		if t.Failed() {
			t.Fatal(strings.Join(found, "\n"))
		}
	}
}

func TestCheckWarnsOfMistakesInHandlersThatHaveNotRun(t *testing.T) {
	p := newProject(t)
	p.edit("scripts/slips.star", "", `def slip(p):
    p.give("potoin")
    while p.helth:
        p.start_quest("Slime")
    p.teleport("village", "well")
    p.take("a".upper() + "b", p.state.get("n") + "abc".count("z"))`)
	want := []string{
		`scripts/slips.star:2: there is no item "potoin"; did you mean "potion"?`,
		`scripts/slips.star:3: there is no field or method "helth"; did you mean "health"?`,
		`scripts/slips.star:4: there is no quest "Slime"; did you mean "slimes"?`,
		`scripts/slips.star:5: there is no place "village/well"`,
	}
	if found := p.findings(); !slices.Equal(found, want) {
		t.Errorf("found:\n%s", strings.Join(found, "\n"))
	}
}

func TestOneBrokenFileIsOneMistakeUnlessItHasMore(t *testing.T) {
	p := newProject(t)
	p.edit("data/items.toml", "stack = 20", "stack = 2.5")
	p.edit("data/items.toml", "value = 3", `value = "3"`)
	if found := p.findings(); len(found) != 2 {
		t.Errorf("found:\n%s", strings.Join(found, "\n"))
	}
}

func TestInitWritesSoundWorldsAndOverwritesNothing(t *testing.T) {
	for _, flags := range [][]string{nil, {"--sample"}} {
		p := newProject(t, flags...)
		if output, code := p.run("check", "--strict"); code != exitSuccess {
			t.Errorf("init %v: %s", flags, output)
		}
		if output, code := p.run("init"); code != exitFailure || !strings.Contains(output, "not empty") {
			t.Errorf("a second init says %s", output)
		}
	}
}

func (p project) wantPreview(data string, changes ...string) {
	p.t.Helper()
	output, _ := p.run("check", "--data", data)
	for _, change := range changes {
		if !strings.Contains(output, change) {
			p.t.Errorf("check does not say %s:\n%s", change, output)
		}
	}
}

func TestCheckPreviewsChangesToQuestsAndScriptState(t *testing.T) {
	const file, elder = "scripts/more.star", "scripts/elder.star"
	p := newProject(t)
	p.edit(file, "", `
quest("bells", "Bells", goals = {"Ring": 2})
def begin(p, text):
    p.start_quest("slimes")
    p.start_quest("bells")
    p.advance("bells", "Ring")
    p.state["n"], p.world["n"] = 1, 1
    p.signal("slimes", "")
def note(a, name):
    a.state["n"] = 1
    a.mobs[0].say("noted")
on("command", begin, "begin")
on("signal", note, "slimes")
`)
	world, err := content.Open(p.dir, worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	n := nodetest.Start(t, world, nodetest.Speed(5))
	ana := n.Play("Ana")
	n.AwaitBody(ana, "Slime")
	n.Must(ana.Command(n.Ctx, "begin", ""))
	n.Eventually("the area has stored its state", func() bool {
		p.edit(villageMap, `id="4" name="Slimes"`, `id="9" name="Slimes"`)
		defer p.edit(villageMap, `id="9" name="Slimes"`, `id="4" name="Slimes"`)
		output, _ := p.run("check", "--data", n.DataDir)
		return strings.Contains(output, "the spawn of area:village/4 is gone")
	})
	p.wantPreview(n.DataDir, "The stored game would not change.")

	p.edit(elder, `"slimes",`, `"pests",`)
	p.edit(file, `"Ring": 2`, `"Toll": 2`)
	p.edit(file, "", `migrate("world", 1, lambda state: state.pop("n"))`+"\n")
	line := p.edit(file, "", `migrate("character", 1, lambda state: state["gone"])`+"\n")
	p.wantPreview(n.DataDir, `quest "slimes" is gone (stored: 1)`, `quest "bells" has lost its goal "deed:Ring"`,
		"world state goes to migration 1 (stored: 1)",
		fmt.Sprintf(`character state cannot be migrated (stored: 1): %s:%d: key "gone" not in dict`, file, line))
	p.edit(elder, `"pests",`, `"pests", was = ["slimes"],`)
	p.wantPreview(n.DataDir, `quest "slimes" becomes "pests" (stored: 1)`)
}

func TestARenamedItemAndMapArePreviewedAndThenKept(t *testing.T) {
	p := newProject(t)
	open := func() (*content.World, error) { return content.Open(p.dir, worlds.Defaults()) }
	p.edit("data/kits.toml", `"coins"`, `"potion"`)
	world, err := open()
	if err != nil {
		t.Fatal(err)
	}
	reloads, outcome := make(chan func(error)), make(chan error, 1)
	n := nodetest.Start(t, world, nodetest.Speed(5), nodetest.Reloading(open, reloads))
	ana := n.Play("Ana")
	_, err = ana.Do(n.Ctx, client.Drop(client.Some(4, "potion")))
	n.Must(err)
	stood := ana.Self().Position

	for _, file := range []string{"items", "kits", "loot", "shops"} {
		p.edit("data/"+file+".toml", `"potion"`, `"tonic"`)
	}
	n.Must(os.Rename(filepath.Join(p.dir, villageMap), filepath.Join(p.dir, "maps/hamlet.tmx")))
	p.edit("world.toml", `"village"`, `"hamlet"`)
	p.edit("world.toml", "zones.village", "zones.hamlet")
	p.wantPreview(n.DataDir, `item "potion" is gone (held: 10)`, `map "village" is gone (characters: 1): they go to their binds`)
	p.edit("world.toml", "", "[renamed]\nitems.potion = 'tonic'\nmaps.village = 'hamlet'\n")
	p.wantPreview(n.DataDir, `item "potion" becomes "tonic" (held: 10)`, `map "village" becomes "hamlet" (characters: 1)`)

	reloads <- func(err error) { outcome <- err }
	n.Must(<-outcome)
	var pile client.Body
	n.Must(ana.Until(n.Ctx, func() (seen bool) {
		pile, seen = ana.Nearest(func(b client.Body) bool { return b.GetKind().String() == "BODY_KIND_LOOT" })
		return seen && ana.Zone() == "hamlet"
	}))
	if ana.Self().Position != stood {
		t.Errorf("Ana has moved from %v to %v", stood, ana.Self().Position)
	}
	n.Must(ana.WalkNear(n.Ctx, pile.Position, 24*client.Unit))
	_, err = ana.Do(n.Ctx, client.TakeAll(pile.ID))
	if n.Must(err); ana.Holds("tonic") != 10 {
		t.Errorf("Ana holds %v", ana.Inventory())
	}
	p.wantPreview(n.DataDir, "The stored game would not change.")
	if code := run(t.Context(), []string{"audit", "--data", n.DataDir}, t.Output(), t.Output()); code != exitSuccess {
		t.Error("the ledger does not agree")
	}
}
