// Package nodetest runs a real node for a test, on real sockets and SQLite:
// in the test's process, or as the overworld binary so that it can be killed.
package nodetest

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/worlds"
)

// Node is a node in this process. It stops when the test ends.
type Node struct {
	*Site
	// Faults breaks the node's disk.
	Faults *storetest.Faults
	// MayCrash lets actors panic without failing the test.
	MayCrash atomic.Bool

	config  node.Config
	skipped atomic.Int64
	visits  chan func(*play.Sim)
	stop    func() error
}

// An Option changes a node's config, which starts as the default.
type Option func(*node.Config)

// Speed runs the game so many times faster than real time. Clients may then
// send as many times more.
func Speed(times int) Option {
	return func(c *node.Config) {
		c.TickEvery = space.TickLength / time.Duration(times)
		c.Gateway.Limits.MessagesPerSecond *= times
	}
}

var loadSample = sync.OnceValues(func() (*content.World, error) { return content.Load(worlds.Sample()) })

// Sample returns the sample world, loaded once for all tests.
func Sample(t testing.TB) *content.World {
	t.Helper()
	world, err := loadSample()
	if err != nil {
		t.Fatal(err)
	}
	return world
}

var town struct {
	sync.Mutex
	world *content.World
}

// Town returns the world of package testworld, loaded once for all tests.
func Town(t testing.TB) *content.World {
	t.Helper()
	town.Lock()
	defer town.Unlock()
	if town.world == nil {
		town.world = testworld.Load(t)
	}
	return town.world
}

// Start runs a world on a new data folder.
func Start(t testing.TB, world *content.World, options ...Option) *Node {
	t.Helper()
	n := &Node{Site: newSite(t), Faults: &storetest.Faults{}, config: node.DefaultConfig(), visits: make(chan func(*play.Sim))}
	c := &n.config
	c.World, c.DataDir, c.Seed, c.Workers = world, n.DataDir, 1, 1
	c.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	c.AroundCommit, c.BeforeTick = n.Faults.AroundCommit, n.beforeTick
	c.Now = func() time.Time { return time.Now().Add(time.Duration(n.skipped.Load())) }
	for _, option := range options {
		option(c)
	}
	n.Start()
	t.Cleanup(func() { n.Must(n.Stop()) })
	return n
}

// Start runs a stopped node again, on the same data folder and address.
func (n *Node) Start() {
	n.T.Helper()
	listener, err := new(net.ListenConfig).Listen(n.Ctx, "tcp", n.address)
	n.Must(err)
	if n.config.Cluster != nil {
		n.DataDir, n.config.Cluster.Address = n.config.DataDir, "http://"+listener.Addr().String()
	}
	running, err := node.New(n.Ctx, n.config)
	n.Must(err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- running.Run(ctx, listener) }()
	n.stop = sync.OnceValue(func() error {
		cancel()
		return <-stopped
	})
	n.listensOn(listener.Addr().String())
}

// Stop does what Ctrl-C does, and returns when the node has stopped.
func (n *Node) Stop() error { return n.stop() }

// Restart is Stop and Start.
func (n *Node) Restart() {
	n.T.Helper()
	n.Must(n.Stop())
	n.Start()
}

// Skip moves forward the clock of tokens, logins and instances. Game time,
// which counts ticks, is not affected.
func (n *Node) Skip(d time.Duration) { n.skipped.Add(int64(d)) }

// Between calls visit between two ticks, and holds the next one until it returns.
// It must not call the test's Fatal, as it runs on the node's goroutine.
func (n *Node) Between(visit func(*play.Sim)) {
	n.T.Helper()
	visited := make(chan struct{})
	select {
	case n.visits <- func(sim *play.Sim) { visit(sim); close(visited) }:
		<-visited
	case <-n.Ctx.Done():
		n.T.Fatal("the node does not tick")
	}
}

// Ticks returns once at least so many more ticks have run.
func (n *Node) Ticks(count int) {
	n.T.Helper()
	for range count + 1 {
		n.Between(func(*play.Sim) {})
	}
}

func (n *Node) beforeTick(sim *play.Sim) {
	if sim.Crashes() > 0 && !n.MayCrash.Swap(true) {
		n.T.Error("an actor panicked")
	}
	select {
	case visit := <-n.visits:
		visit(sim)
	default:
	}
}
