// Package motion writes and reads the packed motion list of a frame, as
// docs/programmers/protocol.md describes it, and keeps a client's picture of the bodies.
package motion

import (
	"encoding/binary"
	"errors"

	"github.com/overworld-mmo/overworld/internal/geom"
)

// The parts of a record's op byte.
const (
	facingBits  = 0b000_111
	gaitBits    = 0b011_000
	hasPosition = 0b100_000

	still    = 0b00_000
	walking  = 0b01_000
	explicit = 0b10_000
	gone     = 0b11_000
)

// MarkerSize is the length of a tick marker.
const MarkerSize = 2

// ErrGarbled reports a motion list that breaks the format.
var ErrGarbled = errors.New("garbled motion list")

// A State is where a body is after a tick, and how far that tick moved it.
type State struct {
	Pos, Vel geom.Vec
	Facing   geom.Dir
}

// AppendMarker says that the records that follow belong to a tick.
func AppendMarker(list []byte, tick uint32) []byte { return append(list, 0, byte(tick)) }

// AppendTurn records a change of motion for a client that has followed the
// body so far, and so needs no position. Speed is the one in its sighting.
func AppendTurn(list []byte, body uint32, s State, speed int32) []byte {
	return appendState(list, body, s, speed, 0)
}

// AppendPlace records a body's whole state.
func AppendPlace(list []byte, body uint32, s State, speed int32) []byte {
	return appendState(list, body, s, speed, hasPosition)
}

// AppendGone records that a body is out of sight.
func AppendGone(list []byte, body uint32) []byte {
	return append(binary.AppendUvarint(list, uint64(body)), gone)
}

func appendState(list []byte, body uint32, s State, speed int32, op byte) []byte {
	op |= byte(s.Facing)
	switch s.Vel {
	case geom.Vec{}:
		op |= still
	case s.Facing.Velocity(speed):
		op |= walking
	default:
		op |= explicit
	}
	list = append(binary.AppendUvarint(list, uint64(body)), op)
	if op&hasPosition != 0 {
		list = appendVec(list, s.Pos)
	}
	if op&gaitBits == explicit {
		list = appendVec(list, s.Vel)
	}
	return list
}

func appendVec(list []byte, v geom.Vec) []byte {
	return binary.AppendVarint(binary.AppendVarint(list, int64(v.X)), int64(v.Y))
}

// A reader decodes a motion list. After the first error it returns zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) byte() byte {
	if len(r.rest) == 0 {
		r.err = ErrGarbled
		return 0
	}
	b := r.rest[0]
	r.rest = r.rest[1:]
	return b
}

func (r *reader) uvarint() uint32 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value>>32 != 0 {
		r.rest, r.err = nil, ErrGarbled
		return 0
	}
	r.rest = r.rest[size:]
	return uint32(value)
}

func (r *reader) vec() geom.Vec {
	x, y := r.uvarint(), r.uvarint()
	return geom.Vec{X: int32(x>>1) ^ -int32(x&1), Y: int32(y>>1) ^ -int32(y&1)}
}
