extends "peer.gd"
# A WebSocket over TLS (RFC 6455).
#
# Godot's WebSocketPeer loses a close frame that arrives together with the end of the TLS session, as
# the server's do. Without the close code, a client that is kicked, taken over, queued or redirected
# would only reconnect. This one reads a TLS record at a time, so it gets all that came before the end.

const _Address := preload("address.gd")

enum _Opcode { CONTINUATION = 0, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10 }

const _ACCEPT_SUFFIX := "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
const _FINAL := 0x80
const _MASKED := 0x80
# These values of a frame's length say that the real one follows, in so many bits.
const _LENGTH_16 := 126
const _LENGTH_64 := 127
const _NORMAL_CLOSURE := 1000

# It resolves the host, shakes hands, and then only keeps the connection alive.
var _http := HTTPClient.new()
var _path: String
var _crypto := Crypto.new()
# Empty until the upgrade has been asked for.
var _key := ""
# Null unless it is open.
var _stream: StreamPeerTLS
var _received := PackedByteArray()
var _fragments := PackedByteArray()
# A write that would block must be repeated with the same bytes, so frames are not joined.
var _unsent: Array[PackedByteArray] = []


func _init(url: String) -> void:
	var address := _Address.new(url)
	_path = address.path if address.path else "/"
	if address.is_valid():
		_http.connect_to_host(address.host, address.port, TLSOptions.client())


func is_open() -> bool:
	return _stream != null


func poll() -> Array[PackedByteArray]:
	var messages: Array[PackedByteArray] = []
	if _stream == null and close_code == 0:
		_upgrade()
	if _stream == null:
		return messages
	_flush()
	_read_records()
	_read_frames(messages)
	if _stream and not _is_connected():
		_end(ABNORMAL_CLOSURE)
	return messages


func send(message: PackedByteArray) -> void:
	_send_frame(_Opcode.BINARY, message)


func close() -> void:
	_end(_NORMAL_CLOSURE)


func _upgrade() -> void:
	_http.poll()
	if _http.has_response():
		_accept()
	elif _key.is_empty() and _http.get_status() == HTTPClient.STATUS_CONNECTED:
		_key = Marshalls.raw_to_base64(_crypto.generate_random_bytes(16))
		_http.request(HTTPClient.METHOD_GET, _path, ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: " + _key])
	elif _http.get_status() not in [HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING]:
		_end(ABNORMAL_CLOSURE)


func _accept() -> void:
	var proof := Marshalls.raw_to_base64((_key + _ACCEPT_SUFFIX).sha1_buffer())
	var has_switched := _http.get_response_code() == HTTPClient.RESPONSE_SWITCHING_PROTOCOLS
	for header in _http.get_response_headers():
		if has_switched and header.to_lower().begins_with("sec-websocket-accept:") and header.get_slice(":", 1).strip_edges() == proof:
			_stream = _http.connection as StreamPeerTLS
			(_stream.get_stream() as StreamPeerTCP).set_no_delay(true)
			return
	_end(ABNORMAL_CLOSURE)


func _is_connected() -> bool:
	return _stream != null and _stream.get_status() == StreamPeerTLS.STATUS_CONNECTED


# Asking for more than has been decrypted would lose it, if the session's end came next.
func _read_records() -> void:
	while _is_connected() and _received.size() < BUFFER_BYTES:
		if _stream.get_available_bytes() == 0:
			_stream.poll()
		if not _is_connected() or _stream.get_available_bytes() == 0:
			return
		var bytes: PackedByteArray = _stream.get_partial_data(_stream.get_available_bytes())[1]
		_received.append_array(bytes)


func _read_frames(messages: Array[PackedByteArray]) -> void:
	var at := 0
	while _stream and at + 2 <= _received.size():
		var length := _received[at + 1]
		var start := at + (10 if length == _LENGTH_64 else 4 if length == _LENGTH_16 else 2)
		if start > _received.size():
			break
		if start > at + 2:
			length = _big_endian(_received.slice(at + 2, start))
		if _received[at + 1] & _MASKED or length < 0 or length > BUFFER_BYTES - (start - at) - _fragments.size():
			_end(ABNORMAL_CLOSURE)
		elif start + length > _received.size():
			break
		else:
			_take_frame(_received[at], _received.slice(start, start + length), messages)
			at = start + length
	_received = _received.slice(at)


func _take_frame(head: int, payload: PackedByteArray, messages: Array[PackedByteArray]) -> void:
	match head & 0x0f:
		_Opcode.BINARY, _Opcode.CONTINUATION:
			_fragments.append_array(payload)
			if head & _FINAL:
				messages.append(_fragments)
				_fragments = PackedByteArray()
		_Opcode.PING:
			_send_frame(_Opcode.PONG, payload)
		_Opcode.CLOSE:
			var code := _big_endian(payload.slice(0, 2))
			close_reason = payload.slice(2).get_string_from_utf8()
			_end(code if code else ABNORMAL_CLOSURE)


# No message of a client needs the 64-bit length.
func _send_frame(opcode: _Opcode, payload: PackedByteArray) -> void:
	var size := payload.size()
	var frame := PackedByteArray([_FINAL | opcode, _MASKED | mini(size, _LENGTH_16)])
	if size >= _LENGTH_16:
		frame.append_array([size >> 8, size & 0xff])
	var mask := _crypto.generate_random_bytes(4)
	frame.append_array(mask)
	for index in size:
		frame.append(payload[index] ^ mask[index & 3])
	_unsent.append(frame)
	_flush()


func _flush() -> void:
	while _unsent and _is_connected():
		var sent: int = _stream.put_partial_data(_unsent[0])[1]
		if sent < _unsent[0].size():
			_unsent[0] = _unsent[0].slice(sent)
			return
		_unsent.remove_at(0)


func _end(code: int) -> void:
	if _is_connected():
		_send_frame(_Opcode.CLOSE, [_NORMAL_CLOSURE >> 8, _NORMAL_CLOSURE & 0xff])
	close_code = code
	_stream = null
	_http.close()


static func _big_endian(bytes: PackedByteArray) -> int:
	var value := 0
	for byte in bytes:
		value = value << 8 | byte
	return value
