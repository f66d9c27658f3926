package play

import (
	"slices"
	"strings"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/actor"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// savedItemPrefix sets a group of items apart from the abilities among saved cooldowns. No id has a colon.
const savedItemPrefix = "item:"

// An itemCooldown keeps every item of a group from being used before a tick.
type itemCooldown struct {
	Group   string
	ReadyAt actor.Tick
}

type itemCooldowns []itemCooldown

// check refuses an item that is not ready. The item may be nil.
func (all itemCooldowns) check(tx *Tx, item *rules.Item) *refusal.Error {
	for _, c := range all {
		if item != nil && c.Group == item.CooldownGroup && c.ReadyAt > tx.Now() {
			why := failedCooldown.refusal()
			why.RetryAfter = tx.timeUntil(c.ReadyAt)
			return why
		}
	}
	return nil
}

// start follows a use that has succeeded.
func (all *itemCooldowns) start(t playerTurn, item *rules.Item) {
	wait := content.Seconds(item.Cooldown)
	if wait == 0 {
		return
	}
	ended := func(c itemCooldown) bool { return c.ReadyAt <= t.Now() }
	*all = append(slices.DeleteFunc(*all, ended), itemCooldown{Group: item.CooldownGroup, ReadyAt: t.Now() + ticksIn(wait)})
	if keep := &t.World().Persistence; keep.Cooldowns && wait >= keep.ShortestTimer {
		t.Autosave.saveSoon(t)
	}
}

func (all itemCooldowns) save(tx *Tx) (saved []SavedCooldown) {
	for _, c := range all {
		if tx.World().Persistence.Cooldowns && c.ReadyAt > tx.Now() {
			saved = append(saved, SavedCooldown{Ability: savedItemPrefix + c.Group, Left: tx.timeUntil(c.ReadyAt)})
		}
	}
	return saved
}

// resumeItemCooldowns follows the current world: a cooldown is no longer than the longest that its group now has.
func resumeItemCooldowns(tx *Tx, saved []SavedCooldown) (all itemCooldowns) {
	for _, c := range saved {
		group, isItem := strings.CutPrefix(c.Ability, savedItemPrefix)
		if !isItem || !tx.World().Persistence.Cooldowns {
			continue
		}
		var longest content.Seconds
		for _, item := range tx.World().Items {
			if item.CooldownGroup == group {
				longest = max(longest, content.Seconds(item.Cooldown))
			}
		}
		all = append(all, itemCooldown{Group: group, ReadyAt: tx.tickAfter(min(c.Left, longest.Duration()))})
	}
	return all
}
