package simtest_test

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node/loop"
	"github.com/overworld-mmo/overworld/internal/node/persist"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/simtest"
	"github.com/overworld-mmo/overworld/proto/wire"
	"github.com/overworld-mmo/overworld/worlds"
)

// The tests of items are here and not in package zone because they put a real
// store behind the simulation, which may import none.

const seconds = space.TicksPerSecond

// marketFiles leaves the wardrobe to the sample world.
var marketFiles = contenttest.Files{
	"world.toml":          "[items]\nbag_slots = 4\nwarehouse_slots = 2\nloot_decay = 20\ngear_chance = 100",
	"data/abilities.toml": `ability = [{ id = "dart", range = 400, damage.base = 5 }, { id = "slay", range = 400, damage.base = 1000 }]`,
	"data/classes.toml": `class = [
		{ id = "hero", stats.health = 200, abilities = ["dart", "slay"], outfit = ["trousers", "sword"] },
		{ id = "monk", stats.health = 1 },
	]`,
	"data/items.toml": `item = [
		{ id = "ore", stack = 10, value = 2 },
		{ id = "gem" },
		{ id = "key", stack = 5 },
		{ id = "potion", stack = 5, restores.health = 30 },
		{ id = "sword", slot = "weapon", layer = "sword" },
		{ id = "blade", slot = "weapon", layer = "iron-sword" },
		{ id = "staff", slot = "weapon", classes = ["monk"] },
		{ id = "helmet", slot = "head", layer = "helmet", stats.health = 50 },
		{ id = "crown", slot = "head", level = 5 },
	]`,
	"data/shops.toml":   `shop = [{ id = "stall", wares = [{ item = "ore", price = 16 }, { item = "gem", price = 10, stock = 1 }] }]`,
	"data/recipes.toml": `recipe = [{ id = "blade", book = "forge", takes = [{ item = "sword" }, { item = "ore", count = 2 }], makes = [{ item = "blade" }] }]`,
	"data/loot.toml":    `loot = [{ id = "purse", drops = [{ item = "coins", min = 1000, max = 1000000 }] }, { id = "jewel", drops = [{ item = "gem" }] }]`,
	"data/mobs.toml":    `mob = [{ id = "thug", stats.health = 100, loot = "purse", gear = ["sword"], look = ["skin-tan"] }]`,
}

// A market is a simulation with a real store behind it, which answers between
// two ticks unless it is stalled. Its fixtures are all within reach of tile 5,5.
type market struct {
	*simtest.World
	content *content.World
	store   *store.Store
	// ledger, if set, takes the commits in place of the store.
	ledger persist.Ledger
	// held are the commits that wait while stalled is set.
	stalled bool
	held    []func()
	commits int
	// timeSkipped puts the store's clock ahead.
	timeSkipped atomic.Int64
}

func newMarket(t *testing.T, objects ...content.Object) *market {
	t.Helper()
	objects = append(objects,
		contenttest.Point("merchant", "Shop", 4, 4, "shop=stall"), contenttest.Point("smith", "Smith", 5, 4, "recipes=forge"),
		contenttest.Point("warehouse", "Vault", 6, 4), contenttest.Point("tavern", "Inn", 4, 6, "price=3"),
		contenttest.Point("chest", "Locked", 5, 6, "loot=jewel", "key=key"), contenttest.Point("chest", "Hoard", 6, 6, "loot=jewel", "refill=90"))
	world, err := content.Assemble(marketFiles.FS(), worlds.Defaults(), contenttest.Map(t, "market", contenttest.Field(40, 12), objects...))
	m := &market{content: world}
	check(t, err)
	dir := t.TempDir()
	m.store, err = store.Open(t.Context(), dir, store.Options{Now: func() time.Time { return time.Now().Add(time.Duration(m.timeSkipped.Load())) }})
	check(t, err)
	db, err := sql.Open("sqlite", filepath.Join(dir, "overworld.db"))
	check(t, err)
	_, err = db.ExecContext(t.Context(), "INSERT INTO accounts (id, created_at) VALUES (1, 0)")
	check(t, err)
	check(t, db.Close())
	t.Cleanup(func() {
		audit, err := m.store.Audit(context.Background())
		if err != nil || audit.Discrepancies > 0 {
			t.Errorf("the audit found %+v, %v", audit, err)
		}
		check(t, m.store.Close())
	})
	m.World = simtest.New(t, world)
	m.OnEffect = func(effect actor.Effect) {
		if commit, ok := effect.Value.(*play.Commit); ok {
			m.commit(effect.From, *commit)
		}
	}
	return m
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m *market) commit(from actor.ID, c play.Commit) {
	if m.stalled {
		m.held = append(m.held, func() { m.commit(from, c) })
		return
	}
	if c.Transaction.ID != "" {
		m.commits++
	}
	storage := persist.Storage{Loop: loop.Blocking{}, Sim: m.Sim, Failed: func(err error) { m.T.Error(err) }}
	storage.Commit(cmp.Or[persist.Ledger](m.ledger, m.store), from, c)
}

