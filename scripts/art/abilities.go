package main

import (
	"image/color"
	"maps"
)

const arrowIcon = `........4444 .........443 ........c433 .......cb..3 ......cb.... .....cb..... ....cb...... .DDcb.......
	DDcbC....... ..bCC....... ...C........`

// abilityIcons is the icon of each of the classes' abilities, by its id.
func abilityIcons() map[string]canvas {
	all := iconSet{}
	all.add("slash", func(c canvas) { drawWeaponIcon(c, weapons["iron-sword"]) })
	all.stamp("cleave", `...44.c.44... ..443dcb344.. .4432dcb2344. .4322dcb2234. .4322.cb.234. .443..cb..44. ..44..cb.44..
		......cb..... ......cb..... ......cb..... ......cb..... ......ba.....`, steel, wood)
	all.stamp("taunt", `..33333332.. .3333333222. 33#33333#221 333#333#2221 33*##3##*221 333333322221 333######221 332#*##*#211
		.22######11. ..22221111..`, red)
	all.stamp("brace", `eddddddddccb d3333dc2222b d3433dc2221b d3333dc2221b dddddedccccb d3333cb2221b c3333cb2211b .c333cb221b.
		.c332cb211b. ..c22cb11b.. ...ccbbbb... .....bb.....`, blue, steel)
	all.stamp("bash", `......4...... .4...443...3. ..44.443.33.. ..444**4332.. ...44***32... 4444*****3322 ...43***32...
		..333343222.. ..33.332.22.. .3...322...2. ......2......`, gold)
	all.stamp("shoot", arrowIcon, steel, straw, red)
	all.add("venom-arrow", func(c canvas) {
		c.stamp(-6, -6, arrowIcon, jelly, straw, violet)
		c.stamp(2, 1, ".3.. .33. 3*32 3322 .22.", jelly)
	})
	all.add("volley", func(c canvas) {
		for i := range 3 {
			c.stamp(i*5-7, i%2*4-7, "D.D DcD .c. .c. .c. .c. 443 443 .3.", steel, straw, red)
		}
	})
	all.add("pinning-shot", func(c canvas) {
		for i, ring := range []color.NRGBA{red[2], white, red[2]} {
			c.ellipse(0, 0, 7-float64(i)*2.3, 7-float64(i)*2.3, ring)
		}
		c.line(0, -1, 5, -6, 1, wood[0])
		c.stamp(3, -7, ".33. .3.3 ..33", gold)
	})
	all.stamp("sprint", `.....33332.... .....44443.... dddd.33221.... .....33221.... .ddd.33221.... .....332221...
		dddd.33322221. .....333333221 .....111111111`, wood, water)
	all.stamp("spark", `.....4433 ....4432. ...4432.. ..4432... .44*43332 .333*432. ....432.. ...432... ..432.... ..32..... ..2......`, fire)
	all.add("fireball", func(c canvas) { drawFlame(c.at(0, 6), 7, 13, 1) })
	all.stamp("mend", `....4443.... ....4332.... ....4332.... ....4332.... 444443333332 43333**33332 43333**33332 322233322221
		....3332.... ....3332.... ....3332.... ....2221....`, leaf)
	all.stamp("frost", `......4...... ....4.4.4.... ..4..343..4.. ...3..4..3... .4..3.4.3..4. ..3..3*3..3.. 44444***44444
		..3..3*3..3.. .4..3.4.3..4. ...3..4..3... ..4..343..4.. ....4.4.4.... ......4......`, water)
	all.stamp("recall", `...43... ..4432.. .444322. 44433221 44433221 44433221 44433221 44433221 .333211. ..3321.. ...21... dddddccb
		.ccccbb.`, water, stone)
	all.stamp("homecoming", `.....43..... ....4332.... ...433322... ..43333222.. .4333322221. 222221111111 .cccccccccb.
		.eeeCCeddDc. .eeeCBeddDc. .eeeCBeeedc. .dddCBdddcc.`, red, plaster, wood)
	maps.Copy(all, skillIcons())
	return all
}
