// Package exchange reads and replays proto/vectors/exchanges: recordings of a real server, which every client must
// pass. docs/programmers/other-clients.md describes the files. This package's tests record them.
package exchange

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A Step has one of its fields set, and Decoded beside Send or Receive.
type Step struct {
	// Serve gives the answers to GET requests from here on, by path.
	Serve map[string]json.RawMessage `json:"serve,omitempty"`
	Act   *Act                       `json:"act,omitempty"`
	// Send is the next ClientMessage that the client must send. A Hello comes on a new socket.
	Send []byte `json:"send,omitempty"`
	// Receive is a Frame for the client.
	Receive []byte `json:"receive,omitempty"`
	// Decoded is for people to read.
	Decoded json.RawMessage `json:"decoded,omitempty"`
	// Break ends the socket without a close frame.
	Break  bool     `json:"break,omitempty"`
	Expect *Picture `json:"expect,omitempty"`
}

// An Act is what the player does: "enter", "say" or "drop".
type Act struct {
	Do        string `json:"do"`
	Token     string `json:"token,omitempty"`
	Character uint32 `json:"character,omitempty"`
	Text      string `json:"text,omitempty"`
	Slot      uint32 `json:"slot,omitempty"`
	Item      string `json:"item,omitempty"`
	Count     int64  `json:"count,omitempty"`
}

// A Picture is what a client must know once it has read the frames so far.
type Picture struct {
	Zone string `json:"zone"`
	Tick uint32 `json:"tick"`
	// Bodies are in the order of their ids.
	Bodies []Body           `json:"bodies"`
	Items  map[string]int64 `json:"items"`
	// Chat has every line of the exchange, as "from: text".
	Chat []string `json:"chat"`
	// Dropped counts the "drop" acts that have succeeded.
	Dropped int `json:"dropped"`
}

// A Body is as of the picture's tick.
type Body struct {
	Body   uint32 `json:"body"`
	Name   string `json:"name"`
	X      int32  `json:"x"`
	Y      int32  `json:"y"`
	Facing int    `json:"facing"`
	Solid  bool   `json:"solid"`
}

// Dir returns the folder of the recordings.
func Dir(t testing.TB) string {
	t.Helper()
	return filepath.Join(testenv.Root(t), "proto", "vectors", "exchanges")
}

// Each runs a subtest for each recording.
func Each(t *testing.T, test func(t *testing.T, steps []Step)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Dir(t), "*.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path) //nolint:gosec // The repository's own files.
			var steps []Step
			if err == nil {
				err = json.Unmarshal(text, &steps)
			}
			if err != nil {
				t.Fatal(err)
			}
			test(t, steps)
		})
	}
}

// isOptional reports whether clients differ in sending a message, so that a recording leaves it out.
func isOptional(message *wire.ClientMessage) bool {
	return message.GetPing() != nil || message.GetMove() != nil || message.GetSocial().GetContacts() != nil
}
