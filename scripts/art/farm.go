package main

func farmMap() *tilemap {
	m := newTilemap("farm", 46, 40, "grass")
	m.light, m.weather = rgb(0xaebcd8), "rain"
	m.paint(meadowGround, patches(6, 0.4, 8), span(0, 27, 46, 40).rough(3, 3))
	m.paint(roadGround, trail(1.1, 23, 0, 23, 20, 25, 26, 32, 31), span(11, 9, 36, 10), disc(36, 32, 5.5, 3.6))
	m.paint(fieldGround, span(12, 12, 20, 18), span(26, 12, 34, 18), span(5, 12, 8, 18), span(38, 12, 41, 18))
	m.paint(waterGround, disc(19, 33, 3.6, 2.6))

	m.arch("farm-gate", 21, 4)
	m.link("Emberfall", 21, 4, "town", "farm-gate", "north")
	m.point("place", "entrance", 23, 7.5)
	m.area("start", "Start", 20, 8, 6, 2.5)
	m.point("label", "Emberfall", 23, 2)
	m.fence(2, 4, 42, 1, span(22, 4, 23, 4))
	m.build("barn", 9, 8, 6, 4)
	m.build("cottage", 32, 8, 5, 4)
	m.stand("hay", 15, 8, 8, 8, 15, 7)
	m.standWide("cart", 29, 7)
	m.stand("apple", 40, 8, 5, 9)
	m.stand("scarecrow", 16, 11, 30, 11)
	m.stand("pumpkin", 12, 19, 14, 19, 33, 19, 19, 19)
	m.sow(union(span(5, 12, 7, 17), span(38, 12, 40, 17)), 1, []string{"wheat"}, m.grow)
	m.sow(union(span(12, 12, 19, 17), span(26, 12, 33, 17)), 0.3, []string{"cabbages"}, m.lay)
	m.fence(2, 23, 42, 1, span(21, 23, 26, 23))
	m.stand("signpost", 21, 22)

	m.standWide("tent", 34, 28)
	m.standWide("tent", 39, 29)
	m.stand("campfire", 36, 31)
	m.stand("crates", 41, 32)
	m.stand("boulder", 5, 28, 13, 35)

	m.spawn("slime", 12, 5, 12, 12, 8, 6)
	m.spawn("rat", 12, 5, 26, 12, 8, 6)
	m.spawn("wolf", 3, 15, 6, 30, 6, 4)
	m.spawn("bandit", 3, 15, 33, 32, 6, 3)
	m.lockedChest(19.5, 7.5)
	m.lockedChest(26.5, 21)
	m.lockedChest(40.5, 34.5)

	m.hedgeIn(2, "oak", "elm", "pine", "maple")
	m.scatter(span(0, 26, 46, 40), 0.14, "pine", "fir", "oak", "stump", "bush")
	m.scatter(span(0, 19, 46, 22), 0.08, "bush", "hay", "apple", "stump")
	m.strew(everywhere, 0.24, wildflowers...)
	layFarmStory(m)
	return m
}

// layFarmStory comes last, so that the older objects keep their ids and the trees their cells.
func layFarmStory(m *tilemap) {
	m.npc("Farmer Hob", 26.5, 8.6, "skin-tan,trousers,tunic-brown,hair-short-blond,cap")
	m.entity("hen", "Duchess", 9.5, 14.5)
	m.entity("hen", "Biscuit", 36, 15.5)
	m.entity("hen", "The Colonel", 23.5, 28.5)
	m.entity("plunder", "Bandits' crate", 37, 29.5)
	m.entity("iron-vein", "", 17.5, 5.8)
	m.entity("mint-patch", "", 24.5, 21.5)
	m.entity("ash-log", "", 38.5, 9.5)
}
