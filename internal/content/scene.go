package content

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/overworld-mmo/overworld/internal/content/tiled"
)

// scene is what clients draw, in pixels. Tilesets, flips and alignments have
// been worked out, so that a client needs to know nothing of Tiled.
// web/sdk/src/map.ts describes each field.
type scene struct {
	Projection *tiled.Matrix `json:"projection,omitempty"`
	Picture    *[4]int       `json:"picture,omitempty"`
	Background string        `json:"background,omitempty"`
	Images     []sceneImage  `json:"images,omitempty"`
	Tiles      []sceneTile   `json:"tiles,omitempty"`
	Layers     []sceneLayer  `json:"layers,omitempty"`
	Texts      []sceneText   `json:"texts,omitempty"`
}

type sceneImage struct {
	Path        string `json:"path"`
	Transparent string `json:"transparent,omitempty"`
}

type sceneTile struct {
	Image  int          `json:"image"`
	Region [4]int       `json:"region"`
	Matrix tiled.Matrix `json:"matrix"`
	Color  string       `json:"color"`
	Frames [][2]int     `json:"frames,omitempty"`
}

type sceneLayer struct {
	Name    string        `json:"name"`
	Depth   string        `json:"depth"`
	Opacity float64       `json:"opacity"`
	Tint    string        `json:"tint,omitempty"`
	Blend   string        `json:"blend,omitempty"`
	Offset  [2]float64    `json:"offset"`
	Blocks  []sceneBlock  `json:"blocks,omitempty"`
	Sprites []sceneSprite `json:"sprites,omitempty"`
}

type sceneBlock struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Cells []byte `json:"cells"`
}

type sceneSprite struct {
	Tile    int          `json:"tile"`
	Matrix  tiled.Matrix `json:"matrix"`
	Opacity float64      `json:"opacity"`
	Base    *float64     `json:"base,omitempty"`
	RepeatX bool         `json:"repeat_x,omitempty"`
	RepeatY bool         `json:"repeat_y,omitempty"`
}

type sceneText struct {
	Text     string     `json:"text"`
	At       [2]float64 `json:"at"`
	Anchor   [2]float64 `json:"anchor"`
	Rotation float64    `json:"rotation"`
	Wrap     float64    `json:"wrap,omitempty"`
	Font     string     `json:"font"`
	Size     int        `json:"size"`
	Color    string     `json:"color"`
	Bold     bool       `json:"bold,omitempty"`
	Italic   bool       `json:"italic,omitempty"`
}

// blockBits makes blocks of 32×32 cells, which a client unpacks as it comes near.
const (
	blockBits = 5
	blockSide = 1 << blockBits
)

type sceneBuilder struct {
	scene
	l      *loader
	file   *MapFile
	images map[*tiled.Image]int
	tiles  map[tiled.Cell]int
}

func (l *loader) buildScene(s *MapFile) scene {
	b := &sceneBuilder{l: l, file: s, images: map[*tiled.Image]int{nil: -1}, tiles: map[tiled.Cell]int{}}
	b.Background = cssColor(s.Tiled.Background)
	if s.diamonds {
		picture := s.Tiled.PictureBounds()
		b.Projection, b.Picture = new(s.Tiled.Projection()), &[4]int{picture.Min.X, picture.Min.Y, picture.Dx(), picture.Dy()}
	}
	for _, drawn := range s.Drawn {
		layer := sceneLayer{
			Name:    drawn.Names[0],
			Depth:   depthNames[drawn.Depth],
			Opacity: drawn.Opacity * float64(drawn.Tint.A) / 255,
			Blend:   drawn.Blend,
			Offset:  [2]float64{drawn.Offset.X, drawn.Offset.Y},
			Blocks:  b.blocks(drawn.Layer),
			Sprites: append(b.objectSprites(drawn.Layer), b.imageSprite(drawn.Layer)...),
		}
		if tint := drawn.Tint; tint.R&tint.G&tint.B != 255 {
			layer.Tint = cssColor(color.NRGBA{R: tint.R, G: tint.G, B: tint.B, A: 255})
		}
		b.Layers = append(b.Layers, layer)
	}
	return b.scene
}

