package script

import (
	"fmt"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// A Hit is what the damage formula is asked about.
type Hit struct {
	Ability, Effect      string
	Amount               int32
	FromPlayer, OnPlayer bool
	Periodic             bool
	Attacker, Victim     func(stat string) (value int32, known bool)
}

type hitRef struct {
	*run
	Hit
	label *string
}

var hitClass = Class[hitRef]{Name: "Hit", Doc: "The argument of the `damage` formula.", Members: []Member[hitRef]{
	Field("ability: str", "The id of the ability, or an empty string.", func(h hitRef) any { return h.Ability }),
	Field("effect: str", "The id of the named effect that deals the damage, or an empty string.", func(h hitRef) any { return h.Effect }),
	Field("amount: int", "The ability's damage with the attacker's power, before the random spread and armour.", func(h hitRef) any { return h.Amount }),
	Field("from_player: bool", "Whether a player deals it.", func(h hitRef) any { return h.FromPlayer }),
	Field("on_player: bool", "Whether a player takes it.", func(h hitRef) any { return h.OnPlayer }),
	Field("periodic: bool", "Whether it is a pulse of an effect.", func(h hitRef) any { return h.Periodic }),
	{"attacker(stat: str) -> int", "A stat of whoever deals it. For a pulse, zero.", func(h hitRef, args Args) (any, error) { return statOf(h.Attacker, args) }},
	{"victim(stat: str) -> int", "A stat of whoever takes it.", func(h hitRef, args Args) (any, error) { return statOf(h.Victim, args) }},
	{"random(low: int, high: int) -> int", "Rolls a number from `low` to `high`, both included.", hitRef.random},
	{"label(text: str)", "Shows up to 24 bytes with the number, such as `\"critical\"`.", withText(func(h hitRef, text string) error {
		*h.label = valid(text)
		return checkLabel(text)
	})},
}}

// Damage runs the world's damage formula, which it must have.
func (p *Program) Damage(hit Hit, dice *rand.Rand) (damage int32, label string, _ *Mistake) {
	r := newRun(p, QuickSteps)
	r.Dice = dice
	n, mistake := r.formula(Damage, hitClass.New(hitRef{r, hit, &label}), 0, rules.MaxStat)
	return int32(n), label, mistake
}

// Levels runs the world's level formula, which it must have, for the levels from 2 to highest.
func (p *Program) Levels(highest int32) ([]int64, *Mistake) {
	var needs []int64
	var last int64
	for level := 2; level <= int(highest); level++ {
		var mistake *Mistake
		if last, mistake = newRun(p, CallSteps).formula(Level, starlark.MakeInt(level), last+1, 1<<53); mistake != nil {
			mistake.Message = fmt.Sprintf("level %d: %s", level, mistake.Message)
			return nil, mistake
		}
		needs = append(needs, last)
	}
	return needs, nil
}

func (r *run) formula(event Event, arg starlark.Value, lowest, highest int64) (n int64, _ *Mistake) {
	fn := r.hooks[hookKey{event, ""}][0].fn
	result, err := starlark.Call(r.thread, fn, starlark.Tuple{arg}, nil)
	if err == nil {
		if starlark.AsInt(result, &n) != nil {
			err = fmt.Errorf("%s must return an int of 64 bits, and returned a %s", fn.Name(), result.Type())
		} else {
			err = inRange("the result", n, lowest, highest)
		}
	}
	if err != nil {
		return 0, mistakeOf(sourceOf(fn.Position()), err)
	}
	return n, nil
}
