package playtest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node/host"
	"github.com/overworld-mmo/overworld/internal/node/lockstep"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

// patience is how many ticks any one action may take. Past it the test fails.
const patience = 5 * 60 * space.TicksPerSecond

// settleTicks is enough for mail to go to an area or a chunk, and its news to come back.
const settleTicks = 5

// A long test is not stopped for lack of steps: each tick that it plays gives it some back. That ends
// after refundedTicks, so that a loop which waits for ever is still stopped.
const (
	stepsPerTick  = 500
	refundedTicks = 12 * 60 * 60 * space.TicksPerSecond
)

// limits are those of a server that was given none.
var limits = host.Limits{
	MaxPlayers: 8000, MaxInstances: 2000, TokenLifetime: 15 * time.Second, InstanceGrace: 5 * time.Minute, KeepHistory: 30 * 24 * time.Hour,
}

// A stage is the server of one test, with its players.
type stage struct {
	ctx   context.Context
	world *content.World
	game  *lockstep.Game
	// node is nil until the first tick, so that a test can first set the date.
	node    *lockstep.Node
	random  *rand.Rand
	players []*player
	// instances has the copy of each instanced map that Tester.go leads to.
	instances map[string]uint32

	// threads has the test's own, and then those of its simultaneous actions.
	threads []*starlark.Thread

	elapsed time.Duration
	printed []string
	// stopped is the first script that the server stopped.
	stopped error
	// yield is set while one of several simultaneous actions runs. It waits for the next tick.
	yield func() error
}

func openStage(ctx context.Context, world *content.World, dir string) (s *stage, err error) {
	s = &stage{ctx: ctx, world: world, instances: map[string]uint32{}, random: rand.New(rand.NewPCG(1, 1))} //nolint:gosec // Seeded on purpose.
	s.game, err = lockstep.Open(ctx, lockstep.Config{
		World: world, Settings: play.DefaultSettings(), Limits: limits, DataDir: dir, Seed: 1, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return nil, err
	}
	s.game.OnPrint, s.threads = s.print, []*starlark.Thread{script.NewTestThread(s.print)}
	s.game.OnScriptStopped = func(problem string) {
		if s.stopped == nil {
			s.stopped = fmt.Errorf("a script was stopped: %s", problem)
		}
	}
	return s, nil
}

func (s *stage) print(line string) { s.printed = append(s.printed, line) }

// start starts the server, unless it is running.
func (s *stage) start() (err error) {
	if s.node == nil || s.node.Ended() {
		s.node, err = s.game.StartAlone()
	}
	return err
}

func (s *stage) tick() error {
	if s.yield != nil {
		return s.yield()
	}
	if err := s.start(); err != nil {
		return err
	}
	err := s.game.Step()
	s.elapsed += space.TickLength
	if s.game.Tick() <= refundedTicks {
		for _, thread := range s.threads {
			script.RefundSteps(thread, stepsPerTick)
		}
	}
	for _, p := range s.players {
		err = errors.Join(err, p.receive())
	}
	return errors.Join(err, s.stopped, s.ctx.Err())
}

// until lets at least one tick pass.
func (s *stage) until(what string, holds func() bool) error {
	for range patience {
		if err := s.tick(); err != nil || holds() {
			return err
		}
	}
	return fmt.Errorf("after %d s of game time, still waiting for %s", patience/space.TicksPerSecond, what)
}

func (s *stage) advance(ticks uint32) error {
	for range ticks {
		if err := s.tick(); err != nil {
			return err
		}
	}
	return nil
}

// restart ends the server and starts another on the same store. Those who were playing log in again.
func (s *stage) restart(crash bool) error {
	if err := s.start(); err != nil {
		return err
	}
	var playing []*player
	for _, p := range s.players {
		if p.conn != nil {
			playing, p.leaving = append(playing, p), true
		}
	}
	if crash {
		s.node.Crash()
	} else {
		s.node.Stop()
		if err := s.until("the server to stop", s.node.Ended); err != nil {
			return err
		}
	}
	if err := s.start(); err != nil {
		return err
	}
	for _, p := range playing {
		p.dial("")
	}
	for _, p := range playing {
		if err := p.settle(); err != nil {
			return err
		}
	}
	return nil
}
