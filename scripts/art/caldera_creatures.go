package main

import "image/color"

func calderaCreatures() map[string]canvas {
	return map[string]canvas{
		"imp":         sculptedSheet(figureSize, 1, modelImp),
		"hound":       claySheet(figureSize, 5, modelHound),
		"golem":       sculptedSheet(56, 1.1, func(s sculpture) { modelGolem(s, stone) }),
		"forgemaster": sculptedSheet(88, 1.6, modelForgemaster),
		"queen":       sculptedSheet(112, 2.1, modelQueen),
	}
}

func modelImp(s sculpture) {
	chest := spot{0, 0, 9 + s.bob}
	head := chest.plus(1, 0, 6)
	s.legs(spot{0, 1.8, 6}, 1, red)
	s.ball(chest, 3.2, red)
	s.ball(head, 4.2, red)
	s.rod(head.plus(3.4, -1, -1.4), head.plus(3.4, 1, -1.4), 0.6, 0.6, flat(white))
	s.rod(chest.plus(-2, 0, -2), chest.plus(-8, 2*wave(s.phase), 0), 0.8, 0.6, red)
	s.flame(chest.plus(-8, 2*wave(s.phase), 1), chest.plus(-8, 0, 6), 1.6, fire)
	for _, side := range bothSides {
		s.ball(head.plus(3.1, side*1.8, 1.1), 1, eyeColour(s.gait, fire[4]))
		s.rod(head.plus(0, side*2.6, 2.6), head.plus(0.5, side*4, 7), 1.2, 0.5, plaster)
		s.rod(chest.plus(0, side*2.6, 1), s.hand(chest.plus(0, side*2.6, 2), side), 1, 0.9, red)
		for bone := range 4 {
			s.rod(chest.plus(-2, side, 2), chest.plus(-5, side*(10-float64(bone)), 7-2.4*float64(bone)+2*wave(s.phase+0.25)), 1, 0.8, autumn)
		}
	}
}

// modelHound is a wolf with a mane of fire and a coat of coals.
func modelHound(m *clay, g gait) {
	modelWolf(m, g)
	m.canvas.cover(func(x, y int) color.NRGBA {
		coat := map[ramp]ramp{stone: ash, slate: basalt, plaster: autumn}
		if s, known := swatches[m.canvas.get(x, y)]; known && coat[s.ramp] != (ramp{}) {
			return coat[s.ramp].tone(s.index + 1)
		}
		return nothing
	})
	for i := range 5 {
		root := spot{5 - 3*float64(i), 0, 13.5 - 0.5*float64(i) + g.bob/2}
		sculpture{m, 1, 0, g}.flame(root, root.plus(-2, wave(g.phase+float64(i)/3), 7-float64(i)), 2, fire)
	}
}

// modelGolem returns where its head and its right fist are.
func modelGolem(s sculpture, rock ramp) (head, fist spot) {
	chest := spot{0, 0, 15 + s.bob/2}
	s.legs(spot{0, 3.6, 8}, 2.4, rock)
	s.ball(chest.plus(0, 0, -5), 4.2, fire)
	for _, side := range bothSides {
		shoulder := chest.plus(0, side*7.5, 2.5)
		fist = s.hand(shoulder, side).plus(1, side*0.5, -2)
		s.ball(chest.plus(0, side*2.6, 0), 5, rock)
		s.ball(shoulder, 3.8, rock)
		s.rod(shoulder, fist, 1.8, 1.8, fire)
		s.ball(fist, 3.3, rock)
		s.rod(shoulder.plus(-1, 0, 2), shoulder.plus(-2, side*1.5, 7), 1.7, 0.4, fire)
	}
	s.ball(chest.plus(4, 0, 0), 1.9, eyeColour(s.gait, fire[3]))
	head = chest.plus(2.4, 0, 6.5)
	s.ball(head, 3.4, rock)
	for _, side := range bothSides {
		s.ball(head.plus(2.6, side*1.4, 0.9), 0.85, eyeColour(s.gait, fire[3]))
	}
	return head, fist
}

