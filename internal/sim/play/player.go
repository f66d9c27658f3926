package play

import (
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

func init() {
	actor.Register(actor.Types{
		"player": Player{},
		"enter":  enter{},
		"show":   Show{},
	})
}

// A Player owns one online character's data, and its view of the zone. Each
// feature is a field with its own state and methods; features.go says when they run.
// Character.Pos is a copy of what the body's chunk last published.
type Player struct {
	Character
	Anchor space.Anchor
	View   space.View
	// Language is one of the world's, or empty for a client that names none.
	Language string

	Session   session
	Autosave  autosave
	Walk      walker
	Chat      chatLimiter
	Party     partyMember
	Travel    traveller
	Death     death
	Combat    combatant
	Abilities abilityUser
	Progress  progress
	Tasks     taskQueue
	Events    eventQueue
	Inventory inventory
	Trade     trader
	Corpses   corpseTracker
	Script    playerScript
	Dialogue  dialogue
	Windows   windows
	Using     entityUse
	Entities  entityOwner
	Profile   profile
	Hints     hintTracker
	Triggers  triggerTracker
}

// A playerTurn is a player together with the Tx of its turn. It is how one feature reaches another.
type playerTurn struct {
	*Tx
	*Player
}

func (p *Player) turn(base *space.Tx) playerTurn { return playerTurn{txOf(base), p} }

// Phases is part of actor.Actor.
func (p *Player) Phases() actor.Phases { return actor.In(space.PhaseDecide, space.PhaseView) }

// Receive is part of actor.Actor. Mail from chunks and other actors arrives in
// the View phase, so that its results are in the same tick's frame.
func (p *Player) Receive(base *space.Tx, msg any) {
	if m, ok := msg.(playerMail); ok {
		m.toPlayer(p.turn(base))
	} else {
		space.DeliverToPlayer(base, p, msg)
	}
}

// Run is part of actor.Actor.
func (p *Player) Run(base *space.Tx) {
	if t := p.turn(base); t.Phase() == space.PhaseDecide {
		t.decide()
	} else {
		t.updateView()
	}
}

// BodyCrossed is part of space.Owner.
func (p *Player) BodyCrossed(_ *space.Tx, m *space.Crossed) { p.Anchor.Follow(m) }

// ChunkLost is part of space.Owner.
func (p *Player) ChunkLost(base *space.Tx, m *space.ChunkLost) {
	t := p.turn(base)
	if m.Affects(base, p.Anchor) {
		t.placeBody()
	}
	if m.Chunk == 0 {
		p.Inventory.resync(t)
	}
	p.ViewToUpdate(base).Recover(base)
}

// Restart is part of space.Owner. A player that panics is loaded from the store instead.
func (p *Player) Restart(*space.Tx) {}

// ViewToUpdate is part of space.Player.
func (p *Player) ViewToUpdate(base *space.Tx) *space.View {
	txOf(base).wakeFor(space.PhaseView)
	return &p.View
}

// Idle reports that the player has no request or event running or waiting.
func (p *Player) Idle() bool { return len(p.Tasks.Waiting) == 0 && len(p.Events.Waiting) == 0 }

func (t playerTurn) address() PlayerID { return PlayerID(t.Self()) }

func (t playerTurn) class() *content.Class { return t.World().ClassOrDefault(t.Class) }

// sessionRef names this session in a transaction, which fails if the character has logged in again.
func (p *Player) sessionRef() rules.SessionRef {
	return rules.SessionRef{Character: p.ID, Epoch: p.Epoch}
}

// enter is a player's first mail.
type enter struct{}

func (*enter) toPlayer(t playerTurn) {
	m := t.Map()
	// The map may have changed since the position was saved.
	if free, ok := t.Walls(m.Grid.Bounds()).NearestFree(t.Pos, m.BodyRadius); ok {
		t.Pos = free
	}
	t.Anchor = space.Anchor{Body: space.BodyOf(t.Self()), Chunk: t.Zone().ChunkAt(t.Pos)}
	t.enterFeatures()
	t.placeBody()
}

// Show passes the result of space.EncodeEvent on to the player's client, if it has one.
type Show struct{ Event []byte }

func (m *Show) toPlayer(t playerTurn) { t.showEncoded(m.Event) }

// showTo sends an event to the client of another actor.
func showTo(tx *Tx, player PlayerID, event *wire.Event) {
	sendToPlayer(tx, player, Show{Event: space.EncodeEvent(event)})
}

// show sends an event to this player's client alone, in the next frame.
func (t playerTurn) show(event *wire.Event) { t.showEncoded(space.EncodeEvent(event)) }

func (t playerTurn) showEncoded(encoded []byte) {
	if t.Session.Conn != 0 {
		t.View.Show(t.spaceTx, encoded)
		t.wakeFor(space.PhaseView)
	}
}

// refuse tells the client that a request changed nothing, and why.
func (t playerTurn) refuse(request uint32, why *refusal.Error) { t.show(why.Event(request)) }

// notify shows a line in the player's chat.
func (t playerTurn) notify(text string) {
	t.show(&wire.Event{Kind: &wire.Event_Chat{Chat: &wire.Chat{Channel: wire.Channel_CHANNEL_NOTICE, Text: PlainLine(text)}}})
}
