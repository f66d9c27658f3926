package bots

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const (
	killsPerHunt    = 6
	huntersPerSpawn = 3
	// huntingRange is how far from a zone's way home a resident hunts. A longer walk would cross land above its level.
	huntingRange = 3000 * client.Unit
	// tooHurt is the wounds, in thousandths, at which a resident starts no fight.
	tooHurt = 500
)

// A huntingGround is a spawn in a resident's home zone, or in a shared zone next to that.
type huntingGround struct {
	zone  string
	spawn client.Object
	// mob is an index into World.Mobs.
	mob uint32
}

type groundKey struct {
	zone  string
	spawn uint32
}

// hunters counts the residents at each ground, so that they spread out.
type hunters struct {
	mu sync.Mutex
	at map[groundKey]int
}

// join returns false if the ground has its share of hunters.
func (h *hunters) join(g huntingGround) (leave func(), ok bool) {
	key := groundKey{g.zone, g.spawn.ID}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.at[key] >= huntersPerSpawn {
		return nil, false
	}
	if h.at == nil {
		h.at = map[groundKey]int{}
	}
	h.at[key]++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.at[key]--
	}, true
}

// hunt kills a few mobs of the resident's level or below, and takes what they drop. Later activities go home.
func (r *resident) hunt(ctx context.Context) error {
	grounds, err := r.huntingGrounds(ctx)
	if err != nil {
		return err
	}
	for _, ground := range grounds {
		if leave, ok := r.hunters.join(ground); ok {
			defer leave()
			return errors.Join(r.huntAt(ctx, ground), r.dress(ctx))
		}
	}
	return nil
}

// huntingGrounds returns those that are safe for the resident, with the strongest mobs first.
func (r *resident) huntingGrounds(ctx context.Context) ([]huntingGround, error) {
	home, err := r.Server().Map(ctx, r.homeZone)
	if err != nil {
		return nil, err
	}
	zones := []string{r.homeZone}
	for _, link := range home.Links {
		if !r.world.Zones[link.Target].Instanced && !slices.Contains(zones, link.Target) {
			zones = append(zones, link.Target)
		}
	}
	var grounds []huntingGround
	for _, zone := range zones {
		land, err := r.Server().Map(ctx, zone)
		if err != nil {
			return nil, err
		}
		from := r.home
		if zone != r.homeZone {
			wayHome, ok := land.LinkTo(r.homeZone)
			if !ok {
				continue
			}
			from = wayHome.Bounds.Center()
		}
		for _, o := range land.Objects {
			mob := slices.IndexFunc(r.world.Mobs, func(m client.Mob) bool {
				return m.ID == o.Props["mob"] && !m.Boss && m.Level <= r.Progress().GetLevel()
			})
			if o.Class == "spawn" && mob >= 0 && mobsOf(o) > 0 && from.DistSq(o.Bounds.Center()) <= huntingRange*huntingRange {
				grounds = append(grounds, huntingGround{zone: zone, spawn: o, mob: uint32(mob)})
			}
		}
	}
	r.dice.Shuffle(len(grounds), func(i, j int) { grounds[i], grounds[j] = grounds[j], grounds[i] })
	slices.SortStableFunc(grounds, func(a, b huntingGround) int { return cmp.Compare(r.world.Mobs[b.mob].Level, r.world.Mobs[a.mob].Level) })
	return grounds, nil
}

func mobsOf(spawn client.Object) int {
	count, _ := strconv.Atoi(cmp.Or(spawn.Props["count"], "1"))
	return count
}

func (r *resident) huntAt(ctx context.Context, ground huntingGround) error {
	if r.Zone() != ground.zone {
		if err := r.goTo(ctx, ground.zone); err != nil {
			return err
		}
	}
	abilities, err := r.Abilities(ctx)
	if err != nil {
		return err
	}
	if err := r.WalkNear(ctx, ground.spawn.Bounds.Center(), armsLength); err != nil {
		return err
	}
	for range killsPerHunt {
		if !r.patchUp(ctx) {
			return nil
		}
		mob, found := r.pickPrey(ground)
		if !found {
			return nil
		}
		if err := r.fight(ctx, abilities, mob.ID); err != nil {
			return err
		}
		heap, err := r.openLoot(ctx)
		if heap != nil {
			_, err = r.Do(ctx, client.TakeAll(heap.GetBody()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pickPrey leaves half of a spawn's mobs for people, and any that someone has begun to fight.
func (r *resident) pickPrey(ground huntingGround) (prey client.Body, found bool) {
	free := slices.DeleteFunc(r.Bodies(), func(b client.Body) bool {
		return !isLivingMob(b) || b.GetType() != ground.mob || b.GetEntity() != 0 || b.GetStatus().GetWounds() > 0
	})
	if 2*len(free) <= mobsOf(ground.spawn) {
		return prey, false
	}
	return free[0], true
}

// patchUp heals a hurt resident from its bag, and reports whether it is fit to fight.
func (r *resident) patchUp(ctx context.Context) bool {
	if r.Self().GetStatus().GetWounds() < tooHurt {
		return true
	}
	stacks := r.carried()
	i := slices.IndexFunc(stacks, func(s *wire.Stack) bool { return r.world.Items[s.GetItem()].Restores.Health > 0 })
	if i < 0 {
		return false
	}
	_, err := r.Do(ctx, client.Consume(stacks[i].GetItem()))
	return err == nil
}
