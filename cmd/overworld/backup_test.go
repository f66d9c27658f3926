package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
)

func wantExit(t *testing.T, want int, words string, args ...string) {
	t.Helper()
	if code, stdout, stderr := overworld(t, args...); code != want || !strings.Contains(stdout+stderr, words) {
		t.Fatalf("%q: exit %d, want %d and %q\n%s%s", args, code, want, words, stdout, stderr)
	}
}

func TestBackupUnderTheEconomyLoadRestoresToACleanAudit(t *testing.T) {
	places := []string{"--data=" + t.TempDir(), "--db=" + storetest.Database(t)}
	file := filepath.Join(t.TempDir(), "game.backup")
	// The game moves to PostgreSQL, is played on there, and moves back.
	for i, from := range places {
		to := places[1-i]
		server := nodetest.Spawn(t, testworld.Dir(t), "--walk-speed=480", from)
		playing, stop := context.WithCancel(server.Ctx)
		var crowd sync.WaitGroup
		crowd.Go(func() {
			_, _ = bots.Run(playing, bots.Options{URL: server.URL, Scenario: "economy", Count: 12, For: time.Hour})
		})
		started := time.Now().UTC().Add(time.Second).Format(time.RFC3339)
		server.Eventually("the bots are busy", func() bool {
			_, rows, _ := overworld(t, "history", from, "--limit=1")
			_, last, _ := strings.Cut(rows, "\n")
			return last > started && !strings.Contains(last, " kit ")
		})
		wantExit(t, exitSuccess, "characters", "backup", from, file, "--overwrite")
		server.Kill()
		stop()
		crowd.Wait()
		wantExit(t, exitSuccess, "Restored", "restore", to, file, "--overwrite")
		wantExit(t, exitSuccess, "Discrepancies: 0", "audit", to)
		wantExit(t, exitSuccess, "kit", "history", to, "--limit=100000")
	}
}

func TestBackupAndRestoreOverwriteNothingUnasked(t *testing.T) {
	running := nodetest.Start(t, nodetest.Town(t))
	running.Play("Ana")
	files := t.TempDir()
	from, to, file := "--data="+running.DataDir, "--data="+t.TempDir(), filepath.Join(files, "game.backup")
	t.Setenv("OVERWORLD_OVERWRITE", "true")

	wantExit(t, exitFailure, "not a data folder", "backup", to, file)
	wantExit(t, exitUsage, "postgres://", "backup", "--db=mysql:game", file)
	if left, err := os.ReadDir(files); err != nil || len(left) > 0 {
		t.Errorf("failed backups left %v: %v", left, err)
	}
	wantExit(t, exitSuccess, "1 characters", "backup", from, file)
	wantExit(t, exitFailure, "--overwrite", "backup", from, file)
	wantExit(t, exitFailure, "not a plain file", "backup", from, files, "--overwrite")
	wantExit(t, exitFailure, "another server", "restore", from, file, "--overwrite")
	wantExit(t, exitSuccess, "Checked", "restore", to, file, "--check")
	wantExit(t, exitSuccess, `"characters": 1`, "restore", to, file, "--json")
	wantExit(t, exitFailure, "--overwrite", "restore", to, file)
	wantExit(t, exitSuccess, "The former game is in", "restore", to, file, "--overwrite")
}
