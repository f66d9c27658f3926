package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/refusal"
)

const (
	// MaxAncestors ends a chain of entities that create entities.
	MaxAncestors = 8
	// createSteps is what creating an entity costs, which bounds how many one actor creates in a second.
	createSteps = 200
	// maxCompanions is how many entities can travel with one character.
	maxCompanions = 8
	// maxFirstState bounds the state that goes with the mail to a new entity.
	maxFirstState = maxTextBytes
)

// ForgetCompanion is the engine's own event for a player whose companion has been removed. Its subject is the kind.
const ForgetCompanion Event = "forget_companion"

var errCellFull = &refusal.Error{Code: "crowded", Message: "There is no room for another here."}

func init() {
	addToHosts(Member[*run]{"create(kind: str, x: int = None, y: int = None, state: dict = None)",
		"Creates an entity in this zone, where the host is unless a point is given. What a player creates belongs to that player, and what an entity creates belongs to that entity's owner.",
		(*run).create})
	playerClass.add(
		Member[*run]{"companions: list[str]", "The kinds of the entities that travel with it.", (*run).companions},
		Member[*run]{"dismiss(kind: str)", "Removes its companion of a kind, if it has one.", withName(EntityKind, (*run).dismiss)},
		Member[*run]{"reveal(kind: str, shown: bool = True)", "Lets the character see every entity of a private kind, or ends that. It is stored.", (*run).reveal},
	)
	for _, method := range []string{"create", "dismiss", "reveal"} {
		lintArgument(method, EntityKind)
	}
	engineCalls[ForgetCompanion] = func(r *run, call *Call) error {
		rec, err := r.record(CompanionKey(r.Player.ID, call.Subject))
		if err != nil || !rec.Entity.Removed && rec.Entity.Kind != "" { // It has been created again since.
			return err
		}
		return r.dismiss(call.Subject)
	}
}

func (r *run) create(args Args) (_ any, err error) {
	a, state := Action{Verb: Create, X: r.X, Y: r.Y}, starlark.NewDict(0)
	if err := args.Into(&a.Name, &a.X, &a.Y, &state); err != nil {
		return nil, err
	}
	a.Name, err = r.known(EntityKind, a.Name)
	if err = errors.Join(err, a.checkPoint(), r.pay(createSteps*bytesPerStep)); err != nil {
		return nil, err
	}
	encoded, err := r.encode(state, maxFirstState)
	if err != nil {
		return nil, fmt.Errorf("create: the state: %w", err)
	}
	entity, err := r.newEntity(&a)
	if err != nil {
		return nil, err
	}
	key, err := r.storeUnder(&entity)
	if err != nil {
		return nil, err
	}
	rec := &record{}
	if key != "" {
		if rec, err = r.record(key); err != nil {
			return nil, err
		}
	}
	entity.Life, a.Slot = rec.row.Version+1, entity.Slot
	if r.reset(rec, entity, encoded); key == "" {
		a.Row, err = json.Marshal(rec.document)
	}
	return nil, errors.Join(err, r.act(a))
}

func (r *run) newEntity(a *Action) (EntityRecord, error) {
	entity := EntityRecord{Kind: a.Name, X: a.X, Y: a.Y}
	switch {
	case r.Player != nil:
		entity.Owner = r.Player.ID
	case r.Entity != nil:
		parent, err := r.record(r.Key)
		if err != nil {
			return entity, err
		}
		if entity.Owner, entity.Ancestors = r.Entity.Owner, parent.Entity.Ancestors+1; entity.Ancestors > MaxAncestors {
			return entity, fmt.Errorf("entities have created entities %d times in a row, which is the limit", MaxAncestors)
		}
	case r.Area == nil:
		return entity, errors.New("the world is in no zone, so it cannot create; post to an area or an entity that does")
	}
	return entity, nil
}

// storeUnder lists a new entity where it can be found again, and returns the key of its row, or "" if it is not stored.
func (r *run) storeUnder(entity *EntityRecord) (key string, err error) {
	switch kind := r.world.Entities[entity.Kind]; {
	case kind.Travels && r.Player == nil:
		return "", fmt.Errorf("a %s travels with its owner, so only a player's script can create it", entity.Kind)
	case kind.Travels:
		own, err := r.record(r.Key)
		if err != nil {
			return "", err
		}
		if own.Companions = withMember(own.Companions, entity.Kind, true); len(r.livingKinds(own.Companions)) > maxCompanions {
			return "", fmt.Errorf("the character has %d companions already", maxCompanions)
		}
		return CompanionKey(r.Player.ID, entity.Kind), nil
	case kind.Stored && r.CellAt != nil:
		if entity.Slot, err = r.takeSlot(r.CellAt(Point{entity.X, entity.Y})); err != nil {
			return "", err
		}
		return entity.Slot.Key(r.Zone), nil
	}
	return "", nil
}

// livingKinds leaves out the companions whose kind a reload has removed, or no longer lets travel.
func (r *run) livingKinds(companions []string) []string {
	return slices.DeleteFunc(slices.Clone(companions), func(kind string) bool { return !r.world.Entities[kind].Travels })
}

func (r *run) companions(Args) (any, error) {
	own, err := r.record(r.Key)
	if err != nil {
		return nil, err
	}
	var kinds []starlark.Value
	for _, kind := range r.livingKinds(own.Companions) {
		kinds = append(kinds, starlark.String(kind))
	}
	return starlark.NewList(kinds), nil
}

func (r *run) dismiss(kind string) error {
	own, err := r.record(r.Key)
	if err == nil {
		own.Companions = withMember(own.Companions, kind, false)
	}
	return err
}

func (r *run) reveal(args Args) (_ any, err error) {
	kind, shown := "", true
	if err := args.Into(&kind, &shown); err != nil {
		return nil, err
	}
	if kind, err = r.known(EntityKind, kind); err != nil {
		return nil, err
	}
	if !r.world.Entities[kind].Private {
		return nil, errNotPrivate(kind)
	}
	own, err := r.record(r.Key)
	if err == nil {
		own.Revealed = withMember(own.Revealed, kind, shown)
	}
	return nil, err
}
