package script

import (
	"errors"
	"strings"
)

// The kinds of name that show takes.
const (
	VisualKind Kind = "visual effect"
	SoundKind  Kind = "sound"
)

// Visuals are the effects that every client of this repository can draw.
var Visuals = []string{"burst", "fire", "heal", "ice", "smoke", "sparkle"}

// The verbs that only show or play something.
const (
	Cue    Verb = "cue"     // Name of the effect, Text of the sound, X, Y, Public
	LookAt Verb = "look_at" // X, Y, Seconds
)

// longestLook bounds how long a script can take the camera from a player.
const longestLook = 60

func init() {
	addToHosts(Member[*run]{"show(effect: str = None, sound: str = None, x: int = None, y: int = None, public: bool = False)",
		"Plays an effect and a sound at a point, by default its own. Everyone who sees the point gets it. If the host is a player, only that player does, unless `public` is true. " +
			"The effects are " + strings.Join(Visuals, ", ") + ".", (*run).show})
	playerClass.add(Member[*run]{"look_at(x: int, y: int, seconds: float)", "Moves the camera to a point for up to a minute.", (*run).lookAt})
	lintArgument("show", VisualKind)
}

func (r *run) show(args Args) (_ any, err error) {
	a := Action{Verb: Cue, X: r.X, Y: r.Y}
	err = args.Into(&a.Name, &a.Text, &a.X, &a.Y, &a.Public)
	if err == nil && a.Name != "" {
		a.Name, err = r.known(VisualKind, a.Name)
	}
	if err == nil && a.Text != "" {
		a.Text, err = r.known(SoundKind, a.Text)
	}
	return nil, errors.Join(err, a.checkPoint(), r.act(a))
}

func (r *run) lookAt(args Args) (any, error) {
	a := Action{Verb: LookAt}
	err := args.Into(&a.X, &a.Y, (*Seconds)(&a.Seconds))
	return nil, errors.Join(err, a.checkPoint(), inRange("seconds", a.Seconds, 0, longestLook), r.act(a))
}
