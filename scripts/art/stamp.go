package main

import (
	"image/color"
	"strings"
)

// stamp draws a picture written as text, with its rows parted by white space.
// The digits 0 to 4 are tones of the first ramp, a to e of the second and
// A to E of the third; # is ink, * is white and a dot is empty.
func (c canvas) stamp(left, top int, art string, ramps ...ramp) {
	for y, row := range strings.Fields(art) {
		for x, mark := range row {
			c.set(left+x, top+y, markColour(mark, ramps))
		}
	}
}

func markColour(mark rune, ramps []ramp) color.NRGBA {
	switch {
	case mark == '.':
		return nothing
	case mark == '#':
		return ink
	case mark == '*':
		return white
	case mark >= 'a':
		return ramps[1][mark-'a']
	case mark >= 'A':
		return ramps[2][mark-'A']
	}
	return ramps[0][mark-'0']
}

// standing paints a stamp with an outline, centred and resting on the origin.
func standing(art string, ramps ...ramp) func(canvas) {
	return func(c canvas) {
		c.outlined(func(c canvas) { c.stamp(-stampWidth(art)/2, -len(strings.Fields(art)), art, ramps...) })
	}
}

func stampWidth(art string) int { return len(strings.Fields(art)[0]) }

func stampHeight(art string) int { return len(strings.Fields(art)) }
