package bots

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/overworld-mmo/overworld/client"
)

const (
	// strollRange is how far from home a resident goes, along each axis.
	strollRange = 700 * client.Unit
	// On average one activity in this many is of each kind, and the rest are strolls. In a square of thirty bots
	// someone then speaks every few seconds, and most are at home.
	activitiesPerRemark   = 15
	activitiesPerOuting   = 70
	activitiesPerShopping = 30
	activitiesPerFitting  = 6 // Until the resident has been once.
	activitiesPerHunt     = 25
	activitiesPerMarket   = 12
	activitiesPerBarter   = 25
	// activityTimeout is longer than a hunt, with the walk there.
	activityTimeout = 3 * time.Minute
	// companyWait is longer than most pauses between activities, which is when a resident can be invited.
	companyWait = 3 * time.Second
)

var remarks = []string{
	"Fine day for a walk.", "Has anyone seen my cat?", "I could do with a drink.", "Hello there!",
	"New here? Click anywhere to walk.", "These boots were a bargain.", "Busy today, isn't it?",
	"One more lap and then home.", "I hear there is treasure out there.", "Mind your step.",
	"¡Buenos días!", "今日はいい天気ですね。", "Who wants to go exploring? 🗺️", "I was here first.",
}

// A resident is a bot that lives in a start zone. It skips the activities that its world has no place for.
type resident struct {
	*bot
	// world is the server's world as of the start of this activity.
	world *client.World
	*community
	homeZone string
	home     client.Point
	fitted   bool
}

// A community is what the residents of one server share.
type community struct {
	worlds  *worldCache
	company chan invitation
	hunters hunters
}

// An invitation asks any idle resident to join in an activity.
type invitation struct {
	// part is what the guest then does.
	part  func(ctx context.Context, guest *resident) error
	guest chan client.Body
}

// ask returns the resident who takes a part, if one is soon free.
func (r *resident) ask(ctx context.Context, part func(context.Context, *resident) error) (guest client.Body, came bool) {
	asked := invitation{part: part, guest: make(chan client.Body, 1)}
	select {
	case r.company <- asked:
		return <-asked.guest, true
	case <-time.After(companyWait):
	case <-ctx.Done():
	}
	return guest, false
}

// live returns when ctx ends or the resident cannot get back in.
func (r *resident) live(ctx context.Context, log *slog.Logger) error {
	r.homeZone, r.home = r.Zone(), r.Self().Position
	for {
		var activity func(context.Context) error
		invitations := r.company
		if r.Dead() || r.Zone() != r.homeZone {
			invitations = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case asked := <-invitations:
			asked.guest <- r.Self()
			activity = func(ctx context.Context) error { return asked.part(ctx, r) }
		case <-time.After(between(r.dice, 0, 6*time.Second)):
			activity = func(ctx context.Context) error { return r.chooseActivity()(ctx) }
		}
		limited, cancel := context.WithTimeout(ctx, activityTimeout)
		if r.followReload(limited) == nil {
			_ = activity(limited) // A blocked route or a refused request only ends that activity.
		}
		cancel()
		if lost := r.Err(); lost != nil && ctx.Err() == nil {
			log.Info("a bot was disconnected", "name", r.name, "error", lost)
			if err := r.Reconnect(ctx); err != nil {
				return err
			}
		}
	}
}

// followReload switches to the world that the server runs now.
func (r *resident) followReload(ctx context.Context) error {
	world, err := r.worlds.get(ctx, r.Welcome().GetContent())
	if err != nil {
		return err
	}
	if r.world = world; len(world.StartZones) > 0 && !slices.Contains(world.StartZones, r.homeZone) {
		r.homeZone = world.StartZones[0]
	}
	return nil
}

func (r *resident) chooseActivity() func(context.Context) error {
	oneIn := func(n int) bool { return r.dice.IntN(n) == 0 }
	switch {
	case r.Dead():
		return r.Rise
	case r.Zone() != r.homeZone:
		return func(ctx context.Context) error { return r.goTo(ctx, r.homeZone) }
	case len(r.Party().Roster().GetMembers()) > 0:
		return r.Party().Leave
	case !r.fitted && oneIn(activitiesPerFitting):
		return r.getFitted
	case oneIn(activitiesPerHunt) && r.hasRoom():
		return r.hunt
	case oneIn(activitiesPerMarket):
		return r.goToMarket
	case oneIn(activitiesPerBarter):
		return r.barter
	case oneIn(activitiesPerShopping):
		return r.goShopping
	case oneIn(activitiesPerOuting):
		return r.leadOuting
	}
	return r.stroll
}

func (r *resident) stroll(ctx context.Context) error {
	ground, err := r.Server().Map(ctx, r.Zone())
	if err != nil {
		return err
	}
	// Keep home inside the map's start area. Otherwise it would drift with each restart, as it is where the resident
	// logged in.
	if i := slices.IndexFunc(ground.Objects, func(o client.Object) bool { return o.Class == "start" }); i >= 0 {
		r.home = ground.Objects[i].Bounds.Clamp(r.home)
	}
	// The difference of two rolls favours places near home.
	offset := func() int32 { return r.dice.Int32N(strollRange) - r.dice.Int32N(strollRange) }
	if goal := r.home.Add(client.Point{X: offset(), Y: offset()}); ground.Fits(goal, r.Self().Radius) {
		if err := r.WalkTo(ctx, goal); err != nil {
			return err
		}
	}
	if r.dice.IntN(activitiesPerRemark) == 0 {
		return r.Say(ctx, remarks[r.dice.IntN(len(remarks))])
	}
	return nil
}
