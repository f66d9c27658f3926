package play

import (
	"slices"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

// firstWalkTiles is how far a player walks to end a hint about walking. One step could be an accident.
const firstWalkTiles = 2

// A hintTracker ends a player's hints. Which of them are open is stored in the profile.
type hintTracker struct {
	// From is where the player stood when its open hints last changed.
	From geom.Vec
}

func (*hintTracker) open(t playerTurn) []*script.Hint {
	return t.World().Scripts.OpenHints(&t.Profile.Profile)
}

// current returns the id of the hint that the client shows, or "".
func (h *hintTracker) current(t playerTurn) string {
	if open := h.open(t); len(open) > 0 {
		return open[0].ID
	}
	return ""
}

func (h *hintTracker) startWalk(t playerTurn) { h.From = t.Pos }

func (h *hintTracker) moved(t playerTurn) {
	if len(t.Profile.Hints) > 0 && t.Pos.Sub(h.From).Length() >= firstWalkTiles*t.Map().Grid.TileSize().X {
		h.startWalk(t)
		h.notice(t, script.Walked)
	}
}

// notice ends the open hints that wait for something which the player has done.
func (h *hintTracker) notice(t playerTurn, done script.Event) {
	for _, hint := range h.open(t) {
		call := script.Call{Event: script.EndHint, Subject: hint.ID}
		if hint.Until == done && !slices.ContainsFunc(t.Events.Waiting, func(e raisedEvent) bool { return sameEvent(&e.Call, &call) }) {
			t.Events.add(t, call)
		}
	}
}

// dismiss answers a request to end a hint. A hint that is not open stays as it is, so a client may ask twice.
func (h *hintTracker) dismiss(t playerTurn, request uint32, id string) *refusal.Error {
	switch {
	case !slices.ContainsFunc(h.open(t), func(hint *script.Hint) bool { return hint.ID == id }):
		t.show(handledEvent(request))
	case t.Tasks.isFull():
		return rules.ErrItemsBusy.Refusal()
	default:
		t.Script.queue(t, request, 0, script.Call{Event: script.EndHint, Subject: id})
	}
	return nil
}

// noticeRequest passes on the answer to a request, which counts as done unless it is refused at once.
func (h *hintTracker) noticeRequest(t playerTurn, done script.Event, why *refusal.Error) *refusal.Error {
	if why == nil {
		h.notice(t, done)
	}
	return why
}
