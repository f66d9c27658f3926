package script

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"go.starlark.net/starlark"
)

const (
	// maxNearbyRadius is the default sight radius, in pixels. A node may not know of bodies much further off.
	maxNearbyRadius = 560
	// maxNearby is how many bodies one search returns. It keeps the nearest.
	maxNearby = 128
)

// Bodies is what a call can see of the bodies round its host. Positions are in pixels.
type Bodies interface {
	// Own returns the host's position, and its body's id or zero.
	Own() (id uint32, x, y int32)
	Find(id uint32) (Body, bool)
	Within(x, y, radius int32) iter.Seq[Body]
	// Details costs more than the rest of a body, so it is asked for only when a script reads them.
	Details(id uint32) BodyDetails
	// Stacks is how many stacks of a named effect a player host has.
	Stacks(effect string) int32
}

// A Body is a player, a mob or an entity, as it was last published.
type Body struct {
	ID, Character     uint32
	Kind              string
	X, Y              int32
	Dead, Foe, Friend bool
}

// BodyDetails is the rest of what scripts can read of a body.
type BodyDetails struct {
	Type, Name string
	Level      int32
	Wounds     float64
}

type bodyRef struct {
	*run
	body Body
}

var bodyClass = Class[bodyRef]{
	Name: "Body",
	Doc: "A player, mob or entity nearby, as it was a tick ago. Its methods are commands, which take effect " +
		"after the call, unless the body is dead or gone by then. To keep one, keep its `id`.",
	Members: []Member[bodyRef]{
		Field("id: int", "The id to pass to `find`. It is valid for one life in one zone.", func(b bodyRef) any { return int64(b.body.ID) }),
		Field("kind: str", "One of `\"player\"`, `\"mob\"` and `\"entity\"`.", func(b bodyRef) any { return b.body.Kind }),
		detail("type: str", "The id of its class, mob or entity.", func(d BodyDetails) any { return d.Type }),
		detail("name: str", "The name that players see.", func(d BodyDetails) any { return d.Name }),
		Field("x: int", "In pixels.", func(b bodyRef) any { return b.body.X }),
		Field("y: int", "In pixels.", func(b bodyRef) any { return b.body.Y }),
		detail("level: int", "Its level.", func(d BodyDetails) any { return d.Level }),
		Field("dead: bool", "Whether it lies dead.", func(b bodyRef) any { return b.body.Dead }),
		detail("wounds: float", "The part of its health that it has lost, from 0 to 1.", func(d BodyDetails) any { return starlark.Float(d.Wounds) }),
		Field("foe: bool", "Whether it is alive, and the host's abilities could harm it.", func(b bodyRef) any { return b.body.Foe }),
		Field("friend: bool", "Whether it is on the host's side, dead or alive.", func(b bodyRef) any { return b.body.Friend }),
		Field("character: int", "The id of its character or of its owner's, or 0.", func(b bodyRef) any { return int64(b.body.Character) }),
	},
}

// detailSteps is what reading a detail costs.
const detailSteps = 10

func detail(signature, doc string, get func(BodyDetails) any) Member[bodyRef] {
	return Member[bodyRef]{signature, doc, func(b bodyRef, _ Args) (any, error) {
		return get(b.Bodies.Details(b.body.ID)), b.pay(detailSteps * bytesPerStep)
	}}
}

func init() {
	addClass(&bodyClass, "body")
	addToHosts(
		Member[*run]{"body: Body", "The host's own body, or None. In an area, the body of the mob that the event is about.", (*run).ownBody},
		Member[*run]{"nearby(radius: float, x: float = None, y: float = None) -> list[Body]",
			"The nearest 128 other bodies within up to 560 pixels of itself or a point, nearest first. The dead are among them.", (*run).nearby},
		Member[*run]{"find(id: int) -> Body", "The body with an id, or None if it is out of sight.", (*run).find},
	)
	mobClass.add(Member[mobRef]{"body: Body", "Its body, or None before it is first seen.",
		func(m mobRef, _ Args) (any, error) { return m.FindBody(m.mob.Body), nil }})
}

// FindBody returns the value of a body in sight, or None.
func (r *run) FindBody(id uint32) starlark.Value {
	if r.Bodies != nil && id != 0 {
		if body, found := r.Bodies.Find(id); found {
			return bodyClass.New(bodyRef{r, body})
		}
	}
	return starlark.None
}

// Unpack lets a Body be a method's argument.
func (b *Body) Unpack(value starlark.Value) error {
	o, ok := value.(*object[bodyRef])
	if !ok {
		return fmt.Errorf("got %s, want a Body", value.Type())
	}
	*b = o.self.body
	return nil
}

func (r *run) ownBody(Args) (any, error) {
	if r.Bodies == nil {
		return nil, nil
	}
	id, _, _ := r.Bodies.Own()
	return r.FindBody(id), nil
}

func (r *run) find(args Args) (any, error) {
	var id uint32
	err := args.Into(&id)
	return r.FindBody(id), err
}

func (r *run) nearby(args Args) (any, error) {
	if r.Bodies == nil {
		return nil, errors.New("nearby: this host is in no zone")
	}
	own, x, y := r.Bodies.Own()
	var radius int32
	if err := args.Into((*rounded)(&radius), (*rounded)(&x), (*rounded)(&y)); err != nil {
		return nil, err
	}
	if err := errors.Join(inRange("radius", radius, 0, maxNearbyRadius), (&Action{X: x, Y: y}).checkPoint()); err != nil {
		return nil, err
	}
	all := slices.Collect(r.Bodies.Within(x, y, radius))
	distSq := func(b Body) int32 { return (b.X-x)*(b.X-x) + (b.Y-y)*(b.Y-y) }
	slices.SortFunc(all, func(a, b Body) int { return cmp.Or(cmp.Compare(distSq(a), distSq(b)), cmp.Compare(a.ID, b.ID)) })
	var list []starlark.Value
	for _, body := range all {
		if body.ID != own && len(list) < maxNearby {
			list = append(list, bodyClass.New(bodyRef{r, body}))
		}
	}
	return starlark.NewList(list), r.pay(int64(len(all)) * 2 * bytesPerStep)
}
