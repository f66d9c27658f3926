package playtest

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// Merchants sell keys without end, so a chest that pays for its key would be a way to coins with no fight.
func TestASampleChestThatIsWorthItsKeyRefillsSlowly(t *testing.T) {
	t.Parallel()
	const slowSeconds = 600
	world := todaysSample(t)
	cheapest := map[string]int64{}
	for _, shop := range world.Shops {
		for _, ware := range shop.Wares {
			if price, known := cheapest[ware.Item]; !known || ware.Price < price {
				cheapest[ware.Item] = ware.Price
			}
		}
	}
	chests := 0
	for _, fixtures := range world.Fixtures {
		for _, chest := range fixtures {
			if chest.Loot == nil {
				continue
			}
			chests++
			worth := 0.0
			for _, drop := range chest.Loot.Drops {
				value := world.Items[drop.Item].Value
				if drop.Item == rules.Coins {
					value = 1
				}
				worth += float64(value*(drop.Min+drop.Max)) / 2 * drop.Chance / 100
			}
			if worth > float64(cheapest[chest.Key]) && chest.Refill < slowSeconds {
				t.Errorf("%s: the chest is worth %.0f coins, its key costs %d, and it refills in %v s", chest.Source, worth, cheapest[chest.Key], chest.Refill)
			}
		}
	}
	if chests == 0 {
		t.Error("the sample has no chests")
	}
}
