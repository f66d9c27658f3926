package script

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// A call cannot wait. When it asks for something that has not been read, it goes on as if there were no such thing,
// only to find out what else it will ask for. All of that is then read in one trip, and the call runs again.

const (
	// maxLookups bounds what one call makes the store read.
	maxLookups = 128
	// maxKeyBytes bounds a row's key and a holder's name.
	maxKeyBytes = 128
)

var (
	errNoStore        = errors.New("the store cannot be used here: only in the handler of an event, a timer or a window")
	errTooManyLookups = fmt.Errorf("one call can read at most %d rows, holders, searches and characters", maxLookups)
)

func init() {
	addToHosts(
		Member[*run]{"new_id() -> str", "A unique string. A row or holder whose name contains it is known to be new, and costs no read.",
			func(r *run, _ Args) (any, error) { return r.newID(), nil }},
		Member[*run]{"character(who: Any) -> dict",
			"The `id`, `name`, `guild`, `guild_id` and `rank` of the character with a name or an id, online or not. None if there is none. " +
				"A rank is `\"member\"`, `\"officer\"` or `\"leader\"`, and None without a guild.", (*run).character},
	)
}

// lookUp returns an empty answer if the question has yet to be put to the store.
func (r *run) lookUp(q rules.Question) (rules.Answer, error) {
	if r.Key == "" || r.making {
		return rules.Answer{}, errNoStore
	}
	asks := func(l rules.Lookup) bool { return l.Question == q }
	if i := slices.IndexFunc(r.result.Lookups, asks); i >= 0 {
		return r.result.Lookups[i].Answer, nil
	} else if slices.ContainsFunc(r.result.Unanswered, asks) {
		return rules.Answer{}, nil
	} else if len(r.result.Lookups)+len(r.result.Unanswered) == maxLookups {
		return rules.Answer{}, errTooManyLookups
	}
	answer, known := r.answerTo(q)
	if !known {
		r.result.Unanswered = append(r.result.Unanswered, rules.Lookup{Question: q})
		return answer, nil
	}
	r.result.Lookups = append(r.result.Lookups, rules.Lookup{Question: q, Answer: answer})
	return answer, r.pay(int64(4+len(answer.Stacks)) * valueBytes)
}

func (r *run) answerTo(q rules.Question) (answer rules.Answer, known bool) {
	if i := slices.IndexFunc(r.Lookups, func(l rules.Lookup) bool { return l.Question == q }); i >= 0 {
		return r.Lookups[i].Answer, true
	}
	for _, l := range r.Lookups { // A search has read its rows.
		if l.Kind != rules.LookUpRange || q.Kind != rules.LookUpRow || l.Index.Table != q.Index.Table {
			continue
		}
		if i := slices.IndexFunc(l.Answer.Rows, func(row rules.TableRow) bool { return row.Key == q.Key }); i >= 0 {
			return rules.Answer{Version: rules.RowVersion(l.Answer.Rows[i].Data), Rows: l.Answer.Rows[i : i+1]}, true
		}
	}
	return answer, q.Versioned() && slices.ContainsFunc(r.ids, func(id string) bool { return strings.Contains(q.Key, id) })
}

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")

// newID returns 80 bits, so that ids do not collide in the life of any game.
func (r *run) newID() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d", r.Nonce, len(r.ids)))
	r.ids = append(r.ids, idEncoding.EncodeToString(sum[:10]))
	return r.ids[len(r.ids)-1]
}

// A rowKey is an argument that may be a text or a whole number.
type rowKey string

// Unpack is part of starlark.Unpacker.
func (k *rowKey) Unpack(value starlark.Value) error {
	text, isText := starlark.AsString(value)
	if n, isInt := value.(starlark.Int); isInt {
		text = n.String()
	} else if !isText {
		return fmt.Errorf("got %s, want a text or a whole number", value.Type())
	}
	if *k = rowKey(valid(text)); strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("it has a control character")
	}
	return inRange("its length", int64(len(*k)), 1, maxKeyBytes)
}

func (r *run) character(args Args) (any, error) {
	var who starlark.Value
	if err := args.Into(&who); err != nil {
		return nil, err
	}
	q := rules.Question{Kind: rules.LookUpCharacter}
	if name, isText := starlark.AsString(who); isText {
		q.Key = rules.NameKey(valid(name[:min(len(name), maxKeyBytes)]))
	} else if starlark.AsInt(who, &q.Character) != nil {
		return nil, fmt.Errorf("character: got %s, want a name or an id", who.Type())
	}
	answer, err := r.lookUp(q)
	c := answer.Character
	if err != nil || c.ID == 0 {
		return nil, err
	}
	var rank any
	if c.GuildID != 0 {
		rank = []string{"member", "officer", "leader"}[c.Rank]
	}
	return r.newDict("id", c.ID, "name", c.Name, "guild", c.Guild, "guild_id", c.GuildID, "rank", rank)
}
