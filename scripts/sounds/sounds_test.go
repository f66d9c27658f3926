package main

import (
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/worlds"
)

func TestSoundsAreAudibleUnclippedAndFreeOfClicks(t *testing.T) {
	const maxBytes = 600_000 // They are embedded in the server.
	total := 0
	for name, sound := range generate() {
		if peak, level := sound.peak(), sound.level(); !(peak < 0.7 && level > 0.02) {
			t.Errorf("%s peaks at %.2f with a level of %.3f", name, peak, level)
		}
		first, last := sound[0], sound[len(sound)-1]
		if loops := strings.Contains(name, "music/") || name == "sounds/rain"; !loops {
			if math.Abs(first) > 0.001 || math.Abs(last) > 0.001 {
				t.Errorf("%s starts at %.3f and ends at %.3f", name, first, last)
			}
		} else if seam, usual := math.Abs(first-last), steepest(sound[len(sound)-samples(0.05):]); seam > usual {
			t.Errorf("%s jumps by %.4f where it loops, and by at most %.4f just before", name, seam, usual)
		}
		file, err := fs.ReadFile(worlds.Sample(), name+".ogg")
		if err != nil {
			t.Error(err)
		}
		total += len(file)
	}
	if total > maxBytes {
		t.Errorf("the sample's sounds take %d bytes", total)
	}
}

func steepest(sound track) (step float64) {
	for i := 1; i < len(sound); i++ {
		step = max(step, math.Abs(sound[i]-sound[i-1]))
	}
	return step
}

func TestPitches(t *testing.T) {
	for note, want := range map[[2]string]float64{
		{"", "A4"}: 440, {"", "C#5"}: 554.37, {"", "Bb2"}: 116.54, {"A2m", "4"}: 261.63, {"Eb2", "2"}: 116.54,
	} {
		if got := pitchIn(note[0], note[1]); math.Abs(got-want) > 0.01 {
			t.Errorf("%v is %.2f Hz, want %.2f", note, got, want)
		}
	}
}
