//go:build godot

package tests_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
)

// The wall has a door in its second row, and nothing leads into the cell at the bottom right.
const yardPicture = `
	.....#......
	............
	.....#......
	.....#......
	..#..#...###
	.....#...#..`

const yardScript = `
quest("rats", title = "Rats", giver = "Elder", kill = {"rat": 1}, reward = {"coins": 7})
hint("welcome", "Press {B} for the bag.")

def elder(p):
    if p.quest("rats") == "ready":
        p.complete_quest("rats")
    p.say("Well?", choice("Work", work), choice("Count", count), choice("Shop", shop))

def count(p):
    p.ask_number("How many?", 1, 9, give)

def give(p, n):
    p.give("apple", n)

def work(p):
    p.start_quest("rats")

def shop(p):
    p.open_shop({"apple": 3})

def send(p, form):
    p.send("noted", {"note": form["note"]})

def notes(p, form):
    return ui.window("Notes", ui.input("note", "Note"), ui.button("Send", send))

on("talk", elder, "Elder")
on("message", lambda p, data: p.send("rung", data["times"] + 1), "ring", fields = {"times": "int"})
menu("Notes", notes)
on("command", lambda p, text: p.show_hint("welcome"), "hint")
on("command", lambda p, text: p.body.push(p.x + 10, p.y, 300), "push")
on("command", lambda p, text: p.body.damage(100000), "die")
on("command", lambda p, text: p.body.damage(50), "hurt")
on("command", lambda p, text: p.teleport("cave", x = 72, y = 72), "cave")
on("command", lambda p, text: p.teleport("plain", x = 9200, y = 9100), "far")
on("command", lambda p, text: p.set_bonus("speed", 50), "haste")
on("command", lambda p, text: p.body.affect("dizzy"), "dizzy")
`

var yardFiles = contenttest.Files{
	"data/items.toml": `item = [{ id = "apple", name = "Apple", stack = 99, value = 1, restores = { health = 5 } }, { id = "stick", slot = "weapon" }]`,
	"data/kits.toml":  `kit = [{ items = [{ item = "coins", count = 100 }, { item = "apple", count = 10 }] }]`,
	"data/shops.toml": `shop = [{ id = "stall", wares = [{ item = "apple", price = 2 }, { item = "stick", price = 5 }] }]`,
	"data/abilities.toml": `ability = [
		{ id = "poke", range = 32, cooldown = 0.25, damage = { base = 10 } },
		{ id = "spear", target = "direction", range = 300, cooldown = 5, cast = 0.3, projectile = { speed = 500 }, damage = { base = 1 } },
		{ id = "gather", target = "self", teleport = { zone = "cave", place = "mouth" } },
		{ id = "brace", target = "self", effect = { duration = 30, stats = { armour = 5 } } },
		{ id = "ponder", target = "self", cast = 20, effect = { duration = 1, speed = 5 } },
	]`,
	"data/effects.toml": `effect = [{ id = "dizzy", duration = 30 }]`,
	"data/classes.toml": `class = [
		{ id = "hero", stats = { health = 100 }, abilities = ["poke", "spear"] },
		{ id = "guide", stats = { health = 100 }, abilities = ["poke", "gather", "brace", "ponder"] },
	]`,
	"data/mobs.toml":    `mob = [{ id = "rat", name = "Rat", speed = 0, stats = { health = 25 }, experience = 5 }]`,
	"scripts/yard.star": yardScript,
	"languages/de.po": `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "Apple"
msgstr "Apfel"

msgid "Rat"
msgstr "Ratte"

msgid "Well?"
msgstr "Nun?"
`,
}

// yardWorld has one of everything, within a short walk. Its name tells versions apart.
func yardWorld(t *testing.T, name string, more ...*content.Map) *content.World {
	t.Helper()
	files := contenttest.Files{"world.toml": fmt.Sprintf("name = %q\nstart_zones = [\"yard\"]\n[time]\nday_length = 1200\n[combat]\nlogout_delay = 2", name)}
	maps.Copy(files, yardFiles)
	yard := contenttest.Map(t, "yard", yardPicture,
		contenttest.Point("start", "", 3, 1),
		contenttest.Point("npc", "Elder", 1, 0),
		contenttest.Point("merchant", "Odo", 3, 3, "shop=stall"),
		contenttest.Point("tavern", "Inn", 4, 0),
		contenttest.Rect("door", "Gate", 5, 1, 1, 1),
		contenttest.Point("spawn", "", 4, 5, "mob=rat"),
		contenttest.Rect("link", "", 0, 5, 1, 1, "target=cave"))
	cave := contenttest.Map(t, "cave", contenttest.Field(5, 3),
		contenttest.Point("start", "", 1, 1), contenttest.Point("place", "mouth", 2, 1),
		contenttest.Rect("link", "", 4, 1, 1, 1, "target=yard", "trigger=click"))
	return contenttest.World(t, files, append(more, yard, cave)...)
}

// plain has so many objects that it comes in parts.
func plain(t *testing.T) *content.Map {
	t.Helper()
	const side = 320
	objects := []content.Object{contenttest.Point("start", "", 2, 2)}
	for y := int32(1); y < side; y += 4 {
		for x := int32(1); x < side; x += 4 {
			objects = append(objects, contenttest.Point("place", fmt.Sprintf("at-%d-%d", x, y), x, y))
		}
	}
	return contenttest.Map(t, "plain", contenttest.Field(side, side), objects...)
}