func cssColor(c color.NRGBA) string {
	if c.A == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// image returns the index of an image that clients may now fetch, or -1.
func (b *sceneBuilder) image(picture *tiled.Image) int {
	index, known := b.images[picture]
	if known {
		return index
	}
	index = -1
	if path := b.l.publishPicture(b.file.Files, picture); path != "" {
		index = len(b.Images)
		b.Images = append(b.Images, sceneImage{path, cssColor(picture.Transparent)})
	}
	b.images[picture] = index
	return index
}

// tile returns the index of a tile with its flips.
func (b *sceneBuilder) tile(cell tiled.Cell) int {
	if index, known := b.tiles[cell]; known {
		return index
	}
	m, index := b.file.Tiled, len(b.Tiles)
	tile := m.Tiles[cell.Index()]
	b.tiles[cell] = index
	b.Tiles = append(b.Tiles, sceneTile{
		Image:  b.image(tile.Image),
		Region: [4]int{tile.Region.Min.X, tile.Region.Min.Y, tile.Region.Dx(), tile.Region.Dy()},
		Matrix: m.CellMatrix(cell),
		Color:  cssColor(tile.FlatColor()),
	})
	for _, frame := range tile.Frames {
		shown := b.tile(m.CellOf(frame.Tile) | cell&tiled.Flips)
		b.Tiles[index].Frames = append(b.Tiles[index].Frames, [2]int{shown, frame.Milliseconds})
	}
	return index
}

type blockCells [blockSide * blockSide]uint32

// A blockGrid holds a layer's blocks, by column and row, before they are packed.
type blockGrid map[image.Point]*blockCells

func (b *sceneBuilder) blocks(layer *tiled.Layer) []sceneBlock {
	grid := blockGrid{}
	var block *blockCells
	var lastBlock image.Point
	var lastCell tiled.Cell
	var value uint32
	for at, cell := range b.file.Tiled.GroundCells(layer) {
		if key := image.Pt(at.X>>blockBits, at.Y>>blockBits); block == nil || key != lastBlock {
			if grid[key] == nil {
				grid[key] = new(blockCells)
			}
			block, lastBlock = grid[key], key
		}
		if cell != lastCell {
			lastCell, value = cell, uint32(b.tile(cell)+1)
		}
		block[at.Y&(blockSide-1)*blockSide+at.X&(blockSide-1)] = value
	}
	return grid.packed()
}

func (g blockGrid) packed() []sceneBlock {
	var blocks []sceneBlock
	byRow := func(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) }
	for _, key := range slices.SortedFunc(maps.Keys(g), byRow) {
		blocks = append(blocks, sceneBlock{key.X, key.Y, packCells(g[key][:])})
	}
	return blocks
}

// packCells writes each run as a uvarint of twice the value, plus one if a uvarint count follows.
func packCells(cells []uint32) []byte {
	var packed []byte
	for len(cells) > 0 {
		run := 1
		for run < len(cells) && cells[run] == cells[0] {
			run++
		}
		if run == 1 {
			packed = binary.AppendUvarint(packed, uint64(cells[0])<<1)
		} else {
			packed = binary.AppendUvarint(binary.AppendUvarint(packed, uint64(cells[0])<<1|1), uint64(run))
		}
		cells = cells[run:]
	}
	return packed
}

func (b *sceneBuilder) objectSprites(layer *tiled.Layer) []sceneSprite {
	var sprites []sceneSprite
	m := b.file.Tiled
	for _, o := range m.Shown(layer) {
		if o.Cell != 0 {
			tile := b.tile(o.Cell &^ tiled.Flips) // The object's matrix has the flips.
			sprite := sceneSprite{Tile: tile, Matrix: m.TileMatrix(o), Opacity: o.Opacity}
			if m.HasDiamonds() {
				back, front := tiled.Extent(m.Standing(o))
				sprite.Base = new((back.Y + front.Y) / 2)
			}
			sprites = append(sprites, sprite)
		} else if text := o.Text; text != nil {
			at := m.ObjectMatrix(o).Apply(tiled.Scale(o.Size.X, o.Size.Y).Apply(text.Align)).Add(layer.Offset)
			entry := sceneText{
				Text: text.Text, At: [2]float64{at.X, at.Y}, Anchor: [2]float64{text.Align.X, text.Align.Y},
				Rotation: o.Rotation, Font: text.Font, Size: text.Size, Color: cssColor(text.Color),
				Bold: text.Bold, Italic: text.Italic,
			}
			if text.Wrap {
				entry.Wrap = o.Size.X
			}
			b.Texts = append(b.Texts, entry)
		}
	}
	return sprites
}

// imageSprite shows an image layer as one sprite. A missing image is left out,
// since a flat colour would only hide the layers beneath.
func (b *sceneBuilder) imageSprite(layer *tiled.Layer) []sceneSprite {
	index := b.image(layer.Image)
	if index < 0 || layer.Image.Size.X*layer.Image.Size.Y == 0 {
		return nil
	}
	size := layer.Image.Size
	matrix := tiled.Scale(float64(size.X), float64(size.Y))
	b.Tiles = append(b.Tiles, sceneTile{Image: index, Region: [4]int{0, 0, size.X, size.Y}, Color: "transparent"})
	return []sceneSprite{{Tile: len(b.Tiles) - 1, Matrix: matrix, Opacity: 1, RepeatX: layer.RepeatX, RepeatY: layer.RepeatY}}
}
