package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

var errTeleported = errors.New("the character was teleported on its way")

// nearer orders two points by their distance from a third.
func nearer(from, a, b geom.Vec) int { return cmp.Compare(a.DistSq(from), b.DistSq(from)) }

func within(a, b geom.Vec, distance int32) bool {
	return a.DistSq(b) <= int64(distance)*int64(distance)
}

func (p *player) move(move *wire.Move) error {
	if p.conn == nil {
		return p.arrive()
	}
	p.moves++
	move.Seq = p.moves
	return p.conn.Send(&wire.ClientMessage{Kind: &wire.ClientMessage_Move{Move: move}})
}

func (p *player) walkToPoint(args script.Args) (any, error) {
	var x, y int32
	if err := args.Into(&x, &y); err != nil {
		return nil, err
	}
	err := p.walkTo(geom.Vec{X: geom.Px(x), Y: geom.Px(y)}, 0)
	if err != nil && !errors.Is(err, errTeleported) {
		return nil, err
	}
	if err != nil || p.inTransit() || !p.self().Idle() {
		return nil, p.settle()
	}
	return nil, nil
}

// walls are those of the map, with the solid bodies in sight but for one at the goal.
func (p *player) walls(goal geom.Vec) geom.Walls {
	walls := geom.Walls{Grid: p.ground.Grid}
	for _, door := range p.bodies(func(who *wire.Sighting) bool { return who.GetStatus().GetSolid() }) {
		at, half := p.position(door), geom.Vec{X: door.Who.GetExtent().GetX(), Y: door.Who.GetExtent().GetY()}
		if solid := (geom.Rect{Min: at.Sub(half), Max: at.Add(half)}); !solid.Contains(goal) {
			walls.Solids = append(walls.Solids, solid)
		}
	}
	return walls
}

func (p *player) walkTo(goal geom.Vec, distance int32) error {
	trip := geom.Trip{Walls: p.walls(goal), From: p.self().Pos, To: goal, Radius: p.ground.BodyRadius, Within: distance}
	route := new(geom.Pathfinder).Route(trip, geom.NoLimit)
	if route.Outcome != geom.Found {
		return fmt.Errorf("there is no way from %d,%d to %d,%d", trip.From.X/geom.Unit, trip.From.Y/geom.Unit, goal.X/geom.Unit, goal.Y/geom.Unit)
	}
	arrivals := p.arrivals
	for i, next := range route.Waypoints {
		err := p.move(&wire.Move{Intent: &wire.Move_Waypoint{Waypoint: &wire.Point{X: next.X, Y: next.Y}}})
		err = errors.Join(err, p.until("a walk to end", func() bool {
			at := p.self().Pos
			return at == next || p.dead() || p.inTransit() || i == len(route.Waypoints)-1 && within(at, goal, distance)
		}))
		switch {
		case err != nil:
			return err
		case p.inTransit() || p.arrivals != arrivals:
			return errTeleported
		case p.dead():
			return &refusedError{"dead", "the character has died"}
		}
	}
	return errors.Join(p.move(&wire.Move{}), p.advance(2))
}

// maxChases bounds the walks after a body that keeps moving away.
const maxChases = 100

// chase walks until a body, which may move meanwhile, is within a distance.
func (p *player) chase(body *motion.Body, distance int32) error {
	for range maxChases {
		if p.picture.Bodies[body.Who.Body] == nil {
			break
		}
		goal, near := p.position(body), distance
		if body.Vel != (geom.Vec{}) { // It must still be in reach when the request arrives.
			near = distance / 2
		}
		if err := p.walkTo(goal, near); err != nil || within(p.self().Pos, p.position(body), distance) {
			return err
		}
	}
	return fmt.Errorf("the character cannot catch up with %s", p.describe(body).label())
}

// approach walks up to a target, which need not be in sight yet if the map has it, and returns its body.
func (p *player) approach(target starlark.Value) (uint32, error) {
	reach := min(p.world.ItemRules.Reach, p.world.CombatRules.DoorRange).Units()
	name, isName := starlark.AsString(target)
	if object, found := p.fixture(name); isName && found {
		return p.approachObject(object, reach)
	}
	body, err := p.seek(target)
	if err != nil {
		return 0, err
	}
	return body.Who.Body, p.chase(body, reach)
}

// fixture finds an object of the map that stays where it is.
func (p *player) fixture(name string) (content.Object, bool) {
	i := slices.IndexFunc(p.ground.Objects, func(o content.Object) bool {
		return strings.EqualFold(o.Name, name) && !slices.Contains([]string{"entity", "label", "link", "place", "spawn", "trigger"}, o.Class)
	})
	if i < 0 {
		return content.Object{}, false
	}
	return p.ground.Objects[i], true
}

func (p *player) approachObject(object content.Object, reach int32) (uint32, error) {
	if err := p.walkTo(object.Center(), reach); err != nil {
		return 0, err
	}
	var found []*motion.Body
	err := p.until(object.Name+" to be seen", func() bool {
		found = p.bodies(func(who *wire.Sighting) bool { return who.Object == object.ID })
		return found != nil
	})
	if err != nil {
		return 0, err
	}
	return found[0].Who.Body, nil
}

// seek returns a target's body. If that is out of sight, it first walks to where it should be.
func (p *player) seek(target starlark.Value) (*motion.Body, error) {
	body, err := p.find(target)
	if body != nil || err != nil {
		return body, err
	}
	if at, known := p.whereabouts(target); known {
		if err := p.walkTo(at, p.world.ItemRules.Reach.Units()); err != nil {
			return nil, err
		}
		if err := p.settle(); err != nil {
			return nil, err
		}
		if body, _ = p.find(target); body != nil {
			return body, nil
		}
	}
	if name, isName := starlark.AsString(target); isName {
		return nil, fmt.Errorf("%s has nobody and nothing named %q", p.ground.Name, name)
	}
	return nil, fmt.Errorf("%s does not see that body", p.name)
}

// whereabouts is where another tester is, or where the map places an entity or a mob of some name.
func (p *player) whereabouts(target starlark.Value) (at geom.Vec, known bool) {
	if other, isTester := target.(*tester); isTester {
		return other.player.self().Pos, other.player.ground == p.ground
	}
	name, _ := starlark.AsString(target)
	for _, placed := range p.world.PlacedEntities[p.ground.Name] {
		if name != "" && oneIs(name, placed.Name, placed.Kind.ID, placed.Kind.Name) {
			return placed.At, true
		}
	}
	for _, spawn := range p.world.Spawns[p.ground.Name] {
		if name != "" && oneIs(name, spawn.Mob.ID, spawn.Mob.Name) {
			return p.ground.FreeSpot(spawn.Bounds.Center()), true
		}
	}
	return at, false
}

func (p *player) openDoor(name string) (any, error) {
	body, err := p.approach(starlark.String(name))
	if err != nil {
		return nil, err
	}
	return nil, p.unlessRefused(p.sendCombat(&wire.CombatRequest{Kind: &wire.CombatRequest_Door{Door: &wire.UseDoor{Body: body, Open: true}}}), 0)
}