func modelForgemaster(s sculpture) {
	head, fist := modelGolem(s, steel)
	for _, side := range bothSides {
		s.rod(head.plus(0, side*2.6, 1.5), head.plus(1, side*5, 6), 1.2, 0.4, gold)
		s.flame(head.plus(3, side*0.8, -2.4), head.plus(4.5, side*0.4, -8), 1.5, fire)
		s.rod(spot{4.4, side * 1.4, 10}, spot{5, side * 1.7, 4}, 1.7, 1.7, wood)
	}
	top := fist.plus(2, 1, 13)
	if s.lunge > 0 {
		top = fist.plus(9, 0, 3-5*s.lunge)
	}
	s.rod(fist, top, 0.9, 0.9, wood)
	s.rod(top.plus(-2, -2, 0), top.plus(2, 2, 0), 2.8, 2.8, gold)
}

func modelQueen(s sculpture) {
	chest := spot{0, 0, 19 + s.bob/2}
	head := chest.plus(0.6, 0, 6.4)
	s.skirt(chest.plus(0, 0, -5), 1, 6, 1.5, red, basalt)
	for i := range 12 {
		hem := spot{7.4 * wave(float64(i)/12+0.25), 7.4 * wave(float64(i)/12), 1}
		s.flame(hem, hem.plus(-0.6, 0, 4+1.5*wave(float64(i)/4+s.phase)), 1.3, fire)
	}
	s.rod(chest.plus(2.4, 0, -6), spot{6.8, 0, 3}, 0.7, 1.3, gold)
	s.rod(chest, chest.plus(0, 0, -4), 2.7, 1.8, basalt)
	s.rod(chest.plus(0, 0, 2), head, 1.1, 1.1, fair)
	s.ball(chest.plus(2.4, 0, 0.6), 0.9, eyeColour(s.gait, fire[3]))
	s.ball(head, 3.3, fair)
	s.ball(head.plus(-1.2, 0, 0.6), 3.5, fire)
	s.rod(head.plus(3, -0.3, -1), head.plus(3, 0.3, -1), 0.35, 0.35, flat(red[1]))
	for _, side := range bothSides {
		shoulder := chest.plus(0, side*3.2, 1.2)
		hand := s.hand(shoulder, side).plus(1, side*1.5, 1)
		s.rod(shoulder, shoulder.plus(0, side*2.4, 2.2), 1.5, 0.3, gold)
		s.rod(shoulder, hand, 0.9, 0.75, fair)
		s.flame(hand.plus(0.6, side*0.6, 2), hand.plus(0.6, side*0.6, 6+2*s.rear), 1.4, fire)
		s.rod(head.plus(2.8, side*0.9, 0.7), head.plus(2.4, side*1.8, 1.1), 0.5, 0.4, flat(ink))
		s.rod(head.plus(-1, side*2.8, 0), chest.plus(-2.5, side*2.4, -3), 1.4, 0.7, fire)
		modelFireWing(s, chest.plus(-3, side, 1), side)
	}
	for spike := -2.0; spike <= 2; spike++ {
		root := head.plus(1.4-spike*spike*0.3, spike*1.3, 2.8-spike*spike*0.2)
		s.rod(root, root.plus(0, spike*0.8, 6-max(spike, -spike)*1.2), 0.8, 0.25, basalt)
		s.flame(root.plus(-3, 0, 0), root.plus(-4, spike*0.6+wave(s.phase+spike/3), 7-spike*spike*0.6), 1.6, fire)
	}
}

func modelFireWing(s sculpture, root spot, side float64) {
	spread := 1 + 0.12*s.rear + 0.05*wave(s.phase+0.25)
	for feather := range 7 {
		turn := 0.16 - 0.04*float64(feather)
		length := (18 - 1.1*float64(feather)) * spread
		tip := root.plus(-length*0.4, side*length*wave(turn+0.25), length*wave(turn))
		s.rod(root, between(root, tip, 0.55), 0.7, 1.5, red)
		s.flame(between(root, tip, 0.55), tip, 1.6, fire)
	}
}
