package bots_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testworld"
	"github.com/overworld-mmo/overworld/internal/tool/bots"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A pest misbehaves on one socket to the test's own server, until that is closed.
type pest struct {
	site  *nodetest.Site
	hello []byte
	dice  *rand.Rand
}

// The pests share two cores with the server, so each waits this long before it
// comes back. That is still hundreds of new sockets a second.
const pestPause = 500 * time.Millisecond

var misbehaviours = map[string]func(p *pest, socket net.Conn){
	"silent":        func(_ *pest, socket net.Conn) { _, _ = io.Copy(io.Discard, socket) },
	"never reading": func(p *pest, socket net.Conn) { p.repeat(socket, 25*time.Millisecond, ping) },
	"flooding": func(p *pest, socket net.Conn) {
		p.repeat(socket, time.Millisecond, slices.Repeat([][]byte{ping}, 50)...)
	},
	"oversized": func(p *pest, socket net.Conn) { p.repeat(socket, 100*time.Millisecond, make([]byte, 256<<10)) },
	"garbled": func(p *pest, socket net.Conn) {
		noise := make([]byte, 64)
		for i := range noise {
			noise[i] = byte(p.dice.Uint32())
		}
		_ = wsutil.WriteClientBinary(socket, p.hello)
		_, _ = socket.Write(noise)
		_, _ = io.Copy(io.Discard, socket)
	},
	"login loop": func(p *pest, socket net.Conn) {
		_ = wsutil.WriteClientBinary(socket, p.hello)
		_, _ = wsutil.ReadServerBinary(socket)
		_, _ = p.site.Server.Login(p.site.Ctx, fmt.Sprint("nobody", p.dice.IntN(1000)), "a wrong password")
	},
}

var ping, _ = proto.Marshal(&wire.ClientMessage{Kind: &wire.ClientMessage_Ping{Ping: &wire.Ping{Nonce: 1}}})

func (p *pest) repeat(socket net.Conn, every time.Duration, messages ...[]byte) {
	var burst bytes.Buffer
	for _, message := range messages {
		_ = wsutil.WriteClientBinary(&burst, message)
	}
	for err := wsutil.WriteClientBinary(socket, p.hello); err == nil && bots.Pause(p.site.Ctx, every) == nil; {
		_, err = socket.Write(burst.Bytes())
	}
}

func newPest(s *nodetest.Site, index int) *pest {
	account, err := s.Server.Guest(s.Ctx)
	s.Must(err)
	name := "Pest" + string([]byte{byte('a' + index/26%26), byte('a' + index%26)})
	character, err := account.CreateCharacter(s.Ctx, client.Character{Name: name})
	s.Must(err)
	hello, err := proto.Marshal(&wire.ClientMessage{Kind: &wire.ClientMessage_Hello{Hello: &wire.Hello{
		Protocol: wire.ProtocolVersion, Token: account.Token(), Character: character.ID,
	}}})
	s.Must(err)
	return &pest{site: s, hello: hello, dice: rand.New(rand.NewPCG(uint64(index), 0))}
}

func (p *pest) plague(ctx context.Context, misbehave func(*pest, net.Conn), sockets *atomic.Int64) {
	for bots.Pause(ctx, time.Duration(p.dice.Int64N(int64(2*pestPause)))) == nil {
		socket, _, _, err := ws.Dial(ctx, strings.Replace(p.site.URL, "http", "ws", 1)+"/play")
		if err != nil {
			continue
		}
		sockets.Add(1)
		stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
		misbehave(p, socket)
		stop()
		_ = socket.Close()
	}
}

// The log has the figures: calm and plagued rounds take turns on one server.
func TestMisbehavingClientsDisconnectNoGoodOneAndMemoryStaysBounded(t *testing.T) {
	t.Parallel()
	count, rounds := amount(t, "OVERWORLD_TEST_BOTS", 30), amount(t, "OVERWORLD_TEST_ROUNDS", 1)
	each := time.Duration(amount(t, "OVERWORLD_TEST_SECONDS", 3)) * time.Second
	p := nodetest.Spawn(t, testworld.Dir(t))
	p.Allow(time.Duration(rounds) * (2*each + 2*time.Minute))
	var pests []*pest
	for i := range count * 2 / 5 {
		pests = append(pests, newPest(p.Site, i))
	}
	kinds := slices.Sorted(maps.Keys(misbehaviours))
	for round := range 2 * rounds {
		ctx, stop := context.WithCancel(p.Ctx)
		var plagues sync.WaitGroup
		var sockets atomic.Int64
		for i, pest := range pests[:len(pests)*(round%2)] {
			plagues.Go(func() { pest.plague(ctx, misbehaviours[kinds[i%len(kinds)]], &sockets) })
		}
		report, err := bots.Run(p.Ctx, bots.Options{URL: p.URL, Scenario: "walk", Count: count, For: each, Seed: uint64(round)})
		megabytes := p.Metric("go_memstats_sys_bytes") / (1 << 20)
		stop()
		plagues.Wait()
		t.Logf("%d bots, %d sockets of pests: input p99 %.0f ms, %.0f MB from the system", count, sockets.Load(), report.InputP99Ms, megabytes)
		if err != nil || !report.Passed || report.Connected != count || megabytes > 256 || round%2 == 1 && sockets.Load() < int64(len(pests)) {
			t.Fatalf("round %d: %+v, %v", round, report, err)
		}
	}
}
