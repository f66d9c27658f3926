package main

import (
	"image/color"
	"maps"
	"math"
)

// wildsCreatureSheets is the sheet of each creature that the story adds, by its id.
func wildsCreatureSheets() map[string]canvas {
	known := creatureSheets()
	sheets := map[string]canvas{
		"hen":         claySheet(figureSize, 3, modelHen),
		"boar":        claySheet(figureSize, 5, modelBoar),
		"wood-spider": claySheet(figureSize, 3, modelWoodSpider),
		"mire-toad":   claySheet(figureSize, 4, toadModel(1, straw)),
		"old-gullet":  claySheet(96, 8, toadModel(2.1, umber)),
		"wisp":        figureSheet(figureSize, drawMarshWisp),
		"wight":       claySheet(figureSize, 3, modelDownsWight),
		"crag-golem":  claySheet(64, 6, modelCragGolem),
		"stormwing":   claySheet(64, 3, modelStormwing),
		"crag-wolf":   swapRamps(known["wolf"], map[ramp]ramp{stone: steel, slate: stone, fire: water}),
		"ash-hound":   swapRamps(known["wolf"], map[ramp]ramp{stone: red, slate: basalt, plaster: fire}),
		"magma-slime": swapRamps(known["slime"], map[ramp]ramp{jelly: fire}),
	}
	maps.Copy(sheets, namedSheets())
	return sheets
}

// namedSheets is the sheet of each named beast, which is a larger one of its kind in other colours.
func namedSheets() map[string]canvas {
	named := func(size int, girth float64, model func(*clay, gait), ramps map[ramp]ramp) canvas {
		return swapRamps(claySheet(size, girth, func(m *clay, g gait) { m.growth = 0.5; model(m, g) }), ramps)
	}
	return map[string]canvas{
		"old-tusker": named(72, 5, modelBoar, map[ramp]ramp{umber: fur}),
		"weaver":     named(72, 3, modelWoodSpider, map[ramp]ramp{violet: red, wood: slate}),
		"conductor":  named(72, 3, modelDownsWight, map[ramp]ramp{slate: steel}),
		"foreman":    named(96, 6, modelCragGolem, map[ramp]ramp{stone: sandstone, slate: wood}),
		"whitemane":  named(72, 5, modelWolf, map[ramp]ramp{stone: plaster, slate: fur, fire: water}),
		"matriarch":  named(96, 3, modelStormwing, map[ramp]ramp{blue: violet}),
	}
}

// swapRamps is a picture in other materials.
func swapRamps(from canvas, ramps map[ramp]ramp) canvas {
	swapped := map[color.NRGBA]color.NRGBA{}
	for old, now := range ramps {
		swapped[outlineOf(old[0])] = outlineOf(now[0])
		for i := range old {
			swapped[old[i]] = now[i]
		}
	}
	to := from.blank()
	to.cover(func(x, y int) color.NRGBA {
		if now, found := swapped[from.get(x, y)]; found {
			return now
		}
		return from.get(x, y)
	})
	return to
}

func modelHen(m *clay, g gait) {
	body := spot{0, 0, 5 + g.bob/2}
	head := body.plus(3.5+g.bob, 0, 5)
	m.limb(body.plus(-1.5, 0, 0), body.plus(1, 0, 0), 3.4, 3.6, plaster)
	m.limb(body.plus(-3, 0, 1), body.plus(-6, 0, 5), 2, 1, plaster)
	m.limb(body.plus(2, 0, 1), head, 2.2, 2.1, plaster)
	m.limb(head.plus(1.5, 0, 0), head.plus(3.6, 0, -0.4), 1, 0.6, gold)
	m.limb(head.plus(-1, 0, 2.4), head.plus(1, 0, 2.6), 1, 1.1, red)
	for _, side := range bothSides {
		m.sphere(body.plus(-1, side*2.4, 0.4), 2.2, tan)
		m.sphere(head.plus(1, side*1.5, 0.7), 0.7, flat(ink))
		m.limb(spot{0, side * 1.4, 2}, spot{g.stride * side * 2, side * 1.4, 0}, 0.7, 0.7, gold)
	}
}

