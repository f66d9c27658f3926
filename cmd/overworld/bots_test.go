package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
)

func TestBotsPrintOneObjectAndExitByTheVerdict(t *testing.T) {
	n := nodetest.Start(t, nodetest.Town(t))
	for zone, want := range map[string]int{"town": exitSuccess, "lair": exitFailure, "nowhere": exitFailure} {
		code, stdout, stderr := overworld(t, "bots", "--url", n.URL, "--zone", zone, "--count", "3", "--for", "200ms", "--json")
		var summary map[string]any
		if err := json.Unmarshal([]byte(stdout), &summary); err != nil || code != want || summary["passed"] != (want == exitSuccess) {
			t.Fatalf("%s: exit %d, stdout %q, stderr %q", zone, code, stdout, stderr)
		}
		for _, key := range []string{"connected", "errors", "bytes_per_client_s", "mean_visible", "input_p50_ms", "input_p99_ms"} {
			if _, ok := summary[key].(float64); !ok {
				t.Errorf("%s: no number %s in %s", zone, key, stdout)
			}
		}
	}
}

func TestBotsRefuseWrongUsage(t *testing.T) {
	n := nodetest.Start(t, nodetest.Town(t))
	for _, flag := range []string{"--scenario=dance", "--count=0", "--for=0s", "--ramp-count=5", "--ramp-tick=0"} {
		code, _, stderr := overworld(t, "bots", "--url", n.URL, "--ramp", flag)
		if name, _, _ := strings.Cut(flag, "="); code != exitUsage || !strings.Contains(stderr, name) {
			t.Errorf("%s: exit %d, stderr %q", flag, code, stderr)
		}
	}
}
