package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

const (
	defaultHolderSlots = 100
	// maxHolderSlots is that of the largest bag.
	maxHolderSlots = 500
)

// A holderRef is the player's bag, or one of the scripts' holders.
type holderRef struct {
	*run
	holder rules.Holder
}

// inventoryMembers are those that a player and a holder share.
var inventoryMembers = []Member[holderRef]{
	{"count(item: str) -> int", "How many it has. Unique items count, and worn items do not.", holderRef.countItem},
	{"fits(item: str, count: int = 1) -> bool", "Whether it has room for these as well.", holderRef.fits},
	{"give(item: str, count: int = 1, data: dict = None) -> Item",
		"Creates items. If they do not fit, the whole call is refused. With `data`, each is a unique item, and the last one is returned.", holderRef.giveItems},
	{"take(item: Any, count: int = None)",
		"Destroys items. `item` is an Item, by default its whole stack, or an id, by default one of it. If they are not there, the whole call is refused.", holderRef.take},
	{"move(to: Any, item: Any = None, count: int = None)",
		"Moves items to `to`, which is the player or a Holder. `item` and `count` are as for `take`. Without an item, it moves all that is not worn.", holderRef.move},
	{"items(item: str = None) -> list[Item]", "Its stacks, or those of one id, in the order of their slots. Coins are among them.", holderRef.list},
	{"item(ref: str) -> Item", "The Item with a `ref`, or None.", holderRef.find},
}

var holderClass = Class[holderRef]{Name: "Holder", Doc: "A stored inventory that scripts own."}

func init() {
	addClass(&holderClass, "")
	for _, m := range inventoryMembers {
		do := func(h holderRef, args Args) (any, error) {
			if err := h.catchUp(); err != nil {
				return nil, err
			}
			return m.Do(h, args)
		}
		holderClass.add(Member[holderRef]{m.Signature, m.Doc, do})
		playerClass.add(Member[*run]{m.Signature, m.Doc, func(r *run, args Args) (any, error) { return do(r.ownBag(), args) }})
	}
	playerClass.add(
		Member[*run]{"gear: dict", "The id of the item in each slot that has one.", (*run).gear},
		Member[*run]{"worn(slot: str) -> Item", "What it wears in a slot, or None.", (*run).worn},
		Member[*run]{"bag: dict", "The count of each item in the bag and purse.", (*run).bag},
	)
	addToHosts(Member[*run]{"holder(name: str, owner: int = 0, slots: int = 100) -> Holder",
		"The holder with a name and an owner, which is a character's id or 0. Each starts empty. Coins take no slot.", (*run).openHolder})
	lintArgument("fits", ItemKind)
}

func (r *run) ownBag() holderRef {
	r.held(r.Player.Bag.Holder)
	return holderRef{r, r.Player.Bag.Holder}
}

func (r *run) openHolder(args Args) (any, error) {
	var name rowKey
	var owner uint32
	slots := int64(defaultHolderSlots)
	if err := args.Into(&name, &owner, &slots); err != nil {
		return nil, err
	} else if err := inRange("slots", slots, 0, maxHolderSlots); err != nil {
		return nil, err
	}
	holder := rules.ScriptHolder(owner, r.callerPackage(), string(name))
	if r.held(holder) == nil {
		answer, err := r.lookUp(rules.Question{Kind: rules.LookUpHolder, Key: string(holder)})
		if err != nil {
			return nil, err
		}
		stored := rules.Holdings{Holder: holder, Version: answer.Version, Stacks: answer.Stacks}
		r.items.before, r.items.after = append(r.items.before, stored), append(r.items.after, stored)
	}
	before := rules.Find(r.items.before, holder)
	before.Slots = max(before.Slots, int(slots))
	r.held(holder).Slots = before.Slots
	return holderClass.New(holderRef{r, holder}), nil
}

func (h holderRef) countItem(args Args) (any, error) {
	item, err := h.name(ItemKind, args)
	return h.held(h.holder).Carried(item), err
}

func (h holderRef) fits(args Args) (_ any, err error) {
	q, held := rules.Quantity{Count: 1}, *h.held(h.holder)
	q.Item, err = h.name(ItemKind, args, &q.Count)
	if err = errors.Join(err, inRange("count", q.Count, 1, rules.MaxCount), h.pay(int64(len(held.Stacks))*valueBytes)); err != nil {
		return nil, err
	}
	_, refused := rules.Apply([]rules.Holdings{held}, []rules.Move{h.world.Items.Move(q, rules.Nowhere, h.holder.Anywhere())})
	return refused == nil, nil
}

func (h holderRef) giveItems(args Args) (_ any, err error) {
	q := rules.Quantity{Count: 1}
	var data *starlark.Dict
	q.Item, err = h.name(ItemKind, args, &q.Count, &data)
	if err = errors.Join(err, inRange("count", q.Count, 0, rules.MaxCount)); err != nil {
		return nil, err
	}
	last, err := h.give(h.holder, q, data)
	if err == nil {
		err = h.replan()
	}
	if err != nil || last == nil || last.now.ID == "" {
		return nil, err
	}
	return itemClass.New(&itemRef{h.run, h.holder, h.held(h.holder).WithID(last.now.ID), last}), nil
}

