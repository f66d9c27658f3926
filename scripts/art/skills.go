package main

import "image/color"

const (
	starGlyph  = `......4...... ..4...4...3.. ...4.443.3... ....44*33.... ..444***332.. 4444*****3322 ..443***322.. ....33*22.... ...3.322.2... ..3...2...2.. ......2......`
	heartGlyph = `.443...332. 44*33.33322 4*333333222 43333d33222 3333ddd2221 .3333d2221. ..3332221.. ...32221... ....221.... .....1.....`
	ringsGlyph = `...444333... .44......33. .4..ddcc..2. 4..d....c..2 4.d..**..b.2 3.c..**..b.1 3..c....b..1 .3..cbbb..1. .22......11. ...222111...`
	riseGlyph  = `.....43..... ....4432.... ...443322... ..44333222.. .4433332221. ....4322.... ....3321.... ....3221.... ............ ....dccb.... ............ ....ccbb....`
)

// skillIcons is the abilities that the sample's classes choose among.
func skillIcons() iconSet {
	all := iconSet{}
	all.stamp("charge", `......4..... ddd...44.... ......443... .dd4444433.. ...43333332. ddd333332221 ...32222221. .dd2222211.. ......211... ddd...11.... ......1.....`, red, plaster)
	all.stamp("rend", `....4...4...4 ...43..43..43 ..43..43..43. ..32..32..32. .32..32..32.. .32..32..32.. 21..21..21... 1...1...1.... .d...d....... dc..dc...d... cb..cb..cb...`, steel, red)
	all.stamp("second-wind", heartGlyph, leaf, plaster)
	all.stamp("war-cry", `..........43.d ........4432.. 4.....444332.d 434444433322.. 333333333221dd 2.2222222211.. ....cb.22111.d ....cb...11... .............d`, gold, red)
	all.stamp("shockwave", ringsGlyph, earth, gold)
	all.stamp("execute", `..4444.cb.. .44333ccb.. 443332ccb3. 4333222cb22 433222.cb1. d3222..cb.. dd21...cb.. .dc....cb.. .......cb.. .......cb.. .......ba..`, steel, red)
	all.stamp("last-stand", shieldIcon, red, gold)
	all.stamp("whirlwind", `.44444443332. 43.........21 .33444433221. ..3.......2.. ..334433221.. ...3.....1... ....443321... .....3..1.... .....3321.... ......21..... .....21......`, steel)

	all.add("piercing-shot", func(c canvas) {
		c.ellipse(-1, 0, 2, 6, red[2])
		c.stamp(-7, -2, `D..........4.. DD.........44. .Dccccccccc443 CC.........32. C..........2..`, steel, straw, plaster)
	})
	all.stamp("tumble", `...44433.... .4433.3332.. .43.....32.. 43....433221 43.....3221. 32......21.. 32.......... .32.....d.d. .2221..d.d.. ...2111.....`, leaf, plaster)
	all.stamp("field-dressing", `.44444443332. 44444dc443322 44444dc433322 444ddddcc3322 443dcccbb3221 43333cb333221 33333cb322211 .22222221111.`, plaster, leaf)
	all.stamp("thorn-net", `d..3..d..3..d .333333333322 ..3..3..2..2. d.3..3..2..2d .333332222221 ..3..2..2..1. d.3..2..2..1d .322222211111 ..2..2..1..1. .d...d...d..d`, leaf, plaster)
	all.stamp("aimed-shot", `......4...... ....33432.... ..33..3..22.. ..3.......2.. .3....d....1. 4433.ded.2211 .3....c....1. ..2.......1.. ..22..2..11.. ....22111.... ......1......`, steel, red)
	all.add("fire-arrow", func(c canvas) {
		drawFlame(c.at(3, 1), 3, 9, 0)
		c.stamp(-7, -4, arrowIcon, fire, straw, red)
	})
	all.add("arrow-storm", func(c canvas) {
		c.stamp(-7, -7, `...4443.433... .444333333322. 33333322222211 .222221111111.`, slate)
		for i := range 3 {
			c.stamp(i*5-6, i%2*2-2, ".c. .c. .c. .c. 443 .3.", gold, straw)
		}
	})
	all.stamp("deadeye", `....33332.... ..33*****22.. .3**dedcc**1. 3***d###b***1 2***c###b***1 .2**ccbbb**1. ..22*****11.. ....11111....`, wood, gold)

	all.stamp("arc", `......4443.. .....4432... ....4432.... ...44*4433.. .....4*32... d...443...d. .d.443...d.. d.443.....d. ..43.....d.. .43......... .3..........`, water, violet)
	all.stamp("ward", shieldIcon, violet, water)
	all.stamp("blink", starGlyph, violet)
	all.stamp("frost-nova", ringsGlyph, water, sterling)
	all.add("ignite", func(c canvas) { drawFlame(c.at(-3, 6), 3, 9, 2); drawFlame(c.at(3, 6), 3, 13, 0) })
	all.stamp("renewal", ringsGlyph, leaf, blossom)
	all.stamp("meteor", `.......d..d.d ......dd.dd.. ....dddeddc.d ...ddeeddc.c. ..d332edcc... .d44332dc.c.. .d433221c.... .c332211c.... .c322110b.... ..c2110b..... ...cbbb......`, ash, fire)
	all.stamp("siphon", heartGlyph, violet, red)
	return all
}

// skillPictures is every skill at twice the size, as a script's window shows an image as it is.
func skillPictures() map[string]canvas {
	all := skillIcons()
	all.stamp("more-health", heartGlyph, red, red)
	all.stamp("more-power", riseGlyph, fire, red)
	all.stamp("more-armour", riseGlyph, steel, blue)
	all.stamp("more-mana", riseGlyph, water, blue)
	for id, icon := range all {
		large := newCanvas(2*tileSize, 2*tileSize)
		large.cover(func(x, y int) color.NRGBA { return icon.img.NRGBAAt(x/2, y/2) })
		all[id] = large
	}
	return all
}
