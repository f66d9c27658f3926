package bots

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twoEnrolled = `{"who":"Ana","says":"enrolled","login":{"token":"a"},"items":{"coins":10,"ore":2}}
{"who":"Bo","says":"enrolled","login":{"token":"b"},"items":{"coins":10}}
`

func booksOf(t *testing.T, text string) (*ledger, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "receipts")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return readLedger(path)
}

func TestBooksAcceptOnlyWhatTheReceiptsAllow(t *testing.T) {
	t.Parallel()
	say := func(says, what string) string { return `{"who":"Ana","says":"` + says + `",` + what + "}\n" }
	const (
		buy     = `"key":"1","reason":"buy","items":{"coins":-6,"ore":1}`
		deposit = `"key":"2","reason":"deposit","items":{"ore":-2}`
		death   = `"reason":"death","items":{"coins":-10,"ore":-2}`
		sale    = `"key":"3","reason":"trade","items":{"coins":4,"ore":-1}`
		payment = `{"who":"Bo","says":"asked","key":"3","reason":"trade","items":{"coins":-4,"ore":1}}` + "\n"
	)
	before, bought, sold := goods{"coins": 10, "ore": 2}, goods{"coins": 4, "ore": 3}, goods{"coins": 14, "ore": 1}
	coins := goods{"coins": 10}
	for name, c := range map[string]struct {
		notes         string
		ana, bo       belongings
		lost, doubled int64
	}{
		"unanswered and done":            {notes: say("asked", buy), ana: belongings{bag: bought}},
		"unanswered and not done":        {notes: say("asked", buy), ana: belongings{bag: before}},
		"unanswered and half done":       {notes: say("asked", buy), ana: belongings{bag: goods{"coins": 4, "ore": 2}}, lost: 1},
		"confirmed and undone":           {notes: say("confirmed", buy), ana: belongings{bag: before}, lost: 1, doubled: 6},
		"refused and done":               {notes: say("asked", buy) + say("refused", `"key":"1"`), ana: belongings{bag: bought}, lost: 6, doubled: 1},
		"stored":                         {notes: say("confirmed", deposit), ana: belongings{bag: coins, warehouse: goods{"ore": 2}}},
		"stored nowhere":                 {notes: say("confirmed", deposit), ana: belongings{bag: coins}, lost: 2},
		"stored and kept":                {notes: say("asked", deposit), ana: belongings{bag: before, warehouse: goods{"ore": 2}}, doubled: 2},
		"dead unawares":                  {ana: belongings{corpses: before}},
		"dead, and its gear stays on":    {ana: belongings{bag: goods{"ore": 1}, corpses: goods{"coins": 10, "ore": 1}}},
		"dead, and only its coins lie":   {notes: say("shown", `"items":{"ore":2}`), ana: belongings{bag: goods{"ore": 2}, corpses: coins}},
		"robbed, with no corpse to show": {notes: say("shown", `"items":{"ore":2}`), ana: belongings{bag: goods{"ore": 2}}, lost: 10},
		"stored unawares":                {notes: say("asked", deposit) + say("shown", `"items":{"coins":10}`), ana: belongings{bag: coins, warehouse: goods{"ore": 2}}},
		"dead without a corpse":          {lost: 12},
		"dead and still holding":         {notes: say("confirmed", death), ana: belongings{bag: before, corpses: before}, doubled: 12},
		"traded on both sides":           {notes: say("asked", sale) + payment, ana: belongings{bag: sold}, bo: belongings{bag: goods{"coins": 6, "ore": 1}}},
		"traded on neither side":         {notes: say("asked", sale) + payment, ana: belongings{bag: before}},
		"traded on one side":             {notes: say("asked", sale) + payment, ana: belongings{bag: sold}, lost: 1, doubled: 4},
		"wrong for a while, in a bag":    {notes: say("shown", `"items":{"coins":10}`), ana: belongings{bag: before}, lost: 2, doubled: 2},
	} {
		b, err := booksOf(t, twoEnrolled+c.notes)
		if err != nil {
			t.Fatal(err)
		}
		if c.bo.bag == nil {
			c.bo.bag = coins
		}
		b.compare(b.byName["Ana"], c.ana.clone())
		b.compare(b.byName["Bo"], c.bo.clone())
		b.checkTrades()
		if b.verdict.Lost != c.lost || b.verdict.Doubled != c.doubled {
			t.Errorf("%s: %+v: %v", name, b.verdict, b.findings)
		}
	}
}

func TestAReceiptsFileMayBeCutShortButNotDamaged(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		twoEnrolled + `{"who":"Ana","sa`:                         "",
		"\ufeff" + strings.ReplaceAll(twoEnrolled, "\n", "\r\n"): "",
		twoEnrolled + "{\n":                                      "receipts:3: ",
		twoEnrolled + `{"who":"Cy","says":"asked"}`:              `receipts:3: no character "Cy"`,
		"": "holds no receipts",
	} {
		b, err := booksOf(t, text)
		if want == "" && (err != nil || len(b.accounts) != 2) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
