package exchange

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/testkit/relay"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A recorder turns what passes a relay into steps, and works out the pictures to expect.
type recorder struct {
	mu        sync.Mutex
	steps     []Step
	err       error
	picture   motion.Picture
	inventory *wire.Inventory
	chat      []string
	dropped   int
}

// add puts an Expect before the step, so that the client has caught up when it comes.
func (r *recorder) add(step Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expect()
	r.steps = append(r.steps, step)
}

func (r *recorder) finish() ([]Step, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expect()
	return slices.Clone(r.steps), r.err
}

func (r *recorder) observe(passage relay.Passage) {
	if passage.Broken {
		r.add(Step{Break: true})
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if passage.FromClient {
		message := new(wire.ClientMessage)
		if decoded := r.decode(passage.Data, message); !isOptional(message) {
			r.steps = append(r.steps, Step{Send: passage.Data, Decoded: decoded})
		}
		return
	}
	frame := new(wire.Frame)
	r.steps = append(r.steps, Step{Receive: passage.Data, Decoded: r.decode(passage.Data, frame)})
	r.apply(frame)
	if len(frame.GetMotion()) > 0 && len(frame.GetEvents()) == 0 {
		r.expect()
	}
}

func (r *recorder) decode(data []byte, into proto.Message) json.RawMessage {
	if err := proto.Unmarshal(data, into); err != nil {
		r.err = err
	}
	decoded, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(into)
	if err != nil {
		r.err = err
	}
	return decoded
}

func (r *recorder) apply(frame *wire.Frame) {
	if err := r.picture.Apply(frame); err != nil {
		r.err = err
	}
	if frame.GetWelcome() != nil {
		r.inventory = nil
	}
	for _, event := range frame.GetEvents() {
		switch {
		case event.GetItems().GetInventory() != nil:
			r.inventory = event.GetItems().GetInventory()
		case event.GetChat() != nil:
			r.chat = append(r.chat, event.GetChat().GetFrom()+": "+event.GetChat().GetText())
		case event.GetItems().GetReceipt() != nil, event.GetRefusal().GetCode() == "repeated":
			r.dropped++
		}
	}
}

func (r *recorder) expect() {
	if r.inventory == nil || r.picture.Self() == nil || r.steps[len(r.steps)-1].Expect != nil {
		return
	}
	want := &Picture{
		Zone: r.picture.Welcome.GetZone(), Tick: r.picture.Tick,
		Items: counts(r.inventory), Chat: append([]string{}, r.chat...), Dropped: r.dropped,
	}
	for _, id := range slices.Sorted(maps.Keys(r.picture.Bodies)) {
		body := r.picture.Bodies[id]
		at := body.At(want.Tick)
		want.Bodies = append(want.Bodies, Body{id, body.Who.GetName(), at.X, at.Y, int(body.Facing), body.Who.GetStatus().GetSolid()})
	}
	r.steps = append(r.steps, Step{Expect: want})
}

// encode puts each step on a line of its own.
func encode(steps []Step) ([]byte, error) {
	var lines [][]byte
	for _, step := range steps {
		line, err := json.Marshal(step)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]\n")), nil
}
