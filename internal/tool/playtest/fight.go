package playtest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

type seenHit struct {
	*wire.Hit
	ability string
}

var seenHitClass = script.Class[seenHit]{Name: "SeenHit", Doc: "A number that floats over a body.", Members: []script.Member[seenHit]{
	script.Field("body: int", "The `id` of the body.", func(h seenHit) any { return h.Body }),
	script.Field("source: int", "The `id` of the body that did it, or 0.", func(h seenHit) any { return h.Source }),
	script.Field("ability: str", "The id of the ability, or None.", func(h seenHit) any { return textOrNone(h.ability) }),
	script.Field("damage: int", "The health that it took. Healing is negative.", func(h seenHit) any { return -h.Health }),
	script.Field("label: str", "Its label, or None.", func(h seenHit) any { return textOrNone(h.Label) }),
	script.Field("periodic: bool", "Whether it is a pulse of an effect.", func(h seenHit) any { return h.Periodic }),
}}

// effectOn names a timed effect on a body, by the id of the effect or its ability.
type effectOn struct {
	body uint32
	id   string
}

type effect struct{ until, stacks uint32 }

func (p *player) noteCombat(event *wire.CombatEvent) {
	switch e := event.Kind.(type) {
	case *wire.CombatEvent_Progress:
		p.experience = e.Progress.Experience
	case *wire.CombatEvent_CastBegan:
		p.noteWarning(e.CastBegan)
	case *wire.CombatEvent_CastStopped:
		delete(p.warnings, e.CastStopped.Body)
	case *wire.CombatEvent_Used:
		delete(p.warnings, e.Used.Body)
	case *wire.CombatEvent_Hit:
		hit := seenHit{Hit: e.Hit}
		if !hit.WithoutAbility {
			hit.ability = p.world.Abilities[hit.Ability].ID
		}
		p.hits = append(p.hits, hit)
	case *wire.CombatEvent_Effect:
		p.effects[effectOn{e.Effect.Body, p.world.Abilities[e.Effect.Ability].ID}] = effect{e.Effect.Until, 1}
	case *wire.CombatEvent_Affected:
		p.effects[effectOn{e.Affected.Body, p.world.Effects[e.Affected.Effect].ID}] = effect{e.Affected.Until, e.Affected.Stacks}
	case *wire.CombatEvent_Revived:
		p.mayRise = false
	}
}

func (p *player) endEffects(body uint32) {
	maps.DeleteFunc(p.effects, func(on effectOn, _ effect) bool { return on.body == body })
}

func (p *player) effectsOn(body uint32) map[string]uint32 {
	stacks := map[string]uint32{}
	for on, e := range p.effects {
		if on.body == body && e.until > p.now() {
			stacks[on.id] = e.stacks
		}
	}
	return stacks
}

// abilities are those that a client puts on the hotbar, the basic attack first.
func (p *player) abilities() (known []*content.Ability) {
	if p.profile == nil {
		return p.world.ClassOrDefault(p.self().Class).Abilities
	}
	for _, index := range p.profile.Abilities {
		known = append(known, p.world.Abilities[index])
	}
	return known
}

func (p *player) abilityIDs() any {
	return listOf(p.abilities(), func(a *content.Ability) starlark.Value { return starlark.String(a.ID) })
}

func (p *player) stat(name string) (any, error) {
	value, known := p.node.Sim.StatOf(p.self(), strings.ToLower(name))
	if !known {
		return nil, fmt.Errorf("there is no stat %q", name)
	}
	return value, nil
}

func (p *player) sendCombat(request *wire.CombatRequest) uint32 {
	return p.send(&wire.ClientMessage{Kind: &wire.ClientMessage_Combat{Combat: request}})
}

func (p *player) useAbility(use *wire.UseAbility) uint32 {
	return p.sendCombat(&wire.CombatRequest{Kind: &wire.CombatRequest_Use{Use: use}})
}

func (p *player) cast(args script.Args) (any, error) {
	const unset = math.MinInt32
	var id string
	var target starlark.Value
	var x, y int32 = unset, unset
	if err := args.Into(&id, &target, &x, &y); err != nil {
		return nil, err
	}
	ability := p.world.AbilityNamed(strings.ToLower(id))
	if ability == nil {
		return nil, fmt.Errorf("there is no ability %q", id)
	}
	use := &wire.UseAbility{Ability: ability.Index}
	switch {
	case (x == unset) != (y == unset), x != unset && target != nil:
		return nil, errors.New("cast: give a target, or both x and y")
	case x != unset:
		use.Aim = &wire.Point{X: geom.Px(x), Y: geom.Px(y)}
	case target != nil:
		body, err := p.seek(target)
		if err == nil && (ability.Target == content.AtEnemy || ability.Target == content.AtAlly) {
			err = p.chase(body, ability.Range.Units()+int32(body.Who.Radius))
		}
		if err != nil {
			return nil, err
		}
		use.Target = body.Who.Body
	}
	return nil, p.unlessRefused(p.useAbility(use), ability.Cast.Ticks(space.TicksPerSecond))
}

func (p *player) mob(id string) (*content.Mob, error) {
	if kind := p.world.Mob(id); kind != nil {
		return kind, nil
	}
	return nil, fmt.Errorf("there is no mob %q", id)
}

func (p *player) livingMobs(kind *content.Mob) []*motion.Body {
	return p.bodies(func(who *wire.Sighting) bool {
		return who.Kind == wire.BodyKind_BODY_KIND_MOB && who.Type == kind.Index && !who.GetStatus().GetDead()
	})
}

func (p *player) sees(id string) (any, error) {
	kind, err := p.mob(id)
	if err != nil {
		return nil, err
	}
	return len(p.livingMobs(kind)), nil
}

func (p *player) hunt(args script.Args) (any, error) {
	id, count := "", 1
	if err := args.Into(&id, &count); err != nil {
		return nil, err
	}
	kind, err := p.mob(id)
	for ; count > 0 && err == nil; count-- {
		err = p.kill(kind)
	}
	return nil, err
}

// kill fights the nearest mob of a kind with the basic attack, and loots it.
func (p *player) kill(kind *content.Mob) error {
	abilities, spawns := p.abilities(), p.world.Spawns[p.ground.Name]
	if len(abilities) == 0 {
		return errors.New("the character's class has no attack")
	}
	if i := slices.IndexFunc(spawns, func(s content.Spawn) bool { return s.Mob == kind }); i >= 0 && p.livingMobs(kind) == nil {
		if err := p.walkTo(p.ground.FreeSpot(spawns[i].Bounds.Center()), 0); err != nil {
			return err
		}
	}
	if err := p.until("a "+kind.ID+" to be seen", func() bool { return p.livingMobs(kind) != nil }); err != nil {
		return err
	}
	mob, attack := p.livingMobs(kind)[0], abilities[0]
	for giveUp := p.game.Tick() + patience; !mob.Who.GetStatus().GetDead(); {
		if p.dead() || p.game.Tick() > giveUp || p.picture.Bodies[mob.Who.Body] == nil {
			return fmt.Errorf("the character did not beat the %s; join at a higher level", kind.ID)
		}
		if err := p.walkTo(p.position(mob), attack.Range.Units()+kind.Radius.Units()); err != nil && !mob.Who.GetStatus().GetDead() {
			return err
		}
		p.useAbility(&wire.UseAbility{Ability: attack.Index, Target: mob.Who.Body})
		if err := p.advance(max(attack.Cast.Ticks(space.TicksPerSecond), settleTicks) + 1); err != nil {
			return err
		}
	}
	return p.loot(wire.BodyKind_BODY_KIND_LOOT)
}
