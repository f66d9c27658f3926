extends Node2D
## Part of a layer: a strip of cells, a tile object or an image. Its y is that by which it sorts among the
## characters. Godot keeps what it has drawn, so it costs no script time until an animated tile changes.

const _TileArt := preload("tile_art.gd")
const NEVER := 1 << 62

var art: _TileArt
## It is among or over the characters.
var covers: bool
## A strip's cells, as cells.gd reads them, and the step from the origin to the first one's corner and to the next.
var cells := PackedInt32Array()
var first := Vector2.ZERO
var across := 0.0
## A sprite's tile, and where each of its copies goes.
var tile := 0
var copies: Array[Transform2D] = []
## When it must be drawn again, in ms.
var due := NEVER


func _init() -> void:
	use_parent_material = true


func _draw() -> void:
	var now := Time.get_ticks_msec()
	due = NEVER
	for i in cells.size():
		if cells[i] > 0:
			art.draw_cell(self, _current(cells[i] - 1, now), first + Vector2(i * across, 0), covers)
	for matrix in copies:
		art.draw_placed(self, _current(tile, now), matrix, covers)


func is_animated() -> bool:
	for value in cells:
		if value > 0 and not art.tiles[value - 1].ends.is_empty():
			return true
	return cells.is_empty() and not art.tiles[tile].ends.is_empty()


func _current(index: int, now: int) -> _TileArt._Tile:
	var shown := art.tiles[index]
	if shown.ends.is_empty():
		return shown
	due = mini(due, art.next_change(index, now))
	return art.tiles[art.frame_at(index, now)]
