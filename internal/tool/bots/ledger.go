package bots

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// maxUnanswered bounds a character's unanswered requests, because every subset of them is tried. A bot leaves one at
// most. A file with more than this is refused.
const maxUnanswered = 8

// Verdict is what the verify scenario found.
type Verdict struct {
	// Checked counts the transactions that were confirmed or left unanswered.
	Checked int64 `json:"checked"`
	// Lost counts the items and coins that are missing, and Doubled those too many.
	Lost    int64 `json:"lost"`
	Doubled int64 `json:"doubled"`
}

// belongings are all that a character owns. When they come from the server, a place that was not checked is nil.
type belongings struct{ bag, warehouse, corpses goods }

var placeNames = [...]string{"bag", "warehouse", "corpses"}

func (e belongings) places() [len(placeNames)]goods { return [...]goods{e.bag, e.warehouse, e.corpses} }

func (e belongings) clone() belongings {
	return belongings{e.bag.clone(), e.warehouse.clone(), e.corpses.clone()}
}

func (e belongings) apply(reason string, changes goods) {
	e.bag.add(changes, 1)
	switch reason {
	case forDeposit, forWithdraw:
		e.warehouse.add(changes, -1)
	case forDeath, forRecover:
		e.corpses.add(changes, -1)
	}
}

// distance counts the items by which shown differs.
func (e belongings) distance(shown belongings) (items int64) {
	for i, place := range shown.places() {
		if place != nil {
			for _, count := range place.clone().add(e.places()[i], -1) {
				items += max(count, -count)
			}
		}
	}
	return items
}

// An account is the expected state of one character.
type account struct {
	name  string
	login login
	owns  belongings
	// unanswered are the requests whose outcome is unknown.
	unanswered []note
}

// A ledger works out from a receipts file alone what each character must own.
type ledger struct {
	accounts []*account
	byName   map[string]*account
	// trades sums the sides of each trade that took effect. Each sum must be zero.
	trades     map[uint64]goods
	verdict    Verdict
	unanswered int64
	findings   []error
}

func readLedger(path string) (*ledger, error) {
	b := &ledger{byName: map[string]*account{}, trades: map[uint64]goods{}}
	if err := readNotes(path, b.enter); err != nil {
		return nil, err
	}
	if len(b.accounts) == 0 {
		return nil, fmt.Errorf("%s holds no receipts", path)
	}
	return b, nil
}

func (b *ledger) enter(line note) error {
	a := b.byName[line.Who]
	if line.Says == saysEnrolled && a == nil && line.Login != nil {
		a = &account{name: line.Who, login: *line.Login, owns: belongings{bag: line.Items}.clone()}
		b.accounts, b.byName[a.name] = append(b.accounts, a), a
		return nil
	}
	if a == nil {
		return fmt.Errorf("no character %q was enrolled", line.Who)
	}
	switch line.Says {
	case saysAsked:
		if a.unanswered = append(a.unanswered, line); len(a.unanswered) > maxUnanswered {
			return errors.New("too many requests are unanswered")
		}
	case saysConfirmed, saysRefused:
		a.unanswered = slices.DeleteFunc(a.unanswered, func(asked note) bool { return asked.Key == line.Key })
		if line.Says == saysConfirmed {
			b.verdict.Checked++
			b.book(a, line)
		}
	case saysShown:
		b.compare(a, belongings{bag: line.Items.clone()})
	case saysReturned:
	default:
		return fmt.Errorf("a note cannot say %q here", line.Says)
	}
	return nil
}

func (b *ledger) book(a *account, done note) {
	a.owns.apply(done.Reason, done.Items)
	if done.Reason == forTrade {
		b.trades[done.Key] = b.trades[done.Key].clone().add(done.Items, 1)
	}
}

// compare decides each unanswered request in the way that best fits what the server shows. Any difference left is a
// finding. The expected state is then corrected, so that it is reported once.
func (b *ledger) compare(a *account, shown belongings) {
	for _, done := range a.explain(shown) {
		b.book(a, done)
	}
	b.verdict.Checked += int64(len(a.unanswered))
	b.unanswered += int64(len(a.unanswered))
	a.unanswered = nil
	for i, place := range shown.places() {
		if place != nil {
			excess := place.clone().add(a.owns.places()[i], -1)
			b.find(a.name+"'s "+placeNames[i], excess)
			a.owns.places()[i].add(excess, 1)
		}
	}
}

// explain returns the unconfirmed events that best explain what the server shows. Each unanswered request took
// effect fully or not at all, and the character may have died.
func (a *account) explain(shown belongings) (best []note) {
	least := a.owns.distance(shown)
	// A death can leave any part of the bag, by the world's rules. That could also pass for a deposit, so it is tried last.
	for _, mayHaveDied := range []bool{false, true} {
		for subset := range 1 << len(a.unanswered) {
			story, owns := a.suppose(subset)
			if death := shown.bag.clone().add(owns.bag, -1); mayHaveDied && !anyGain(death) {
				story = append(story, note{Reason: forDeath, Items: death})
				owns.apply(forDeath, death)
			}
			if distance := owns.distance(shown); distance < least {
				best, least = story, distance
			}
		}
	}
	return best
}

// suppose returns the unanswered requests whose bits are set in subset, and what the character owns if they took effect.
func (a *account) suppose(subset int) (done []note, owns belongings) {
	owns = a.owns.clone()
	for i, request := range a.unanswered {
		if subset>>i&1 == 1 {
			done = append(done, request)
			owns.apply(request.Reason, request.Items)
		}
	}
	return done, owns
}

func anyGain(changes goods) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(changes)), func(count int64) bool { return count > 0 })
}

func (b *ledger) find(where string, excess goods) {
	for _, item := range slices.Sorted(maps.Keys(excess)) {
		if count := excess[item]; count > 0 {
			b.verdict.Doubled += count
			b.findings = append(b.findings, fmt.Errorf("%s: %d %s too many", where, count, item))
		} else {
			b.verdict.Lost -= count
			b.findings = append(b.findings, fmt.Errorf("%s: %d %s missing", where, -count, item))
		}
	}
}

// checkTrades finds those that took effect on one side only.
func (b *ledger) checkTrades() {
	for _, key := range slices.Sorted(maps.Keys(b.trades)) {
		b.find(fmt.Sprint("trade ", key), b.trades[key])
	}
}
