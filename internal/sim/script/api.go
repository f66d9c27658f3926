package script

import (
	"slices"

	"go.starlark.net/starlark"
)

// The API is put together by the init functions of this package: each primitive's
// file adds its own events, members and classes with the functions here.

// A describedClass is a Class of any Self, for the reference, the stubs and the linter.
type describedClass interface {
	Reference() string
	Stubs() string
	signatures() (class string, byMember map[string]string)
}

type classInfo struct {
	class describedClass
	// parameter is what the table of events calls an argument of this class.
	parameter string
}

// A host is a class whose object can be a handler's first argument.
type host struct {
	class *Class[*run]
	// runs reports whether a scene is one of this host's. If several do, the last to be added is the host.
	runs func(*Scene) bool
}

var (
	classes []classInfo
	hosts   []host
	// anyHost has the members that all hosts share.
	anyHost = Class[*run]{Name: "Any host", Doc: "A handler's first argument is its host: a player, an area or an entity. All of them have these members."}
	// argumentMakers add a call's object arguments, which come between the host and Call.Args.
	argumentMakers []func(r *run, call *Call) starlark.Value
	// engineCalls handle the events that no script can name.
	engineCalls = map[Event]func(r *run, call *Call) error{}
	// firstArguments gives, for each method whose first argument is an id, the kind of that id.
	firstArguments = map[string]Kind{}
)

func addEvents(more ...eventInfo) { events = append(events, more...) }

func addClass(class describedClass, parameter string) {
	classes = append(classes, classInfo{class, parameter})
}

func addHost(class *Class[*run], parameter string, runs func(*Scene) bool) {
	addClass(class, parameter)
	class.shared, hosts = &anyHost, append(hosts, host{class, runs})
}

func addToHosts(members ...Member[*run]) { anyHost.add(members...) }

// addArgument registers a function that returns one of a call's arguments, or nil if the call has none of that kind.
func addArgument(maker func(r *run, call *Call) starlark.Value) {
	argumentMakers = append(argumentMakers, maker)
}

// lintArgument has the linter check the id in quotes that a method takes first.
func lintArgument(method string, kind Kind) { firstArguments[method] = kind }

// newDict makes a dict from pairs of a key and a value that valueOf takes.
func (r *run) newDict(pairs ...any) (any, error) {
	dict := starlark.NewDict(len(pairs) / 2)
	for pair := range slices.Chunk(pairs, 2) {
		value, _ := valueOf(pair[1], nil)
		if err := dict.SetKey(starlark.String(pair[0].(string)), value); err != nil {
			return nil, err
		}
	}
	return dict, r.pay(int64(len(pairs)) * valueBytes)
}

func init() {
	addHost(&playerClass, "p", func(s *Scene) bool { return s.Player != nil })
	addHost(&areaClass, "a", func(s *Scene) bool { return s.Area != nil })
	addClass(&mobClass, "mob")
	addClass(&hitClass, "hit")
	addToHosts(basicHostMembers...)
	addArgument(func(r *run, call *Call) starlark.Value {
		if call.Mob == nil {
			return nil
		}
		return mobClass.New(mobRef{r, *call.Mob})
	})
	engineCalls[Hunt] = func(r *run, call *Call) error { return r.countKill(call.Subject) }
	engineCalls[FightWon] = func(r *run, call *Call) error { return r.keepFight(call.Fight) }
}
