package content_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/locale"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
)

func guidedWorld(t *testing.T, script string) (*content.World, error) {
	t.Helper()
	files := contenttest.Files{
		"data/mobs.toml":     `mob = [{ id = "rat", stats = { health = 3 } }]`,
		"data/entities.toml": `entity = [{ id = "board", usable = true }, { id = "vein" }, { id = "ghost" }]`,
		"scripts/a.star":     "hint('walk', 'Walk.')\n" + script,
	}
	return content.Assemble(files.FS(), nil,
		contenttest.Map(t, "town", contenttest.Field(6, 6), contenttest.Point("npc", "Elder", 1, 1), contenttest.Point("entity", "", 3, 3, "kind=board")),
		contenttest.Map(t, "mine", contenttest.Field(6, 6), contenttest.Point("npc", "Foreman", 1, 1), contenttest.Point("place", "Shaft", 2, 2),
			contenttest.Point("entity", "", 3, 3, "kind=vein"), contenttest.Point("spawn", "", 4, 4, "mob=rat")))
}

func TestClientsAreToldWhereAQuestLeads(t *testing.T) {
	world, err := guidedWorld(t, `
quest("dig", "Dig", giver = "board", hand_in = "Foreman", kill = {"rat": 1}, goals = {"Mine ore": 1, "Rest": 1},
    where = {"RAT": "mine/Shaft", "Mine ore": ["vein", "town"]})
quest("haunt", "Haunt", giver = "ghost", where = {"ghost": "town/Elder"})`)
	if err != nil {
		t.Fatal(err)
	}
	described, _ := json.Marshal(world.Describe())
	for _, want := range []string{
		`"town":{"exits":[],"givers":["board"],"mobs":{},"names":["elder"]}`,
		`"names":["foreman","shaft","vein"]`,
		`"hand_in":"Foreman"`,
		`{"kind":"kill","subject":"rat","count":1,"where":["mine/shaft"]}`,
		`{"kind":"deed","subject":"Mine ore","count":1,"where":["vein","town"]},{"kind":"deed","subject":"Rest","count":1}`,
		`"where":{"ghost":["town/elder"]}`,
	} {
		if !strings.Contains(string(described), want) {
			t.Errorf("the description lacks %s", want)
		}
	}
}

func TestHintsAreAmongTheTextsToTranslate(t *testing.T) {
	world, err := guidedWorld(t, `hint("bag", "Press {B}.", touch = "Tap Bag.")`)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Press {B}.", "Tap Bag."} {
		if !slices.ContainsFunc(world.Texts(), func(text locale.Text) bool { return text.ID == want }) {
			t.Errorf("%q is not among the texts", want)
		}
	}
}

func TestMistakesInLocationsAndHintsAreNamed(t *testing.T) {
	where := func(dict string) string { return "quest('a', 'A', goals = {'Dig': 1}, where = " + dict + ")" }
	for line, want := range map[string]string{
		where("{'Dig': 'mine/shafd'}"):                           `there is no location "mine/shafd"; did you mean "mine/shaft"?`,
		where("{'Dig': 'town/shaft'}"):                           `there is no location "town/shaft"`,
		where("{'Dig': 'ghost'}"):                                `there is no location "ghost"`,
		where("{'Digg': 'mine'}"):                                `there is no goal or giver "Digg"; did you mean "Dig"?`,
		where("{'Dig': (1, 2)}"):                                 `(1, 2) is not a location, such as "zone/name"`,
		where("{'Dig': []}"):                                     `the number of locations is 0`,
		where("{1: 'mine'}"):                                     `1 is not the name of a goal`,
		"quest('a', 'A', hand_in = 'Eldar')":                     `there is no npc "eldar"; did you mean "elder"?`,
		"hint('Walk', 'Again.')":                                 `scripts/a.star:1 defines the hint "walk" already`,
		"hint('a', '')":                                          `the length of the text is 0`,
		"hint('a', 'A', touch = 'a' * 401)":                      `the length of the text for touch is 401`,
		"hint('a', 'A', until = 'pickup')":                       `there is no ending "pickup"; did you mean "pick_up"?`,
		"[hint(str(n), 'A') for n in range(200)]":                `a world can have 200 hints`,
		"on('enter', lambda p: p.show_hint('wolk'))":             `there is no hint "wolk"; did you mean "walk"?`,
		"on('level_up', lambda p, level: p.end_hint('running'))": `there is no hint "running"`,
	} {
		world, err := guidedWorld(t, line)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(world.Warnings)
		}
		if !strings.Contains(got, "scripts/a.star:2") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
