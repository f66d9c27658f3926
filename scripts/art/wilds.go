package main

import (
	"image"
	"maps"
	"math"
	"slices"
)

const wildsSide = 300

// The regions south of the Greenwood, by rising level.
var (
	mirefen   = disc(228, 152, 56, 40).rough(14, 9)
	highlands = span(-40, 188, wildsSide+40, wildsSide+40).rough(18, 11).without(disc(228, 160, 62, 52))
	ashlands  = union(disc(262, 262, 66, 50), span(230, 250, wildsSide+40, wildsSide+40)).rough(10, 7)
)

// wilds is the map while the story's sites are laid on it. They come after the trees, so that the ground
// on which a stored character may stand stays free.
type wilds struct {
	*tilemap
	scattered      map[image.Point]bool // The trees and rocks that a site may remove.
	sites          []site
	trodden, paved []region
}

func wildsMap() *tilemap {
	m := newTilemap("wilds", wildsSide, wildsSide, "grass")
	m.light, m.weather = rgb(0xfff0d0), "leaves"
	m.ownTerrains, m.ownTilesets = wildsTerrains, wildsTilesets()
	w := &wilds{tilemap: m}
	roads := union(
		trail(1.2, 150, 10, 150, 60, 140, 105, 150, 150, 165, 200, 150, 270),
		trail(1.2, 30, 140, 90, 160, 150, 150, 210, 135, 270, 160),
		trail(1.2, 150, 60, 100, 50, 50, 60), trail(1.2, 150, 60, 200, 45, 255, 50),
		trail(1.2, 165, 200, 110, 225, 55, 250), trail(1.2, 165, 200, 215, 235, 260, 255),
	).rough(7, 14)
	roads = union(roads.without(span(0, 0, wildsSide, 12)), trail(1.1, 150, 0, 150, 10), trail(1.1, 128, 33, 128, 39, 133, 43, 143, 44, 150, 48),
		disc(150, 12, 5, 3), disc(150, 150, 6, 5))
	lakes := union(
		disc(170, 24, 9, 6), disc(95, 100, 26, 17), disc(220, 90, 20, 24), disc(60, 200, 22, 15), disc(235, 195, 17, 12),
		disc(115, 265, 15, 10), trail(2.2, 95, 100, 140, 88, 180, 98, 220, 90), trail(2.2, 95, 100, 70, 150, 60, 200),
	).rough(9, 9)
	forest := patches(26, 0.42, 5)
	// A road fords a river on a causeway a little wider than itself.
	fords := func(x, y float64) bool {
		return roads(x, y) || roads(x-1, y) || roads(x+1, y) || roads(x, y-1) || roads(x, y+1)
	}
	m.paint(meadowGround, forest, patches(7, 0.2, 9))
	m.paint(roadGround, roads)
	m.paint(waterGround, lakes.without(fords))

	m.arch("town-gate", 148, 4)
	m.link("Emberfall", 148, 4, "town", "south-gate", "north")
	m.point("place", "entrance", 150, 7.5)
	m.point("label", "Emberfall", 150, 1.8)
	m.point("bind", "Bind stone", 153.5, 11.5)
	m.stand("signpost", 146, 9)
	layCrossroads(m)
	layBanditFort(m)
	w.layRuins()
	glades := keepGlades(m)

	m.hedgeIn(3, "pine", "fir")
	built := m.solidCells()
	north := span(-40, -40, wildsSide+40, 170).rough(40, 20)
	m.scatter(forest.without(north), 0.3, "pine", "fir", "pine", "maple")
	m.scatter(forest, 0.22, "oak", "elm", "oak", "pine", "bush")
	m.scatter(everywhere, 0.02, "oak", "boulder", "rock", "bush", "stump", "cherry", "roses")
	m.strew(forest, 0.03, "toadstools", "tufts")
	m.strew(everywhere, 0.09, wildflowers...)
	w.scattered = m.solidCells()
	maps.DeleteFunc(w.scattered, func(cell image.Point, _ bool) bool { return built[cell] })

	w.paintRegions()
	w.layGreenwood()
	w.layMidlands()
	w.layHighlands()
	w.layAshlands()
	w.layPacks(glades)
	w.fell(union(w.trodden...))
	m.paint(roadGround, append(w.trodden, roads)...)
	m.paint(pavedGround, w.paved...)
	m.eachCell(func(x, y int) {
		if m.has(roadGround.name, x, y) || m.has(pavedGround.name, x, y) {
			m.lay(x, y, "")
		}
	})
	return m
}

func layCrossroads(m *tilemap) {
	m.point("place", "crossroads", 150, 152.5)
	m.point("bind", "Crossroads stone", 150, 150)
	for i := range 6 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 3)
		m.stand("column", round(149.5+5*cos), round(149.5+4*sin))
	}
}

// lockedTreasure holds more than a merchant asks for its key, so it must be slow to refill.
func (m *tilemap) lockedTreasure(loot string, x, y float64) {
	m.treasure("Locked chest", loot, x, y, property{"key", "iron-key"})
}

