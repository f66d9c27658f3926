extends RefCounted
# Reads Protocol Buffers values. After a failure every read gives zero and every loop ends, so a
# caller checks `failed` only once.

# Far more than the server's windows nest, and far less than GDScript's call stack holds.
const MAX_DEPTH := 100

var at := 0
# The end of the message that is being read.
var end: int
var failed := false

var _data: PackedByteArray
var _depth := 0


func _init(data: PackedByteArray) -> void:
	_data = data
	end = data.size()


func fail() -> void:
	failed = true
	at = _data.size()


func byte() -> int:
	if at >= end:
		fail()
		return 0
	at += 1
	return _data[at - 1]


func varint() -> int:
	var value := 0
	var shift := 0
	while at < end and shift < 64:
		var group := _data[at]
		at += 1
		if group < 0x80:
			return value | (group << shift)
		value |= (group & 0x7f) << shift
		shift += 7
	fail()
	return 0


func sint32() -> int:
	var zigzag := varint() & 0xffffffff
	return (zigzag >> 1) ^ -(zigzag & 1)


func fixed32() -> int:
	return _data.decode_u32(at - 4) if _advance(4) else 0


func fixed64() -> int:
	return _data.decode_s64(at - 8) if _advance(8) else 0


func float32() -> float:
	return _data.decode_float(at - 4) if _advance(4) else 0.0


func bytes() -> PackedByteArray:
	var length := varint()
	return _data.slice(at - length, at) if _advance(length) else PackedByteArray()


func string() -> String:
	return bytes().get_string_from_utf8()


# Narrows the reader to a value that has a length. Pass the result to `leave`.
func enter() -> int:
	var outer_end := end
	var length := varint()
	_depth += 1
	if length < 0 or length > end - at or _depth > MAX_DEPTH:
		fail()
	else:
		end = at + length
	return outer_end


func leave(outer_end: int) -> void:
	_depth -= 1
	end = outer_end


func skip(tag: int) -> void:
	if tag < 8:
		fail()
		return
	match tag & 7:
		0: varint()
		1: _advance(8)
		2: _advance(varint())
		5: _advance(4)
		_: fail()


func _advance(count: int) -> bool:
	if count < 0 or count > end - at:
		fail()
		return false
	at += count
	return true
