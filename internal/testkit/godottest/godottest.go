// Package godottest runs the GDScript tests of sdk/godot in headless Godot, which is
// $OVERWORLD_GODOT or else "godot" on PATH. A test package that uses it needs
//
//	func TestMain(m *testing.M) { godottest.Main(m) }
package godottest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	// patience is how long one run of Godot may take.
	patience        = 170 * time.Second
	maxWaitingSteps = 16
)

// Args reach a GDScript test as its `args`. The key "only" picks the test functions whose names contain its value.
// An error that Godot prints is no failure if it contains the value of "expected_error".
type Args map[string]any

// Steps are what a GDScript test can have Go do, with `await ask("name", value)`.
// Each gets the value as text, and its result is the answer, as JSON. They run on the test's goroutine.
type Steps map[string]func(value string) any

// Run runs every test_* function of a script in res://tests. A failed check, or any error that Godot prints, fails t.
func Run(t testing.TB, script string, args Args) {
	t.Helper()
	RunWith(t, script, args, nil)
}

// problem matches Godot's own reports and those of tests/support/case.gd.
var problem = regexp.MustCompile(`^(SCRIPT ERROR|ERROR|FAIL):`)

// RunWith is Run for a script that asks for steps.
func RunWith(t testing.TB, script string, args Args, steps Steps) {
	t.Helper()
	RunIn(t, Project(t), script, args, steps)
}

// RunIn is RunWith in another imported copy of the project.
func RunIn(t testing.TB, project, script string, args Args, steps Steps) {
	t.Helper()
	scratch := t.TempDir()
	writeJSON(t, filepath.Join(scratch, "args.json"), args)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	godot := Command(ctx, project, scratch, "--headless", "--script", "res://tests/support/runner.gd", "--", "res://tests/"+script, scratch)
	output, err := godot.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	godot.Stderr = godot.Stdout
	if err := godot.Start(); err != nil {
		t.Fatal(err)
	}
	// The output is read on another goroutine, so that it shows while a step runs.
	requests, finished := make(chan string, maxWaitingSteps), false
	go func() {
		defer close(requests)
		expected, _ := args["expected_error"].(string)
		finished = follow(t, output, expected, requests)
	}()
	defer func() {
		cancel()
		for range requests {
		}
		_ = godot.Wait() // Only reaps it, when a step has ended the test early.
	}()
	asked := 0
	for request := range requests {
		name, value, _ := strings.Cut(request, " ")
		if steps[name] == nil {
			t.Fatalf("the script asks for the unknown step %q", name)
		}
		asked++
		writeJSON(t, filepath.Join(scratch, fmt.Sprintf("answer-%d.json", asked)), steps[name](value))
	}
	if err := godot.Wait(); err != nil || !finished {
		t.Fatalf("%s did not run to its end: %v", script, err)
	}
}

// follow reads Godot's output to its end, and reports whether the runner finished.
func follow(t testing.TB, output io.Reader, expected string, requests chan<- string) (finished bool) {
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		line := lines.Text()
		if request, isRequest := strings.CutPrefix(line, "ASK: "); isRequest {
			requests <- request
			continue
		}
		fmt.Fprintln(t.Output(), line)
		finished = finished || line == "FINISHED"
		if expected != "" && strings.Contains(line, expected) {
			continue
		}
		// Godot never frees the locals of a function that still awaits, and reports that as it exits.
		if problem.MatchString(line) && !strings.Contains(line, " at exit") {
			t.Fail()
		}
	}
	return finished
}

// writeJSON renames the file into place, as Godot may be waiting for it.
func writeJSON(t testing.TB, path string, value any) {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err == nil {
		err = os.WriteFile(path+".part", encoded, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".part", path)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Command returns Godot with arguments, on a project. Its settings and user:// are below home.
func Command(ctx context.Context, project, home string, args ...string) *exec.Cmd {
	program := os.Getenv("OVERWORLD_GODOT")
	if program == "" {
		program = "godot"
	}
	command := exec.CommandContext(ctx, program, append([]string{"--path", project, "--no-header"}, args...)...) //nolint:gosec // The developer's own choice.
	command.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	return command
}
