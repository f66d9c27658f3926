package main

import "math"

// A site is a disc that holds a camp or a quest. No wild pack lives in it.
type site struct{ x, y, radius float64 }

// claim keeps wild packs away from a site, and takes the trees and rocks off its middle.
func (w *wilds) claim(x, y, radius, cleared float64) {
	w.sites = append(w.sites, site{x, y, radius})
	w.fell(disc(x, y, cleared, cleared))
}

// fell removes what was scattered in a region.
func (w *wilds) fell(where region) {
	for cell := range w.scattered {
		if where(float64(cell.X), float64(cell.Y)) {
			w.put(fringeLayer, cell.X, cell.Y, "")
			w.put(collisionLayer, cell.X, cell.Y, "")
			delete(w.scattered, cell)
		}
	}
}

// ground has a quest's mobs, few enough and far enough apart to be fought one or two at a time.
func (w *wilds) ground(name, mob string, count int, x, y float64) {
	const width, height, respawn = 16, 12, 75
	w.claim(x, y, 14, 5.5)
	w.area("spawn", name, x-width/2, y-height/2, width, height, property{"mob", mob}, property{"count", count}, property{"respawn", respawn})
}

// lair has a named foe, with room to dodge.
func (w *wilds) lair(mob string, x, y float64) {
	w.claim(x, y, 16, 7)
	w.spawn(mob, 1, 60, x, y, 0, 0)
	w.glow(x, y, 18, 16, rgb(0x706848)) // So that its marks on the ground show at night.
}

func (w *wilds) prop(kind, name string, x, y float64) {
	w.claim(x, y, 6, 2.5)
	w.entity(kind, name, x, y)
}

// nodes places gathering nodes of a kind at x, y pairs.
func (w *wilds) nodes(kind string, at ...float64) {
	for i := 0; i < len(at); i += 2 {
		w.fell(disc(at[i], at[i+1], 2.5, 2.5))
		w.entity(kind, "", at[i], at[i+1])
	}
}

// waystone adds a stone to travel from, and the place to travel to. scripts/story/waystones.star lists them.
func (w *wilds) waystone(place, name string, x, y float64) {
	w.prop("waystone", "Waystone: "+name, x, y)
	w.point("place", place, x, y+1.2)
	w.glow(x, y-0.5, 5, 5, rgb(0x9060ff))
}

// camp lays out tents, a fire and a merchant round a point. The quest giver and the stones are the caller's.
func (w *wilds) camp(name string, col, row int, merchant, look string) {
	x, y := float64(col), float64(row)
	w.claim(x, y, 19, 8.5)
	w.trodden = append(w.trodden, disc(x+0.5, y, 6, 4).rough(2, 2))
	w.point("label", name, x+0.5, y-5.5)
	w.standWide("tent", col-4, row-3)
	w.standWide("stall", col+4, row-3)
	w.stand("campfire", col, row)
	w.stand("crates", col+6, row-2)
	w.stand("barrel", col-6, row-2)
	w.stand("lamp", col-6, row+2, col+6, row+2)
	w.point("merchant", merchant, x+4.5, y-1.4, property{"shop", "camp"}, property{"look", look})
}

// mouth is the way into a dungeon, with the place to which the way out leads.
func (w *wilds) mouth(zone, title string, col, row int) {
	x, y := float64(col), float64(row)
	w.claim(x+2, y+3, 19, 8)
	w.arch(zone+"-mouth", col, row)
	w.block(col, row-2, 4, 2)
	w.stand("brazier", col-1, row+1, col+4, row+1)
	w.link(title, x, y, zone, "entrance", "north")
	w.point("place", zone+"-mouth", x+2, y+3.5)
	w.point("label", title, x+2, y-3.6)
}

