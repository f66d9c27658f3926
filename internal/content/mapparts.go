package content

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/overworld-mmo/overworld/internal/content/tiled"
	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/locale"
)

const (
	// maxWholeMapBytes is the most JSON that is worth one request. A larger map is offered in parts.
	maxWholeMapBytes = 512 << 10
	// partBits makes parts of 64×64 tiles. A client holds the nine round its player, which reach past any screen.
	partBits = 6
	partSide = 1 << partBits
	// maxSpriteReach is how many tiles from its middle a sprite in a part may reach. A larger one could be on
	// the screen while its part is not loaded, so it goes with the outline.
	maxSpriteReach = 16
	// maxLandmarkBytes bounds the objects in an outline. The others come with their parts.
	maxLandmarkBytes = 128 << 10
	// objectBytes is about the JSON of an object without its name and properties.
	objectBytes = 120
)

// MapParts is a large map, cut up so that a client can fetch what lies round its player first. It shares its
// cells with the map.
type MapParts struct {
	// Version changes with anything in the map, so that a client never mixes the parts of two.
	Version string

	m *Map
	// first and last are the top left and bottom right parts.
	first, last image.Point
	parts       map[image.Point]*partContents
	// common is what goes with the outline.
	common partContents
}

type partContents struct {
	layers  map[int]*partLayer
	objects []Object
	texts   []sceneText
}

type partLayer struct {
	Layer   int          `json:"layer"`
	Blocks  []sceneBlock `json:"blocks,omitempty"`
	Sprites []partSprite `json:"sprites,omitempty"`
}

type partSprite struct {
	sceneSprite
	Order int `json:"order"`
}

type partsDocument struct {
	Version string       `json:"version"`
	Side    int          `json:"side"`
	Layers  []*partLayer `json:"layers"`
}

// Parts cuts the map up, or returns nil if it is small enough to send whole. It reads all of the map, so keep the result.
func (m *Map) Parts() *MapParts {
	version, size := m.fingerprint()
	if size <= maxWholeMapBytes {
		return nil
	}
	origin := m.Grid.Origin()
	width, height := m.Grid.Size()
	p := &MapParts{
		Version: version, m: m, parts: map[image.Point]*partContents{},
		first: partOf(origin), last: partOf(geom.Tile{X: origin.X + width - 1, Y: origin.Y + height - 1}),
	}
	for i, layer := range m.scene.Layers {
		p.addLayer(i, layer)
	}
	for _, text := range m.scene.Texts {
		part := p.at(m.tileUnder(tiled.Point{X: text.At[0], Y: text.At[1]}))
		part.texts = append(part.texts, text)
	}
	p.addObjects()
	return p
}

// fingerprint returns a hash of the map's JSON and about its size, without making it: the cells alone may be 100 MB.
func (m *Map) fingerprint() (hash string, size int) {
	sum, document := sha256.New(), m.document()
	document.Layers = slices.Clone(document.Layers)
	for i, layer := range document.Layers {
		for _, block := range layer.Blocks {
			sum.Write(fmt.Appendln(nil, i, block.X, block.Y, len(block.Cells)))
			sum.Write(block.Cells)
			size += base64.StdEncoding.EncodedLen(len(block.Cells))
		}
		document.Layers[i].Blocks = nil
	}
	rest := m.marshal(document)
	sum.Write(rest)
	return hex.EncodeToString(sum.Sum(nil)[:6]), size + len(rest)
}

func partOf(t geom.Tile) image.Point { return image.Pt(int(t.X>>partBits), int(t.Y>>partBits)) }

// at returns the part that holds a tile. What lies beyond the map's edge belongs to the nearest part.
func (p *MapParts) at(t geom.Tile) *partContents {
	key := partOf(t)
	key = image.Pt(min(max(key.X, p.first.X), p.last.X), min(max(key.Y, p.first.Y), p.last.Y))
	if p.parts[key] == nil {
		p.parts[key] = &partContents{}
	}
	return p.parts[key]
}

// tileUnder returns the tile at a point of the picture.
func (m *Map) tileUnder(at tiled.Point) geom.Tile {
	if p := m.scene.Projection; p != nil {
		across, down := (at.X-p[4])/(2*p[0]), (at.Y-p[5])/(2*p[1])
		at = tiled.Point{X: down + across, Y: down - across}
	}
	return m.Grid.TileAt(toVec(at))
}

