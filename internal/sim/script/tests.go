package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Test is a function of a play-through file whose name begins with test_.
type Test struct {
	Name string // As "file:function".
	fn   *starlark.Function
}

// FindTests runs the top level of play-through files, and returns their tests in order.
func FindTests(sources map[string][]byte, packages map[string]Package) (tests []Test, mistakes []*Mistake) {
	loader := newTestLoader(sources, packages)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		var found []Test
		for key, value := range loader.load(name).globals {
			if fn, ok := value.(*starlark.Function); ok && strings.HasPrefix(key, "test_") {
				found = append(found, Test{name + ":" + key, fn})
			}
		}
		slices.SortFunc(found, func(a, b Test) int {
			return cmp.Or(cmp.Compare(a.fn.Position().Line, b.fn.Position().Line), cmp.Compare(a.Name, b.Name))
		})
		tests = append(tests, found...)
	}
	return tests, loader.mistakes
}

// settingForTests reads the settings of the test's own package, and those of any as "package/setting".
func settingForTests(packages map[string]Package, own string) *starlark.Builtin {
	return starlark.NewBuiltin("setting", func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var name string
		if err := starlark.UnpackArgs(b.Name(), args, named, "name", &name); err != nil {
			return nil, err
		}
		pkg, key, isQualified := strings.Cut(name, "/")
		if !isQualified {
			pkg, key = own, name
		}
		data, found := packages[pkg].Settings[key]
		if !found {
			return nil, fmt.Errorf("there is no setting %q", qualify(pkg, key))
		}
		return runOf(thread).decode(data)
	})
}

// Run calls the test with its one argument, on a thread from NewTestThread. It returns why the test failed, if it did.
func (t Test) Run(thread *starlark.Thread, arg starlark.Value) *Mistake {
	if _, err := starlark.Call(thread, t.fn, starlark.Tuple{arg}, nil); err != nil {
		return mistakeOf(sourceOf(t.fn.Position()), err)
	}
	return nil
}
