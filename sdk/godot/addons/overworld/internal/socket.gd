extends RefCounted
# One WebSocket to the server. Each change of zone opens a new one.

const _EnginePeer := preload("engine_peer.gd")
const _Peer := preload("peer.gd")
const _TlsPeer := preload("tls_peer.gd")

const _PROTOCOL_VERSION := 1
# The server sends a frame each second, so the connection is dead after this long without one.
const _MAX_SILENCE_MS := 8000.0
# After a longer pause, such as in a hidden browser tab, frames may have been dropped.
const _MAX_PAUSE_MS := 20_000.0

# Zero until the socket has ended.
var close_code := 0
var close_reason := ""

var _peer: _Peer
# Null once it has been sent.
var _hello: OverworldWire.HelloMsg
var _polled_at: float
var _silence_ms := 0.0


func _init(url: String, hello: OverworldWire.HelloMsg, now: float) -> void:
	_hello = hello
	_hello.protocol = _PROTOCOL_VERSION
	_polled_at = now
	if url.begins_with("wss://") and not OS.has_feature("web"):
		_peer = _TlsPeer.new(url)
	else:
		_peer = _EnginePeer.new(url)


func send(encoded: PackedByteArray) -> void:
	if _peer.is_open():
		_peer.send(encoded)


# Returns the messages that have come.
func poll(now: float) -> Array[PackedByteArray]:
	var pause := now - _polled_at
	_polled_at = now
	# A long frame of ours says nothing about the connection.
	_silence_ms += minf(pause, 1000.0)
	var packets := _peer.poll()
	close_code = _peer.close_code
	close_reason = _peer.close_reason
	if close_code == 0 and (pause > _MAX_PAUSE_MS or _silence_ms > _MAX_SILENCE_MS):
		close_code = OverworldWire.CloseCode.TIMED_OUT
		return []
	if _hello and _peer.is_open():
		var message := OverworldWire.ClientMessageMsg.new()
		message.hello = _hello
		_hello = null
		send(message.encode())
	if packets:
		_silence_ms = 0.0
	return packets


func close() -> void:
	_peer.close()
