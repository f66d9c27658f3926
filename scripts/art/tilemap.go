package main

import (
	"image"
	"image/color"
	"math/bits"
)

// The layers that every map has, besides one for each terrain in it.
const (
	groundLayer    = "Ground"
	detailLayer    = "Details"
	fringeLayer    = "Fringe" // Sorted by depth among the characters.
	overLayer      = "Overhead"
	collisionLayer = "Collision"
	wallLayer      = "Walls" // Fringe and Collision in one.
)

// A tilemap is a map being laid out. All its coordinates are in tiles.
type tilemap struct {
	name    string
	w, h    int
	layers  map[string][]string  // Tile names, by layer and cell.
	kept    map[image.Point]bool // Cells that scattered things stay out of.
	objects []object
	lights  []object // Numbered after the objects, whose ids stored games remember.

	light   color.NRGBA
	weather string
	silent  bool // It has no music.

	// ownTerrains lie between the meadow and the roads, and have their tiles in ownTilesets.
	ownTerrains []*terrain
	ownTilesets []*tileset

	isometric bool
}

func newTilemap(name string, w, h int, ground string) *tilemap {
	m := &tilemap{
		name: name, w: w, h: h,
		layers: map[string][]string{}, kept: map[image.Point]bool{},
	}
	m.eachCell(func(x, y int) {
		m.put(groundLayer, x, y, variantName(ground, pick(variants, x, y)))
	})
	return m
}

func (m *tilemap) eachCell(visit func(x, y int)) {
	for y := range m.h {
		for x := range m.w {
			visit(x, y)
		}
	}
}

func (m *tilemap) holds(x, y int) bool { return x >= 0 && y >= 0 && x < m.w && y < m.h }

func (m *tilemap) put(layer string, x, y int, tile string) {
	if m.layers[layer] == nil {
		m.layers[layer] = make([]string, m.w*m.h)
	}
	if m.holds(x, y) {
		m.layers[layer][y*m.w+x] = tile
	}
}

func (m *tilemap) has(layer string, x, y int) bool {
	return m.layers[layer] != nil && m.holds(x, y) && m.layers[layer][y*m.w+x] != ""
}

// block makes a rectangle solid.
func (m *tilemap) block(left, top, w, h int) {
	for i := range w * h {
		m.put(collisionLayer, left+i%w, top+i/w, "blocked")
	}
}

// keep holds a rectangle clear of scattered things.
func (m *tilemap) keep(left, top, w, h int) {
	for i := range w * h {
		m.kept[image.Pt(left+i%w, top+i/w)] = true
	}
}

// paint lays a terrain on the tile corners that lie in any of the regions.
func (m *tilemap) paint(t *terrain, regions ...region) {
	covered := union(regions...)
	m.eachCell(func(x, y int) {
		mask := 0
		for corner := range 4 {
			if covered(float64(x+corner%2), float64(y+corner/2)) {
				mask |= 1 << corner
			}
		}
		if mask != 0 {
			m.put(t.name, x, y, terrainName(t, mask, pick(terrainVariants(mask), x, y, 1)))
		}
		if t.solid && bits.OnesCount(uint(mask)) >= 2 {
			m.block(x, y, 1, 1)
		}
	})
}

// stand puts a solid thing on each of the cells, given as x, y pairs.
func (m *tilemap) stand(tile string, cells ...int) {
	for i := 0; i < len(cells); i += 2 {
		m.put(fringeLayer, cells[i], cells[i+1], tile)
		m.block(cells[i], cells[i+1], 1, 1)
		m.lightUp(tile, cells[i], cells[i+1])
	}
}

// standWide puts down a thing that is solid for a cell on either side as well.
func (m *tilemap) standWide(tile string, x, y int) {
	m.stand(tile, x, y)
	m.block(x-1, y, 3, 1)
	m.keep(x-2, y-2, 5, 5)
}