func (w *wilds) layGreenwood() {
	w.camp("Foresters' Camp", 158, 67, "Pedlar Quill", "skin-tan,trousers,tunic-brown,hair-short-red,cap")
	w.trodden = append(w.trodden, trail(1, 150, 60, 153, 67))
	w.npc("Ranger Wren", 156.5, 66.5, "skin-light,trousers,tunic-green,hair-long-red,long-bow")
	w.entity("pim-in-camp", "", 159.8, 68.3)
	w.point("bind", "Foresters' stone", 155.5, 70)
	w.waystone("foresters-camp", "Foresters' Camp", 161.5, 70)
	w.ground("wallows", "boar", 5, 190, 60)
	w.ground("wallows", "boar", 5, 196, 34)
	w.lair("old-tusker", 212, 26)
	w.ground("poacher", "poacher", 5, 236, 38)
	w.ground("poacher", "poacher", 5, 243, 62)
	w.prop("snare", "Snare by the road", 229, 42)
	w.prop("snare", "Snare by the lake", 240, 68)
	w.prop("snare", "Snare with a fox", 266, 58)
	w.ground("hollow", "wood-spider", 5, 112, 68)
	w.ground("hollow", "wood-spider", 5, 92, 68)
	w.lair("weaver", 76, 72)
	w.prop("cocoon", "Still cocoon", 116, 73)
	w.prop("cocoon", "Lumpy cocoon", 100, 62)
	w.prop("cocoon", "Talking cocoon", 85, 72)
	w.point("label", "Spider Hollow", 102, 68)
	w.sow(disc(101, 68, 22, 9), 0.12, []string{"cobweb"}, w.lay)
	w.point("label", "Magpie's Fort", 128, 24.5)
	w.ground("outworks", "cutthroat", 5, 118, 46)
	w.ground("outworks", "cutthroat", 4, 108, 30)
	w.claim(128, 31, 16, 0)
	w.spawn("magpie", 1, 40, 132.5, 31, 0, 0)
	w.entity("magpie-beaten", "", 130.5, 33)
	w.ground("acolyte", "acolyte", 5, 68, 50)
	w.ground("acolyte", "acolyte", 4, 46, 42)
	w.lair("brother-cinder", 38, 58)
	w.stand("campfire", 36, 57)
	w.prop("bell", "The Dawn Bell", 50, 54.5)
	w.nodes("iron-vein", 143, 22, 160, 38, 170, 60, 138, 66, 184, 44, 108, 40)
	w.nodes("mint-patch", 155, 18, 144, 34, 165, 74, 178, 56, 126, 60, 210, 50)
	w.nodes("ash-log", 157, 48, 141, 54, 200, 58, 120, 52, 222, 40, 80, 48)
}

func (w *wilds) layMidlands() {
	for i, stop := range [][2]float64{{146, 78}, {140, 108}, {146, 130}} {
		w.claim(stop[0], stop[1], 15, 7)
		w.scriptedSpawn(variantName("ambush", i+1), "cutthroat", stop[0]-2, stop[1]-2, 4, 4)
	}
	w.claim(150, 150, 20, 0)
	w.camp("The Crossroads", 160, 156, "Mother Dill", "skin-dark,trousers,apron,hair-long-brown")
	w.npc("Bellkeeper Anselm", 158.5, 155.5, "skin-light,trousers,robe,hair-long-blond,staff")
	w.entity("pim-at-crossroads", "", 157.5, 158.3)
	w.waystone("crossroads-camp", "The Crossroads", 163.5, 159)
	w.point("label", "The Mirefen", 214, 146)
	w.ground("mire", "mire-toad", 5, 200, 152)
	w.ground("mire", "mire-toad", 5, 222, 156)
	w.ground("mire", "mire-toad", 4, 226, 128)
	w.prop("satchel", "Courier's satchel", 233, 162)
	w.lair("old-gullet", 250, 174)
	w.prop("bell", "The Noon Bell", 270, 154.5)
	w.point("label", "Lantern Meadow", 178, 122)
	w.claim(178, 122, 16, 7)
	w.glow(178, 122, 20, 16, rgb(0x386888))
	w.scriptedSpawn("lantern-meadow", "wisp", 171, 117, 14, 10)
	w.area("trigger", "meadow-edge", 170, 116, 16, 12)
	w.nodes("moonleaf-patch", 168, 128, 186, 116, 190, 132, 172, 140, 208, 164, 236, 140, 128, 128, 74, 60)
	w.nodes("silver-vein", 134, 140, 120, 160, 96, 168, 180, 166, 246, 146, 52, 152, 250, 40, 60, 70)

	w.point("label", "The Choir Stones", 106, 131)
	w.claim(106, 136, 10, 6)
	w.paved = append(w.paved, disc(106, 136, 4.4, 3.6))
	for i, beast := range []string{"fox", "lark", "hare", "owl"} {
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 2)
		w.entity(beast+"-stone", "", 106+3.4*cos, 136+2.8*sin)
	}
	w.ground("downs", "wight", 5, 118, 124)
	w.ground("downs", "wight", 5, 92, 140)
	w.lair("conductor", 122, 142)
	w.ground("diggings", "grave-robber", 5, 24, 102)
	w.ground("diggings", "grave-robber", 5, 50, 96)
	w.prop("cairn", "The minstrel's cairn", 12, 92)
	w.prop("cairn", "The cook's cairn", 38, 88)
	w.prop("cairn", "A very small cairn", 60, 108)
	w.mouth("barrow", "The King's Barrow", 34, 120)
	w.trodden = append(w.trodden, trail(1, 36, 121, 37, 130, 42, 143))
	w.stand("headstone", 31, 122, 41, 121, 30, 125)
	w.npc("The Doorkeeper", 39, 123.5, "skin-light,trousers,chain-mail,helmet,sword")
	w.point("bind", "Barrow stone", 32.5, 127)
	w.waystone("barrow-door", "The King's Barrow", 40.5, 127)
}

