package zone

import (
	"github.com/overworld-mmo/overworld/internal/actor"
	"github.com/overworld-mmo/overworld/internal/geom"
)

// keepAlive is the longest that a client goes without a frame.
const keepAlive = TicksPerSecond

// A view is what one client has been told, and what it is about to be.
type view struct {
	Observed span
	Known    knownSet
	Draft    draft
	// The last survey was made From a point, and found InRange bodies within
	// the drop radius. UpToDate means that it left nothing for later.
	From     geom.Vec
	InRange  int
	UpToDate bool
	// Stares counts the full surveys, to stamp the bodies that each one finds.
	Stares uint8
	// Acked is the last Move that the client knows took effect.
	Acked uint32
	// PaidAt is when the draft's debt was last paid down.
	PaidAt actor.Tick
}

// sight is the settings of the view, in the units that it works in.
type sight struct {
	see, drop             int32
	seeSq, dropSq, nearSq int64
	// stride is how far two players can part in a tick.
	stride            int32
	farDelay          actor.Tick
	sightingsPerFrame int
	bytesPerTick      int32
	burst             int32
}

func newSight(s Settings) sight {
	square := func(px int32) int64 { return int64(geom.Px(px)) * int64(geom.Px(px)) }
	return sight{
		see: geom.Px(s.SeeWithin), drop: geom.Px(s.DropBeyond),
		seeSq: square(s.SeeWithin), dropSq: square(s.DropBeyond), nearSq: square(s.Near),
		stride:   2 * geom.Px(s.WalkSpeed) / TicksPerSecond,
		farDelay: Ticks(s.FarDelay), sightingsPerFrame: s.SightingsPerFrame,
		bytesPerTick: int32(s.BytesPerSecond / TicksPerSecond), burst: int32(s.BytesPerSecond),
	}
}

// watch is the player's turn in the View phase.
func (p *Player) watch(tx *Tx) {
	v, self := &p.View, p.Anchor.entry(tx)
	moved := self != nil && (self.Pos != p.Pos || self.Facing != p.Facing)
	if moved {
		p.Pos, p.Facing = self.Pos, self.Facing
		p.markUnsaved(tx)
		p.noticeLinks(tx)
	}
	if moved || v.Observed == (span{}) {
		v.observe(tx, tx.Zone().spanOf(around(p.Pos, tx.sim.sight.drop)))
	}
	if self == nil { // Not yet reported by another node, or being put back.
		v.loseTrack()
		tx.WakeNext(View)
		return
	}
	if p.Session.Conn == 0 {
		if self.Vel != (geom.Vec{}) || p.Walk.Intent.Kind != geom.Stand {
			tx.WakeNext(View)
		}
		return
	}

	unsettled := tx.survey.run(tx, p)
	if self.Input != v.Acked {
		v.Acked = self.Input
		v.Draft.ack(self.Input)
		v.Draft.sendBy(tx.Now())
	}
	v.Draft.sendBy(v.Draft.SentAt + keepAlive)
	if v.Draft.Due <= tx.Now() {
		v.Draft.send(tx, p.Session.Conn, tx.Now())
		v.Draft.sendBy(tx.Now() + keepAlive)
	}
	if unsettled || tx.Zone().Split { // A mirror wakes nobody.
		tx.WakeNext(View)
	} else {
		tx.WakeAt(v.Draft.Due, View)
	}
}

// loseTrack has every body sent afresh, after news went unread or was lost.
func (v *view) loseTrack() {
	v.Known.markLate(true)
	v.UpToDate = false
}

// observe tells the chunks that enter or leave the observed span.
func (v *view) observe(tx *Tx, now span) {
	if now != v.Observed {
		tellChunks(tx, v.Observed, now, false)
		tellChunks(tx, now, v.Observed, true)
		v.Observed = now
	}
}

func tellChunks(tx *Tx, in, except span, on bool) {
	for row := in.Min.Y; row < in.Max.Y; row++ {
		for column := in.Min.X; column < in.Max.X; column++ {
			if !except.has(column, row) {
				tellChunk(tx, tx.Zone().chunkIn(column, row), on)
			}
		}
	}
}

// credit is how many bytes the client may still be sent. It can be negative.
func (v *view) credit(tx *Tx) int32 {
	s := &tx.sim.sight
	paid := int64(tx.Now()-v.PaidAt) * int64(s.bytesPerTick)
	v.Draft.Debt, v.PaidAt = int32(max(int64(v.Draft.Debt)-paid, 0)), tx.Now()
	// Capped, so that a burst which had to go out is forgiven within a second.
	v.Draft.Debt = min(v.Draft.Debt, s.burst+s.burst/2)
	return s.burst - v.Draft.Debt
}
