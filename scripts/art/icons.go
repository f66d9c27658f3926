package main

import (
	"image/color"
	"strings"
)

const flaskIcon = `...DDCC... ...CCBB... ...eddc... ...e..c... ..e....c.. .e333322c. e3*333222c e3*332221c d33322211b .d222111b. ..ccbbbb..`

// An iconSet is icons by id.
type iconSet map[string]canvas

func (s iconSet) add(id string, paint func(canvas)) {
	s[id] = newCanvas(tileSize, tileSize).at(tileSize/2, tileSize/2)
	s[id].outlined(paint)
}

func (s iconSet) stamp(id, art string, ramps ...ramp) {
	s.add(id, func(c canvas) { c.stamp(-stampWidth(art)/2, -len(strings.Fields(art))/2, art, ramps...) })
}

// itemIcons is every item's icon by its id.
func itemIcons() map[string]canvas {
	all := iconSet{}
	for id, w := range weapons {
		all.add(id, func(c canvas) { drawWeaponIcon(c, w) })
	}
	for id, hat := range hats {
		all.stamp(id, hat.art.front, hat.ramps...)
	}
	for id, worn := range clothes {
		all.add(id, func(c canvas) { drawClothingIcon(c, worn) })
	}
	all.stamp("trousers", `ccccddcccb 3333322221 3333222221 3332..3221 3332..3221 3322..3221 3322..3211 3322..3211 4433..4332`, slate, wood)
	all.stamp("potion", flaskIcon, red, steel, wood)
	all.stamp("mana-potion", flaskIcon, blue, steel, wood)
	all.stamp("bread", `.......33332. ....333e33322 ..33e333e3221 .3333e3332221 3e3333e322211 33e333222111. 2333222111... .222111......`,
		tan, plaster)
	all.stamp("iron-key", `.4433........ 43..32....... 3....24333332 3....22222221 32..21...2.21 .2211....1.11`, steel)
	all.stamp("wolf-pelt", `.3...33...2. .33.3443.22. ..33433322.. ..333dd322.. ...33dc22... ...33dc22... ..333dc222..
		.3322222211. .2...21...1. .....21..... ......1.....`, stone, slate)
	all.stamp("slime-gel", `.....3..... ....332.... ..333322... .3*433222.. 33*33322221 33333222211 22223332111 .11111111..`, jelly)
	all.stamp("ember-scale", `.33332222. 3443332221 3433d32221 333ded2221 333ded2211 .32ddc221. .322c2211. ..222211.. ...2211... ....11....`,
		red, fire)
	all.stamp("coins", `......44443. .....4433332 .....2322211 .44443333321 443333222211 232221133321 333332122211 2222211..... .11111......`, gold)
	all.stamp("unknown", `..44433.. .43...32. .32...32. .....332. ....332.. ....32... ......... ....43... ....32...`, stone)
	addGearIcons(all)
	addGoodsIcons(all)
	return all
}

func drawClothingIcon(c canvas, worn clothing) {
	c.stamp(-7, -5, `..3.........2. .343......2221 3443......2211 .22........11.`, worn.sleeve)
	c.stamp(-stampWidth(worn.art.front)/2, -6, stretched(worn.art.front), worn.ramps...)
}

// stretched doubles rows of a short stamp until it fills an icon's height.
func stretched(art string) string {
	const height = 12
	rows := strings.Fields(art)
	tall := make([]string, height)
	for y := range tall {
		tall[y] = rows[y*len(rows)/height]
	}
	return strings.Join(tall, " ")
}

// drawWeaponIcon lays a weapon on the diagonal, drawn out to fill it.
func drawWeaponIcon(c canvas, w weapon) {
	length := len(strings.Fields(w.art))
	centred := w.upright().at(stampWidth(w.art)/2-w.grip.X, length/2-w.grip.Y)
	zoom := min(1, float64(length)/15)
	turned := newCanvas(2*tileSize, 2*tileSize).at(tileSize, tileSize)
	large := centred.blank()
	large.cover(func(x, y int) color.NRGBA { return centred.get(x, round(float64(y)*zoom)) })
	turned.drawTurned(large, 45)
	c.draw(turned)
}