func (h holderRef) take(args Args) (any, error) {
	var what, count starlark.Value
	if err := args.Into(&what, &count); err != nil {
		return nil, err
	}
	return nil, h.send("", what, count)
}

func (h holderRef) move(args Args) (any, error) {
	var target, what, count starlark.Value
	if err := args.Into(&target, &what, &count); err != nil {
		return nil, err
	}
	to, ok := h.holderOf(target)
	switch {
	case !ok:
		return nil, fmt.Errorf("move: got a %s, want the player or a Holder", target.Type())
	case to.holder == h.holder:
		return nil, nil
	case what != nil:
		return nil, h.send(to.holder, what, count)
	}
	for _, s := range h.held(h.holder).Stacks {
		if s.Instance.ID != "" && !s.Slot.Worn() {
			h.pieceOf(h.holder, s).at = to.holder
		} else if !s.Slot.Worn() {
			h.transfer(h.holder, to.holder, s.Item, s.Count)
		}
	}
	return nil, h.replan()
}

func (r *run) holderOf(value starlark.Value) (holderRef, bool) {
	switch v := value.(type) {
	case *object[holderRef]:
		return v.self, true
	case *object[*run]:
		if v.class == &playerClass {
			return r.ownBag(), true
		}
	}
	return holderRef{}, false
}

// send moves an Item or an id to a holder, or with none destroys it. howMany may be nil.
func (h holderRef) send(to rules.Holder, what, howMany starlark.Value) (err error) {
	var found *itemRef
	var item string
	count := int64(1)
	if o, isItem := what.(*object[*itemRef]); isItem {
		found, item, count = o.self, o.self.stack.Item, o.self.stack.Count
	} else if id, isText := starlark.AsString(what); isText {
		item, err = h.known(ItemKind, id)
	} else {
		return fmt.Errorf("got a %s, want an Item or an item's id", what.Type())
	}
	most := int64(rules.MaxCount)
	if found != nil {
		most = count
	}
	if howMany != nil && starlark.AsInt(howMany, &count) != nil {
		return fmt.Errorf("the count is %s, and must be a whole number", howMany)
	}
	switch err = errors.Join(err, inRange("count", count, 0, most)); {
	case err != nil || count == 0:
		return err
	case found != nil && found.isSingle() && found.follow().at == h.holder:
		if found.piece.at = to; to != "" {
			err = h.sync(found.piece)
		}
	case found != nil && (found.isSingle() || found.holder != h.holder):
		return rules.ErrNotHeld.Refusal()
	default:
		h.transfer(h.holder, to, item, count)
	}
	if err != nil {
		return err
	}
	return h.replan()
}

func (h holderRef) itemAt(s rules.Stack) starlark.Value {
	return itemClass.New(&itemRef{run: h.run, holder: h.holder, stack: s})
}

func (h holderRef) list(args Args) (_ any, err error) {
	var only string
	if err = args.Into(&only); err == nil && only != "" {
		only, err = h.known(ItemKind, only)
	}
	var found []starlark.Value
	for _, s := range h.held(h.holder).Stacks {
		if only == "" || s.Item == only {
			found = append(found, h.itemAt(s))
		}
	}
	return starlark.NewList(found), err
}

func (h holderRef) find(args Args) (any, error) {
	var ref starlark.Value
	err := args.Into(&ref)
	text, _ := starlark.AsString(ref) // None finds nothing, which suits a form's field that is not set.
	return h.withRef(text), err
}

func (h holderRef) withRef(ref string) starlark.Value {
	for _, s := range h.held(h.holder).Stacks {
		if cmp.Or(s.Instance.ID, slotRef(s)) == ref {
			return h.itemAt(s)
		}
	}
	return starlark.None
}

func (r *run) worn(args Args) (any, error) {
	var name string
	if err := args.Into(&name); err != nil {
		return nil, err
	} else if err := r.among("slot", name, r.world.Slots); err != nil {
		return nil, err
	}
	bag := r.ownBag()
	if s := r.held(bag.holder).In(rules.WeaponSlot + rules.Slot(slices.Index(r.world.Slots, name))); s.Count > 0 {
		return bag.itemAt(s), nil
	}
	return nil, nil
}

func (r *run) gear(Args) (any, error) {
	var pairs []any
	for _, stack := range r.held(r.Player.Bag.Holder).Worn() {
		if i := int(stack.Slot - rules.WeaponSlot); i < len(r.world.Slots) {
			pairs = append(pairs, r.world.Slots[i], stack.Item)
		}
	}
	return r.newDict(pairs...)
}

func (r *run) bag(Args) (any, error) {
	counts := map[string]int64{}
	for _, stack := range r.held(r.Player.Bag.Holder).Stacks {
		if !stack.Slot.Worn() {
			counts[stack.Item] += stack.Count
		}
	}
	var pairs []any
	for _, item := range slices.Sorted(maps.Keys(counts)) {
		pairs = append(pairs, item, counts[item])
	}
	return r.newDict(pairs...)
}
