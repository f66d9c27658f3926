package admin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/service/admin"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func (r *rig) wantMuted(p *nodetest.Player) {
	r.T.Helper()
	for _, err := range []error{p.Say(r.Ctx, "hello"), p.SayOn(r.Ctx, wire.Channel_CHANNEL_GLOBAL, "hello"), p.Whisper(r.Ctx, "Bo", "hello")} {
		if client.RefusalCode(err) != "muted" {
			r.T.Fatalf("a muted player spoke: %v", err)
		}
	}
}

func TestAMuteCoversTheAccountOutlastsARestartAndEnds(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana := r.Play("Ana")
	r.run("mute ana 1h too loud")
	r.told(ana, "too loud")
	r.wantMuted(ana)
	r.Restart()
	other := r.playOn(ana.Account, "Alias")
	r.wantMuted(other)
	r.Skip(time.Hour)
	r.Must(other.Say(r.Ctx, "at last"))
}

func TestTheKickedMayReturnAndTheBannedMayNot(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana, bo := r.Play("Ana"), r.Play("Bo")
	r.run("kick Ana cool off")
	r.wantKicked(r.ends(ana), "cool off")
	r.Eventually("Ana has left", func() bool { return !strings.Contains(r.run("players Ana"), "online") })
	r.refused("offline", "kick Ana")

	ana = r.Again(ana)
	r.local("ban Ana forever cheating")
	r.wantKicked(r.ends(ana), "banned for good. cheating")
	_, err := ana.Account.Enter(r.Ctx, ana.ID)
	r.wantKicked(err, "cheating")
	r.Must(bo.Say(r.Ctx, "still here"))
	r.run("unban Ana")
	r.run("announce welcome back")
	r.told(bo, "welcome back")
	r.Must(r.Again(ana).Say(r.Ctx, "thanks"))
}

func TestAGrantHappensOnceUnderItsKey(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana := r.Play("Ana")
	kit := r.held("Ana", "potion")
	r.Faults.LoseReplies(100)
	r.refused("unavailable", "grant Ana potion 2 order-1")
	r.Faults.LoseReplies(0)
	if reply := r.run("grant ANA Potion 2 order-1"); !strings.Contains(reply, "Nothing more") {
		t.Errorf("the repeat said %q", reply)
	}
	r.refused("key_reused", "grant Ana potion 3 order-1")
	r.Must(ana.Until(r.Ctx, func() bool { return ana.Holds("potion") == kit+2 }))

	_, err := ana.Account.CreateCharacter(r.Ctx, client.Character{Name: "Newcomer"})
	r.Must(err)
	r.refused("no_room", "grant Newcomer sword 500 order-2")
	r.Must(r.Stop())
	r.local("grant Newcomer potion 1 order-2")
	_, err = r.tool.Store.FoldLedger(r.Ctx, time.Now().Add(time.Hour))
	r.Must(err)
	r.local("grant Ana potion 2 order-1")
	r.Start()
	if ana, newcomer := r.held("Ana", "potion"), r.held("Newcomer", "potion"); ana != kit+2 || newcomer != kit+1 {
		t.Errorf("with %d in the kit, Ana has %d and Newcomer %d", kit, ana, newcomer)
	}
	r.wantCleanAudit()
}

func (r *rig) report(by *nodetest.Player, accused, reason string) {
	r.T.Helper()
	r.want("", by.Account.Token(), "POST /api/reports", fields{"reporter": by.Self().Name, "accused": accused, "reason": reason}, nil)
}

// evidence waits for a line in the first report, and returns all of them.
func (r *rig) evidence(last string) (lines []string) {
	r.T.Helper()
	r.Eventually("the report has "+last, func() bool {
		var reports []store.Report
		r.want("", r.boss, "GET /api/admin/reports", nil, &reports)
		lines = nil
		for _, line := range reports[0].Chat {
			lines = append(lines, fmt.Sprint(line.Speaker, " ", line.Channel, " ", line.Text))
		}
		return slices.Contains(lines, last)
	})
	return lines
}

