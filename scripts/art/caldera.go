package main

func calderaPackage() world {
	return world{samplePackages + "caldera", []*tilemap{calderaMap()}, []*tileset{calderaGround(), calderaProps(), portalTileset()},
		map[string]map[string]canvas{"creatures": calderaCreatures(), "entities": calderaEntities()}}
}

const (
	cinderImp   = "cinder-imp"
	cinderHound = "cinder-hound"
	slagGolem   = "slag-golem"
)

// calderaMap is a chain of islands in a lake of lava: east, north up the middle, and round the east side.
// The way reaches the Queen from the south, so that she faces the camera and does not hide the players.
func calderaMap() *tilemap {
	m := newTilemap("caldera", 80, 80, "floor")
	m.light, m.weather = rgb(0xe8c4b8), "embers"
	bridges := union(
		span(12, 58, 14, 66), span(21, 51, 30, 53), span(35, 59, 37, 66), span(35, 45, 37, 50), span(35, 28, 37, 34),
		span(35, 13, 37, 20), span(42, 8, 71, 10), span(69, 8, 71, 56), span(62, 54, 71, 56), span(56, 46, 58, 52), span(56, 24, 58, 32))
	islands := union(disc(13, 69, 6.5, 5), disc(13, 52, 10, 7.5), disc(36, 54, 8.5, 6.5), disc(36, 69, 5.5, 4), disc(70, 24, 4.5, 4), disc(57, 55, 6.5, 4.5)).rough(1.4, 3)
	floors := union(span(31, 33, 41, 46), span(28, 19, 44, 29), disc(36, 9, 8, 5.6), span(49, 32, 65, 46), disc(57, 21, 6, 4.6))
	rim := region(everywhere).without(span(3, 3, 77, 77).rough(2, 4))
	m.paint(brassRoad, bridges, span(29, 20, 43, 23), disc(36, 9, 3.6, 3), disc(57, 39, 5.2, 5.2).without(disc(57, 39, 3, 3)), disc(57, 21, 3.5, 3))
	m.paint(lavaLake, region(everywhere).without(union(bridges, islands, floors)))
	m.paint(cliffGround, rim)
	m.paint(rockGround, func(x, y float64) bool { return rim(x, y) && rim(x, y+1) })

	for _, at := range [][2]float64{{13, 68}, {13, 52}, {36, 54}, {36, 69}, {36, 39}, {36, 24}, {36, 9}, {55, 9}, {70, 22}, {72, 44}, {60, 56}, {57, 20}} {
		m.glow(at[0], at[1], 30, 26, rgb(0x805818)) // The lava keeps the islands bright at night.
	}

	m.wayOut("caldera-mouth", 13, 71)
	m.point("place", "entrance", 13, 67)
	m.area("start", "Start", 12, 66, 2, 1)

	m.pack(10, 54.5, cinderHound, cinderHound)
	m.pack(11, 47.5, cinderImp, cinderImp, cinderHound)
	m.pack(19, 51.5, slagGolem)
	m.pack(32.5, 54, cinderImp, cinderHound)
	m.pack(40.5, 54, slagGolem, cinderImp)
	m.pack(36, 68, slagGolem)
	m.treasure("Cultists' cache", "caldera-cache", 36, 70.8)

	layBoulderRun(m)
	layFurnaces(m)
	layQueensFloor(m)

	m.entity("ember-vein", "", 6.5, 52)
	m.entity("firebloom-patch", "", 39, 69)

	m.scatter(islands.without(union(trail(2, 13, 66, 13, 52, 36, 52, 36, 70), trail(2, 70, 16, 70, 55, 57, 55, 57, 48))), 0.3, "obsidian", "sulphur", "fumarole", "obsidian")
	m.strew(islands, 0.22, "crack", "rubble", "brimstone", "brimstone")
	return m
}

func layBoulderRun(m *tilemap) {
	m.point("place", "boulders", 36, 46)
	for lane := range 4 {
		y := 44 - 3*lane
		for x := 31; x < 41; x++ {
			m.lay(x, y, "groove")
		}
		from, to := 31.5, 40.5
		if lane%2 == 1 {
			from, to = to, from
		}
		m.entity("caldera-boulder", "", from, float64(y)+0.5)
		m.objects[len(m.objects)-1].path = []float64{from, float64(y) + 0.5, to, float64(y) + 0.5}
	}
}

func layFurnaces(m *tilemap) {
	for i := range 4 {
		m.entity("caldera-furnace", "", 32.25+2.5*float64(i), 22, property{"number", i})
	}
	m.point("place", "furnaces", 36, 27)
	m.entity("caldera-plaque", "", 36, 25)
	m.scriptedSpawn("caldera-furnaces", slagGolem, 36, 24, 0, 0)
	m.stand("obelisk", 28, 19, 43, 19, 28, 28, 43, 28)
	m.pack(30.5, 25.5, cinderHound, cinderImp)
	m.pack(41.5, 25.5, cinderHound, cinderImp)
	m.gate("Furnace gate", 36, 17)

	m.stand("anvil", 31, 6, 40, 6)
	m.stand("brazier", 33, 5, 38, 5)
	m.spawn("forgemaster", 1, 0, 36, 8, 0, 0)
	m.gate("Queen's gate", 70, 13)
	m.pack(70, 24, cinderImp, cinderImp)
	m.pack(58, 55, slagGolem, cinderImp, cinderHound)
}

// layQueensFloor leaves all 16 by 14 tiles clear, as her waves cross them.
func layQueensFloor(m *tilemap) {
	m.glow(57, 39, 34, 32, rgb(0x989860))
	m.stand("obelisk", 48, 32, 65, 32, 48, 39, 65, 39, 48, 45, 65, 45)
	m.entity("frost-spring", "", 52.5, 43.5)
	m.entity("frost-spring", "", 61.5, 34.5)
	m.spawn("ember-queen", 1, 0, 57, 39, 0, 0)
	m.point("place", "queens-floor", 57, 47)
	m.gate("Vault gate", 57, 28)
	m.stand("brazier", 53, 23, 60, 23)
	m.treasure("Queen's hoard", "caldera-hoard", 53.5, 21, property{"guarded_by", "ember-queen"})
	m.wayOut("caldera-mouth", 58, 19)
}
