// Package playtest runs a world's own play-throughs: a real server and store, with
// clients that need no sockets, and ticks as fast as they compute.
package playtest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

// Folder is where a world keeps its play-throughs.
const Folder = script.TestsFolder

// An Outcome is how one test went.
type Outcome struct {
	Name    string   `json:"name"`
	Failure string   `json:"failure,omitempty"` // With file, line and stack.
	Printed []string `json:"printed,omitempty"`
	// Seconds is how much game time passed.
	Seconds float64 `json:"game_seconds"`
}

// Run plays the tests in a world's folder and its packages whose names contain filter, each in a world of its own.
// It plays as many at once as there are processors, and returns the outcomes in the order of the files.
func Run(ctx context.Context, world *content.World, files fs.FS, filter string) (outcomes []Outcome, err error) {
	sources, err := world.ReadAllScripts(files, Folder)
	if err != nil {
		return nil, err
	}
	tests, mistakes := script.FindTests(sources, world.ScriptPackages())
	for _, mistake := range mistakes {
		err = errors.Join(err, mistake)
	}
	if err != nil {
		return nil, err
	}
	tests = slices.DeleteFunc(tests, func(test script.Test) bool { return !strings.Contains(test.Name, filter) })
	outcomes = make([]Outcome, len(tests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, test := range tests {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				outcomes[i], err = runTest(ctx, world, test)
			}
			return err
		})
	}
	return outcomes, group.Wait()
}

func runTest(ctx context.Context, world *content.World, test script.Test) (outcome Outcome, err error) {
	dir, err := os.MkdirTemp("", "overworld-test-")
	if err != nil {
		return outcome, err
	}
	defer os.RemoveAll(dir)
	s, err := openStage(ctx, world, dir)
	if err != nil {
		return outcome, err
	}
	defer func() { err = errors.Join(err, s.game.Close(), ctx.Err()) }()
	if mistake := test.Run(s.threads[0], testClass.New(s)); mistake != nil {
		outcome.Failure = mistake.Error()
	}
	outcome.Name, outcome.Printed, outcome.Seconds = test.Name, s.printed, s.elapsed.Seconds()
	return outcome, nil
}

var classes = []interface {
	Reference() string
	Stubs() string
}{&testClass, &testerClass, &seenClass, &seenHitClass, &seenCueClass, &seenWindowClass, &heldClass}

// Reference is the tables of what tests can do, in Markdown.
func Reference() string {
	var text strings.Builder
	for _, class := range classes {
		text.WriteString(class.Reference())
	}
	return text.String()
}

// Stubs is the same as part of a Python stub file.
func Stubs() string {
	var text strings.Builder
	for _, class := range classes {
		text.WriteString(class.Stubs())
	}
	return text.String()
}
