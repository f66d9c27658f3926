package playtest_test

import (
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/tool/playtest"
)

func playFiles(t *testing.T, files contenttest.Files) ([]playtest.Outcome, error) {
	t.Helper()
	t.Parallel()
	files["data/classes.toml"] = `class = [{ id = "hero", stats = { health = 100 } }]`
	world := contenttest.World(t, files, contenttest.Map(t, "field", contenttest.Field(20, 12),
		contenttest.Point("start", "", 2, 2), contenttest.Point("bind", "Stone", 15, 9)))
	return playtest.Run(t.Context(), world, files.FS(), "")
}

func TestTestsLoadHelpersFromTheWorldAndItsPackages(t *testing.T) {
	outcomes, err := playFiles(t, contenttest.Files{
		"packages/dice/package.toml":   "name = 'dice'\nversion = '1.0.0'\n[settings]\nsides = 6",
		"packages/dice/tests/lib.star": "def sides():\n    return setting('sides')",
		"tests/lib/sums.star":          "load('@dice/lib.star', 'sides')\ndef most():\n    return 2 * sides()\ndef test_own(t):\n    pass",
		"tests/a.star":                 "load('lib/sums.star', 'most', 'test_own')\ndef test_it(t):\n    t.equal(most(), 12)",
	})
	wantPassed(t, outcomes, err)
	if len(outcomes) != 2 || outcomes[0].Name != "tests/a.star:test_it" || outcomes[1].Name != "tests/lib/sums.star:test_own" {
		t.Errorf("ran %v", outcomes)
	}
}

func TestABadLoadInATestIsReportedOnce(t *testing.T) {
	for helper, want := range map[string]string{
		"load('nothing.star', 'x')":         "tests/b.star:1: cannot load nothing.star: there is no such file in tests/",
		"load('../scripts/lib.star', 'x')":  "there is no such file in tests/",
		"load('a.star', 'test_it')":         "the two files load each other",
		"load('@dice/lib.star', 'x')":       `the world has no package "dice"`,
		"helper = 1\nother = 1 + 'kittens'": "tests/b.star:2: ",
	} {
		t.Run(want, func(t *testing.T) {
			_, err := playFiles(t, contenttest.Files{
				"scripts/lib.star": "x = 1", "tests/a.star": "load('b.star', 'helper')\ndef test_it(t):\n    pass", "tests/b.star": helper,
			})
			if err == nil || strings.Count(err.Error(), want) != 1 {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestOnlyATestThatPlaysGetsMoreSteps(t *testing.T) {
	outcomes, err := playFiles(t, contenttest.Files{"tests/a.star": `
def think(t, seconds):
    for _ in range(100):
        for _ in range(8000):
            pass
        t.wait(seconds)
def test_playing(t):
    think(t, 5)
    t.together(lambda: think(t, 5))
    t.equal(t.seconds, 1000)
def test_spinning(t):
    think(t, 0)`})
	if err != nil || outcomes[0].Failure != "" || !strings.Contains(outcomes[1].Failure, "ran out of steps") {
		t.Errorf("got %v, %v", outcomes, err)
	}
}

func TestATesterBindsAndIsRecalledThere(t *testing.T) {
	outcomes, err := playFiles(t, contenttest.Files{
		"scripts/a.star": "on('command', lambda p, text: p.body.damage(999), 'fall')",
		"tests/a.star": `
def test_it(t):
    p = t.join()
    p.bind("Stone")
    bound = [p.x, p.y]
    t.between(p.x, 650, 800)
    p.walk_to(100, 100)
    p.command("/fall")
    p.rise()
    t.equal([p.x, p.y], bound)`,
	})
	wantPassed(t, outcomes, err)
}

func TestATesterReadsWhatAQuestStillNeeds(t *testing.T) {
	pass(t, `
quest("q", "Q", kill = {"rat": 1}, collect = {"key": 3}, goals = {"Ring": 2})
quest("later", "Later", after = "q", goals = {"Sing": 1})
on("command", lambda p, text: p.start_quest("q"), "start")`, `p = t.join(items = {"key": 1})
t.equal([p.quest_needs("q"), p.quest_needs("later")], [{}, {}])
p.command("/start")
t.equal(p.quest_needs("Q").items(), [("rat", 1), ("key", 2), ("Ring", 2)])
p.kill("rat")
t.equal(p.quest_needs("q"), {"key": 2, "Ring": 2})`)
}

func TestADeathOnTheWayIsARefusal(t *testing.T) {
	pass(t, `
def fall(p):
    p.body.damage(999)
on("command", lambda p, text: p.after(2, fall), "doom")`, `p = t.join()
p.command("/doom")
t.equal(t.refused(lambda: p.walk_to(900, 500)), "dead")
p.rise()
p.walk_to(900, 500)`)
}
