package playtest

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

type held struct {
	rules.Stack
	name string
}

var heldClass = script.Class[held]{Name: "Held", Doc: "A stack that a Tester had at one moment.", Members: []script.Member[held]{
	script.Field("type: str", "The id of its definition.", func(h held) any { return h.Item }),
	script.Field("count: int", "How many.", func(h held) any { return h.Count }),
	script.Field("name: str", "Its own name, or else its definition's.", func(h held) any { return h.name }),
	script.Field("id: str", "The id of a unique item, or None.", func(h held) any { return textOrNone(h.Instance.ID) }),
	script.Field("worn: bool", "Whether it is worn.", func(h held) any { return h.Slot.Worn() }),
	{Signature: "data: dict", Doc: "A unique item's data.", Do: func(h held, _ script.Args) (any, error) {
		return starlark.Call(new(starlark.Thread), json.Module.Members["decode"], starlark.Tuple{starlark.String(cmp.Or(h.Instance.Data, "{}"))}, nil)
	}},
}}

func (p *player) heldItems(item string) (any, error) {
	stacks := slices.DeleteFunc(slices.Clone(p.self().Belongings.Holdings.Stacks), func(s rules.Stack) bool { return item != "" && !strings.EqualFold(s.Item, item) })
	return listOf(stacks, func(s rules.Stack) starlark.Value {
		return heldClass.New(held{s, p.itemName(s.Item, s.Instance.Data.Traits().Name)})
	}), nil
}