func TestAReportHasTheChatAroundItButNotOthersSecrets(t *testing.T) {
	t.Parallel()
	r := start(t)
	ana, bo, cy := r.Play("Ana"), r.Play("Bo"), r.Play("Cy")
	far, watcher := r.PlayAs(client.Character{Name: "Far", Zone: "farm"}), r.playOn(r.Server.Account(r.boss), "Watcher")
	r.Must(bo.Say(r.Ctx, "an insult"))
	r.Must(cy.Say(r.Ctx, "calm down"))
	r.Must(far.Say(r.Ctx, "elsewhere"))
	r.Must(bo.Whisper(r.Ctx, "ana", "a threat"))
	r.Must(bo.Whisper(r.Ctx, "Cy", "a secret"))
	r.Must(bo.FoundGuild(r.Ctx, "Rogues"))
	r.Must(bo.SayOn(r.Ctx, wire.Channel_CHANNEL_GUILD, "a plot"))
	r.report(ana, "Bo", "rude")
	r.told(watcher, "Ana about Bo: rude")
	r.Must(bo.Say(r.Ctx, "tell-tale"))
	r.Skip(admin.ChatAfter)
	want := []string{"Bo local an insult", "Cy local calm down", "Bo whisper a threat", "Bo local tell-tale"}
	if got := r.evidence(want[3]); !slices.Equal(got, want) {
		t.Errorf("the report has %q, want %q", got, want)
	}
	r.run("announce over")
	if notice, err := bo.Await(r.Ctx, func(e *wire.Event) bool { return e.GetChat().GetChannel() == wire.Channel_CHANNEL_NOTICE }); err != nil || notice.GetChat().GetText() != "over" {
		t.Errorf("the accused was told %v, %v", notice, err)
	}

	r.want("forbidden", ana.Account.Token(), "POST /api/reports", fields{"reporter": "Cy", "accused": "Bo"}, nil)
	for range 4 {
		r.report(ana, "Bo", "again")
	}
	r.want("rate_limited", ana.Account.Token(), "POST /api/reports", fields{"reporter": "Ana", "accused": "Bo"}, nil)
	if r.run("resolve 1 warned"); strings.Contains(r.run("reports"), "rude") {
		t.Error("a resolved report is listed as open")
	}
}

func TestCommandsReachAPlayerOnAnotherNode(t *testing.T) {
	t.Parallel()
	database := storetest.Database(t)
	cluster := nodetest.ClusterOn(t, database)
	here := cluster.Join(nodetest.Town(t), nodetest.Pin("town"))
	there := cluster.Join(nodetest.Town(t), nodetest.Pin("farm"))
	here.AwaitNodes(2)
	here.AwaitZone("town")
	there.AwaitZone("farm")
	r := newRig(t, here, database)
	ana, bo := r.Play("Ana"), there.PlayAs(client.Character{Name: "Bo", Zone: "farm"})
	var picture admin.Picture
	(&rig{Node: there}).want("", r.boss, "GET /api/admin/zones/farm", nil, &picture)
	if !slices.ContainsFunc(picture.Bodies, func(d admin.Dot) bool { return d.Name == "Bo" && d.Kind == "player" }) {
		t.Fatalf("the other node pictures %+v", picture)
	}

	r.Must(bo.SayOn(r.Ctx, wire.Channel_CHANNEL_GLOBAL, "spam"))
	r.report(ana, "Bo", "spam")
	r.evidence("Bo global spam")
	r.run("mute Bo 1h")
	r.told(bo, "muted")
	r.wantMuted(bo)
	r.run("grant Bo wolf-pelt 2")
	r.Must(bo.Until(r.Ctx, func() bool { return bo.Holds("wolf-pelt") == 2 }))
	r.refused("not_reloaded", "reload")
	r.want("", r.boss, "GET /api/admin/history?item=wolf-pelt&character=Bo", nil, nil)

	r.run("teleport Ana @Bo")
	offer, err := ana.AwaitOffer(r.Ctx)
	r.Must(err)
	r.Must(ana.Teleport(r.Ctx, offer))
	if at := r.run("players Ana"); !strings.Contains(at, "farm") {
		t.Errorf("after the teleport: %s", at)
	}
	r.local("ban Bo 1d")
	r.wantKicked(r.ends(bo), "banned")
	r.want("", ana.Account.Token(), "POST /api/account/export", nil, nil)
	r.want("", ana.Account.Token(), "POST /api/account/delete", nil, nil)
	r.wantKicked(r.ends(ana), "deleted")
	r.run("reports")
	r.wantCleanAudit()
}
