package bots

import (
	"context"
	"time"
)

// leadOuting gathers a party for a look into the sample's lair, from the safe side of its gate.
func (r *resident) leadOuting(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, choreTimeout)
	defer cancel()
	if _, err := r.linkTo(ctx, lairZone); err != nil {
		return err
	}
	size, leader := 1, r.name
	for range 1 + r.dice.IntN(partySize-1) {
		guest, came := r.ask(ctx, func(ctx context.Context, guest *resident) error { return guest.comeAlong(ctx, leader) })
		if !came {
			continue
		}
		if err := r.Party().Invite(ctx, guest.GetName()); err != nil {
			return err
		}
		size++
	}
	if err := r.Until(ctx, func() bool { return size == 1 || len(r.Party().Roster().GetMembers()) == size }); err != nil {
		return err
	}
	if err := r.Say(ctx, "To the portal!"); err != nil {
		return err
	}
	return r.peekIntoLair(ctx)
}

func (r *resident) comeAlong(ctx context.Context, leader string) error {
	ctx, cancel := context.WithTimeout(ctx, choreTimeout)
	defer cancel()
	for {
		invitation, err := r.Party().Invitation(ctx)
		if err != nil {
			return err
		}
		if invitation.GetFrom() == leader {
			if err := r.Party().Accept(ctx, invitation.GetId()); err != nil {
				return err
			}
			return r.peekIntoLair(ctx)
		}
		if err := r.Party().Decline(ctx, invitation.GetId()); err != nil {
			return err
		}
	}
}

// peekIntoLair enters the lair and waits. Later activities go home and leave the party.
func (r *resident) peekIntoLair(ctx context.Context) error {
	if err := r.goTo(ctx, lairZone); err != nil {
		return err
	}
	return Pause(ctx, between(r.dice, 2*time.Second, 6*time.Second))
}
