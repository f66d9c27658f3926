package main

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

func TestServeFlagsDefaultToTheNodesDefaults(t *testing.T) {
	var settings serveSettings
	if err := kong.ApplyDefaults(&settings); err != nil {
		t.Fatal(err)
	}
	got, err := settings.config()
	want := node.DefaultConfig()
	got.Seed, got.Now, want.Now = 0, nil, nil
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the flags give\n%+v, want\n%+v: %v", got, want, err)
	}
}

// inCluster is for flags that are refused before anything is dialled.
func inCluster(args ...string) []string {
	return append(args, "--nats", "nats://127.0.0.1:1", "--db", "postgres://127.0.0.1:1/game")
}

func TestServeNamesWhatKeepsItFromStarting(t *testing.T) {
	running := nodetest.Start(t, nodetest.Town(t))
	for _, c := range []struct {
		args  []string
		code  int
		cause string
	}{
		{[]string{"--listen", "7777"}, exitUsage, "HOST:PORT"},
		{[]string{"--private", ":0"}, exitUsage, "loopback"},
		{[]string{"--bots=-1"}, exitUsage, "--bots"},
		{[]string{"--chunk-tiles", "1"}, exitUsage, "2 to 256 tiles"},
		{[]string{"--max-connections", "0"}, exitUsage, "--max-connections must be from 1"},
		{[]string{"--trusted-proxy", "nginx"}, exitUsage, `not "nginx"`},
		{[]string{"--start-zone", "lair"}, exitUsage, "shared zones: farm, town"},
		{[]string{"--role", "zone"}, exitUsage, "needs --nats"},
		{[]string{"--nats", "nats://127.0.0.1:1"}, exitUsage, "needs --db"},
		{inCluster("--pin", "moon"), exitUsage, "not one of the zones: arena, barrow"},
		{inCluster("--advertise", "one.example.com"), exitUsage, "--advertise takes"},
		{inCluster("--lease", "10ms"), exitUsage, "--lease must be from 1s"},
		{[]string{"no-such-world"}, exitFailure, "no-such-world"},
		{[]string{"--listen", strings.TrimPrefix(running.URL, "http://")}, exitFailure, "another address"},
		{[]string{"--data", running.DataDir}, exitFailure, "another server is using it"},
	} {
		code, stdout, stderr := overworld(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--data", t.TempDir()}, c.args...)...)
		if code != c.code || stdout != "" || !strings.Contains(stderr, c.cause) {
			t.Errorf("%q: exit %d, stdout %q, stderr %q", c.args, code, stdout, stderr)
		}
	}
}

func TestManualListsEveryServeFlagWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../../docs/reference/flags.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range kong.Must(&serveCommand{}, kong.NoDefaultHelp()).Model.Flags {
		if row := "| `--" + flag.Name + "` | " + flag.Default; !strings.Contains(string(manual), row) {
			t.Errorf("docs/reference/flags.md lacks the row %q", row)
		}
	}
}