// build puts down a thing whose solid footprint has x, y as its bottom left cell.
func (m *tilemap) build(tile string, x, y, w, h int) {
	m.stand(tile, x, y)
	m.block(x, y-h+1, w, h)
	m.keep(x-1, y-h, w+2, h+4)
}

// arch puts down a landmark with a way through the two cells right of x.
func (m *tilemap) arch(tile string, x, y int) {
	m.stand(tile, x, y)
	m.block(x+3, y, 1, 1)
	m.keep(x-1, y-2, 6, 7)
}

// fence runs round a rectangle, but leaves out cells in the gap or already solid.
func (m *tilemap) fence(left, top, w, h int, gap region) {
	post := func(x, y int) bool {
		within := x >= left && x < left+w && y >= top && y < top+h
		edge := x == left || x == left+w-1 || y == top || y == top+h-1
		return within && edge && !gap(float64(x), float64(y))
	}
	m.eachCell(func(x, y int) {
		if !post(x, y) || m.has(collisionLayer, x, y) {
			return
		}
		joins := 0
		for side, d := range []image.Point{{-1, 0}, {1, 0}, {0, -1}} {
			if post(x+d.X, y+d.Y) {
				joins |= joinWest << side
			}
		}
		m.stand(variantName("fence", joins), x, y)
	})
	m.keep(left, top, w, h+2)
}

// bare reports whether a cell is plain ground with nothing on it.
func (m *tilemap) bare(x, y int) bool {
	for _, t := range terrains {
		if t != meadowGround && m.has(t.name, x, y) {
			return false
		}
	}
	return !m.has(collisionLayer, x, y) && !m.has(detailLayer, x, y) && !m.has(fringeLayer, x, y)
}

// sow calls plant on a share of the cells in a region, with one of the tiles.
func (m *tilemap) sow(where region, share float64, tiles []string, plant func(x, y int, tile string)) {
	seed := len(tiles) + len(tiles[0])*31
	m.eachCell(func(x, y int) {
		if chance(x, y, seed) < share && where(float64(x), float64(y)) {
			plant(x, y, tiles[pick(len(tiles), y, x, seed)])
		}
	})
}

// strew scatters flat details over bare ground.
func (m *tilemap) strew(where region, share float64, tiles ...string) {
	m.sow(where, share, tiles, func(x, y int, tile string) {
		if m.bare(x, y) {
			m.put(detailLayer, x, y, tile)
		}
	})
}

// scatter stands solid things on bare ground. None touches another solid
// cell, even at a corner, so they never wall anything in.
func (m *tilemap) scatter(where region, share float64, tiles ...string) {
	m.sow(where, share, tiles, func(x, y int, tile string) {
		for i := range 9 {
			if m.has(collisionLayer, x+i%3-1, y+i/3-1) {
				return
			}
		}
		if m.bare(x, y) && m.bare(x, y-1) && !m.kept[image.Pt(x, y)] {
			m.stand(tile, x, y)
		}
	})
}

// hedgeIn closes the map with a solid belt of trees.
func (m *tilemap) hedgeIn(depth int, trees ...string) {
	m.eachCell(func(x, y int) {
		if min(x, y-1, m.w-1-x, m.h-1-y) >= depth {
			return
		}
		if y%2 == 1 && (x+y/2)%2 == 0 && m.bare(x, y) && !m.kept[image.Pt(x, y)] {
			m.stand(trees[pick(len(trees), x, y)], x, y)
		}
		m.block(x, y, 1, 1)
	})
}

// grow stands a plant that characters can walk through, if the cell is empty.
func (m *tilemap) grow(x, y int, tile string) {
	if !m.has(fringeLayer, x, y) {
		m.put(fringeLayer, x, y, tile)
	}
}

// lay puts a flat detail on a cell, whatever its ground.
func (m *tilemap) lay(x, y int, tile string) { m.put(detailLayer, x, y, tile) }
