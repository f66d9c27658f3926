//go:build godot

package tests_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/worlds"
)

const stageScript = `
quest("rats", title = "[b]Rats[/b]", giver = "Elder", kill = {"rat": 1}, reward = {"coins": 7})
hint("welcome", "Press {B} for the bag.")

def elder(p):
    if p.quest("rats") == "ready":
        p.complete_quest("rats")
        return
    p.say("[b]Well?[/b]", choice("Work", work), choice("Count", count))

def work(p):
    p.start_quest("rats")

def count(p):
    p.ask_number("How many?", 1, 9, give_apples)

def give_apples(p, count):
    p.give("apple", count)

PICTURE = ui.image("art/bush.png", "A bush")

def send(p, form):
    if form["note"] == "rude":
        p.refuse("Be polite.")
    p.send("sent", {"note": form["note"], "letter": form["letter"], "count": form["count"]})

def pay(p, form):
    p.take("coins", 1)

def everything(p, form):
    tabs = ui.tabs("tab", {"a": "First", "b": "Second"})
    return ui.window(
        "[i]All[/i]",
        [ui.text("Apples: %d" % p.count("apple"), style = "good")] if p.count("apple") > 10 else [],
        tabs,
        ui.row(ui.input("note", "Note", send), ui.number("count", "Count", 1, 9), ui.button("Send", send, style = "primary")),
        ui.input("letter", "Letter", lines = 3, length = 20),
        ui.select("colour", "Colour", {"r": "Red", "g": "Green"}),
        ui.text("Chosen: %s %s" % (form["tab"], form.get("colour", "r"))),
        ui.column(PICTURE, ui.progress(3, 4), ui.item("apple", count = 5, text = "[b]Five[/b]")),
        ui.grid(p, name = "picked", label = "Bag"),
        ui.row(ui.button("Pay", pay), ui.button("Burn", pay, confirm = "Really?"), ui.button("Never", pay, enabled = False)),
        ui.list([ui.text("Line %d" % i) for i in range(5)], size = 2),
    )

def turn(e, p):
    e.set_pose("bare")

on("talk", elder, "Elder")
on("interact", turn, "bush")
menu("Everything", everything, key = "K")
on("enter", lambda p: p.show_hint("welcome"))
on("enter", lambda p: p.say("Greetings.") if p.name == "Greeted" else None)
on("command", lambda p, text: p.give("apple", 1), "apple")
on("command", lambda p, text: p.body.damage(100000), "die")
on("command", lambda p, text: p.body.damage(50), "hurt")
on("command", lambda p, text: p.set_look(mount = "rat" if text else None), "ride")
on("command", lambda p, text: p.show(effect = "fire"), "cue")
on("command", lambda p, text: p.look_at(p.x + 500, p.y, 60), "look")
on("command", lambda p, text: p.teleport("meadow", x = int(text), y = int(text)), "meadow")
`

// The start is at 240,240, and all else is a few steps from there.
const stageObjects = `<object id="1" type="start" x="240" y="240"/>
	<object id="2" type="npc" name="Elder" x="170" y="170"/>
	<object id="3" type="merchant" name="Odo" x="310" y="170"><properties><property name="shop" value="stall"/></properties></object>
	<object id="4" type="smith" name="Bren" x="380" y="170"><properties><property name="recipes" value="book"/></properties></object>
	<object id="5" type="spawn" x="310" y="310"><properties><property name="mob" value="rat"/></properties></object>
	<object id="6" type="door" x="384" y="240" width="96" height="48"/>
	<object id="7" type="entity" x="170" y="310"><properties><property name="kind" value="bush"/></properties></object>
	<object id="8" type="link" x="240" y="384" width="48" height="48"><properties><property name="target" value="cave"/><property name="trigger" value="click"/></properties></object>
	<object id="9" type="light" x="240" y="240"/>
	<object id="10" type="warehouse" name="Kay" x="100" y="240"/>`

// patchwork returns a PNG that no flip or turn leaves the same, with some transparent pixels.
func patchwork(t *testing.T, width, height int) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if (x/5+y/7)%4 != 3 {
				picture.SetNRGBA(x, y, color.NRGBA{R: uint8(x * 37), G: uint8(y * 53), B: uint8(x / 4 * 60), A: 255})
			}
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

