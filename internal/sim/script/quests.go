package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// A Quest is a task that each character can complete once, or once in each period.
type Quest struct {
	ID         string           `json:"id"`
	Title      string           `json:"title"`
	Text       string           `json:"text"`
	Giver      string           `json:"giver"`
	After      string           `json:"after"`
	Goals      []Goal           `json:"goals"`
	Reward     []rules.Quantity `json:"reward"`
	Experience int64            `json:"experience"`
	Repeat     string           `json:"repeat,omitempty"`
	HandIn     string           `json:"hand_in,omitempty"`
	// Where has the locations of a Giver or HandIn that is on no map, by its name in lower case.
	Where map[string][]string `json:"where,omitempty"`

	was    []string
	source string
}

// A Goal is one thing that a quest asks for.
type Goal struct {
	Kind string `json:"kind"`
	// Subject is the id of a mob or an item, or the text of a deed.
	Subject string   `json:"subject"`
	Count   int64    `json:"count"`
	Where   []string `json:"where,omitempty"`
}

const (
	killGoal    = "kill"
	collectGoal = "collect"
	customGoal  = "deed"
)

func (g Goal) key() string { return g.Kind + ":" + g.Subject }

// A Status is a character's progress with a quest.
type Status string

// The statuses, in the order that a character passes through them.
const (
	Locked Status = "locked"
	New    Status = "new"
	Active Status = "active"
	Ready  Status = "ready"
	Done   Status = "done"
)

// questState is stored once a quest has been started.
type questState struct {
	Done     bool             `json:"done,omitempty"`
	Progress map[string]int64 `json:"progress,omitempty"`
	// DoneAt is when it was last completed, in Unix seconds. It stays set when a quest that repeats is started again.
	DoneAt int64 `json:"done_at,omitempty"`

	doneNow bool // By the call that is running.
}

// A QuestStatus is a line of a quest log.
type QuestStatus struct {
	Quest    *Quest
	Status   Status
	Progress []int64 // For each goal.
}

func (r *run) defineQuest(source string, args Args) error {
	q := &Quest{source: source, Goals: []Goal{}}
	var kill, collect, deeds, reward, where *starlark.Dict
	was := new(starlark.List)
	err := args.Into(&q.ID, &q.Title, &q.Text, &q.Giver, &q.After, &kill, &collect, &deeds, &reward, &q.Experience, &was, &q.Repeat, &where, &q.HandIn)
	if err != nil {
		return err
	}
	q.ID, q.After = strings.ToLower(valid(q.ID)), strings.ToLower(q.After)
	if other := r.quest(q.ID); other != nil {
		if PackageOf(source) != "" || PackageOf(other.source) == "" {
			return fmt.Errorf("%s defines the quest %q already", other.source, q.ID)
		}
		r.Overrides = append(r.Overrides, Override{"quest", q.ID, PackageOf(other.source), source})
		r.Quests = slices.DeleteFunc(r.Quests, func(q *Quest) bool { return q == other })
	}
	r.Quests, r.questsByID[q.ID] = append(r.Quests, q), q
	for old := range was.Elements() {
		id, _ := starlark.AsString(old)
		q.was = append(q.was, strings.ToLower(id))
	}
	for _, npc := range []string{q.Giver, q.HandIn} {
		if npc != "" {
			_, unknown := r.known(NPCKind, npc)
			err = errors.Join(err, unknown)
		}
	}
	if q.Repeat != "" {
		err = errors.Join(err, r.among("period", q.Repeat, []string{"daily", "weekly", "always"}))
	}
	goal := func(kind string) func(string, int64) {
		return func(subject string, count int64) {
			q.Goals = append(q.Goals, Goal{Kind: kind, Subject: subject, Count: count})
		}
	}
	err = errors.Join(err, inRange("experience", q.Experience, 0, rules.MaxStat),
		r.eachCount(kill, MobKind, goal(killGoal)), r.eachCount(collect, ItemKind, goal(collectGoal)),
		r.eachCount(deeds, "", goal(customGoal)),
		r.eachCount(reward, ItemKind, func(item string, count int64) {
			q.Reward = append(q.Reward, rules.Quantity{Item: item, Count: count})
		}))
	if err != nil { // A goal may be missing.
		return err
	}
	return r.locate(q, where)
}

