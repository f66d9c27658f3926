package bots

import (
	"context"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// exchange plays one side of a trade between two bots. It confirms once agree has accepted what the partner offers,
// and cancels if the bot cannot spare its own offer.
func (b *bot) exchange(ctx context.Context, partner uint32, offer *wire.Pick, invites bool, agree func(theirs goods) error) (done bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, tradeTimeout)
	defer cancel()
	earlier := b.Trade()
	var trade *wire.Trade
	await := func(holds func() bool) error {
		err := b.Until(ctx, func() bool {
			trade = b.Trade()
			return trade.GetPartner() == partner && holds() || trade != earlier && trade.GetState() >= wire.TradeState_TRADE_STATE_DONE
		})
		if err == nil && !holds() {
			return errInterrupted
		}
		return err
	}
	is := func(state wire.TradeState) func() bool { return func() bool { return trade.GetState() == state } }
	do := func(request *wire.ItemRequest) error {
		_, err := b.Do(ctx, request)
		return err
	}
	if !invites {
		if err := await(is(wire.TradeState_TRADE_STATE_INVITED)); err != nil {
			return false, err
		}
	}
	if err := do(client.TradeWith(partner)); err != nil {
		if partner == b.Self().ID { // The partner was chosen before a restart, which numbered the bodies anew.
			return false, errInterrupted
		}
		return false, err
	}
	if err := await(is(wire.TradeState_TRADE_STATE_OPEN)); err != nil {
		return false, err
	}
	if b.spare()[offer.GetItem()] < offer.GetCount() {
		return false, do(client.TradeCancel())
	}
	if err := do(client.TradeOffer(offer)); err != nil {
		return false, err
	}
	if err := await(func() bool {
		return trade.GetState() == wire.TradeState_TRADE_STATE_OPEN && len(trade.GetMine()) > 0 && len(trade.GetTheirs()) > 0
	}); err != nil {
		return false, err
	}
	if err := agree(goodsIn(trade.GetTheirs())); err != nil {
		return false, err
	}
	if err := do(client.TradeConfirm(trade)); err != nil {
		return false, err
	}
	// In a cluster the trade's receipt can be lost, but its final state always arrives.
	err = await(is(wire.TradeState_TRADE_STATE_DONE))
	return err == nil, err
}
