package content

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/overworld-mmo/overworld/internal/sim/locale"
	"github.com/overworld-mmo/overworld/internal/sim/script"
)

// A describedText is a field of the world's description that players read.
type describedText struct {
	// In path, "*" is each member of a list or an object, and "kind=deed" passes only objects that have that value.
	path, note string
	isName     bool
}

var describedTexts = []describedText{
	{"name", "the world's name", false},
	{"zones.*.title", "zone", true},
	{"items.*.name", "item", false},
	{"items.*.description", "item's description", false},
	{"abilities.*.name", "ability", false},
	{"abilities.*.description", "ability's description", false},
	{"effects.*.name", "effect", false},
	{"classes.*.name", "class", false},
	{"classes.*.description", "class's description", false},
	{"mobs.*.name", "mob", true},
	{"entities.*.name", "entity", true},
	{"wardrobe.layers.*.name", "look", false},
	{"scripts.quests.*.title", "quest", false},
	{"scripts.quests.*.text", "quest's text", false},
	{"scripts.quests.*.goals.*.kind=deed.subject", "quest's goal", false},
	{"scripts.hints.*.text", "hint", false},
	{"scripts.hints.*.touch", "hint on a touch screen", false},
	{"scripts.menus.*.title", "menu", false},
}

// visit replaces each of the field's values in a plain description.
func (d describedText) visit(description map[string]any, replace func(string) string) {
	replaceAt(description, strings.Split(d.path, "."), replace)
}

func replaceAt(value any, path []string, replace func(string) string) any {
	if text, isText := value.(string); isText && len(path) == 0 {
		return replace(text)
	} else if len(path) == 0 {
		return value
	}
	list, _ := value.([]any)
	for i := range list {
		list[i] = replaceAt(list[i], path[1:], replace)
	}
	object, _ := value.(map[string]any)
	if key, wanted, isFilter := strings.Cut(path[0], "="); isFilter && object[key] == wanted {
		return replaceAt(value, path[1:], replace)
	}
	for _, key := range idsOf(object) {
		if path[0] == "*" || path[0] == key {
			object[key] = replaceAt(object[key], path[1:], replace)
		}
	}
	return value
}

// plainDescription returns the description as maps, lists and texts that the caller may change.
func (w *World) plainDescription() (description map[string]any) {
	data, _ := json.Marshal(w.Describe()) // Loading refuses the numbers that JSON cannot hold.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&description)
	return description
}

// pagingTexts are the buttons that the engine adds to windows.
var pagingTexts = []string{script.PreviousPage, script.NextPage}

// Texts returns all that can be translated: the texts of the world and its packages, the engine and the interface.
// It reads the world's files again to find their places.
func (w *World) Texts() []locale.Text {
	texts, literals := w.findTexts()
	places := w.placesOfValues()
	for i := range texts {
		t := &texts[i]
		if place := cmp.Or(places[t.ID], literals[t.ID]); t.Origin == locale.World && len(t.Notes) > 0 && place != "" && !slices.Contains(t.Places, place) {
			t.Places = append([]string{place}, t.Places...)
		} else if len(t.Places) == 0 { // It was made from an id or the name of a file.
			t.Places = []string{settingsFile + ":1"}
		}
	}
	return texts
}

// findTexts gives places only to the texts of scripts. It also returns those of the scripts' other literals.
func (w *World) findTexts() (texts []locale.Text, literals map[string]string) {
	add := func(text, note string, isName bool) {
		texts = append(texts, locale.Text{ID: text, Origin: locale.World, Notes: []string{note}, IsName: isName})
	}
	description := w.plainDescription()
	for _, field := range describedTexts {
		field.visit(description, func(text string) string {
			add(text, field.note, field.isName)
			return text
		})
	}
	for _, m := range w.Maps {
		w.addMapTexts(m, add)
	}
	for _, pkg := range w.Packages {
		for _, key := range idsOf(pkg.settings) {
			var value any
			_ = json.Unmarshal(pkg.settings[key], &value) // Loading has encoded it.
			addSettingTexts(key, value, add)
		}
	}
	if w.Scripts != nil {
		for _, quest := range w.Scripts.Quests {
			add(quest.Giver, "name", true)
			add(quest.HandIn, "name", true)
		}
	}
	scripted, literals := script.Texts(w.readSources(".star"))
	texts = slices.Concat(texts, scripted, locale.EngineTexts())
	for _, text := range pagingTexts {
		texts = append(texts, locale.Text{ID: text, Origin: locale.Engine, Notes: []string{"engine"}, Places: []string{"overworld/internal/sim/script/table_page.go:1"}})
	}
	for _, t := range interfaceTexts() {
		if own := w.Strings[t.key]; own != "" {
			add(own, "interface: "+t.key, false)
		} else {
			texts = append(texts, locale.Text{ID: t.text, Origin: locale.Interface, Notes: []string{"interface: " + t.key}, Places: []string{t.place}})
		}
	}
	return locale.Merge(texts), literals
}

func (w *World) addMapTexts(m *Map, add func(text, note string, isName bool)) {
	for _, fixture := range w.Fixtures[m.Name] {
		add(fixture.Name, "name", true)
	}
	for _, entity := range w.PlacedEntities[m.Name] {
		add(entity.Name, "name", true)
	}
	for _, door := range w.Doors[m.Name] {
		add(door.Name, "door", true)
	}
	for _, o := range m.Objects {
		if o.Class == "label" {
			add(o.Name, o.Class, true)
		}
		add(o.Props.String("text"), "text of an object", false)
	}
	for _, text := range m.scene.Texts {
		add(text.Text, "text on a map", false)
	}
}

// addSettingTexts adds the texts that a package's setting has under the usual keys, at any depth.
func addSettingTexts(key string, value any, add func(text, note string, isName bool)) {
	switch value := value.(type) {
	case string:
		if isName := key == "name" || key == "title"; isName || key == "text" || key == "description" {
			add(value, "setting: "+key, isName)
		}
	case []any:
		for _, member := range value {
			addSettingTexts(key, member, add)
		}
	case map[string]any:
		for _, key := range idsOf(value) {
			addSettingTexts(key, value[key], add)
		}
	}
}

// Untranslated returns the texts that each language lacks. A language without a PO file is not listed.
func (w *World) Untranslated() map[string][]locale.Text {
	var texts []locale.Text
	lacking := map[string][]locale.Text{}
	for i, tag := range w.Languages.Tags {
		c := w.Languages.Catalog(tag)
		if c == nil {
			continue
		} else if texts == nil {
			texts = w.Texts()
		}
		isEnglish := tag == "en" || strings.HasPrefix(tag, "en-")
		lacking[tag] = slices.DeleteFunc(slices.Clone(texts), func(t locale.Text) bool {
			return c.Has(t) || t.Origin == locale.World && i == 0 || t.Origin != locale.World && isEnglish
		})
	}
	return lacking
}
