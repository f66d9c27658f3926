package admin_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

type historyPage struct {
	Entries []store.Entry
	More    bool
}

func (r *rig) history(query string) (page historyPage) {
	r.T.Helper()
	r.want("", r.boss, "GET /api/admin/history?"+query, nil, &page)
	return page
}

func TestItemsAreTakenBackThroughTheLedgerOnce(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana := r.PlayAs(client.Character{Name: "Ana", Class: "fighter"})
	r.run("grant Ana wolf-pelt 5 gift")
	r.run("take Ana wolf-pelt 2 slip")
	_, err := ana.Await(r.Ctx, func(e *wire.Event) bool {
		receipt := e.GetItems().GetReceipt()
		return receipt.GetReason() == "take" && receipt.GetChanges()[0].GetCount() == -2
	})
	if r.Must(err); ana.Holds("wolf-pelt") != 3 {
		t.Fatalf("Ana is shown %v", ana.Inventory())
	}
	if reply := r.run("take Ana wolf-pelt 2 slip"); !strings.Contains(reply, "Nothing more") {
		t.Errorf("a repeat is answered %q", reply)
	}
	r.refused("key_reused", "take Ana wolf-pelt 1 slip")
	r.refused("not_held", "take Ana wolf-pelt 4")
	r.refused("bad_amount", "take Ana wolf-pelt -1")
	r.refused("not_held", "take Ana moon")
	r.refused("not_found", "take Nobody wolf-pelt")
	if held := r.held("Ana", "wolf-pelt"); held != 3 {
		t.Errorf("Ana holds %d", held)
	}

	r.run("take Ana sword") // She wears it.
	r.Must(ana.Until(r.Ctx, func() bool { return ana.Holds("sword") == 0 }))
	if rows := r.history("item=sword").Entries; rows[len(rows)-1].Reason != "take" || rows[len(rows)-1].To != "" {
		t.Errorf("the ledger has %v", rows)
	}

	warehouse := rules.NumberedHolder(rules.WarehouseKind, r.Stored(ana.ID).Account)
	stored := make(chan error, 1)
	r.tool.Store.Transact(rules.Transaction{
		ID: "stock", Reason: "deposit", Holders: []rules.HolderCapacity{{Holder: warehouse, Slots: 1}},
		Moves: []rules.Move{{Quantity: rules.Quantity{Item: "wolf-pelt", Count: 4}, To: warehouse.Anywhere(), PerSlot: 4}},
	}, func(_ rules.Outcome, err error) { stored <- err })
	r.Must(<-stored)
	if reply := r.run("take Ana wolf-pelt 6"); !strings.Contains(reply, "warehouse held 3") {
		t.Errorf("taking from the bag and the warehouse is answered %q", reply)
	}
	r.Must(ana.Until(r.Ctx, func() bool { return ana.Holds("wolf-pelt") == 0 }))
	r.refused("not_held", "take Ana wolf-pelt 2")

	if log := r.run("log"); !strings.Contains(log, "2 wolf-pelt, key slip") {
		t.Errorf("the log has %s", log)
	}
	r.wantCleanAudit()
}

func TestAPlayerOnAnotherNodeIsFoundAndHasItemsTaken(t *testing.T) {
	t.Parallel()
	database := storetest.Database(t)
	cluster := nodetest.ClusterOn(t, database)
	here := cluster.Join(nodetest.Town(t), nodetest.Pin("town"))
	there := cluster.Join(nodetest.Town(t), nodetest.Pin("farm"))
	here.AwaitNodes(2)
	there.AwaitZone("farm")
	r := newRig(t, here, database)
	bo := there.PlayAs(client.Character{Name: "Bo", Zone: "farm"})

	var found []store.Profile
	r.want("", r.boss, "GET /api/admin/players?search=bo", nil, &found)
	if len(found) != 1 || !found[0].Online || found[0].Zone != "farm" {
		t.Fatalf("the search finds %+v", found)
	}
	r.run("take Bo potion 2")
	r.Must(bo.Until(r.Ctx, func() bool { return bo.Holds("potion") == 1 }))
	rows := r.history("item=potion").Entries
	if older := r.history(fmt.Sprint("item=potion&before=", rows[1].Entry)).Entries; rows[1].Reason != "take" || len(older) != 1 {
		t.Errorf("the ledger has %v, and before the last row %v", rows, older)
	}
	r.wantCleanAudit()
}

func TestHistoryIsPagedAndKnowsItemsByName(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.Play("Ana")
	r.local("grant Ana potion")
	if rows := r.history("item=" + url.QueryEscape(" healing POTION")).Entries; len(rows) != 2 {
		t.Errorf("by its name, the potion has the rows %v", rows)
	}

	for range 100 {
		r.local("grant Ana coins")
	}
	latest := r.history("item=coins&character=Ana")
	if len(latest.Entries) != 100 || !latest.More || latest.Entries[0].Reason != "grant" {
		t.Fatalf("the first page has %d rows, and more is %v", len(latest.Entries), latest.More)
	}
	older := r.history(fmt.Sprint("item=coins&character=Ana&before=", latest.Entries[0].Entry))
	if len(older.Entries) != 1 || older.More || older.Entries[0].Reason != "kit" {
		t.Errorf("the second page is %+v", older)
	}
	if log := r.run("log"); !strings.Contains(log, "stops at 100") {
		t.Error("the list of actions does not say that it is cut short")
	}
}