func (r *run) eachCount(counts *starlark.Dict, kind Kind, add func(string, int64)) (err error) {
	if counts == nil {
		return nil
	}
	for key, value := range counts.Entries() {
		name, isText := starlark.AsString(key)
		var count int64
		if !isText || starlark.AsInt(value, &count) != nil || count < 1 || count > rules.MaxCount {
			return fmt.Errorf("%s: %s is not a name with a count from 1 to %d", key, value, rules.MaxCount)
		}
		if kind != "" {
			if name, err = r.known(kind, name); err != nil {
				return err
			}
		}
		add(name, count)
	}
	return nil
}

func (c *compiler) checkQuests() {
	stuck := map[*Quest]bool{}
	for _, q := range c.Quests {
		if q.After == "" || len(c.mistakes) > maxLintMistakes {
			continue
		}
		_, err := c.findQuest(q.After)
		if c.isStuck(q, stuck) {
			err = fmt.Errorf("quest %q can never start: the quests before it wait for each other", q.ID)
		}
		if err != nil {
			c.mistakes = append(c.mistakes, mistakeOf(q.source, err))
		}
	}
}

// isStuck reports whether q's prerequisites form a loop. known caches the answers.
func (c *compiler) isStuck(q *Quest, known map[*Quest]bool) bool {
	if _, seen := known[q]; !seen && q != nil {
		known[q] = true // Reaching q again before this returns means a loop.
		known[q] = c.isStuck(c.quest(q.After), known)
	}
	return known[q]
}

func (p *Program) quest(id string) *Quest { return p.questsByID[id] }

func (p *Program) findQuest(id string) (*Quest, error) {
	if q := p.quest(strings.ToLower(id)); q != nil {
		return q, nil
	}
	var ids []string
	for _, q := range p.Quests {
		ids = append(ids, q.ID)
	}
	return nil, p.among("quest", id, ids)
}

func (p *Program) renameQuests(states map[string]*questState) {
	for _, q := range p.Quests {
		for _, old := range q.was {
			if states[old] != nil && states[q.ID] == nil {
				states[q.ID] = states[old]
				delete(states, old)
			}
		}
	}
}

// CountsKillsOf reports whether any quest counts kills of a mob.
func (p *Program) CountsKillsOf(mob string) bool {
	return p != nil && slices.ContainsFunc(p.Quests, func(q *Quest) bool {
		return slices.ContainsFunc(q.Goals, func(g Goal) bool { return g.Kind == killGoal && g.Subject == mob })
	})
}

// repeatsBy reports whether a quest that was completed at one time is new again at another.
func (q *Quest) repeatsBy(c Calendar, done, now time.Time) bool {
	switch q.Repeat {
	case "daily":
		return !now.Before(c.Midnight(done, 1))
	case "weekly":
		return !now.Before(c.Midnight(done, 7-weekday(c.Local(done))))
	default:
		return q.Repeat != ""
	}
}

// HasRepeatingQuests reports whether a quest log can change at midnight.
func (p *Program) HasRepeatingQuests() bool {
	return slices.ContainsFunc(p.Quests, func(q *Quest) bool { return q.Repeat != "" })
}

func (p *Program) status(q *Quest, states map[string]*questState, carried func(item string) int64, now time.Time) QuestStatus {
	state := states[q.ID]
	if state == nil {
		if before := states[q.After]; q.After != "" && (before == nil || !before.Done && before.DoneAt == 0) {
			return QuestStatus{Quest: q, Status: Locked}
		}
		return QuestStatus{Quest: q, Status: New}
	}
	if state.Done && q.repeatsBy(p.world.Calendar, time.Unix(state.DoneAt, 0), now) {
		return QuestStatus{Quest: q, Status: New}
	}
	if state.Done {
		return QuestStatus{Quest: q, Status: Done}
	}
	s := QuestStatus{Quest: q, Status: Ready}
	for _, goal := range q.Goals {
		have := state.Progress[goal.key()]
		if goal.Kind == collectGoal {
			have = carried(goal.Subject)
		}
		if s.Progress = append(s.Progress, min(have, goal.Count)); have < goal.Count {
			s.Status = Active
		}
	}
	return s
}

