package main

import (
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

func TestAdminWorksOnALiveAndAStoppedServer(t *testing.T) {
	n := nodetest.Start(t, nodetest.Sample(t)) // Without --world, admin takes the sample.
	n.Play("Ana")
	other := nodetest.Start(t, contenttest.World(t, nil, contenttest.Map(t, "field", contenttest.Field(8, 8))))
	check := func(data, line string, wantCode int, want string) {
		t.Helper()
		code, stdout, stderr := overworld(t, append(strings.Fields("admin "+line), "--data", data)...)
		if code != wantCode || !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", line, code, stdout, stderr)
		}
	}
	check(n.DataDir, "mute Ana 2d said too much", exitSuccess, "Ana is muted until")
	check(n.DataDir, "promote Ana", exitFailure, "No account is named")
	check(n.DataDir, "mute Ana", exitUsage, "mute NAME DURATION")
	check(n.DataDir, "--help", exitSuccess, "reset-password ACCOUNT")
	check(other.DataDir, "grant Ana potion", exitFailure, "--world")
	check(t.TempDir(), "players", exitFailure, "not a data folder")
	n.Must(n.Stop())
	check(n.DataDir, "grant Ana potion 2", exitSuccess, "Granted 2 potion")
	check(n.DataDir, "log", exitSuccess, "said too much")
}
