package gateway

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
)

// ask sends a request to the handler, with headers given as name, value.
func (r *rig) ask(method, path, body string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	r.ServeHTTP(answer, request)
	return answer
}

func (r *rig) wantAnswer(answer *httptest.ResponseRecorder, status int, part string) {
	r.t.Helper()
	if answer.Code != status || !strings.Contains(answer.Body.String(), part) {
		r.t.Errorf("got %d %.200q, want %d with %q", answer.Code, answer.Body, status, part)
	}
}

func TestGameIsServedCompressedAndRevalidated(t *testing.T) {
	script := strings.Repeat("draw();\n", 1000)
	r := startRig(t, Config{Game: fstest.MapFS{
		"index.html": {Data: []byte("<title>")}, "js/game.js": {Data: []byte(script)},
	}}, false)
	r.wantAnswer(r.ask("GET", "/", ""), http.StatusOK, "<title>")
	r.wantAnswer(r.ask("GET", "/js/game.js", "", "Accept-Encoding", "gzip;q=0"), http.StatusOK, script)
	for _, path := range []string{"/js", "/js/", "/nothing", "/js%2F..%2F..%2Fgo.mod"} {
		r.wantAnswer(r.ask("GET", path, ""), http.StatusNotFound, "not_found")
	}

	packed := r.ask("GET", "/js/game.js", "", "Accept-Encoding", "br, gzip")
	unpacker, err := gzip.NewReader(packed.Body)
	r.check(err)
	if text, err := io.ReadAll(unpacker); err != nil || string(text) != script {
		t.Errorf("unpacked %d bytes: %v", len(text), err)
	}
	if got := packed.Header(); got.Get("Content-Encoding") != "gzip" || !strings.HasPrefix(got.Get("Content-Type"), "text/javascript") {
		t.Errorf("the headers are %v", got)
	}
	tag := packed.Header().Get("ETag")
	r.wantAnswer(r.ask("GET", "/js/game.js", "", "Accept-Encoding", "gzip", "If-None-Match", tag), http.StatusNotModified, "")
	r.wantAnswer(r.ask("GET", "/", "", "If-None-Match", tag), http.StatusOK, "<title>")
}

func TestHealthAndMetricsTellTheState(t *testing.T) {
	var trouble error
	r := startRig(t, Config{Health: func() error { return trouble }}, false)
	r.wantAnswer(r.ask("GET", "/healthz", ""), http.StatusOK, "ok")
	trouble = errors.New("still loading")
	r.wantAnswer(r.ask("GET", "/healthz", ""), http.StatusServiceUnavailable, "still loading")
	r.enter(nil)
	r.wantAnswer(r.ask("GET", "/metrics", ""), http.StatusNotFound, "--private")
	local, answer := httptest.NewRequest(http.MethodGet, "/metrics", nil), httptest.NewRecorder()
	local.RemoteAddr = "127.0.0.1:40000"
	r.ServeHTTP(answer, local)
	r.wantAnswer(answer, http.StatusOK, "\noverworld_sockets 1\n")
	local.Header.Set("X-Forwarded-For", "127.0.0.1")
	answer = httptest.NewRecorder()
	r.ServeHTTP(answer, local)
	r.wantAnswer(answer, http.StatusNotFound, "--private")
}

