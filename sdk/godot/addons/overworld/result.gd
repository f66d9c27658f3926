class_name OverworldResult
extends RefCounted
## How a request or a walk ended.
##
## [codeblock]
## var result := await client.items.buy(merchant, "bread", 2)
## if not result.ok:
##     print(result.message)
## [/codeblock]

## Whether it succeeded.
var ok := false
## Why it failed, for programs. It is one of the server's refusal codes, or one of the addon's:
## [br]- [code]cancelled[/code]: the player chose something else, or the goal went away.
## [br]- [code]unreachable[/code]: the walk found no way.
## [br]- [code]disconnected[/code]: there is no socket, or it ended before the answer came.
## [br]- [code]no_connection[/code], [code]tls[/code], [code]timed_out[/code], [code]bad_url[/code],
## [code]bad_answer[/code] and [code]http[/code]: an HTTP request failed.
## [br]- [code]busy[/code]: too many requests wait, or a login is under way.
## [br]- [code]too_large[/code]: a request is over 8 KiB, or an HTTP response over 256 MiB.
var code := ""
## Why it failed, for players. Show it as plain text.
var message := ""
## If waiting will help, for how many seconds.
var retry_after := 0.0
## The status of an HTTP response, or 0.
var status := 0
## The JSON of an HTTP response. As always in Godot, its numbers are floats.
var data := {}
## The bytes of an HTTP response.
var body := PackedByteArray()


func _to_string() -> String:
	return "ok" if ok else "%s: %s" % [code, message]


static func _success() -> OverworldResult:
	var result := OverworldResult.new()
	result.ok = true
	return result


static func _failure(why: String, words: String) -> OverworldResult:
	var result := OverworldResult.new()
	result.code = why
	result.message = words
	return result


static func _refused(refusal: OverworldWire.RefusalMsg) -> OverworldResult:
	var result := _failure(refusal.code, refusal.message)
	result.retry_after = refusal.retry_after_ms / 1000.0
	return result


static func _disconnected() -> OverworldResult:
	return _failure("disconnected", "There is no connection to the server.")
