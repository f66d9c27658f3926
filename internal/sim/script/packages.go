package script

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// PackagesFolder is where a world keeps its packages, each in a folder of its name.
const PackagesFolder = "packages"

// A Package is what scripts know of one of a world's packages.
type Package struct {
	// Needs names the packages whose files it may load.
	Needs []string
	// Settings has the JSON of each setting.
	Settings map[string][]byte
	// Order is its place in loading, from 0.
	Order int
}

// An Override is a definition of a package that the world replaces with its own, which is at Source.
type Override struct{ Kind, ID, Package, Source string }

// PackageFolder is empty for the world's own files.
func PackageFolder(pkg string) string {
	if pkg == "" {
		return ""
	}
	return PackagesFolder + "/" + pkg
}

// PackageOf returns the package that a file is in, or nothing if it is the world's own.
func PackageOf(file string) string {
	folder, rest, _ := strings.Cut(strings.ToLower(file), "/")
	if folder != PackagesFolder {
		return ""
	}
	pkg, _, _ := strings.Cut(rest, "/")
	return pkg
}

func init() {
	functions.add(Member[*run]{"setting(name: str) -> Any", "In a package: the value of one of its settings, with the world's changes applied.", (*run).setting})
}

// callerPackage returns the package of the code that is running. Tables, holders, timers and state belong to it.
func (r *run) callerPackage() string {
	for depth := 0; len(r.world.Packages) > 0 && depth < r.thread.CallStackDepth(); depth++ {
		if file := r.thread.CallFrame(depth).Pos.Filename(); file != "<builtin>" {
			return PackageOf(file)
		}
	}
	return ""
}

// qualified returns a name as the running code's own.
func (r *run) qualified(name string) string { return qualify(r.callerPackage(), name) }

func qualify(pkg, name string) string {
	if pkg == "" {
		return name
	}
	return pkg + "/" + name
}

func (r *run) setting(args Args) (any, error) {
	var name string
	if err := args.Into(&name); err != nil {
		return nil, err
	}
	settings := r.world.Packages[r.callerPackage()].Settings
	if data, found := settings[name]; found {
		if err := r.pay(int64(len(data))); err != nil {
			return nil, err
		}
		return r.decode(data)
	}
	return nil, r.among("setting", name, slices.Sorted(maps.Keys(settings)))
}

// orderOf puts the world's own files after those of all packages.
func (c *compiler) orderOf(file string) int {
	if pkg, found := c.world.Packages[PackageOf(file)]; found {
		return pkg.Order
	}
	return len(c.world.Packages)
}

// settleCommands leaves each command to one package, or to the world if that has it too.
func (c *compiler) settleCommands() {
	for _, command := range c.Subjects(Command) {
		key := hookKey{Command, command}
		all := c.hooks[key]
		own := slices.DeleteFunc(slices.Clone(all), func(h hook) bool { return PackageOf(h.source) != "" })
		for _, h := range all {
			switch pkg, first := PackageOf(h.source), PackageOf(all[0].source); {
			case pkg == "":
			case len(own) > 0:
				c.hooks[key], c.Overrides = own, append(c.Overrides, Override{"command", command, pkg, own[0].source})
			case pkg != first:
				c.mistakes = append(c.mistakes, &Mistake{Source: h.source, Message: fmt.Sprintf(
					"the packages %s and %s both define the command %q; the first is at %s", first, pkg, command, all[0].source)})
			}
		}
	}
}

// resolveLoad returns the path that a file of a package means by a reference, such as "lib.star" or "@mail/send.star".
// top is the folder of scripts or that of tests.
func resolveLoad(packages map[string]Package, top, from, ref string) (folder, file string, err error) {
	pkg := from
	if other, isOther := strings.CutPrefix(ref, "@"); isOther {
		pkg, ref, _ = strings.Cut(strings.ToLower(other), "/")
		if _, installed := packages[pkg]; !installed {
			return "", "", fmt.Errorf("the world has no package %q", pkg)
		} else if from != "" && pkg != from && !slices.Contains(packages[from].Needs, pkg) {
			return "", "", fmt.Errorf("the package %q is not among those that %s needs", pkg, from)
		}
	}
	folder = path.Join(PackageFolder(pkg), top)
	if file = path.Join(folder, ref); PackageOf(file) != pkg {
		return "", "", fmt.Errorf("the path leads out of %s/", folder)
	}
	return folder, file, nil
}
