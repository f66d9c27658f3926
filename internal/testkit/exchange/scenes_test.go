package exchange

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/relay"
	"github.com/overworld-mmo/overworld/proto/wire"
)

var update = flag.Bool("update", false, "rewrite proto/vectors/exchanges")

var scenes = map[string]func(*studio){
	"sight":        recordSight,
	"travel":       recordTravel,
	"lost-receipt": recordLostReceipt,
	"reload":       recordReload,
}

// Ticks and tokens differ in each recording, so a fresh one is replayed rather than compared with its file.
func TestTodaysServerCanBeRecorded(t *testing.T) {
	t.Parallel()
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStudio(t)
			scene(s)
			s.Must(s.ana.Ping(s.Ctx))
			steps, err := s.finish()
			s.Must(err)
			replayToGoClient(t, steps)
			if *update {
				text, err := encode(steps)
				s.Must(err)
				s.Must(os.WriteFile(filepath.Join(Dir(t), name+".json"), text, 0o600))
			}
		})
	}
}

// A studio is a real server, with Ana playing through a relay that records.
type studio struct {
	*nodetest.Node
	*recorder
	relay   *relay.Relay
	reloads chan func(error)
	ana     *client.Player
}

func smallWorld(t *testing.T, name string) *content.World {
	t.Helper()
	files := contenttest.Files{
		"world.toml":      "name = \"" + name + "\"\nstart_zones = [\"yard\"]",
		"data/items.toml": "[[item]]\nid = \"apple\"\nstack = 99",
		"data/kits.toml":  `kit = [{ items = [{ item = "apple", count = 5 }] }]`,
	}
	yard := contenttest.Map(t, "yard", "...#... ...#... ....... ...#...",
		contenttest.Point("start", "", 1, 1), contenttest.Rect("door", "Gate", 3, 2, 1, 1), contenttest.Rect("link", "", 0, 3, 1, 1, "target=cave"))
	return contenttest.World(t, files, yard, contenttest.Map(t, "cave", contenttest.Field(3, 3), contenttest.Point("start", "", 1, 1)))
}

func newStudio(t *testing.T) *studio {
	t.Helper()
	s := &studio{recorder: new(recorder), reloads: make(chan func(error))}
	changed := smallWorld(t, "After")
	s.Node = nodetest.Start(t, smallWorld(t, "Before"), nodetest.Speed(5),
		nodetest.Reloading(func() (*content.World, error) { return changed, nil }, s.reloads))
	s.relay = relay.Start(t, s.URL, relay.Options{Observe: s.observe})
	s.add(Step{Serve: s.routes()})
	account, err := client.New(s.relay.URL).Guest(s.Ctx)
	s.Must(err)
	character, err := account.CreateCharacter(s.Ctx, client.Character{Name: "Ana"})
	s.Must(err)
	s.add(Step{Act: &Act{Do: "enter", Token: account.Token(), Character: character.ID}})
	s.ana, err = account.Enter(s.Ctx, character.ID)
	s.Must(err)
	t.Cleanup(s.ana.Close)
	s.Must(s.ana.Until(s.Ctx, func() bool { return s.ana.Holds("apple") > 0 }))
	return s
}

func (s *studio) routes() map[string]json.RawMessage {
	answers := map[string]json.RawMessage{}
	for _, path := range []string{"/api/world", "/api/maps/yard", "/api/maps/cave"} {
		var answer json.RawMessage
		s.Must(s.Server.Get(s.Ctx, path, &answer))
		answers[path] = answer
	}
	return answers
}

func (s *studio) say(text string) {
	s.add(Step{Act: &Act{Do: "say", Text: text}})
	s.Must(s.ana.Say(s.Ctx, text))
}

func (s *studio) dropApples(count int64) {
	act := &Act{Do: "drop", Slot: uint32(wire.Slot_SLOT_BAG), Item: "apple", Count: count}
	s.add(Step{Act: act})
	s.Must(drop(s.Ctx, s.ana, act))
}

func tile(x, y int32) client.Point {
	return client.Point{X: 2*x + 1, Y: 2*y + 1}.Scale(contenttest.TileSide / 2)
}

// Bo comes, speaks, slides along a wall, opens a door, walks through it and logs out.
func recordSight(s *studio) {
	bo := s.Play("Bo")
	s.Must(bo.Say(s.Ctx, "Grüß dich, 世界 🌍"))
	s.say("Hello")
	s.Must(bo.WalkTo(s.Ctx, tile(2, 0)))
	s.Must(bo.Walk(s.Ctx, 1))
	s.Ticks(10)
	s.Must(bo.UseDoor(s.Ctx, s.AwaitBody(bo, "Gate").ID, true))
	s.Must(bo.WalkTo(s.Ctx, tile(6, 0)))
	s.Must(bo.Leave(s.Ctx))
	s.Must(s.ana.Until(s.Ctx, func() bool { _, sees := s.ana.Sees("Bo"); return !sees }))
}

func recordTravel(s *studio) {
	yard, err := s.Server.Map(s.Ctx, "yard")
	s.Must(err)
	link, _ := yard.LinkTo("cave")
	s.Must(s.ana.WalkThrough(s.Ctx, link))
	s.Must(s.ana.Until(s.Ctx, func() bool { return s.ana.Holds("apple") > 0 }))
	s.say("It is dark")
}

func recordLostReceipt(s *studio) {
	s.dropApples(1)
	s.relay.Lose(relay.HasReceipt)
	s.dropApples(2)
}

func recordReload(s *studio) {
	s.dropApples(1)
	after := map[string]json.RawMessage{} // It is filled once the new world can be fetched.
	s.add(Step{Serve: after})
	before := s.ana.Welcome().GetContent()
	outcome := make(chan error, 1)
	s.reloads <- func(err error) { outcome <- err }
	s.Must(<-outcome)
	s.Must(s.ana.Until(s.Ctx, func() bool { return s.ana.Welcome().GetContent() != before && s.ana.Holds("apple") > 0 }))
	maps.Copy(after, s.routes())
	s.say("Still here")
}
