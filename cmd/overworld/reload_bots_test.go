//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
)

func TestBotsOutlastReloadsWithPostgresStoppedDuringOne(t *testing.T) {
	t.Parallel()
	bots, reloads := 10, 4
	if os.Getenv("OVERWORLD_TEST_FULL") != "" {
		bots, reloads = 100, 20
	}
	folder := filepath.Join(t.TempDir(), "world")
	if err := os.CopyFS(folder, testworld.Files(t)); err != nil {
		t.Fatal(err)
	}
	postgres, database := storetest.OwnPostgres(t)
	p := nodetest.Spawn(t, folder, "--db", database, "--bots", strconv.Itoa(bots), "--log-level", "info")
	ana := p.Play("Ana")
	awaitLog := func(text string, count int) {
		p.Eventually(fmt.Sprintf("the log says %q %d times", text, count), func() bool {
			p.Must(ana.Err())
			return p.Log.Count(text) >= count
		})
	}
	// Of many bots, a few are always between two zones.
	awaitBots := func() {
		p.Eventually("the bots are in", func() bool { return p.Status().Nodes[0].Players > bots-bots/20 })
	}
	requestReload := func() {
		path := filepath.Join(folder, "data", "items.toml")
		text, err := os.ReadFile(path)
		p.Must(err)
		p.Must(os.WriteFile(path, append(text, "\n# A comment.\n"...), 0o600))
		p.Signal(syscall.SIGHUP)
	}
	awaitBots()

	for done := range reloads {
		before := ana.Welcome()
		requestReload()
		if done == reloads/2 {
			// The server stands still while PostgreSQL stops, so that the reload cannot end first.
			awaitLog("reloading the world", done+1)
			p.Signal(syscall.SIGSTOP)
			postgres.Stop(t)
			p.Signal(syscall.SIGCONT)
			p.Eventually("the reload waits, or was too quick", func() bool {
				return p.Log.Count("the reload is waiting") > 0 || p.Log.Count("reloaded the world") > done
			})
			postgres.Start(t)
		}
		awaitLog("reloaded the world", done+1)
		p.Must(ana.Until(p.Ctx, func() bool { return ana.Welcome() != before }))
		p.Must(ana.Ping(p.Ctx))
	}

	before := ana.Welcome()
	postgres.Stop(t)
	requestReload()
	awaitLog("Not reloaded", 1)
	if p.Must(ana.Stop(p.Ctx)); ana.Welcome() != before {
		t.Error("a reload that was refused disturbed Ana")
	}
	postgres.Start(t)

	awaitBots()
	town, err := ana.Server().Map(p.Ctx, ana.Zone())
	p.Must(err)
	p.Must(ana.WalkNear(p.Ctx, town.Links[0].Bounds.Center(), town.Links[0].Range/2))
	p.Must(ana.UseLink(p.Ctx, town.Links[0].ID))
	if trouble := p.Log.Count("a bot "); trouble > 0 {
		t.Errorf("the log tells of %d bots that were disconnected or failed", trouble)
	}
}
