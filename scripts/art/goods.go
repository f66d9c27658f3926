package main

const (
	oreIcon     = `....3332.... ..33ed3221.. .333dc32221. 3333322ed211 32ed222dc111 22dc22221111 .2222dc1111. ..11111111..`
	timberIcon  = `.......3332.. .....3333221. ...333322221. .dddc3222211. deccdc22111.. dcddcc2111... dcdccb11..... .ccbb........`
	greaterVial = `....DDCC.... ...EDDCCB... ....e..c.... ..ee....cc.. .e33333222c. e3*33332222c e3*3DDCC222c e333DDCB221c d3332222211b .d22221111b. ..cccbbbbb..`
	grandVial   = `....EDDC.... .D..DDCC..C. D.Ce3322cC.B D.e333222c.B .e3*333222c. e3*33ED2222c e333EDDC221c e3332DC2221c d3322222211b .d22221111b. ...DDCCBB... ..DDCCCCBB..`
	sprigIcon   = `.....dd..... ....dedc.... ....ddcb.... .43..cb..32. 4433.3..3321 .33323.3221. ..222232211. .....32..... ..43.32.32.. .4332323221. ..22.21.11.. .....21.....`
)

// An ore is drawn as flecks in a rock, both as a vein and as an item.
var ores = map[string][]ramp{
	"iron": {slate, autumn}, "silver": {slate, sterling}, "storm": {stormSteel, gold}, "ember": {emberSteel, fire},
}

// Each herb has leaves and a flower.
var herbs = map[string][]ramp{"mint": {jelly, leaf}, "moonleaf": {water, violet}, "firebloom": {autumn, fire}}

// Each timber has bark and heartwood.
var timbers = map[string][]ramp{"ash": {fur, plaster}, "ironwood": {basalt, red}}

// addGoodsIcons draws the sample's materials, provisions and tokens.
func addGoodsIcons(all iconSet) {
	for id, ramps := range ores {
		all.stamp(id+"-ore", oreIcon, ramps...)
	}
	for id, ramps := range herbs {
		all.stamp(id, sprigIcon, ramps...)
	}
	all.stamp("ash-wood", timberIcon, timbers["ash"]...)
	all.stamp("ironwood", timberIcon, timbers["ironwood"]...)
	all.stamp("greater-potion", greaterVial, red, steel, gold)
	all.stamp("greater-mana-potion", greaterVial, blue, steel, gold)
	all.stamp("grand-potion", grandVial, red, steel, gold)
	all.stamp("raw-meat", `...ddddc.... .dd33333cc.. d33443ee32c. d3433edd222c d33332dc221c .c3222221cc. ..cc211cc... ....ccb.....`, red, plaster)
	all.stamp("thick-hide", `.3..3333..2. 333344332222 .3343dd3222. ..33ddcc22.. ..33dccb22.. ..33dccb22.. .3333cb2221. 333222222111 .2..2221..1. .....11.....`,
		wood, earth)
	all.stamp("stew", `...*...*.... ....*...*... ...*...*.... .dddddddccc. dcDdcedDdccb 4ccdcccDcbb2 443333332221 .3333322221. ..33222211.. ...222111...`,
		wood, autumn, leaf)
	all.stamp("pie", `....4443.... ..44d43d33.. .443c33c332. 4433333d3322 434343c32322 232323232121 .DDDDCCCCBB. ..CCCCBBBB..`, straw, violet, steel)
	all.stamp("feast", `..........ee ...44333..ed ..4433332ed. .443433222.. .433322221.. .333222211.. D.2221111..C DDDDDDCCCCCB .CCCCBBBBBB.`,
		autumn, plaster, steel)
	all.stamp("laurel", `..4......3.. .43......32. 4.3......2.2 433......222 .33......21. 4.3......2.1 4333....2211 .3.33..21.1. ..333dc211.. ....dccb.... ...dc..cb...`,
		gold, red)
	all.stamp("whetstone", `.......*.... ......4443.. ....4443332. ..44433d3221 4443d332211. 3333322111.. 22222111.... .1111.......`, stone, gold)
}

// nodePictures is each thing that can be gathered from, and what it leaves when spent.
func nodePictures() map[string]canvas {
	pictures := map[string]canvas{}
	add := func(id string, paint func(canvas)) {
		pictures[id] = newCanvas(26, 22).at(13, 18)
		pictures[id].ellipse(0.5, -1, 10, 3, shadow)
		paint(pictures[id])
	}
	for id, ramps := range ores {
		add(id+"-vein", func(c canvas) {
			c.outlined(func(c canvas) { facets(c, -1, -6, 8, 8, ramps[0]); facets(c, 6, -2, 4.5, 4, ramps[0]) })
			c.stamp(-7, -13, `.....4....... ....443...... ....432..4... 43...2..43... 432.....32... .2...43...... ....432....43 .....2.....32`, ramps[1])
		})
	}
	for id, ramps := range herbs {
		add(id+"-patch", func(c canvas) {
			for i, x := range []int{-5, 5, 0} {
				standing(sprigIcon, ramps...)(c.at(x, i/2*2-1))
			}
		})
	}
	for id, ramps := range timbers {
		add(id+"-log", standing(`............DC........ ...........32DC....... ...........32......... ..ddc44444443444443... .deddc33233333323332.. .dccdc333322333333221.
			.dcdcb222222232222211. .ddccb221222221122111. ..cbb111111111111111..`, ramps[0], ramps[1], leaf))
	}
	add("rubble", standing(`.....32........ 32..3221...32.. 221.2211..3221. .....11.32.111.`, slate))
	add("stubble", standing(`.3....3....3. .2.3..2..3.2. cbcbccbccbcbb`, leaf, loam))
	add("chips", standing(`.43......443.. 3322.43..3221. .....221......`, wood))
	return pictures
}

// townPictures is each thing in the town that opens a window.
func townPictures() map[string]canvas {
	return map[string]canvas{
		"anvil": figurine(24, func(c canvas) {
			standing(`4444444444444433 .333333d33333221 ...222ded222111. ......2d211..... ......22211..... .....3222211.... ....DDDDDCCBB...
				....DCDCCBCBB... ....DCCBCCBBB...`, steel, fire, wood)(c)
			drawSparkle(c, 3, -14, 2)
		}),
		"mailbox": figurine(24, standing(`..44443332.D .4433333221D .433333322DD .4300000021. .43eeeedd21. .433deed221. .4333333221. .3222222211.
			.....DC..... .....CB..... .....CB..... .....CB..... .....CB..... ....DCBB....`, red, plaster, gold)),
		"home-door": figurine(24, func(c canvas) { drawDoorway(c.at(0, -1), 0, 12, 18) }),
		"stall-sign": figurine(24, standing(`dddEEEdddEEEdd cccDDDcccDDDcc .c..D..c..D.c. .444444444443. .43333**33332. .4333*33*3332. .43333**33332. .322222222221.
			......32...... ......32...... ......32...... ......21......`, wood, red, plaster)),
		"ranking-board": figurine(26, standing(`......ed...... ....e.dc.c.... ....dddccb.... 44444444444443 3EEEEEEEEEEDD1 3EdE11111EEDD1 3EEEEEEEEEEDD1 3E2E1111EEEDD1
			3EEEEEEEEEEDD1 3E2E111111EDD1 3DDDDDDDDDDDC1 32222222222221 .32........21. .32........21. .21........10.`, wood, gold, plaster)),
	}
}
