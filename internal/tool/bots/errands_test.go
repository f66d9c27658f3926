package bots_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
)

func runErrand(t *testing.T, scenario string, count int, options ...nodetest.Option) bots.Report {
	t.Helper()
	n := nodetest.Start(t, nodetest.Town(t), options...)
	report, err := bots.Run(t.Context(), bots.Options{URL: n.URL, Scenario: scenario, Count: count, Seed: 1})
	if err != nil || !report.Passed {
		t.Fatalf("%+v, %v", report, err)
	}
	return report
}

func TestPartiesMakeTheRoundTripEachInItsOwnRoom(t *testing.T) {
	t.Parallel()
	for count, rooms := range map[int]int64{2: 1, 8: 2} {
		t.Run(fmt.Sprint(count, " bots"), func(t *testing.T) {
			t.Parallel()
			got := runErrand(t, "roundtrip", count, nodetest.Speed(3)).Counts
			if got["rooms"] != rooms || got["round trips"] != int64(count) || got["dodges"] == 0 {
				t.Errorf("counted %v", got)
			}
		})
	}
}

func TestEveryCheatIsRefusedForEachClass(t *testing.T) {
	t.Parallel()
	const tries, classes = 15, 3
	shortTokens := func(c *node.Config) { c.TokenLifetime = 3 * time.Second }
	if got := runErrand(t, "cheat", classes, nodetest.Speed(3), shortTokens).Counts; got["refused"] != tries*classes {
		t.Errorf("counted %v", got)
	}
}

func TestAnErrandThatIsCutShortDoesNotPass(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Town(t))
	ctx, cancel := context.WithCancel(t.Context())
	reports := make(chan bots.Report)
	go func() {
		report, _ := bots.Run(ctx, bots.Options{URL: n.URL, Scenario: "roundtrip", Count: 2})
		reports <- report
	}()
	n.Eventually("the bots are in", func() bool { return n.Metric("overworld_players") == 2 })
	n.Ticks(10)
	cancel()
	if report := <-reports; report.Passed || report.Errors == 0 {
		t.Errorf("%+v", report)
	}
}
