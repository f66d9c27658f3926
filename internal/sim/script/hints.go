package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Hint is a line that teaches a player something. Each character gets it once.
type Hint struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Touch string `json:"touch,omitempty"`
	// Until is what the player does to end it, or empty.
	Until Event `json:"-"`

	source string
}

const (
	// hintKind is not among a World's names, as the scripts define the hints.
	hintKind Kind = "hint"

	// These are no events of scripts, but they can end a hint.
	Walked    Event = "walk"
	Recovered Event = "recover"
	// EndHint is internal to the engine. Its subject is the id of a hint.
	EndHint Event = "end_hint"

	// maxHints and maxHintID bound what a character's row keeps of hints.
	maxHints  = 200
	maxHintID = 64
	// maxHintLength is what a phone can show and leave room for play. It is in code points.
	maxHintLength = 400
)

// hintEndings are the values of a hint's until.
var hintEndings = []string{
	string(Walked), string(Talk), string(Ability), string(Kill), string(PickUp), string(Recovered),
	string(Equip), string(Use), string(Buy), string(Sell), string(Craft),
}

func init() {
	functions.add(Member[*run]{"hint(id: str, text: str, touch: str = None, until: str = None)",
		"Defines a hint. `touch` is its text on a touch screen. It ends when the player dismisses it, or does what `until` names: `\"" +
			strings.Join(hintEndings, "\"`, `\"") + "\"`.",
		declaration((*run).defineHint)})
	playerClass.add(
		Member[*run]{"show_hint(id: str)", "Shows a hint until it ends, unless it has ended for this character before.", withHint((*Profile).showHint)},
		Member[*run]{"end_hint(id: str)", "Ends a hint for good, even one that has not been shown.", withHint((*Profile).endHint)},
	)
	lintArgument("show_hint", hintKind)
	lintArgument("end_hint", hintKind)
	engineCalls[EndHint] = func(r *run, call *Call) error {
		rec, err := r.record(r.Key)
		if err == nil {
			rec.Profile.endHint(call.Subject)
		}
		return err
	}
}

func (r *run) defineHint(source string, args Args) error {
	h := &Hint{source: source}
	var until string
	if err := args.Into(&h.ID, &h.Text, &h.Touch, &until); err != nil {
		return err
	}
	h.ID, h.Text, h.Touch, h.Until = strings.ToLower(valid(h.ID)), valid(h.Text), valid(h.Touch), Event(until)
	if i := slices.IndexFunc(r.Hints, func(other *Hint) bool { return other.ID == h.ID }); i >= 0 {
		other := r.Hints[i]
		if PackageOf(source) != "" || PackageOf(other.source) == "" {
			return fmt.Errorf("%s defines the hint %q already", other.source, h.ID)
		}
		r.Overrides = append(r.Overrides, Override{"hint", h.ID, PackageOf(other.source), source})
		r.Hints = slices.Delete(r.Hints, i, i+1)
	}
	if len(r.Hints) == maxHints {
		return fmt.Errorf("a world can have %d hints", maxHints)
	}
	r.Hints = append(r.Hints, h)
	var err error
	if until != "" {
		err = r.among("ending", until, hintEndings)
	}
	return errors.Join(err,
		inRange("the length of the id", int64(len(h.ID)), 1, maxHintID),
		inRange("the length of the text", int64(utf8.RuneCountInString(h.Text)), 1, maxHintLength),
		inRange("the length of the text for touch", int64(utf8.RuneCountInString(h.Touch)), 0, maxHintLength))
}

func (p *Program) knownHint(id string) (string, error) {
	ids := make([]string, len(p.Hints))
	for i, h := range p.Hints {
		ids[i] = h.ID
	}
	id = strings.ToLower(id)
	return id, p.among(string(hintKind), id, ids)
}

// withHint makes a method whose one argument is the id of a hint.
func withHint(do func(p *Profile, id string)) func(*run, Args) (any, error) {
	return withProfile(func(r *run, p *Profile, args Args) (_ any, err error) {
		var id string
		if err = args.Into(&id); err != nil {
			return nil, err
		}
		if id, err = r.knownHint(id); err == nil {
			do(p, id)
		}
		return nil, err
	})
}

func (p *Profile) showHint(id string) {
	if !slices.Contains(p.EndedHints, id) && !slices.Contains(p.Hints, id) {
		p.Hints = append(p.Hints, id)
	}
}

func (p *Profile) endHint(id string) {
	p.Hints = slices.DeleteFunc(p.Hints, func(open string) bool { return open == id })
	if !slices.Contains(p.EndedHints, id) {
		p.EndedHints = append(p.EndedHints, id)
	}
}

// OpenHints returns the hints that a character has been shown and that have not ended, in the order of their definition.
func (p *Program) OpenHints(profile *Profile) (open []*Hint) {
	if p == nil || len(profile.Hints) == 0 {
		return nil
	}
	for _, h := range p.Hints {
		if slices.Contains(profile.Hints, h.ID) {
			open = append(open, h)
		}
	}
	return open
}
