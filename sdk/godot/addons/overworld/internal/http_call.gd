extends RefCounted
# One HTTP request, polled each frame. It uses HTTPClient because HTTPRequest cannot read the
# stream of events that a login gets while it waits in line.

signal finished(result: OverworldResult)

const _Address := preload("address.gd")
const _Clock := preload("clock.gd")
const _Json := preload("json.gd")

# A request fails after this long without any news.
const TIMEOUT_MS := 60_000.0
# Well above the largest map that is sent whole.
const _MAX_BODY_BYTES := 256 << 20

# The place in line, from 1, or 0.
var place := 0
var result: OverworldResult

var _http := HTTPClient.new()
var _method: HTTPClient.Method
var _url: String
var _path := ""
var _headers: PackedStringArray
var _payload: String
var _patience_ms: float
var _deadline := INF
var _sent := false
var _status := 0
var _response_headers: Dictionary[String, String] = {}
var _received := PackedByteArray()


# `patience_ms` limits the wait for the response's headers.
func _init(method: HTTPClient.Method, url: String, headers: PackedStringArray, payload: String, patience_ms: float) -> void:
	_method = method
	_headers = headers.duplicate()
	_payload = payload
	_url = url
	_patience_ms = patience_ms
	# A browser asks for compression and undoes it by itself.
	if not OS.has_feature("web"):
		_headers.append("Accept-Encoding: gzip")


# Call it once a frame, until there is a result. The first call connects.
func poll() -> void:
	if _deadline == INF:
		_deadline = _Clock.now_ms() + _patience_ms
		_connect(_url)
	if result:
		return
	_http.poll()
	if not _sent and _http.get_status() == HTTPClient.STATUS_CONNECTED:
		_sent = true
		_http.request(_method, _path, _headers, _payload)
	elif _status == 0 and _http.has_response():
		_read_headers()
	if _status:
		_read_body()
	elif _http.get_status() == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
		fail("tls", "There is no secure connection. The server's certificate is not trusted, or the server does not speak HTTPS.")
	elif _http.get_status() not in [HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING]:
		fail("no_connection", "The server cannot be reached.")
	if result == null and _Clock.now_ms() > _deadline:
		fail("timed_out", "The server does not answer.")


func announce() -> void:
	finished.emit(result)


func fail(code: String, message: String) -> void:
	_finish(OverworldResult._failure(code, message))


func _connect(url: String) -> void:
	var address := _Address.new(url)
	if address.scheme not in ["http", "https"] or not address.is_valid():
		fail("bad_url", "The server's address must be like http://127.0.0.1:7777 or https://example.com.")
		return
	_path = address.path
	_http.connect_to_host(address.host, address.port, TLSOptions.client() if address.is_secure() else null)


func _read_headers() -> void:
	_status = _http.get_response_code()
	_deadline = _Clock.now_ms() + TIMEOUT_MS
	for header in _http.get_response_headers():
		var colon := header.find(":")
		_response_headers[header.left(colon).to_lower()] = header.substr(colon + 1).strip_edges()


func _read_body() -> void:
	while _http.get_status() == HTTPClient.STATUS_BODY and _received.size() <= _MAX_BODY_BYTES:
		var chunk := _http.read_response_body_chunk()
		if chunk.is_empty():
			break
		_received.append_array(chunk)
		_deadline = _Clock.now_ms() + TIMEOUT_MS
	var is_stream := _header("content-type").begins_with("text/event-stream")
	if is_stream:
		_read_events()
	if _received.size() > _MAX_BODY_BYTES:
		fail("too_large", "The server's answer is too large.")
	elif _http.get_status() == HTTPClient.STATUS_BODY:
		return
	elif is_stream or _http.get_status() == HTTPClient.STATUS_CONNECTION_ERROR or _is_cut_off():
		fail("no_connection", "The connection to the server was lost.")
	else:
		_read_answer()


# A browser checks the length itself, and its header counts the compressed bytes.
func _is_cut_off() -> bool:
	return not OS.has_feature("web") and _received.size() < _header("content-length").to_int()


func _read_events() -> void:
	const LINE_FEED := 10
	while _received.has(LINE_FEED):
		var length := _received.find(LINE_FEED)
		var line := _received.slice(0, length).get_string_from_utf8()
		_received = _received.slice(length + 1)
		var parsed: Variant = _Json.parse(line.trim_prefix("data:"))
		if parsed is not Dictionary:
			continue
		var event: Dictionary = parsed
		place = _Json.integer(event, "place")
		if event.has("status"):
			_finish(_result_of(_Json.integer(event, "status"), _Json.object(event, "body"), _Json.number(event, "retry_after")))


func _read_answer() -> void:
	var body := _received
	if _header("content-encoding") == "gzip" and not OS.has_feature("web"):
		body = body.decompress_dynamic(_MAX_BODY_BYTES, FileAccess.COMPRESSION_GZIP)
	var parsed: Variant = null
	if _header("content-type").begins_with("application/json"):
		parsed = _Json.parse(body.get_string_from_utf8())
	var data: Dictionary = parsed if parsed is Dictionary else {}
	var answer := _result_of(_status, data, _header("retry-after").to_float())
	if answer.ok and parsed == null and _path.contains("/api/") and not _path.contains("/assets/"):
		fail("bad_answer", "The answer is not an Overworld server's.")
		return
	answer.body = body
	_finish(answer)


func _header(lower_case_name: String) -> String:
	return _response_headers.get(lower_case_name, "")


func _finish(outcome: OverworldResult) -> void:
	if result == null:
		result = outcome
		place = 0
		_http.close()


static func _result_of(status: int, data: Dictionary, retry_after: float) -> OverworldResult:
	var answer := OverworldResult._success()
	if status < 200 or status > 299:
		# A proxy's error page is not the server's JSON.
		var is_refusal := _Json.text(data, "error") != ""
		answer = OverworldResult._failure(
				_Json.text(data, "error") if is_refusal else "http",
				_Json.text(data, "message") if is_refusal else "HTTP %d" % status)
	answer.status = status
	answer.data = data
	answer.retry_after = retry_after
	return answer
