package bots

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// Residents describes bots that stay for as long as their server runs.
type Residents struct {
	URL   string
	Count int
	// Roster is the file that keeps their logins, so that the same ones return
	// after a restart.
	Roster string
	Log    *slog.Logger
}

// Populate has residents stroll, chat, hunt, trade and go on outings until ctx ends. It fails if they
// cannot all move in.
func Populate(ctx context.Context, r Residents) error {
	defer r.logPanic("")
	var strolls sync.WaitGroup
	defer strolls.Wait()
	strolling, stop := context.WithCancel(ctx)
	defer stop()
	err := r.moveIn(ctx, func(one *resident) { strolls.Go(func() { r.run(strolling, one) }) })
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("bots: %w", err)
	}
	<-ctx.Done()
	return nil
}

// run returns when the bot has left.
func (r Residents) run(ctx context.Context, one *resident) {
	defer r.logPanic(one.name)
	defer func() { one.Close() }()
	defer r.logPanic(one.name) // Before Close, whose own panic would replace the first.
	if err := one.live(ctx, r.Log); ctx.Err() == nil {
		r.Log.Warn("a bot has left", "name", one.name, "error", err)
	}
}

// logPanic, when deferred, keeps a bot's bug from ending the server whose process it shares.
func (r Residents) logPanic(name string) {
	if cause := recover(); cause != nil {
		r.Log.Error("a bot has panicked", "name", name, "panic", cause, "stack", string(debug.Stack()))
	}
}

func (r Residents) moveIn(ctx context.Context, arrived func(*resident)) error {
	target, err := findTarget(ctx, r.URL, "")
	if err != nil {
		return err
	}
	defer target.server.HTTP.CloseIdleConnections()
	logins, err := readRoster(r.Roster)
	if err != nil {
		return err
	}
	logins = append(logins, make([]login, max(r.Count-len(logins), 0))...)
	shared := &community{company: make(chan invitation), worlds: &worldCache{server: target.server}}
	entering, ctx := errgroup.WithContext(ctx)
	entering.SetLimit(enterAtOnce)
	for index := range r.Count {
		entering.Go(func() error {
			defer r.logPanic("")
			dice := rand.New(rand.NewPCG(rand.Uint64(), 0))
			player, err := target.enterAs(ctx, &logins[index], index, dice)
			if err == nil {
				arrived(&resident{bot: &bot{Player: player, name: player.Self().Name, dice: dice, crowd: new(crowd)}, community: shared})
			}
			return err
		})
	}
	err = entering.Wait()
	return errors.Join(err, writeRoster(r.Roster, logins))
}

// enterAs uses a kept login, or replaces one that the server does not know or has banned.
func (d *target) enterAs(ctx context.Context, kept *login, index int, dice *rand.Rand) (*client.Player, error) {
	if kept.Token != "" {
		player, err := d.server.Account(kept.Token).Enter(ctx, kept.Character)
		if code := client.CloseCode(err); code != wire.CloseCode_CLOSE_CODE_UNAUTHORIZED && code != wire.CloseCode_CLOSE_CODE_KICKED {
			return player, err
		}
	}
	account, character, err := d.enrol(ctx, index, dice)
	if err != nil {
		return nil, err
	}
	*kept = login{Token: account.Token(), Character: character.ID}
	return account.Enter(ctx, character.ID)
}
