extends RefCounted
# Writes Protocol Buffers values.

const _ALL_BUT_SIGN := 0x7fffffffffffffff

var written := PackedByteArray()

var _outer: PackedByteArray


func varint(value: int) -> void:
	if value < 0:
		# GDScript has no unsigned shift.
		written.append((value & 0x7f) | 0x80)
		value = ((value & _ALL_BUT_SIGN) >> 7) | (1 << 56)
	while value >= 0x80:
		written.append((value & 0x7f) | 0x80)
		value >>= 7
	written.append(value)


func sint32(value: int) -> void:
	varint(2 * value if value >= 0 else -2 * value - 1)


func fixed32(value: int) -> void:
	written.encode_u32(_grow(4), value)


func fixed64(value: int) -> void:
	written.encode_s64(_grow(8), value)


func float32(value: float) -> void:
	written.encode_float(_grow(4), value)


func bytes(value: PackedByteArray) -> void:
	varint(value.size())
	written.append_array(value)


func string(value: String) -> void:
	bytes(value.to_utf8_buffer())


# Starts a packed list or a map's entry, whose length `finish` writes. These do not nest.
func begin(tag: int) -> void:
	varint(tag)
	_outer = written
	written = PackedByteArray()


func finish() -> void:
	var inner := written
	written = _outer
	bytes(inner)


func _grow(count: int) -> int:
	var start := written.size()
	written.resize(start + count)
	return start
