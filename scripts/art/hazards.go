package main

import (
	"image/color"
	"math"
)

// These sheets fit the layouts in the sample's package bosses.

func loopSheet(blank func() canvas, paint func(c canvas, frame int)) canvas {
	frames := make([]canvas, thingFrames)
	for i := range frames {
		frames[i] = blank()
		paint(frames[i], i)
	}
	return sheet(thingFrames, frames)
}

func uprightLoop(w, h int, paint func(c canvas, frame int)) canvas {
	return loopSheet(func() canvas { return newFrame(w, h) }, paint)
}

// strikerSheet is a small sign on the ground, and below it the blow that follows.
func strikerSheet(sign, blow func(c canvas, frame int)) canvas {
	return sheet(1, []canvas{uprightLoop(28, 72, sign), uprightLoop(28, 72, blow)})
}

func sparks(r ramp) func(c canvas, frame int) {
	return func(c canvas, frame int) {
		for i := range 3 {
			c.stamp(i*6-7, -3+(frame+i)%thingFrames, ".3. 343 .3.", r)
		}
	}
}

func drawSpout(c canvas, frame int) {
	drawFlame(c.at(0, 3), 11, []float64{24, 50, 44, 20}[frame], frame)
}

// A discShader colours a mark on the ground. inset counts pixels in from its rim, and turn runs from -0.5 to 0.5 round it.
type discShader func(inset, turn float64, frame int) color.NRGBA

// groundLoop is a round mark. Its radius is the one that the script tests, divided by tileScale.
func groundLoop(radius int, shade discShader) canvas {
	r := float64(radius)
	return loopSheet(func() canvas { return newCanvas(2*radius, 2*radius).at(radius, radius) }, func(c canvas, frame int) {
		c.oval(0, 0, r, r, func(_, _ int, u, v float64) color.NRGBA {
			return shade(r*(1-math.Hypot(u, v)), math.Atan2(v, u)/(2*math.Pi), frame)
		})
	})
}

func safeDisc(inset, turn float64, frame int) color.NRGBA {
	switch {
	case inset < 1:
		return green[0]
	case inset < 2.6:
		return white
	case inset > 4 && inset < 5.4 && wave(turn*12+float64(frame)/thingFrames) > 0:
		return white
	}
	return faded(rgb(0x70f090), 110)
}

func dangerDisc(r ramp) discShader {
	return func(inset, _ float64, frame int) color.NRGBA {
		if inset < 1.5 {
			return r[4]
		}
		return faded(r[2], uint8(110+15*frame))
	}
}

// recoloured is a picture with one ramp exchanged for another.
func recoloured(c canvas, from, to ramp) {
	c.cover(func(x, y int) color.NRGBA {
		if s, known := swatches[c.get(x, y)]; known && s.ramp == from {
			return to[s.index]
		}
		return nothing
	})
}

// drawDome draws a shell that a boss can be seen through.
func drawDome(c canvas, r ramp, frame int) {
	c.oval(0, -22, 30, 38, func(x, y int, u, v float64) color.NRGBA {
		switch far := math.Hypot(u, v); {
		case far > 0.96:
			return faded(r[3], 230)
		case (x+y+frame*3+200)%12 == 0 || (x-y+frame*3+200)%12 == 0:
			return faded(r[4], 110)
		case far > 0.85:
			return faded(r[2], 130)
		}
		return faded(r[1], 60)
	})
}

func drawLavaVent(c canvas, frame int) {
	c.outlined(func(c canvas) {
		c.ellipse(0, 0, 8, 4, basalt[3])
		c.ellipse(0, -0.5, 5.5, 2.4, fire[2+frame%2])
	})
	for i := range 3 {
		c.rect(i*4-5, -2-(frame+i)%thingFrames*2, 2, 2, fire[4-i%2])
	}
}
