package play

import (
	"cmp"
	"slices"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
)

// followGap is how much room a follower leaves between its body and the one that it follows.
const followGap = 24 * geom.Unit

// An order is what an entity does while it is not fighting.
type order struct {
	Kind   orderKind
	Goal   geom.Vec
	Leader space.BodyID
	// Route is a patrol's whole round, and Next the point that it heads for. They outlast other orders.
	Route []geom.Vec
	Next  int
}

type orderKind uint8

const (
	standing orderKind = iota
	walking
	patrolling
	following
)

func (t entityTurn) giveOrder(kind orderKind) {
	m := t.mob()
	if t.Order.Kind = kind; m.State != fighting {
		m.Chase = geom.Chase{}
	}
	t.WakeNext(space.PhaseDecide)
}

func (t entityTurn) patrol(points []script.Point) {
	var route []geom.Vec
	for _, p := range points {
		route = append(route, t.Zone().Grid.Bounds().Clamp(unitsOf(p.X, p.Y)))
	}
	if last := len(route) - 1; route[0] != route[last] {
		for i := last - 1; i > 0; i-- {
			route = append(route, route[i])
		}
	}
	if o, at := &t.Order, t.mob().Pos; !slices.Equal(route, o.Route) {
		nearest := slices.MinFunc(route, func(a, b geom.Vec) int { return cmp.Compare(a.DistSq(at), b.DistSq(at)) })
		o.Route, o.Next = route, slices.Index(route, nearest)
	}
	t.Order.Goal = t.freeSpot(t.Order.Route[t.Order.Next])
	t.giveOrder(patrolling)
}

func (t entityTurn) attack(body space.BodyID) {
	m := t.mob()
	// In appear, its own body has yet to be published.
	self, target := m.vantage(t.areaTurn), t.Zone().Find(body, m.Pos, t.DropRadius())
	if !m.hasBody() || target == nil || t.Record.Hidden || !isFoe(t.Tx, &self, target) {
		return
	}
	if m.State == returning {
		m.State = idle
	}
	if m.engage(t.areaTurn); m.State != fighting {
		return
	}
	threat := int64(1)
	if len(m.Threats) > 0 && m.Threats[0].Foe != body {
		threat += 2 * m.Threats[0].Threat
	}
	m.Threats.Add(body, min(threat, 1<<40), 0)
}

// idle is the turn of an entity's mob while it is not fighting.
func (t entityTurn) idle() {
	m := t.mob()
	if !t.awake() || t.Record.Hidden {
		m.halt(t.areaTurn)
	} else if t.kind.Notice == 0 || len(t.kind.Abilities) == 0 || !m.look(t.areaTurn) {
		t.carryOutOrder()
	}
}

func (t entityTurn) carryOutOrder() {
	m, o := t.mob(), &t.Order
	self := m.Anchor.Entry(t.spaceTx)
	if self != nil {
		m.Pos = self.Pos
	}
	if o.Kind == standing {
		m.halt(t.areaTurn)
		return
	}
	if o.Kind == following && self != nil {
		t.follow(self)
		return
	}
	t.WakeNext(space.PhaseDecide)
	switch {
	case self == nil || t.walk(o.Goal, 0) != geom.Arrived:
	case o.Kind == walking:
		o.Kind = standing
		t.raise(script.Arrive, nil)
	default:
		o.Next = (o.Next + 1) % len(o.Route)
		o.Goal = t.freeSpot(o.Route[o.Next])
		t.walk(o.Goal, 0)
	}
}

func (t entityTurn) walk(to geom.Vec, within int32) geom.ChaseStatus {
	m := t.mob()
	return m.walk(t.areaTurn, to, within, m.Modifiers.Pace(t.pace()))
}

func (t entityTurn) follow(self *space.Entry) {
	m, o := t.mob(), &t.Order
	leader := t.Zone().Find(o.Leader, m.Pos, t.DropRadius())
	if leader == nil || !near(leader.Pos, m.Pos, t.DropRadius()) {
		m.halt(t.areaTurn) // It goes on if the leader comes back.
	} else if t.walk(leader.Pos, self.Radius+leader.Radius+followGap) != geom.Arrived || leader.Vel != (geom.Vec{}) {
		t.WakeNext(space.PhaseDecide)
	}
	t.WakeAt(t.Now()+lookEvery, space.PhaseDecide)
}
