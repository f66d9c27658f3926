package playtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
)

// playIn runs the body of a test in a field with a door, a den and some scripts.
func playIn(t *testing.T, scripts, test string) ([]playtest.Outcome, error) {
	t.Helper()
	t.Parallel()
	files := contenttest.Files{
		"world.toml":      "[combat]\nstats = ['luck']",
		"data/items.toml": "[[item]]\nid = 'key'\nstack = 9\n[[item]]\nid = 'charm'\nslot = 'trinket'\nown_stats = { luck = 30 }",
		"data/abilities.toml": `ability = [
			{ id = "poke", range = 40, cooldown = 1, damage = { base = 1 } },
			{ id = "pray", target = "self", heal = { base = 1 } }]`,
		"data/classes.toml": `class = [{ id = "hero", stats = { health = 100 }, own_stats = { luck = 20 }, abilities = ["poke", "pray"] }]`,
		"data/mobs.toml":    `mob = [{ id = "rat", speed = 100, stats = { health = 3 } }, { id = "ox", stats = { health = 50 } }]`,
		"scripts/a.star":    scripts,
		"tests/a.star":      "def test_it(t):\n    " + strings.ReplaceAll(test, "\n", "\n    "),
	}
	world := contenttest.World(t, files, contenttest.Map(t, "field", contenttest.Field(20, 12),
		contenttest.Point("start", "", 2, 2), contenttest.Point("place", "well", 9, 9), contenttest.Rect("door", "Gate", 5, 0, 1, 2),
		contenttest.Point("spawn", "den", 6, 6, "mob=rat", "respawn=3")))
	return playtest.Run(t.Context(), world, files.FS(), "")
}

func pass(t *testing.T, scripts, test string) {
	t.Helper()
	outcomes, err := playIn(t, scripts, test)
	wantPassed(t, outcomes, err)
}

func wantFailure(t *testing.T, scripts, test string, parts ...string) {
	t.Helper()
	outcomes, err := playIn(t, scripts, test)
	for _, part := range parts {
		if err != nil || !strings.Contains(outcomes[0].Failure, part) {
			t.Errorf("got %v, %v; want a failure with %q", outcomes, err, part)
		}
	}
}

func TestAFailedExpectationNamesItsLine(t *testing.T) {
	wantFailure(t, "", "t.equal(t.join().level, 2)", "tests/a.star:2: got 1, want 2")
}

func TestTimersThatBreedAreStopped(t *testing.T) {
	wantFailure(t, "def breed(p):\n    p.after(1, breed)\n    p.after(1, breed)\non('enter', breed)",
		"t.join()\nt.wait(10)", "scripts/a.star:3: 16 timers")
}

func TestRunawaySpawningIsStopped(t *testing.T) {
	wantFailure(t, "def more(a):\n    a.spawn('rat')\n    a.after(0, more)\non('start', more, 'den')",
		"t.join()\nt.wait(10)", "scripts/a.star:2: the area has 128")
}

func TestScriptsDriveItemsAbilitiesDoorsAndTeleports(t *testing.T) {
	pass(t, `
def gate(p, open):
    p.take("key")
    p.set_door("Gate", open)
def key(p):
    p.notice("It hums.")
    p.teleport("field", "well")
on("door", gate, "Gate")
on("use", key, "key")
on("ability", lambda p: p.give("key"), "pray")
on("command", lambda p, text: p.notice("%s %d" % (text, p.x)), "where")`, `p = t.join()
t.equal(t.refused(lambda: p.open("Gate")), "not_held")
t.equal(t.refused(lambda: p.use("key")), "not_held")
p.cast("pray")
p.use("key")
p.command("/where at")
t.equal(p.heard, ["It hums.", "at 456"])
p.open("Gate")
t.equal(p.count("key"), 0)
p.walk_to(264, 48)`)
}

func TestAnAreaDirectsItsMobsAndKeepsState(t *testing.T) {
	pass(t, `
def die(a, mob):
    a.state["dead"] = a.state.get("dead", 0) + 1
    a.world["last"] = "%s %d" % (mob.id, a.state["dead"])
    if a.state["dead"] == 2:
        a.spawn("ox")
def signal(a, name):
    for mob in a.mobs:
        mob.say(name)
        mob.despawn()
on("die", die, "den")
on("signal", signal, "den")
on("command", lambda p, text: p.signal("den", p.world["last"]), "shoo")`, `p = t.join()
p.kill("rat", 2)
t.equal(p.sees("ox"), 1)
p.command("/shoo")
t.wait(40)
t.equal([p.heard, p.sees("ox"), p.sees("rat")], [["rat 2"], 0, 1])`)
}

func TestAWorldsFormulaReadsItsOwnStats(t *testing.T) {
	pass(t, `
on("damage", lambda hit: hit.attacker("luck") * hit.victim("level"))
on("start", lambda a: a.spawn("ox"), "den")
on("command", lambda p, text: p.notice(str(p.stat("luck"))), "luck")
on("hurt", lambda a, mob: mob.say(str(mob.health)), "den")`, `p = t.join()
p.kill("ox")
t.equal(p.heard, ["30", "10"])
lucky = t.join(items = {"charm": 1})
lucky.command("/luck")
t.equal(lucky.heard, ["50"])`)
}

func TestARewardThatDoesNotFitLeavesTheQuestReady(t *testing.T) {
	pass(t, `
quest("q", "Q", goals = {"Ring": 2}, reward = {"key": 9 * 24 + 1})
on("enter", lambda p: p.start_quest("q"))
on("command", lambda p, text: p.advance("q", "Ring"), "ring")
on("command", lambda p, text: p.complete_quest("q"), "done")`, `p = t.join()
p.command("/ring")
t.equal(t.refused(lambda: p.command("/done")), "quest_not_ready")
p.command("/ring")
t.equal(t.refused(lambda: p.command("/done")), "no_room")
t.equal([p.quest("q"), p.count("key")], ["ready", 0])`)
}

func TestTheManualsReferenceIsTheSources(t *testing.T) {
	name := filepath.Join(testenv.Root(t), "docs", "reference", "script-api.md")
	want := "# Script API\n\nThis page is generated from the source; [scripting](../makers/scripting.md) explains the ideas, and [how scripts run](script-rules.md) has the exact rules.\n\n## Scripts\n\n" +
		script.Reference() + "\n## Play-throughs\n" + playtest.Reference()
	if os.Getenv("OVERWORLD_WRITE_DOCS") != "" {
		if err := os.WriteFile(name, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v): run this test with OVERWORLD_WRITE_DOCS=1", name, err)
	}
}
