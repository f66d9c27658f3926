package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
)

// TestsFolder is where a world or a package keeps its play-throughs.
const TestsFolder = "tests"

// A testLoader runs the top level of each play-through file once, however many others load it.
type testLoader struct {
	sources  map[string][]byte
	byLower  map[string]string
	packages map[string]Package
	modules  map[string]*module
	mistakes []*Mistake
}

func newTestLoader(sources map[string][]byte, packages map[string]Package) *testLoader {
	l := &testLoader{sources: sources, byLower: map[string]string{}, packages: packages, modules: map[string]*module{}}
	for name := range sources {
		l.byLower[strings.ToLower(name)] = name
	}
	return l
}

func (l *testLoader) load(name string) *module {
	if m := l.modules[name]; m != nil {
		return m
	}
	m := &module{}
	l.modules[name] = m
	predeclared := guards()
	predeclared["setting"] = settingForTests(l.packages, PackageOf(name))
	r := newRun(&Program{}, loadSteps)
	r.thread.Load = func(_ *starlark.Thread, ref string) (starlark.StringDict, error) {
		return l.loadFrom(PackageOf(name), ref)
	}
	globals, err := r.execute(name, l.sources[name], predeclared)
	if m.globals, m.failed = globals, err != nil; m.failed && !errors.Is(err, errLoadFailed) {
		l.mistakes = append(l.mistakes, mistakesIn(name, err)...)
	}
	return m
}

func (l *testLoader) loadFrom(pkg, ref string) (starlark.StringDict, error) {
	folder, file, err := resolveLoad(l.packages, TestsFolder, pkg, ref)
	if err != nil {
		return nil, err
	}
	name, found := l.byLower[strings.ToLower(file)]
	if !found {
		return nil, fmt.Errorf("there is no such file in %s/", folder)
	}
	return l.load(name).exports()
}
