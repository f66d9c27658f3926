package motion_test

import (
	"encoding/hex"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/sim/motion"
	"github.com/overworld-mmo/overworld/proto/wire"
)

type vectorBody struct{ Body, X, Y, Facing int64 }

type vectorFrame struct {
	Tick      uint32
	Sightings []*wire.Sighting
	Motion    string
	Bodies    []vectorBody
	Malformed bool
}

// The SDKs' tests read the same file. Its results follow from the protocol's page, and no program writes it.
func TestSharedMotionVectors(t *testing.T) {
	text, err := os.ReadFile("../../../proto/vectors/motion.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors struct {
		Speed uint32
		Cases []struct {
			Name   string
			Frames []vectorFrame
		}
	}
	if err := json.Unmarshal(text, &vectors); err != nil || len(vectors.Cases) == 0 {
		t.Fatalf("%d cases: %v", len(vectors.Cases), err)
	}
	for _, c := range vectors.Cases {
		t.Run(c.Name, func(t *testing.T) {
			picture := motion.Picture{Welcome: &wire.Welcome{Speed: vectors.Speed}, Bodies: map[uint32]*motion.Body{}}
			for _, frame := range c.Frames {
				applyVector(t, &picture, frame)
			}
		})
	}
}

func applyVector(t *testing.T, picture *motion.Picture, frame vectorFrame) {
	t.Helper()
	list, err := hex.DecodeString(strings.ReplaceAll(frame.Motion, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	err = picture.Apply(&wire.Frame{Tick: frame.Tick, Sightings: frame.Sightings, Motion: list})
	if (err != nil) != frame.Malformed {
		t.Fatalf("tick %d gives the error %v, and malformed is %v", frame.Tick, err, frame.Malformed)
	}
	var got []vectorBody
	for _, id := range slices.Sorted(maps.Keys(picture.Bodies)) {
		body := picture.Bodies[id]
		at := body.At(frame.Tick)
		got = append(got, vectorBody{int64(id), int64(at.X), int64(at.Y), int64(body.Facing)})
	}
	if err == nil && !slices.Equal(got, frame.Bodies) {
		t.Errorf("after tick %d the bodies are %v, want %v", frame.Tick, got, frame.Bodies)
	}
}
