package node_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

// proxy marks requests as a reverse proxy on this machine would.
type proxy struct{}

func (proxy) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", "192.0.2.7")
	return http.DefaultTransport.RoundTrip(r)
}

func TestGuestRegistersAndLogsInElsewhereAsItWas(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Town(t))
	ana := n.PlayAs(client.Character{Name: "Ana", Class: "Archer", Appearance: []string{"hair-long-red"}})
	n.Must(errorOf(ana.Account.Register(n.Ctx, "ana", "correct horse")))
	wantRefused(t, errorOf(n.Server.Login(n.Ctx, "ana", "wrong horse")), "wrong_password")
	account, err := n.Server.Login(n.Ctx, "ANA", "correct horse")
	n.Must(err)
	wantRefused(t, errorOf(account.CreateCharacter(n.Ctx, client.Character{Name: "ANA"})), "name_taken")
	wantRefused(t, errorOf(account.CreateCharacter(n.Ctx, client.Character{Name: "Bo", Appearance: []string{"helmet"}})), "bad_appearance")

	profile, err := account.Profile(n.Ctx)
	n.Must(err)
	if c := profile.Characters; profile.Guest || profile.Name != "ana" || len(c) != 1 ||
		c[0].ID != ana.ID || c[0].Class != "archer" || !slices.Contains(c[0].Appearance, "hair-long-red") {
		t.Errorf("the account holds %+v", profile)
	}
	n.Must(account.Logout(n.Ctx))
	wantRefused(t, errorOf(account.Profile(n.Ctx)), "unauthorized")
}

func TestForwardedRequestsGetNoLocalAllowance(t *testing.T) {
	n := start(t, func(c *node.Config) { c.Accounts.SignupsPerMinute = 1 })
	forwarded := client.New(n.URL)
	forwarded.HTTP = &http.Client{Transport: proxy{}}
	account, err := forwarded.Guest(n.Ctx)
	n.Must(err)
	wantRefused(t, errorOf(account.CreateCharacter(n.Ctx, client.Character{Name: "Ana", Zone: "hut"})), "bad_zone")
	_, err = forwarded.Guest(n.Ctx)
	if refusal, _ := errors.AsType[*client.Refusal](err); refusal == nil || refusal.Code != "rate_limited" || refusal.RetryAfter == 0 {
		t.Errorf("a second forwarded guest got %v", err)
	}
	n.Play("Bo")
	n.PlayAs(client.Character{Name: "Cy", Zone: "hut"})
}