func modelBoar(m *clay, g gait) {
	fourLegs(m, g, spot{4.5, 3, 4}, 2.2, 1.4, loam)
	chest := spot{2.5, 0, 8 + g.bob/2}
	head := chest.plus(6, 0, g.rear*4-1)
	m.limb(spot{-5, 0, 7 + g.bob/2}, chest, 4.8, 6, umber)
	for i := range 6 {
		root := chest.plus(2-float64(i)*1.8, 0, 5.5-float64(i)*0.4)
		m.limb(root, root.plus(-1, 0, 2.4), 1.2, 0.6, basalt)
	}
	m.limb(head, head.plus(5, 0, -1.5), 4.2, 2.3, umber)
	m.sphere(head.plus(6.4, 0, -1.4), 1.8, blossom)
	for _, side := range bothSides {
		m.limb(head.plus(4, side*2.4, -2), head.plus(6, side*4, 2), 1.1, 0.6, flat(plaster[4]))
		m.limb(head.plus(-1, side*3, 3), head.plus(-1.5, side*4.6, 6), 1.6, 0.7, loam)
		m.sphere(head.plus(2.6, side*2.3, 2), 0.85, eyeColour(g, fire[3]))
	}
	m.limb(spot{-9, 0, 8}, spot{-11.5, wave(g.phase + 0.25), 6}, 0.7, 0.7, loam)
}

func modelWoodSpider(m *clay, g gait) {
	head := spot{3, 0, 4.5 + g.rear*4}
	belly := spot{-5, 0, 7 + g.bob/2}
	m.sphere(belly, 5.6, violet)
	for i := range 3 {
		m.sphere(belly.plus(2.4-float64(i)*2.4, 0, 4.8-math.Abs(float64(i-1))*0.6), 1.3, gold)
	}
	m.sphere(head, 3.5, wood)
	for _, side := range bothSides {
		for i := range 4 {
			ahead := 8 - float64(i)*5 + g.stride*side*float64(1-i%2*2)*2
			knee := spot{ahead*0.7 + 1, side * 7.5, 9}
			m.limb(spot{1, side * 2, 4.5}, knee, 0.9, 0.9, wood)
			m.limb(knee, spot{ahead*1.2 + 1, side * 11, 0}, 0.9, 0.6, wood)
		}
		m.sphere(head.plus(2.6, side*1.3, 1.6), 0.9, eyeColour(g, fire[2]))
		m.limb(head.plus(3, side*1.3, -1), head.plus(4.6, side*0.8, -3), 0.8, 0.6, plaster)
	}
}

// toadModel is a toad at some scale.
func toadModel(k float64, hide ramp) func(*clay, gait) {
	return func(m *clay, g gait) {
		hop := 2.5 * max(0, g.bob)
		at := func(ahead, right, up float64) spot { return spot{ahead * k, right * k, (up + hop) * k} }
		lift := g.rear * 2
		m.limb(at(-3, 0, 5), at(2, 0, 7+lift), 6*k, 5.6*k, hide)
		m.sphere(at(4.6, 0, 4.6+lift), (4+wave(g.phase/2)*0.6)*k, plaster)
		for i := range 7 {
			m.sphere(at(float64(pick(8, i)-7), float64(pick(9, i, 1)-4), 9.4), 1.1*k, autumn)
		}
		for _, side := range bothSides {
			m.limb(at(3.5, side*2, 8+lift), at(5.5, side*1.6, 7.8+lift), 4*k, 3*k, hide)
			m.sphere(at(4, side*3.4, 11.6+lift), 2*k, hide)
			m.sphere(at(5.1, side*3.6, 12+lift), 1.4*k, eyeColour(g, gold[3]))
			m.sphere(at(6, side*3.8, 12.4+lift), 0.7*k, flat(ink))
			m.sphere(at(-4, side*6, 3.5), 3.4*k, hide)
			m.limb(at(-4, side*7.5, 1), at(0, side*8.5, 0.6-hop), 1.6*k, 1.1*k, hide)
			m.limb(at(3.5, side*4.5, 4.5), at(6, side*5.5, 0.8-hop), 1.7*k, 1.3*k, hide)
		}
		if g.biting {
			m.limb(at(8, 0, 6+lift), at(15, 0, 6), 1.1*k, 1.5*k, blossom)
		}
	}
}

