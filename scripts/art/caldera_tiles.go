package main

import (
	"image/color"
	"math"
)

var (
	obsidian = newRamp(0x14121e, 0x24222f, 0x353343, 0x403e50, 0x6a6884)

	brassRoad = &terrain{name: inlayGround.name, frames: 1, shade: pavingOf(newRamp(0x3c2a22, 0x5c4028, 0x7c5a30, 0x8c6836, 0xc09a48), 8)}
	lavaLake  = &terrain{name: lavaGround.name, frames: 4, ragged: 0.07, solid: true, shade: shadeLavaLake}
)

// plates cuts the ground into cells that go on across tiles. It returns which cell a pixel is in, and how far from that cell's edge.
func plates(p patch) (cell int, inset float64) {
	middles := [][2]float64{{0, 0}, {16, 0}, {0, 16}, {16, 16}, {6 + 4*chance(p.variant, 1), 6 + 4*chance(p.variant, 2)}}
	nearest, second := 99.0, 99.0
	for i, at := range middles {
		switch far := math.Hypot(float64(p.x)+0.5-at[0], float64(p.y)+0.5-at[1]); {
		case far < nearest:
			cell, nearest, second = i/4, far, nearest
		case far < second:
			second = far
		}
	}
	return cell, second - nearest
}

func shadeObsidian(p patch) color.NRGBA {
	cell, inset := plates(p)
	switch {
	case inset < 1:
		return obsidian[1]
	case p.speck(0, 0.012, 3):
		return obsidian[4]
	}
	return obsidian[2+cell*(p.variant%2)]
}

// shadeLavaLake is bright at its banks, and further out has a crust with glowing seams.
func shadeLavaLake(p patch) color.NRGBA {
	switch depth := p.depth(0, 0); {
	case depth <= 0:
		return shadeLava(p)
	case !p.inside(0, -4):
		return obsidian[p.x/2%2]
	case p.rim(1), !p.inside(0, -5):
		return fire[3]
	case depth < 0.34:
		return fire[2]
	}
	switch cell, inset := plates(p); {
	case cell == 1 && p.variant == 0 && inset > 2:
		return fire[2+pick(9, p.x/2, p.y, p.frame)/8]
	case inset < 0.8+0.3*wave(float64(p.frame)/4), cell == 1 && p.variant == 0, p.depth(0, 0) < 0.47:
		return fire[1]
	case cell == 1 && inset > 3 && p.variant > 2:
		return red[0]
	}
	return fire[0]
}

func calderaGround() *tileset {
	s := dungeonGround("caldera", shadeObsidian, brassRoad, lavaLake, cliffGround, rockGround)
	s.still("brimstone", func(c canvas) {
		c.stamp(3, 5, "..11...... .1221..1.. 112321.... .1121..12. ...1..1231 .......11.", straw)
	})
	s.still("groove", func(c canvas) {
		c.fill(0, 1, tileSize, 14, func(x, y int) color.NRGBA {
			if y == 0 || y == 13 {
				return []color.NRGBA{gold[2], ink}[x/4%2]
			}
			return ash[min(y, 13-y, 3)/2+pick(9, x/3, y)/8]
		})
	})
	return s
}

func calderaProps() *tileset {
	s := dungeonProps("caldera-props")
	s.still("obsidian", standing(`......4....... .....443...... .....432...... ....4432...... ....4332...4.. .4..4322..443. .43.4322..432. 443443221.432.
		4324332214322. 43243222143221 32132221132211`, slate))
	s.still("sulphur", standing(`...4....... ..443...4.. ..432..443. 4.4324.432. 4343243432. 32432322321 bcbbcbbcbbb`, straw, obsidian))
	s.still("anvil", standing(`4444444444444433. .333333333333221. ....222222111.... ......22111...... .....3222111..... ...33222221111...`, steel))
	s.animated("brazier", 4, drawBrazier)
	s.animated("fumarole", 8, func(c canvas, frame int) {
		standing(`...3dd32... ..43cc321.. .443322211. 44332222111`, ash, fire)(c)
		drawSmoke(c.at(0, -7), frame)
	})
	s.still("obelisk", func(c canvas) {
		c.outlined(func(c canvas) {
			c.fill(-6, -40, 12, 40, func(x, y int) color.NRGBA {
				if half := min(1+y, 4+y/16); x < 6-half || x >= 6+half {
					return nothing
				}
				return []ramp{gold, slate}[min(y/6, 1)][3-x/6*2]
			})
			c.box(-8, -3, 16, 6, gold, 1)
			c.stamp(-2, -27, ".3.. .33. 3443 .33. .... 3..3 .33. .... .33. .32. .2..", fire)
		})
	})
	return s
}

