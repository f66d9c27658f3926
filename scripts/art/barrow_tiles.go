package main

import "image/color"

var (
	tombStone = newRamp(0x1c2430, 0x323f4a, 0x4a5a62, 0x586a70, 0x7c9090)

	tombInlay = &terrain{name: inlayGround.name, frames: 1, shade: pavingOf(slate, 8)}
	tombFace  = &terrain{name: cliffGround.name, frames: 1, solid: true, shade: shadeTombFace}
	tombTop   = &terrain{name: rockGround.name, frames: 1, solid: true, shade: shadeTombTop}
)

func shadeTombFace(p patch) color.NRGBA {
	along := p.x + p.y/4%2*4
	switch {
	case !p.inside(0, 0) && p.inside(0, -4):
		return shadow
	case !p.inside(0, 0):
		return nothing
	case p.rim(1):
		return slate[0]
	case !p.inside(0, 4) && p.speck(0, 0.5, 11):
		return pine[2]
	case p.y%4 == 3 || along%8 == 7:
		return slate[1]
	}
	return slate[2+pick(2, along/8%2, p.y/4, p.variant)+pick(14, p.x/2, p.y)/13]
}

func shadeTombTop(p patch) color.NRGBA {
	switch {
	case !p.inside(0, 0):
		return nothing
	case p.rim(1):
		return slate[4]
	case p.rim(4) && (p.x+p.y)%8 != 0:
		return slate[3]
	case p.rim(5):
		return slate[1]
	case p.speck(0, 0.03, 10):
		return slate[0]
	}
	return ink
}

func barrowGround() *tileset {
	s := dungeonGround("barrow", pavingOf(tombStone, 8), tombInlay, tombFace, tombTop)
	s.still("moss", func(c canvas) { c.stamp(3, 4, "..22..... .2332.2.. 223222... .222..22. ..2..2332 ......22.", pine) })
	s.still("cobweb", func(c canvas) {
		c.stamp(4, 4, "2...2...2 .2.222.2. ..2.2.2.. 222232222 ..2.2.2.. .2.222.2. 2...2...2", stone)
	})
	s.still("holes", func(c canvas) {
		c.box(0, 0, tileSize, tileSize, sandstone, 1)
		for i := range 4 {
			c.stamp(2+i%2*8, 3+i/2*7, ".##. #### .22.", sandstone)
		}
	})
	return s
}

func barrowProps() *tileset {
	s := dungeonProps("barrow-props")
	s.still("column", func(c canvas) { drawColumn(c, stone, 26) })
	s.still("urn", standing(`..333322.. ...1111... ..343221.. .34332211. 3ddccccbb1 3433222111 3332222110 .32222110. ..221100.. .3322211..`, sandstone, ghostLight))
	s.still("gold", standing(`.....4....4... ....443.443... ..443*343232.. .4433433232321 43323232212211`, gold))
	s.still("skulls", standing(`....3443...... ...344443..... ...3#33#2..... .343.22.3443.. 34444..344443. 3#33#2.3#33#2. .3322.3.3322.3 32.2.223.2.232`, oldBone))
	s.still("tomb", func(c canvas) {
		c.outlined(func(c canvas) {
			c.box(-7, -5, 14, 8, stone, 1)
			c.box(-8, -24, 16, 20, stone, 3)
			c.stamp(-3, -22, `..44.. .4332. ..22.. 443322 43d322 4ddd22 43d321 .3d32. .3d32. .3c32. .3332. .32.2. .32.2. .21.1.`, stone, gold)
		})
	})
	s.still("throne", func(c canvas) {
		c.outlined(func(c canvas) {
			c.box(-7, -30, 14, 30, stone, 2)
			c.box(-5, -26, 10, 17, violet, 1)
			c.stamp(-7, -35, `4.....44.....3 43...4332...32 443.443322.322 43333333332222 32222222222211`, gold)
			c.box(-9, -11, 18, 12, stone, 3)
			c.box(-5, -11, 10, 5, violet, 2)
		})
	})
	s.still("niche", func(c canvas) {
		c.stamp(-5, -21, `...4444... .44####43. 4########3 4########3 4##deed##3 4#deeeed#3 4#d#dd#c#3 4##ddcc##3 4##c#c###3 4444444443`, slate, oldBone)
	})
	s.still("banner", standing(`dddddccccb .33333332. .32222221. .3d2dd2d1. .3dddddd1. .3cccccc1. .32222221. .32222221. .3222.221. .322...21. .32.....1. .3........
		.......... .......... .......... .......... .......... .......... .......... ..........`, violet, gold))
	s.animated("candles", 4, func(c canvas, frame int) {
		c.ellipse(0, 0, 6, 2.5, shadow)
		standing(`.....e..... e....e....e e....d....e d...332...d 32...3...32 .3333322222 .....3..... .....3..... .....2..... .....3..... .....2..... ....332.... ..3332221..`, gold, plaster)(c)
		for i, top := range []int{-15, -16, -15} {
			c.stamp(i*5-6, top, []string{".3. .4. 343", "3.. .4. 343", ".3. 34. .43", "..3 .4. 343"}[(frame+i)%4], fire)
		}
	})
	return s
}

