package main

var wildflowers = []string{"daisies", "poppies", "bluebells", "pinks", "tufts", "tufts", "tufts", "pebbles"}

func townMap() *tilemap {
	m := newTilemap("town", 54, 40, "grass")
	m.light, m.weather = rgb(0xf2d6cc), "fireflies"
	pond := union(disc(43, 32.5, 5.6, 3), disc(46, 30.7, 3.5, 2.5))
	m.paint(meadowGround, patches(6, 0.4, 3), span(4, 5, 15, 13))
	m.paint(roadGround,
		trail(1.1, 27, 27, 27, 40), trail(1.1, 15, 25, 15, 34),
		trail(0.9, 20, 19, 13, 17, 9, 15, 9, 11), trail(0.9, 35, 19, 42, 17, 45, 15, 45, 13),
		span(12, 24, 20, 26), span(34, 24, 43, 26), disc(27, 7.5, 4.5, 3.2))
	m.paint(fieldGround, span(6, 34, 12, 36), span(17, 34, 21, 36))
	m.paint(pavedGround, disc(27, 22, 8.7, 6.4), span(18, 17, 37, 19), span(26, 8, 28, 17), disc(27, 7.5, 3.2, 2))
	m.paint(inlayGround, span(25, 19, 29, 24), span(24, 20, 30, 23))
	m.paint(waterGround, pond)
	m.sow(disc(43, 32, 4, 2), 0.25, []string{"lilies"}, m.lay)

	layTownSquare(m)
	layTownTrades(m)
	layTownGates(m)
	layTownOutskirts(m)

	m.hedgeIn(2, "pine", "fir", "oak", "pine")
	m.scatter(region(everywhere).without(disc(27, 21, 19, 13)), 0.22, "oak", "elm", "pine", "fir", "maple", "bush")
	m.scatter(everywhere, 0.03, "bush", "roses", "rock")
	m.strew(everywhere, 0.24, wildflowers...)
	layTownServices(m)
	return m
}

// layTownServices comes last, so that it changes neither the ground nor the ids of the objects that stored games remember.
func layTownServices(m *tilemap) {
	m.entity("anvil", "", 19.2, 17.9)
	m.npc("Hilda", 13.6, 25.2, "skin-light,silver-leggings,silver-boots,silver-mail,hair-long-blond,silver-shield")
	m.point("smith", "Sable", 7.8, 23.8,
		property{"recipes", "kitchen"}, property{"look", "skin-dark,trousers,silver-robe,hair-long-red"})
	m.npc("Reeve Oswin", 30.3, 18.3, "skin-tan,trousers,militia-robe,hair-short-black")
	m.entity("mailbox", "", 35.2, 24.4)
	m.entity("stall-sign", "", 20.3, 24.4)
	m.npc("Auctioneer Vell", 35.5, 30.8, "skin-tan,trousers,tunic-blue,hair-short-brown,militia-hat") //nolint:misspell // A name.
	m.npc("Captain Rusk", 40.8, 16.8, "skin-dark,militia-leggings,militia-boots,militia-mail,militia-helm,militia-sword")
	m.entity("ranking-board", "", 42.6, 15.2)
	m.entity("home-door", "", 44.8, 13.05)
	m.npc("Ostler Finn", 42.8, 26.8, "skin-light,trousers,plain-boots,tunic-brown,hair-short-red")
	m.entity("pony", "", 45.3, 27.3)

	m.entity("mint-patch", "", 4.8, 23.9)
	m.entity("iron-vein", "", 14.8, 15)
	m.entity("ash-log", "", 11.8, 14.8)
}

func layTownSquare(m *tilemap) {
	m.build("fountain", 25, 22, 4, 2)
	m.area("start", "Start", 22.5, 23.3, 9, 2)
	m.point("place", "square", 27, 25.5)
	m.point("bind", "Bind stone", 32.5, 26.5)
	m.stand("lamp", 24, 16, 29, 16, 19, 22, 34, 22, 24, 28, 29, 28, 24, 11, 29, 11)
	m.stand("bench", 21, 20, 32, 20)
	m.standWide("stall", 35, 29)
	m.stand("cherry", 21, 31, 32, 32, 22, 10, 32, 9)
	m.stand("roses", 24, 13, 29, 13, 24, 30, 29, 30)
	for x := 24; x < 30; x++ {
		m.put(overLayer, x, 14, "bunting")
	}
}

