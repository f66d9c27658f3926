package bots_test

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
)

func TestTwoNewBotsDodgeAndBeatTheSamplesFirstBoss(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, nodetest.Sample(t), nodetest.Speed(3))
	report, err := bots.Run(t.Context(), bots.Options{URL: n.URL, Scenario: "roundtrip", Count: 2, Seed: 1})
	if err != nil || !report.Passed || report.Counts["round trips"] != 2 || report.Counts["dodges"] < 5 {
		t.Fatalf("%+v, %v", report, err)
	}
}