func barrowEntities() map[string]canvas {
	return map[string]canvas{
		"spikes-rising": spikeRow(3),
		"spikes-up":     spikeRow(11),
		"tablet": figurine(22, standing(`...444433... .4433333322. 443333333322 43dd3ddd3d21 433333333321 43ddd3d3dd21 433333333321 43d3ddd3dd21
			433333333321 43dd3dd33321 433333333321 332222222211 222111111110`, stone, ghostLight)),
		"bell":         figurine(28, func(c canvas) { drawBell(c, 0, sandstone) }),
		"bell-rung":    uprightLoop(24, 36, func(c canvas, frame int) { drawBell(c, []int{-1, 0, 1, 0}[frame], gold) }),
		"brazier-lit":  uprightLoop(24, 40, drawSoulBrazier),
		"brazier-dark": uprightLoop(24, 40, drawDarkBrazier),
		"soul":         uprightLoop(20, 32, drawSoul),
		"ward":         groundLoop(24, safeDisc),
		"shroud":       uprightLoop(64, 84, func(c canvas, frame int) { drawDome(c, violet, frame) }),
	}
}

// spikeRow stands in the holes of four tiles.
func spikeRow(height int) canvas {
	c := newCanvas(4*tileSize, 32).at(0, 24)
	for i := range 16 {
		c.at(3+i%8*8, -4+i/8*7).outlined(func(c canvas) {
			c.rect(0, -height, 1, height+1, steel[4])
			c.rect(1, 2-height, 1, height-1, steel[2])
		})
	}
	return c
}

func drawBell(c canvas, swing int, metal ramp) {
	c.outlined(func(c canvas) {
		c.box(-9, -22, 3, 23, wood, 2)
		c.box(6, -22, 3, 23, wood, 2)
		c.box(-9, -24, 18, 3, wood, 3)
	})
	standing(`....32.... ...4332... ..443321.. ..433221.. ..433221.. ..433221.. .44332211. 4433322211 3222221110 ....10....`, metal)(c.at(swing, -10))
}

const soulBowl = `44333333222211 .433333222211. ..3322221110.. .....3210..... .....3210..... ....332110.... ..4433222110..`

func drawSoulBrazier(c canvas, frame int) {
	c.ellipse(0, 0, 10, 4, faded(ghostLight[3], 70))
	drawFlame(c.at(0, -6), 6, 20, frame)
	recoloured(c, fire, ghostLight)
	standing(soulBowl, steel)(c.at(0, 2))
}

func drawDarkBrazier(c canvas, frame int) {
	c.ellipse(0, 0, 11, 5, faded(gold[3], 120))
	standing(soulBowl, steel)(c.at(0, 2))
	standing(`..443.. ..443.. ..443.. 4444333 .44333. ..333.. ...3...`, gold)(c.at(0, -10-[]int{0, 1, 2, 1}[frame]))
}

func drawSoul(c canvas, frame int) {
	c.ellipse(0, 1, 8, 3, faded(ghostLight[2], 110))
	tail := []string{" .33232.22. .3..2...2.", " .3.3322.2. ...3..2..."}[frame/2]
	standing(`...4444... .44444433. .44444433. 44#444#332 44#444#332 4444444332 4444#43332 3444#43322 3343333222 .33333222.`+tail, ghostLight)(c.at(0, -3-[]int{0, 1, 2, 1}[frame]))
}
