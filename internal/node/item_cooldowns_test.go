package node_test

import (
	"errors"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

func TestAnItemsCooldownHoldsForItsGroupAndOutlastsLeaving(t *testing.T) {
	t.Parallel()
	w := newKeep("items.allow_waste = true")
	w.write(contenttest.Files{
		"data/items.toml": `item = [
			{ id = "apple", stack = 9, restores.health = 1 },
			{ id = "tonic", stack = 9, restores.health = 1, cooldown = 600, cooldown_group = "Drink" },
			{ id = "tea", stack = 9, restores.health = 1, cooldown_group = "drink" },
			{ id = "horn", cooldown = 600 },
			{ id = "dud", cooldown = 600 }]`,
		"data/kits.toml": `kit = [{ items = [
			{ item = "apple", count = 9 }, { item = "tonic", count = 9 }, { item = "tea", count = 9 },
			{ item = "horn", count = 1 }, { item = "dud", count = 1 }] }]`,
		"scripts/a.star": `
on("use", lambda p: p.notice("Toot."), "horn")
on("use", lambda p: p.refuse("It is broken."), "dud")`,
	})
	n := nodetest.Start(t, w.world(t), w.option(), nodetest.Speed(5))
	s, ana := n.Site, n.Play("Ana")
	want := func(when string, waits bool, items ...string) {
		t.Helper()
		for _, item := range items {
			err := errorOf(ana.Do(s.Ctx, client.Consume(item)))
			refused, _ := errors.AsType[*client.Refusal](err)
			waiting := refused != nil && refused.Code == "cooldown" && refused.RetryAfter > 0 && refused.RetryAfter <= 600*time.Second
			if waiting != waits || (!waits && (err != nil) != (item == "dud")) {
				t.Errorf("%s, using %s gave %v", when, item, err)
			}
		}
	}

	want("at first", false, "tea", "tea", "dud", "dud", "tonic", "horn", "apple", "apple")
	want("after a use", true, "tonic", "tea", "horn")
	s.Must(ana.UseLink(s.Ctx, keepLink))
	want("in another zone", true, "tonic", "horn")
	s.Must(ana.Leave(s.Ctx))
	ana = s.Again(ana)
	want("after a logout", true, "tea", "horn")

	s.Must(ana.Leave(s.Ctx))
	n.Skip(time.Hour)
	ana = s.Again(ana)
	want("an hour later", false, "tonic", "horn")
}
