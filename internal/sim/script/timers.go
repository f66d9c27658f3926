package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// A stored timer is part of its host's row. The call that fires it removes it in
// the same transaction, so it fires once however often the server restarts.

// The engine's own events for stored timers.
const (
	// FireTimer runs the host's earliest stored timer, if that is due.
	FireTimer Event = "fire_timer"
	// LoadState only reads the host's row, so that the host learns of its stored timers.
	LoadState Event = "load_state"
	dropTimer Event = "drop_timer"
)

const (
	// maxStoredTimers and maxTimerName bound what timers add to a row.
	maxStoredTimers = 32
	maxTimerName    = 64
	// shortestTimer bounds the writes that a timer which sets itself again can cause.
	shortestTimer = 1
	longestTimer  = 10 * 365 * 24 * 60 * 60
)

type storedTimer struct {
	At       int64           `json:"at"` // Unix milliseconds.
	Function string          `json:"function"`
	Args     json.RawMessage `json:"args"`
}

type storedTimers map[string]storedTimer

func (s storedTimers) earliest() (name string, found bool) {
	for other, timer := range s {
		if !found || cmp.Or(cmp.Compare(timer.At, s[name].At), cmp.Compare(other, name)) < 0 {
			name, found = other, true
		}
	}
	return name, found
}

// NextTimer returns when the earliest timer in a row is due, in Unix milliseconds, or zero if it has none.
func NextTimer(row rules.Row) int64 {
	var stored struct {
		Timers storedTimers `json:"timers"`
	}
	if !bytes.Contains(row.Data, []byte(`"timers"`)) || json.Unmarshal(row.Data, &stored) != nil {
		return 0
	}
	name, _ := stored.Timers.earliest()
	return stored.Timers[name].At
}

// UsesTimers reports whether any script may set a stored timer.
func (p *Program) UsesTimers() bool { return p != nil && p.usesTimers }

func init() {
	addToHosts(
		Member[*run]{"timer(name: str, seconds: float, then: Callable, *args)",
			"Calls `then(self, *args)` once, after at least a second of real time. It is stored, and replaces the host's timer of that name. " +
				"If the host is not running then, it fires when the host next runs.", (*run).setTimer},
		Member[*run]{"cancel(name: str)", "Removes a timer, if there is one.", withTimer(func(_ *run, timers storedTimers, name string) any {
			delete(timers, name)
			return nil
		})},
		Member[*run]{"due_in(name: str) -> float", "The seconds until a timer fires, or None.", withTimer(func(r *run, timers storedTimers, name string) any {
			if timer, set := timers[name]; set {
				return float64(max(timer.At-r.Now.UnixMilli(), 0)) / 1000
			}
			return nil
		})},
	)
	engineCalls[LoadState] = func(r *run, _ *Call) error {
		_, err := r.record(r.Key)
		return err
	}
	engineCalls[dropTimer] = func(r *run, _ *Call) error {
		_, err := r.takeDueTimer()
		return err
	}
	engineCalls[FireTimer] = func(r *run, _ *Call) error {
		call, err := r.takeDueTimer()
		if err != nil || call.Function == "" {
			return err
		}
		return r.callHandlers(&call)
	}
}

func withTimer(do func(r *run, timers storedTimers, name string) any) func(*run, Args) (any, error) {
	return func(r *run, args Args) (any, error) {
		var name string
		if err := args.Into(&name); err != nil {
			return nil, err
		}
		rec, err := r.record(r.Key)
		if err != nil {
			return nil, err
		}
		return do(r, rec.Timers, r.qualified(valid(name))), nil
	}
}

func (r *run) setTimer(args Args) (any, error) {
	var name string
	var delay starlark.Value
	var then *starlark.Function
	var rest starlark.Tuple
	if err := args.Into(&name, &delay, &then, &rest); err != nil {
		return nil, err
	}
	seconds, isNumber := starlark.AsFloat(delay)
	if !isNumber {
		return nil, fmt.Errorf("timer: got %s for the seconds, want a number", delay.Type())
	}
	call, err := r.later(then, rest)
	if err = errors.Join(err, inRange("seconds", seconds, 0, longestTimer), inRange("the length of the name", int64(len(name)), 1, maxTimerName)); err != nil {
		return nil, err
	}
	rec, err := r.record(r.Key)
	if err != nil {
		return nil, err
	}
	if rec.Timers == nil {
		rec.Timers = storedTimers{}
	}
	rec.Timers[r.qualified(valid(name))] = storedTimer{At: r.Now.UnixMilli() + int64(1000*max(seconds, shortestTimer)), Function: call.Function, Args: call.Args}
	if len(rec.Timers) > maxStoredTimers {
		return nil, fmt.Errorf("%d stored timers are waiting already", maxStoredTimers)
	}
	return nil, nil
}

// takeDueTimer removes the earliest timer if it is due, and returns its call.
func (r *run) takeDueTimer() (call Call, err error) {
	rec, err := r.record(r.Key)
	if err != nil {
		return call, err
	}
	if name, found := rec.Timers.earliest(); found && rec.Timers[name].At <= r.Now.UnixMilli() {
		call = Call{Function: rec.Timers[name].Function, Args: rec.Timers[name].Args}
		delete(rec.Timers, name)
	}
	return call, nil
}

// dropFailedTimer removes a timer whose function failed or refused, or it would fire for ever.
func (p *Program) dropFailedTimer(failed Result, scene Scene) Result {
	scene.Steps = CallSteps
	dropped := p.Run(Call{Event: dropTimer}, scene)
	dropped.Steps += failed.Steps
	switch {
	case dropped.Mistake != nil:
	case failed.Mistake != nil:
		dropped.Actions = []Action{{Verb: Report, Text: failed.Mistake.Error()}}
	case scene.Player != nil:
		dropped.Actions = []Action{{Verb: Notice, Text: failed.Refusal.Message}}
	}
	return dropped
}
