package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

const (
	// maxFound and maxCounted bound the entries that one search reads.
	maxFound   = 100
	maxCounted = 1000
)

// rangeParameters are what find, count and page share.
const rangeParameters = "index: str, equal: list = None, low: Any = None, high: Any = None, prefix: str = None"

func init() {
	tableClass.add(
		Member[*table]{"find(" + rangeParameters + ", reverse: bool = False, after: dict = None, limit: int = 20) -> list[dict]",
			"Up to 100 rows in the order of an index. `equal` has the values of its first fields. The next field is from `low` to `high`, or begins with `prefix`. " +
				"`after` is the last row of the previous page.", (*table).find},
		Member[*table]{"count(" + rangeParameters + ") -> int", "How many rows `find` could return, up to 1,000.", (*table).count},
		Member[*table]{"rank(index: str, values: list) -> int",
			"The rank, from 1, of a score in a ranked index. `values` has a value for each field. The last is the score, which is compared among rows whose other fields are equal.", (*table).rank},
	)
}

// A search is the arguments that choose a range of an index.
type search struct {
	index     string
	equal     *starlark.List
	low, high starlark.Value
	prefix    string
}

func (s *search) targets(more ...any) []any {
	s.equal = new(starlark.List)
	return append([]any{&s.index, &s.equal, &s.low, &s.high, &s.prefix}, more...)
}

func sortValue(field string, value starlark.Value) (string, error) {
	var plain any
	if n, isNumber := starlark.AsFloat(value); isNumber {
		plain = n
	} else if text, isText := starlark.AsString(value); isText {
		plain = valid(text)
	} else if truth, isBool := value.(starlark.Bool); isBool {
		plain = bool(truth)
	}
	encoded, ok := rules.SortValue(field, plain)
	if !ok {
		return "", fmt.Errorf("got %s for the field %q, want a number, a text or a bool", value.Type(), field)
	}
	return encoded, nil
}

func (t *table) question(r *run, kind rules.LookupKind, s *search) (q rules.Question, err error) {
	if q.Index, err = t.index(r, s.index); err != nil {
		return q, err
	}
	fields, bounded := q.Index.Names(), s.low != nil || s.high != nil || s.prefix != ""
	if s.equal.Len() > len(fields) || bounded && s.equal.Len() == len(fields) {
		return q, fmt.Errorf("the index %q has only the fields %q", s.index, fields)
	}
	equal := make([]string, s.equal.Len())
	for i := range equal {
		if equal[i], err = sortValue(fields[i], s.equal.Index(i)); err != nil {
			return q, err
		}
	}
	start := strings.Join(equal, "")
	var ends [2]string
	for i, bound := range []starlark.Value{s.low, s.high} {
		if s.prefix != "" {
			ends[i] = rules.SortPrefix(valid(s.prefix))
		} else if bound != nil && err == nil {
			ends[i], err = sortValue(fields[s.equal.Len()], bound)
		}
	}
	if bounded && strings.HasPrefix(fields[s.equal.Len()], "-") {
		ends[0], ends[1] = ends[1], ends[0]
	}
	q.Kind, q.From, q.To = kind, start+ends[0], start+ends[1]+rules.AfterAll
	return q, err
}

// entryOf returns the entry by which a question would find a row.
func entryOf(q rules.Question, row rules.TableRow) (string, error) {
	for _, sortKey := range q.Index.SortKeys(row.Data) {
		if entry := rules.Entry(sortKey, row.Key); q.From <= entry && entry < q.To {
			return entry, nil
		}
	}
	return "", errors.New("after must be a row that the same search has returned")
}

// following returns the question for what comes after an entry.
func following(q rules.Question, entry string) rules.Question {
	if q.Reverse {
		q.To = min(q.To, entry)
	} else {
		q.From = max(q.From, entry+"\x01") // A key has no control character, so no entry lies between.
	}
	return q
}

func (r *run) rowList(rows []rules.TableRow) (*starlark.List, error) {
	dicts := make([]starlark.Value, len(rows))
	for i, row := range rows {
		dict, err := r.rowDict(row)
		if err != nil {
			return nil, err
		}
		dicts[i] = dict
	}
	return starlark.NewList(dicts), nil
}

func (t *table) find(args Args) (any, error) {
	r := runOf(args.Thread)
	var s search
	var reverse bool
	var after *starlark.Dict
	limit := int64(20)
	if err := args.Into(s.targets(&reverse, &after, &limit)...); err != nil {
		return nil, err
	}
	q, err := t.question(r, rules.LookUpRange, &s)
	if err = errors.Join(err, inRange("limit", limit, 1, maxFound)); err != nil {
		return nil, err
	}
	if q.Reverse, q.Limit = reverse, int(limit); after != nil {
		key, _, _ := after.Get(starlark.String(keyField))
		text, _ := starlark.AsString(key)
		data, err := r.encode(after, 2*maxRowBytes)
		if err != nil {
			return nil, err
		}
		entry, err := entryOf(q, rules.TableRow{Key: text, Data: rules.JSON(data)})
		if err != nil {
			return nil, err
		}
		q = following(q, entry)
	}
	answer, err := r.lookUp(q)
	if err != nil {
		return nil, err
	}
	return r.rowList(answer.Rows)
}

func (t *table) count(args Args) (any, error) {
	r := runOf(args.Thread)
	var s search
	if err := args.Into(s.targets()...); err != nil {
		return nil, err
	}
	q, err := t.question(r, rules.LookUpCount, &s)
	if err != nil {
		return nil, err
	}
	q.Limit = maxCounted
	answer, err := r.lookUp(q)
	return answer.Number, err
}

func (t *table) rank(args Args) (any, error) {
	r := runOf(args.Thread)
	var s search
	if err := args.Into(&s.index, &s.equal); err != nil {
		return nil, err
	}
	q, err := t.question(r, rules.LookUpRank, &s)
	switch {
	case err != nil:
		return nil, err
	case !q.Index.Ranked:
		return nil, fmt.Errorf("the index %q is not among the table's ranked ones", s.index)
	case s.equal.Len() < len(q.Index.Names()) || !rules.EndsInNumber(q.From):
		return nil, fmt.Errorf("rank needs a value for each of %q, and the last must be a number", q.Index.Names())
	}
	answer, err := r.lookUp(q)
	return answer.Number + 1, err
}
