package content

import (
	"strings"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// Class is what a player chooses to be.
type Class struct {
	Index       uint32           `toml:"-"`
	ID          string           `toml:"id"`
	Name        string           `toml:"name"`
	Description string           `toml:"description"`
	Outfit      []string         `toml:"outfit"` // Wardrobe layers, worn where no gear is.
	Stats       rules.Stats      `toml:"stats"`  // At level 1.
	PerLevel    rules.Stats      `toml:"per_level"`
	OwnStats    map[string]int32 `toml:"own_stats"`
	AbilityIDs  []string         `toml:"abilities"`
	Abilities   []*Ability       `toml:"-"`
}

// StatsAt returns the stats at a level, without gear or effects.
func (c *Class) StatsAt(level int32) rules.Stats { return c.Stats.AddTimes(c.PerLevel, level-1) }

// Class returns the class with an id, in any letter case, or nil.
func (c *Combat) Class(id string) *Class { return c.classes[strings.ToLower(id)] }

// ClassOrDefault is Class for a stored character, whose class may have been
// removed from the world since.
func (c *Combat) ClassOrDefault(id string) *Class {
	if class := c.Class(id); class != nil {
		return class
	}
	return c.Classes[0]
}

func loadClasses(l *loader) {
	var data struct{ Class []*Class }
	file := l.readData("data/classes.toml", &data)
	if file == nil || len(data.Class) == 0 {
		file = &dataFile{}
		data.Class = []*Class{{ID: "adventurer", Name: "Adventurer", Stats: rules.Stats{Health: 100}}}
	}
	l.world.Classes, l.world.classes = data.Class, map[string]*Class{}
	for i, c := range data.Class {
		e := entry{l, file, []any{"class", i}}
		identify(e, &c.ID, &c.Name, l.world.classes, c)
		e.checkBaseStats(c.Stats)
		e.checkOwnStats(c.OwnStats)
		e.checkLayers("outfit", c.Outfit...)
		e.in("per_level").checkStats(c.PerLevel, 0)
		c.Index, c.Abilities = uint32(i), e.findAbilities(c.AbilityIDs)
	}
}

func (c *Class) describe() map[string]any {
	return map[string]any{
		"id": c.ID, "name": c.Name, "description": c.Description, "stats": c.Stats,
		"per_level": c.PerLevel,
		"own_stats": c.OwnStats,
		"outfit":    append([]string{}, c.Outfit...),
		"abilities": describeEach(c.Abilities, func(a *Ability) uint32 { return a.Index }),
	}
}