// Log returns a character's status in each quest that is not locked, or nil if its row is damaged.
func (p *Program) Log(row rules.Row, bag *rules.Holdings, now time.Time) (log []QuestStatus) {
	rec, err := p.open(row)
	if err != nil {
		return nil // Each call that opens the row reports that.
	}
	for _, q := range p.Quests {
		if s := p.status(q, rec.Quests, bag.Carried, now); s.Status != Locked {
			log = append(log, s)
		}
	}
	return log
}

func (r *run) questStatus(id string) (QuestStatus, map[string]*questState, error) {
	q, err := r.findQuest(id)
	if err != nil {
		return QuestStatus{}, nil, err
	}
	rec, err := r.record(r.Key)
	if err != nil {
		return QuestStatus{}, nil, err
	}
	return r.status(q, rec.Quests, r.carried, r.Now), rec.Quests, nil
}

// withQuest makes a method whose one argument is the id of a quest.
func withQuest(do func(r *run, s QuestStatus, states map[string]*questState) (any, error)) func(*run, Args) (any, error) {
	return func(r *run, args Args) (any, error) {
		var id string
		if err := args.Into(&id); err != nil {
			return nil, err
		}
		s, states, err := r.questStatus(id)
		if err != nil {
			return nil, err
		}
		return do(r, s, states)
	}
}

func startQuest(_ *run, s QuestStatus, states map[string]*questState) (any, error) {
	if s.Status != New {
		return nil, &refusal.Error{Code: "quest_not_open", Message: "You cannot take that quest now."}
	}
	started := &questState{}
	if last := states[s.Quest.ID]; last != nil {
		started.DoneAt = max(last.DoneAt, 1) // It is zero if the quest did not repeat when it was done.
	}
	states[s.Quest.ID] = started
	return nil, nil
}

func completeQuest(r *run, s QuestStatus, states map[string]*questState) (any, error) {
	if s.Status != Ready {
		return nil, &refusal.Error{Code: "quest_not_ready", Message: "That quest cannot be handed in now."}
	}
	states[s.Quest.ID] = &questState{Done: true, DoneAt: r.Now.Unix(), doneNow: true}
	r.result.Experience += s.Quest.Experience
	changes := slices.Clone(s.Quest.Reward)
	for _, goal := range s.Quest.Goals {
		if goal.Kind == collectGoal {
			changes = append(changes, rules.Quantity{Item: goal.Subject, Count: -goal.Count})
		}
	}
	return nil, r.change(changes...)
}

func (s *questState) advance(goal Goal, by int64) {
	if s == nil || s.Done {
		return
	}
	if s.Progress == nil {
		s.Progress = map[string]int64{}
	}
	s.Progress[goal.key()] = min(s.Progress[goal.key()]+by, goal.Count)
}

func (r *run) advanceQuest(args Args) (any, error) {
	var id, text string
	count := int64(1)
	if err := args.Into(&id, &text, &count); err != nil {
		return nil, err
	}
	s, states, err := r.questStatus(id)
	if err = errors.Join(err, inRange("count", count, 1, rules.MaxCount)); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.Quest.Goals, func(g Goal) bool { return g.Kind == customGoal && g.Subject == text })
	if i < 0 {
		return nil, fmt.Errorf("quest %q has no goal %q", id, text)
	}
	states[s.Quest.ID].advance(s.Quest.Goals[i], count)
	return nil, nil
}

func (r *run) countKill(mob string) error {
	rec, err := r.record(r.Key)
	if err != nil {
		return err
	}
	for _, q := range r.Quests {
		for _, goal := range q.Goals {
			if goal.Kind == killGoal && goal.Subject == mob {
				rec.Quests[q.ID].advance(goal, 1)
			}
		}
	}
	return nil
}