// layRuins rewards whoever follows a road to its end with a guarded chest.
func (w *wilds) layRuins() {
	m := w.tilemap
	for _, ruin := range []struct {
		col, row    int
		guard, loot string
	}{
		{50, 60, "acolyte", "militia-chest"}, {255, 50, "poacher", "militia-chest"}, {30, 140, "wight", "silver-chest"},
		{270, 160, "mire-toad", "silver-chest"}, {55, 250, "stormwing", "storm-chest"}, {150, 270, "", "storm-chest"},
		{260, 255, "cultist", "storm-chest"},
	} {
		col, row := ruin.col, ruin.row
		x, y := float64(col), float64(row)
		w.paved, w.sites = append(w.paved, disc(x, y, 5.5, 4.5).rough(3, 2)), append(w.sites, site{x, y, 10})
		m.stand("column", col-4, row-3, col+3, row-3, col-4, row+3, col+3, row+3)
		m.stand("brazier", col-2, row-3, col+1, row-3)
		m.lockedTreasure(ruin.loot, x, y-2.5)
		if ruin.guard == "" {
			m.scriptedSpawn("casting", "ash-raider", x-3, y-1, 6, 3)
		} else {
			m.spawn(ruin.guard, 2, 120, x-3, y-1, 6, 3)
		}
	}
	m.paint(pavedGround, w.paved...)
}

// layBanditFort fences in a camp whose only way in is a gate.
func layBanditFort(m *tilemap) {
	m.fence(120, 26, 16, 12, span(127, 37, 128, 37))
	m.area("door", "Camp gate", 127, 37, 2, 1)
	m.standWide("tent", 124, 29)
	m.standWide("tent", 131, 29)
	m.stand("campfire", 127, 31)
	m.stand("crates", 134, 32)
	m.spawn("cutthroat", 2, 90, 122, 33, 5, 3)
	m.lockedTreasure("militia-chest", 127.5, 28.5)
}

// packSide is the side of the square in which a wild pack lives.
const packSide = 8

// keepGlades holds each open square of a grid clear of trees, and returns their corners.
func keepGlades(m *tilemap) (glades []image.Point) {
	const pitch = 28
	for y := 18; y < wildsSide-pitch/2; y += pitch {
		for x := 14; x < wildsSide-pitch/2; x += pitch {
			if left, top := x+pick(8, x, y), y+pick(8, y, x); m.open(left-2, top-2, packSide+4) {
				m.keep(left-1, top-1, packSide+3, packSide+4)
				glades = append(glades, image.Pt(left, top))
			}
		}
	}
	return glades
}

// layPacks puts its region's beasts in each glade that is not part of a site.
func (w *wilds) layPacks(glades []image.Point) {
	for _, glade := range glades {
		x, y := float64(glade.X+packSide/2), float64(glade.Y+packSide/2)
		if !slices.ContainsFunc(w.sites, func(s site) bool { return math.Hypot(x-s.x, y-s.y) < s.radius+packSide/2 }) {
			kinds := beastsAt(x, y)
			w.spawn(kinds[pick(len(kinds), glade.X, glade.Y)], 3+pick(2, glade.X, glade.Y, 2), 60, float64(glade.X), float64(glade.Y), packSide, packSide)
		}
	}
}

func beastsAt(x, y float64) []string {
	switch {
	case ashlands(x, y):
		return []string{"ash-hound", "magma-slime"}
	case highlands(x, y):
		return []string{"crag-wolf", "crag-golem", "stormwing"}
	case y > 100 && x > 150:
		return []string{"mire-toad"}
	case y > 100:
		return []string{"wight"}
	case math.Hypot(x-150, y) < 80:
		return []string{"bat", "wolf"}
	}
	return []string{"boar", "wood-spider"}
}

// paintRegions gives each region its ground and its plants. Only their looks change, and not what blocks.
func (w *wilds) paintRegions() {
	w.paint(fenGround, mirefen)
	w.paint(moorGround, highlands)
	w.paint(cinderGround, ashlands)
	w.eachCell(func(col, row int) {
		var standing, lying []string
		switch x, y := float64(col), float64(row); {
		case ashlands(x, y):
			standing, lying = []string{"snag", "snag", "stalagmite", "stalagmite", "crystals"}, []string{"rubble", "rubble", "crack", "bones", ""}
		case highlands(x, y):
			standing, lying = []string{"fir", "pine", "boulder", "rock"}, []string{"pebbles", "pinks", ""}
		case mirefen(x, y):
			standing, lying = []string{"snag", "elm", "stump", "bush"}, []string{"puddle", "puddle", "toadstools", "tufts"}
			if w.bare(col, row) && chance(col, row, 77) < 0.05 {
				w.grow(col, row, "reeds")
			}
		default:
			return
		}
		if w.scattered[image.Pt(col, row)] {
			w.put(fringeLayer, col, row, standing[pick(len(standing), col, row, 78)])
		}
		if w.has(detailLayer, col, row) {
			w.lay(col, row, lying[pick(len(lying), col, row, 79)])
		}
	})
}

// solidCells is the set of the cells that block.
func (m *tilemap) solidCells() map[image.Point]bool {
	solid := map[image.Point]bool{}
	m.eachCell(func(x, y int) {
		if m.has(collisionLayer, x, y) {
			solid[image.Pt(x, y)] = true
		}
	})
	return solid
}

// open reports whether a square has no solid cell.
func (m *tilemap) open(left, top, side int) bool {
	for i := range side * side {
		if m.has(collisionLayer, left+i%side, top+i/side) {
			return false
		}
	}
	return true
}