func TestAPIBodiesAndOriginsAreChecked(t *testing.T) {
	r := startRig(t, Config{AllowedOrigins: []string{"https://friend.example"}}, false)
	r.Handle("POST /echo", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body := struct{ Name string }{"nobody"}
		if ReadJSON(w, request, &body) {
			WriteJSON(w, http.StatusOK, body)
		}
	}))
	r.wantAnswer(r.ask("POST", "/echo", ""), http.StatusOK, "nobody")
	r.wantAnswer(r.ask("POST", "/echo", "\ufeff{\"name\":\"Ana\"}\r\n"), http.StatusOK, "Ana")
	r.wantAnswer(r.ask("POST", "/echo", `{"name":3}`), http.StatusBadRequest, "bad_request")
	r.wantAnswer(r.ask("POST", "/echo", strings.Repeat(" ", maxBodyBytes+1)), http.StatusRequestEntityTooLarge, "too_large")
	r.wantAnswer(r.ask("POST", "/echo", "", "Origin", "https://stranger.example"), http.StatusForbidden, "bad_origin")

	preflight := r.ask("OPTIONS", "/echo", "", "Origin", "https://friend.example")
	r.wantAnswer(preflight, http.StatusNoContent, "")
	if got := preflight.Header().Get("Access-Control-Allow-Origin"); got != "https://friend.example" {
		t.Errorf("the preflight allows %q", got)
	}
}

func TestClientAddressBelievesOnlyItsOwnProxies(t *testing.T) {
	s := &Server{config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}
	for _, c := range []struct {
		peer, header, value, want string
		local                     bool
	}{
		{"127.0.0.1:9", "Accept", "*/*", "127.0.0.1", true},
		{"[::1]:9", "Accept", "*/*", "::1", true},
		{"192.0.2.1:9", "Accept", "*/*", "192.0.2.1", false},
		{"192.0.2.1:9", "X-Forwarded-For", "127.0.0.1", "192.0.2.1", false},
		{"127.0.0.1:9", "X-Forwarded-For", "127.0.0.1", "127.0.0.1", false},
		{"127.0.0.1:9", "X-Forwarded-For", "", "127.0.0.1", false},
		{"127.0.0.1:9", "X-Forwarded-For", "198.51.100.1, 192.0.2.1:80", "192.0.2.1", false},
		{"10.0.0.1:9", "X-Forwarded-For", "198.51.100.1, 192.0.2.1, 10.0.0.2", "192.0.2.1", false},
		{"127.0.0.1:9", "X-Real-IP", "::ffff:192.0.2.1", "192.0.2.1", false},
		{"127.0.0.1:9", "Forwarded", `for=198.51.100.1, For="[2001:db8::1]:80";proto=https`, "2001:db8::1", false},
		{"127.0.0.1:9", "Via", "1.1 cache", "127.0.0.1", false},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = c.peer
		request.Header.Set(c.header, c.value)
		if address, local := s.ClientAddress(request); address.String() != c.want || local != c.local {
			t.Errorf("%+v: got %v, local %v", c, address, local)
		}
	}
}

func TestOnlyWhatTheWorldNamesIsServed(t *testing.T) {
	world := testworld.Load(t)
	r := startRig(t, Config{World: world}, false)
	r.wantAnswer(r.ask("GET", "/api/world", ""), http.StatusOK, `"start_zones":["town"]`)
	r.wantAnswer(r.ask("GET", "/api/maps/town", ""), http.StatusOK, `"collision"`)
	r.wantAnswer(r.ask("GET", "/assets/"+world.Wardrobe.Layers[0].Image, ""), http.StatusOK, "PNG")
	for _, path := range []string{"/api/maps/nowhere", "/assets/world.toml", "/assets/art", "/assets/..%2Fworld.toml"} {
		r.wantAnswer(r.ask("GET", path, ""), http.StatusNotFound, "not_found")
	}
}

func TestOnlyNamedSitesMayFrameTheGameAndNoneTheConsole(t *testing.T) {
	site := fstest.MapFS{"index.html": {Data: []byte("<title>")}}
	for want, frames := range map[string][]string{"'self'": nil, "'self' https://friend.example": {"https://friend.example"}} {
		r := startRig(t, Config{Game: site, AllowedFrames: frames}, false)
		r.HandleFiles("/admin/", site)
		for path, want := range map[string]string{"/": want, "/admin/": "'none'"} {
			if policy := r.ask("GET", path, "").Header().Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors "+want) {
				t.Errorf("%s with %q has the policy %s", path, frames, policy)
			}
		}
	}
}