func layTownTrades(m *tilemap) {
	m.build("smithy", 17, 16, 7, 4)
	m.put(overLayer, 18, 10, "smoke")
	m.keep(19, 17, 1, 1)
	m.stand("rack", 23, 17)
	m.stand("barrel", 16, 16)
	m.point("label", "Blacksmith", 18.81, 14.5)
	m.point("smith", "Brenna", 21.5, 17.7,
		property{"recipes", "smithy"}, property{"look", "skin-tan,trousers,apron,hair-long-red,hammer"})

	m.build("tavern", 30, 16, 8, 5)
	m.put(overLayer, 36, 10, "smoke")
	m.stand("table", 35, 17, 37, 17)
	m.stand("board", 31, 17)
	m.stand("barrel", 38, 16, 38, 15, 39, 16)
	m.point("label", "Tavern", 33.5, 14.25)
	m.point("tavern", "Garrick", 33.5, 17.7, property{"look", "skin-light,trousers,tunic-red,hair-short-blond"})

	m.build("shop", 12, 23, 6, 4)
	m.stand("sacks", 12, 24)
	m.stand("barrel", 11, 23)
	m.point("label", "Shop", 13.75, 21)
	m.point("merchant", "Odo", 16.5, 24.7,
		property{"shop", "general"}, property{"look", "skin-light,trousers,tunic-green,hair-short-brown,cap"})

	m.build("warehouse", 36, 23, 7, 4)
	m.stand("crates", 42, 24, 43, 23)
	m.stand("crate", 41, 24, 36, 24)
	m.standWide("cart", 45, 25)
	m.point("label", "Warehouse", 39.5, 21.38)
	m.point("warehouse", "Tamsin", 39.5, 24.7, property{"look", "skin-dark,trousers,tunic-blue,hair-long-black"})
}

func layTownGates(m *tilemap) {
	m.arch("portal", 25, 7)
	m.block(25, 6, 4, 1)
	m.stand("brazier", 24, 7, 29, 7)
	m.link("The Salamander's Lair", 25, 7, "lair", "entrance", "north")
	m.point("place", "portal", 27, 10.5)
	m.point("label", "The Salamander's Lair", 27, 3.7)

	m.arch("farm-gate", 13, 32)
	m.link("The Overrun Farm", 13, 32, "farm", "entrance", "south")
	m.point("place", "farm-gate", 15, 28.5)
	m.point("label", "Farm", 15, 30)
	m.fence(4, 32, 19, 6, span(14, 32, 15, 32))
	m.stand("scarecrow", 9, 34)
	m.sow(span(6, 34, 11, 35), 1, []string{"wheat"}, m.grow)
	m.sow(span(17, 34, 20, 35), 1, []string{"cabbages"}, m.lay)

	m.arch("town-gate", 25, 37)
	m.stand("pine", 23, 39, 24, 38, 29, 38, 30, 39)
	m.link("The Wilds", 25, 37, "wilds", "entrance", "south")
	m.point("place", "south-gate", 27, 33.5)
	m.point("label", "The Wilds", 27, 34.8)
}

func layTownOutskirts(m *tilemap) {
	m.fence(4, 5, 11, 8, span(8, 12, 9, 12))
	m.stand("headstone", 6, 7, 10, 7, 6, 10, 12, 9)
	m.stand("cross", 8, 7, 12, 11)
	for _, x := range []int{6, 8, 10} {
		m.lay(x, 8, "mound")
	}
	m.lay(6, 11, "mound")
	m.stand("snag", 12, 7)
	m.area("graveyard", "Graveyard", 7, 9, 4, 2)

	m.build("cottage", 42, 12, 5, 3)
	m.put(overLayer, 45, 7, "smoke")
	m.stand("apple", 49, 13, 40, 9)
	m.stand("roses", 42, 13, 47, 12)
	m.build("cottage", 4, 22, 5, 3)
	m.put(overLayer, 7, 17, "smoke")
	m.stand("hay", 9, 22)
	m.stand("bench", 39, 28)
	m.stand("signpost", 17, 28)
	m.stand("roses", 19, 28, 12, 28)
	for _, cell := range [][2]int{{37, 32}, {38, 34}, {48, 33}, {42, 29}} {
		m.grow(cell[0], cell[1], "reeds")
	}
}
