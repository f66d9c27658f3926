package content_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/worlds"
)

func TestAWorldWithoutClassesStillHasOne(t *testing.T) {
	w := contenttest.World(t, nil, contenttest.Map(t, "field", contenttest.Field(4, 4)))
	if class := w.ClassOrDefault("gone"); class.Stats.Health <= 0 || len(w.Classes) != 1 {
		t.Errorf("classes are %+v", w.Classes)
	}
	described, err := json.Marshal(w.Describe())
	if err != nil || !strings.Contains(string(described), `"abilities":[]`) {
		t.Errorf("described as %s, %v", described, err)
	}
}

func TestDefaultsLoseOnlyWhatTheWorldCannotServe(t *testing.T) {
	field := contenttest.Map(t, "field", contenttest.Field(9, 9),
		contenttest.Rect("spawn", "", 1, 1, 2, 2, "mob=Slime", "count=3"),
		contenttest.Rect("spawn", "Bat", 4, 4, 2, 2, "monster_id=1002"))
	w, err := content.Assemble(contenttest.Files{}.FS(), worlds.Defaults(), field)
	if err != nil {
		t.Fatal(err)
	}
	if w.Ability("homecoming") != nil || w.Ability("recall") == nil {
		t.Error("only the teleport to a map that this world lacks should lapse")
	}
	for _, a := range w.Class("Caster").Abilities {
		if w.Abilities[a.Index] != a {
			t.Errorf("%s has index %d", a.ID, a.Index)
		}
	}
	if spawns := w.Spawns["field"]; len(spawns) != 1 || spawns[0].Mob.ID != "slime" || spawns[0].Count != 3 {
		t.Errorf("spawns are %+v", spawns)
	}
	if len(w.Warnings) != 1 || !strings.Contains(w.Warnings[0], "field:2: 1 spawns name no mob") {
		t.Errorf("warnings are %q", w.Warnings)
	}
	want := rules.Modifiers{Stats: rules.Stats{Armour: 110}}
	if effect := w.Ability("brace").Effect; effect.Modifiers != want || effect.Duration.Ticks(20) != 120 {
		t.Errorf("effect is %+v", effect)
	}
}

func TestMistakesInCombatDataNameTheirLine(t *testing.T) {
	const ability, mob, class = "[[ability]]\nid = 'hit'\n", "[[mob]]\nid = 'rat'\nstats.health = 5\n", "[[class]]\nid = 'monk'\n"
	for _, c := range []struct{ file, text, want string }{
		{"data/abilities.toml", ability + "range = 9000", ":3: range is 9000, and must be from 0 to 560"},
		{"data/abilities.toml", ability + "cooldown = nan", ":3: cooldown is NaN"},
		{"data/abilities.toml", ability + "target = 'everyone'", `:3: target is "everyone", not one of`},
		{"data/abilities.toml", ability + "target = 'ally'\ndamage.base = 3", ":3: damage needs"},
		{"data/abilities.toml", ability + "heal.base = 3", ":1: healing needs"},
		{"data/abilities.toml", ability + "effect = { stun = true }", ":3: duration is 0"},
		{"data/abilities.toml", ability + "target = 'self'\nteleport = { zone = 'field', place = 'x' }", `:4: map "field" has no object`},
		{"data/abilities.toml", ability + "[[ability]]\nid = 'HIT'", `:4: id "hit" is used twice`},
		{"data/abilities.toml", ability + "projectile.speed = 100", `:3: a projectile needs target = "point"`},
		{"data/abilities.toml", ability + "target = 'point'", `:3: target = "point" needs a range`},
		{"data/abilities.toml", ability + "target = 'point'\nrange = 9\ndamage.base = 3", `:3: target = "point" reaches nobody`},
		{"data/abilities.toml", ability + "target = 'direction'\nrange = 9\nprojectile.pierce = 1", ":5: speed is 0"},
		{"data/effects.toml", "[[effect]]\nid = 'burn'\nduration = 3\nmax_stacks = 2", ":4: max_stacks needs stacking"},
		{"data/effects.toml", "[[effect]]\nid = 'burn'\nduration = 3\nown_stats.luck = 2", `:4: the stat "luck" is not among`},
		{"world.toml", "[combat]\nfriendly = [['mobs', 'playrs']]", `:2: nothing has faction = "playrs"`},
		{"data/classes.toml", class, ":1: stats needs health"},
		{"data/classes.toml", class + "stats.health = 5\nabilities = ['fly']", `:4: there is no ability "fly"`},
		{"data/mobs.toml", mob + "notice = 300\nleash = 200", ":5: leash is 200"},
		{"data/mobs.toml", mob + "helth = 3", `:4: unknown key "mob.helth"`},
		{"world.toml", "[combat]\nresting = { health = 500 }", ":2: health is 500"},
	} {
		_, err := content.Assemble(contenttest.Files{c.file: c.text}.FS(), nil, contenttest.Map(t, "field", contenttest.Field(4, 4)))
		if err == nil || !strings.Contains(err.Error(), c.file+c.want) {
			t.Errorf("%q gave %v, want %s%s", c.text, err, c.file, c.want)
		}
	}
}

func TestMistakesInSpawnsNameTheirObject(t *testing.T) {
	files := contenttest.Files{"data/mobs.toml": "[[mob]]\nid = 'giant'\nradius = 200\nstats.health = 5"}
	for prop, want := range map[string]string{
		"mob=gaint":  `field:1: there is no mob "gaint"`,
		"count=1e6":  "field:1: count is 1000000",
		"count=lots": `field:1: property "count" is "lots"`,
		"respawn=-1": "field:1: respawn is -1",
		"count=1":    "field:1: there is no room near this spawn for a giant",
	} {
		field := contenttest.Map(t, "field", contenttest.Field(4, 4), contenttest.Point("spawn", "", 1, 1, "mob=giant", prop))
		if _, err := content.Assemble(files.FS(), nil, field); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", prop, err, want)
		}
	}
}
