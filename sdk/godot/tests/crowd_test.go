//go:build godot

package tests_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// BenchmarkCrowd gives the script time of a Godot frame, decoding included, while 300 players walk in view on a real server:
//
//	go test -tags godot ./sdk/godot/tests -run '^$' -bench Crowd -benchtime 1x
func BenchmarkCrowd(b *testing.B) {
	godottest.Project(b)
	n := nodetest.Start(b, nodetest.Sample(b))
	for i := range 300 {
		pace(n.Site, fmt.Sprintf("Walker%c%c", 'a'+i/26, 'a'+i%26))
	}
	for _, part := range []string{"core", "view"} {
		b.Run(part, func(b *testing.B) {
			args := godottest.Args{"url": n.URL, "view": part == "view", "name": "Watcher" + part}
			godottest.RunWith(b, "crowd_bench.gd", args, godottest.Steps{"report": func(text string) any {
				var figures map[string]float64
				if err := json.Unmarshal([]byte(text), &figures); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(0, "ns/op")
				for unit, value := range figures {
					b.ReportMetric(value, unit)
				}
				return nil
			}})
		})
	}
}

// pace has a new player walk out and back, turning about twice a second. It decodes no frames, so that the
// processor is left to Godot.
func pace(site *nodetest.Site, name string) {
	account, err := site.Server.Guest(site.Ctx)
	site.Must(err)
	character, err := account.CreateCharacter(site.Ctx, client.Character{Name: name})
	site.Must(err)
	socket, _, err := websocket.Dial(site.Ctx, site.URL+"/play", nil) //nolint:bodyclose // Dial does.
	site.Must(err)
	socket.SetReadLimit(-1)
	hello := &wire.Hello{Protocol: wire.ProtocolVersion, Token: account.Token(), Character: character.ID}
	site.Must(send(site.Ctx, socket, &wire.ClientMessage{Kind: &wire.ClientMessage_Hello{Hello: hello}}))
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = socket.Read(site.Ctx)
		}
	}()
	go func() {
		var direction uint32
		var leg time.Duration
		for seq := uint32(1); ; seq++ {
			if direction = (direction + 4) % 8; seq%2 == 1 {
				direction, leg = rand.Uint32N(8), 250*time.Millisecond+rand.N(500*time.Millisecond) //nolint:gosec // Only a walk.
			}
			move := &wire.Move{Seq: seq, Intent: &wire.Move_Direction{Direction: direction}}
			if send(site.Ctx, socket, &wire.ClientMessage{Kind: &wire.ClientMessage_Move{Move: move}}) != nil {
				return
			}
			<-time.After(leg)
		}
	}()
}

func send(ctx context.Context, socket *websocket.Conn, message *wire.ClientMessage) error {
	data, err := proto.Marshal(message)
	if err != nil {
		return err
	}
	return socket.Write(ctx, websocket.MessageBinary, data)
}