func (p *MapParts) addLayer(index int, layer sceneLayer) {
	offset := tiled.Point{X: layer.Offset[0], Y: layer.Offset[1]}
	zero, shifted := p.m.tileUnder(tiled.Point{}), p.m.tileUnder(offset)
	for _, block := range layer.Blocks {
		middle := geom.Tile{
			X: int32(block.X*blockSide+blockSide/2) + shifted.X - zero.X,
			Y: int32(block.Y*blockSide+blockSide/2) + shifted.Y - zero.Y,
		}
		into := p.at(middle).layer(index)
		into.Blocks = append(into.Blocks, block)
	}
	for order, sprite := range layer.Sprites {
		into := p.holderOf(sprite, offset).layer(index)
		into.Sprites = append(into.Sprites, partSprite{sprite, order})
	}
}

func (p *MapParts) holderOf(sprite sceneSprite, offset tiled.Point) *partContents {
	under := func(x, y float64) geom.Tile {
		return p.m.tileUnder(sprite.Matrix.Apply(tiled.Point{X: x, Y: y}).Add(offset))
	}
	middle := under(0.5, 0.5)
	far := func(t geom.Tile) bool {
		return max(t.X-middle.X, middle.X-t.X, t.Y-middle.Y, middle.Y-t.Y) > maxSpriteReach
	}
	if sprite.RepeatX || sprite.RepeatY || far(under(0, 0)) || far(under(1, 0)) {
		return &p.common
	}
	return p.at(middle)
}

// addObjects gives the outline the landmarks, which a client may want to lead its player to from afar. Those are
// one of each NPC, spawn and tavern, then one of every other name, and then any that there is room for.
func (p *MapParts) addObjects() {
	type kind struct{ class, name, mob, entity string }
	seen := map[kind]bool{}
	var ranks [3][]Object
	for _, o := range p.m.Objects {
		switch k := (kind{o.Class, o.Name, o.Props.String("mob"), o.Props.String("kind")}); {
		case o.Class == "":
		case seen[k] || o.Class == "label":
			ranks[2] = append(ranks[2], o)
		case o.Class == "npc" || o.Class == "spawn" || o.Class == "tavern":
			seen[k], ranks[0] = true, append(ranks[0], o)
		default:
			seen[k], ranks[1] = true, append(ranks[1], o)
		}
	}
	room := maxLandmarkBytes
	for _, o := range slices.Concat(ranks[:]...) {
		room -= objectBytes + len(o.Name)
		for name, value := range o.Props {
			room -= len(name) + len(value)
		}
		into := &p.common
		if room < 0 {
			into = p.at(p.m.Grid.TileAt(o.Center()))
		}
		into.objects = append(into.objects, o)
	}
}

func (part *partContents) layer(index int) *partLayer {
	if part.layers == nil {
		part.layers = map[int]*partLayer{}
	}
	if part.layers[index] == nil {
		part.layers[index] = &partLayer{Layer: index}
	}
	return part.layers[index]
}

func (part *partContents) layersInOrder() []*partLayer {
	layers := []*partLayer{}
	for _, index := range slices.Sorted(maps.Keys(part.layers)) {
		layers = append(layers, part.layers[index])
	}
	return layers
}

// OutlineJSON returns the map without what its parts hold. Its collision is solid all over.
func (p *MapParts) OutlineJSON(language *locale.Catalog) []byte {
	outline := *p.m
	outline.Grid, outline.Objects, outline.scene.Texts = p.m.Grid.Solid(), p.common.objects, nil
	outline.scene.Layers = slices.Clone(outline.scene.Layers)
	for i := range outline.scene.Layers {
		outline.scene.Layers[i].Blocks, outline.scene.Layers[i].Sprites = nil, nil
	}
	document := outline.Translated(language).document()
	document.Parts = &partsDocument{p.Version, partSide, p.common.layersInOrder()}
	return p.m.marshal(document)
}

// PartJSON returns the part in a column and row, or false if the map has none there.
func (p *MapParts) PartJSON(x, y int, language *locale.Catalog) ([]byte, bool) {
	if x < p.first.X || x > p.last.X || y < p.first.Y || y > p.last.Y {
		return nil, false
	}
	part := p.parts[image.Pt(x, y)]
	if part == nil {
		part = &partContents{}
	}
	texts := (&Map{Objects: part.objects, scene: scene{Texts: part.texts}}).Translated(language)
	return p.m.marshal(struct {
		Collision *geom.Grid   `json:"collision"`
		Layers    []*partLayer `json:"layers"`
		Objects   []any        `json:"objects"`
		Texts     []sceneText  `json:"texts,omitempty"`
	}{
		p.m.Grid.Crop(geom.Tile{X: int32(x) * partSide, Y: int32(y) * partSide}, partSide, partSide),
		part.layersInOrder(), objectsJSON(texts.Objects), texts.scene.Texts,
	}), true
}
