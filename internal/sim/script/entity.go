package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// The events of an entity.
const (
	Appear   Event = "appear"
	Interact Event = "interact"
	Touch    Event = "touch"
	Arrive   Event = "arrive"
	Fall     Event = "fall"
)

// The verbs of entities, with the fields that each uses. They use Say and Walk too.
const (
	Create Verb = "create" // Name of the kind, X, Y; Row or Slot
	Patrol Verb = "patrol" // Points
	Follow Verb = "follow" // Body, or zero for its owner
	Attack Verb = "attack" // Body
	Halt   Verb = "halt"
)

// EntityKind is the kind of the id of a kind of entity.
const EntityKind Kind = "entity"

// AreaOrEntityKind is the kind of the subject of an event that both have.
const AreaOrEntityKind Kind = "area or entity"

const (
	// MaxEntityName fits a name plate. It is in code points.
	MaxEntityName = 64
	// MaxPathPoints bounds a patrol, which its entity keeps.
	MaxPathPoints = 256
	// maxShownTo bounds the list that each view searches for a private entity.
	maxShownTo = 64
)

// An EntityType is what scripts know of a kind of entity.
type EntityType struct {
	Poses                            []string
	Stored, Private, Travels         bool
	Solid, MayBeSolid, Walks, Fights bool
}

// A Point is in pixels.
type Point struct{ X, Y int32 }

// An Entity is what a call sees of the entity that runs it, besides its record.
type Entity struct {
	Kind string
	// Name is what it is called until a script renames it.
	Name       string
	Owner      uint32
	Properties []byte // A JSON object, or empty.
	Path       []Point
	// Life is that of the record that it started from.
	Life int64
}

// EntityCall is the part of a Call that only the events of entities use.
type EntityCall struct {
	// About is the event's body as it was then, for a call that runs after it has gone.
	About *Body
	// User is the address of the player that waits for the end of an interaction, and Request what its client called it.
	User    uint64
	Request uint32
}

// EntityAction is the part of an Action that only entities use.
type EntityAction struct {
	Points []Point
	// Row is the first state of a new entity, unless the call has stored that.
	Row  []byte
	Slot *EntitySlot
}

// EntityScene is the part of a Scene that only entities use.
type EntityScene struct {
	Entity *Entity
	// CellAt returns the cell of the zone's map that is nearest to a point. It is nil in an instance, which stores nothing.
	CellAt func(at Point) Cell
}

var entityClass = Class[*run]{Name: "Entity", Doc: "A scripted body of a kind in `data/entities.toml`, usually named `e`."}

