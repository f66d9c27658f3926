package play

import (
	"fmt"
	"slices"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

// An eventQueue holds the script calls that the engine raises for a player, timers
// included. It takes turns with the client's requests in the taskQueue. A client can
// repeat a refused request. Nobody would repeat an event, so one that storage or a
// trade turns away goes back in this queue.
type eventQueue struct {
	Waiting []raisedEvent
	// Calls counts the player's script calls, events and requests alike.
	Calls uint32
	// RetryAt pauses the queue after storage has turned a call away.
	RetryAt actor.Tick
	// HadTurn is set while the last task to start was an event.
	HadTurn bool
}

type raisedEvent struct {
	Call script.Call
	// Number orders it among all of the player's calls.
	Number  uint32
	Repeats int
	// ID is set once storage has turned it away. Under the same id it cannot commit twice.
	ID string
	// NeedsBag is set once an open trade has turned it away. Later events pass it while a trade is open.
	NeedsBag bool
}

// raise queues a call of an event's handlers, if it has any.
func (q *eventQueue) raise(t playerTurn, event script.Event, subject string, args ...any) {
	t.Hints.notice(t, event)
	if t.World().Scripts.Handles(event, subject) {
		call := script.Call{Event: event, Subject: subject}
		if len(args) > 0 {
			call.Args = script.Arguments(slices.Clone(args)...)
		}
		q.add(t, call)
	}
}

func (q *eventQueue) raiseKill(t playerTurn, mob *content.Mob) {
	if t.World().Scripts.CountsKillsOf(mob.ID) { // A call of its own, so that no handler can undo it.
		q.add(t, script.Call{Event: script.Hunt, Subject: mob.ID})
	}
	if t.World().Scripts != nil {
		q.raise(t, script.Kill, mob.ID, mob.ID)
	}
}

func (q *eventQueue) add(t playerTurn, call script.Call) {
	t.wakeFor(space.PhaseDecide)
	if len(q.Waiting) >= maxOrderedEvents && call.Function == "" { // Timers have their own limit.
		for i := range slices.Backward(q.Waiting) {
			if e := &q.Waiting[i]; e.ID == "" && sameEvent(&e.Call, &call) {
				e.Repeats++
				return
			}
		}
	}
	q.Waiting = append(q.Waiting, raisedEvent{Call: call, Number: q.nextNumber()})
}

func (q *eventQueue) nextNumber() uint32 {
	q.Calls++
	return q.Calls
}

// callID is the idempotency key of a player's script call.
func callID(p *Player, number uint32) string {
	return fmt.Sprintf("%d/script/%d/%d", p.ID, p.Epoch, number)
}

// dueTimers counts the timers that are due and have not yet run.
func (q *eventQueue) dueTimers() (count int) {
	for i := range q.Waiting {
		if q.Waiting[i].Call.Function != "" {
			count++
		}
	}
	return count
}

// promoteNext moves the next event to the head of the tasks, if it is that event's turn. No task may be running.
func (q *eventQueue) promoteNext(t playerTurn) {
	if len(q.Waiting) == 0 || !t.Due(q.RetryAt) {
		return
	}
	i := slices.IndexFunc(q.Waiting, func(e raisedEvent) bool { return !e.NeedsBag || !t.Trade.locksBag() })
	if i < 0 {
		return
	}
	e := q.Waiting[i]
	if tasks := t.Tasks.Waiting; len(tasks) > 0 && q.HadTurn && !tasks[0].waitsFor(&e) {
		return
	}
	if e.Repeats > 0 {
		q.Waiting[i].Repeats--
		e.Repeats = 0
	} else {
		q.Waiting = slices.Delete(q.Waiting, i, i+1)
	}
	id := e.ID
	if id == "" {
		id = callID(t.Player, q.nextNumber())
	}
	t.Tasks.Waiting = slices.Insert(t.Tasks.Waiting, 0, task{ID: id, Job: &job{Call: e.Call}, Event: &e})
}

// waitsFor reports that a request must run after an event. Whoever talks to a quest
// giver expects earlier kills to have counted, but a potion waits for no kill.
func (k *task) waitsFor(e *raisedEvent) bool {
	return e.Call.Event == script.Enter || k.Job != nil && e.Number < k.Number
}

// requeue puts an event back if its refusal is temporary, and reports whether it did.
func (q *eventQueue) requeue(t playerTurn, refused *task, why *refusal.Error) bool {
	e := refused.Event
	switch rules.ItemRefusal(why.Code) {
	case rules.ErrTrading:
		e.NeedsBag = true
	case rules.ErrUnavailable, rules.ErrStale:
		e.ID, q.RetryAt = refused.ID, t.Now()+resendAfter
		t.WakeAt(q.RetryAt, space.PhaseDecide)
	default:
		return false
	}
	at, repeated := slices.BinarySearchFunc(q.Waiting, e.Number, func(w raisedEvent, number uint32) int { return int(w.Number) - int(number) })
	if repeated && e.ID == "" && q.Waiting[at].ID == "" {
		q.Waiting[at].Repeats, q.Waiting[at].NeedsBag = q.Waiting[at].Repeats+1, true
	} else {
		q.Waiting = slices.Insert(q.Waiting, at, *e)
	}
	return true
}
