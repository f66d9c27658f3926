extends "wire_reader.gd"
# Reads Frame.motion. Each call of `next` puts one record in the fields below.

enum { STILL, WALKING, EXPLICIT, GONE }

const _HAS_POSITION := 1 << 5
const _MAX_NUMBER := 0xffffffff

var body: int
var tick: int
var facing: int
var kind: int
var has_position: bool
# After `tick`.
var position: Vector2i
# Only for EXPLICIT.
var velocity: Vector2i

var _frame_tick: int


func _init(list: PackedByteArray, frame_tick: int) -> void:
	super(list)
	_frame_tick = frame_tick
	tick = frame_tick


# Returns false at the end of the list, and where it has `failed`.
func next() -> bool:
	while at < end:
		body = varint()
		var op := byte()
		if body == 0:
			tick = _frame_tick - ((_frame_tick - op) & 0xff)
			continue
		if body < 0 or body > _MAX_NUMBER:
			fail()
		facing = op & 7
		kind = (op >> 3) & 3
		has_position = op & _HAS_POSITION != 0
		if has_position:
			position = Vector2i(sint32(), sint32())
		if kind == EXPLICIT:
			velocity = Vector2i(sint32(), sint32())
		return not failed
	return false
