package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
)

// An Event is something that a script can handle.
type Event string

// The events. Their table, below, says what each means.
const (
	Enter   Event = "enter"
	Talk    Event = "talk"
	Use     Event = "use"
	Ability Event = "ability"
	Kill    Event = "kill"
	Door    Event = "door"
	Command Event = "command"
	Message Event = "message"
	Start   Event = "start"
	Signal  Event = "signal"
	Engage  Event = "engage"
	Hurt    Event = "hurt"
	Die     Event = "die"
	Damage  Event = "damage"
	Level   Event = "level"

	// Hunt is internal to the engine: it counts a kill toward quests.
	Hunt Event = "hunt"
)

// anyWord is the kind of a subject that the script makes up.
const anyWord Kind = "word"

type eventInfo struct {
	event      Event
	parameters string // As in a signature. Those from a "[" on are optional.
	subject    Kind
	optional   bool // Without a subject, the handler gets every such event.
	doc        string
}

func (e *eventInfo) parameterNames() []string {
	return strings.Split(strings.NewReplacer("[", "", "]", "").Replace(e.parameters), ", ")
}

// argumentsFor returns how many arguments a handler is called with, if it can take the event's.
// An optional one goes only to a parameter without a default, which older scripts cannot have had.
func (e *eventInfo) argumentsFor(fn *starlark.Function) (count int, ok bool) {
	required, _, _ := strings.Cut(e.parameters, "[")
	for count := strings.Count(required, ",") + 1; count <= len(e.parameterNames()); count++ {
		if accepts(fn, count) {
			return count, true
		}
	}
	return 0, false
}

var events = []eventInfo{
	{Enter, "p", ZoneKind, true, "A player logs in or arrives."},
	{Talk, "p[, body]", NPCKind, false, "A player talks to the NPC or keeper with that name, or to an entity of that kind. `body` is the entity's body, or None for an NPC."},
	{Use, "p[, used]", ItemKind, false, "A player uses an item from its bag. This replaces `restores`, and spends nothing unless it calls `p.take`. `used` is the Item."},
	{Ability, "p[, aim]", AbilityKind, false, "A player's ability has gone off."},
	{Kill, "p, mob_id", MobKind, true, "A mob dies that the player fought, or that its party fought nearby."},
	{Door, "p, open", DoorKind, false, "A player tries to open or close the door. It moves only if the handler calls `p.set_door`."},
	{Command, "p, text", anyWord, false, "A player types `/subject text`."},
	{Message, "p, data", anyWord, false, "A window sends a message that fits `fields`."},
	{Start, "a", AreaKind, false, "An area starts, as the first player comes near."},
	{Signal, "a, name", AreaKind, false, "A player's script calls `p.signal`."},
	{Engage, "a, mob", AreaKind, false, "A mob starts to fight."},
	{Hurt, "a, mob", AreaKind, false, "A mob takes damage and survives."},
	{Die, "a, mob", AreaKind, false, "A mob dies."},
	{Damage, "hit", "", true, "Returns the damage of a blow, or of one pulse of an effect."},
	{Level, "level", "", true, "Returns the total experience at which a level begins, for each level from 2 on."},
}

type hookKey struct {
	event   Event
	subject string
}

type hook struct {
	fn        *starlark.Function
	source    string
	arguments int
	fields    map[string]string // The types of a message's fields.
}

// Handles reports whether an event has a handler for a subject, which is in lower case.
func (p *Program) Handles(event Event, subject string) bool {
	return p != nil && (p.hooks[hookKey{event, subject}] != nil || p.hooks[hookKey{event, ""}] != nil)
}

// Subjects lists the subjects that have their own handler for an event.
func (p *Program) Subjects(event Event) []string {
	subjects := []string{}
	for key := range p.hooks {
		if key.event == event && key.subject != "" {
			subjects = append(subjects, key.subject)
		}
	}
	slices.Sort(subjects)
	return subjects
}

var (
	errAtTopLevel = errors.New("this can only be called at the top level of a file")
	fieldTypes    = []string{"int", "float", "string", "bool"}
	scopes        = []string{CharacterScope, AccountScope, AreaScope, EntityScope, WorldScope}
)

var functions = Class[*run]{Members: []Member[*run]{
	{"on(event: str, handler: Callable, subject: str = None, fields: dict = None)",
		"Adds a handler of an event. Those without a subject run first, and otherwise they run in the order of loading. For a message, `fields` maps each field to `\"int\"`, `\"float\"`, `\"string\"` or `\"bool\"`.",
		declaration((*run).on)},
	{"quest(id: str, title: str, text: str = None, giver: str = None, after: str = None, kill: dict = None, collect: dict = None, " +
		"goals: dict = None, reward: dict = None, experience: int = 0, was: list = None, repeat: str = None, where: dict = None, hand_in: str = None)",
		"Defines a quest. `kill`, `collect` and `reward` map ids to counts, and `goals` maps texts to counts. " +
			"It is locked until the quest `after` is done. `was` lists its former ids. " +
			"With `repeat`, it is new again `\"daily\"` at midnight, `\"weekly\"` as Monday begins, or `\"always\"`. " +
			"`where` maps a goal to the location that the arrow leads to, or to a list of them. `hand_in` is who takes the finished quest, if not the giver.",
		declaration((*run).defineQuest)},
	{"migrate(scope: str, number: int, change: Callable)",
		"Calls `change(state)` to bring older `\"character\"`, `\"account\"`, `\"area\"`, `\"entity\"` or `\"world\"` state up to date. Number the migrations of each scope from 1.",
		declaration((*run).migrate)},
	{"choice(text: str, then: Callable = None, *args)",
		"Makes an answer for `p.say`. Picking it calls `then(p, *args)`, or just ends the dialogue.", (*run).choice},
}}

