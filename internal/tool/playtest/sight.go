package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// seen is a body as a client draws it at one moment.
type seen struct {
	starlark.HasAttrs
	who                             *wire.Sighting
	at                              geom.Vec
	kind, typeID, name, mount, pose string
	animation                       string
	look                            []string
	effects                         map[string]uint32
}

var seenClass = script.Class[*seen]{Name: "Seen", Doc: "A body as a Tester saw it at one moment.", Members: []script.Member[*seen]{
	script.Field("id: int", "The same for all who see it, while it is in the zone.", func(b *seen) any { return b.who.Body }),
	script.Field("kind: str", "One of `\"player\"`, `\"mob\"`, `\"entity\"`, `\"door\"`, `\"fixture\"`, `\"corpse\"` and `\"loot\"`.", func(b *seen) any { return b.kind }),
	script.Field("type: str", "The id of its class, mob or kind of entity, or None.", func(b *seen) any { return textOrNone(b.typeID) }),
	script.Field("name: str", "Its name plate.", func(b *seen) any { return b.name }),
	script.Field("x: int", "In pixels.", func(b *seen) any { return b.at.X / geom.Unit }),
	script.Field("y: int", "In pixels.", func(b *seen) any { return b.at.Y / geom.Unit }),
	script.Field("wounds: float", "The share of its health that it has lost, from 0 to 1.", func(b *seen) any { return float64(b.who.GetStatus().GetWounds()) / 1000 }),
	script.Field("dead: bool", "Whether it is dead.", func(b *seen) any { return b.who.GetStatus().GetDead() }),
	script.Field("solid: bool", "Whether it blocks the way.", func(b *seen) any { return b.who.GetStatus().GetSolid() }),
	script.Field("title: str", "A player's title, or None.", func(b *seen) any { return textOrNone(b.who.GetStatus().GetTitle()) }),
	script.Field("look: list", "The ids of its wardrobe layers.", func(b *seen) any { return listOf(b.look, textOf) }),
	script.Field("mount: str", "The id of the mob that it rides, or None.", func(b *seen) any { return textOrNone(b.mount) }),
	script.Field("pose: str", "Which of its `states` an entity shows, or None.", func(b *seen) any { return textOrNone(b.pose) }),
	script.Field("animation: str", "The last animation that the Tester saw a script play on it, or None.", func(b *seen) any { return textOrNone(b.animation) }),
	script.Field("effects: dict", "The stacks of each effect on it, by the id of the effect or its ability.", func(b *seen) any {
		stacks := new(starlark.Dict)
		for _, id := range slices.Sorted(maps.Keys(b.effects)) {
			put(stacks, id, starlark.MakeUint(uint(b.effects[id])))
		}
		return stacks
	}),
}}

func (b *seen) label() string { return cmp.Or(b.name, b.typeID, b.kind) }

func (p *player) position(body *motion.Body) geom.Vec { return body.At(p.now()) }

// bodies are those in sight that match, nearest first.
func (p *player) bodies(match func(*wire.Sighting) bool) (found []*motion.Body) {
	for _, body := range p.picture.Bodies {
		if match(body.Who) {
			found = append(found, body)
		}
	}
	at := p.self().Pos
	slices.SortFunc(found, func(a, b *motion.Body) int {
		return cmp.Or(nearer(at, p.position(a), p.position(b)), cmp.Compare(a.Who.Body, b.Who.Body))
	})
	return found
}

// identify returns what a body is, and what it is called.
func (p *player) identify(who *wire.Sighting) (kind, typeID, name string) {
	kind = strings.ToLower(strings.TrimPrefix(who.Kind.String(), "BODY_KIND_"))
	switch status := who.GetStatus(); {
	case who.Entity != 0:
		return "entity", p.world.EntityKinds[who.Entity-1].ID, status.GetName()
	case who.Kind == wire.BodyKind_BODY_KIND_MOB:
		mob := p.world.Mobs[who.Type]
		return kind, mob.ID, cmp.Or(who.Name, mob.Name)
	case who.Kind == wire.BodyKind_BODY_KIND_PLAYER:
		return kind, p.world.Classes[cmp.Or(status.GetClass(), who.Type+1)-1].ID, who.Name
	default:
		return kind, "", who.Name
	}
}

func (p *player) describe(body *motion.Body) *seen {
	who := body.Who
	b := &seen{who: who, at: p.position(body), effects: p.effectsOn(who.Body), animation: p.animations[who.Body]}
	b.HasAttrs = seenClass.New(b).(starlark.HasAttrs)
	b.kind, b.typeID, b.name = p.identify(who)
	for _, layer := range who.Look {
		b.look = append(b.look, p.world.Wardrobe.Layers[layer].ID)
	}
	if mount := who.GetStatus().GetMount(); mount != 0 {
		b.mount = p.world.Mobs[mount-1].ID
	}
	if pose := who.GetStatus().GetPose(); pose != 0 {
		b.pose = p.world.EntityKinds[who.Entity-1].Poses[pose-1].ID
	}
	return b
}

func oneIs(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

func (p *player) bodiesNamed(name string) []*motion.Body {
	return p.bodies(func(who *wire.Sighting) bool {
		_, typeID, plate := p.identify(who)
		return name == "" || oneIs(name, typeID, plate)
	})
}

// find returns nil for a target that is out of sight. Of bodies with one name, it prefers the living.
func (p *player) find(target starlark.Value) (*motion.Body, error) {
	switch t := target.(type) {
	case *seen:
		return p.picture.Bodies[t.who.Body], nil
	case *tester:
		return p.find(starlark.String(t.player.name))
	case starlark.String:
		found := p.bodiesNamed(string(t))
		if len(found) == 0 || t == "" {
			return nil, nil
		}
		return found[max(0, slices.IndexFunc(found, func(b *motion.Body) bool { return !b.Who.GetStatus().GetDead() }))], nil
	default:
		return nil, fmt.Errorf("got %s for a target, want a name, a Tester or a Seen", target.Type())
	}
}

func (p *player) findSeen(args script.Args) (any, error) {
	var target starlark.Value
	if err := args.Into(&target); err != nil {
		return nil, err
	}
	body, err := p.find(target)
	if body == nil {
		return nil, err
	}
	return p.describe(body), nil
}

func (p *player) allSeen(name string) (any, error) {
	return listOf(p.bodiesNamed(name), func(body *motion.Body) starlark.Value { return p.describe(body) }), nil
}