func calderaEntities() map[string]canvas {
	return map[string]canvas{
		"boulder": uprightLoop(32, 40, drawRollingBoulder),
		"plaque": figurine(20, standing(`44444444444443 43333333333332 43113111311132 43333333333332 43111311131132 43333333333332 32222222222221
			.....dccb..... .....dccb..... ...ddccccbb...`, gold, slate)),
		"furnace-cold": uprightLoop(28, 56, func(c canvas, _ int) { drawFurnace(c) }),
		"furnace-lit":  uprightLoop(28, 56, drawLitFurnace),
		"slag":         strikerSheet(sparks(fire), drawSpout),
		"flame": uprightLoop(24, 40, func(c canvas, frame int) {
			c.ellipse(0, 0, 10, 4, faded(fire[1], 130))
			drawFlame(c.at(0, 2), 9, 28, frame)
		}),
		"pool-kindling": groundLoop(20, dangerDisc(fire)),
		"pool":          groundLoop(20, firePool),
		"spring-still":  uprightLoop(36, 48, func(c canvas, _ int) { drawBasin(c, 14, 7, 3, 0) }),
		"spring":        uprightLoop(36, 48, drawFrostSpring),
		"orb":           uprightLoop(16, 32, func(c canvas, frame int) { drawFrost(c.at(0, -8), frame) }),
		"aegis":         uprightLoop(64, 84, func(c canvas, frame int) { drawDome(c, fire, frame) }),
	}
}

func drawRollingBoulder(c canvas, frame int) {
	c.ellipse(0, 3, 12, 4, shadow)
	c.outlined(func(c canvas) {
		c.oval(0, -7, 12, 12, func(_, _ int, u, v float64) color.NRGBA {
			sin, cos := math.Sincos(float64(frame) * math.Pi / 2)
			grain := noise(12*(u*cos-v*sin)+20, 12*(u*sin+v*cos)+20, 5, 7)
			if math.Abs(grain-0.5) < 0.05 {
				return fire[3]
			}
			return fur.lit(sphereLight(u, v) + 0.4*(grain-0.7))
		})
	})
}

func drawFurnace(c canvas) {
	c.ellipse(1, 5, 13, 4, shadow)
	c.outlined(func(c canvas) {
		c.box(-4, -25, 8, 10, steel, 2)
		c.fill(-10, -15, 20, 22, masonry(sandstone))
		c.box(-11, -17, 22, 4, gold, 2)
		c.ellipse(0, -3, 6, 6, ink)
		c.rect(-6, -3, 12, 8, ink)
	})
}

func drawLitFurnace(c canvas, frame int) {
	drawFlame(c.at(0, -24), 4, 15, frame)
	drawFurnace(c)
	c.rect(-6, 1, 12, 4, fire[1])
	drawFlame(c.at(0, 5), 5, 13, frame)
}

func firePool(inset, turn float64, frame int) color.NRGBA {
	if inset < 1.5 {
		return fire[1]
	}
	heat := noise((20-inset)*wave(turn+0.25)+40, (20-inset)*wave(turn)+40, 4, 3)
	return faded(fire.lit(0.55+0.3*wave(heat*1.5+float64(frame)/thingFrames)), 165)
}

func drawFrostSpring(c canvas, frame int) {
	c.ellipse(0, 1, 18, 10, faded(water[4], 120))
	drawBasin(c, 14, 7, 3, frame)
	c.fill(-3, -16, 6, 17, func(x, y int) color.NRGBA { return water[3+(x+y+frame*2)/2%2] })
	drawFrost(c.at(0, -21), frame)
}

func drawFrost(c canvas, frame int) {
	c.ellipse(0.5, 0.5, 7.5, 7.5, faded(water[3], 110))
	standing(`....4.... .4..4..4. ..4.*.4.. ...***... 44*****44 ...***... ..4.*.4.. .4..4..4. ....4....`, water)(c.at(0, 5-frame/2))
}
