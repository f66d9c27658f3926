package main

import "image/color"

func worldBossPackage() world {
	return world{folder: samplePackages + "world_boss", pictures: map[string]map[string]canvas{
		"creatures": {"roc": sculptedSheet(128, 1.9, modelRoc)},
		"entities": {
			"stone":     uprightLoop(24, 56, drawStormStone),
			"lightning": strikerSheet(sparks(water), drawLightning),
			"path":      groundLoop(18, dangerDisc(red)),
			"eye":       groundLoop(40, safeDisc),
		},
	}}
}

func modelRoc(s sculpture) {
	body := spot{0, 0, 13 + s.bob/2 + s.rear}
	head := body.plus(7, 0, 8+s.rear)
	s.rod(body.plus(-5, 0, -2), body.plus(2, 0, 1), 3.6, 5.4, blue)
	s.ball(body.plus(4, 0, 0), 4.2, steel)
	s.rod(body.plus(3, 0, 3), head, 4, 3.2, ramp{steel[2], steel[3], steel[3], steel[4], steel[4]})
	s.rod(head.plus(2.4, 0, 0), head.plus(5.6, 0, -0.4), 1.7, 1.1, gold)
	s.rod(head.plus(5.6, 0, -0.4), head.plus(6.4, 0, -2.8), 1.1, 0.3, gold)
	if s.biting {
		s.rod(head.plus(2, 0, -1.6), head.plus(4.4, 0, -4), 1.1, 0.4, gold)
	}
	for feather := -2.0; feather <= 2; feather++ {
		s.rod(head.plus(-0.5, feather*0.7, 2), head.plus(-5, feather*2, 7.5-feather*feather*0.7), 1.1, 0.3, water)
		tip := body.plus(-18+feather*feather*0.6, feather*2.8, -5+wave(s.phase))
		s.rod(body.plus(-6, feather*0.6, -2), tip, 1.3, 1.5, blue)
		s.rod(tip, tip.plus(-3, feather*0.5, -0.5), 1.4, 0.3, gold)
	}
	for _, side := range bothSides {
		s.ball(head.plus(1.9, side*1.9, 1), 0.9, eyeColour(s.gait, gold[3]))
		s.ball(head.plus(2.4, side*2.2, 1.2), 0.45, flat(ink))
		s.rod(head.plus(2.8, side*1.2, 1.8), head.plus(0.4, side*2.9, 2.8), 0.5, 0.5, flat(blue[0]))
		foot := spot{2 + 5*max(s.lunge, 0), side * 3, 1.5 + 3*max(s.lunge, 0)}
		s.rod(body.plus(0, side*2.6, -3), between(body, foot, 0.65).plus(0, side, 0), 2.4, 1.4, blue)
		s.rod(between(body, foot, 0.65).plus(0, side, 0), foot, 0.9, 0.9, gold)
		for toe := -1.0; toe <= 1; toe++ {
			s.rod(foot, foot.plus(3, toe*1.8, -1.2), 0.8, 0.35, gold)
		}
		modelRocWing(s, body.plus(1, side*3.5, 3), side)
	}
}

func modelRocWing(s sculpture, shoulder spot, side float64) {
	lift := 8 + 4*wave(s.phase+0.25) + 6*s.rear
	wrist := shoulder.plus(1, side*10, lift)
	tip := wrist.plus(-3, side*8, lift*0.3)
	const feathers = 13
	for i := range feathers {
		t := float64(i) / (feathers - 1)
		root := between(shoulder, wrist, t*2)
		if t > 0.5 {
			root = between(wrist, tip, t*2-1)
		}
		end := root.plus(-3, side*8*t*t, -11+7*t*t)
		s.rod(root, end, 1.2, 1.05, []ramp{blue, slate}[i%2])
		s.rod(end, between(root, end, 1.25), 1, 0.3, []ramp{water, gold}[i%2])
		s.rod(root.plus(0.8, 0, 0.6), between(root, end, 0.4).plus(0.8, 0, 0.6), 1.4, 0.9, water)
	}
	s.rod(shoulder, wrist, 2.2, 1.6, blue)
	s.rod(wrist, tip, 1.6, 0.9, blue)
}

func drawStormStone(c canvas, frame int) {
	c.ellipse(1, 1, 11, 4, shadow)
	c.outlined(func(c canvas) {
		c.fill(-8, -32, 16, 35, func(x, y int) color.NRGBA {
			if half := min(3+y/2, 6+y/14); x < 8-half || x >= 8+half {
				return nothing
			}
			return stone.tone(3 - x/6 + pick(7, x/2, y/3)/6)
		})
	})
	c.stamp(-3, -25, `...33. ..33.. .33... 333333 ...33. ..33.. .33... .3.... 3.....`, water)
	c.tint(-3, -25+frame*2, 6, 3, 1)
}

func drawLightning(c canvas, frame int) {
	c.ellipse(0, 0, 6, 2.5, faded(water[4], 150))
	x := 0
	for y := 0; y > -48; y -= 6 {
		next := pick(11, y, frame) - 5
		c.line(x, y, next, y-6, 2, faded(water[3], 200))
		c.line(x, y, next, y-6, 1, white)
		x = next
	}
}
