package exchange

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func TestTheGoClientPassesTheRecordings(t *testing.T) {
	t.Parallel()
	Each(t, replayToGoClient)
}

// A goPlayer is a program on the Go client. That client leaves it to the program to follow a link, and to repeat
// an item request.
type goPlayer struct {
	*client.Player
	entered chan struct{}
	dropped atomic.Int64
	chat    []string
}

func replayToGoClient(t *testing.T, steps []Step) {
	replay := Start(t, steps)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	p := &goPlayer{entered: make(chan struct{}), chat: []string{}}
	for step := replay.Next(); step != nil; step = replay.Next() {
		if step.Act != nil {
			go p.act(ctx, replay.URL, step.Act)
		} else {
			p.expect(ctx, t, step.Expect)
		}
	}
	p.Close()
}

// act ignores errors, since they show as a message or a picture that does not come.
func (p *goPlayer) act(ctx context.Context, url string, act *Act) {
	switch act.Do {
	case "enter":
		var err error
		if p.Player, err = client.New(url).Account(act.Token).Enter(ctx, act.Character); err != nil {
			return
		}
		close(p.entered)
		if event, err := p.Await(ctx, func(e *wire.Event) bool { return e.GetTravel().GetLinkReached() != nil }); err == nil {
			_ = p.UseLink(ctx, event.GetTravel().GetLinkReached().GetLink())
		}
	case "say":
		_ = p.Send(&wire.ClientMessage{Kind: &wire.ClientMessage_Say{Say: &wire.Say{Text: act.Text}}})
	case "drop":
		if drop(ctx, p.Player, act) == nil {
			p.dropped.Add(1)
		}
	}
}

func drop(ctx context.Context, p *client.Player, act *Act) error {
	request := client.Drop(&wire.Pick{Slot: act.Slot, Item: act.Item, Count: act.Count})
	_, err := p.Do(ctx, request)
	if client.CloseCode(err) != 0 && p.Reconnect(ctx) == nil {
		_, err = p.Do(ctx, request)
	}
	if client.RefusalCode(err) == "repeated" {
		return nil
	}
	return err
}

func (p *goPlayer) expect(ctx context.Context, t *testing.T, want *Picture) {
	t.Helper()
	select {
	case <-p.entered:
	case <-ctx.Done():
		t.Fatal("the client does not enter")
	}
	poll := time.NewTicker(time.Millisecond)
	defer poll.Stop()
	for got := p.picture(); !reflect.DeepEqual(got, want); got = p.picture() {
		select {
		case <-poll.C:
		case <-ctx.Done():
			t.Fatalf("the picture is\n%+v, want\n%+v", got, want)
		}
	}
}

func (p *goPlayer) picture() *Picture {
	for _, event := range p.Take(func(e *wire.Event) bool { return e.GetChat() != nil }) {
		p.chat = append(p.chat, event.GetChat().GetFrom()+": "+event.GetChat().GetText())
	}
	picture := &Picture{Zone: p.Zone(), Tick: p.Tick(), Items: counts(p.Inventory()), Chat: p.chat, Dropped: int(p.dropped.Load())}
	for _, b := range append(p.Bodies(), p.Self()) {
		picture.Bodies = append(picture.Bodies, Body{b.ID, b.GetName(), b.Position.X, b.Position.Y, int(b.Facing), b.GetStatus().GetSolid()})
	}
	slices.SortFunc(picture.Bodies, func(a, b Body) int { return cmp.Compare(a.Body, b.Body) })
	return picture
}

func counts(inventory *wire.Inventory) map[string]int64 {
	items := map[string]int64{}
	for _, stack := range inventory.GetStacks() {
		items[stack.GetItem()] += int64(stack.GetCount())
	}
	return items
}
