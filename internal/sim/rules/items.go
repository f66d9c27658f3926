package rules

import (
	"fmt"
	"slices"
)

// Coins is the item that prices are paid in, unless they name another. Every world has it.
const Coins = "coins"

// MaxCount bounds a stack, a purse and a price. It fits 32 bits on the wire, and the product of two counts fits 64.
// A change that would exceed it is refused.
const MaxCount = 2_000_000_000

// Slot is a numbered place in a holder, with room for one stack.
type Slot uint32

// The slots with a meaning, numbered as on the wire and in the store.
const (
	AnySlot Slot = iota // In a Move: wherever in the purse or the bag.
	PurseSlot
	WeaponSlot
	HeadSlot
	BodySlot
	LegsSlot
	FeetSlot
	HandsSlot
	ShieldSlot
	TrinketSlot
	FirstBagSlot Slot = 16
)

// WornSlotNames names the slots from WeaponSlot on, as data files do, unless the world names its own.
var WornSlotNames = []string{"weapon", "head", "body", "legs", "feet", "hands", "shield", "trinket"}

// Worn reports whether the slot is for equipment.
func (s Slot) Worn() bool { return s >= WeaponSlot && s < FirstBagSlot }

// Item defines a kind of item. Items of one kind are identical, unless they are instances.
type Item struct {
	ID          string           `json:"id"                    toml:"id"`
	Name        string           `json:"name"                  toml:"name"`
	Description string           `json:"description,omitempty" toml:"description"`
	Icon        string           `json:"icon,omitempty"        toml:"icon"`
	Stack       int64            `json:"stack"                 toml:"stack"`    // How many fit in a slot.
	Value       int64            `json:"value"                 toml:"value"`    // What a merchant pays. Zero: none will buy it.
	Currency    string           `json:"currency,omitempty"    toml:"currency"` // The item that Value is in. Empty means coins.
	Slot        string           `json:"slot,omitempty"        toml:"slot"`     // One of WornSlotNames, for equipment.
	Layer       string           `json:"layer,omitempty"       toml:"layer"`    // The wardrobe layer that shows it worn.
	Stats       Stats            `json:"stats,omitzero"        toml:"stats"`
	OwnStats    map[string]int32 `json:"own_stats,omitempty"   toml:"own_stats"`
	Classes     []string         `json:"classes,omitempty"     toml:"classes"` // Who may wear or use it. None: all.
	Level       int32            `json:"level,omitempty"       toml:"level"`
	Restores    Restores         `json:"restores,omitzero"     toml:"restores"`
	// Cooldown is the seconds for which a use keeps every item of its CooldownGroup from being used.
	Cooldown      float64 `json:"-"                        toml:"cooldown"`
	CooldownMS    int64   `json:"cooldown_ms,omitempty"    toml:"-"`
	CooldownGroup string  `json:"cooldown_group,omitempty" toml:"cooldown_group"` // Its own id, if it has a cooldown and names none.
	// WorldSlots are the names that Slot is one of. Nil means WornSlotNames.
	WorldSlots []string `json:"-" toml:"-"`
}

// Restores is what using up an item gives back.
type Restores struct {
	Health int32 `json:"health" toml:"health"`
	Mana   int32 `json:"mana"   toml:"mana"`
}

// WornIn returns the slot that the item is worn in, or AnySlot.
func (it *Item) WornIn() Slot {
	names := it.WorldSlots
	if names == nil {
		names = WornSlotNames
	}
	if i := slices.Index(names, it.Slot); i >= 0 {
		return WeaponSlot + Slot(i)
	}
	return AnySlot
}

// Wearer is the class and level that an item's requirements are checked against.
type Wearer struct {
	Class string
	Level int32
}

// Allows returns an error if who may not wear or use the item.
func (it *Item) Allows(who Wearer) error {
	if len(it.Classes) > 0 && !slices.Contains(it.Classes, who.Class) {
		return ErrWrongClass
	}
	if who.Level < it.Level {
		return ErrLevelTooLow
	}
	return nil
}

// Catalog holds a world's items by id. A holder may have items that are not in
// it, because their definition was removed: they can be moved, and nothing else.
type Catalog map[string]*Item

// Move returns a move of an item that respects its stack size.
func (c Catalog) Move(q Quantity, from, to Place) Move {
	perSlot := q.Count // An unknown item's stacks stay as they are.
	if it := c[q.Item]; it != nil {
		perSlot = it.Stack
	}
	return Move{Quantity: q, From: from, To: to, PerSlot: perSlot}
}

// Moves returns a move for each quantity.
func (c Catalog) Moves(all []Quantity, from, to Place) []Move {
	moves := make([]Move, len(all))
	for i, q := range all {
		moves[i] = c.Move(q, from, to)
	}
	return moves
}

// Outfit returns the sum of the stats of some worn items, and their wardrobe layers.
func (c Catalog) Outfit(worn []string) (bonus Stats, layers []string) {
	for _, id := range worn {
		it := c[id]
		if it == nil {
			continue
		}
		bonus = bonus.Add(it.Stats)
		if it.Layer != "" {
			layers = append(layers, it.Layer)
		}
	}
	return bonus, layers
}

// Quantity is an item and a count. The count of an instance is 1.
type Quantity struct {
	Item     string   `json:"item"  toml:"item"`
	Count    int64    `json:"count" toml:"count"`
	Instance Instance `json:"instance,omitzero" toml:"-"`
}

func (q Quantity) String() string { return fmt.Sprintf("%d %s", q.Count, q.Item) }

// Valid reports whether the count is one that a stack can have.
func (q Quantity) Valid() bool {
	return q.Count == 1 || q.Count > 1 && q.Count <= MaxCount && q.Instance.ID == ""
}
