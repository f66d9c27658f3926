package manual

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// A command is one simple command of a shell script.
type command struct {
	args []string
	env  map[string]string // What the script has exported, and what stands before the command.
	// bare says that it is a whole statement, with no pipe, redirection or variable.
	bare bool
}

// parseCommands checks a script's syntax and lists its commands, also those in pipes and subshells.
func parseCommands(script string) ([]command, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "shell")
	if err != nil {
		return nil, err
	}
	var commands []command
	exported := map[string]string{}
	for node := range syntax.Preorder(file) {
		statement, ok := node.(*syntax.Stmt)
		if !ok {
			continue
		}
		switch call := statement.Cmd.(type) {
		case *syntax.DeclClause:
			assign(exported, call.Args)
			commands = append(commands, command{args: []string{"export"}, env: maps.Clone(exported)})
		case *syntax.CallExpr:
			c := command{env: maps.Clone(exported)}
			assign(c.env, call.Assigns)
			for _, word := range call.Args {
				c.args = append(c.args, literal(word))
			}
			c.bare = slices.Contains(file.Stmts, statement) && len(c.env)+len(statement.Redirs) == 0 && !statement.Background
			if len(c.args) > 0 {
				commands = append(commands, c)
			}
		}
	}
	return commands, nil
}

func assign(env map[string]string, assignments []*syntax.Assign) {
	for _, a := range assignments {
		if a.Name != nil && a.Value != nil {
			env[a.Name.Value] = literal(a.Value)
		}
	}
}

// literal removes a word's quotes. What a variable or another command would supply becomes a placeholder.
func literal(word *syntax.Word) string {
	text, err := expand.Literal(&expand.Config{Env: expand.FuncEnviron(strings.ToUpper)}, word)
	if err != nil {
		return "OUTPUT"
	}
	return text
}

// overworldArgs returns the arguments of a command that is the program, or nil.
func (c command) overworldArgs() []string {
	if i := slices.Index(c.args, "./cmd/overworld"); i > 0 && c.args[i-1] == "run" {
		return c.args[i+1:]
	} else if c.args[0] == "overworld" || c.args[0] == "./overworld" {
		return c.args[1:]
	}
	return nil
}

// localCommands need nothing but a world's files, so they run in any block.
var localCommands = []string{"init", "add", "check", "test", "texts", "map", "version"}

// placeholder matches an argument that stands for something of the reader's, such as DIR.
var placeholder = regexp.MustCompile(`^[A-Z]{2,}\b|…`)

func (r *reader) canRun(c command) bool {
	if !c.bare || len(c.args) < 2 || slices.ContainsFunc(c.args, placeholder.MatchString) {
		return false
	} else if c.args[0] == "cd" {
		_, err := os.Stat(filepath.Join(r.dir, c.args[1]))
		return err == nil
	}
	return c.args[0] == "overworld" && slices.Contains(localCommands, c.args[1])
}

// followCommands runs the commands that it can, or with runAll every one, and checks the others without running them.
func (r *reader) followCommands(ctx context.Context, script string, runAll bool) error {
	commands, err := parseCommands(script)
	if err != nil {
		return err
	}
	folder := "." // Of the repository, for commands that are not run.
	for _, c := range commands {
		var output string
		switch args := c.overworldArgs(); {
		case runAll || r.canRun(c):
			output, err = r.run(ctx, c)
		case args != nil:
			err = errors.Join(r.program.Parse(slices.DeleteFunc(args, func(arg string) bool { return arg == "…" }), c.env), r.checkVariables(c))
		case c.args[0] == "cd" && len(c.args) == 2 && r.manual.has(c.args[1]):
			folder = c.args[1]
		default:
			err = errors.Join(r.manual.checkNames(c.args, folder), r.checkVariables(c))
		}
		if err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), err, output)
		}
	}
	return nil
}

// followTranscript runs each line that begins with "$ ", and compares what it prints with the lines below it.
// The command may fail, as a page may show an error.
func (r *reader) followTranscript(ctx context.Context, transcript string) error {
	if !strings.HasPrefix(transcript, "$ ") {
		return errors.New(`a console block begins with "$ "`)
	}
	for _, entry := range regexp.MustCompile(`(?m)^\$ `).Split(transcript, -1)[1:] {
		line, shown, _ := strings.Cut(entry, "\n")
		commands, err := parseCommands(line)
		if err != nil || len(commands) != 1 {
			return errors.Join(fmt.Errorf("%s: this is not one command", line), err)
		}
		printed, err := r.run(ctx, commands[0])
		if err != nil && (printed == "" || shown == "" || !strings.Contains(shown, "overworld: ")) {
			return fmt.Errorf("%s: %w\n%s", line, err, printed)
		} else if err := compareOutput(shown, printed); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) checkVariables(c command) error {
	for name := range c.env {
		if strings.HasPrefix(name, "OVERWORLD_") && !slices.Contains(r.program.Variables, name) && !r.manual.sourcesMention(name) {
			return fmt.Errorf("nothing reads %s", name)
		}
	}
	return nil
}

// checkCommandInProse checks the command and flags of inline code such as `overworld check --strict`.
// A sentence may leave out arguments and the flags' values.
func (r *reader) checkCommandInProse(code string) error {
	words := strings.Fields(code)
	if flag := flagName.FindString(code); flag != "" && flag == words[0] {
		return r.checkFlag(flag)
	} else if len(words) < 2 || words[0] != "overworld" {
		return nil
	}
	names := words[1:]
	if i := slices.IndexFunc(names, func(word string) bool { return !commandName.MatchString(word) }); i >= 0 {
		names = names[:i]
	}
	lines := [][]string{names}
	for _, flag := range flagName.FindAllString(code, -1) {
		lines = append(lines, append(slices.Clone(names), flag))
	}
	for _, line := range lines {
		if err := r.program.Parse(line, nil); err != nil && unknownWord.MatchString(err.Error()) {
			return fmt.Errorf("%s: %w", code, err)
		}
	}
	return nil
}

// checkFlag checks that one of the program's commands has a flag, or that some other source file names it.
func (r *reader) checkFlag(flag string) error {
	name := strings.TrimPrefix(flag, "--")
	if slices.Contains(r.program.Variables, "OVERWORLD_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))) ||
		r.manual.sourcesMention(flag) || r.manual.sourcesMention(`"`+name+`"`) {
		return nil
	}
	return fmt.Errorf("nothing has the flag %s", flag)
}

var (
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
	flagName    = regexp.MustCompile(`--[a-z][a-z-]*`)
	unknownWord = regexp.MustCompile(`unknown flag|unexpected argument`)
)
