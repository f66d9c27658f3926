package bots_test

import (
	"database/sql"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
)

func TestKillingTheServerLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	const longestLife = 2500 * time.Millisecond
	kills, seed := amount(t, "OVERWORLD_TEST_KILLS", 10), amount(t, "OVERWORLD_TEST_SEED", 1)
	p := nodetest.Spawn(t, append([]string{bazaarWorld(t)}, brisk...)...)
	p.Allow(4*time.Minute + time.Duration(kills)*10*time.Second)
	count := amount(t, "OVERWORLD_TEST_BOTS", 24)
	l, b := startLoad(p.Site, count-dealersAmong(count)), startBazaar(p.Site, dealersAmong(count))
	dice := rand.New(rand.NewPCG(uint64(seed), 0))
	for range kills {
		l.awaitTraffic()
		p.Must(bots.Pause(p.Ctx, time.Duration(dice.Int64N(int64(longestLife)))))
		p.Kill()
		p.Start()
	}
	l.awaitEveryChore()
	b.awaitEveryDeal()
	b.wantBooksInOrder()
	l.wantNothingLost()
	wantNoMistakes(p)
}

func TestVerifyAndAuditReportHoldingsThatWereEdited(t *testing.T) {
	t.Parallel()
	p := nodetest.Spawn(t, append([]string{testworld.Dir(t)}, brisk...)...)
	l := startLoad(p.Site, 2)
	p.Eventually("the bots have begun", func() bool { return l.count(`"confirmed"`) >= 2 })
	l.wantNothingLost()

	p.Kill()
	db, err := sql.Open("sqlite", filepath.Join(p.DataDir, "overworld.db"))
	p.Must(err)
	_, err = db.ExecContext(p.Ctx, `
		DELETE FROM holdings WHERE holder = 'character:1' AND slot = 2; -- The weapon.
		INSERT INTO holdings (holder, slot, item, count) VALUES ('character:2', 39, 'ember-scale', 5)`)
	p.Must(err)
	p.Must(db.Close())
	p.Start()

	if report, passed := l.verify(); passed || report.Lost != 1 || report.Doubled != 5 {
		t.Errorf("verify: %+v, %+v", report, *report.Verdict)
	}
	if discrepancies, passed := l.audit(); passed || discrepancies != 2 {
		t.Errorf("audit found %d discrepancies", discrepancies)
	}
}
