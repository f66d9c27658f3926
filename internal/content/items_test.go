package content_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/worlds"
)

const someItems = "[[item]]\nid = 'ore'\nvalue = 5\n[[item]]\nid = 'axe'\nslot = 'weapon'\n"

func TestMistakesInItemDataNameTheirLine(t *testing.T) {
	const item, shop = "[[item]]\nid = 'hat'\n", "[[shop]]\nid = 's'\n"
	for _, c := range []struct{ file, text, want string }{
		{"data/items.toml", item + "slot = 'ear'", `:3: slot is "ear", not one of`},
		{"data/items.toml", item + "slot = 'head'\nstack = 5", ":4: equipment does not stack"},
		{"data/items.toml", item + "value = 3000000000", ":3: value is 3000000000, and must be from 0 to 2000000000"},
		{"data/items.toml", item + "classes = ['bard']", `:3: there is no class "bard"`},
		{"data/items.toml", item + "stats.power = 1", ":2: hat has stats or a layer, but no slot"},
		{"data/items.toml", item + "currency = 'coin'", `:3: there is no item "coin"; did you mean "coins"`},
		{"data/items.toml", item + "currency = 'hat'", ":3: hat cannot be paid for with itself"},
		{"data/shops.toml", shop + "currency = 'ore'\nwares = [{item = 'ore', price = 1}]", ":4: ore cannot be on sale"},
		{"data/loot.toml", "[[loot]]\nid = 'l'\ndrops = [\n{item = 'ore'},\n{item = 'gem'}]", `:5: there is no item "gem"`},
		{"data/loot.toml", "[[loot]]\nid = 'l'\ndrops = [{item = 'ore', min = 3, max = 2}]", ":3: max is 2"},
		{"data/shops.toml", shop + "wares = [{item = 'ore', price = 4}]", ":3: ore costs 4 and sells for 5"},
		{"data/shops.toml", shop + "wares = [{item = 'coins', price = 1}]", ":3: coins cannot be on sale"},
		{"data/recipes.toml", "[[recipe]]\nid = 'r'\nbook = 'b'\nmakes = [{item = 'ore'}]", ":2: a recipe needs"},
		{"data/kits.toml", "[[kit]]\nitems = [{item = 'ore', count = -1}]", ":2: count is -1"},
		{"data/kits.toml", "[[kit]]\nitems = [{item = 'ore', count = 25}]", ":2: what a new adventurer starts with does not fit"},
		{"data/mobs.toml", "[[mob]]\nid = 'm'\nstats.health = 1\ngear = ['axe', 'ore']", ":4: ore is not equipment"},
		{"data/mobs.toml", "[[mob]]\nid = 'm'\nstats.health = 1\nloot = 'riches'", `:4: there is no loot table "riches"`},
		{"world.toml", "[items]\non_death = 'some'", `:2: on_death is "some", not one of`},
	} {
		files := contenttest.Files{"data/items.toml": someItems}
		files[c.file] = c.text
		_, err := content.Assemble(files.FS(), nil, contenttest.Map(t, "field", contenttest.Field(4, 4)))
		if err == nil || !strings.Contains(err.Error(), c.file+c.want) {
			t.Errorf("%q: got %v, want %s%s", c.text, err, c.file, c.want)
		}
	}
}

func TestAFixtureMustNameWhatExists(t *testing.T) {
	load := func(o content.Object) (*content.World, error) {
		return content.Assemble(contenttest.Files{}.FS(), worlds.Defaults(), contenttest.Map(t, "field", contenttest.Field(4, 4), o))
	}
	if _, err := load(contenttest.Point("merchant", "", 1, 1, "shop=bazaar")); err == nil || !strings.Contains(err.Error(), `field:1: property "shop" is "bazaar"`) {
		t.Errorf("got %v", err)
	}
	w, err := load(contenttest.Point("chest", "", 1, 1, "treasure=7"))
	if err != nil || len(w.Fixtures) != 0 || !strings.Contains(strings.Join(w.Warnings, ""), `lacks the property "loot"`) {
		t.Errorf("another game's chest gave %v and %+v", err, w)
	}
}

func TestAMobHoldsTheWeaponThatItCanDrop(t *testing.T) {
	const mob = "[[mob]]\nstats.health = 5\nlook = ['skin-tan', 'robe', 'bow']\ngear = ['Sword', 'chain-mail']\n"
	files := contenttest.Files{"data/mobs.toml": mob + "id = 'guard'\n" + mob + "id = 'priest'\nwardrobe = 'fixed'"}
	w, err := content.Assemble(files.FS(), worlds.Defaults(), contenttest.Map(t, "field", contenttest.Field(4, 4)))
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string][]string{
		"guard":  {"skin-tan", "robe", "sword", "chain-mail"},
		"priest": {"skin-tan", "robe", "sword"},
	} {
		m := w.Mob(id)
		dropsSword := slices.ContainsFunc(m.Drops, func(d rules.Drop) bool { return d.Item == "sword" && d.Chance > 0 })
		if !slices.Equal(m.Look, want) || !dropsSword || m.Stats.Power != w.Items["sword"].Stats.Power {
			t.Errorf("%s is %+v", id, m)
		}
	}
}

func TestDefaultsLapseWhereAWorldHasItemsOfItsOwn(t *testing.T) {
	files := contenttest.Files{"data/items.toml": "\ufeff" + strings.ReplaceAll(someItems, "\n", "\r\n")}
	w, err := content.Assemble(files.FS(), worlds.Defaults(), contenttest.Map(t, "field", contenttest.Field(4, 4)))
	if err != nil {
		t.Fatal(err)
	}
	if kit := w.Kit("fighter"); len(kit) != 1 || kit[0].Item != rules.Coins || len(w.Recipes)+len(w.Shops["general"].Wares) > 0 {
		t.Errorf("the kit is %v, with recipes %v", kit, w.Recipes)
	}
}

func TestAPriceIsComparedOnlyWithAValueInTheSameCurrency(t *testing.T) {
	for currency, gainful := range map[string]bool{"pearl": true, "coins": false} {
		files := contenttest.Files{
			"data/items.toml": `item = [{ id = "fish", value = 5, currency = "Pearl" }, { id = "pearl" }]`,
			"data/shops.toml": `shop = [{ id = "s", currency = "` + currency + `", wares = [{ item = "fish", price = 1 }] }]`,
		}
		if _, err := content.Assemble(files.FS(), nil, contenttest.Map(t, "m", ".")); (err != nil) != gainful {
			t.Errorf("a price in %s: %v", currency, err)
		}
	}
}
