package worlds_test

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// The loader already refuses a ware that costs less than a merchant pays for it.
// If no recipe adds value either, no round of buying, crafting and selling gains coins.
func TestNoRecipeMakesCoinsFromNothing(t *testing.T) {
	w := sample(t)
	worth := func(all []rules.Quantity) (coins int64) {
		for _, q := range all {
			if q.Item == rules.Coins {
				coins += q.Count
			} else {
				coins += q.Count * w.Items[q.Item].Value
			}
		}
		return coins
	}
	for _, recipe := range w.Recipes {
		if takes, makes := worth(recipe.Takes), worth(recipe.Makes); makes > takes {
			t.Errorf("the recipe %s takes goods worth %d coins, and makes goods worth %d", recipe.ID, takes, makes)
		}
	}
}
