package bots_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
	"github.com/overworld-mmo/overworld/proto/wire"
	"github.com/overworld-mmo/overworld/worlds"
)

func startPlaza(t *testing.T, options ...nodetest.Option) *nodetest.Node {
	t.Helper()
	world, err := content.Assemble(contenttest.Files{}.FS(), worlds.Defaults(), contenttest.Map(t, "plaza", contenttest.Field(7, 7)))
	if err != nil {
		t.Fatal(err)
	}
	return nodetest.Start(t, world, options...)
}

func TestWalkersKeepOutOfTheWallsOfAnotherGamesTown(t *testing.T) {
	t.Parallel()
	world, err := content.Open(testenv.Data(t, "tiled", "manaworld"), worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	n := nodetest.Start(t, world, nodetest.Speed(3))
	report, err := bots.Run(n.Ctx, bots.Options{URL: n.URL, Scenario: "walk", Count: 40, For: 3 * time.Second, Zone: "009-1"})
	n.Must(err)
	if !report.Passed || report.Connected != 40 || report.Counts["turns"] == 0 ||
		report.MeanVisible == 0 || report.BytesPerClientS == 0 || report.InputP99Ms == 0 {
		t.Errorf("%+v", report)
	}
	n.Eventually("the bots have logged out", func() bool { return n.Metric("overworld_players") == 0 })
}

func TestRunFailsWhenItsServerStops(t *testing.T) {
	t.Parallel()
	n := startPlaza(t)
	reports := make(chan bots.Report)
	go func() {
		report, _ := bots.Run(n.Ctx, bots.Options{URL: n.URL, Scenario: "walk", Count: 3, For: time.Hour})
		reports <- report
	}()
	n.Eventually("the bots are in", func() bool { return n.Metric("overworld_players") == 3 })
	n.Must(n.Stop())
	if report := <-reports; report.Passed || report.Connected != 0 || report.Errors == 0 {
		t.Errorf("%+v", report)
	}
}

func TestRampStopsAtTheFirstLimitThatBreaks(t *testing.T) {
	t.Parallel()
	for cause, c := range map[string]struct {
		limits bots.RampLimits
		held   int
	}{
		"most bots":   {bots.RampLimits{Tick: time.Hour, Input: time.Hour, Count: 12}, 12},
		"is full":     {bots.RampLimits{Tick: time.Hour, Input: time.Hour, Count: 100}, 15},
		"tick's p99":  {bots.RampLimits{Tick: time.Nanosecond, Input: time.Hour, Count: 100}, 0},
		"input's p99": {bots.RampLimits{Tick: time.Hour, Input: time.Nanosecond, Count: 100}, 0},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			n := startPlaza(t, func(c *node.Config) { c.Gateway.Limits.Connections = 20 })
			report, err := bots.Ramp(n.Ctx, bots.Options{URL: n.URL, Scenario: "walk", Count: 5, For: 2 * time.Second}, c.limits)
			n.Must(err)
			if report.LargestHeld != c.held || report.Passed != (c.held > 0) || !strings.Contains(report.StoppedBy, cause) ||
				report.Tick.PhaseMs["view"] == 0 {
				t.Errorf("%+v", report)
			}
		})
	}
}

func TestTheSameVariedResidentsReturnAfterARestart(t *testing.T) {
	t.Parallel()
	n := startPlaza(t)
	roster := filepath.Join(t.TempDir(), "bots.json")
	// A login from another database is replaced.
	n.Must(os.WriteFile(roster, []byte(`[{"token": "forgotten", "character": 900}]`), 0o600))
	watcher := n.Play("Watcher")
	meet := func() (residents []string) {
		ctx, stop := context.WithCancel(n.Ctx)
		done := make(chan error)
		go func() {
			done <- bots.Populate(ctx, bots.Residents{URL: n.URL, Count: 12, Roster: roster, Log: slog.Default()})
		}()
		n.Must(watcher.Until(n.Ctx, func() bool {
			_, strolling := watcher.Nearest(func(b client.Body) bool { return b.Velocity != client.Point{} })
			return strolling && watcher.InSight() == 12
		}))
		classes, looks := map[uint32]bool{}, map[string]bool{}
		for _, body := range watcher.Bodies() {
			if body.Kind == wire.BodyKind_BODY_KIND_PLAYER {
				residents, classes[body.Type], looks[fmt.Sprint(body.Look)] = append(residents, body.Name), true, true
			}
		}
		if len(classes) != 3 || len(looks) <= len(classes) {
			t.Errorf("%d classes and %d looks", len(classes), len(looks))
		}
		stop()
		n.Must(<-done)
		return slices.Sorted(slices.Values(residents))
	}
	first := meet()
	n.Restart()
	n.Must(watcher.Reconnect(n.Ctx))
	if second := meet(); !slices.Equal(first, second) {
		t.Errorf("first %v, then %v", first, second)
	}
}
