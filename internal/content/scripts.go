package content

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/overworld-mmo/overworld/internal/content/textfile"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

const (
	// maxScriptBytes and maxScripts bound the time that loading takes. More is refused.
	maxScriptBytes = 256 << 10
	maxScripts     = 1000
)

// Scripting is a world's own behaviour. It never comes from the defaults.
type Scripting struct {
	Scripts *script.Program // Nil for a world without any.
	Windows []string        // Paths among the assets.

	windowsSum uint32 // Tells a browser when they have changed.
}

// filesIn lists the files with the given extensions in a folder and its subfolders, except hidden ones.
func filesIn(files fs.FS, folder string, endings ...string) (names []string, err error) {
	parent := path.Dir(folder)
	entries, err := fs.ReadDir(files, parent)
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), path.Base(folder)) })
	if i < 0 {
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return nil, err
	}
	seen := 0
	err = fs.WalkDir(files, path.Join(parent, entries[i].Name()), func(name string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil:
			return err
		case seen > maxFolderEntries:
			return fmt.Errorf("%s: the folder has more than %d files", folder, maxFolderEntries)
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir() && slices.Contains(endings, strings.ToLower(path.Ext(name))):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// ReadScripts returns the Starlark files of one of a world's folders, by path.
func ReadScripts(files fs.FS, folder string) (map[string][]byte, error) {
	names, err := filesIn(files, folder, ".star")
	if len(names) > maxScripts {
		return nil, &fs.PathError{Op: "read", Path: folder, Err: errors.New("it has more than 1,000 scripts")}
	}
	sources := map[string][]byte{}
	for _, name := range names {
		text, readErr := textfile.ReadText(files, name, maxScriptBytes)
		sources[name], err = text, errors.Join(err, readErr)
	}
	return sources, err
}

func loadScripts(l *loader) {
	loadWindows(l)
	sources, err := l.world.ReadAllScripts(l.files, script.Folder)
	if err != nil {
		l.problems = append(l.problems, err)
	}
	if err != nil || len(sources) == 0 {
		return
	}
	loading := true
	defer func() { loading = false }()
	hint := func(name string, known []string) string {
		if loading && !l.mayHint() {
			return ""
		}
		return didYouMean(name, known)
	}
	program, mistakes := script.Compile(sources, script.World{
		Items: l.world.Items, Slots: l.world.ItemRules.Slots, ClassAbilities: l.world.classAbilities(), Calendar: l.world.Time.Calendar,
		Entities: l.world.entityTypes(), Names: l.scriptNames(), Unread: l.unreadKinds(), Hint: hint, Packages: l.world.ScriptPackages(),
		PublishImage: func(source, path string) string {
			return l.publishImageOrCell(source, asset{files: l.filesAt(source), path: path})
		},
	})
	l.world.Scripts, l.world.Overrides = program, append(l.world.Overrides, program.Overrides...)
	canRun := len(mistakes) == 0 || mistakes[0].LeftOut
	if r := &l.world.CombatRules; canRun && program.Handles(script.Level, "") && r.MaxLevel <= maxLevel {
		var mistake *script.Mistake
		if r.table, mistake = program.Levels(r.MaxLevel); mistake != nil {
			mistakes = append(mistakes, mistake)
		}
	}
	for _, m := range mistakes {
		if m.LeftOut {
			l.flawf(m.Source, "%s", m.Message)
		} else {
			l.errorf(m.Source, "%s", m.Detail())
		}
	}
	if len(mistakes) == 0 { // Otherwise the lint would not know the quests of a file that failed.
		for _, m := range program.Lint(sources) {
			l.flawf(m.Source, "%s", m.Message)
		}
	}
}

// unreadKinds returns the kinds of name whose list may be incomplete, because a file failed to load.
func (l *loader) unreadKinds() map[script.Kind]bool {
	lacksMap := slices.ContainsFunc(idsOf(l.unreadable), func(name string) bool { return strings.HasPrefix(name, "maps/") })
	lacksObjects, lacksEntities := lacksMap || l.unreadable["data/objects.toml"], l.unreadable[entitiesFile]
	return map[script.Kind]bool{
		script.EntityKind: lacksEntities, script.AreaOrEntityKind: lacksEntities || lacksObjects || l.unreadable["data/mobs.toml"],
		script.ItemKind: l.unreadable["data/items.toml"], script.AbilityKind: l.unreadable["data/abilities.toml"],
		script.MobKind: l.unreadable["data/mobs.toml"], script.AreaKind: lacksObjects || l.unreadable["data/mobs.toml"],
		script.ZoneKind: lacksMap, script.PlaceKind: lacksObjects, script.DoorKind: lacksObjects, script.NPCKind: lacksObjects || lacksEntities,
		script.InstancedKind: lacksMap, script.ZoneAreaKind: lacksObjects || l.unreadable["data/mobs.toml"], script.EffectKind: l.unreadable[effectsFile],
		script.LocationKind: lacksObjects, script.TriggerKind: lacksObjects, script.ClassKind: l.unreadable["data/classes.toml"], script.LayerKind: l.unreadable["data/wardrobe.toml"],
		script.AnimationKind: lacksEntities || l.unreadable["data/mobs.toml"] || l.unreadable["data/wardrobe.toml"] || l.unreadable[layoutsFile],
	}
}

// scriptNames returns the names that scripts may use. It includes objects that were skipped for errors, so that
// scripts which name them are not reported too.
func (l *loader) scriptNames() map[script.Kind][]string {
	names := l.world.names()
	if len(l.problems) == 0 {
		return names
	}
	for _, m := range l.world.Maps {
		for _, o := range m.Objects {
			switch name := strings.ToLower(o.Name); {
			case o.Class == "spawn":
				names[script.AreaKind] = append(names[script.AreaKind], name, strings.ToLower(o.Props.String("mob")))
			case o.Class == "door":
				names[script.DoorKind] = append(names[script.DoorKind], name)
			case slices.Contains(fixtureClasses, o.Class):
				names[script.NPCKind] = append(names[script.NPCKind], name)
			}
		}
	}
	return names
}

func (w *World) names() map[script.Kind][]string {
	names := map[script.Kind][]string{
		script.ItemKind:      slices.Sorted(maps.Keys(w.Items)),
		script.MobKind:       slices.Sorted(maps.Keys(w.mobs)),
		script.AbilityKind:   slices.Sorted(maps.Keys(w.abilities)),
		script.EffectKind:    slices.Sorted(maps.Keys(w.effects)),
		script.ClassKind:     slices.Sorted(maps.Keys(w.classes)),
		script.LayerKind:     slices.Sorted(maps.Keys(w.Wardrobe.byID)),
		script.StatKind:      append(slices.DeleteFunc(slices.Clone(w.StatNames), func(name string) bool { return name == "level" }), script.SpeedBonus),
		script.VisualKind:    script.Visuals,
		script.AnimationKind: w.Wardrobe.animationNames(),
		script.SoundKind:     slices.Concat(slices.Sorted(maps.Keys(w.sounds)), soundEvents),
	}
	add := func(kind script.Kind, name string) { names[kind] = append(names[kind], strings.ToLower(name)) }
	for _, m := range w.Maps {
		if add(script.ZoneKind, m.Name); m.Instanced {
			add(script.InstancedKind, m.Name)
		}
		add(script.LocationKind, m.Name)
		for _, name := range objectNames(m) {
			add(script.LocationKind, name)
			add(script.LocationKind, m.Name+"/"+name)
		}
		for _, o := range m.ObjectsOf("place") {
			add(script.PlaceKind, m.Name+"/"+o.Name)
		}
		for _, door := range w.Doors[m.Name] {
			add(script.DoorKind, door.Name)
		}
		for _, trigger := range w.Triggers[m.Name] {
			add(script.TriggerKind, trigger.Name)
		}
		for _, f := range w.Fixtures[m.Name] {
			add(script.NPCKind, f.Name)
		}
		for _, spawn := range w.Spawns[m.Name] {
			add(script.AreaKind, spawn.Name)
			add(script.AreaKind, spawn.Mob.ID)
			add(script.ZoneAreaKind, m.Name+"/"+spawn.Name)
			add(script.ZoneAreaKind, m.Name+"/"+spawn.Mob.ID)
		}
	}
	names[script.EntityKind] = idsOf(w.entities)
	names[script.NPCKind] = append(names[script.NPCKind], names[script.EntityKind]...)
	names[script.AreaOrEntityKind] = slices.Concat(names[script.AreaKind], names[script.EntityKind])
	return names
}

func (c *Combat) classAbilities() map[string][]string {
	ids := map[string][]string{}
	for _, class := range c.Classes {
		ids[class.ID] = describeEach(class.Abilities, func(a *Ability) string { return a.ID })
	}
	return ids
}

// AbilityNamed returns the ability with an id, or nil.
func (c *Combat) AbilityNamed(id string) *Ability { return c.abilities[id] }

func describeScripts(w *World, into map[string]any) {
	p := w.Scripts
	if p == nil {
		p = &script.Program{}
	}
	into["scripts"] = map[string]any{
		"talkers": p.Subjects(script.Talk), "commands": p.Subjects(script.Command), "usable": p.Subjects(script.Use),
		"quests": append([]*script.Quest{}, p.Quests...), "windows": append([]string{}, w.Windows...),
		"windows_version": w.windowsSum, "menus": append([]script.Menu{}, p.Menus...), "hints": append([]*script.Hint{}, p.Hints...),
	}
}
