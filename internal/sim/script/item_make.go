package script

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// Make is the event that lets scripts turn a new item into an instance.
const Make Event = "make"

// maxMade bounds the instances that one reward, purchase or gift can create. It is more than a bag holds by default.
const maxMade = 100

// An Origin is why items are being created, and for whom.
type Origin struct {
	// Source is "loot", "chest", "craft", "buy" or "script". Mob is set for loot.
	Source, Mob string
	Player      string
	Level       int32
}

type madeRef struct {
	*run
	Origin
	item string
	data *starlark.Dict
}

var madeClass = Class[madeRef]{Name: "Made", Doc: "The argument of the event `make`: one new item that does not stack.", Members: []Member[madeRef]{
	Field("type: str", "The id of its definition.", func(m madeRef) any { return m.item }),
	Field("name: str", "Its definition's name.", func(m madeRef) any { return m.world.Items[m.item].Name }),
	Field("slot: str", "The slot that it can be worn in, or None.", func(m madeRef) any { return textOrNone(m.world.Items[m.item].Slot) }),
	Field("source: str", "One of `\"loot\"`, `\"chest\"`, `\"craft\"`, `\"buy\"` and `\"script\"`.", func(m madeRef) any { return m.Source }),
	Field("mob: str", "The id of the mob that drops it, or None.", func(m madeRef) any { return textOrNone(m.Mob) }),
	Field("player: str", "The name of the player that it is for, or None.", func(m madeRef) any { return textOrNone(m.Player) }),
	Field("level: int", "That player's level, or 0.", func(m madeRef) any { return m.Level }),
	Field("data: dict", "Its data. If all handlers leave this empty, the item is plain.", func(m madeRef) any { return m.data }),
	{"random(low: int, high: int) -> int", "Rolls a number from `low` to `high`, both included.", madeRef.random},
}}

func init() {
	addClass(&madeClass, "made")
	addEvents(eventInfo{Make, "made", ItemKind, true, "An item that does not stack is about to be created. A handler can fill in its data, and do nothing else."})
}

// Makes reports whether a new item may become an instance.
func (p *Program) Makes(item string) bool {
	return p.Handles(Make, item) && p.world.Items[item] != nil && p.world.Items[item].Stack == 1
}

// Make returns the instance that a new item becomes, which is zero if it stays plain. nonce must never be used again.
func (p *Program) Make(item string, origin Origin, nonce string, dice *rand.Rand) (rules.Instance, *Mistake) {
	r := newRun(p, QuickSteps)
	r.Dice, r.Nonce, r.source = dice, nonce, Folder
	made, err := r.make(item, origin)
	if err == nil {
		err = r.sync(made)
	}
	if err != nil {
		return rules.Instance{}, mistakeOf(r.source, err)
	}
	return made.now, nil
}

func (r *run) make(item string, origin Origin) (*piece, error) {
	made := &piece{was: rules.Quantity{Item: item, Count: 1}, dict: starlark.NewDict(0)}
	caller := r.source
	r.making = true
	for _, h := range slices.Concat(r.hooks[hookKey{Make, ""}], r.hooks[hookKey{Make, item}]) {
		r.source = h.source
		if _, err := starlark.Call(r.thread, h.fn, starlark.Tuple{madeClass.New(madeRef{r, origin, item, made.dict})}, nil); err != nil {
			return nil, err
		}
	}
	if r.making = false; r.Key != "" {
		r.source = caller
	}
	return made, nil
}

// give notes new items in a holder, and returns the last that the plan follows, if any. Without data, they go through make.
func (r *run) give(holder rules.Holder, q rules.Quantity, data *starlark.Dict) (last *piece, err error) {
	if data == nil && !r.Makes(q.Item) {
		r.transfer("", holder, q.Item, q.Count)
		return nil, nil
	}
	if r.world.Items[q.Item].Stack != 1 {
		return nil, fmt.Errorf("%s stacks, so it cannot have data", q.Item)
	} else if err := inRange("the count of instances", q.Count, 0, maxMade); err != nil {
		return nil, err
	}
	for range q.Count {
		if last, err = r.newPiece(q.Item, data); err != nil {
			return nil, err
		}
		last.at, r.items.pieces = holder, append(r.items.pieces, last)
	}
	return last, nil
}

func (r *run) newPiece(item string, data *starlark.Dict) (*piece, error) {
	if data != nil {
		p := &piece{was: rules.Quantity{Item: item, Count: 1}, dict: data}
		err := r.sync(p)
		p.dict = nil // The script's own dict stays its own.
		return p, err
	}
	origin := Origin{Source: "script"}
	if r.Player != nil {
		origin.Player, origin.Level = r.Player.Name, r.Player.Level
	}
	p, err := r.make(item, origin)
	if err != nil {
		return nil, err
	}
	return p, r.sync(p)
}
