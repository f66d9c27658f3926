package playtest

import (
	"sync"
	"testing"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/worlds"
)

// releasedSample is the test world, which has the maps and the quests of the released sample.
func releasedSample(t *testing.T) *content.World { return testworld.Load(t) }

var loadSample = sync.OnceValues(func() (*content.World, error) { return content.Load(worlds.Sample()) })

func todaysSample(t *testing.T) *content.World {
	t.Helper()
	world, err := loadSample()
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// playInTurn plays each test of the source in the world of the same number, all on one database.
// A test's argument is a tuple: t, the function `stall`, and the Testers of the earlier tests.
func playInTurn(t *testing.T, source string, inWorlds ...*content.World) {
	t.Helper()
	tests, mistakes := script.FindTests(map[string][]byte{"tests/a.star": []byte(source)}, nil)
	if len(mistakes) > 0 || len(tests) != len(inWorlds) {
		t.Fatal(len(tests), mistakes)
	}
	dir := t.TempDir()
	var players []*player
	for i, world := range inWorlds {
		s, err := openStage(t.Context(), world, dir)
		if err != nil {
			t.Fatal(err)
		}
		cast := starlark.Tuple{testClass.New(s), starlark.NewBuiltin("stall", stall)}
		s.players = players
		for _, p := range players {
			p.stage = s
			cast = append(cast, &tester{testerClass.New(p).(starlark.HasAttrs), p})
		}
		mistake := tests[i].Run(s.threads[0], cast)
		if err := s.game.Close(); err != nil || mistake != nil {
			t.Fatal(err, mistake)
		}
		players = s.players
	}
}

// stall(p, True) makes a Tester let its teleports lapse, as a client does whose connection has stalled.
func stall(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	var p *tester
	var stalled bool
	if err := starlark.UnpackPositionalArgs("stall", args, nil, 2, &p, &stalled); err != nil {
		return nil, err
	}
	p.player.leaving = stalled // One who is leaving accepts no teleport.
	return starlark.None, nil
}
