package script

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

const (
	// maxInstanceData bounds a stack's row, and what a full bag takes in a frame.
	maxInstanceData    = 1024
	maxInstanceName    = 64
	maxDescriptionText = 300
)

// An itemRef is a stack as a script has found it.
type itemRef struct {
	*run
	holder rules.Holder
	stack  rules.Stack
	piece  *piece // Set once the plan follows it.
}

var itemClass = Class[*itemRef]{Name: "Item", Doc: "A stack in a bag or a holder, or one unique item. To keep one after the call, keep its `ref`.", Members: []Member[*itemRef]{
	Field("type: str", "The id of its definition.", func(it *itemRef) any { return it.stack.Item }),
	Field("count: int", "How many the stack had when it was found.", func(it *itemRef) any { return it.stack.Count }),
	{"name: str", "The `name` in its data, or else its definition's, in the player's language.", func(it *itemRef, _ Args) (any, error) {
		now, err := it.instance()
		return cmp.Or(now.Data.Traits().Name, it.run.catalog().Text(it.definition().Name)), err
	}},
	{"source_name: str", "The same, untranslated. Store this one where other players will read it.", func(it *itemRef, _ Args) (any, error) {
		now, err := it.instance()
		return cmp.Or(now.Data.Traits().Name, it.definition().Name), err
	}},
	Field("value: int", "What a merchant pays for one.", func(it *itemRef) any { return it.definition().Value }),
	Field("slot: str", "The slot that it can be worn in, or None.", func(it *itemRef) any { return textOrNone(it.definition().Slot) }),
	Field("worn: bool", "Whether it is being worn.", func(it *itemRef) any { return it.stack.Slot.Worn() }),
	{"id: str", "The id of a unique item, which never changes. None for a plain item.", func(it *itemRef, _ Args) (any, error) {
		now, err := it.instance()
		return textOrNone(now.ID), err
	}},
	{"data: dict", "Its stored data. Adding any makes the item unique. For an item that stacks, it is empty and cannot be changed.", (*itemRef).data},
	{"ref: str", "The reference to pass to `item`. It finds a unique item anywhere in the same holder, and a plain stack only while that stays in its slot.",
		func(it *itemRef, _ Args) (any, error) {
			now, err := it.instance()
			return cmp.Or(now.ID, slotRef(it.stack)), err
		}},
}}

func init() {
	addClass(&itemClass, "used")
	addArgument(func(r *run, call *Call) starlark.Value {
		if call.Item == "" {
			return nil
		}
		return r.ownBag().withRef(call.Item)
	})
}

// ItemRef returns the ref of a pick that the holdings have.
func ItemRef(held rules.Holdings, pick rules.Stack) string {
	found, _ := held.Identify(pick)
	s := found[0]
	for _, other := range held.Stacks {
		if found[0].Slot == rules.AnySlot && other.Item == s.Item && other.Instance == s.Instance && !other.Slot.Worn() {
			s.Slot = other.Slot
		}
	}
	return cmp.Or(s.Instance.ID, slotRef(s))
}

func textOrNone(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func slotRef(s rules.Stack) string { return strconv.Itoa(int(s.Slot)) + "/" + s.Item }

// definition stands in for one that the world has lost.
func (it *itemRef) definition() *rules.Item {
	return cmp.Or(it.world.Items[it.stack.Item], &rules.Item{Name: it.stack.Item})
}

// isSingle reports whether it is an instance, or can become one.
func (it *itemRef) isSingle() bool {
	return it.stack.Instance.ID != "" || it.stack.Count == 1 && (it.definition().Stack == 1 || it.stack.Slot.Worn())
}

func (it *itemRef) follow() *piece {
	if it.piece == nil {
		it.piece = it.pieceOf(it.holder, it.stack)
	}
	return it.piece
}

func (it *itemRef) instance() (rules.Instance, error) {
	if !it.isSingle() {
		return rules.Instance{}, nil
	}
	err := it.sync(it.follow())
	return it.piece.now, err
}

func (it *itemRef) data(Args) (any, error) {
	if !it.isSingle() {
		none := starlark.NewDict(0)
		none.Freeze()
		return none, nil
	}
	p := it.follow()
	if p.dict == nil {
		value, err := it.decode([]byte(cmp.Or(p.now.Data, "{}")))
		if p.dict, _ = value.(*starlark.Dict); p.dict == nil {
			return nil, errors.Join(fmt.Errorf("the data of the item %s cannot be read", p.now.ID), err)
		}
	}
	return p.dict, nil
}

// sync takes what the script has put in a piece's dict.
func (r *run) sync(p *piece) error {
	if p.dict == nil || p.dict.Len() == 0 && p.now.ID == "" {
		return nil
	}
	data, err := r.encode(p.dict, maxInstanceData)
	if err == nil && rules.JSON(data) != p.now.Data {
		err = r.checkTraits(data)
	}
	if err != nil {
		return fmt.Errorf("the data of a %s: %w", p.was.Item, err)
	}
	if p.now.Data = rules.JSON(data); p.now.ID == "" {
		p.now.ID, r.items.outdated = r.newID(), true
	}
	return nil
}

var colourPattern = regexp.MustCompile(`^(#[0-9a-fA-F]{6})?$`)

func (r *run) checkTraits(data []byte) error {
	var t rules.Traits
	if err := json.Unmarshal(data, &t); err != nil {
		return errors.New("name, description and colour must be texts, bound and broken True or False, and stats a dict of whole numbers")
	}
	problems := []error{
		inRange("the length of the name", int64(utf8.RuneCountInString(t.Name)), 0, maxInstanceName),
		inRange("the length of the description", int64(utf8.RuneCountInString(t.Description)), 0, maxDescriptionText),
	}
	if !colourPattern.MatchString(t.Colour) {
		problems = append(problems, fmt.Errorf("the colour is %q, and must be like \"#40c0ff\"", t.Colour))
	}
	for _, stat := range slices.Sorted(maps.Keys(t.Stats)) {
		if stat == SpeedBonus {
			return errors.New("an item cannot change speed")
		}
		problems = append(problems, r.among(string(StatKind), stat, r.world.Names[StatKind]), inRange(stat, t.Stats[stat], -rules.MaxStat, rules.MaxStat))
	}
	return errors.Join(problems...)
}