// builtins is made on first use, when every file has added its functions.
var builtins func() starlark.StringDict

func init() {
	builtins = sync.OnceValue(func() starlark.StringDict {
		all := guards()
		for i := range functions.Members {
			all[functions.Members[i].name()] = functions.Members[i].bind(runOf)
		}
		all["ui"] = uiClass.New(struct{}{})
		return all
	})
}

// declaration wraps a top-level function. It records a mistake and lets the file go on, so that all mistakes are
// listed.
func declaration(declare func(r *run, source string, args Args) error) func(*run, Args) (any, error) {
	return func(r *run, args Args) (any, error) {
		if r.compiler == nil {
			return nil, errAtTopLevel
		}
		source := sourceOf(r.thread.CallFrame(1).Pos)
		if err := declare(r, source, args); err != nil {
			for line := range strings.Lines(err.Error()) { // errors.Join puts each error on a line.
				r.compiler.mistakes = append(r.compiler.mistakes, mistakeOf(source, errors.New(strings.TrimSuffix(line, "\n"))))
			}
		}
		return nil, nil
	}
}

func (r *run) on(source string, args Args) (err error) {
	var name, subject string
	var fields *starlark.Dict
	h := hook{source: source}
	if err := args.Into(&name, &h.fn, &subject, &fields); err != nil {
		return err
	}
	var names []string
	for _, e := range events {
		names = append(names, string(e.event))
	}
	if err := r.among("event", name, names); err != nil {
		return err
	}
	info := events[slices.Index(names, name)]
	key := hookKey{info.event, strings.ToLower(subject)}
	if err := r.checkSubject(info, key.subject); err != nil {
		return err
	}
	var fits bool
	if h.arguments, fits = info.argumentsFor(h.fn); !fits {
		return fmt.Errorf("a handler of %q takes (%s), and %s does not", name, info.parameters, h.fn.Name())
	}
	h.fields, err = readFields(fields)
	switch others := r.hooks[key]; {
	case others == nil:
	case info.event == Damage || info.event == Level:
		return fmt.Errorf("%s handles this already, and a formula has one result", others[0].source)
	case err == nil && !maps.Equal(h.fields, others[0].fields):
		return fmt.Errorf("%s handles this message with other fields", others[0].source)
	}
	r.hooks[key], r.kept = append(r.hooks[key], h), append(r.kept, h.fn)
	return err
}

func (r *run) checkSubject(info eventInfo, subject string) (err error) {
	switch {
	case subject == "" && !info.optional:
		return fmt.Errorf("%q needs a subject, as in on(%[1]q, handler, \"the %s\")", info.event, info.subject)
	case subject == "":
	case info.subject == "":
		return fmt.Errorf("%q has no subject", info.event)
	case info.subject != anyWord:
		_, err = r.known(info.subject, subject)
	case strings.ContainsAny(subject, " /"):
		return fmt.Errorf("%q must be one word, without a slash", subject)
	}
	return err
}

func accepts(fn *starlark.Function, count int) bool {
	if fn.HasVarargs() || fn.HasKwargs() {
		return true
	}
	return fn.NumParams() == count || fn.NumParams() > count && fn.ParamDefault(count) != nil
}

func readFields(fields *starlark.Dict) (map[string]string, error) {
	types := map[string]string{}
	if fields == nil {
		return types, nil
	}
	for key, value := range fields.Entries() {
		name, _ := starlark.AsString(key)
		if types[name], _ = starlark.AsString(value); !slices.Contains(fieldTypes, types[name]) {
			return nil, fmt.Errorf("field %s is %s, not one of %q", key, value, fieldTypes)
		}
	}
	return types, nil
}

func (r *run) migrate(_ string, args Args) error {
	var scope string
	var number int
	var change *starlark.Function
	if err := args.Into(&scope, &number, &change); err != nil {
		return err
	}
	if err := r.among("scope", scope, scopes); err != nil {
		return err
	}
	if scope == EntityScope && r.callerPackage() != "" {
		return errors.New("a package cannot migrate entities, as all kinds share one numbering")
	}
	scope = r.qualified(scope)
	if next := len(r.migrations[scope]) + 1; number != next {
		return fmt.Errorf("this is migration %d of %q, and %d comes next", number, scope, next)
	}
	r.migrations[scope], r.kept = append(r.migrations[scope], change), append(r.kept, change)
	return nil
}
