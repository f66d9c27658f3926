package main

import (
	"image"
	"image/color"
	"math"
)

var (
	fenTurf  = newRamp(0x1f4438, 0x35664a, 0x41765a, 0x4f8660, 0x7aa878)
	moorTurf = newRamp(0x54583c, 0x7d8450, 0x92985c, 0xa5a868, 0xc8c488)

	fenGround    = &terrain{name: "Fen", frames: 1, ragged: 0.25, shade: turfOf(fenTurf)}
	moorGround   = &terrain{name: "Moor", frames: 1, ragged: 0.25, shade: turfOf(moorTurf)}
	cinderGround = &terrain{name: "Cinders", frames: 1, ragged: 0.25, shade: func(p patch) color.NRGBA {
		if !p.inside(0, 0) {
			return nothing
		}
		return grit(ash, p)
	}}

	// wildsTerrains tell the regions of the Wilds apart.
	wildsTerrains = []*terrain{fenGround, moorGround, cinderGround}
)

func turfOf(r ramp) func(patch) color.NRGBA {
	return func(p patch) color.NRGBA {
		if !p.inside(0, 0) {
			return nothing
		}
		return turf(r, p)
	}
}

// wildsTilesets are those that only the Wilds use.
func wildsTilesets() []*tileset {
	ground := &tileset{name: "wilds-ground", columns: 20, size: image.Pt(tileSize, tileSize)}
	for _, t := range wildsTerrains {
		for mask := 1; mask <= allCorners; mask++ {
			for v := range terrainVariants(mask) {
				ground.still(terrainName(t, mask, v), func(c canvas) { c.draw(t.tile(mask, v, 0)) })
			}
		}
	}
	ground.still("cobweb", drawGroundWeb)
	ground.still("puddle", func(c canvas) {
		c.ellipse(8, 8, 7, 4, fenTurf[0])
		c.ellipse(8, 8.5, 6, 3, water[1])
		c.rect(5, 8, 3, 1, water[3])
	})
	mouths := &tileset{name: "wilds-landmarks", columns: 2, size: image.Pt(64, 64), origin: image.Pt(32, 62)}
	mouths.still("barrow-mouth", func(c canvas) { drawCaveMouth(c, meadow, stone, jelly) })
	mouths.still("caldera-mouth", func(c canvas) { drawCaveMouth(c, basalt, ash, fire) })
	return []*tileset{ground, mouths}
}

func drawGroundWeb(c canvas) {
	thread := faded(white, 170)
	for spoke := range 6 {
		point := func(turn int, reach float64) (x, y int) {
			sin, cos := math.Sincos(float64(turn) * math.Pi / 3)
			return 8 + round(cos*reach), 8 + round(sin*reach)
		}
		x, y := point(spoke, 7)
		c.line(8, 8, x, y, 1, thread)
		x, y = point(spoke, 5)
		nextX, nextY := point(spoke+1, 5)
		c.line(x, y, nextX, nextY, 1, thread)
	}
}

// drawCaveMouth draws a mound with a doorway of three slabs, lit from within.
func drawCaveMouth(c canvas, mound, slab, glow ramp) {
	c.outlined(func(c canvas) {
		c.oval(0, -4, 31, 52, func(x, y int, u, v float64) color.NRGBA {
			if y >= -1 {
				return nothing
			}
			return mound.lit(sphereLight(u, v) - 0.1 + 0.25*(chance(x/2, y/2)-0.5))
		})
	})
	c.fill(-14, -32, 28, 31, func(x, y int) color.NRGBA {
		if depth := 8 - math.Hypot(float64(x)-13.5, float64(y-31)*0.8)/2 + chance(x, y)*2; depth > 1 {
			return glow.tone(int(depth / 4))
		}
		return ink
	})
	c.outlined(func(c canvas) {
		c.box(-21, -32, 8, 32, slab, 3)
		c.box(13, -32, 8, 32, slab, 3)
	})
	c.outlined(func(c canvas) { c.box(-24, -41, 48, 10, slab, 3) })
	c.stamp(-7, -39, `3.....333.....3 33...34443...33 .33.3344433.33. ..333333333.3..`, glow)
}
