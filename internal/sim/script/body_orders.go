package script

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

const (
	// maxBlowDepth is how many blows can follow from one, each dealt by a handler of the last.
	maxBlowDepth = 8
	// maxLabelBytes fits a word or two over a head.
	maxLabelBytes = 24
	// maxPush is in pixels.
	maxPush     = 560
	maxStrength = 100
)

// An OrderKind is the kind of an Order.
type OrderKind uint8

// The kinds of order, with the fields that each uses.
const (
	DamageOrder OrderKind = iota // Amount, Ability, Label
	HealOrder                    // Amount
	PushOrder                    // X, Y, Amount of pixels
	DashOrder                    // X, Y, Amount of pixels at most
	ReviveOrder                  // Amount
	AffectOrder                  // Effect, Amount of strength in percent, Seconds or zero
	CureOrder                    // Effect
	JumpOrder                    // X, Y
	ThreatOrder                  // Amount
)

// An Order is a command to a body.
type Order struct {
	Kind OrderKind
	// From is the host's own body, or zero.
	Target, From           uint32
	Amount, X, Y           int32
	Ability, Effect, Label string
	Seconds                float64
	// Depth is how many blows led to it.
	Depth uint8
}

func init() {
	bodyClass.add(
		Member[bodyRef]{"damage(amount: float, ability: str = None, label: str = None)",
			"Strikes it, through the damage formula or its armour. The host or its owner gets the credit.", bodyRef.damage},
		Member[bodyRef]{"heal(amount: float)", "Restores health.", orderOfAmount(HealOrder, 0)},
		Member[bodyRef]{"push(x: float, y: float, distance: float)", "Knocks it back from a point by up to 560 pixels. A wall stops it.", bodyRef.push},
		Member[bodyRef]{"dash(x: float, y: float)", "Makes it rush up to 560 pixels toward a point, unless it is rooted or stunned. A wall stops it.", bodyRef.dash},
		Member[bodyRef]{"jump_to(x: float, y: float)", "Puts it at once on the free ground nearest to a point within 560 pixels, whatever lies between.", bodyRef.jump},
		Member[bodyRef]{"threaten(amount: float)", "Makes a mob fight the host, and adds to the host's threat.", orderOfAmount(ThreatOrder, 0)},
		Member[bodyRef]{"revive(health: float)", "Raises a dead player where it lies, and returns what its corpse holds.", orderOfAmount(ReviveOrder, 1)},
		Member[bodyRef]{"affect(effect: str, seconds: float = None, strength: float = 1)",
			"Puts a named effect on it. `strength`, up to 100, multiplies the effect's numbers.", bodyRef.affect},
		Member[bodyRef]{"cure(effect: str)", "Takes a named effect off it, with all its stacks.", withName(EffectKind, func(b bodyRef, id string) error {
			return b.order(Order{Kind: CureOrder, Effect: id})
		})},
	)
	lintArgument("cure", EffectKind)
}

// A rounded is an int argument that may be given as a float.
type rounded int32

// Unpack is part of starlark.Unpacker.
func (n *rounded) Unpack(value starlark.Value) error {
	var f number
	err := f.Unpack(value)
	*n = rounded(math.Round(float64(f)))
	return err
}

// A number is an argument that may be an int or a float.
type number float64

// Unpack is part of starlark.Unpacker.
func (n *number) Unpack(value starlark.Value) error {
	f, ok := starlark.AsFloat(value)
	if !ok {
		return fmt.Errorf("got %s, want a number", value.Type())
	}
	*n = number(f)
	return inRange("it", f, -math.MaxInt32, math.MaxInt32)
}

func (b bodyRef) order(o Order) error {
	o.Target, o.Depth = b.body.ID, b.blowDepth
	o.From, _, _ = b.Bodies.Own()
	return errors.Join((&Action{X: o.X, Y: o.Y}).checkPoint(), b.act(Action{Verb: OrderBody, CombatAction: CombatAction{Order: &o}}))
}

func orderOfAmount(kind OrderKind, lowest int32) func(bodyRef, Args) (any, error) {
	return func(b bodyRef, args Args) (any, error) {
		o := Order{Kind: kind}
		if err := args.Into((*rounded)(&o.Amount)); err != nil {
			return nil, err
		}
		return nil, errors.Join(inRange("it", o.Amount, lowest, rules.MaxStat), b.order(o))
	}
}

func (b bodyRef) damage(args Args) (_ any, err error) {
	o := Order{Kind: DamageOrder}
	if err := args.Into((*rounded)(&o.Amount), &o.Ability, &o.Label); err != nil {
		return nil, err
	}
	if b.blowDepth > maxBlowDepth {
		return nil, fmt.Errorf("damage: %d blows in a row were each dealt by a handler of the last, which is the limit", maxBlowDepth)
	}
	if o.Ability != "" {
		o.Ability, err = b.known(AbilityKind, o.Ability)
	}
	o.Label = valid(o.Label)
	return nil, errors.Join(err, inRange("amount", o.Amount, 0, rules.MaxStat), checkLabel(o.Label), b.order(o))
}

func checkLabel(label string) error {
	if len(label) > maxLabelBytes {
		return fmt.Errorf("a label has %d bytes, and the limit is %d", len(label), maxLabelBytes)
	}
	return nil
}

func (b bodyRef) push(args Args) (any, error) {
	o := Order{Kind: PushOrder}
	if err := args.Into((*rounded)(&o.X), (*rounded)(&o.Y), (*rounded)(&o.Amount)); err != nil {
		return nil, err
	}
	return nil, errors.Join(inRange("distance", o.Amount, 0, maxPush), b.order(o))
}

func (b bodyRef) dash(args Args) (any, error) {
	o := Order{Kind: DashOrder, Amount: maxPush}
	if err := args.Into((*rounded)(&o.X), (*rounded)(&o.Y)); err != nil {
		return nil, err
	}
	return nil, b.order(o)
}

func (b bodyRef) jump(args Args) (any, error) {
	o := Order{Kind: JumpOrder}
	if err := args.Into((*rounded)(&o.X), (*rounded)(&o.Y)); err != nil {
		return nil, err
	}
	distance := math.Hypot(float64(o.X)-float64(b.body.X), float64(o.Y)-float64(b.body.Y))
	return nil, errors.Join(inRange("the distance", math.Round(distance), 0, maxPush), b.order(o))
}

func (b bodyRef) affect(args Args) (_ any, err error) {
	o, strength := Order{Kind: AffectOrder}, number(1)
	if o.Effect, err = b.name(EffectKind, args, (*Seconds)(&o.Seconds), &strength); err != nil {
		return nil, err
	}
	o.Amount = int32(math.Round(100 * min(max(float64(strength), 0), maxStrength)))
	return nil, errors.Join(inRange("strength", float64(strength), 0, maxStrength), b.order(o))
}

// lintAffect checks the id of an affect, which on a player is an ability's and on a body an effect's.
func (p *Program) lintAffect(class string, call *syntax.CallExpr) error {
	id, isText := textArgument(call, 0)
	if !isText {
		return nil
	}
	_, noAbility := p.known(AbilityKind, id)
	_, noEffect := p.known(EffectKind, id)
	_, onField := call.Fn.(*syntax.DotExpr).X.(*syntax.DotExpr)
	switch {
	case class == playerClass.Name:
		return noAbility
	case class == bodyClass.Name || onField:
		return noEffect
	case noAbility == nil || noEffect == nil:
		return nil
	case len(p.world.Names[EffectKind]) == 0:
		return noAbility
	}
	return noEffect
}
