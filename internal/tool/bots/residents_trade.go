package bots

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// Residents ask and pay between these multiples of what a merchant would give.
const (
	leastMarkup = 2
	mostMarkup  = 3
)

// buyout finds the price in the text of a listing of the stock package "market".
var buyout = regexp.MustCompile(`Buy-out: (\d+)`)

// barter sells one thing to another resident, face to face.
func (r *resident) barter(ctx context.Context) error {
	stack := r.surplus()
	if stack == nil {
		return nil
	}
	seller, price := r.Self().ID, leastMarkup*r.world.Items[stack.GetItem()].Value
	buyer, came := r.ask(ctx, func(ctx context.Context, guest *resident) error {
		if err := guest.Approach(ctx, seller, armsLength); err != nil {
			return err
		}
		return guest.tradeWith(ctx, seller, client.Some(price, client.Coins), true)
	})
	if !came {
		return nil
	}
	ware := client.Whole(stack)
	ware.Count = 1
	return r.tradeWith(ctx, buyer.ID, ware, false)
}

// tradeWith leaves no trade open, as that would lock the bag.
func (r *resident) tradeWith(ctx context.Context, partner uint32, offer *wire.Pick, invites bool) error {
	done, err := r.exchange(ctx, partner, offer, invites, func(goods) error { return nil })
	if !done {
		_, _ = r.Do(ctx, client.TradeCancel()) // Refused if there is none.
	}
	return err
}

// goToMarket collects what the market has paid, lists something and buys something. It uses the windows of the stock
// packages "mail" and "market", as a player does.
func (r *resident) goToMarket(ctx context.Context) error {
	if err := r.inWindow(ctx, "Mail", r.collectMail); err != nil {
		return err
	}
	if err := r.inWindow(ctx, "Market", r.listSurplus); err != nil {
		return err
	}
	if r.dice.IntN(2) == 0 || !r.hasRoom() { // Residents list more than they buy, so that the market fills.
		return nil
	}
	return r.inWindow(ctx, "Market", r.buyListing)
}

// inWindow opens the window of a menu for as long as use takes. It does nothing in a world without that menu.
func (r *resident) inWindow(ctx context.Context, title string, use func(ctx context.Context, window string) error) error {
	menus := r.world.Scripts.Menus
	i := slices.IndexFunc(menus, func(m client.Menu) bool { return m.Title == title })
	if i < 0 {
		return nil
	}
	if err := r.OpenWindow(ctx, menus[i].ID); err != nil {
		return err
	}
	defer func() { _ = r.CloseWindow(ctx, menus[i].ID) }()
	return use(ctx, menus[i].ID)
}

// widget returns the first widget of a window that match accepts, or nil.
func (r *resident) widget(window string, match func(*wire.Widget) bool) *wire.Widget {
	for w := range client.AllWidgets(r.Window(window).GetWidgets()) {
		if match(w) {
			return w
		}
	}
	return nil
}

// pressButton does nothing if the button is absent or disabled.
func (r *resident) pressButton(ctx context.Context, window, label string, inputs map[string]string) error {
	button := client.Labelled(r.Window(window).GetWidgets(), label)
	if button == nil {
		return nil
	}
	return r.Press(ctx, window, button, inputs)
}

func (r *resident) collectMail(ctx context.Context, window string) error {
	if err := r.pressButton(ctx, window, "Take all", nil); err != nil {
		return err
	}
	return r.pressButton(ctx, window, "Clear read letters", nil)
}

func (r *resident) listSurplus(ctx context.Context, window string) error {
	stack := r.surplus()
	if stack == nil {
		return nil
	}
	tabs := r.widget(window, func(w *wire.Widget) bool { return w.GetName() == "tab" })
	if err := r.Press(ctx, window, tabs, map[string]string{"tab": "sell"}); err != nil {
		return err
	}
	cell := r.widget(window, func(w *wire.Widget) bool {
		shown := w.GetItem()
		return shown.GetItem() == stack.GetItem() && shown.GetCount() == stack.GetCount() && shown.GetInstance().GetId() == stack.GetInstance().GetId()
	})
	if err := r.Press(ctx, window, cell, nil); err != nil {
		return err
	}
	worth := r.worth(stack)
	price := leastMarkup*worth + r.dice.Int64N((mostMarkup-leastMarkup)*worth+1)
	return r.pressButton(ctx, window, "List for sale", map[string]string{"buyout": strconv.FormatInt(price, 10)})
}

// buyListing buys the newest listing that is fairly priced, whether a person's or a resident's.
func (r *resident) buyListing(ctx context.Context, window string) error {
	if err := r.pressButton(ctx, window, "Search", map[string]string{"order": "newest"}); err != nil {
		return err
	}
	for line := range client.AllWidgets(r.Window(window).GetWidgets()) {
		for _, cell := range line.GetChildren() {
			asked := buyout.FindStringSubmatch(cell.GetText())
			if cell.GetItem() == nil || asked == nil {
				continue
			}
			price, err := strconv.ParseInt(asked[1], 10, 64)
			buy := client.Labelled(line.GetChildren(), "Buy now")
			if err == nil && buy != nil && price <= min(mostMarkup*r.worth(cell.GetItem()), r.Holds(client.Coins)) {
				return r.Press(ctx, window, buy, nil)
			}
		}
	}
	return nil
}

// worth is what a merchant pays for a stack.
func (r *resident) worth(stack *wire.Stack) int64 {
	return r.world.Items[stack.GetItem()].Value * int64(stack.GetCount())
}
