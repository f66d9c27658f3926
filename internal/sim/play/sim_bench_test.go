package play_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/internal/testkit/simtest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
)

// stepper returns a function that runs one tick of random walkers, frames
// included, once they have settled in.
func stepper(t testing.TB, world *content.World, players, workers int) (*simtest.World, func()) {
	t.Helper()
	w := simtest.New(t, world, simtest.Workers(workers))
	walkers := w.AddWalkers(players, 1)
	tick := func() {
		walkers.Steer()
		w.Sim.Tick()
		w.Sim.Flush(func(space.ConnID, []byte) {})
	}
	for range 300 {
		tick()
	}
	return w, tick
}

func benchmarkTicks(b *testing.B, world *content.World, players, workers int) {
	b.Helper()
	w, tick := stepper(b, world, players, workers)
	reportPhases(b, w, tick)
}

func reportPhases(b *testing.B, w *simtest.World, tick func()) {
	b.Helper()
	var spent [4]time.Duration
	b.ReportAllocs()
	for b.Loop() {
		tick()
		for phase := range spent {
			spent[phase] += w.Sim.Elapsed(actor.Phase(phase))
		}
	}
	for phase, name := range []string{"decide", "move", "publish", "view"} {
		b.ReportMetric(float64(spent[phase].Microseconds())/float64(b.N), name+"-µs")
	}
}

// fieldFor has the density of 100 players in 2560×1920 px.
func fieldFor(t testing.TB, players int) *content.World {
	t.Helper()
	side := int(math.Sqrt(2560*1920*float64(players)/100) / 48)
	return field(t, side, side)
}

func BenchmarkSampleTown(b *testing.B) {
	sample := testworld.Load(b)
	townOnly := *sample
	townOnly.Maps = []*content.Map{sample.Map("town")}
	benchmarkTicks(b, &townOnly, 100, 1)
}

func BenchmarkField(b *testing.B) {
	for _, run := range [][2]int{{1000, 1}, {10_000, 1}, {10_000, 2}} {
		b.Run(fmt.Sprintf("players=%d/workers=%d", run[0], run[1]), func(b *testing.B) {
			benchmarkTicks(b, fieldFor(b, run[0]), run[0], run[1])
		})
	}
}

func BenchmarkCrowd(b *testing.B) {
	b.Run("town", func(b *testing.B) { benchmarkTicks(b, field(b, 53, 40), 1000, 1) })
	b.Run("screen", func(b *testing.B) { benchmarkTicks(b, field(b, 16, 12), 1000, 1) })
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	_, tick := stepper(t, field(t, 53, 40), 30, 1)
	for range 600 { // Until buffers have met their largest load.
		tick()
	}
	if allocations := testing.AllocsPerRun(200, tick); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}
