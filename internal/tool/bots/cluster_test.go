//go:build unix

package bots_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
)

// smallRegions gives each zone several.
var smallRegions = []string{"--chunk-tiles=15", "--region-chunks=1", "--balance-every=1s"}

// spawnThree returns once each node holds a share of the world.
func spawnThree(c *nodetest.Cluster, args ...string) []*nodetest.Process {
	nodes := make([]*nodetest.Process, 3)
	for i := range nodes {
		nodes[i] = c.Spawn(slices.Concat(smallRegions, args)...)
	}
	nodes[0].Eventually("each node holds regions", func() bool {
		peers := nodes[0].Status().Nodes
		return len(peers) == len(nodes) && !slices.ContainsFunc(peers, func(n node.NodeStatus) bool { return len(n.Regions) == 0 })
	})
	nodes[0].AwaitNodes(len(nodes))
	return nodes
}

func wantPass(t *testing.T, options bots.Options) bots.Report {
	t.Helper()
	report, err := bots.Run(t.Context(), options)
	t.Logf("%s, %.0f s: %v", options.Scenario, report.Seconds, report.Counts)
	if err != nil || !report.Passed {
		t.Errorf("%+v, %v", report, err)
	}
	return report
}

func TestScenariosPassUnchangedOnThreeProcesses(t *testing.T) {
	t.Parallel()
	nodes := spawnThree(nodetest.NewCluster(t), testworld.Dir(t), "--token-lifetime=4s", "--walk-speed=320")
	var runs sync.WaitGroup
	for i, options := range []bots.Options{
		{Scenario: "walk", Count: 12, For: 10 * time.Second}, {Scenario: "roundtrip", Count: 4}, {Scenario: "cheat", Count: 3},
	} {
		options.URL = nodes[i].URL
		runs.Go(func() { wantPass(t, options) })
	}
	runs.Wait()
}

func TestAChaseOverANodeBorderShowsNoSeam(t *testing.T) {
	t.Parallel()
	crossings := amount(t, "OVERWORLD_TEST_CROSSINGS", 8)
	c := nodetest.NewCluster(t)
	// Two nodes share the farm, which saves the long walk to a border in the wilds.
	args := slices.Concat([]string{testworld.Dir(t)}, smallRegions)
	onFarm := slices.Concat(args, []string{"--pin=farm"})
	nodes := []*nodetest.Process{c.Spawn(args...), c.Spawn(onFarm...), c.Spawn(onFarm...)}
	nodes[0].Allow(4*time.Minute + time.Duration(crossings)*5*time.Second)
	nodes[1].AwaitZone("farm")
	nodes[2].AwaitZone("farm")
	report := wantPass(t, bots.Options{URL: nodes[0].URL, Scenario: "border", Crossings: crossings})
	if report.Counts["crossings"] != int64(crossings) {
		t.Errorf("counted %v", report.Counts)
	}
}

func TestTheBorderScenarioFailsWhereThereIsNoBorder(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Town(t))
	if report, err := bots.Run(t.Context(), bots.Options{URL: n.URL, Scenario: "border"}); err != nil || report.Passed {
		t.Errorf("%+v, %v", report, err)
	}
}

// longestOutage returns how many outages have ended since the receipts had so
// many, and the longest of them.
func (l *load) longestOutage(skip int) (count int, longest time.Duration) {
	data, err := os.ReadFile(l.receipts)
	l.Must(err)
	for _, match := range regexp.MustCompile(`"away_ms":(\d+)`).FindAllSubmatch(data, -1)[skip:] {
		ms, _ := strconv.Atoi(string(match[1]))
		count, longest = count+1, max(longest, time.Duration(ms)*time.Millisecond)
	}
	return count, longest
}

// longestAbsence is how soon a failure must be over for a player: from the last
// frame that showed its body to the first that does again, on the wall clock.
const longestAbsence = 10 * time.Second

