package manual

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/overworld-mmo/overworld/client"
)

// fileCommands are the only other programs that a page may run, so that no page installs or fetches anything.
var fileCommands = []string{"cp", "mv", "mkdir", "rm"}

// run carries out a command in the page's folder, and returns what it printed.
func (r *reader) run(ctx context.Context, c command) (string, error) {
	if !c.bare || len(c.args) < 2 {
		return "", errors.New("only a plain command with arguments can be run")
	}
	program, args := c.args[0], slices.Clone(c.args[1:])
	if program == "overworld" && args[0] == "init" {
		return r.init(ctx, args)
	} else if err := r.needWorld(); err != nil {
		return "", err
	}
	for i, arg := range args {
		isSource := program == "overworld" || program == "cp" && i < len(args)-1
		if isSource && strings.HasPrefix(arg, "worlds/") { // A world of the repository.
			args[i] = r.manual.path(arg)
		} else if !filepath.IsLocal(arg) && program != "overworld" {
			return "", fmt.Errorf("%s is outside the page's folder", arg)
		}
	}
	r.world.unchecked = r.world.unchecked || program != "overworld" || args[0] == "add"
	switch {
	case program == "cd":
		r.dir = filepath.Join(r.dir, args[0])
		return "", nil
	case program == "blank-image" && len(args) == 2:
		return "", r.blankImage(args[0], args[1])
	case slices.Contains(fileCommands, program):
		return combinedOutput(r.command(ctx, program, args))
	case program != "overworld":
		return "", fmt.Errorf("the test does not run %s", program)
	case args[0] == "serve":
		return r.serve(ctx, args)
	case args[0] == "bots":
		if err := r.server.awaitReload(ctx, r.world); err != nil {
			return "", err
		}
	}
	return combinedOutput(r.command(ctx, r.program.Binary, args))
}

func (r *reader) command(ctx context.Context, program string, args []string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = r.dir
	// Characters walk fast, so that a bot's errand is short.
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir(), "OVERWORLD_WALK_SPEED=480"}
	if r.server != nil {
		command.Env = append(command.Env, "OVERWORLD_URL="+r.server.url)
	}
	return command
}

// combinedOutput runs a command. It returns the standard output and then the standard error, which would otherwise mix by chance.
func combinedOutput(command *exec.Cmd) (string, error) {
	var output, log strings.Builder
	command.Stdout, command.Stderr = &output, &log
	err := command.Run()
	return output.String() + log.String(), err
}

// init finishes with the last world, and makes the new one the place for the page's files.
func (r *reader) init(ctx context.Context, args []string) (string, error) {
	if err := r.world.play(ctx); err != nil {
		return "", err
	}
	r.world = &world{dir: r.dir}
	for i, arg := range args[1:] {
		if !strings.HasPrefix(arg, "-") && args[i] != "--editor" {
			r.world.dir = filepath.Join(r.dir, arg)
		}
	}
	return combinedOutput(r.command(ctx, r.program.Binary, args))
}

// blankImage stands in for art that a reader brings. size is such as 832x1344.
func (r *reader) blankImage(name, size string) error {
	var bounds image.Rectangle
	if _, err := fmt.Sscanf(size, "%dx%d", &bounds.Max.X, &bounds.Max.Y); err != nil {
		return err
	}
	var file bytes.Buffer
	err := png.Encode(&file, image.NewGray(bounds))
	return errors.Join(err, r.world.save(name, file.String()))
}

// A server is the "overworld serve" that a page has left running. Nil is none.
type server struct {
	process *exec.Cmd
	url     string
	log     bytes.Buffer
}

var serverAddress = regexp.MustCompile(`http://\S+`)

// serve starts a server in place of the last, on a free port of this machine whatever the page says.
func (r *reader) serve(ctx context.Context, args []string) (string, error) {
	r.server.stop()
	r.server = nil
	if err := r.program.Parse(args, nil); err != nil {
		return "", err
	}
	s := &server{process: r.command(ctx, r.program.Binary, append(args, "--listen=127.0.0.1:0"))}
	s.process.Stderr = &s.log
	output, err := s.process.StdoutPipe()
	if err = errors.Join(err, s.process.Start()); err != nil {
		return "", err
	}
	greeting, _ := bufio.NewReader(output).ReadString('\n') // A server that ends prints no address.
	if s.url = serverAddress.FindString(greeting); s.url == "" {
		s.stop()
		return s.log.String(), errors.New("the server did not start")
	}
	r.server = s
	return greeting, nil
}

func (s *server) stop() {
	if s != nil {
		_ = s.process.Process.Signal(os.Interrupt) // It may have ended.
		_ = s.process.Wait()
	}
}

// awaitReload waits until the server runs the world as it is saved now.
func (s *server) awaitReload(ctx context.Context, w *world) error {
	if s == nil {
		return errors.New("the page has started no server")
	}
	saved, err := w.load()
	if err != nil {
		return err
	}
	for polls := time.Tick(20 * time.Millisecond); ; <-polls {
		var running struct{ Content string }
		if err := client.New(s.url).Get(ctx, "/api/world", &running); err != nil || running.Content == saved.Version() {
			return err
		}
	}
}
