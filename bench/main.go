//go:build linux

// Command bench measures the real server beside its peers, on loopback, and
// prints a table. Run it from the repository's root on a quiet machine:
//
//	go run ./bench
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Workloads []string `arg:"" optional:"" help:"Any of ${all}; with none, all those. Also ${asked}: economy bots on PostgreSQL with one node or three, and a rush of logins by password. Add a number for another size, as in town-200."`
	Runs      int      `default:"3" help:"Times that each is measured, interleaved."`
	Seconds   int      `default:"5" help:"Length of a measurement. A multiple of 5 holds whole rounds of saves."`
	Warmup    int      `default:"5" help:"Seconds of play before it."`
	Read      string   `default:"sweep" enum:"sweep,eager" help:"sweep drains each socket every 200 ms; eager reads as data arrives."`
	Peers     string   `name:"peers" default:"../shared/peer-bench" help:"Folder of the peers' runner. If it is absent, Overworld is measured alone."`
	Alone     bool     `help:"Leave the peers out."`
	Scaling   int      `placeholder:"PLAYERS" help:"Instead of the workloads, compare clusters of 1, 2 and 4 nodes with so many players each. Needs PostgreSQL installed."`
	Binary    string   `placeholder:"FILE" help:"The overworld program to measure, instead of a build of this source."`
	Beside    string   `placeholder:"FILE" type:"existingfile" help:"Also measure this overworld program, such as the last release."`
	TLS       bool     `name:"tls" help:"Also measure each overworld program with its own TLS."`
	Serve     []string `placeholder:"FLAG" sep:"none" help:"A further flag for serve, as in --serve=--workers=1."`
	Plot      string   `placeholder:"FILE.svg" help:"Draw CPU against players on the field."`
	JSON      string   `placeholder:"FILE" help:"Write every run's figures, with the tick by phase."`
	Profile   string   `placeholder:"DIR" help:"Save a CPU profile of each workload. It adds to the CPU measured."`

	scratch string
	// hashesAlone has how long each number of password hashes took.
	hashesAlone map[int]time.Duration
}

func (o *options) Validate() error {
	if o.Runs < 1 || o.Seconds < 1 || o.Seconds > 999 || o.Warmup < 0 {
		return errors.New("--runs must be at least 1, --seconds 1 to 999, and --warmup not negative")
	}
	if o.Scaling < 0 || 4*o.Scaling > maxPlayers || o.Scaling > 0 && (o.Profile+o.Plot+o.Beside != "" || o.TLS) {
		return fmt.Errorf("--scaling must be 1 to %d, and takes none of --profile, --plot, --beside and --tls", maxPlayers/4)
	}
	return nil
}

func (o *options) window() time.Duration { return time.Duration(o.Seconds) * time.Second }

func parser(o *options) *kong.Kong {
	return kong.Must(o, kong.Name("bench"), kong.Vars{"all": strings.Join(everyWorkload, ", "), "asked": strings.Join(askedWorkloads, ", ")})
}

func main() {
	var o options
	command := parser(&o)
	_, err := command.Parse(os.Args[1:])
	command.FatalIfErrorf(err)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = o.compare(ctx)
	stop()
	command.FatalIfErrorf(err)
}

func (o *options) compare(ctx context.Context) (err error) {
	rows, err := o.plan()
	if err != nil {
		return err
	}
	for _, r := range rows {
		if err := r.workload.checkFileLimit(); err != nil {
			return err
		}
	}
	if o.scratch, err = os.MkdirTemp("", "overworld-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(o.scratch)
	if err := o.build(ctx); err != nil {
		return err
	}
	var failures []error
	for i := 0; i < o.Runs*len(rows) && ctx.Err() == nil; i++ {
		row := rows[i%len(rows)]
		fmt.Fprintf(os.Stderr, "[%d/%d] %s on %s: ", i+1, o.Runs*len(rows), row.Server, row.Workload)
		result, err := o.measure(ctx, row)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			row.Failures++
			failures = append(failures, fmt.Errorf("%s on %s: %w", row.Server, row.Workload, err))
			continue
		}
		fmt.Fprintln(os.Stderr, result.headline())
		row.Results = append(row.Results, result)
		// A lost client makes a server look cheaper. The program beside is allowed that, as it may be far slower.
		if result.Lost > 0 && !row.workload.beside {
			failures = append(failures, fmt.Errorf("%s on %s: %s", row.Server, row.Workload, result.losses()))
		}
	}
	o.printTable(os.Stdout, rows)
	return errors.Join(append(failures, o.save(rows))...)
}

func (o *options) plan() ([]*row, error) {
	if o.Scaling > 0 {
		return scalingRows(o.Scaling), nil
	}
	if _, err := os.Stat(filepath.Join(o.Peers, "run")); err != nil && !o.Alone {
		fmt.Fprintf(os.Stderr, "%s has no runner, so Overworld is measured alone\n", o.Peers)
		o.Alone = true
	}
	if len(o.Workloads) == 0 {
		o.Workloads = everyWorkload
	}
	var rows []*row
	for _, name := range o.Workloads {
		w, err := findWorkload(name)
		if err != nil {
			return nil, err
		}
		if w.shops() && (o.TLS || o.Profile != "") {
			return nil, fmt.Errorf("%s takes neither --tls nor --profile", name)
		}
		for _, v := range o.variants() {
			r := &row{Workload: name, Server: overworld + v.suffix(", "), Players: w.players, workload: w}
			r.workload.variant = v
			rows = append(rows, r)
		}
		for _, peer := range w.peers() {
			if !o.Alone {
				rows = append(rows, &row{Workload: name, Server: peer, Players: w.players, workload: w})
			}
		}
	}
	return rows, nil
}

func (o *options) variants() []variant {
	return slices.DeleteFunc([]variant{{}, {tls: true}, {beside: true}, {beside: true, tls: true}}, func(v variant) bool {
		return v.tls && !o.TLS || v.beside && o.Beside == ""
	})
}

func (o *options) build(ctx context.Context) error {
	if o.Binary != "" {
		return nil
	}
	o.Binary = filepath.Join(o.scratch, "overworld")
	build := exec.CommandContext(ctx, "go", "build", "-o", o.Binary, "github.com/overworld-mmo/overworld/cmd/overworld")
	build.Stderr = os.Stderr
	return build.Run()
}

func (o *options) measure(ctx context.Context, r *row) (result, error) {
	switch {
	case r.isPeer():
		return o.measurePeer(ctx, r.Server, r.workload)
	case r.workload.shops():
		return o.measurePurchases(ctx, r.workload)
	default:
		return o.measureOverworld(ctx, r.workload)
	}
}

func (o *options) save(rows []*row) (err error) {
	if o.Plot != "" {
		err = os.WriteFile(o.Plot, plot(rows), 0o644)
	}
	if o.JSON == "" {
		return err
	}
	data, jsonErr := json.MarshalIndent(rows, "", "  ")
	return errors.Join(err, jsonErr, os.WriteFile(o.JSON, data, 0o644))
}
