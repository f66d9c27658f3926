extends RefCounted
# Turns local time, in milliseconds, into the server's ticks, with fractions.

# Other bodies are shown this far in the past, because news of distant ones comes up to three ticks late.
const _VIEW_DELAY_TICKS := 3
# A Move is sent this much earlier than the slowest recent ping requires.
const _INPUT_MARGIN_TICKS := 1
# An extra margin while there is only one ping, which may have been unusually fast.
const _FIRST_MARGIN_TICKS := 1
# The server sends a frame every second. After this long without one, the clock and the bodies stop.
const _MAX_SILENCE_MS := 1500.0
const _SAMPLE_WINDOW_MS := 5000.0
# A clock is corrected by running this much faster or slower, which is not noticeable.
const _SLEW_RATE := 0.08
# A larger error is corrected in one jump.
const _MAX_SLEW_MS := 400.0


class _RecentMax:
	# The values fall, and the times rise.
	var _values: Array[float] = []
	var _times: Array[float] = []

	func add(value: float, now: float) -> float:
		while _values and _values[-1] <= value:
			_values.pop_back()
			_times.pop_back()
		while _times and now - _times[0] >= _SAMPLE_WINDOW_MS:
			_values.pop_front()
			_times.pop_front()
		_values.append(value)
		_times.append(now)
		return _values[0]


# Server time minus local time, which follows its measurements without jumps.
class _Offset:
	var _recent := _RecentMax.new()
	var _start: float
	var _target: float
	var _since: float

	func _init(value: float, now: float) -> void:
		_start = value
		_target = value
		_since = now

	func measure(value: float, now: float) -> void:
		var current := read(now)
		_target = _recent.add(value, now)
		_start = _target if absf(_target - current) > _MAX_SLEW_MS else current
		_since = now

	func read(now: float) -> float:
		return move_toward(_start, _target, maxf(0.0, now - _since) * _SLEW_RATE)


var tick_ms: float
# The best recent round trip, which includes the wait for the server's next tick. Negative at first.
var latency_ms := -1.0

# From the fastest recent frames.
var _arrival: _Offset
# From the slowest recent pings.
var _input: _Offset
var _negated_round_trips := _RecentMax.new()
var _last_frame_at: float


static func now_ms() -> float:
	return Time.get_ticks_usec() / 1000.0


func _init(ticks_per_second: int, tick: int, now: float) -> void:
	tick_ms = 1000.0 / ticks_per_second
	_last_frame_at = now
	_arrival = _Offset.new(tick * tick_ms - now, now)


func saw_frame(tick: int, now: float) -> void:
	_last_frame_at = now
	_arrival.measure(tick * tick_ms - now, now)


# A ping sent at `sent_at` was read in `tick`. A Move sent then would have been read then too.
func saw_pong(sent_at: float, tick: int, now: float) -> void:
	var margin := _INPUT_MARGIN_TICKS + (0 if _input else _FIRST_MARGIN_TICKS)
	var offset := (tick + margin) * tick_ms - sent_at
	if _input == null:
		_input = _Offset.new(offset, now)
	_input.measure(offset, now)
	latency_ms = -_negated_round_trips.add(sent_at - now, now)


# The tick whose frame would arrive now.
func server_tick(now: float) -> float:
	return _tick(_arrival, now)


func view_tick(now: float) -> float:
	return server_tick(now) - _VIEW_DELAY_TICKS


# The tick at which the player's body is shown. A Move sent now is in time for any later tick.
func input_tick(now: float) -> float:
	return _tick(_input if _input else _arrival, now)


func _tick(offset: _Offset, now: float) -> float:
	return (minf(now, _last_frame_at + _MAX_SILENCE_MS) + offset.read(now)) / tick_ms
