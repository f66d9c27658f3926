extends RefCounted
# Smooths a sudden correction of a body's position, with an offset that shrinks to zero.

const _TICKS := 4.0
# A larger error, in units, is a teleport, and is not smoothed.
const _MAX_EASED := 96.0 * 16

# The tick from which the offset is zero.
var until := -INF

var _error := Vector2.ZERO
var _since := 0.0
var _ticks := _TICKS


# `error` leads from where the body belongs to where it was shown. `unexplained` is how much of
# that may be a teleport.
func begin(error: Vector2, tick: float, unexplained: float) -> void:
	_error = Vector2.ZERO if unexplained > _MAX_EASED else error
	# A large error takes longer, so that the body never seems to jump.
	_ticks = _TICKS * maxf(1.0, _error.length() / _MAX_EASED)
	_since = tick
	until = tick + _ticks


func offset(tick: float) -> Vector2:
	return _error * maxf(0.0, 1.0 - absf(tick - _since) / _ticks)
