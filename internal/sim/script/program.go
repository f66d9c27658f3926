// Package script runs a world's Starlark. A call is a pure function: it gets
// plain data, and returns the writes and actions that it wants, so that its
// caller can carry out all of them or none, or run it again.
package script

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// Folder is where a world keeps its scripts, and what load() is relative to.
const Folder = "scripts"

// A Kind is a sort of thing in a world that a script can name.
type Kind string

// The kinds. A place is named as "zone/place".
const (
	ItemKind    Kind = "item"
	MobKind     Kind = "mob"
	AbilityKind Kind = "ability"
	ZoneKind    Kind = "zone"
	PlaceKind   Kind = "place"
	DoorKind    Kind = "door"
	NPCKind     Kind = "npc"
	AreaKind    Kind = "area"
)

// World is what scripts know of the content around them.
type World struct {
	Items rules.Catalog
	// Slots names the slots for worn items, and ClassAbilities lists the abilities of each class.
	Slots          []string
	ClassAbilities map[string][]string
	Calendar       Calendar
	Entities       map[string]EntityType
	// Names lists what there is of each kind, in lower case.
	Names map[Kind][]string
	// Unread has the kinds whose files failed to load. Any name of such a kind is accepted.
	Unread map[Kind]bool
	// Packages are by name.
	Packages map[string]Package
	// PublishImage lets clients fetch an image, and returns its path among the assets. It reports a problem itself, at source.
	PublishImage func(source, path string) string
	// Hint, if set, returns a suggestion for an unknown name.
	Hint func(name string, known []string) string
}

// A Program is all of a world's scripts, run once and frozen. Any goroutine may use it.
type Program struct {
	Quests []*Quest // In the order of their definition.
	Hints  []*Hint  // Likewise.
	Menus  []Menu
	// Overrides are the commands, quests and hints of packages that the world's own replace.
	Overrides []Override

	world      World
	names      map[Kind]map[string]bool
	loaded     collisions // Counts the keys in the dicts that the files made while loading.
	usesTimers bool
	schedules  []*schedule
	tables     []*table
	questsByID map[string]*Quest
	functions  map[string]*starlark.Function // The top-level ones, as "file:name".
	hooks      map[hookKey][]hook
	migrations map[string][]*starlark.Function // By scope, qualified by their package.
}

// A Mistake is what stopped a script.
type Mistake struct { //nolint:errname // The manual's own word.
	Source  string // "file:line" of the innermost call.
	Message string
	Stack   []string // Outermost first.
	// LeftOut means that the program can still run, without the scripts that this mistake affects.
	LeftOut bool
}

func (m *Mistake) Error() string { return m.Source + ": " + m.Detail() }

// Detail is the message and, if there is more to it than Source, the stack.
func (m *Mistake) Detail() string {
	if len(m.Stack) < 2 {
		return m.Message
	}
	return m.Message + "\n    " + strings.Join(m.Stack, "\n    ")
}

var dialect = &syntax.FileOptions{While: true, Recursion: true, TopLevelControl: true}

type module struct {
	globals starlark.StringDict // Nil while it loads, and if it failed.
	failed  bool
}

type compiler struct {
	*Program
	sources   map[string][]byte
	modules   map[string]*module
	byLower   map[string]string // The names of the sources.
	mistakes  []*Mistake
	menuViews []hook
	steps     int64 // The total for all files.
	// tooSlow are the mistakes of the files that took too long, and leftOut those files and all that load them.
	tooSlow []*Mistake
	leftOut []string
}

var errLoadFailed = errors.New("it has mistakes")

// Compile runs the files, which are given by their paths in the world's folder.
func Compile(sources map[string][]byte, world World) (*Program, []*Mistake) {
	first := compile(sources, world, nil)
	if len(first.tooSlow) == 0 {
		return first.Program, first.mistakes
	}
	// A file that was stopped may have declared half of its handlers, so start again without it.
	rest := compile(sources, world, first.leftOut)
	mistakes := slices.Concat(first.tooSlow, rest.tooSlow, rest.mistakes)
	for _, m := range mistakes {
		m.LeftOut = true
		if len(mistakes) == len(first.tooSlow) {
			m.Message += "; the file is left out, with those that load it"
		} else {
			m.Message += "; all scripts are left out"
		}
	}
	if len(mistakes) > len(first.tooSlow) {
		rest = compile(nil, world, nil)
	}
	return rest.Program, mistakes
}

func compile(sources map[string][]byte, world World, without []string) *compiler {
	c := &compiler{sources: sources, modules: map[string]*module{}, byLower: map[string]string{}, Program: &Program{
		world: world, names: map[Kind]map[string]bool{}, functions: map[string]*starlark.Function{}, hooks: map[hookKey][]hook{},
		migrations: map[string][]*starlark.Function{}, questsByID: map[string]*Quest{},
	}}
	for kind, names := range world.Names {
		c.names[kind] = map[string]bool{}
		for _, name := range names {
			c.names[kind][name] = true
		}
	}
	for _, name := range without {
		c.modules[name] = &module{failed: true}
	}
	names := slices.Sorted(maps.Keys(sources))
	for _, name := range names {
		c.byLower[strings.ToLower(name)] = name
		c.usesTimers = c.usesTimers || bytes.Contains(sources[name], []byte(".timer"))
	}
	slices.SortStableFunc(names, func(a, b string) int { return c.orderOf(a) - c.orderOf(b) })
	for _, name := range names {
		c.load(name)
	}
	c.settleCommands()
	if len(c.mistakes) == 0 {
		c.checkQuests()
		c.checkSchedules()
		c.checkMenus()
	}
	return c
}