func init() {
	addEvents(
		eventInfo{Appear, "e", EntityKind, false, "An entity starts: it was created, or a player has come near. A stored one starts many times."},
		eventInfo{Interact, "e, body", EntityKind, false, "A player has used an entity for its `use_time`. The entity serves one player at a time."},
		eventInfo{Touch, "e, body", EntityKind, false, "A living player, mob or entity with a mob comes within an entity's `touch`."},
		eventInfo{Arrive, "e", EntityKind, false, "An entity reaches the point of its `walk_to`."},
		eventInfo{Fall, "e", EntityKind, false, "An entity is killed."},
	)
	addHost(&entityClass, "e", func(s *Scene) bool { return s.Entity != nil })
	addArgument(func(r *run, call *Call) starlark.Value {
		if call.About == nil && call.Event == Talk {
			return starlark.None
		} else if call.About == nil {
			return nil
		}
		if body := r.FindBody(call.About.ID); body != starlark.None {
			return body
		}
		return bodyClass.New(bodyRef{r, *call.About})
	})
	entityClass.add(
		Field("kind: str", "The id of its kind.", func(r *run) any { return r.Entity.Kind }),
		Field("x: int", "In pixels.", func(r *run) any { return r.X }),
		Field("y: int", "In pixels.", func(r *run) any { return r.Y }),
		Field("owner: int", "The id of the character that owns it, or 0.", func(r *run) any { return int64(r.Entity.Owner) }),
		Member[*run]{"properties: dict", "The custom properties of its object in the map, by lower-case name.", (*run).entityProperties},
		Member[*run]{"path: list", "The points `(x, y)` of its polyline or polygon in the map.", (*run).entityPath},
		Member[*run]{"name: str", "What its name plate says.", withOwnRecord(func(r *run, e *EntityRecord, _ Args) (any, error) {
			return e.NameOr(r.Entity.Name), nil
		})},
		Member[*run]{"pose: str", "Which of its kind's `states` it shows, or None.", withOwnRecord(func(_ *run, e *EntityRecord, _ Args) (any, error) {
			if e.Pose == "" {
				return nil, nil
			}
			return e.Pose, nil
		})},
		Member[*run]{"set_pose(state: str = None)", "Shows one of its kind's `states`, or with None its usual art.", withOwnRecord(setPose)},
		Member[*run]{"set_name(text: str)", "Changes its name plate. An empty text removes the plate, and the key for the next foe then passes over it.", withOwnRecord(setEntityName)},
		Member[*run]{"set_solid(solid: bool)", "Makes it block the way, or not.", withOwnRecord(setSolid)},
		Member[*run]{"set_hidden(hidden: bool)", "While it is hidden, nobody can see, use, touch or fight it, and it stands still.",
			withOwnRecord(func(_ *run, e *EntityRecord, args Args) (any, error) { return nil, args.Into(&e.Hidden) })},
		Member[*run]{"show_to(character: int)", "Lets a character see a private entity.", withOwnRecord(showTo(true))},
		Member[*run]{"hide_from(character: int)", "Undoes `show_to`.", withOwnRecord(showTo(false))},
		Member[*run]{"remove()", "Ends it, with its state and timers, after this call.", func(r *run, args Args) (any, error) {
			return nil, errors.Join(args.Into(), r.removeEntity())
		}},
		Member[*run]{"say(text: str)", "Speaks to all who see it.", withText(func(r *run, text string) error {
			return r.act(Action{Verb: Say, Text: text})
		})},
		Member[*run]{"refuse(text: str)", "Ends the call with nothing done. In `interact`, it tells the player why.", withText(refuse)},
		Member[*run]{"walk_to(x: int, y: int)", "Finds its way to a point, and raises `arrive`.", (*run).entityWalkTo},
		Member[*run]{"patrol(points: list)", "Walks along points `(x, y)` and back without end, or in a ring if the last is the first. " +
			"After `stop`, the same points go on from where it was.", (*run).patrol},
		Member[*run]{"follow(body: Body = None)", "Keeps near a body while it can see it, or without a body near its owner, whom it never loses.", (*run).follow},
		Member[*run]{"attack(body: Body)", "Fights a foe, and then goes on with its walk.", (*run).attack},
		Member[*run]{"stop()", "Ends its walk, patrol or following.", func(r *run, args Args) (any, error) {
			return nil, errors.Join(args.Into(), r.act(Action{Verb: Halt}))
		}},
	)
}

// OnlyForAreas reports whether an event is an area's that no entity has, even one of the same name.
func OnlyForAreas(event Event) bool {
	return slices.ContainsFunc(events, func(e eventInfo) bool { return e.event == event && e.subject == AreaKind })
}

func (r *run) entityType() EntityType { return r.world.Entities[r.Entity.Kind] }

func (r *run) entityProperties(Args) (any, error) {
	if len(r.Entity.Properties) == 0 {
		return r.newDict()
	}
	return r.decode(r.Entity.Properties)
}

func (r *run) entityPath(Args) (any, error) {
	var points []starlark.Value
	for _, p := range r.Entity.Path {
		points = append(points, starlark.Tuple{starlark.MakeInt(int(p.X)), starlark.MakeInt(int(p.Y))})
	}
	return starlark.NewList(points), r.pay(int64(len(points)) * 3 * valueBytes)
}

func withOwnRecord(do func(r *run, e *EntityRecord, args Args) (any, error)) func(*run, Args) (any, error) {
	return func(r *run, args Args) (any, error) {
		rec, err := r.record(r.Key)
		if err != nil {
			return nil, err
		}
		return do(r, &rec.Entity, args)
	}
}

