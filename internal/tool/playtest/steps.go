package playtest

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// These members let no time pass, so a test can play a fight one decision at a time, for several players at once.
func stepMembers() []member {
	return []member{
		script.Field("warnings: list", "The circles `(x, y, radius)` that mobs in sight have marked on the ground.", (*player).warningCircles),
		{Signature: "head_for(x: int, y: int) -> bool", Do: (*player).headFor,
			Doc: "Sets off toward a point, and returns at once: False if there is no way. It stops at the first turn of the way, so call it again."},
		{Signature: "strike(target: Any) -> bool", Do: (*player).strike,
			Doc: "Stands, starts its last ready ability that harms the target, and returns at once. Below half health it prefers one that heals it. " +
				"Returns False, and does nothing, if its basic attack would not reach."},
	}
}

func (p *player) noteWarning(began *wire.CastBegan) {
	if p.warnings == nil {
		p.warnings = map[uint32]*wire.CastBegan{}
	}
	p.warnings[began.Body] = began
}

func (p *player) warningCircles() any {
	var circles []starlark.Value
	for _, id := range slices.Sorted(maps.Keys(p.warnings)) {
		cast, caster := p.warnings[id], p.picture.Bodies[id]
		if caster == nil || caster.Who.GetStatus().GetDead() {
			delete(p.warnings, id)
		} else if area := cast.Area; area != nil && caster.Who.Kind == wire.BodyKind_BODY_KIND_MOB && !caster.Who.GetStatus().GetFriendly() {
			pixels := func(units int32) starlark.Value { return starlark.MakeInt(int(units / geom.Unit)) }
			circles = append(circles, starlark.Tuple{pixels(area.GetCentre().GetX()), pixels(area.GetCentre().GetY()), pixels(int32(area.Radius))})
		}
	}
	return starlark.NewList(circles)
}

func (p *player) headFor(args script.Args) (any, error) {
	var x, y int32
	if err := args.Into(&x, &y); err != nil {
		return nil, err
	}
	goal := geom.Vec{X: geom.Px(x), Y: geom.Px(y)}
	trip := geom.Trip{Walls: p.walls(goal), From: p.self().Pos, To: goal, Radius: p.ground.BodyRadius}
	if !trip.Walls.Free(goal, trip.Radius) { // This spares a search of the whole map.
		return false, nil
	}
	route := new(geom.Pathfinder).Route(trip, geom.NoLimit)
	if route.Outcome != geom.Found {
		return false, nil
	}
	next := goal
	if len(route.Waypoints) > 0 {
		next = route.Waypoints[0]
	}
	return true, p.move(&wire.Move{Intent: &wire.Move_Waypoint{Waypoint: &wire.Point{X: next.X, Y: next.Y}}})
}

func (p *player) strike(args script.Args) (any, error) {
	var target starlark.Value
	if err := args.Into(&target); err != nil {
		return nil, err
	}
	foe, err := p.find(target)
	abilities := p.abilities()
	if foe == nil || len(abilities) == 0 || !p.wouldReach(abilities[0], foe) {
		return false, err
	}
	self := p.self()
	if self.Walk.Intent.Kind != geom.Stand {
		err = p.move(&wire.Move{})
	}
	if use := p.bestUse(abilities, foe); use != nil && self.Combat.Cast.EndsAt == 0 {
		p.useAbility(use)
	}
	return true, err
}

func (p *player) bestUse(abilities []*content.Ability, foe *motion.Body) (use *wire.UseAbility) {
	own := &p.self().Combat
	for _, a := range abilities {
		switch {
		case !p.canUse(a):
		case a.Heal.With(own.Stats.Power) > 0 && !a.Aimed() && own.Health*2 < own.Stats.Health:
			return &wire.UseAbility{Ability: a.Index}
		case a.Harmful() && p.wouldReach(a, foe):
			use = &wire.UseAbility{Ability: a.Index, Target: foe.Who.Body}
		}
	}
	return use
}

func (p *player) canUse(a *content.Ability) bool {
	own := &p.self().Combat
	for _, c := range own.Cooldowns {
		if c.Ability == a.Index && uint32(c.ReadyAt) > p.now() {
			return false
		}
	}
	return a.Level <= own.Level && a.Cost <= own.Mana
}

func (p *player) wouldReach(a *content.Ability, foe *motion.Body) bool {
	reach := a.Range.Units() + p.ground.BodyRadius
	if a.Target == content.AtSelf {
		reach = a.Radius.Units()
	}
	from, to := p.self().Pos, p.position(foe)
	return within(from, to, reach+int32(foe.Who.Radius)) && (a.ThroughWalls || p.walls(to).LineOfSight(from, to))
}
