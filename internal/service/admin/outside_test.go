package admin_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/gateway/webhook"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

const (
	day     = 24 * time.Hour
	profile = "GET /api/account"
	grants  = "POST /api/service/grants"
)

func (r *rig) newKey(service string) string {
	r.T.Helper()
	words := strings.Fields(r.local("add-key " + service))
	return words[len(words)-1]
}

func TestOnlyGuestsFromElsewhereAreLimitedForADay(t *testing.T) {
	t.Parallel()
	const guest = "POST /api/guest"
	r := start(t, func(c *node.Config) { c.Accounts.GuestsPerDay = 2 })
	proxied := r.with("X-Forwarded-For", "192.0.2.1")
	for range 2 {
		proxied.want("", "", guest, nil, nil)
		r.with("X-Forwarded-For", "127.0.0.1").want("", "", guest, nil, nil)
		r.want("", "", guest, nil, nil)
	}
	r.Restart()
	proxied.want("too_many_guests", "", guest, nil, nil)
	r.with("X-Forwarded-For", "127.0.0.1").want("too_many_guests", "", guest, nil, nil)
	r.want("", "", guest, nil, nil)
	proxied.want("", "", "POST /api/register", fields{"name": "owner", "password": password}, nil)
	r.Skip(day)
	proxied.want("", "", guest, nil, nil)
}

func TestUnusedGuestsExpireAndLeaveACleanAudit(t *testing.T) {
	t.Parallel()
	r := start(t)
	gone, back, registered := r.Play("Gone"), r.Play("Back"), r.playOn(r.register("owner"), "Owner")
	r.Play("Playing")
	for _, p := range []*nodetest.Player{gone, back, registered} {
		r.Must(p.Leave(r.Ctx))
	}
	var last string
	for range 12 { // More than one batch.
		account, err := r.Server.Guest(r.Ctx)
		r.Must(err)
		last = account.Token()
	}
	r.Eventually("only one is online", func() bool { return strings.Count(r.local("players"), "online") == 1 })
	r.Skip(89 * day)
	r.want("", back.Account.Token(), profile, nil, nil)
	r.Skip(3 * day)
	// Check without using its token, which would count as a use.
	r.Eventually("thirteen guests have expired", func() bool {
		entries, err := r.tool.Store.LogAfter(r.Ctx, 0)
		r.Must(err)
		return strings.Count(fmt.Sprint(entries), "account.expired") >= 13
	})
	r.want("unauthorized", last, profile, nil, nil)
	r.want("unauthorized", gone.Account.Token(), profile, nil, nil)
	if left := r.local("players"); !regexp.MustCompile(`^Playing .*\nBack .*\nOwner .*$`).MatchString(left) {
		t.Errorf("the players are\n%s", left)
	}
	r.Play("Gone")
	r.wantCleanAudit()
}

func TestARecoveryCodeWorksOnceAndEndsEveryLogin(t *testing.T) {
	t.Parallel()
	const makeCodes, recovery = "POST /api/account/recovery-codes", "POST /api/recover"
	r := start(t)
	stolen := r.playOn(r.register("owner"), "Ana")
	thief := stolen.Account.Token()
	var old, made, bosses struct{ Codes []string }
	r.want("guest", r.Play("Bo").Account.Token(), makeCodes, nil, nil)
	r.want("wrong_password", thief, makeCodes, nil, nil)
	r.want("", thief, makeCodes, fields{"password": password}, &old)
	r.want("", thief, makeCodes, fields{"password": password}, &made)
	r.want("", r.boss, makeCodes, fields{"password": password}, &bosses)
	with := func(code string) fields { return fields{"name": "OWNER", "code": code, "new_password": "written down"} }

	r.want("wrong_code", "", recovery, with(old.Codes[0]), nil)
	r.want("wrong_code", "", recovery, with(bosses.Codes[0]), nil)
	r.want("bad_password", "", recovery, fields{"name": "owner", "code": made.Codes[0], "new_password": "x"}, nil)
	var recovered struct{ Token string }
	r.want("", "", recovery, with(strings.ToLower(strings.ReplaceAll(made.Codes[0], "-", " "))), &recovered)
	if err := r.ends(stolen); r.Ctx.Err() != nil {
		t.Fatalf("the thief played on: %v", err)
	}
	r.want("unauthorized", thief, profile, nil, nil)
	r.want("", "", "POST /api/login", fields{"name": "owner", "password": "written down"}, nil)
	r.Eventually("guessing is slowed", func() bool {
		_, code := r.call("", recovery, with(made.Codes[0]), nil)
		if code != "wrong_code" && code != "rate_limited" {
			t.Fatalf("a used code got %q", code)
		}
		return code == "rate_limited"
	})

	r.Skip(time.Minute)
	r.want("", recovered.Token, "POST /api/account/password", fields{"password": "written down", "new_password": password}, nil)
	r.want("wrong_code", "", recovery, with(made.Codes[1]), nil)
}

