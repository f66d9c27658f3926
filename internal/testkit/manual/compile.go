package manual

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// examples returns the blocks of a language that are not excerpts.
func (m *Manual) examples(language string) (blocks []Block) {
	for _, page := range m.Pages {
		for _, block := range page.Blocks {
			if block.Language == language && !block.marked("from") {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

const module = "github.com/overworld-mmo/overworld"

// goImports are added to a block of declarations that uses them.
var goImports = []string{"context", "errors", "fmt", "log", "time", module + "/client", module + "/proto/wire"}

// CompileGo compiles each Go block as a package of its own. A block is a whole file, or declarations without imports.
// repository is the module's folder, and dir an empty one.
func (m *Manual) CompileGo(ctx context.Context, repository, dir string) error {
	overlay, args := map[string]string{}, []string{"list", "-export", "-buildvcs=false", "-overlay", filepath.Join(dir, "overlay.json")}
	for i, block := range m.examples("go") {
		source := fmt.Sprintf("//line %s:%d\n%s", block.Page, block.Line+1, block.Text)
		if !regexp.MustCompile(`(?m)^package \w`).MatchString(block.Text) {
			for _, imported := range goImports {
				if regexp.MustCompile(`(^|[^\w.])` + filepath.Base(imported) + `\.[A-Z]`).MatchString(block.Text) {
					source = fmt.Sprintf("import %q\n%s", imported, source)
				}
			}
			source = "package example\n" + source
		}
		// The packages exist only in the overlay, which lets them import the module's own.
		pkg, file := fmt.Sprintf("./docs/example%d", i), filepath.Join(dir, fmt.Sprintf("example%d.go", i))
		overlay[filepath.Join(repository, pkg, "example.go")], args = file, append(args, pkg)
		if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
			return err
		}
	}
	if err := writeJSON(filepath.Join(dir, "overlay.json"), map[string]any{"Replace": overlay}); err != nil || len(overlay) == 0 {
		return err
	}
	return runIn(repository, exec.CommandContext(ctx, "go", args...))
}

// moduleType gives the default export of a world's module the type of what the browser passes to it.
const moduleType = `/** @param {import("%s/game/src/scripts/world-windows.tsx").ModuleApi} game */ export default`

// CheckTypes type-checks each TypeScript and JavaScript block as a module of its own, with the settings and packages
// of the folder web. dir is an empty folder.
func (m *Manual) CheckTypes(ctx context.Context, web, dir string) error {
	for _, block := range append(m.examples("ts"), m.examples("js")...) {
		source := block.Text
		if strings.HasPrefix(block.file(), "windows/") {
			source = strings.Replace(source, "export default", fmt.Sprintf(moduleType, web), 1)
		}
		// The file has the page's name and lines, and so has each error.
		name := fmt.Sprintf("%s.%d.%s", strings.ReplaceAll(block.Page, "/", "_"), block.Line, block.Language)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.Repeat("\n", block.Line)+source+"export {};\n"), 0o600); err != nil {
			return err
		}
	}
	err := errors.Join(
		os.Symlink(filepath.Join(web, "node_modules"), filepath.Join(dir, "node_modules")),
		writeJSON(filepath.Join(dir, "tsconfig.json"), map[string]any{
			"extends":         filepath.Join(web, "tsconfig.json"),
			"compilerOptions": map[string]any{"noUnusedLocals": false, "noUnusedParameters": false, "types": []string{}},
			"include":         []string{"*.ts", "*.js", filepath.Join(web, "game/src/**/*.d.ts")},
		}))
	if err != nil {
		return err
	}
	return runIn(dir, exec.CommandContext(ctx, filepath.Join(web, "node_modules/.bin/tsc")))
}

func writeJSON(name string, value any) error {
	text, err := json.Marshal(value)
	return errors.Join(err, os.WriteFile(name, text, 0o600))
}

func runIn(dir string, command *exec.Cmd) error {
	command.Dir = dir
	if output, err := combinedOutput(command); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
