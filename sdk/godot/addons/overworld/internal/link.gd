extends RefCounted
# Keeps a character connected over any number of sockets. It follows redirects, waits in line, and
# reconnects to each of a cluster's nodes in turn.

signal frame_received(frame: OverworldWire.FrameMsg)
# The socket is gone. Unless it is `final`, another will be opened.
signal lost(code: int, reason: String, final: bool)

const _Clock := preload("clock.gd")
const _Socket := preload("socket.gd")

# After a takeover, reconnecting would take the character back.
const _FINAL_CODES: Array[int] = [
	OverworldWire.CloseCode.TAKEN_OVER,
	OverworldWire.CloseCode.KICKED,
	OverworldWire.CloseCode.UNAUTHORIZED,
	OverworldWire.CloseCode.WRONG_PROTOCOL,
]
# A login that waits in line keeps its place by asking this often.
const _ASK_FOR_PLACE_MS := 2000.0
# The backoff doubles between these limits. A cluster is back within seconds, so there it stays short.
const _FIRST_RETRY_MS := 250.0
const _MAX_RETRY_MS := 8000.0
const _MAX_CLUSTER_RETRY_MS := 1000.0
# More than a healthy cluster needs. Past this the attempt has failed.
const _MAX_REDIRECTS := 4

var character := 0
# The character has asked to log out, so any close is final.
var leaving := false
# The attempts that have failed since the character last played.
var failures := 0
# What the server has been told.
var language := ""

var _api: OverworldApi
var _socket: _Socket
var _url := ""
# Kept until the Welcome.
var _transfer := ""
var _redirects := 0
var _retry_at := INF
# Not the global generator, whose sequence a game may have seeded.
var _jitter := RandomNumberGenerator.new()


func _init(api: OverworldApi) -> void:
	_api = api


func open() -> void:
	_open(_next_url(), "", 0)


# `address` is the WebSocket URL of another node, or empty.
func arrive(transfer: String, address: String) -> void:
	_open(address if address else _url, transfer, 0)


func close() -> void:
	if _socket:
		_socket.close()
	_socket = null
	_retry_at = INF


func send(encoded: PackedByteArray) -> void:
	if _socket:
		_socket.send(encoded)


func poll(now: float) -> void:
	if now >= _retry_at:
		open()
	var socket := _socket
	if socket == null:
		return
	for packet in socket.poll(now):
		_receive(packet)
		if _socket != socket:
			return
	if socket.close_code:
		fail(socket.close_code, socket.close_reason)


func _receive(packet: PackedByteArray) -> void:
	var frame := OverworldWire.FrameMsg.decode(packet)
	if frame == null:
		fail(OverworldWire.CloseCode.BAD_MESSAGE, "The server sent a malformed frame.")
		return
	if frame.welcome:
		_transfer = ""
		_redirects = 0
	frame_received.emit(frame)


# Gives the socket up, as if the server had closed it.
func fail(code: int, reason: String) -> void:
	close()
	var final := leaving or code in _FINAL_CODES
	if not final:
		_try_again(code, reason)
	lost.emit(code, reason, final)


func _try_again(code: int, reason: String) -> void:
	if code == OverworldWire.CloseCode.REDIRECT and _redirects < _MAX_REDIRECTS:
		_open(reason, _transfer, _redirects + 1)
	elif code == OverworldWire.CloseCode.QUEUED:
		_retry_at = _Clock.now_ms() + _ASK_FOR_PLACE_MS
	else:
		var longest := _MAX_CLUSTER_RETRY_MS if _api._nodes else _MAX_RETRY_MS
		var wait := minf(longest, _FIRST_RETRY_MS * pow(2.0, failures))
		_retry_at = _Clock.now_ms() + wait * _jitter.randf_range(0.5, 1.0)
		failures += 1


func _open(url: String, transfer: String, redirects: int) -> void:
	close()
	_url = url
	_transfer = transfer
	_redirects = redirects
	language = _api.language
	var hello := OverworldWire.HelloMsg.new()
	hello.token = _api.token
	hello.character = character
	hello.transfer = transfer
	hello.redirected = redirects > 0
	hello.language = language
	_socket = _Socket.new(url, hello, _Clock.now_ms())


# Any node redirects the client to the right one.
func _next_url() -> String:
	var urls := PackedStringArray()
	for base in _api._bases():
		urls.append("ws" + base.trim_prefix("http") + "/play")
	# The node that has just failed is skipped, because a frozen node takes seconds to time out.
	return urls[(urls.find(_url) + 1) % urls.size() if failures else 0]