func TestAServicesGrantHappensOnceAndEveryCallIsLogged(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.Play("Ana")
	key, before := r.newKey("shop"), r.held("Ana", "potion")
	order := func(key string, count int) map[string]any {
		return map[string]any{"key": key, "character": "ana", "item": "potion", "count": count}
	}
	for _, repeated := range []bool{false, true} {
		var answer struct{ Repeated bool }
		if r.want("", key, grants, order("order-1", 2), &answer); answer.Repeated != repeated {
			t.Errorf("repeated is %v", answer.Repeated)
		}
	}
	r.want("key_reused", key, grants, order("order-1", 3), nil)
	r.want("bad_key", key, grants, order("", 1), nil)
	r.want("bad_request", key, grants, fields{"count": "two"}, nil)
	var ana struct{ Name string }
	r.want("", key, "GET /api/service/characters/ANA", nil, &ana)
	r.want("not_found", key, "GET /api/service/characters/Bo", nil, nil)
	if got := r.held("Ana", "potion") - before; got != 2 || ana.Name != "Ana" {
		t.Errorf("%q got %d potions", ana.Name, got)
	}
	if log := r.local("log"); len(regexp.MustCompile(`shop +api `).FindAllString(log, -1)) != 7 || strings.Contains(log+r.local("keys"), key) {
		t.Errorf("the log is\n%s", log)
	}
	r.local("revoke-key shop")
	r.want("unauthorized", key, grants, order("order-2", 1), nil)
	r.wantCleanAudit()
}

func TestAClusterTellsOfEachEventOnceAndInOrder(t *testing.T) {
	t.Parallel()
	heard := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var event struct {
			Type string
			Data struct{ Who, Target, Detail string }
		}
		if err := json.NewDecoder(request.Body).Decode(&event); err != nil {
			t.Error(err)
		}
		heard <- fmt.Sprint(event)
	}))
	t.Cleanup(receiver.Close)
	hooked := func(c *node.Config) { c.Webhook = &webhook.Config{URL: receiver.URL, Secret: []byte("unchecked")} }
	cluster := nodetest.NewCluster(t)
	r := newRig(t, cluster.Join(nodetest.Town(t), hooked), cluster.Database)
	other := cluster.Join(nodetest.Town(t), hooked)
	expect := func(events ...string) {
		t.Helper()
		for _, want := range events {
			r.Eventually("the receiver hears "+want, func() bool { return len(heard) > 0 })
			if got := <-heard; got != want {
				t.Fatalf("the receiver heard %s, want %s", got, want)
			}
		}
	}
	ana, key := r.Play("Ana"), r.newKey("shop")
	for range 2 {
		r.want("", key, grants, map[string]any{"key": "1", "character": "Ana", "item": "potion", "count": 1}, nil)
	}
	r.want("", ana.Account.Token(), "POST /api/reports", fields{"reporter": "Ana", "accused": "Ana", "reason": "spam"}, nil)
	expect("{admin.promote {operator boss }}", "{admin.add_key {operator shop }}", "{admin.grant {shop Ana 1 potion, key 1}}", "{report.filed {Ana Ana spam}}")
	r.want("", ana.Account.Token(), "POST /api/account/delete", nil, nil)
	expect("{account.deleted { 2 }}")
	r.Eventually("all are settled", func() bool {
		_, _, err := r.tool.Store.NextWebhook(r.Ctx)
		return errors.Is(err, store.ErrNotFound)
	})
	r.Must(r.Stop())
	r.local("announce Bye")
	expect("{admin.announce {operator  Bye}}")
	other.Eventually("it is counted", func() bool { return other.Metric(`overworld_webhooks_total{outcome="delivered"}`) > 0 })
}
