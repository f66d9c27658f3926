package playtest

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

var testClass = script.Class[*stage]{Name: "Test", Doc: "The argument of a play-through, usually named `t`.", Members: []script.Member[*stage]{
	{Signature: "join(class_id: str = None, level: int = 1, items: dict = None, same_account: Tester = None, language: str = None) -> Tester",
		Doc: "Brings in a new character, with `items` beside its kit. They are named Tester1, Tester2 and so on.", Do: (*stage).join},
	{Signature: "wait(seconds: float = 0, hours: float = 0, days: float = 0)",
		Doc: "Lets time pass. Seconds are played. Hours and days move the clock, and are played only where a stored timer, " +
			"a schedule, dawn or dusk is due.", Do: (*stage).wait},
	{Signature: "until(condition: Callable, seconds: float = 300)",
		Doc: "Plays until `condition()` is true. Fails the test if that takes longer.", Do: (*stage).untilTrue},
	{Signature: "together(*actions) -> list",
		Doc: "Runs functions at the same time. Returns for each the code of its refusal, or None.", Do: (*stage).together},
	{Signature: "set_date(date: str)", Doc: "Sets the clock, as in `\"2030-01-05 19:59\"`, in the world's time zone.", Do: (*stage).setDate},
	{Signature: "restart(crash: bool = False)", Doc: "Stops or kills the server, and starts it again. Those who were playing log in again.",
		Do: func(s *stage, args script.Args) (any, error) {
			var crash bool
			if err := args.Into(&crash); err != nil {
				return nil, err
			}
			return nil, s.restart(crash)
		}},
	script.Field("seconds: float", "How much game time has passed since the test began.", func(s *stage) any { return s.elapsed.Seconds() }),
	{Signature: "commits: int", Doc: "How many transactions of items or script state have been stored.",
		Do: func(s *stage, _ script.Args) (any, error) { return s.game.Store.Transactions(s.ctx) }},
	{Signature: "equal(got: Any, want: Any)", Doc: "Fails the test unless the two are equal.", Do: equal},
	{Signature: "between(got: float, low: float, high: float)", Doc: "Fails the test unless a number is from `low` to `high`.", Do: between},
	{Signature: "refused(action: Callable, saying: str = None) -> str",
		Doc: "Fails the test unless `action()` is refused, in words that contain `saying`. Returns the refusal's code.", Do: refused},
}}

func equal(_ *stage, args script.Args) (any, error) {
	var got, want starlark.Value
	if err := args.Into(&got, &want); err != nil {
		return nil, err
	}
	if equal, err := starlark.Equal(got, want); err != nil || !equal {
		return nil, errors.Join(err, fmt.Errorf("got %s, want %s", got, want))
	}
	return nil, nil
}

func between(_ *stage, args script.Args) (any, error) {
	var got, low, high number
	err := args.Into(&got, &low, &high)
	if err == nil && !(low <= got && got <= high) {
		err = fmt.Errorf("got %v, want %v to %v", got, low, high)
	}
	return nil, err
}

func refused(_ *stage, args script.Args) (any, error) {
	var action starlark.Callable
	var words string
	if err := args.Into(&action, &words); err != nil {
		return nil, err
	}
	_, err := starlark.Call(args.Thread, action, nil, nil)
	switch refusal, isRefusal := errors.AsType[*refusedError](err); {
	case err == nil:
		return nil, errors.New("it was not refused")
	case !isRefusal:
		return nil, err
	case !strings.Contains(refusal.message, words):
		return nil, fmt.Errorf("it was refused with %q, which does not say %q", refusal.message, words)
	default:
		return refusal.code, nil
	}
}

func (s *stage) untilTrue(args script.Args) (any, error) {
	var condition starlark.Callable
	seconds := script.Seconds(patience / space.TicksPerSecond)
	if err := args.Into(&condition, &seconds); err != nil {
		return nil, err
	}
	for ticks := content.Seconds(seconds).Ticks(space.TicksPerSecond); ; ticks-- {
		// Each look has steps of its own, or a long wait would use up the test's.
		holds, err := starlark.Call(script.NewTestThread(s.print), condition, nil, nil)
		switch {
		case err != nil || bool(holds.Truth()):
			return nil, err
		case ticks == 0:
			return nil, fmt.Errorf("after %v s of game time, the condition is still false", seconds)
		}
		if err := s.tick(); err != nil {
			return nil, err
		}
	}
}

// A number is an argument that may be an int or a float.
type number float64

// Unpack is part of starlark.Unpacker.
func (n *number) Unpack(value starlark.Value) error {
	f, isNumber := starlark.AsFloat(value)
	if *n = number(f); !isNumber {
		return fmt.Errorf("got %s, want a number", value.Type())
	}
	return nil
}

func listOf[T any](items []T, convert func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}

func textOf(text string) starlark.Value { return starlark.String(text) }

// textOrNone is None for an empty text.
func textOrNone(text string) starlark.Value {
	if text == "" {
		return starlark.None
	}
	return starlark.String(text)
}

func put(dict *starlark.Dict, key string, value starlark.Value) {
	_ = dict.SetKey(starlark.String(key), value) // A new dict takes any string.
}
