package admin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// stock creates items in a script's holder.
func (r *rig) stock(holder rules.Holder, q rules.Quantity) {
	r.T.Helper()
	stored := make(chan error, 1)
	r.tool.Store.Transact(rules.Transaction{
		ID: fmt.Sprint("stock ", holder, q), Reason: "script", Holders: []rules.HolderCapacity{{Holder: holder, Slots: 100}},
		Moves: []rules.Move{{Quantity: q, To: holder.Anywhere(), PerSlot: q.Count}},
	}, func(_ rules.Outcome, err error) { stored <- err })
	r.Must(<-stored)
}

func (r *rig) wantReply(line string, parts ...string) {
	r.T.Helper()
	reply := r.run(line)
	for _, part := range parts {
		if !strings.Contains(reply, part) {
			r.T.Errorf("%q is answered %q, which lacks %q", line, reply, part)
		}
	}
}

func (r *rig) wantReceipt(p *nodetest.Player, reason string, count int32) {
	r.T.Helper()
	_, err := p.Await(r.Ctx, func(e *wire.Event) bool {
		receipt := e.GetItems().GetReceipt()
		return receipt.GetReason() == reason && int64(receipt.GetChanges()[0].GetCount()) == int64(count)
	})
	r.Must(err)
}

func TestABoundInstanceIsTakenFromOneNodeAndGivenOnAnother(t *testing.T) {
	t.Parallel()
	database := storetest.Database(t)
	cluster := nodetest.ClusterOn(t, database)
	here := cluster.Join(nodetest.Town(t), nodetest.Pin("town"))
	there := cluster.Join(nodetest.Town(t), nodetest.Pin("farm"))
	here.AwaitNodes(2)
	there.AwaitZone("farm")
	r := newRig(t, here, database)
	ana, bo := here.PlayAs(client.Character{Name: "Ana", Zone: "town"}), there.PlayAs(client.Character{Name: "Bo", Zone: "farm"})
	r.stock("script:0//vault", rules.Quantity{Item: "cap", Count: 1, Instance: rules.Instance{ID: "k7", Data: `{"name":"Crown","bound":true}`}})
	wantCaps := func(p *nodetest.Player, change int32, held int) {
		t.Helper()
		if r.wantReceipt(p, "take", change); int(p.Holds("cap")) != held {
			t.Fatalf("the player is shown %v", p.Inventory())
		}
	}

	r.wantReply("take-instance K7 bo", `cap k7 ("Crown")`, "gave it to Bo")
	wantCaps(bo, 1, 1)
	r.wantReply("take-instance k7 Ana theft", "in the bag of Bo")
	wantCaps(bo, -1, 0)
	wantCaps(ana, 1, 1)
	r.wantReply("take-instance k7 Ana theft", "Nothing more")
	r.refused("key_reused", "take-instance k7 Bo theft")
	r.refused("not_found", "take-instance k7 Nobody")
	r.refused("not_found", "take-instance k8")
	var profile store.ProfileWithItems
	if r.want("", r.boss, "GET /api/admin/players/Ana", nil, &profile); len(profile.Instances) != 1 || profile.Instances[0].Name != "Crown" {
		t.Errorf("Ana has the instances %v", profile.Instances)
	}

	r.local("take-instance k7")
	wantCaps(ana, -1, 0)
	r.wantReply("take-instance k7", "Nothing more")
	r.refused("gone", "take-instance k7 Bo")
	var history store.History
	if r.want("", r.boss, "GET /api/admin/history?instance=k7", nil, &history); len(history.Entries) != 4 || !history.Instance.Destroyed {
		t.Errorf("the history is %+v", history)
	}
	r.want("not_found", r.boss, "GET /api/admin/history?instance=k8", nil, nil)
	r.wantCleanAudit()
}

func TestARemovedPackagesItemsAreReturned(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana := r.Play("Ana")
	newcomer, err := r.register("newcomer").CreateCharacter(r.Ctx, client.Character{Name: "Bo"})
	r.Must(err)
	pelts := rules.Quantity{Item: "wolf-pelt", Count: 1}
	for i := range 101 { // More than a page, and than a job.
		r.stock(rules.ScriptHolder(ana.ID, "gone", fmt.Sprint("letter ", i)), rules.Quantity{Item: rules.Coins, Count: 2})
	}
	r.stock("script:0/gone/pot", pelts)
	r.stock("script:99/gone/stray", pelts)
	r.stock("script:0//100% own", pelts)
	coins := ana.Holds(rules.Coins)

	var page struct {
		Rows []store.ScriptHolder
		More bool
	}
	if r.want("", r.boss, "GET /api/admin/holders?package=gone&owner=ANA", nil, &page); len(page.Rows) != 100 || !page.More {
		t.Errorf("Ana has %d holders, and more is %v", len(page.Rows), page.More)
	}
	if r.want("", r.boss, "GET /api/admin/holders?owner=%230", nil, &page); len(page.Rows) != 2 || page.More {
		t.Errorf("the holders without an owner are %+v", page)
	}
	var removed []store.PackageData
	if r.want("", r.boss, "GET /api/admin/removed-packages", nil, &removed); len(removed) != 1 || removed[0].Items[rules.Coins] != 202 {
		t.Errorf("the removed packages are %+v", removed)
	}

	r.refused("not_found", "return-items gone Nobody")
	r.wantReply("return-items Gone", "emptied: 101, not emptied: 2", `"script:0/gone/pot" keeps 1 wolf-pelt: it has no owner`)
	r.Must(ana.Until(r.Ctx, func() bool { return ana.Holds(rules.Coins) == coins+202 }))
	r.wantReply("return-items gone Bo", "emptied: 2, not emptied: 0")
	r.wantReply("return-items gone Bo", "No such holder")
	r.refused("usage", "return-items character:1 Bo")
	r.wantReply("return-items script:0//100%25%20own Bo", "emptied: 1,")
	if pelts, potions := r.held(newcomer.Name, "wolf-pelt"), r.held(newcomer.Name, "potion"); pelts != 3 || potions == 0 {
		t.Errorf("Bo, who has never played, has %d pelts, and %d potions from the kit", pelts, potions)
	}
	r.wantCleanAudit()
}
