extends RefCounted
# What one Welcome begins: the picture, the clock with its pings, and the map once it has come.

const _Clock := preload("clock.gd")
const _MapParts := preload("map_parts.gd")
const _Picture := preload("picture.gd")

const _PING_EVERY_MS := 1000.0
const _PING_TIMEOUT_MS := 8000.0

var picture: _Picture
var clock: _Clock
var map: Dictionary
# Only for a map that comes in parts.
var parts: _MapParts

var _nonce := 0
var _pinged_at := 0.0
var _next_ping_at := 0.0


func _init(welcome: OverworldWire.WelcomeMsg, tick: int, now: float) -> void:
	picture = _Picture.new(welcome)
	clock = _Clock.new(welcome.ticks_per_second, tick, now)


# Before the first pong, moves would be timed by a guess and then corrected.
func is_ready() -> bool:
	var player := picture.player()
	if map.is_empty() or player == null or clock.latency_ms < 0.0:
		return false
	return parts == null or parts.surrounds(player._position_after(picture.tick))


# The Ping to send now, or null.
func due_ping(now: float) -> OverworldWire.PingMsg:
	if now < _next_ping_at:
		return null
	_nonce += 1
	_pinged_at = now
	_next_ping_at = now + _PING_TIMEOUT_MS
	var ping := OverworldWire.PingMsg.new()
	ping.nonce = _nonce
	return ping


func saw_pong(pong: OverworldWire.PongMsg, now: float) -> void:
	if pong.nonce == _nonce:
		clock.saw_pong(_pinged_at, picture.tick, now)
		_next_ping_at = _pinged_at + _PING_EVERY_MS
