package main

var (
	ghostLight = newRamp(0x12485c, 0x1f8496, 0x3cc4c8, 0x8cf0e0, 0xe6fff8)
	oldBone    = newRamp(0x5e5560, 0x9a9088, 0xc8c0a8, 0xe6e0c6, 0xfffbe8)
)

func barrowCreatures() map[string]canvas {
	return map[string]canvas{
		"skeleton": sculptedSheet(figureSize, 1, modelGuard),
		"archer":   sculptedSheet(figureSize, 1, modelBoneArcher),
		"spider":   sculptedSheet(figureSize, 1, modelSpider),
		"captain":  sculptedSheet(72, 1.5, modelCaptain),
		"king":     sculptedSheet(112, 2.1, modelKing),
	}
}

func modelSkull(s sculpture, head spot, radius float64) {
	s.ball(head, radius, oldBone)
	jaw := head.plus(radius*0.5, 0, -radius*0.8)
	if s.biting {
		jaw.up--
	}
	s.rod(jaw.plus(0, -radius*0.2, 0), jaw.plus(0, radius*0.2, 0), radius*0.42, radius*0.42, oldBone)
	s.ball(head.plus(radius*0.92, 0, -radius*0.22), radius*0.13, flat(ink))
	for _, side := range bothSides {
		s.ball(head.plus(radius*0.66, side*radius*0.4, radius*0.14), radius*0.3, flat(ink))
		s.ball(head.plus(radius*0.86, side*radius*0.44, radius*0.24), radius*0.15, eyeColour(s.gait, ghostLight[3]))
	}
}

// modelSkeleton returns where its head and its hands are, the left hand first.
func modelSkeleton(s sculpture) (head spot, hands [2]spot) {
	neck := spot{0, 0, 15 + s.bob/2}
	s.legs(spot{0, 2, 7}, 0.9, oldBone)
	s.rod(spot{0, -1.6, 7.5}, spot{0, 1.6, 7.5}, 1.4, 1.4, oldBone)
	s.rod(spot{0, 0, 8}, neck, 1, 2, flat(slate[0]))
	for rib := range 3 {
		at := neck.plus(1.4, 0, -1-2.2*float64(rib))
		for _, side := range bothSides {
			s.rod(at.plus(0.6, 0, 0), at.plus(-2.4, side*(3.2-0.5*float64(rib)), 0), 0.7, 0.7, oldBone)
		}
	}
	for i, side := range bothSides {
		shoulder := neck.plus(0, side*3.8, -1)
		hands[i] = s.hand(shoulder, side)
		s.rod(shoulder, hands[i], 0.9, 0.8, oldBone)
		s.ball(hands[i], 1.2, oldBone)
	}
	head = neck.plus(0.5, 0, 5)
	modelSkull(s, head, 4.6)
	return head, hands
}

func modelShield(s sculpture, hand spot, radius float64, face ramp) {
	for i := range 16 {
		across, up := radius*wave(float64(i)/16), radius*1.15*wave(float64(i)/16+0.25)
		rim := hand.plus(1.5+across*0.5, across*0.85, up)
		s.rod(hand.plus(2, -0.4, 0), rim, 0.9, 0.8, face)
		s.ball(rim, 0.95, steel)
	}
	s.ball(hand.plus(2.6, -0.7, 0), 1.2, gold)
}

func modelGuard(s sculpture) {
	_, hands := modelSkeleton(s)
	modelShield(s, hands[0], 3, wood)
	s.blade(hands[1], 12, sandstone)
}

func modelBoneArcher(s sculpture) {
	head, hands := modelSkeleton(s)
	s.ball(head.plus(-1.7, 0, 0.9), 5, pine)
	s.rod(head.plus(-3, 0, 2), head.plus(-7, 0, 3), 3, 0.8, pine)
	s.rod(head.plus(-3, 0, -5), head.plus(-3.5, 0, -11), 3, 2.4, pine)
	grip := hands[1].plus(1.5, 0.5, 1)
	for _, end := range bothSides {
		s.rod(grip, grip.plus(-0.4, 1.4, end*4), 0.9, 0.8, wood)
		s.rod(grip.plus(-0.4, 1.4, end*4), grip.plus(-2.6, -0.5, end*8), 0.8, 0.6, wood)
	}
}