func (w *wilds) layHighlands() {
	w.camp("Yeva's Foundry", 153, 205, "Tinker Bram", "skin-light,trousers,leather-armour,hair-short-brown,hammer")
	w.npc("Founder Yeva", 151.5, 204.5, "skin-dark,trousers,apron,hair-short-black,hammer")
	w.entity("anvil", "", 155.3, 205.5)
	w.point("bind", "Foundry stone", 150.5, 208)
	w.waystone("foundry", "Yeva's Foundry", 156.5, 208)
	w.point("label", "The Old Quarry", 110, 203)
	w.ground("quarry", "crag-golem", 5, 118, 200)
	w.ground("quarry", "crag-golem", 5, 100, 208)
	w.lair("foreman", 102, 188)
	w.nodes("storm-vein", 128, 192, 110, 194, 92, 200, 108, 216, 126, 210, 84, 226, 66, 258, 176, 244)
	w.ground("crags", "crag-wolf", 5, 132, 236)
	w.ground("crags", "crag-wolf", 5, 174, 236)
	w.lair("whitemane", 114, 240)
	w.nodes("ironwood-log", 140, 228, 126, 242, 182, 228, 168, 246, 186, 208, 90, 250, 142, 184)
	w.ground("roosts", "stormwing", 5, 88, 240)
	w.ground("roosts", "stormwing", 5, 70, 232)
	w.lair("matriarch", 78, 260)
	w.point("label", "The Roc's Nest", 34, 224)
	w.claim(34, 230, 24, 11)
	w.trodden = append(w.trodden, disc(34, 230, 6, 5).rough(2, 2))
	w.point("place", "roc-nest", 34, 230)
	w.scriptedSpawn("roc-nest", "storm-roc", 34, 230, 0, 0)
	w.glow(34, 230, 30, 28, rgb(0x989870)) // So that the roc's marks on the ground show at night.
	w.claim(52, 230, 8, 4)
	w.paved = append(w.paved, disc(52, 230, 2.2, 2))
	w.stand("column", 50, 227, 53, 227)
	w.area("trigger", "overlook", 49.5, 228, 5, 4, property{"view_x", 34 * mapTile}, property{"view_y", 230 * mapTile})
	w.point("label", "Raiders' Camp", 182, 277)
	w.claim(182, 282, 10, 7)
	w.trodden = append(w.trodden, disc(182, 282, 5, 3).rough(2, 2))
	w.standWide("tent", 179, 280)
	w.standWide("tent", 185, 280)
	w.stand("campfire", 182, 282)
	w.prop("plunder", "Crate of rope", 177, 284)
	w.prop("plunder", "Crate of tools", 187, 284)
	w.ground("raiders", "moor-raider", 5, 182, 262)
	w.ground("raiders", "moor-raider", 5, 180, 283)
	w.claim(150, 270, 22, 10)
	w.prop("bell", "The Dusk Bell", 150, 264.5)
	w.entity("furnace", "", 152, 271)
}

func (w *wilds) layAshlands() {
	w.camp("Ashwatch", 205, 222, "Sutler Moss", "skin-tan,trousers,tunic-red,hair-long-black,hood")
	w.npc("Sergeant Dunn", 203.5, 221.5, "skin-tan,trousers,chain-mail,helmet,iron-sword")
	w.point("bind", "Ashwatch stone", 202.5, 225)
	w.waystone("ashwatch", "Ashwatch", 208.5, 225)
	w.ground("kennels", "ash-hound", 5, 238, 228)
	w.ground("kennels", "ash-hound", 5, 228, 252)
	w.lair("kennelmaster", 254, 217)
	w.ground("flows", "magma-slime", 5, 210, 264)
	w.ground("flows", "magma-slime", 5, 224, 280)
	w.ground("cultist", "cultist", 4, 252, 240)
	w.ground("cultist", "cultist", 4, 248, 270)
	w.ground("cultist", "cultist", 4, 276, 250)
	for _, pyre := range []struct {
		name string
		x, y float64
	}{{"North pyre", 258, 234}, {"East pyre", 284, 252}, {"South pyre", 244, 277}} {
		w.prop("pyre", pyre.name, pyre.x, pyre.y)
		w.glow(pyre.x, pyre.y, 7, 7, fireLight)
	}
	w.lair("herald", 278, 220)
	w.paved = append(w.paved, disc(278, 220, 5, 4))
	w.stand("pillar", 273, 216, 282, 216, 273, 223, 282, 223)
	w.point("label", "The Herald's Dais", 278, 214)
	w.mouth("caldera", "The Caldera", 276, 278)
	w.trodden = append(w.trodden, trail(1, 262, 259, 268, 274, 272, 283, 278, 282))
	w.point("bind", "Caldera stone", 274.5, 285)
	w.waystone("caldera-rim", "The Caldera", 281.5, 285)
	w.nodes("ember-vein", 246, 220, 218, 246, 236, 268, 266, 238, 288, 238, 256, 284, 204, 276)
	w.nodes("firebloom-patch", 224, 220, 216, 256, 232, 240, 218, 272, 268, 264, 200, 252, 234, 286)
}
