//go:build godot

package tests_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/openidtest"
)

func TestAccounts(t *testing.T) {
	t.Parallel()
	provider := openidtest.Start(t)
	n := nodetest.Start(t, yardWorld(t, "Yard"), func(c *node.Config) { c.Accounts.PasswordWorkers, c.Provider = 1, &provider.Config })
	full := nodetest.Start(t, yardWorld(t, "Yard"), func(c *node.Config) { c.MaxPlayers = 1 })
	target, err := url.Parse(n.URL)
	n.Must(err)

	advance := make(chan struct{}, 1)
	routes := http.NewServeMux()
	routes.Handle("/game/", http.StripPrefix("/game", httputil.NewSingleHostReverseProxy(target)))
	routes.HandleFunc("/page/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Welcome</html>") })
	routes.HandleFunc("/page/assets/cut.png", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		fmt.Fprint(w, "half")
	})
	// A real line moves as fast as passwords are hashed. This one waits for the test, and splits an event in two.
	routes.HandleFunc("/line/api/login", func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "data: {\"place\":212}\n\ndata: {\"status\":200,")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-advance:
			fmt.Fprint(w, "\"body\":{\"token\":\"secret\"}}\n\n")
		case <-request.Context().Done():
		case <-t.Context().Done():
		}
	})
	mock := httptest.NewServer(routes)
	t.Cleanup(mock.Close)
	closed := httptest.NewServer(routes)
	closed.Close()

	args := godottest.Args{"url": n.URL, "full_url": full.URL, "mock_url": mock.URL, "closed_url": closed.URL}
	godottest.RunWith(t, "accounts_test.gd", args, godottest.Steps{
		"advance": func(string) any { advance <- struct{}{}; return nil },
		"allow":   func(page string) any { return provider.Allow(page, openidtest.Claims{"sub": "wanderer"}) },
	})
}