func setPose(r *run, e *EntityRecord, args Args) (any, error) {
	var pose string
	if err := args.Into(&pose); err != nil {
		return nil, err
	}
	if e.Pose = strings.ToLower(pose); e.Pose == "" {
		return nil, nil
	}
	return nil, r.among("state of a "+r.Entity.Kind, e.Pose, r.entityType().Poses)
}

func setEntityName(_ *run, e *EntityRecord, args Args) (any, error) {
	var name string
	err := args.Into(&name)
	e.Name = new(valid(name))
	return nil, errors.Join(err, inRange("the length of the name", int64(utf8.RuneCountInString(name)), 0, MaxEntityName))
}

func setSolid(r *run, e *EntityRecord, args Args) (any, error) {
	e.Solid = new(bool)
	if err := args.Into(e.Solid); err != nil || !*e.Solid || r.entityType().MayBeSolid {
		return nil, err
	}
	return nil, fmt.Errorf("a %s cannot be solid, as it has speed, mob, private or travels", r.Entity.Kind)
}

func showTo(shown bool) func(*run, *EntityRecord, Args) (any, error) {
	return func(r *run, e *EntityRecord, args Args) (any, error) {
		var character uint32
		if err := args.Into(&character); err != nil {
			return nil, err
		}
		if !r.entityType().Private {
			return nil, errNotPrivate(r.Entity.Kind)
		}
		if e.ShownTo = withMember(e.ShownTo, character, shown); len(e.ShownTo) > maxShownTo {
			return nil, fmt.Errorf("it is shown to %d characters already; for more, use p.reveal", maxShownTo)
		}
		return nil, nil
	}
}

func errNotPrivate(kind string) error {
	return fmt.Errorf("everyone sees a %s; give its kind private = true", kind)
}

func (r *run) orderWalk(a Action) error {
	if !r.entityType().Walks {
		return fmt.Errorf("a %s cannot walk; give its kind a speed", r.Entity.Kind)
	}
	return r.act(a)
}

func (r *run) entityWalkTo(args Args) (any, error) {
	a := Action{Verb: Walk}
	err := args.Into(&a.X, &a.Y)
	return nil, errors.Join(err, a.checkPoint(), r.orderWalk(a))
}

func (r *run) patrol(args Args) (any, error) {
	var points starlark.Indexable
	if err := args.Into(&points); err != nil {
		return nil, err
	}
	if err := inRange("the number of points", int64(points.Len()), 2, MaxPathPoints); err != nil {
		return nil, err
	}
	a := Action{Verb: Patrol}
	for i := range points.Len() {
		pair, ok := points.Index(i).(starlark.Indexable)
		if !ok || pair.Len() != 2 || starlark.AsInt(pair.Index(0), &a.X) != nil || starlark.AsInt(pair.Index(1), &a.Y) != nil {
			return nil, fmt.Errorf("patrol: point %d is not a pair of whole numbers, as in (48, 96)", i+1)
		}
		if err := a.checkPoint(); err != nil {
			return nil, err
		}
		a.Points = append(a.Points, Point{a.X, a.Y})
	}
	return nil, errors.Join(r.pay(int64(len(a.Points))*bytesPerStep), r.orderWalk(a))
}

func (r *run) follow(args Args) (any, error) {
	var body Body
	if err := args.Into(&body); err != nil {
		return nil, err
	}
	if body.ID == 0 && r.Entity.Owner == 0 {
		return nil, errors.New("follow: it has no owner, so give it a body")
	}
	return nil, r.orderWalk(Action{Verb: Follow, Body: body.ID})
}

func (r *run) attack(args Args) (any, error) {
	var body Body
	if err := args.Into(&body); err != nil {
		return nil, err
	}
	if !r.entityType().Fights {
		return nil, fmt.Errorf("a %s cannot fight; give its kind a mob", r.Entity.Kind)
	}
	return nil, r.act(Action{Verb: Attack, Body: body.ID})
}
