package playtest

import (
	"errors"
	"iter"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/script"
)

var errAbandoned = errors.New("another action has failed")

// together runs each action as a coroutine, which pauses wherever it would let a tick pass.
// They take turns in the order given, so the result is the same in every run.
func (s *stage) together(args script.Args) (any, error) {
	var actions starlark.Tuple
	if err := args.Into(&actions); err != nil {
		return nil, err
	}
	if s.yield != nil {
		return nil, errors.New("together: it cannot be used inside another")
	}
	defer func() { s.yield, s.threads = nil, s.threads[:1] }()
	var failure error
	codes, running := make([]starlark.Value, len(actions)), make([]func() (struct{}, bool), len(actions))
	for i, action := range actions {
		thread := script.NewTestThread(s.print)
		s.threads = append(s.threads, thread)
		resume, stop := iter.Pull(s.pausable(func() {
			_, err := starlark.Call(thread, action, nil, nil)
			if refusal, refused := errors.AsType[*refusedError](err); refused {
				codes[i] = starlark.String(refusal.code)
			} else if codes[i] = starlark.None; failure == nil {
				failure = err
			}
		}))
		defer stop()
		running[i] = resume
	}
	for {
		running = slices.DeleteFunc(running, func(resume func() (struct{}, bool)) bool {
			_, paused := resume()
			return !paused
		})
		if s.yield = nil; failure != nil || len(running) == 0 {
			return starlark.NewList(codes), failure
		}
		if err := s.tick(); err != nil {
			return nil, err
		}
	}
}

// pausable makes a sequence that runs an action, and yields in place of each of its ticks.
func (s *stage) pausable(action func()) iter.Seq[struct{}] {
	return func(yield func(struct{}) bool) {
		var pause func() error
		abandoned := false
		pause = func() error {
			abandoned = abandoned || !yield(struct{}{})
			if s.yield = pause; abandoned {
				return errAbandoned
			}
			return nil
		}
		s.yield = pause
		action()
	}
}
