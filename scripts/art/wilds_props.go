package main

import (
	"image/color"
	"math"
)

// storyFolders is what the story needs besides the sample's maps: their own tilesets, and the art of the package wilds.
func storyFolders() []world {
	return []world{
		{folder: "worlds/sample", tilesets: wildsTilesets()},
		{folder: "worlds/sample/packages/wilds", pictures: map[string]map[string]canvas{
			"creatures": wildsCreatureSheets(), "entities": wildsPictures(), "icons": wildsIcons(),
		}},
	}
}

// wildsPictures is each still picture of the story's entities, by id.
func wildsPictures() map[string]canvas {
	pictures := map[string]canvas{}
	add := func(id string, w, h int, paint func(canvas)) {
		pictures[id] = newCanvas(w, h).at(w/2, h-3)
		pictures[id].ellipse(0.5, -0.5, float64(w)*0.4, 2.5, shadow)
		paint(pictures[id])
	}
	small := func(id string, paint func(canvas)) { add(id, 22, 26, paint) }
	small("trough", standing(`.44444444444443. 43bccdccccdccb32 43cddcccdccccc32 3444444444444432 3333333333333322 2B222222222222B1
		2B222222222222B1 .21..........21.`, wood, water, steel))
	small("plunder", func(c canvas) {
		drawCrate(c)
		standing(`4444444 4111143 4444433 411d333 33ddc32`, plaster, red)(c.at(1, -11))
	})
	small("snare", standing(`4...4...4...3 43.443.433.32 3333333222221 2....dcc....1 3....cbb....2 .33222222211.`, steel, wood))
	small("snare-sprung", standing(`.....43..... ....4332.... ...433221... ..43.32.21.. ..3..32..1.. dccc3221ccbb`, steel, wood))
	small("cocoon", standing(`....4..... ....4..... ...443.... ..44433... .4433333.. .4344432.. 443333322. 434443332. 443334422. 433333321.
		344433221. .3334421.. .333322... ..3221.... 4..21...4. .44..344..`, steel))
	small("cocoon-cut", standing(`4.......3. 43.....32. 443.0.332. 343000321. .3333221.. 44.321.44.`, steel))
	small("satchel", standing(`...22222.... ..2.....2... .2.......2.. .4444444433. 433333333322 43333dc33321 32222cb22211 332222222221
		.2222222111.`, red, gold))
	small("cairn", standing(`.....443.... ....44332... ....33221... ..443.4433.. .443324332.. .332213221.. 443.4433.443 332443322332
		221332211221`, stone))
	small("furnace", standing(`....4433.... ....3221.... ....3221.... ...443321... ..44333221.. .4433333221. .4330000221. 4330bccb0221 4330cddc0221
		3330deed0211 333222222211 222222211111`, cobble, fire))
	small("mould", standing(`...cdeedc... ..4bcddcb2.. ..44333321.. ..BBBBBBAA.. ..43333221.. .4433333221. .BBBBBBBBAA. 443333332221
		333222222111`, sandstone, fire, steel))
	const bowl = `44444333332 .333322221. ..3d2d2d1.. ...32211... ....321.... ....321.... ...33211... .443322211.`
	add("pyre", 22, 34, func(c canvas) { drawFlame(c.at(0, -8), 6, 20, 0); standing(bowl, basalt, fire)(c) })
	add("pyre-out", 22, 34, func(c canvas) { drawSmoke(c.at(0, -9), 2); standing(bowl, basalt, ash)(c) })
	add("waystone", 22, 36, func(c canvas) { drawMenhir(c, slate, `..4.. .434. 4.3.4 ..3.. .434. 4.3.4 ..3.. ..3..`, violet) })
	for id, carving := range map[string]string{
		"lark": `...33. ...333 3.333. 33333. .333.. ..3...`, "owl": `3...3 33333 3.3.3 33333 33333 .3.3.`,
		"hare": `.3.3. .3.3. .3.3. .333. 33333 .333.`, "fox": `3....3 33..33 333333 3.33.3 .3333. ..33..`,
	} {
		add("stone-"+id, 22, 36, func(c canvas) { drawMenhir(c, stone, carving, flat(jelly[4])) })
	}
	add("bell", 40, 46, func(c canvas) { drawBelfry(c, 0) })
	add("bell-swung", 40, 46, func(c canvas) { drawBelfry(c, 25) })
	return pictures
}

// drawMenhir draws a tall stone with a sign on a dark panel.
func drawMenhir(c canvas, r ramp, sign string, glow ramp) {
	c.outlined(func(c canvas) {
		c.fill(-8, -30, 16, 30, func(x, y int) color.NRGBA {
			across := (float64(x) - 7.5) / math.Min(2.5+float64(y)*0.9, 5.6+float64(y)*0.07)
			if math.Abs(across) > 1 {
				return nothing
			}
			return r.lit(0.58 - 0.26*across + 0.16*(chance(x/2, y/2)-0.5))
		})
	})
	c.rect(-4, -22, 8, 10, r[1])
	c.stamp(-stampWidth(sign)/2, -21, sign, glow)
	c.stamp(-7, -3, `.3........... 332.......3.. 2221..3..3221`, leaf)
}

func drawBelfry(c canvas, swing float64) {
	c.outlined(func(c canvas) {
		c.box(-16, -33, 4, 33, wood, 2)
		c.box(12, -33, 4, 33, wood, 2)
		c.box(-17, -34, 34, 4, wood, 3)
	})
	bell := newCanvas(40, 40).at(20, 10)
	bell.fill(-10, 0, 20, 20, func(x, y int) color.NRGBA {
		half := math.Min(2+float64(y)*1.6, 5.2+math.Pow(float64(y)/19, 3)*4.8)
		across := (float64(x) - 9.5) / half
		if math.Abs(across) > 1 {
			return nothing
		}
		if y == 6 || y == 16 {
			return gold[1]
		}
		return gold.lit(0.66 - 0.5*math.Abs(across+0.35) + 0.12)
	})
	c.at(0, -30).outlined(func(c canvas) { c.drawTurned(bell, swing) })
	c.outlined(func(c canvas) { drawRoof(c, -19, -42, 38, 8, slate) })
}

func wildsIcons() map[string]canvas {
	all := iconSet{}
	all.stamp("bell-metal", `....44443... ..444433321. 44443333211. 33333222111. 3dc322211... 2cb22211.... .222111.....`, gold, stone)
	all.stamp("wisp-light", `.....3.... ....33.... ...333.3.. ..334333.. .33444332. .344*4432. .34***432. .33444322. ..333322.. ...2222...`, water)
	all.stamp("storm-feather", `........443 ......44332 .....443d32 ....443d322 ...433d322. ..433d322.. ..33d322... ..3d221.... ..d21...... .d......... c..........`,
		blue, gold)
	all.stamp("waycall", `...443... ..44332.. ..43e32.. .43ede21. .4e3d2e1. .433d221. .43ede21. .4e3d2e1. .433d221. 443333221 332222111`, slate, violet)
	return all
}
