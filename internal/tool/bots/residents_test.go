package bots_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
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
	ctx, stop := context.WithCancel(n.Ctx)
	done := make(chan error)
	go func() {
		done <- bots.Populate(ctx, bots.Residents{URL: n.URL, Count: count, Roster: filepath.Join(t.TempDir(), "bots.json"), Log: slog.Default()})
	}()
	_, err := watcher.Await(n.Ctx, func(e *wire.Event) bool { return e.GetLook() != nil })
	n.Must(err)

	db, err := store.OpenReadOnly(n.Ctx, n.DataDir)
	n.Must(err)
	defer func() { n.Must(db.Close()) }()
	n.Eventually("a resident has bought something", func() bool {
		history, err := db.History(n.Ctx, store.HistoryFilter{Limit: 100})
		n.Must(err)
		return slices.ContainsFunc(history.Entries, func(e store.Entry) bool { return e.Reason == "buy" })
	})
	id, rooms := uint32(0), map[uint32]uint32{}
	n.Eventually("two residents share a room", func() bool {
		id = id%count + 1
		c, _ := db.Character(n.Ctx, id) // It may be yet to come.
		room := c.Location.Instance
		other := rooms[room]
		rooms[room] = id
		return room != 0 && other != 0 && other != id
	})
	stop()
	n.Must(<-done)
}
