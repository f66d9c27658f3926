package bots_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func TestResidentsDressShopAndTakeThePortalTogether(t *testing.T) {
	t.Parallel()
	const count = 60
	n := nodetest.Start(t, nodetest.Town(t), nodetest.Speed(3))
	watcher := n.Play("Watcher")
	db := populate(t, n, count)
	_, err := watcher.Await(n.Ctx, func(e *wire.Event) bool { return e.GetLook() != nil })
	n.Must(err)

	awaitMove(n, db, "a resident has bought something", func(e store.Entry) bool { return e.Reason == "buy" })
	id, rooms := uint32(0), map[uint32]uint32{}
	n.Eventually("two residents share a room", func() bool {
		id = id%count + 1
		c, _ := db.Character(n.Ctx, id) // It may be yet to come.
		room := c.Location.Instance
		other := rooms[room]
		rooms[room] = id
		return room != 0 && other != 0 && other != id
	})
}

func TestResidentsOfTheSampleHuntTradeAndUseTheMarket(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Sample(t), nodetest.Speed(3))
	db := populate(t, n, 60)
	isBag := func(holder string) bool { return strings.HasPrefix(holder, "character:") }
	awaitMove(n, db, "a resident has looted", func(e store.Entry) bool { return e.Reason == "loot" })
	awaitMove(n, db, "two residents have traded", func(e store.Entry) bool { return e.Reason == "trade" })
	awaitMove(n, db, "a resident has listed something", func(e store.Entry) bool { return strings.Contains(e.To, "/market/goods") })
	awaitMove(n, db, "a resident has bought a listing", func(e store.Entry) bool { return strings.Contains(e.From, "/market/goods") && isBag(e.To) })
	awaitMove(n, db, "a seller has collected the price", func(e store.Entry) bool { return strings.Contains(e.From, "/mail") && isBag(e.To) })
}

// populate keeps residents on a node until the test ends, and returns the node's store.
func populate(t *testing.T, n *nodetest.Node, count int) *store.Store {
	t.Helper()
	ctx, stop := context.WithCancel(n.Ctx)
	done := make(chan error)
	residents := bots.Residents{URL: n.URL, Count: count, Roster: filepath.Join(t.TempDir(), "bots.json"), Log: slog.Default()}
	go func() { done <- bots.Populate(ctx, residents) }()
	db, err := store.OpenReadOnly(n.Ctx, n.DataDir)
	t.Cleanup(func() {
		stop()
		n.Must(<-done)
	})
	n.Must(err)
	t.Cleanup(func() { n.Must(db.Close()) })
	return db
}

func awaitMove(n *nodetest.Node, db *store.Store, what string, match func(store.Entry) bool) {
	n.T.Helper()
	n.Eventually(what, func() bool {
		history, err := db.History(n.Ctx, store.HistoryFilter{Limit: 300})
		n.Must(err)
		return slices.ContainsFunc(history.Entries, match)
	})
}