var errWorldSteps = fmt.Errorf("the scripts together take more than %d steps to load", worldSteps)

func (c *compiler) load(name string) *module {
	if m := c.modules[name]; m != nil {
		return m
	}
	m := &module{}
	c.modules[name] = m
	r := newRun(c.Program, loadSteps)
	r.compiler = c
	r.thread.Load = func(_ *starlark.Thread, ref string) (starlark.StringDict, error) {
		return c.loadFrom(PackageOf(name), ref)
	}
	globals, err := starlark.StringDict(nil), errWorldSteps
	if c.steps += int64(len(c.sources[name])); c.steps <= worldSteps {
		globals, err = r.execute(name, c.sources[name], builtins())
	}
	c.steps += int64(r.thread.Steps) + r.surcharged
	if m.failed = err != nil; m.failed {
		switch {
		case errors.Is(err, errLoadFailed):
			c.leftOut = append(c.leftOut, name)
		case errors.Is(err, errWorldSteps) || r.surcharged > loadSurcharge:
			c.tooSlow, c.leftOut = append(c.tooSlow, mistakesIn(name, err)...), append(c.leftOut, name)
		default:
			c.mistakes = append(c.mistakes, mistakesIn(name, err)...)
		}
		return m
	}
	c.loaded.include(r.keys.collisions)
	m.globals = globals
	for _, value := range globals {
		if fn, ok := value.(*starlark.Function); ok && globals[fn.Name()] == value {
			c.functions[nameOf(fn)] = fn
		}
	}
	return m
}

func (c *compiler) loadFrom(pkg, ref string) (starlark.StringDict, error) {
	folder, file, err := resolveLoad(c.world.Packages, Folder, pkg, ref)
	if err != nil {
		return nil, err
	}
	name, found := c.byLower[strings.ToLower(file)]
	if !found {
		return nil, fmt.Errorf("there is no such file in %s/", folder)
	}
	return c.load(name).exports()
}

// exports is what a load of the file gets.
func (m *module) exports() (starlark.StringDict, error) {
	switch {
	case m.failed:
		return nil, errLoadFailed
	case m.globals == nil:
		return nil, errors.New("the two files load each other")
	default:
		return m.globals, nil
	}
}

// execute runs one file, with its guards put in, and freezes what it defines.
func (r *run) execute(name string, source []byte, predeclared starlark.StringDict) (starlark.StringDict, error) {
	file, err := dialect.Parse(name, source, 0)
	if err != nil {
		return nil, err
	}
	addGuards(file)
	compiled, err := starlark.FileProgram(file, predeclared.Has)
	if err != nil {
		return nil, err
	}
	globals, err := compiled.Init(r.thread, predeclared)
	if err != nil {
		return nil, err
	}
	for _, key := range globals.Keys() {
		r.kept = append(r.kept, globals[key])
	}
	if err := r.weigh(r.kept...); err != nil { // Freezing walks every path through a value.
		return nil, err
	}
	r.kept.Freeze()
	return globals, nil
}

func nameOf(fn *starlark.Function) string { return fn.Position().Filename() + ":" + fn.Name() }

func sourceOf(at syntax.Position) string { return fmt.Sprintf("%s:%d", at.Filename(), max(at.Line, 1)) }

// A report shows at most shownFrames calls and shownBytes of a message.
const (
	shownFrames = 12
	shownBytes  = 400
)

func mistakesIn(file string, err error) (all []*Mistake) {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		for _, e := range list {
			all = append(all, &Mistake{Source: sourceOf(e.Pos), Message: e.Msg})
		}
		return all
	}
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return []*Mistake{{Source: sourceOf(e.Pos), Message: e.Msg}}
	}
	return []*Mistake{mistakeOf(file+":1", err)}
}

// mistakeOf locates an error by its stack, or else at source.
func mistakeOf(source string, err error) *Mistake {
	m := &Mistake{Source: source, Message: strings.TrimPrefix(err.Error(), "Starlark computation cancelled: ")}
	if len(m.Message) > shownBytes {
		m.Message = strings.ToValidUTF8(m.Message[:shownBytes], "") + "…"
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Filename() != "<builtin>" {
				m.Source = sourceOf(frame.Pos)
				m.Stack = append(m.Stack, m.Source+" in "+frame.Name)
			}
		}
	}
	if extra := len(m.Stack) - shownFrames; extra > 0 {
		m.Stack = slices.Replace(m.Stack, shownFrames/2, shownFrames/2+extra, fmt.Sprintf("(%d more calls)", extra))
	}
	return m
}

// known returns a name in lower case if the world has such a thing.
func (p *Program) known(kind Kind, name string) (string, error) {
	if name = strings.ToLower(name); p.names[kind][name] || p.world.Unread[kind] {
		return name, nil
	}
	return name, p.among(string(kind), name, p.world.Names[kind])
}

func (p *Program) among(what, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	hint := ""
	if p.world.Hint != nil {
		hint = p.world.Hint(name, known)
	}
	return fmt.Errorf("there is no %s %q%s", what, name, hint)
}
