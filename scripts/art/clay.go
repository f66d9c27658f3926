package main

import (
	"image"
	"image/color"
	"math"
)

// A spot is a place on a creature, in pixels ahead of its centre, to its right
// and above the ground.
type spot struct{ ahead, right, up float64 }

func (s spot) plus(ahead, right, up float64) spot {
	return spot{s.ahead + ahead, s.right + right, s.up + up}
}

// clay models a creature out of spheres, so that one model serves every view.
type clay struct {
	canvas canvas
	view   view
	roll   float64 // Onto its back, in turns.
	shift  spot
	growth float64 // How much larger than modelled it is: 0.5 is half as large again.
	depth  map[image.Point]float64
}

// The camera looks down at the ground from about 35 degrees.
const cameraSin, cameraCos = 0.57, 0.82

func (m *clay) project(s spot) (x, y, depth float64) {
	sin, cos := math.Sincos(m.roll * 2 * math.Pi)
	s = spot{s.ahead, s.right*cos - s.up*sin, s.right*sin + s.up*cos}.plus(m.shift.ahead, m.shift.right, m.shift.up)
	s = s.plus(s.ahead*m.growth, s.right*m.growth, s.up*m.growth)
	x, near := s.ahead, s.right
	if m.view == south {
		x, near = -s.right, s.ahead
	}
	if m.view == north {
		x, near = s.right, -s.ahead
	}
	return x, near*cameraSin - s.up*cameraCos, near*cameraCos + s.up*cameraSin
}

// sphere adds a shaded ball.
func (m *clay) sphere(at spot, radius float64, r ramp) {
	cx, cy, depth := m.project(at)
	radius *= 1 + m.growth
	m.canvas.oval(cx, cy, radius, radius, func(x, y int, u, v float64) color.NRGBA {
		near := depth + radius*math.Sqrt(max(0, 1-u*u-v*v))
		if other, taken := m.depth[image.Pt(x, y)]; taken && other > near {
			return nothing
		}
		m.depth[image.Pt(x, y)] = near
		return r.lit(sphereLight(u, v))
	})
}

// limb adds a tapering rod.
func (m *clay) limb(from, to spot, fromRadius, toRadius float64, r ramp) {
	const steps = 24
	for i := range steps + 1 {
		t := float64(i) / steps
		m.sphere(between(from, to, t), fromRadius+(toRadius-fromRadius)*t, r)
	}
}

func between(a, b spot, t float64) spot {
	return a.plus((b.ahead-a.ahead)*t, (b.right-a.right)*t, (b.up-a.up)*t)
}

// flat is a ramp that takes no shading, for eyes and fire.
func flat(c color.NRGBA) ramp { return ramp{c, c, c, c, c} }

// crease darkens what lies just behind a nearer part, to tell the two apart.
func (m *clay) crease() {
	m.canvas.cover(func(x, y int) color.NRGBA {
		for _, d := range []image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}} {
			if near, ok := m.depth[image.Pt(x, y).Add(d)]; ok && near-m.depth[image.Pt(x, y)] > 3.5 {
				return shifted(m.canvas.get(x, y), -2)
			}
		}
		return nothing
	})
}

// A gait is what a beat asks of a creature, each part from about -1 to 1.
type gait struct {
	stride, bob, lunge, rear float64
	phase                    float64 // Of whatever waves all the time, in turns.
	biting, dead             bool
}

func gaitOf(b beat) gait {
	return gait{
		stride: float64(b.stride()),
		bob:    map[beat]float64{breathe: -0.6, passLeft: 1, passRight: 1, sink: -1}[b],
		lunge:  map[beat]float64{windUp: -0.5, hit: 1, followThrough: 0.5, stagger: -0.5}[b],
		rear:   map[beat]float64{windUp: 0.4, hit: -0.2, gather: 0.8, release: 1, stagger: 0.6}[b],
		phase:  map[beat]float64{breathe: 0.5, passLeft: 0.25, stepRight: 0.5, passRight: 0.75, hit: 0.5, release: 0.5}[b],
		biting: b == hit || b == gather || b == release,
		dead:   b >= sink,
	}
}

// claySheet draws a model in every frame. girth is how high it lies when fallen.
func claySheet(size int, girth float64, model func(m *clay, g gait)) canvas {
	return figureSheet(size, func(c canvas, v view, b beat) {
		c.outlined(func(c canvas) {
			g := gaitOf(b)
			m := &clay{canvas: c, view: v, depth: map[image.Point]float64{}, shift: spot{ahead: g.lunge * 4}}
			if g.dead {
				fall := float64(b-stagger) / 2
				m.view, m.roll, m.shift = east, 0.2*fall*fall+0.22*fall, spot{right: girth * fall, up: 2.4 * girth * fall * fall}
			}
			model(m, g)
			m.crease()
		})
	})
}
