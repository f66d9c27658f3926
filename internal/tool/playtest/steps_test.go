package playtest_test

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
)

func TestATesterSeesAWarningAndStepsOutOfIt(t *testing.T) {
	t.Parallel()
	files := contenttest.Files{
		"data/classes.toml": `class = [{ id = "hero", stats = { health = 100 }, abilities = ["poke"] }]`,
		"data/abilities.toml": `ability = [
			{ id = "poke", range = 40, damage = { base = 1 } },
			{ id = "quake", range = 400, radius = 60, cast = 2, cooldown = 30, damage = { base = 50 } }]`,
		"data/mobs.toml": `mob = [{ id = "totem", stats = { health = 100 }, abilities = ["quake"] }]`,
		"tests/a.star": `
def test_it(t):
    p = t.join()
    totem, began = p.find("totem"), t.seconds
    t.equal([p.strike(totem), p.head_for(-500, -500), p.head_for(totem.x, totem.y)], [False, False, True])
    t.equal(t.seconds, began)
    t.until(lambda: p.strike(totem) and p.warnings, 10)
    [(x, y, radius)] = p.warnings
    t.equal(radius, 60)
    t.between(x, p.x - 20, p.x + 20)
    p.head_for(x - 100, y)
    t.until(lambda: not p.warnings, 3)
    t.wait(1)
    t.equal([p.health, p.find("totem").wounds > 0], [100, True])`,
	}
	world := contenttest.World(t, files, contenttest.Map(t, "field", contenttest.Field(20, 12),
		contenttest.Point("start", "", 2, 5), contenttest.Point("spawn", "", 8, 5, "mob=totem")))
	outcomes, err := playtest.Run(t.Context(), world, files.FS(), "")
	wantPassed(t, outcomes, err)
}
