package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// LocationKind is the kind of what a quest can lead to: "zone", "name" or "zone/name".
const LocationKind Kind = "location"

// maxLocations bounds the search that a client makes for one goal.
const maxLocations = 64

// locate reads a quest's where, once its goals are known.
func (r *run) locate(q *Quest, where *starlark.Dict) (err error) {
	if where == nil {
		return nil
	}
	for key, value := range where.Entries() {
		subject, isText := starlark.AsString(key)
		if !isText {
			return fmt.Errorf("where: %s is not the name of a goal", key)
		}
		locations, unknown := r.locations(value)
		if err = errors.Join(err, unknown); !q.setLocations(subject, locations) {
			err = errors.Join(err, fmt.Errorf("where: %w", r.among("goal or giver", subject, q.subjects())))
		}
	}
	return err
}

// locations reads one location, or a list of them.
func (r *run) locations(value starlark.Value) (locations []string, err error) {
	list := []starlark.Value{value}
	if several, isList := value.(*starlark.List); isList {
		list = slices.Collect(several.Elements())
	}
	if err := inRange("the number of locations", int64(len(list)), 1, maxLocations); err != nil {
		return nil, err
	}
	for _, member := range list {
		text, isText := starlark.AsString(member)
		if !isText {
			return nil, fmt.Errorf(`where: %s is not a location, such as "zone/name"`, member)
		}
		location, unknown := r.known(LocationKind, text)
		locations, err = append(locations, location), errors.Join(err, unknown)
	}
	return locations, err
}

// setLocations reports whether the quest has such a subject.
func (q *Quest) setLocations(subject string, locations []string) (found bool) {
	for i := range q.Goals {
		if strings.EqualFold(q.Goals[i].Subject, subject) {
			q.Goals[i].Where, found = locations, true
		}
	}
	if subject != "" && (strings.EqualFold(subject, q.Giver) || strings.EqualFold(subject, q.HandIn)) {
		if q.Where == nil {
			q.Where = map[string][]string{}
		}
		q.Where[strings.ToLower(subject)], found = locations, true
	}
	return found
}

func (q *Quest) subjects() []string {
	subjects := slices.DeleteFunc([]string{q.Giver, q.HandIn}, func(name string) bool { return name == "" })
	for _, goal := range q.Goals {
		subjects = append(subjects, goal.Subject)
	}
	return subjects
}

// Locations returns all that the quest's where and hand_in name.
func (q *Quest) Locations() (all []string) {
	if q.HandIn != "" {
		all = append(all, strings.ToLower(q.HandIn))
	}
	for _, goal := range q.Goals {
		all = append(all, goal.Where...)
	}
	for _, locations := range q.Where {
		all = append(all, locations...)
	}
	return all
}
