package bots

import (
	"context"
	"slices"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const (
	killsPerVisit = 2
	// lootWait is how long after a kill its loot may take to show. Some mobs drop none.
	lootWait = time.Second
	// huntTimeout ends the wait for prey, or for death, on a farm with too many bots.
	huntTimeout = 25 * time.Second
)

var (
	prey    = []string{"slime", "rat"}
	killers = []string{"wolf", "bandit"}
)

// seek walks to where one of some kinds of mob lives.
func (t *trader) seek(ctx context.Context, mobs []string) error {
	if err := t.reach(ctx, farmZone); err != nil {
		return err
	}
	mob := mobs[t.index%len(mobs)]
	home, err := t.landmark(ctx, mob, func(o client.Object) bool { return o.Class == "spawn" && o.Props["mob"] == mob })
	if err != nil {
		return err
	}
	// Pick a random spot, so that two corpses of one bot do not share a position.
	aside := client.Point{X: t.dice.Int32N(armsLength), Y: t.dice.Int32N(armsLength)}
	return t.WalkNear(ctx, home.Bounds.Center().Add(aside), armsLength)
}

// farm kills a few harmless mobs, and takes what they drop.
func (t *trader) farm(ctx context.Context) error {
	abilities, err := t.Abilities(ctx)
	if err != nil {
		return err
	}
	if err := t.seek(ctx, prey); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, huntTimeout)
	defer cancel()
	for range killsPerVisit {
		mob, err := t.awaitNearest(ctx, isLivingMob)
		if err != nil {
			return err
		}
		if err := t.fight(ctx, abilities, mob.ID); err != nil {
			return err
		}
		t.crowd.tally.count("kills", 1)
		if err := t.loot(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) awaitNearest(ctx context.Context, match func(client.Body) bool) (body client.Body, err error) {
	err = b.Until(ctx, func() (found bool) {
		body, found = b.Nearest(match)
		return found
	})
	return body, err
}

func (t *trader) loot(ctx context.Context) error {
	heap, err := t.openLoot(ctx)
	if heap == nil {
		return err
	}
	return t.empty(heap, "loot")
}

// openLoot walks to what the last kill dropped. It returns nil if that was nothing.
func (b *bot) openLoot(ctx context.Context) (*wire.Container, error) {
	soon, cancel := context.WithTimeout(ctx, lootWait)
	defer cancel()
	heap, _ := b.awaitNearest(soon, func(body client.Body) bool { return body.Kind == wire.BodyKind_BODY_KIND_LOOT })
	if heap.ID == 0 {
		return nil, b.Err()
	}
	if err := b.WalkNear(ctx, heap.Position, armsLength); err != nil {
		return nil, err
	}
	return b.Open(ctx, heap.ID)
}

// empty takes everything at once if it is sure to fit, so that the outcome is
// known beforehand, and otherwise stack by stack.
func (t *trader) empty(container *wire.Container, reason string) error {
	stacks := container.GetStacks()
	if len(stacks) > 0 && len(t.carried())+len(stacks) <= int(t.Inventory().GetBagSlots()) {
		return t.transact(client.TakeAll(container.GetBody()), reason, goodsIn(stacks))
	}
	for part := range slices.Chunk(stacks, 1) {
		if err := t.transact(client.Take(container.GetBody(), client.Whole(part[0])), reason, goodsIn(part)); err != nil {
			return err
		}
	}
	return nil
}

// die stands among dangerous mobs. The next chore begins with the corpse.
func (t *trader) die(ctx context.Context) error {
	if err := t.seek(ctx, killers); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, huntTimeout)
	defer cancel()
	for !t.Dead() {
		mob, err := t.awaitNearest(ctx, isLivingMob)
		if err == nil {
			err = t.Approach(ctx, mob.ID, armsLength)
		}
		if err == nil {
			err = Pause(ctx, setbackPause)
		}
		if err != nil && !t.Dead() {
			return err
		}
	}
	return nil
}

// recoverCorpse empties a corpse, and hurries away from what killed the bot.
func (t *trader) recoverCorpse(ctx context.Context, place *wire.CorpsePlace) error {
	corpse, err := t.openCorpse(ctx, place)
	if err != nil {
		return err
	}
	if err := t.empty(corpse, forRecover); err != nil {
		return err
	}
	return t.goHome(ctx)
}
