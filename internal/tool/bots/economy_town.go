package bots

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const (
	// dealsPerVisit keeps transactions in flight for a good share of a bot's time.
	dealsPerVisit = 10
	// dearestWare leaves a bot the coins for its other chores.
	dearestWare = 8
	// partnerWait is how many rounds at the warehouse a bot waits for another to trade with.
	partnerWait = 4
	// tradeTimeout ends the wait for a partner who was cut off.
	tradeTimeout = 10 * time.Second
)

func (t *trader) visitInTown(ctx context.Context, class string) (*wire.Container, error) {
	if err := t.goHome(ctx); err != nil {
		return nil, err
	}
	return t.visit(ctx, class)
}

// pick chooses one of some goods' items, or "" if there are none.
func (t *trader) pick(from goods) string {
	if len(from) == 0 {
		return ""
	}
	return slices.Sorted(maps.Keys(from))[t.dice.IntN(len(from))]
}

// shop sells what clutters the bag and some of the rest, and buys cheap things.
func (t *trader) shop(ctx context.Context) error {
	merchant, err := t.visitInTown(ctx, "merchant")
	if err != nil {
		return err
	}
	for _, stack := range t.carried() {
		item := t.world.Items[stack.GetItem()]
		if item.Value > 0 && (item.Stack == 1 || t.dice.IntN(2) == 0) {
			sale := client.Sell(merchant.GetBody(), client.Some(1, item.ID))
			if err := t.transact(sale, "sell", goods{item.ID: -1, client.Coins: item.Value}); err != nil {
				return err
			}
		}
	}
	wares := t.world.Shops[merchant.GetId()].Wares
	for _, i := range t.dice.Perm(len(wares)) {
		if ware := wares[i]; ware.Price <= min(dearestWare, t.Holds(client.Coins)/3) {
			purchase := client.Buy(merchant.GetBody(), client.Some(1, ware.Item))
			if err := t.transact(purchase, "buy", goods{ware.Item: 1, client.Coins: -ware.Price}); err != nil {
				return err
			}
		}
	}
	return nil
}

// craft has the smith follow each recipe that the bot can spare the parts for.
func (t *trader) craft(ctx context.Context) error {
	smith, err := t.visitInTown(ctx, "smith")
	if err != nil {
		return err
	}
	for _, recipe := range t.world.Recipes {
		changes := goods{}
		for _, part := range recipe.Takes {
			changes.add(goods{part.Item: part.Count}, -1)
		}
		for _, made := range recipe.Makes {
			changes.add(goods{made.Item: made.Count}, 1)
		}
		if recipe.Book == smith.GetId() && t.canSpare(recipe) {
			if err := t.transact(client.Craft(smith.GetBody(), recipe.ID), "craft", changes); err != nil {
				return err
			}
		}
	}
	return nil
}

// store moves things into the warehouse and out of it.
func (t *trader) store(ctx context.Context) error {
	warehouse, err := t.visitInTown(ctx, "warehouse")
	if err != nil {
		return err
	}
	stored := goodsIn(warehouse.GetStacks())
	for range dealsPerVisit {
		from, sign, reason, request := t.spare(), int64(-1), forDeposit, client.Deposit
		if len(stored) > 0 && t.dice.IntN(2) == 0 {
			from, sign, reason, request = stored, 1, forWithdraw, client.Take
		}
		item := t.pick(from)
		if item == "" {
			continue
		}
		count := 1 + t.dice.Int64N((from[item]+1)/2)
		changes := goods{item: sign * count}
		if err := t.transact(request(warehouse.GetBody(), client.Some(count, item)), reason, changes); err != nil {
			return err
		}
		stored.add(changes, -1)
	}
	return nil
}

func (t *trader) rest(ctx context.Context) error { return Pause(ctx, between(t.dice, 0, time.Second)) }

// A bargain pairs two bots for a trade. They learn everything else from the server.
type bargain struct {
	key    uint64
	seller uint32
	buyer  chan uint32
}

// trade finds a partner at the warehouse, and uses the warehouse while it waits.
func (t *trader) trade(ctx context.Context) error {
	if _, err := t.visitInTown(ctx, "warehouse"); err != nil {
		return err
	}
	for range partnerWait {
		mine := &bargain{key: rand.Uint64(), seller: t.Self().ID, buyer: make(chan uint32, 1)}
		select {
		case t.market <- mine:
			return t.swap(ctx, mine.key, <-mine.buyer, t.pick(goodsIn(t.carried())), true)
		case theirs := <-t.market:
			theirs.buyer <- t.Self().ID
			return t.swap(ctx, theirs.key, theirs.seller, client.Coins, false)
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := t.store(ctx); err != nil {
			return err
		}
	}
	return nil
}

// swap offers one of an item, if the bot has it, and agrees to what the partner offers.
func (t *trader) swap(ctx context.Context, key uint64, partner uint32, item string, invites bool) error {
	asked := note{Key: key, Reason: forTrade}
	done, err := t.exchange(ctx, partner, client.Some(1, item), invites, func(theirs goods) error {
		asked.Items = theirs.add(goods{item: 1}, -1)
		return t.note(saysAsked, asked)
	})
	if !done {
		return err
	}
	return t.confirm(asked)
}
