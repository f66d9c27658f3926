extends "peer.gd"
# Godot's own WebSocket.

# A hidden browser tab runs no frames while its socket fills, and Godot drops what does not fit.
const _BUFFER_PACKETS := 4096

var _peer := WebSocketPeer.new()


func _init(url: String) -> void:
	_peer.inbound_buffer_size = BUFFER_BYTES
	_peer.max_queued_packets = _BUFFER_PACKETS
	_peer.connect_to_url(url)


func is_open() -> bool:
	return _peer.get_ready_state() == WebSocketPeer.STATE_OPEN


func poll() -> Array[PackedByteArray]:
	_peer.poll()
	if _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		close_code = _peer.get_close_code() if _peer.get_close_code() > 0 else ABNORMAL_CLOSURE
		close_reason = _peer.get_close_reason()
	var messages: Array[PackedByteArray] = []
	while _peer.get_available_packet_count() > 0:
		messages.append(_peer.get_packet())
	return messages


func send(message: PackedByteArray) -> void:
	_peer.send(message)


func close() -> void:
	_peer.close()