// stageMap has ground, which is animated, and a row of trees among the characters in its seventh row.
func stageMap(side int, properties, objects string) string {
	trees := strings.Repeat("0,", 6*side) + strings.Repeat("2,", side) + strings.Repeat("0,", side*side-7*side-1) + "0"
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="48" tileheight="48"><properties>%s</properties>
		<tileset firstgid="1" name="t" tilewidth="48" tileheight="48" tilecount="2" columns="2"><image source="../art/tiles.png" width="96" height="48"/>
		<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>
		<layer name="Ground" width="%[1]d" height="%[1]d"><data encoding="csv">1%[3]s</data></layer>
		<layer name="Fringe" width="%[1]d" height="%[1]d"><data encoding="csv">%[4]s</data></layer>
		<objectgroup>%[5]s</objectgroup></map>`, side, properties, strings.Repeat(",1", side*side-1), trees, objects)
}

// stageWorld has one of everything that the view and the demo show. Its meadow comes in parts.
func stageWorld(t *testing.T, name string) *content.World {
	t.Helper()
	const start, meadowSide = `<object id="1" type="start" x="120" y="120"/>`, 240
	var places strings.Builder
	for i := range 6400 {
		fmt.Fprintf(&places, `<object id="%d" type="place" name="at-%[1]d" x="%d" y="%d"/>`, i+2, 24+i%80*144, 24+i/80*144)
	}
	world, err := content.LoadWith(contenttest.Files{
		"world.toml":      fmt.Sprintf("name = %q\nstart_zones = [\"stage\"]\n[items]\non_death = \"nothing\"", name),
		"maps/stage.tmx":  stageMap(50, `<property name="light" value="#8080c0"/><property name="weather" value="rain"/>`, stageObjects),
		"maps/cave.tmx":   stageMap(8, "", start),
		"maps/meadow.tmx": stageMap(meadowSide, "", start+places.String()),
		"art/tiles.png":   patchwork(t, 96, 48),
		"art/bush.png":    patchwork(t, 16, 16),
		"art/stump.png":   patchwork(t, 16, 9),
		"art/rat.png":     patchwork(t, 14*16, 4*16),
		"data/items.toml": `item = [{ id = "apple", name = "Apple", icon = "art/bush.png", stack = 99, value = 1, restores = { health = 5 } },
			{ id = "stick", name = "Stick", slot = "weapon", stats = { power = 2 } }, { id = "pie", name = "Pie" }]`,
		"data/kits.toml":    `kit = [{ items = [{ item = "coins", count = 100 }, { item = "apple", count = 10 }] }]`,
		"data/shops.toml":   `shop = [{ id = "stall", wares = [{ item = "stick", price = 5 }] }]`,
		"data/recipes.toml": `recipe = [{ id = "pie", book = "book", takes = [{ item = "apple", count = 2 }], makes = [{ item = "pie" }] }]`,
		"data/loot.toml":    `loot = [{ id = "rat", drops = [{ item = "coins", min = 3, max = 3 }] }]`,
		"data/abilities.toml": `ability = [
			{ id = "poke", range = 48, cooldown = 0.25, damage = { base = 10 } },
			{ id = "spear", target = "direction", range = 300, projectile = { speed = 300 }, damage = { base = 1 } },
			{ id = "quake", target = "point", range = 300, radius = 48, cast = 1, damage = { base = 1 } },
		]`,
		"data/classes.toml":  `class = [{ id = "hero", stats = { health = 100 }, abilities = ["poke", "spear", "quake"] }]`,
		"data/mobs.toml":     `mob = [{ id = "rat", name = "Rat", sheet = "art/rat.png", speed = 0, stats = { health = 25 }, loot = "rat" }]`,
		"data/entities.toml": `entity = [{ id = "bush", name = "Bush", image = "art/bush.png", usable = true, states.bare = { image = "art/stump.png" } }]`,
		"scripts/stage.star": stageScript,
	}.FS(), worlds.Defaults(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return world
}
