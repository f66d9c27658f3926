package content

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"slices"
)

const (
	// maxOverviewCells bounds the side of an overview, and so its size and the time that a client takes to paint it.
	maxOverviewCells = 384
	// maxOverviewSprites is how many sprites of each layer an overview keeps. Those left out are the smallest.
	maxOverviewSprites = 1000
)

// OverviewJSON returns the map's drawing, thinned out until a client can paint all of it at once: every
// step-th cell of every step-th row, and the largest sprites.
func (m *Map) OverviewJSON() []byte {
	width, height := m.Grid.Size()
	step := max(1, (int(max(width, height))+maxOverviewCells-1)/maxOverviewCells)
	layers := []partLayer{}
	for i, layer := range m.scene.Layers {
		layers = append(layers, partLayer{Layer: i, Blocks: thinBlocks(layer.Blocks, step), Sprites: largestSprites(layer.Sprites)})
	}
	return m.marshal(struct {
		Step   int         `json:"step"`
		Layers []partLayer `json:"layers"`
	}{step, layers})
}

func thinBlocks(blocks []sceneBlock, step int) []sceneBlock {
	kept := blockGrid{}
	var cells blockCells
	for _, block := range blocks {
		unpackCells(block.Cells, cells[:])
		for i, value := range cells {
			at := image.Pt(block.X*blockSide+i%blockSide, block.Y*blockSide+i/blockSide)
			if value != 0 && at.X%step == 0 && at.Y%step == 0 {
				kept.set(at.Div(step), value)
			}
		}
	}
	return kept.packed()
}

func (g blockGrid) set(at image.Point, value uint32) {
	key := image.Pt(at.X>>blockBits, at.Y>>blockBits)
	if g[key] == nil {
		g[key] = new(blockCells)
	}
	g[key][at.Y&(blockSide-1)*blockSide+at.X&(blockSide-1)] = value
}

// unpackCells is the inverse of packCells.
func unpackCells(packed []byte, cells []uint32) {
	next := func() uint64 {
		n, size := binary.Uvarint(packed)
		packed = packed[size:]
		return n
	}
	for len(cells) > 0 {
		head, run := next(), uint64(1)
		if head&1 != 0 {
			run = next()
		}
		for i := range run {
			cells[i] = uint32(head >> 1)
		}
		cells = cells[run:]
	}
}

func largestSprites(sprites []sceneSprite) []partSprite {
	var all []partSprite
	for order, sprite := range sprites {
		all = append(all, partSprite{sprite, order})
	}
	area := func(s partSprite) float64 { return math.Abs(s.Matrix[0]*s.Matrix[3] - s.Matrix[1]*s.Matrix[2]) }
	slices.SortStableFunc(all, func(a, b partSprite) int { return cmp.Compare(area(b), area(a)) })
	all = all[:min(len(all), maxOverviewSprites)]
	slices.SortFunc(all, func(a, b partSprite) int { return a.Order - b.Order })
	return all
}
