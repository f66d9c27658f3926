extends RefCounted
# The parts of a URL.

var scheme: String
var host: String
var port: int
# With the query. It may be empty.
var path: String


func _init(url: String) -> void:
	scheme = url.get_slice("://", 0) if url.contains("://") else ""
	var authority := url.get_slice("/", 2)
	var colon := authority.rfind(":")
	var has_port := colon > authority.rfind("]")
	host = (authority.left(colon) if has_port else authority).trim_prefix("[").trim_suffix("]")
	port = authority.substr(colon + 1).to_int() if has_port else (443 if is_secure() else 80)
	path = url.substr(url.find("//") + 2 + authority.length())


func is_secure() -> bool:
	return scheme == "https" or scheme == "wss"


func is_valid() -> bool:
	return not host.is_empty() and port >= 1 and port <= 65535
