package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestExportGodotWritesAWholeProjectForItsServer(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my client")
	if code, _, stderr := overworld(t, "export-client", dir, "--godot", "--server", "https://two.example/game/"); code != exitSuccess {
		t.Fatalf("exit %d, stderr %q", code, stderr)
	}
	settings, err := os.ReadFile(filepath.Join(dir, "project.godot"))
	if text := string(settings); !strings.Contains(text, "\nserver_url=\"https://two.example/game\"") || strings.Contains(text, "warnings") {
		t.Errorf("project.godot is %s: %v", text, err)
	}
	reference, references := regexp.MustCompile(`"res://([^"]+)"|(?:preload\(|extends )"([^"]+)"`), 0
	err = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(file)
		for _, found := range reference.FindAllStringSubmatch(string(text), -1) {
			target := filepath.Join(dir, found[1])
			if found[1] == "" {
				target = filepath.Join(filepath.Dir(file), found[2])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s refers to a file that was not written: %v", file, err)
			}
			references++
		}
		return err
	})
	if err != nil || references == 0 {
		t.Errorf("found %d references: %v", references, err)
	}
}

func TestExportGodotOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	own := filepath.Join(dir, "project.godot")
	if err := os.WriteFile(own, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args  []string
		code  int
		cause string
	}{
		{[]string{dir, "--server", "http://one.example"}, exitFailure, "project.godot exists"},
		{[]string{dir, "--server", "http://one.example", "--overwrite"}, exitUsage, "can't be used together"},
		{[]string{dir, "--server", `http://one.example"`}, exitUsage, "--server takes"},
		{[]string{own, "--server", "http://one.example"}, exitFailure, "project.godot"},
	} {
		if code, _, stderr := overworld(t, append([]string{"export-client", "--godot"}, c.args...)...); code != c.code || !strings.Contains(stderr, c.cause) {
			t.Errorf("%q: exit %d, stderr %q", c.args, code, stderr)
		}
	}
	entries, _ := os.ReadDir(dir)
	if kept, err := os.ReadFile(own); string(kept) != "mine" || len(entries) != 1 {
		t.Errorf("the folder has %v, and its project.godot is %q: %v", entries, kept, err)
	}
}
