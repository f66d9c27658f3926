package admin_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/openidtest"
)

const (
	beginSignIn  = "POST /api/oidc/start"
	finishSignIn = "POST /api/oidc/finish"
	friend       = "https://friend.example"
)

type begun struct{ URL, Ticket, State string }

func withProvider(p *openidtest.Provider) nodetest.Option {
	return func(c *node.Config) { c.Provider, c.Gateway.AllowedOrigins = &p.Config, []string{friend} }
}

// visit begins a sign-in, which links if there is a token, and returns the body that finishes it.
func (r *rig) visit(p *openidtest.Provider, token, subject string) fields {
	r.T.Helper()
	var b begun
	r.want("", token, beginSignIn, map[string]any{"link": token != "", "password": password}, &b)
	return fields{"ticket": b.Ticket, "code": p.Allow(b.URL, openidtest.Claims{"sub": subject, "preferred_username": subject})}
}

func (r *rig) signIn(p *openidtest.Provider, token, subject string) string {
	r.T.Helper()
	var answer struct{ Token string }
	r.want("", token, finishSignIn, r.visit(p, token, subject), &answer)
	return answer.Token
}

func TestAGuestLinksAndKeepsItsCharacterAndItsBan(t *testing.T) {
	t.Parallel()
	p := openidtest.Start(t)
	r := start(t, withProvider(p))
	ana, bo := r.Play("Ana"), r.Play("Bo").Account.Token()
	linking := r.visit(p, ana.Account.Token(), "wanderer")
	r.want("sign_in_expired", bo, finishSignIn, linking, nil)
	r.want("", ana.Account.Token(), finishSignIn, linking, nil)
	r.want("sign_in_expired", ana.Account.Token(), finishSignIn, linking, nil)
	r.Again(&nodetest.Player{Account: r.Server.Account(r.signIn(p, "", "wanderer")), ID: ana.ID})
	r.want("wrong_password", "", "POST /api/login", fields{"name": "wanderer", "password": password}, nil)

	// Bo's character would be lost if this logged in as Ana.
	r.want("identity_taken", bo, finishSignIn, r.visit(p, bo, "wanderer"), nil)
	r.run("ban Ana 1h cheating")
	_, err := r.Server.Account(r.signIn(p, "", "wanderer")).Enter(r.Ctx, ana.ID)
	r.wantKicked(err, "cheating")

	// A name at the provider is no claim to the account that has it here.
	impostor := r.signIn(p, "", "boss")
	r.want("forbidden", impostor, "GET /api/admin/log", nil, nil)
	var account struct {
		Name                    string
		Guest, Password, Linked bool
	}
	if r.want("", impostor, profile, nil, &account); !strings.HasPrefix(account.Name, "player-") || account.Guest || account.Password || !account.Linked {
		t.Errorf("the account is %+v", account)
	}
}

func TestAStolenTokenChangesNoWayIn(t *testing.T) {
	t.Parallel()
	const setPassword, unlink = "POST /api/account/password", "POST /api/account/unlink"
	p := openidtest.Start(t)
	r := start(t, withProvider(p))
	r.want("wrong_password", r.boss, beginSignIn, map[string]bool{"link": true}, nil)
	stale, late := r.signIn(p, "", "wanderer"), r.visit(p, "", "wanderer")
	r.Skip(11 * time.Minute)
	r.want("sign_in_expired", "", finishSignIn, late, nil)
	for _, route := range []string{setPassword, unlink, "POST /api/account/recovery-codes", "POST /api/account/delete"} {
		r.want("sign_in_again", stale, route, fields{"new_password": password}, nil)
	}
	fresh := r.signIn(p, "", "wanderer")
	r.want("no_password", fresh, unlink, nil, nil)
	r.want("", fresh, setPassword, fields{"new_password": password}, nil)
	r.want("already_linked", fresh, finishSignIn, r.visit(p, fresh, "second"), nil)
	r.want("", fresh, unlink, fields{"password": password}, nil)
	r.signIn(p, fresh, "second")

	r.run("reset-password wanderer")
	var account struct{ Name string }
	if r.want("", r.signIn(p, "", "second"), profile, nil, &account); account.Name != "second" {
		t.Errorf("after a reset the provider still opens %s", account.Name)
	}
}

func TestASignInCrossesNodesAndGoesOnlyToANamedSite(t *testing.T) {
	t.Parallel()
	p, cluster := openidtest.Start(t), nodetest.NewCluster(t)
	first := newRig(t, cluster.Join(nodetest.Town(t), withProvider(p)), cluster.Database)
	second := &rig{Node: cluster.Join(nodetest.Town(t), withProvider(p), func(c *node.Config) { c.Cluster.Role = node.RoleZone })}
	var b begun
	first.with("Origin", friend).want("", "", beginSignIn, nil, &b)
	var back struct{ Origin string }
	if second.want("", "", "GET /api/oidc/origin?state="+b.State, nil, &back); back.Origin != friend {
		t.Errorf("the code would go to %q", back.Origin)
	}
	second.want("sign_in_expired", "", "GET /api/oidc/origin?state=made-up", nil, nil)
	second.want("sign_in_failed", "", finishSignIn, fields{"ticket": b.Ticket, "code": "mistyped"}, nil)
	var answer struct{ Token string }
	second.want("", "", finishSignIn, fields{"ticket": b.Ticket, "code": p.Allow(b.URL, openidtest.Claims{"sub": "7"})}, &answer)
	first.want("", answer.Token, profile, nil, nil)

	posing := first.with("Origin", "https://stranger.example").with("X-Forwarded-Host", "stranger.example")
	posing.want("", answer.Token, profile, nil, nil)
	posing.want("bad_origin", "", beginSignIn, nil, nil)

	finishing := first.visit(p, "", "7")
	p.Down.Store(true)
	if status, code := first.call("", finishSignIn, finishing, nil); status != http.StatusServiceUnavailable || code != "provider_unavailable" {
		t.Errorf("with the provider down: %d %s", status, code)
	}
}
