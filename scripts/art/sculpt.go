package main

import "image"

// A sculpture is clay at a scale. It crumbles where it stands when it dies, as a tall figure would look wrong on its back.
type sculpture struct {
	clay         *clay
	scale, slump float64
	gait
}

// sculptedSheet draws a model in every frame, enlarged by scale.
func sculptedSheet(size int, scale float64, model func(s sculpture)) canvas {
	return figureSheet(size, func(c canvas, v view, b beat) {
		c.outlined(func(c canvas) {
			g := gaitOf(b)
			m := &clay{canvas: c, view: v, depth: map[image.Point]float64{}, shift: spot{ahead: g.lunge * 3 * scale}}
			model(sculpture{m, scale, map[beat]float64{sink: 0.45, lie: 0.85}[b], g})
			m.crease()
		})
	})
}

func (s sculpture) place(at spot) spot {
	return spot{(at.ahead + at.up*s.slump*0.2) * s.scale, at.right * (1 + s.slump*0.3) * s.scale, at.up * (1 - s.slump) * s.scale}
}

func (s sculpture) ball(at spot, radius float64, r ramp) {
	s.clay.sphere(s.place(at), radius*s.scale, r)
}

func (s sculpture) rod(from, to spot, fromRadius, toRadius float64, r ramp) {
	s.clay.limb(s.place(from), s.place(to), fromRadius*s.scale, toRadius*s.scale, r)
}

// flame is a tongue of fire with a bright heart, which goes out with its owner.
func (s sculpture) flame(from, to spot, radius float64, r ramp) {
	if !s.dead {
		s.rod(from, to, radius, 0.3, ramp{r[1], r[2], r[3], r[4], r[4]})
	}
}

// skirt hangs folds of cloth in a ring, from a waist down to a hem. The ramps take turns.
func (s sculpture) skirt(waist spot, top, hem, hemUp float64, cloth ...ramp) {
	const folds = 14
	for i := range folds {
		turn := float64(i) / folds
		ahead, right := wave(turn+0.25), wave(turn)
		sway := 0.6 * wave(turn*3+s.phase)
		end := spot{ahead*hem - 1.5*max(s.stride, -s.stride), right * (hem + sway/2), hemUp + sway + float64(i%2)}
		s.rod(waist.plus(ahead*top, right*top, 0), end, 1.2, 1.7, cloth[i%len(cloth)])
	}
}

// hand is where a figure of about a player's size holds its hand on a side. The right one strikes.
func (s sculpture) hand(shoulder spot, side float64) spot {
	switch {
	case s.rear >= 0.8:
		return shoulder.plus(2, side*4, 4*s.rear)
	case side > 0 && s.lunge < 0:
		return shoulder.plus(-1, 2, 4)
	case side > 0 && s.lunge > 0:
		return shoulder.plus(6*s.lunge, -1, -3)
	}
	return shoulder.plus(1.5+2*s.stride*side, side*2, -5)
}

// blade is a sword in a hand, which stands upright until it strikes.
func (s sculpture) blade(hand spot, length float64, r ramp) {
	way := spot{0.3, 0.15, 0.95}
	if s.lunge > 0 {
		way = spot{0.95, -0.2, 0.5 - 0.7*s.lunge}
	}
	along := func(far float64) spot { return hand.plus(way.ahead*far, way.right*far, way.up*far) }
	s.rod(along(2), along(length), 1.2, 0.55, r)
	s.rod(along(1.6).plus(-1, -2, 0), along(1.6).plus(1, 2, 0), 0.65, 0.65, gold)
	s.ball(along(-1.6), 0.8, gold)
}

// legs adds two that stride.
func (s sculpture) legs(hip spot, radius float64, r ramp) {
	for _, side := range bothSides {
		foot := spot{s.stride * side * 3, hip.right * side, radius}
		s.rod(spot{0, hip.right * side, hip.up}, foot, radius, radius*0.9, r)
		s.rod(foot, foot.plus(1.6, 0, 0), radius*1.15, radius*1.1, r)
	}
}
