package exchange

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/proto/wire"
)

// patience only turns a client that never sends into a failure.
const patience = 30 * time.Second

// A Replay plays the server's side of a recording, and fails the test if the client strays from it.
type Replay struct {
	URL string

	t     testing.TB
	steps []Step
	sent  chan sentMessage
	// The client chooses its own request numbers and keys. These map the recording's to them.
	requests map[uint32]uint32
	keys     map[uint64]uint64

	mu     sync.Mutex
	served map[string]json.RawMessage
	socket *websocket.Conn
	tick   uint32
}

type sentMessage struct {
	*wire.ClientMessage
	socket *websocket.Conn
}

// Start listens on this machine until the test ends.
func Start(t testing.TB, steps []Step) *Replay {
	t.Helper()
	r := &Replay{
		t: t, steps: steps, sent: make(chan sentMessage, len(steps)),
		requests: map[uint32]uint32{}, keys: map[uint64]uint64{}, served: map[string]json.RawMessage{},
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/play", r.listen)
	routes.HandleFunc("/", r.serve)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Next plays up to the next Act or Expect, and returns it for the caller to carry out. At the end it returns nil.
func (r *Replay) Next() *Step {
	r.t.Helper()
	for len(r.steps) > 0 {
		step := r.steps[0]
		r.steps = r.steps[1:]
		switch {
		case step.Serve != nil:
			r.mu.Lock()
			maps.Copy(r.served, step.Serve)
			r.mu.Unlock()
		case step.Send != nil:
			r.await(step.Send)
		case step.Receive != nil:
			r.deliver(step.Receive)
		case step.Break:
			_ = r.socket.CloseNow()
		default:
			return &step
		}
	}
	if len(r.sent) > 0 {
		r.t.Errorf("the client also sent %v", (<-r.sent).ClientMessage)
	}
	return nil
}

func (r *Replay) await(recorded []byte) {
	r.t.Helper()
	want := new(wire.ClientMessage)
	r.must(proto.Unmarshal(recorded, want))
	var got sentMessage
	select {
	case got = <-r.sent:
	case <-time.After(patience):
		r.t.Fatalf("the client does not send %v", want)
	}
	r.requests[want.GetRequest()], want.Request = got.GetRequest(), got.GetRequest()
	if items := want.GetItems(); items != nil {
		if r.keys[items.GetKey()] == 0 {
			r.keys[items.GetKey()] = max(got.GetItems().GetKey(), 1)
		}
		items.Key = r.keys[items.GetKey()]
	}
	if !proto.Equal(got.ClientMessage, want) {
		r.t.Fatalf("the client sent %v, want %v", got.ClientMessage, want)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if isNew := got.socket != r.socket; isNew != (want.GetHello() != nil) {
		r.t.Fatalf("the client sent %v on the wrong socket", want)
	}
	r.socket = got.socket
}

func (r *Replay) deliver(recorded []byte) {
	r.t.Helper()
	frame := new(wire.Frame)
	r.must(proto.Unmarshal(recorded, frame))
	for _, event := range frame.GetEvents() {
		if refusal := event.GetRefusal(); refusal != nil {
			refusal.Request = r.requests[refusal.GetRequest()]
		} else if receipt := event.GetItems().GetReceipt(); receipt != nil {
			receipt.Request, receipt.Key = r.requests[receipt.GetRequest()], r.keys[receipt.GetKey()]
		} else if ticket := event.GetTravel().GetTicket(); ticket != nil {
			ticket.Request = r.requests[ticket.GetRequest()]
		} else if departed := event.GetTravel().GetDeparted(); departed != nil {
			departed.Request = r.requests[departed.GetRequest()]
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tick = frame.GetTick()
	r.must(write(r.t.Context(), r.socket, frame))
}

func (r *Replay) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *Replay) serve(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.served[request.URL.Path] == nil {
		http.NotFound(w, request)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(r.served[request.URL.Path])
}

func (r *Replay) listen(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	for {
		_, data, err := socket.Read(r.t.Context())
		message := new(wire.ClientMessage)
		if err != nil || proto.Unmarshal(data, message) != nil {
			return
		}
		if ping := message.GetPing(); ping != nil {
			r.pong(socket, ping)
		} else if !isOptional(message) {
			r.sent <- sentMessage{message, socket}
		}
	}
}

// pong repeats the last tick, so that the picture stays as it is.
func (r *Replay) pong(socket *websocket.Conn, ping *wire.Ping) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pong := &wire.Event{Kind: &wire.Event_Pong{Pong: &wire.Pong{Nonce: ping.GetNonce()}}}
	_ = write(r.t.Context(), socket, &wire.Frame{Tick: r.tick, Events: []*wire.Event{pong}}) // The client may have left the socket.
}

func write(ctx context.Context, socket *websocket.Conn, frame *wire.Frame) error {
	data, err := proto.Marshal(frame)
	if err != nil {
		return err
	}
	return socket.Write(ctx, websocket.MessageBinary, data)
}
