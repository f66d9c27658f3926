package bots_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const (
	// dealersPurse is more than the longest run can spend.
	dealersPurse = 1_000_000
	// choreLimit is far longer than any outage that a test causes, so a chore that passes it has hung.
	choreLimit = time.Minute
	chorePause = 200 * time.Millisecond
)

// bazaarWorld writes the sample world with mail, a market, a guild bank and rolled gear, and returns its folder.
func bazaarWorld(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	read := func(name string) string {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	if err := os.CopyFS(dir, testworld.Files(t)); err != nil {
		t.Fatal(err)
	}
	settings := read(filepath.Join(dir, "world.toml")) + read("testdata/bazaar.toml")
	for name, text := range map[string]string{
		"world.toml":          `stock_packages = ["mail", "market", "guild_bank"]` + "\n" + settings,
		"scripts/bazaar.star": read("testdata/bazaar.star"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A bazaar is the dealers of a bazaarWorld, and all that they have been told.
type bazaar struct {
	*nodetest.Site
	menus   map[string]string // Ids by title.
	dealers []*dealer
	// coins is what the dealers began with.
	coins int64
	// stop returns once no dealer plays.
	stop func()

	mu sync.Mutex
	// done counts the confirmed requests of each activity, and setbacks the chores given up for each cause.
	done, setbacks map[string]int
	// power is the highest that each instance has been shown with.
	power map[string]int32
	// melted is true for an instance whose melting was confirmed, and false while that has only been asked for.
	melted map[string]bool
	// arrivals has the least number of times that the ledger must show each.
	arrivals map[arrival]int
}

// An arrival is a move of an instance, or of coins, to a character or to one kind of a package's holders.
type arrival struct{ what, where string }

func newBazaar(site *nodetest.Site) *bazaar {
	b := &bazaar{
		Site: site, menus: map[string]string{}, stop: func() {}, done: map[string]int{}, setbacks: map[string]int{},
		power: map[string]int32{}, melted: map[string]bool{}, arrivals: map[arrival]int{},
	}
	world, err := site.Server.World(site.Ctx)
	site.Must(err)
	for _, menu := range world.Scripts.Menus {
		b.menus[menu.Title] = menu.ID
	}
	return b
}

// admit brings dealers in side by side, as one after the other would take a tick or two each.
func (b *bazaar) admit(count int, zones ...string) {
	b.dealers = make([]*dealer, count)
	failures := make([]error, count)
	var entering sync.WaitGroup
	for i := range count {
		d := &dealer{bazaar: b, name: fmt.Sprintf("Dealer%c%c", 'a'+i/26, 'a'+i%26), dice: rand.New(rand.NewPCG(uint64(i), 0))}
		b.dealers[i] = d
		entering.Go(func() { failures[i] = d.enter(b.Ctx, zones[i%len(zones)]) })
	}
	entering.Wait()
	b.Must(errors.Join(failures...))
	for _, d := range b.dealers {
		b.coins += d.Holds(client.Coins)
	}
}

// dealersAmong says how many of a test's bots are dealers. They must fit in one guild.
func dealersAmong(count int) int { return min(max(count/4, 2), 100) }

// startBazaar returns once its dealers are in one guild, and at work.
func startBazaar(site *nodetest.Site, count int) *bazaar {
	b := newBazaar(site)
	b.admit(count, "town")
	leader := b.dealers[0]
	b.Must(leader.FoundGuild(b.Ctx, "Dealers"))
	for _, d := range b.dealers[1:] {
		b.Must(leader.Guild().Invite(b.Ctx, d.name))
		invitation, err := d.Guild().Invitation(b.Ctx)
		b.Must(err)
		b.Must(d.Guild().Accept(b.Ctx, invitation.GetId()))
	}
	ctx, cancel := context.WithCancel(b.Ctx)
	var dealing sync.WaitGroup
	for i, d := range b.dealers {
		dealing.Go(func() {
			if err := d.deal(ctx, i); ctx.Err() == nil {
				b.T.Errorf("%s: %v", d.name, err)
			}
		})
	}
	b.stop = func() {
		cancel()
		dealing.Wait()
	}
	b.T.Cleanup(b.stop)
	return b
}

// deal does one chore after another, whatever happens to the server.
func (d *dealer) deal(ctx context.Context, first int) error {
	chores := []func(context.Context) error{d.roll, d.refine, d.list, d.mail, d.bid, d.buy, d.bank, d.collect}
	for turn := first; ; turn++ {
		limited, cancel := context.WithTimeout(ctx, choreLimit)
		err := chores[turn%len(chores)](limited)
		cancel()
		switch code := client.RefusalCode(err); {
		case err == nil:
		case client.CloseCode(err) != 0 || slices.Contains(dealersSetbacks, code):
			d.note(func() { d.setbacks[cmp.Or(code, "cut off")]++ })
		default:
			return fmt.Errorf("chore %d: %w", turn%len(chores), err)
		}
		if err := errors.Join(bots.Pause(ctx, chorePause), d.comeBack(ctx)); err != nil {
			return err
		}
	}
}

// dealersSetbacks are the refusals that other dealers or a failing server can cause.
var dealersSetbacks = []string{"refused", "no_such_choice", "bad_answer", "no_room", "busy", "unavailable", "gone"}

func (b *bazaar) note(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
}

// noteBag records each instance in a dealer's bag.
func (d *dealer) noteBag(bag *wire.Inventory) {
	d.note(func() {
		for _, stack := range bag.GetStacks() {
			if it := stack.GetInstance(); it != nil {
				d.power[it.GetId()] = max(d.power[it.GetId()], it.GetStats()["power"])
				d.arrivals[arrival{it.GetId(), d.bag()}] = 1
			}
		}
	})
}

// awaitEveryDeal returns when each activity has succeeded.
func (b *bazaar) awaitEveryDeal() {
	for _, activity := range []string{"roll", "refine", "mail", "list", "bid", "buy", "deposit", "withdraw", "collect"} {
		b.Eventually("a dealer has done this: "+activity, func() (done bool) {
			b.note(func() { done = b.done[activity] > 0 })
			return done || b.T.Failed()
		})
	}
}
