package content

import (
	"slices"
	"strings"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

// zoneGuide is what a client needs to know of a zone that it is not in.
type zoneGuide struct {
	Exits  []string       `json:"exits"`
	Givers []string       `json:"givers"` // In lower case.
	Mobs   map[string]int `json:"mobs"`
	// Names are those of its objects that quests lead to.
	Names []string `json:"names,omitempty"`
}

// describeGuide tells clients where quest givers, goals and mobs are, so that they can
// lead a player there and warn of danger without fetching every map.
func describeGuide(w *World, into map[string]any) {
	var quests []*script.Quest
	if w.Scripts != nil {
		quests = w.Scripts.Quests
	}
	givers, named, drops := map[string]bool{}, map[string]bool{}, map[string][]string{}
	for _, q := range quests {
		givers[strings.ToLower(q.Giver)] = q.Giver != ""
		for _, location := range q.Locations() {
			named[location] = true
		}
		for _, goal := range q.Goals {
			if goal.Kind == "collect" && drops[goal.Subject] == nil {
				drops[goal.Subject] = w.mobsDropping(goal.Subject)
			}
		}
	}
	zones := make(map[string]zoneGuide, len(w.Maps))
	for _, m := range w.Maps {
		guide := w.guideTo(m, givers)
		if len(named) > 0 {
			guide.Names = slices.DeleteFunc(objectNames(m), func(name string) bool { return !named[name] && !named[strings.ToLower(m.Name)+"/"+name] })
		}
		zones[m.Name] = guide
	}
	into["guide"] = map[string]any{"zones": zones, "drops": drops}
}

func (w *World) guideTo(m *Map, givers map[string]bool) zoneGuide {
	guide := zoneGuide{Exits: []string{}, Givers: []string{}, Mobs: map[string]int{}}
	for _, link := range m.Links {
		if w.Map(link.Target) != nil && !slices.Contains(guide.Exits, link.Target) {
			guide.Exits = append(guide.Exits, link.Target)
		}
	}
	addGiver := func(name string) {
		if givers[name] && !slices.Contains(guide.Givers, name) {
			guide.Givers = append(guide.Givers, name)
		}
	}
	for _, f := range w.Fixtures[m.Name] {
		addGiver(strings.ToLower(f.Name))
	}
	for _, e := range w.PlacedEntities[m.Name] {
		addGiver(e.Kind.ID)
	}
	for _, spawn := range w.Spawns[m.Name] {
		if spawn.Count > 0 {
			guide.Mobs[spawn.Mob.ID] += spawn.Count
		}
	}
	return guide
}

// objectNames returns the names by which a quest can lead to a map's objects, sorted and in lower case.
func objectNames(m *Map) []string {
	names := map[string]bool{}
	for _, o := range m.Objects {
		switch o.Class {
		case "": // Clients do not get it.
			continue
		case "spawn":
			names[strings.ToLower(o.Props.String("mob"))] = true
		case EntityClass:
			names[strings.ToLower(o.Props.String("kind"))] = true
		}
		names[strings.ToLower(o.Name)] = true
	}
	delete(names, "")
	return idsOf(names)
}

func (w *World) mobsDropping(item string) []string {
	ids := []string{}
	for _, mob := range w.Mobs {
		if slices.ContainsFunc(mob.Drops, func(d rules.Drop) bool { return d.Item == item }) {
			ids = append(ids, mob.ID)
		}
	}
	return ids
}
