package manual

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// checkNames checks that a command which is not run names only files, scripts and tests that exist.
// folder is the one of the repository that it would run in.
func (m *Manual) checkNames(args []string, folder string) error {
	for _, arg := range args {
		name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(arg, "CHECKOUT/"), "./"), "/...")
		top, _, isPath := strings.Cut(name, "/")
		isOurs := isPath && top != "" && top != "node_modules" && m.has(path.Join(folder, top)) || strings.HasPrefix(arg, "./") && isPath
		if isOurs && !placeholder.MatchString(path.Base(name)) && !m.has(path.Join(folder, name)) {
			return fmt.Errorf("there is no %s", path.Join(folder, name))
		}
	}
	if args[0] == "scripts/postgres" {
		args = args[1:]
	}
	switch line := strings.Join(args, " "); {
	case strings.HasPrefix(line, "go test "):
		return m.checkTests(args)
	case strings.HasPrefix(line, "npm run ") && folder != ".":
		return m.checkNpmScript(args[2], folder)
	case strings.HasPrefix(line, "scripts/test "):
		for _, step := range args[1:] {
			if !strings.Contains(m.sources()["scripts/test"], "step_"+step+"()") {
				return fmt.Errorf("scripts/test has no step %s", step)
			}
		}
	}
	return nil
}

var testFunction = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Fuzz)\w*)\(`)

// checkTests checks that each pattern of a "go test" picks a function of its packages.
func (m *Manual) checkTests(args []string) error {
	var functions []string
	for name, source := range m.sources() {
		covers := func(arg string) bool {
			below, isTree := strings.CutSuffix(arg, "...")
			return arg == "./"+path.Dir(name) || isTree && strings.HasPrefix("./"+name, below)
		}
		if strings.HasSuffix(name, "_test.go") && slices.ContainsFunc(args, covers) {
			for _, match := range testFunction.FindAllStringSubmatch(source, -1) {
				functions = append(functions, match[1])
			}
		}
	}
	for i, flag := range args[:len(args)-1] {
		if !slices.Contains([]string{"-run", "-bench", "-fuzz"}, flag) || args[i+1] == "^$" {
			continue
		}
		top, _, _ := strings.Cut(args[i+1], "/")
		pattern, err := regexp.Compile(top)
		if err != nil {
			return err
		}
		picks := func(function string) bool {
			return pattern.MatchString(function) && strings.HasPrefix(function, "Benchmark") == (flag == "-bench")
		}
		if !slices.ContainsFunc(functions, picks) {
			return fmt.Errorf("%s %s picks nothing", flag, args[i+1])
		}
	}
	return nil
}

func (m *Manual) checkNpmScript(script, folder string) error {
	var manifest struct{ Scripts map[string]string }
	text, err := os.ReadFile(m.path(folder + "/package.json"))
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err == nil && manifest.Scripts[script] == "" {
		return fmt.Errorf("%s/package.json has no script %s", folder, script)
	}
	return err
}