// It is not parallel, so that no other test of this package takes the cores from the nodes that it times.
func TestTheEconomyOutlastsEveryFailureOfACluster(t *testing.T) {
	count := amount(t, "OVERWORLD_TEST_BOTS", 12)
	postgres, database := storetest.OwnPostgres(t)
	c := nodetest.ClusterOn(t, database)
	nodes := spawnThree(c, append([]string{bazaarWorld(t)}, brisk...)...)
	for _, p := range nodes {
		p.Allow(4*time.Minute + time.Duration(count)*2*time.Second)
	}
	l, b := startLoad(nodes[0].Site, count-dealersAmong(count)), startBazaar(nodes[0].Site, dealersAmong(count))
	// awaitSeats returns when a node reports the given number of nodes, and nearly all bots online. A few bots are
	// always between two zones.
	awaitSeats := func(witness *nodetest.Process, peers int) {
		witness.Eventually("every bot is on a live node", func() bool {
			status, players := witness.Status(), 0
			for _, n := range status.Nodes {
				players += n.Players
			}
			return len(status.Nodes) == peers && players >= count-count/20
		})
	}
	busiest := func(among []*nodetest.Process) (victim, witness *nodetest.Process) {
		peers := slices.DeleteFunc(nodes[0].Status().Nodes, func(n node.NodeStatus) bool {
			return !slices.ContainsFunc(among, func(p *nodetest.Process) bool { return p.URL == n.Address })
		})
		most := slices.MaxFunc(peers, func(a, b node.NodeStatus) int { return a.Players - b.Players })
		i := slices.IndexFunc(nodes, func(p *nodetest.Process) bool { return p.URL == most.Address })
		return nodes[i], nodes[(i+1)%len(nodes)]
	}
	spared := slices.Clone(nodes)
	killNext := func() {
		victim, witness := busiest(spared)
		spared = slices.DeleteFunc(spared, func(p *nodetest.Process) bool { return p == victim })
		victim.Kill()
		awaitSeats(witness, 2)
		victim.Start()
	}
	const outageLength = 5 * time.Second // Longer than the lease.
	outage := func() { l.Must(bots.Pause(l.Ctx, outageLength)) }
	// databaseTook is what PostgreSQL itself needs to stop and to start, on top of the outage.
	var databaseTook time.Duration
	// Each absence is judged once, with the failure after which it ended.
	judged := 0
	judge := func(failure string, least int) {
		outages, longest := l.longestOutage(judged)
		t.Logf("%s: %d reconnections, the longest after %v", failure, outages, longest)
		if limit := longestAbsence + databaseTook; longest > limit {
			t.Errorf("%s: a player was away for %v, and the limit is %v", failure, longest, limit)
		}
		if outages < least {
			t.Errorf("%s: no absence was measured", failure)
		}
		judged, databaseTook = judged+outages, 0
	}
	for _, failure := range []struct {
		name string
		// reconnections is how many it must cause. A node that is not the busiest may have no player.
		reconnections int
		cause         func()
	}{
		{"SIGKILL of the busiest node", 1, killNext},
		{"SIGKILL of another", 0, killNext},
		{"SIGKILL of the third", 0, killNext},
		{"SIGSTOP", 1, func() {
			victim, witness := busiest(nodes)
			victim.Signal(syscall.SIGSTOP)
			awaitSeats(witness, 2)
			victim.Signal(syscall.SIGCONT)
		}},
		{"a restart of NATS", 0, func() {
			c.NATS.Stop()
			outage()
			l.Must(c.NATS.Start())
		}},
		{"a restart of PostgreSQL", 0, func() {
			began := time.Now()
			postgres.Crash(t)
			outage()
			postgres.Start(t)
			databaseTook = time.Since(began) - outageLength
		}},
		{"a rolling restart", 1, func() {
			for _, p := range nodes {
				p.Signal(syscall.SIGTERM)
				l.Must(p.Wait())
				p.Start()
				awaitSeats(p, len(nodes))
			}
		}},
	} {
		failure.cause()
		for _, p := range nodes {
			awaitSeats(p, len(nodes))
		}
		confirmed := l.count(`"confirmed"`)
		l.Eventually("the economy goes on", func() bool { return l.count(`"confirmed"`) >= confirmed+count })
		judge(failure.name, failure.reconnections)
	}
	b.awaitEveryDeal()
	b.wantBooksInOrder()
	l.wantNothingLost()
	wantNoMistakes(nodes...)
	judge("the end of the run", 0)
}
