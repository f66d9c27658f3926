package script

import "go.starlark.net/starlark"

// NewTestThread returns a thread for a test, or for a function that a test runs, with steps of its own.
func NewTestThread(printLine func(string)) *starlark.Thread {
	thread := newRun(&Program{}, loadSteps).thread
	thread.Print = func(_ *starlark.Thread, text string) { printLine(text) }
	return thread
}

// RefundSteps gives a test's thread back up to so many of the steps that it has used.
func RefundSteps(thread *starlark.Thread, steps uint64) { thread.Steps -= min(steps, thread.Steps) }
