package zone

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/proto/wire"
)

// restatement is the events that bring a client up to an encoded sighting, for
// one that sees the body and may have missed a change of its status or look.
func restatement(sighting []byte) (events []byte) {
	var frame wire.Frame
	if err := proto.Unmarshal(sighting, &frame); err != nil {
		panic(fmt.Sprintf("decode a sighting: %v", err))
	}
	for _, who := range frame.Sightings {
		if who.Status != nil {
			events = appendMessage(events, frameEvent, statusEvent(who))
		}
		if who.Kind == wire.BodyKind_BODY_KIND_PLAYER {
			events = appendMessage(events, frameEvent, lookEvent(who))
		}
	}
	return events
}

// restate tells those on this node who see the body what it is now.
func (b *Body) restate() {
	b.Events = append(b.Events, bodyEvent{Encoded: restatement(b.Sighting), Restates: true, Mirrored: true})
}

// restatements saves a worker from making one again for each of a crowd.
type restatements map[string][]byte

const maxRestatements = 4096

func (made *restatements) of(sighting []byte) []byte {
	events, ok := (*made)[string(sighting)]
	if !ok {
		if *made == nil || len(*made) == maxRestatements {
			*made = restatements{}
		}
		events = restatement(sighting)
		(*made)[string(sighting)] = events
	}
	return events
}
