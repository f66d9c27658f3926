// Command overworld runs an Overworld server and the tools that go with it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commandLine lists the commands. Each has a file of its own, and a Run method
// that may take a context.Context, which Ctrl-C cancels, and a *console.
type commandLine struct {
	Serve        serveCommand        `cmd:"" help:"Run a world: the sample, a world folder, a folder of Tiled maps or one map."`
	Cluster      clusterCommand      `cmd:"" help:"Run a world on several nodes, all on this machine."`
	Init         initCommand         `cmd:"" help:"Write a small world to build your own game on."`
	Add          addCommand          `cmd:"" help:"Add a package to a world: a stock one, a folder or a zip."`
	Check        checkCommand        `cmd:"" help:"List every mistake in a world, with its file and line."`
	Texts        textsCommand        `cmd:"" help:"Write a world's texts as a gettext template, for translators."`
	Bots         botsCommand         `cmd:"" help:"Play on a server with many scripted clients, and report what they saw."`
	Map          mapCommand          `cmd:"" help:"Look into a Tiled map."`
	Audit        auditCommand        `cmd:"" help:"Check every holding against the ledger, on a live or stopped server."`
	History      historyCommand      `cmd:"" help:"Print the ledger rows of an item or a character."`
	Replay       replayCommand       `cmd:"" help:"Run a recording again, and check the state at every tick."`
	Backup       backupCommand       `cmd:"" help:"Write all of a game's data to a file, from a live or stopped server."`
	Restore      restoreCommand      `cmd:"" help:"Load a backup into a data folder or a PostgreSQL database."`
	Admin        adminCommand        `cmd:"" help:"Make admins and moderate, on a live or stopped server."`
	Test         testCommand         `cmd:"" help:"Run a world's own play-throughs, in fake time."`
	ExportClient exportClientCommand `cmd:"" help:"Write the browser game as a zip for a site such as itch.io, or with --godot a Godot project."`
	Version      versionCommand      `cmd:"" help:"Print the version."`

	LogLevel  slog.Level `default:"info" help:"Least severe level to log: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"Form of the log on standard error: text or json."`
}

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// usageError reports wrong usage that only a command's Run can detect.
type usageError struct{ error }

// console is where a command writes: its result to out, progress to err and log.
type console struct {
	out, err io.Writer
	log      *slog.Logger
}

// printJSON writes the output of --json, which is always one JSON value.
func (c *console) printJSON(result any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C then ends the process at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func (l *commandLine) parser(options ...kong.Option) *kong.Kong {
	return kong.Must(l, append(options,
		kong.Name("overworld"),
		kong.Description("An open MMORPG server."),
		kong.DefaultEnvars("OVERWORLD"),
		kong.Vars{"scenarios": scenarioNames()},
	)...)
}

// run carries out a command line and returns the exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var line commandLine
	helped := false
	parser := line.parser(
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitSuccess
	case err != nil:
		err = usageError{err}
	default:
		err = runCommand(ctx, command.Command(), func() error {
			return command.Run(&console{out: stdout, err: stderr, log: line.logger(stderr)})
		})
	}
	return report(err, stderr)
}

func report(err error, stderr io.Writer) int {
	if err == nil {
		return exitSuccess
	}
	_, _ = fmt.Fprintln(stderr, "overworld:", err)
	if errors.As(err, new(usageError)) {
		_, _ = fmt.Fprintln(stderr, `Run "overworld --help" for usage.`)
		return exitUsage
	}
	return exitFailure
}

func (l *commandLine) logger(to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: l.LogLevel}
	if l.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}
