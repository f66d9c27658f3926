package playtest

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node/lockstep"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A player sends what a client would, and knows what its frames say.
type player struct {
	*stage
	name      string
	account   int64
	character uint32
	language  string

	// conn is nil while it is logged out.
	conn *lockstep.Conn
	// leaving is set while it expects the server to close its socket.
	leaving bool
	// trip is the request that began the zone change that is under way, or zero.
	trip uint32
	// arriving is set from opening a socket until its Welcome, and arrivals counts those.
	arriving bool
	arrivals int

	requests uint32
	answers  map[uint32]error

	heard []string
	hits  []seenHit
	cues  []*wire.Cue
	visit
}

// A visit is what a client knows since its last Welcome.
type visit struct {
	ground  *content.Map
	picture motion.Picture
	moves   uint32
	// last is its actor, which can still be read once that has left.
	last *play.Player

	experience uint64
	profile    *wire.Profile
	animations map[uint32]string // By body.
	effects    map[effectOn]effect
	warnings   map[uint32]*wire.CastBegan // By body.
	offer      *wire.Offer
	mayRise    bool

	dialogue *wire.Dialogue
	shop     *wire.Shop
	windows  []*wire.Window // In the order of opening.
	quests   *wire.QuestLog
	messages map[string]string
	gameTime timed[*wire.GameTime]
	lookAt   timed[*wire.LookAt]

	deal        *wire.Trade
	rosters     map[wire.Group]*wire.Roster
	invitations []*wire.Invitation
}

// timed is an event with the tick at which it came.
type timed[E any] struct {
	event E
	tick  uint32
}

type refusedError struct{ code, message string }

func (e *refusedError) Error() string { return fmt.Sprintf("refused (%s): %s", e.code, e.message) }

func (p *player) receive() error {
	conn := p.conn
	if conn == nil {
		return nil
	}
	for _, data := range conn.Receive() {
		if err := p.readFrame(data); err != nil {
			return err
		}
	}
	if !conn.Closed || conn != p.conn {
		return nil
	}
	if p.conn, p.trip, p.arriving = nil, 0, false; !p.leaving {
		return fmt.Errorf("the server closed the connection of %s: %s", p.name, conn.Reason)
	}
	return nil
}

func (p *player) readFrame(data []byte) error {
	frame := &wire.Frame{}
	if err := proto.Unmarshal(data, frame); err != nil {
		return err
	}
	if welcome := frame.Welcome; welcome != nil {
		p.visit = visit{
			ground: p.world.Map(welcome.Zone), last: p.last,
			effects: map[effectOn]effect{}, messages: map[string]string{}, rosters: map[wire.Group]*wire.Roster{},
		}
		p.arriving, p.trip = false, 0
		p.arrivals++
		p.self()
	}
	if err := p.picture.Apply(frame); err != nil {
		return err
	}
	for _, event := range frame.Events {
		p.note(event)
	}
	return nil
}

func (p *player) note(event *wire.Event) {
	switch e := event.Kind.(type) {
	case *wire.Event_Refusal:
		if p.answers[e.Refusal.Request] = (&refusedError{e.Refusal.Code, e.Refusal.Message}); e.Refusal.Request == p.trip {
			p.trip = 0
		}
	case *wire.Event_Chat:
		p.heard = append(p.heard, e.Chat.Text)
	case *wire.Event_Status:
		if e.Status.GetStatus().GetDead() {
			p.endEffects(e.Status.Body)
		}
	case *wire.Event_Travel:
		p.noteTravel(e.Travel)
	case *wire.Event_Social:
		p.noteSocial(e.Social)
	case *wire.Event_Combat:
		p.noteCombat(e.Combat)
	case *wire.Event_Items:
		p.noteItems(e.Items)
	case *wire.Event_Script:
		p.noteScript(e.Script)
	}
}

// self is the character as the server has it.
func (p *player) self() *play.Player {
	if self, isIn := p.node.Sim.Actor(actor.ID(p.node.Sessions.PlayerOf(p.character))).(*play.Player); isIn {
		p.last = self
	}
	return p.last
}

func (p *player) now() uint32 { return uint32(p.node.Sim.Now()) }

func (p *player) dead() bool { return p.self().Combat.Health == 0 }

// send returns the number of the request.
func (p *player) send(message *wire.ClientMessage) uint32 {
	p.requests++
	message.Request = p.requests
	if items := message.GetItems(); items != nil {
		items.Key = uint64(p.requests)
	}
	if p.conn != nil {
		_ = p.conn.Send(message) // Only a Move can fail.
	}
	return p.requests
}

// ask sends a request, lets what it causes come to rest, and returns its refusal, if any.
func (p *player) ask(message *wire.ClientMessage) error {
	if err := p.arrive(); err != nil {
		return err
	}
	request, arrivals := p.send(message), p.arrivals
	err := p.until("an answer", func() bool {
		_, answered := p.answers[request]
		return answered || p.arrivals != arrivals
	})
	if err != nil {
		return err
	}
	return errors.Join(p.answers[request], p.settle())
}

// unlessRefused is for a request that gets no word when it succeeds.
func (p *player) unlessRefused(request, takesTicks uint32) error {
	err := errors.Join(p.advance(takesTicks+settleTicks), p.answers[request])
	if err != nil {
		return err
	}
	return errors.Join(p.settle(), p.answers[request])
}

// maxTeleports ends a test in which each arrival leads to another teleport.
const maxTeleports = 32

// settle ends an action: it lets all that it has set going come to rest, teleports included.
func (p *player) settle() error {
	for first := p.arrivals; p.arrivals-first <= maxTeleports; {
		if err := p.arrive(); err != nil {
			return err
		}
		arrivals := p.arrivals
		if err := p.advance(settleTicks); err != nil {
			return err
		}
		err := p.until("its scripts to end", func() bool { return p.inTransit() || p.self().Idle() })
		if err != nil || !p.inTransit() && p.arrivals == arrivals {
			return err
		}
	}
	return fmt.Errorf("the character was teleported %d times in a row", maxTeleports)
}
