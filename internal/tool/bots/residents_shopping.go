package bots

import (
	"context"
	"slices"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// suits reports whether the resident may wear an item, and wears nothing of as high a level in its place.
func (r *resident) suits(id string) bool {
	item := r.world.Items[id]
	taken := slices.ContainsFunc(r.Inventory().GetStacks(), func(s *wire.Stack) bool {
		return s.GetSlot() == item.Slot && r.world.Items[s.GetItem()].Level >= item.Level
	})
	class := int(r.Self().GetType()) // A reload during this activity may have added the class.
	ofClass := len(item.Classes) == 0 || class < len(r.world.Classes) && slices.Contains(item.Classes, r.world.Classes[class].ID)
	return item.Slot != 0 && !taken && ofClass && item.Level <= r.Progress().GetLevel()
}

// getFitted has the smith or the merchant add something to what the resident wears.
func (r *resident) getFitted(ctx context.Context) error {
	r.fitted = true
	keeper, err := r.visit(ctx, []string{"smith", "merchant"}[r.dice.IntN(2)])
	if err != nil {
		return err
	}
	var choices []*wire.ItemRequest
	for _, recipe := range r.world.Recipes {
		if recipe.Book == keeper.GetId() && r.canSpare(recipe) && len(recipe.Makes) > 0 && r.suits(recipe.Makes[0].Item) {
			choices = append(choices, client.Craft(keeper.GetBody(), recipe.ID))
		}
	}
	for _, ware := range r.affordable(keeper) {
		if r.suits(ware.Item) {
			choices = append(choices, client.Buy(keeper.GetBody(), client.Some(1, ware.Item)))
		}
	}
	if len(choices) > 0 {
		_, err = r.Do(ctx, choices[r.dice.IntN(len(choices))])
	}
	if err != nil {
		return err
	}
	return r.dress(ctx)
}

// dress puts on whatever in the bag suits the resident.
func (r *resident) dress(ctx context.Context) error {
	for _, stack := range r.carried() {
		if r.suits(stack.GetItem()) {
			if _, err := r.Do(ctx, client.Arrange(client.Whole(stack), r.world.Items[stack.GetItem()].Slot)); err != nil {
				return err
			}
		}
	}
	return nil
}

// surplus returns a stack that the resident would part with, or nil. It keeps what heals.
func (r *resident) surplus() *wire.Stack {
	stacks := slices.DeleteFunc(r.carried(), func(s *wire.Stack) bool {
		item := r.world.Items[s.GetItem()]
		return item.Value == 0 || item.Restores.Health > 0 || s.GetInstance().GetBound()
	})
	if len(stacks) == 0 {
		return nil
	}
	return stacks[r.dice.IntN(len(stacks))]
}

func (r *resident) hasRoom() bool { return 2*len(r.carried()) <= int(r.Inventory().GetBagSlots()) }

// affordable leaves half of any limited stock for people.
func (r *resident) affordable(merchant *wire.Container) []client.Ware {
	left := goodsIn(merchant.GetStacks())
	return slices.DeleteFunc(slices.Clone(r.world.Shops[merchant.GetId()].Wares), func(ware client.Ware) bool {
		return ware.Price > r.Holds(client.Coins) || ware.Stock > 0 && 2*(left[ware.Item]-1) < ware.Stock
	})
}

// goShopping sells one thing, or enough to make room for a hunt, and buys another.
func (r *resident) goShopping(ctx context.Context) error {
	merchant, err := r.visit(ctx, "merchant")
	for stack := r.surplus(); err == nil && stack != nil; stack = r.surplus() {
		if _, err = r.Do(ctx, client.Sell(merchant.GetBody(), client.Whole(stack))); r.hasRoom() {
			break
		}
	}
	if wares := r.affordable(merchant); err == nil && len(wares) > 0 {
		_, err = r.Do(ctx, client.Buy(merchant.GetBody(), client.Some(1, wares[r.dice.IntN(len(wares))].Item)))
	}
	return err
}
