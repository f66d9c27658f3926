package main

func barrowPackage() world {
	return world{samplePackages + "barrow", []*tilemap{barrowMap()}, []*tileset{barrowGround(), barrowProps(), portalTileset()},
		map[string]map[string]canvas{"creatures": barrowCreatures(), "entities": barrowEntities()}}
}

const (
	barrowGuard  = "barrow-skeleton"
	barrowArcher = "barrow-archer"
	barrowSpider = "barrow-spider"
)

// barrowMap runs north up its west side, south down its middle, and north again to the King.
func barrowMap() *tilemap {
	m := newTilemap("barrow", 70, 68, "floor")
	m.light, m.weather = rgb(0x7c88b4), "fireflies"
	rooms := union(
		span(8, 55, 18, 64), span(12, 50, 14, 55), span(5, 40, 21, 50), span(11, 24, 15, 40), span(4, 15, 22, 24),
		span(12, 9, 14, 15), span(8, 4, 18, 9), span(22, 18, 28, 21), span(28, 10, 42, 22), span(34, 22, 36, 28),
		span(28, 28, 42, 38), span(34, 38, 36, 44), span(28, 44, 42, 52), span(42, 47, 57, 50), span(55, 40, 57, 47),
		span(48, 26, 64, 40), span(55, 20, 57, 26), span(50, 12, 62, 20))
	wall := region(everywhere).without(rooms)
	m.paint(tombInlay, span(12, 42, 14, 61), span(32, 14, 38, 19), span(32, 31, 38, 35), disc(56, 33, 4.2, 4.2), span(55, 16, 57, 48))
	m.paint(tombFace, wall)
	m.paint(tombTop, func(x, y float64) bool { return wall(x, y) && wall(x, y+1) && wall(x, y+2) })

	m.wayOut("barrow-mouth", 13, 62)
	m.point("place", "entrance", 13, 58)
	m.area("start", "Start", 12, 57, 2, 1)
	m.candles(9, 55, 16, 55)

	layUrnHall(m)
	layOssuary(m)
	layBellRoom(m)
	layCaptainsCrypt(m)
	layThroneRoom(m)

	m.eachCell(func(x, y int) {
		if rooms(float64(x), float64(y)) && !rooms(float64(x), float64(y-1)) && !m.has(collisionLayer, x, y) && x%3 == 0 && !rooms(float64(x+1), float64(y-1)) {
			m.grow(x, y-1, []string{"niche", "banner"}[x/3%2])
		}
	})
	m.strew(everywhere, 0.14, "bones", "moss", "pebbles", "moss", "cobweb")
	return m
}

// candles stands a candelabrum on each of the cells, given as x, y pairs.
func (m *tilemap) candles(cells ...int) {
	m.stand("candles", cells...)
	for i := 0; i < len(cells); i += 2 {
		m.glow(float64(cells[i])+0.5, float64(cells[i+1]), 9, 9, rgb(0xa08048))
	}
}

func layUrnHall(m *tilemap) {
	m.stand("urn", 5, 40, 6, 40, 5, 41, 20, 40, 19, 40, 20, 49, 5, 49, 6, 49, 20, 45)
	m.stand("column", 10, 43, 15, 43, 10, 47, 15, 47)
	m.candles(9, 40, 16, 40)
	m.pack(7.5, 45, barrowGuard, barrowSpider, barrowGuard)
	m.pack(18.5, 43.5, barrowGuard, barrowArcher)
	m.point("place", "spikes", 13, 40)
	for row := range 5 {
		y := 38 - 3*row
		for x := 11; x < 15; x++ {
			m.lay(x, y, "holes")
		}
		m.entity("barrow-spikes", "", 13, float64(y)+0.5, property{"row", row})
		m.glow(13, float64(y), 7, 6, rgb(0x585040))
	}
}

func layOssuary(m *tilemap) {
	m.stand("skulls", 4, 15, 5, 15, 4, 16, 21, 15, 20, 15, 4, 23, 21, 23, 8, 4, 17, 4)
	m.stand("tomb", 9, 17, 16, 17)
	m.candles(10, 15, 15, 15, 10, 4, 15, 4)
	m.pack(7, 20.5, barrowSpider, barrowSpider, barrowSpider)
	m.pack(19, 19.5, barrowGuard, barrowArcher)
	m.pack(13, 6.5, barrowSpider, barrowSpider)
	m.pack(25, 19.3, barrowGuard, barrowGuard)
	m.treasure("Grave goods", "barrow-cache", 13, 4.8)
}

func layBellRoom(m *tilemap) {
	m.candles(28, 10, 41, 10, 32, 21, 37, 21)
	m.glow(35, 13, 14, 9, rgb(0x486068))
	for i, hour := range []string{"Dawn", "Noon", "Dusk", "Midnight"} {
		m.entity("barrow-bell", hour, 31.25+2.5*float64(i), 12)
	}
	m.entity("barrow-tablet", "", 35, 15.5)
	m.scriptedSpawn("barrow-bells", "barrow-risen", 35, 18, 0, 0)
	m.pack(31, 17, barrowGuard, barrowArcher)
	m.pack(39.5, 17, barrowGuard, barrowArcher)
	m.point("place", "bell-room", 35, 20)
	m.gate("Gate of Hours", 35, 23)
}

func layCaptainsCrypt(m *tilemap) {
	m.stand("tomb", 28, 30, 28, 33, 28, 36, 41, 30, 41, 33, 41, 36)
	m.candles(31, 28, 38, 28, 31, 37, 38, 37)
	m.spawn("barrow-captain", 1, 0, 35, 34, 0, 0)
	m.gate("Captain's gate", 35, 39)

	m.stand("urn", 28, 44, 29, 44, 28, 51, 41, 44, 41, 51)
	m.candles(32, 44, 37, 44, 50, 47)
	m.pack(32, 49, barrowGuard, barrowSpider, barrowArcher)
	m.pack(47, 48.3, barrowGuard, barrowGuard)
}

func layThroneRoom(m *tilemap) {
	m.glow(56, 33, 30, 28, rgb(0xa09870))
	m.stand("column", 48, 26, 63, 26, 48, 39, 63, 39)
	m.stand("throne", 52, 26, 59, 26)
	m.stand("tomb", 48, 30, 48, 35, 63, 30, 63, 35)
	for i, at := range [][2]float64{{52, 29.5}, {60, 29.5}, {60, 36.5}, {52, 36.5}} {
		m.entity("soul-brazier", "", at[0], at[1], property{"number", i})
	}
	m.spawn("barrow-king", 1, 0, 56, 33, 0, 0)
	m.point("place", "throne-room", 56, 41)
	m.gate("Treasury gate", 56, 24)

	m.candles(50, 12, 61, 12)
	m.stand("gold", 51, 17, 53, 16, 50, 19, 61, 18, 60, 19)
	m.treasure("King's hoard", "barrow-hoard", 52.5, 17.8, property{"guarded_by", "barrow-king"})
	m.wayOut("barrow-mouth", 57, 14)
}
