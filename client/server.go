// Package client plays on an Overworld server from Go: for bots, tests and tools.
//
// A [Server] gives an [Account], whose characters enter the world as a
// [Player]. Everything is safe for concurrent use. A request that the server
// turns down returns a [*Refusal], and a socket that has ended a [*Closed].
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// maxAnswerBytes is several times the largest map that a server can load.
const maxAnswerBytes = 512 << 20

// Server is a server's address. Share one among all players on that server,
// so that each map is fetched once.
type Server struct {
	// HTTP makes the requests and the sockets' handshakes. Nil means
	// http.DefaultClient. Set it before the first call.
	HTTP *http.Client

	url string

	mu      sync.Mutex
	maps    map[string]*mapFetch
	content string // The version of the world that the cached maps belong to.
	nodes   []string
}

// New returns the server at a base URL, such as "http://127.0.0.1:7777". It
// does not connect.
func New(url string) *Server {
	if !strings.Contains(url, "://") {
		url = "http://" + url
	}
	return &Server{url: strings.TrimSuffix(url, "/"), maps: map[string]*mapFetch{}}
}

// URL returns the base URL.
func (s *Server) URL() string { return s.url }

// World is what every client needs to know about a game.
type World struct {
	Name       string   `json:"name"`
	StartZones []string `json:"start_zones"`
	// Zones is by name.
	Zones map[string]Zone `json:"zones"`
	// Classes is indexed by a player's Body.Type.
	Classes  []Class  `json:"classes"`
	Wardrobe Wardrobe `json:"wardrobe"`
	// Abilities is indexed by the ability in a combat event.
	Abilities []Ability `json:"abilities"`
	// Effects is indexed by the effect in a wire.Affected.
	Effects []Effect `json:"effects"`
	// Items and Shops are by id.
	Items   map[string]Item `json:"items"`
	Shops   map[string]Shop `json:"shops"`
	Recipes []Recipe        `json:"recipes"`
	// Mobs is indexed by a mob's Body.Type.
	Mobs    []Mob   `json:"mobs"`
	Scripts Scripts `json:"scripts"`
}

// Zone is a map of the world.
type Zone struct {
	Title string `json:"title"`
	// Instanced says that each party gets a copy of its own.
	Instanced bool `json:"instanced"`
}

// Mob is a kind of creature.
type Mob struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Level uint32 `json:"level"`
	Boss  bool   `json:"boss"`
}

// Class is a kind of character.
type Class struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Abilities are indexes into World.Abilities. The first is the basic attack.
	Abilities []uint32 `json:"abilities"`
}

// Wardrobe is what looks are made of. Body.Look indexes its Layers.
type Wardrobe struct {
	Slots  []Slot  `json:"slots"`
	Layers []Layer `json:"layers"`
}

// Slot is a part of a look, such as hair.
type Slot struct {
	ID string `json:"id"`
	// Chosen says that a new character picks a layer for it.
	Chosen bool `json:"chosen"`
}

// Layer is one way to fill a Slot.
type Layer struct {
	ID   string `json:"id"`
	Slot string `json:"slot"`
}

// World fetches the game's description.
func (s *Server) World(ctx context.Context) (*World, error) {
	world := new(World)
	return world, s.Get(ctx, "/api/world", world)
}

// Get decodes the JSON at a path, for what this package has no type for.
func (s *Server) Get(ctx context.Context, path string, into any) error {
	return s.call(ctx, http.MethodGet, path, "", nil, into)
}

func (s *Server) callAt(ctx context.Context, base, method, path, token string, body, into any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, base+path, &encoded)
	if err != nil {
		return err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if method == http.MethodPost {
		// The events of a wait in line also keep proxies from timing it out.
		request.Header.Set("Accept", "application/json, "+eventStream)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := cmp.Or(s.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := readAnswer(ctx, response)
	switch {
	case err != nil:
	case answer.Status >= http.StatusBadRequest:
		err = refusalFrom(response, answer)
	case into != nil:
		err = json.Unmarshal(answer.Body, into)
	}
	if err != nil {
		return fmt.Errorf("%s %s: %w", method, path, err)
	}
	return nil
}

func refusalFrom(response *http.Response, answer answer) *Refusal {
	var said struct{ Error, Message string }
	_ = json.Unmarshal(answer.Body, &said) // A proxy's error page leaves only the status.
	return &Refusal{
		Code:       cmp.Or(said.Error, "http_"+strconv.Itoa(answer.Status)),
		Message:    cmp.Or(said.Message, response.Status),
		RetryAfter: time.Duration(answer.RetryAfter) * time.Second,
	}
}
