extends RefCounted
# One WebSocket to the server. Each change of zone opens a new one.

const _PROTOCOL_VERSION := 1
const _ABNORMAL_CLOSURE := 1006
# The server sends a frame each second, so the connection is dead after this long without one.
const _MAX_SILENCE_MS := 8000.0
# A hidden browser tab runs no frames while its socket fills, and Godot drops what does not fit.
# These hold more than the longest pause after which the socket is still trusted.
const _MAX_PAUSE_MS := 20_000.0
const _BUFFER_BYTES := 4 << 20
const _BUFFER_PACKETS := 4096

# Zero until the socket has ended.
var close_code := 0
var close_reason := ""

var _peer := WebSocketPeer.new()
# Null once it has been sent.
var _hello: OverworldWire.HelloMsg
var _polled_at: float
var _silence_ms := 0.0


func _init(url: String, hello: OverworldWire.HelloMsg, now: float) -> void:
	_hello = hello
	_hello.protocol = _PROTOCOL_VERSION
	_polled_at = now
	_peer.inbound_buffer_size = _BUFFER_BYTES
	_peer.max_queued_packets = _BUFFER_PACKETS
	_peer.connect_to_url(url)


func send(encoded: PackedByteArray) -> void:
	if _peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_peer.send(encoded)


# Returns the messages that have come.
func poll(now: float) -> Array[PackedByteArray]:
	var packets: Array[PackedByteArray] = []
	var pause := now - _polled_at
	_polled_at = now
	# A long frame of ours says nothing about the connection.
	_silence_ms += minf(pause, 1000.0)
	_peer.poll()
	if _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		close_code = _peer.get_close_code() if _peer.get_close_code() > 0 else _ABNORMAL_CLOSURE
		close_reason = _peer.get_close_reason()
	elif pause > _MAX_PAUSE_MS or _silence_ms > _MAX_SILENCE_MS:
		close_code = OverworldWire.CloseCode.TIMED_OUT
		return packets
	if _hello and _peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		var message := OverworldWire.ClientMessageMsg.new()
		message.hello = _hello
		_hello = null
		send(message.encode())
	while _peer.get_available_packet_count() > 0:
		packets.append(_peer.get_packet())
		_silence_ms = 0.0
	return packets


func close() -> void:
	_peer.close()