func drawMarshWisp(c canvas, v view, b beat) {
	g := gaitOf(b)
	size := 4.5 + g.rear*1.5 - map[beat]float64{sink: 1.5, lie: 3}[b]
	c = c.at(0, round(g.bob)-map[bool]int{false: 12, true: 3}[g.dead])
	c.ellipse(0, -1, size+4, size+5, faded(water[3], 70))
	c.outlined(func(c canvas) {
		for rise := 8.0; rise >= 0; rise-- {
			r := size * (1 - rise/10)
			c.ellipse(rise/4*wave(g.phase+rise/12), -rise*size/4, r, r, water[3])
		}
		c.ellipse(0, 0, size*0.7, size*0.7, water[4])
	})
	if !g.dead {
		c.stamp(-2, -1, map[view]string{south: "0..0 0..0", east: "..0.0 ..0.0"}[v], water)
	}
}

func modelDownsWight(m *clay, g gait) {
	head := spot{1.5, 0, 21 + g.bob}
	for i := range 7 {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 7)
		m.limb(head.plus(-1, 0, -6), spot{cos*4.5 - 2 + wave(g.phase+float64(i)/3), sin * 4.5, 3 + float64(i%2)*2}, 3.6, 1, slate)
	}
	m.sphere(head, 4.4, slate)
	m.limb(head.plus(-1, 0, 2), head.plus(-5, 0, 3), 3, 0.8, slate)
	m.sphere(head.plus(2, 0, -0.4), 3.1, flat(ink))
	for _, side := range bothSides {
		m.sphere(head.plus(4.4, side*1.4, 0.6), 0.9, eyeColour(g, jelly[4]))
		hand := head.plus(5+g.lunge*3, side*6.5, g.rear*8-8)
		m.limb(head.plus(-1, side*4, -5), hand, 2, 1.6, slate)
		m.limb(hand, hand.plus(3, 0, -1), 1.2, 0.7, plaster)
	}
}

func modelCragGolem(m *clay, g gait) {
	chest := spot{g.lunge, 0, 18 + g.bob/2}
	m.limb(spot{0, 0, 11}, chest, 5, 8, stone)
	m.sphere(chest.plus(6.4, 0, -1), 2.2, gold)
	head := chest.plus(3.5, 0, 8.5)
	m.sphere(head, 4, stone)
	m.sphere(chest.plus(-3, 2, 5), 3.6, meadow)
	for _, side := range bothSides {
		m.sphere(head.plus(3.2, side*1.6, 0.8), 0.9, eyeColour(g, gold[4]))
		m.limb(spot{0, side * 3.6, 8}, spot{g.stride * side * 3, side * 4.4, 2.5}, 3, 3.4, slate)
		shoulder := chest.plus(0, side*9, 3)
		fist := shoulder.plus(3-g.stride*side*3+g.lunge*5, side*2, max(g.rear, 0)*22-13)
		m.sphere(shoulder, 4.4, stone)
		m.sphere(shoulder.plus(1, side, 3.2), 1.5, gold)
		m.limb(shoulder, fist, 2.6, 3, slate)
		m.sphere(fist, 4.2, stone)
	}
}

func modelStormwing(m *clay, g gait) {
	body, flap := spot{0, 0, 16 + g.bob - g.lunge*4}, wave(g.phase+0.2)
	if g.dead {
		body.up, flap = 4, 0
	}
	head := body.plus(6.5, 0, 3+g.rear*2)
	m.limb(body.plus(-4, 0, -1), body.plus(2, 0, 0), 2.6, 4, blue)
	m.sphere(head, 3, steel)
	m.limb(head.plus(2, 0, 0), head.plus(5.5, 0, -1.5), 1.5, 0.6, gold)
	m.limb(head.plus(-1, 0, 2), head.plus(-5, 0, 5), 1.2, 0.6, gold)
	for _, side := range bothSides {
		m.sphere(head.plus(1.6, side*2, 1.2), 0.8, flat(ink))
		m.limb(body.plus(-5, 0, -1), body.plus(-13, side*2.4, -2), 1.8, 1, steel)
		m.limb(body.plus(0, side*1.5, -3), body.plus(1+g.lunge*3, side*2, -7), 0.8, 0.9, gold)
		for i := range 6 {
			out := 3 + float64(i)*2.5
			root := body.plus(2, side*out, 1+out*(0.25+0.45*flap))
			m.limb(root, root.plus(-7+float64(i)*0.5, side*1.5, -1), 1.9, 1.1, blue)
			m.sphere(root.plus(-7.5+float64(i)*0.5, side*1.5, -1), 1.1, steel)
		}
	}
}
