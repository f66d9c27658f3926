package main

import "maps"

// wardrobe is every layer by its id, which is also its file's name.
func wardrobe() map[string]garment {
	layers := map[string]garment{
		"skin-light": skin(fair), "skin-tan": skin(tan), "skin-dark": skin(umber),
		"trousers": func(d *doll) { d.legs(slate, wood) },
	}
	for colour, r := range map[string]ramp{"brown": loam, "black": slate, "blond": straw, "red": autumn} {
		layers["hair-short-"+colour] = headwear{-21, shortHair, []ramp{r}}.dress
		layers["hair-long-"+colour] = headwear{-21, longHair, []ramp{r}}.dress
	}
	for id, c := range clothes {
		layers[id] = c.dress
	}
	for id, h := range hats {
		layers[id] = h.dress
	}
	for id, w := range weapons {
		layers[id] = w.dress
	}
	maps.Copy(layers, gearLayers())
	return layers
}

// A clothing covers the torso and part of the arms.
type clothing struct {
	art     views
	ramps   []ramp
	sleeve  ramp
	sleeves float64
}

func (c clothing) dress(d *doll) {
	d.wear(torsoDepth, torsoTop, c.art, c.ramps...)
	d.arms(c.sleeves, c.sleeve)
}

func tunic(r ramp) clothing {
	return clothing{views{
		front: `.222222. 33122122 33344221 33332221 33322221 bbbDDbbb 33222211 22211111`,
		side:  `.2222. 233332 223333 223333 222332 bbbbbD 222332 112221`,
		back:  `.222222. 33222221 33333221 33332221 33322221 bbbbbbbb 33222211 22211111`,
	}, []ramp{r, wood, gold}, r, 0.5}
}

var clothes = map[string]clothing{
	"tunic-red": tunic(red), "tunic-green": tunic(green), "tunic-blue": tunic(blue), "tunic-brown": tunic(earth),
	"robe": {views{
		front: `..222222.. .3d1111d2. .33d22d21. .333dc221. .333dc221. .ccceecbb. .332dc221. 3332dc2211 3322dc2211 3222dc2111 ddddccccbb`,
		side:  `..2222.. .2333dd. .22333d. .22333d. .22233d. .bbccce. .22233d. 122233d. 122233dc 112223dc bbbcccdd`,
		back:  `..222222.. .3dddccc1. .33333221. .33332221. .33322221. .cccccbbb. .33222221. 3332322211 3322322111 3222221111 ddddccccbb`,
	}, []ramp{violet, gold}, violet, 0.6},
	"leather-armour": {views{
		front: `.222222. 41122114 33d22d21 331dd121 33d22d21 000DD000 3d323d21 32.21.11`,
		side:  `.2222. 244332 22333d 223331 22233d 00000D 2d23d2 12.22.`,
		back:  `.222222. 41222214 33133121 33311221 33122121 00000000 3d323d21 32.21.11`,
	}, []ramp{wood, straw, steel}, wood, 0.3},
	"chain-mail": {views{
		front: `.222222. 43cccb32 32dccb21 23dDDb12 32dccb21 AAADDAAA 32dccb21 21cbbb11`,
		side:  `.2222. 24343c 23232d 12323d 21232d AAAAAD 21232c 12121b`,
		back:  `.222222. 43434332 32323221 23232312 32323121 AAAAAAAA 32323221 21212111`,
	}, []ramp{steel, red, gold}, steel, 0.6},
	"apron": {views{
		front: `.222222. 3b3333b2 3cddddc2 33dccb22 33dccb22 bbbbbbbb 2dcbbcb1 .dccccb. .cccbbb.`,
		side:  `.2222. 233b32 2233cd 22333d 2223cd bbbbbb 222ccd ...ccd ...bbc`,
		back:  `.222222. 3b3333b2 33b33b22 333bb222 33b22b22 bbbccbbb 33c22c11`,
	}, []ramp{plaster, wood}, plaster, 0.3},
}

// A headwear is hair or a hat.
type headwear struct {
	top   int
	art   views
	ramps []ramp
}

func (h headwear) dress(d *doll) { d.wear(headDepth, h.top, h.art, h.ramps...) }

var (
	shortHair = views{
		front: `....3..2.... ..33333222.. .3344433221. 334433332221 333323322121 2321.221..11 21....1....1 1..........1`,
		side:  `....3..3.... ..23333333.. .2334444332. 223333343332 222332332322 122222121.1. 112221...... .1121....... .111........`,
		back:  `....3..2.... ..33333222.. .3344433221. 334433332221 333333322221 233232222211 222222212111 122121211111 .1111111111. ...1.11.1...`,
	}
	longHair = views{
		front: `............ ...333222... .3344323221. 334432133221 33332..13221 3321....1221 321......121 32........21 32........21
			22........11 221......111 121......111 .1........1.`,
		side: `............ ...333333... .2334444332. 223333343332 222333332222 2223322..... 122322...... 12232....... 12222.......
			12221....... 12121....... 1121........ .11.........`,
		back: `............ ...333222... .3344433221. 334433332221 333333322221 333232322211 232332322211 232322222121 232322122111
			222222122111 .2212212111. .1211211111. ..11.11.11..`,
	}
)

const (
	pointedHat = `........332..... .......33221.... ......3322.1.... .....33322...... .....3e3221..... ....3333221.....
		....33322221.... ...ddddcccbb.... .33333332222211. 3333222222221111 ..111......111..`
	plainCap = `...333322... .3344333221. 333333322221 222222211111`
)

var hats = map[string]headwear{
	"cap": {-23, views{
		front: `..........d. .........dc. ...333322cb. .334433322b. 333333322221 222222211111`,
		side:  `..d........... ..cd.......... ...cd33333.... ..23cd44332... .222333333322. .1111222222222`,
		back:  `.d.......... .cd......... ` + plainCap,
	}, []ramp{green, red}},
	"hood": {-22, views{
		front: `.....32..... ...333322... ..33433222.. .3343332221. 333211112221 3321....1221 321......121 32........21 32........21
			22........11 221......111 .2222222111. ...222111...`,
		side: `...33....... ..233333.... .233443333.. 223333333332 222333333221 2223333211.. 1223321..... 122321...... 122221......
			122221...... 1122221..... .112222221.. ...11111....`,
		back: `.....32..... ...333322... ..33433222.. .3343332221. 333333222221 333332222221 333332222211 233322222211 223322222111
			222322221111 122222211111 .1122211111. ....2111....`,
	}, []ramp{green}},
	"helmet": {-24, views{
		front: `.....dc..... .....dc..... .....cb..... ..33443221.. .3444332221. 334433322211 333333222211 444443333222 321..32..121
			32...21...11 21........11 11........11`,
		side: `...cddd..... .bccccdd.... .b...cb..... ..23344433.. .2233444333. 122333343332 122233333332 223333444444 122221.....2
			12221....... 11221....... .111........`,
		back: `.....dc..... .....dc..... .....cb..... ..334cb221.. .3444cb2221. 33443b322211 333333222211 444443333222 333332222111
			333222221111 222222211111 111111111111`,
	}, []ramp{steel, red}},
	"wizard-hat": {-26, views{pointedHat, pointedHat, pointedHat}, []ramp{violet, gold}},
}
