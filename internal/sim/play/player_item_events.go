package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// raiseItemEvents follows an item request that has committed.
func raiseItemEvents(t playerTurn, msg *wire.ItemRequest, done *rules.Transaction) {
	switch done.Reason {
	case "buy":
		raiseForGains(t, script.Buy, done)
	case "sell":
		t.Events.raise(t, script.Sell, msg.GetSell().GetItem(), msg.GetSell().GetItem(), msg.GetSell().GetCount())
	case "craft":
		raiseForGains(t, script.Craft, done)
	case "loot", "pick-up", "chest":
		raiseForGains(t, script.PickUp, done)
	case "recover":
		t.Hints.notice(t, script.Recovered)
	}
}

// raiseForGains raises an event for each item that a transaction has added to the bag.
func raiseForGains(t playerTurn, event script.Event, done *rules.Transaction) {
	if t.World().Scripts == nil || done == nil {
		return
	}
	for _, change := range rules.Changes(t.Belongings.Holdings.Holder, done.Moves) {
		if change.Count > 0 {
			t.Events.raise(t, event, change.Item, change.Item, change.Count)
		}
	}
}

// raiseGearEvents compares the items that were worn with those that are.
// A script cannot put anything on, so in its transaction a plain item has only become an instance.
func raiseGearEvents(t playerTurn, before, after []rules.Stack) {
	running := t.Tasks.current()
	byScript := running != nil && running.Job != nil
	added := slices.Clone(after)
	for _, was := range before {
		same := func(now rules.Stack) bool {
			return now.Item == was.Item && (byScript || now.Instance.ID == was.Instance.ID)
		}
		if i := slices.IndexFunc(added, same); i >= 0 {
			added = slices.Delete(added, i, i+1)
		} else {
			t.Events.raise(t, script.Unequip, was.Item, was.Item)
		}
	}
	for _, now := range added {
		t.Events.raise(t, script.Equip, now.Item, now.Item)
	}
}
