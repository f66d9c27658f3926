extends RefCounted
# The base of the generated messages.

const _Reader := preload("wire_reader.gd")
const _Writer := preload("wire_writer.gd")


## The message in the Protocol Buffers encoding.
func encode() -> PackedByteArray:
	var writer := _Writer.new()
	_write(writer)
	return writer.written


func _read_all(encoded: PackedByteArray) -> bool:
	var reader := _Reader.new(encoded)
	_read(reader)
	return not reader.failed


func _read_nested(reader: _Reader) -> RefCounted:
	var outer_end := reader.enter()
	_read(reader)
	reader.leave(outer_end)
	return self


func _read(reader: _Reader) -> void:
	while reader.at < reader.end:
		reader.skip(reader.varint())


func _write(_writer: _Writer) -> void:
	pass
