package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func init() { actor.Register(actor.Types{"inspect_gear": inspectGear{}}) }

// maxPiles bounds the bodies that one player can litter a zone with. Another
// drop is refused until one of its piles would have decayed.
const maxPiles = 48

func (*inventory) request(t playerTurn, request uint32, msg *wire.ItemRequest) *refusal.Error {
	switch {
	case msg.GetKey() == 0:
		return refusal.New(string(rules.ErrBadRequest), "An item request needs a key.")
	case t.Tasks.isFull():
		return rules.ErrItemsBusy.Refusal()
	}
	t.Tasks.Waiting = append(t.Tasks.Waiting, task{
		ID: rules.RequestID(t.ID, msg.Key), Request: request, Message: space.Wire[*wire.ItemRequest]{Msg: msg},
		PendingAt: t.Now() + pendingAfter,
	})
	return nil
}

// start sets an item request going, or says why not. The request ends in taskQueue.finish.
func (v *inventory) start(t playerTurn, k *task) error {
	msg := k.Message.Msg
	if slices.Contains(t.Belongings.Done, k.ID) {
		return rules.ErrRepeated
	}
	switch kind := msg.Kind.(type) {
	case *wire.ItemRequest_Inspect:
		return v.startInspection(t, k)
	case *wire.ItemRequest_Allow:
		emit(t.Tx, AllowLooting{Task: k.ID, Owner: t.sessionRef(), Name: kind.Allow.GetName(), Revoke: kind.Allow.GetRevoke()})
		return nil
	}
	if t.Combat.isDead() {
		return rules.ErrWhileDead
	}
	switch msg.Kind.(type) {
	case *wire.ItemRequest_TradeWith, *wire.ItemRequest_TradeOffer, *wire.ItemRequest_TradeConfirm, *wire.ItemRequest_TradeCancel:
		return t.Trade.start(t, k)
	}
	if t.Trade.locksBag() {
		return rules.ErrTrading
	}
	switch msg.Kind.(type) {
	case nil:
		return rules.ErrBadRequest
	case *wire.ItemRequest_Arrange, *wire.ItemRequest_Use, *wire.ItemRequest_Drop:
		return v.startInBag(t, k)
	default:
		return v.startAtContainer(t, k)
	}
}

// startInBag is for the requests that concern no other actor.
func (v *inventory) startInBag(t playerTurn, k *task) (err error) {
	bag := v.bag(t)
	change := rules.Transaction{ID: k.ID, Sessions: []rules.SessionRef{t.sessionRef()}}
	holdings := []rules.Holdings{bag.Holdings}
	switch kind := k.Message.Msg.Kind.(type) {
	case *wire.ItemRequest_Arrange:
		change.Reason = "arrange"
		change.Moves, err = bag.Arrange(picked(kind.Arrange.GetFrom()), rules.Slot(kind.Arrange.GetTo()))
	case *wire.ItemRequest_Use:
		if why := t.Combat.ItemCooldowns.check(t.Tx, bag.Items[kind.Use.GetItem()]); why != nil {
			return why
		}
		if t.World().Scripts.Handles(script.Use, kind.Use.GetItem()) {
			return t.Script.startUse(t, k, picked(kind.Use))
		}
		change.Reason = "use"
		if change.Moves, err = bag.Use(picked(kind.Use)); err == nil && t.Combat.wouldWaste(t, bag.Items[kind.Use.Item].Restores) {
			err = rules.ErrNotNeeded
		}
	case *wire.ItemRequest_Drop:
		pile := rules.Holdings{Holder: rules.Holder(rules.PileKind + ":" + k.ID), Slots: bag.Slots}
		holdings = append(holdings, pile)
		change.Reason, change.Moves = "drop", []rules.Move{bag.Give(pile.Holder, picked(kind.Drop))}
		v.Piles = slices.DeleteFunc(v.Piles, func(decays actor.Tick) bool { return decays <= t.Now() })
		if len(v.Piles) >= maxPiles {
			err = rules.ErrLittered
		} else if why := t.Script.check(t, script.BeforeDrop, kind.Drop.GetItem(), kind.Drop.GetItem(), kind.Drop.GetCount()); why != nil {
			err = why
		}
	}
	if err == nil {
		err = change.Validate(holdings...)
	}
	if err == nil {
		t.commit(Commit{Transaction: change})
	}
	return err
}

func (v *inventory) startAtContainer(t playerTurn, k *task) error {
	body, err := t.inReach(space.BodyID(k.Message.Msg.Body))
	if err != nil {
		return err
	}
	container, fixture, msg := containerOf(t.Tx, body.ID), fixtureOf(t.Tx, body.ID), k.Message.Msg
	switch {
	case container == 0:
		return rules.ErrBadRequest
	case msg.GetRest() != nil && v.wouldWasteRest(t, fixture):
		return rules.ErrNotNeeded
	case fixture != nil && fixture.Shop != nil && (msg.GetBuy() != nil || msg.GetSell() != nil):
		return startDeal(t, k, container, fixture)
	}
	sendToContainer(t.Tx, container, newObjectRequest(t, k))
	return nil
}

// wouldWasteRest leaves it to the fixture to refuse a player who cannot pay, or a rest that is not on offer.
func (*inventory) wouldWasteRest(t playerTurn, f *content.Fixture) bool {
	pays := f != nil && f.Class == content.TavernClass && f.Price > 0 && f.Price <= t.Belongings.Holdings.Carried(rules.Coins)
	return pays && t.Combat.wouldWaste(t, rules.Restores{Health: 1, Mana: 1})
}

// paidFor does the rest of what a request asked for, once its transaction has committed.
func (v *inventory) paidFor(t playerTurn, msg *wire.ItemRequest, m *Committed) {
	v.rememberDone(t, m.Transaction.ID)
	raiseItemEvents(t, msg, &m.Transaction)
	switch kind := msg.Kind.(type) {
	case *wire.ItemRequest_Use:
		item := t.World().Items[kind.Use.Item]
		t.Combat.restore(t, item.Restores.Health, item.Restores.Mana)
		t.Combat.ItemCooldowns.start(t, item)
	case *wire.ItemRequest_Rest:
		t.Combat.restore(t, rules.MaxStat, rules.MaxStat)
	case *wire.ItemRequest_Drop:
		v.Piles = append(v.Piles, t.Now()+ticksIn(t.World().ItemRules.LootDecay))
		sendToGround(t.Tx, groundAt(t.Zone(), t.Pos), pile{Contents: m.Outcome.Holdings[1], At: t.Pos})
	}
}

func (*inventory) startInspection(t playerTurn, k *task) error {
	body := t.seen(space.BodyID(k.Message.Msg.Body))
	if body == nil {
		return rules.ErrGone
	}
	other := playerOf(t.Tx, body.ID)
	if other == 0 {
		return rules.ErrBadRequest
	}
	k.delegate(t.Tx)
	sendToPlayer(t.Tx, other, inspectGear{Task: k.ID, ReplyTo: t.address()})
	return nil
}

// inspectGear asks a player what it wears.
type inspectGear struct {
	Task    string
	ReplyTo PlayerID
}

func (m *inspectGear) toPlayer(t playerTurn) {
	gear := &wire.Gear{Body: uint32(t.Anchor.Body), Worn: wireStacks(t.Belongings.Holdings.Worn())}
	showTo(t.Tx, m.ReplyTo, itemEvent(&wire.ItemEvent{Kind: &wire.ItemEvent_Gear{Gear: gear}}))
	sendToPlayer(t.Tx, m.ReplyTo, taskAnswer{Task: m.Task})
}
