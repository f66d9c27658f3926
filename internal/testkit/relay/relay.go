// Package relay stands between a client and a server on this machine, to watch, delay or break its sockets.
package relay

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/proto/wire"
)

// maxInFlight is far more messages than a test has on their way at once.
const maxInFlight = 4096

// Options are fixed for a relay's life.
type Options struct {
	// Delay is added to each message of a socket, in each direction.
	Delay time.Duration
	// Observe, if set, is told what passes on the newest socket. Its calls do not overlap.
	Observe func(Passage)
}

// A Passage is a message in one direction, or the relay's breaking of the socket.
type Passage struct {
	FromClient bool
	Data       []byte
	Broken     bool
}

// A Relay serves all of a server's routes.
type Relay struct {
	URL string

	target  string
	options Options

	mu     sync.Mutex
	newest *websocket.Conn
	lose   func(*wire.Frame) bool
}

// Start relays to the server at a URL until the test ends.
func Start(t testing.TB, target string, options Options) *Relay {
	t.Helper()
	parsed, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{target: target, options: options}
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(parsed))
	routes.HandleFunc("/play", func(w http.ResponseWriter, request *http.Request) { r.play(t.Context(), w, request) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Lose breaks the socket instead of delivering the next frame that matches.
func (r *Relay) Lose(match func(*wire.Frame) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lose = match
}

func (r *Relay) play(ctx context.Context, w http.ResponseWriter, request *http.Request) {
	server, _, err := websocket.Dial(ctx, r.target+"/play", nil) //nolint:bodyclose // Dial does.
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer func() { _ = server.CloseNow() }()
	client, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer func() { _ = client.CloseNow() }()
	server.SetReadLimit(-1)
	r.mu.Lock()
	r.newest = client
	r.mu.Unlock()

	ended := make(chan error, 2)
	go func() { ended <- r.pump(ctx, client, server, true) }()
	go func() { ended <- r.pump(ctx, server, client, false) }()
	if closed, ok := errors.AsType[websocket.CloseError](<-ended); ok {
		_ = client.Close(closed.Code, closed.Reason)
	}
}

// pump returns why its source ended, once all that came before has been delivered.
func (r *Relay) pump(ctx context.Context, from, to *websocket.Conn, fromClient bool) error {
	type message struct {
		data []byte
		due  time.Time
		err  error
	}
	inFlight := make(chan message, maxInFlight)
	go func() {
		for err := error(nil); err == nil; {
			var data []byte
			_, data, err = from.Read(ctx)
			inFlight <- message{data, time.Now().Add(r.options.Delay), err}
		}
	}()
	client := to
	if fromClient {
		client = from
	}
	for {
		next := <-inFlight
		<-time.After(time.Until(next.due))
		if next.err != nil {
			return next.err
		}
		if !r.lets(client, Passage{FromClient: fromClient, Data: next.data}) {
			return errors.New("the frame was lost")
		}
		if err := to.Write(ctx, websocket.MessageBinary, next.data); err != nil {
			return err
		}
	}
}

func (r *Relay) lets(client *websocket.Conn, passage Passage) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if frame := new(wire.Frame); r.lose != nil && !passage.FromClient && proto.Unmarshal(passage.Data, frame) == nil && r.lose(frame) {
		r.lose, passage = nil, Passage{Broken: true}
	}
	if r.options.Observe != nil && client == r.newest {
		r.options.Observe(passage)
	}
	return !passage.Broken
}

// HasReceipt matches a frame that answers an item request.
func HasReceipt(frame *wire.Frame) bool {
	for _, event := range frame.GetEvents() {
		if event.GetItems().GetReceipt() != nil {
			return true
		}
	}
	return false
}
