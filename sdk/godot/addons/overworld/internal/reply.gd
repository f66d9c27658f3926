extends RefCounted
# An answer that has yet to come. Keep it in a variable, and await `settled` in the same frame.

signal settled(result: OverworldResult)

var is_settled := false


# The waiting code resumes at the end of the frame, so it never sees a half-applied update.
func settle(result: OverworldResult) -> void:
	if not is_settled:
		is_settled = true
		_announce.call_deferred(result)


func _announce(result: OverworldResult) -> void:
	settled.emit(result)