func (m *market) resume() {
	m.stalled = false
	for _, commit := range m.held {
		commit()
	}
	m.held = nil
}

// goods are counts by item.
type goods map[string]int64

type customer struct {
	*simtest.Client
	m *market
}

// customer brings in a character of the one account, who has some goods in its
// bag, in the order of their ids.
func (m *market) customer(name string, has goods) *customer {
	m.T.Helper()
	c := m.join(name, has)
	m.Advance(4)
	return c
}

func (m *market) join(name string, has goods) *customer {
	m.T.Helper()
	stored, err := m.store.CreateCharacter(m.T.Context(), store.Character{Account: 1, Name: name}, name, 99, time.Now())
	check(m.T, err)
	bag := m.content.NewBag(rules.NumberedHolder(rules.CharacterKind, stored.ID), "hero")
	var kit []rules.Move
	for _, item := range slices.Sorted(maps.Keys(has)) {
		kit = append(kit, bag.Items.Move(rules.Quantity{Item: item, Count: has[item]}, rules.Nowhere, bag.Holder.Anywhere()))
	}
	character := play.Character{ID: stored.ID, Name: name, Vitals: play.Vitals{Pos: m.Tile(5, 5), HealthLost: 150}}
	character.Belongings, err = m.store.Belongings(m.T.Context(), stored, bag.Capacity(), kit)
	check(m.T, err)
	return &customer{Client: m.JoinAs(character), m: m}
}

func (c *customer) body(name string) uint32 { return uint32(c.Find(name)) }

// sights lists the bodies of a kind that the customer sees.
func (c *customer) sights(kind wire.BodyKind) []uint32 {
	var found []uint32
	for id, body := range c.Bodies {
		if body.Who.Kind == kind {
			found = append(found, id)
		}
	}
	return found
}

func (c *customer) heap() uint32 {
	c.m.T.Helper()
	c.m.Until("a heap is seen", seconds, func() bool { return len(c.sights(wire.BodyKind_BODY_KIND_LOOT)) == 1 })
	return c.sights(wire.BodyKind_BODY_KIND_LOOT)[0]
}

func (c *customer) ask(request *wire.ItemRequest) uint32 {
	return c.Send(&wire.ClientMessage{Kind: &wire.ClientMessage_Items{Items: request}})
}

// answer waits for a request's answer, and returns the code of its refusal or "".
func (c *customer) answer(request uint32) string {
	c.m.T.Helper()
	answered := func() bool {
		return c.Refusal(request) != nil || slices.ContainsFunc(itemEvents(c, (*wire.ItemEvent).GetReceipt), func(r *wire.Receipt) bool { return r.Request == request })
	}
	if !answered() {
		c.m.Until("the request is answered", 10*seconds, answered)
	}
	return c.Refusal(request).GetCode()
}

func (c *customer) do(request *wire.ItemRequest) {
	c.m.T.Helper()
	c.refused(request, "")
}

func (c *customer) refused(request *wire.ItemRequest, want string) {
	c.m.T.Helper()
	if got := c.answer(c.ask(request)); got != want {
		c.m.T.Fatalf("%s asked %v and got %q, want %q", c.Name, request, got, want)
	}
}

func (c *customer) open(body uint32) *wire.Container {
	c.m.T.Helper()
	c.do(&wire.ItemRequest{Key: 2, Body: body, Kind: &wire.ItemRequest_Open{Open: &wire.OpenContainer{}}})
	return latest(c, (*wire.ItemEvent).GetContainer)
}

func (c *customer) stack(item string) *wire.Pick {
	stacks := latest(c, (*wire.ItemEvent).GetInventory).Stacks
	return client.Whole(stacks[slices.IndexFunc(stacks, func(s *wire.Stack) bool { return s.Item == item })])
}

func (c *customer) wantHolds(want goods) {
	c.m.T.Helper()
	if got := sum(latest(c, (*wire.ItemEvent).GetInventory).GetStacks()); !maps.Equal(got, want) {
		c.m.T.Fatalf("%s holds %v, want %v", c.Name, got, want)
	}
}

func sum(stacks []*wire.Stack) goods {
	total := goods{}
	for _, s := range stacks {
		total[s.Item] += int64(s.Count)
	}
	return total
}

func itemEvents[E any](c *customer, get func(*wire.ItemEvent) *E) []*E {
	var all []*E
	for _, event := range c.Events {
		if e := get(event.GetItems()); e != nil {
			all = append(all, e)
		}
	}
	return all
}

func latest[E any](c *customer, get func(*wire.ItemEvent) *E) *E {
	if all := itemEvents(c, get); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

func (m *market) runningObjects() int {
	running := 0
	for i := range uint32(1 << 10) {
		if m.Sim.Actor(space.Address(m.Zone, space.KindObject, i)) != nil {
			running++
		}
	}
	return running
}