func modelSpider(s sculpture) {
	body := spot{2, 0, 5 + s.bob/2 + s.rear*2}
	belly := spot{-5, 0, 7}
	s.ball(belly, 5.6, violet)
	s.ball(body, 3.8, slate)
	for i := range 3 {
		s.ball(belly.plus(2-2.4*float64(i), 0, 4.4-0.4*float64(i*i)), 1.4, flat(ghostLight[3]))
	}
	for _, side := range bothSides {
		s.ball(body.plus(2.8, side*1.5, 1.8), 0.9, eyeColour(s.gait, red[3]))
		s.rod(body.plus(3.4, side*1.3, -1), body.plus(5.4, side*0.7, -3), 0.9, 0.5, oldBone)
		for leg := range 4 {
			out := 6 - 4.4*float64(leg) + s.stride*side*float64(2-leg%2*4)
			knee := body.plus(out*0.8, side*8, 4)
			s.rod(body.plus(0, side*2, 0), knee, 0.9, 0.9, steel)
			s.rod(knee, spot{body.ahead + out*1.4, side * 12, 0}, 0.9, 0.5, slate)
		}
	}
}

func modelCaptain(s sculpture) {
	head, hands := modelSkeleton(s)
	chest := head.plus(-0.5, 0, -7.5)
	s.rod(chest, chest.plus(0, 0, -3), 3.4, 2.6, steel)
	s.ball(head.plus(-1.3, 0, 1.5), 4.6, steel)
	s.rod(head.plus(0, 0, 6), head.plus(-6, 0, 5+wave(s.phase)), 1.6, 0.8, red)
	for _, side := range bothSides {
		s.ball(chest.plus(0, side*4.2, 1.8), 2.2, steel)
	}
	modelCape(s, chest.plus(-3, 0, 2), 5, 3, red)
	modelShield(s, hands[0], 3.6, red)
	s.blade(hands[1], 16, steel)
}

func modelCape(s sculpture, neck spot, half, hemUp float64, cloth ramp) {
	for fold := -4.0; fold <= 4; fold++ {
		flutter := wave(fold/3 + s.phase)
		s.rod(neck.plus(0, fold*0.9, 0), spot{neck.ahead - 4 + flutter/2 + fold*fold/8, fold * half / 4, hemUp + flutter}, 1.2, 1.3, cloth)
	}
}

func modelKing(s sculpture) {
	chest := spot{0, 0, 18 + s.bob/2}
	head := chest.plus(1, 0, 7)
	s.skirt(chest.plus(0, 0, -5), 2, 5, 2.5, slate, blue)
	s.rod(chest, chest.plus(0, 0, -4), 4, 3, steel)
	s.rod(chest.plus(3, 0, -6), spot{6, 0, 4}, 1.2, 1.6, violet)
	s.ball(chest.plus(3.4, 0, -5.4), 1.4, gold)
	modelCape(s, chest.plus(-3.4, 0, 3), 10, 2, violet)
	for _, side := range bothSides {
		shoulder := chest.plus(0, side*5.4, 1.6)
		hand := s.hand(shoulder, side).plus(1, side, 0)
		s.ball(shoulder, 2.7, gold)
		s.rod(shoulder.plus(0, side, 1), shoulder.plus(-1, side*3, 5), 1.1, 0.3, oldBone)
		s.rod(shoulder, hand, 1.6, 1.8, blue)
		s.ball(hand.plus(1.2, 0, 0), 1.4, oldBone)
		if side > 0 {
			s.blade(hand.plus(1.4, 0, 0), 18, ghostLight)
		} else {
			s.flame(hand.plus(1.6, -1, 3), hand.plus(1.6, -1+wave(s.phase+0.25), 8+2*s.rear), 1.8, ghostLight)
		}
	}
	modelSkull(s, head, 3.9)
	for strand := -2.0; strand <= 2; strand++ {
		s.rod(head.plus(2.6, strand*0.9, -4), head.plus(4, strand*0.5, -10+strand*strand*0.7), 0.9, 0.4, steel)
	}
	for i := range 16 {
		band := head.plus(3.3*wave(float64(i)/16+0.25), 3.3*wave(float64(i)/16), 3.2)
		if s.ball(band, 0.85, gold); i%2 == 0 {
			s.rod(band, band.plus(0, 0, 3.6), 0.8, 0.3, gold)
		}
	}
	s.ball(head.plus(4, 0, 3.6), 0.7, flat(red[3]))
}
