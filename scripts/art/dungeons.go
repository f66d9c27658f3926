package main

import (
	"image"
	"image/color"
)

const samplePackages = "worlds/sample/packages/"

// dungeonFolders are the sample's packages that hold its bosses.
func dungeonFolders() []world {
	lair := world{folder: samplePackages + "lair", pictures: map[string]map[string]canvas{
		"creatures": {"salamander": claySheet(112, 7, modelSalamander)},
		"entities":  {"lava-vent": strikerSheet(drawLavaVent, drawSpout)},
	}}
	return []world{lair, barrowPackage(), calderaPackage(), worldBossPackage()}
}

// dungeonGround starts a dungeon's set of flat tiles. Its terrains borrow the names, and so the layers, of the outdoor ones.
func dungeonGround(name string, floor func(patch) color.NRGBA, terrains ...*terrain) *tileset {
	s := &tileset{name: name, columns: 20, size: image.Pt(tileSize, tileSize), frameMS: 280}
	for v := range variants {
		s.still(variantName("floor", v), func(c canvas) {
			c.cover(func(x, y int) color.NRGBA {
				return floor(patch{x: x, y: y, variant: v, corners: [4]float64{1, 1, 1, 1}})
			})
		})
	}
	s.still("blocked", func(c canvas) { c.rect(0, 0, tileSize, tileSize, faded(red[2], 140)) })
	addDetails(s)
	for _, t := range terrains {
		for mask := 1; mask <= allCorners; mask++ {
			for v := range terrainVariants(mask) {
				s.animated(terrainName(t, mask, v), t.frames, func(c canvas, frame int) { c.draw(t.tile(mask, v, frame)) })
			}
		}
	}
	return s
}

func dungeonProps(name string) *tileset {
	return &tileset{name: name, columns: 8, size: image.Pt(48, 64), origin: image.Pt(24, 59), offsetX: -tileSize, frameMS: 150}
}

func portalTileset() *tileset {
	s := &tileset{name: "portal", columns: 6, size: image.Pt(64, 64), origin: image.Pt(32, 62), frameMS: 130}
	s.animated("portal", 6, drawPortal)
	return s
}

// wayOut puts down a portal to a place in the Wilds, with x, y as the middle of its threshold.
func (m *tilemap) wayOut(place string, x, y int) {
	m.arch("portal", x-2, y)
	m.link("The Wilds", float64(x-2), float64(y), "wilds", place, "south")
}

// pack places mobs that stay dead for as long as the copy is open.
func (m *tilemap) pack(x, y float64, mobs ...string) {
	for i, mob := range mobs {
		m.spawn(mob, 1, 0, x-0.5+1.3*(float64(i)-float64(len(mobs)-1)/2), y-0.5+0.6*float64(i%2), 1, 1)
	}
}

// gate shuts a passage that is two tiles wide and runs north to south through x.
func (m *tilemap) gate(name string, x, y float64) { m.area("door", name, x-1.5, y, 3, 1) }

// treasure is a chest that each character can empty once in half an hour. Each copy of a dungeon has its own.
func (m *tilemap) treasure(name, loot string, x, y float64, more ...property) {
	m.point("chest", name, x, y, append([]property{{"loot", loot}, {"per_character", true}, {"refill", 1800}}, more...)...)
}
