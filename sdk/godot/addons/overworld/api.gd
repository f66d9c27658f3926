class_name OverworldApi
extends Node
## A server's HTTP routes: accounts, characters, the world's description, its maps and its images.
##
## An [OverworldClient] has one as [member OverworldClient.api]. It works while it is in the tree.
## [codeblock]
## var result := await client.api.login("ana", "a long password")
## if result.ok:
##     var characters: Array = (await client.api.account()).data.characters
## [/codeblock]

## [member place] has changed.
signal place_changed(place: int)
## A login has begun or ended.
signal token_changed

const _HttpCall := preload("internal/http_call.gd")
const _Json := preload("internal/json.gd")

# The wait for a cluster node's response, while there is another node to try.
const _NODE_TIMEOUT_MS := 5000.0
# As in a browser. Further requests wait for their turn.
const _MAX_CALLS := 6

## The server's address, such as "http://127.0.0.1:7777" or "https://example.com/game".
@export var url := "http://127.0.0.1:7777":
	set(value):
		url = value
		_active_node = ""
		_nodes = []
## The player's languages as BCP 47 tags, best first, such as "de-AT,en". If it is empty, all text
## comes as it was written.
@export var language := ""

## The login's secret, or empty.
var token := "":
	set(value):
		if value != token:
			token = value
			token_changed.emit()
## While many log in, a request with a password waits in line. This is its place, from 1, or 0.
var place := 0

# A cluster's nodes, and the one that last responded.
var _nodes := PackedStringArray()
var _active_node := ""
var _calls: Array[_HttpCall] = []


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	var latest_place := 0
	for http_call: _HttpCall in _calls.slice(0, _MAX_CALLS):
		http_call.poll()
		latest_place = maxi(latest_place, http_call.place)
		if http_call.result:
			_calls.erase(http_call)
			http_call.announce.call_deferred()
	if latest_place != place:
		place = latest_place
		place_changed.emit(place)


## Logs in as a new guest, in place of any saved login. See also [method OverworldClient.ensure_login].
func guest() -> OverworldResult:
	return await _sign_in("/api/guest", {})


## Makes an account and logs in. A guest keeps its characters.
func register(account_name: String, password: String) -> OverworldResult:
	return await _sign_in("/api/register", {"name": account_name, "password": password})


## Logs in to an account. To keep a guest's characters, pass its token to [method adopt_guest] afterwards.
func login(account_name: String, password: String) -> OverworldResult:
	return await _sign_in("/api/login", {"name": account_name, "password": password})


## Sets a new password with a recovery code, logs in, and ends the account's other logins.
func recover(account_name: String, code: String, new_password: String) -> OverworldResult:
	return await _sign_in("/api/recover", {"name": account_name, "code": code, "new_password": new_password})


## Gives up the requests that wait in line. They fail with the code [code]cancelled[/code].
func leave_line() -> void:
	for http_call in _calls:
		if http_call.place > 0:
			http_call.fail("cancelled", "The request left the line.")


## Ends this login and its sockets.
func logout() -> OverworldResult:
	var result := await _post("/api/logout", {})
	# A login that has ended elsewhere could otherwise never be left.
	if result.ok or result.status == HTTPClient.RESPONSE_UNAUTHORIZED:
		token = ""
		return OverworldResult._success()
	return result


## The result's data has [code]name[/code], [code]guest[/code] and [code]characters[/code].
func account() -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/api/account")


## The result's data has the character's [code]id[/code]. What is left empty gets the world's default.
## [param appearance] lists ids of wardrobe layers.
func create_character(character_name: String, class_id := "", appearance := PackedStringArray(), zone := "") -> OverworldResult:
	return await _post("/api/characters", {"name": character_name, "class": class_id, "appearance": appearance, "zone": zone})


## Destroys a character and its items. A guest gives no password.
func delete_character(id: int, password := "") -> OverworldResult:
	return await _post("/api/characters/delete", {"id": id, "password": password})


## Moves a guest's characters and warehouse to this account.
func adopt_guest(guest_token: String) -> OverworldResult:
	return await _post("/api/account/adopt", {"guest_token": guest_token})


## Also ends the account's other logins, and voids its recovery codes.
func change_password(password: String, new_password: String) -> OverworldResult:
	return await _post("/api/account/password", {"password": password, "new_password": new_password})


## Replaces the account's recovery codes. They are the data's [code]codes[/code], and the server
## cannot show them again.
func make_recovery_codes(password: String) -> OverworldResult:
	return await _post("/api/account/recovery-codes", {"password": password})


## The result's data is all that the server keeps of the account. A guest gives no password.
func export_account(password := "") -> OverworldResult:
	return await _post("/api/account/export", {"password": password})


## Destroys the account and its characters. A guest gives no password.
func delete_account(password := "") -> OverworldResult:
	var result := await _post("/api/account/delete", {"password": password})
	if result.ok:
		token = ""
	return result


## The data's [code]name[/code] is that of the server's OpenID Connect provider. Without one it is missing.
func provider() -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/api/oidc")


## Starts a sign-in with the server's OpenID Connect provider. Open the data's [code]url[/code], and
## pass its [code]ticket[/code] to [method finish_sign_in]. With [param link], the identity is linked
## to the current account.
func begin_sign_in(link := false, password := "") -> OverworldResult:
	return await _post("/api/oidc/start", {"link": link, "password": password})


## [param code] is the authorisation code that the provider has given the player.
func finish_sign_in(ticket: String, code: String) -> OverworldResult:
	return await _sign_in("/api/oidc/finish", {"ticket": ticket, "code": code})


## Unlinks the provider from an account that has a password.
func unlink(password: String) -> OverworldResult:
	return await _post("/api/account/unlink", {"password": password})


## Reports a character to the admins. [param reporter] is the name of a character of this account.
func report(reporter: String, accused: String, reason: String) -> OverworldResult:
	return await _post("/api/reports", {"reporter": reporter, "accused": accused, "reason": reason})


## Runs an admin's command, such as "mute Ana 10m". The answer is the data's [code]reply[/code].
func admin_command(line: String) -> OverworldResult:
	return await _post("/api/admin/commands", {"line": line, "via": "chat"})


## The result's data is the world's description. It needs no login.
func world() -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/api/world")


## The result's data is a zone's map. With [param in_parts], a large map comes as its outline.
func map(zone: String, in_parts := false) -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/api/maps/" + zone.uri_encode() + ("?parts=1" if in_parts else ""))


## The result's data is enough of a map of any size to draw all of it small.
func overview(zone: String) -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/api/maps/%s/overview" % zone.uri_encode())


## The result's body is an image or a sound that the world or a map names.
func asset(path: String) -> OverworldResult:
	return await request(HTTPClient.METHOD_GET, "/assets/" + path.uri_encode().replace("%2F", "/"))


## Calls any route, such as "/api/world". In a cluster it turns to the other nodes, but only when
## that cannot apply the request twice.
func request(method: HTTPClient.Method, route: String, body := {}) -> OverworldResult:
	var repeatable := method == HTTPClient.METHOD_GET
	var headers := PackedStringArray(["Accept: */*" if repeatable else "Accept: application/json, text/event-stream"])
	if body:
		headers.append("Content-Type: application/json")
	if token and route.begins_with("/api/"):
		headers.append("Authorization: Bearer " + token)
	if language and route.begins_with("/api/"):
		route += ("&" if route.contains("?") else "?") + "language=" + language.uri_encode()
	var bases := _bases()
	var result: OverworldResult
	for base in bases:
		var patience := _NODE_TIMEOUT_MS if repeatable and base != bases[-1] else _HttpCall.TIMEOUT_MS
		var http_call := _HttpCall.new(method, base + route, headers, JSON.stringify(body) if body else "", patience)
		_calls.append(http_call)
		result = await http_call.finished
		if result.status == HTTPClient.RESPONSE_MISDIRECTED_REQUEST:
			continue
		if result.status and base in _bases():
			_active_node = base
		if result.status or not repeatable:
			break
	return result


# Where requests can go, best first.
func _bases() -> PackedStringArray:
	var bases := PackedStringArray([_active_node] if _active_node else [])
	for address in PackedStringArray([url]) + _nodes:
		var base := address.strip_edges().trim_suffix("/")
		if base not in bases:
			bases.append(base)
	return bases


func _post(route: String, body: Dictionary) -> OverworldResult:
	return await request(HTTPClient.METHOD_POST, route, body)


func _sign_in(route: String, body: Dictionary) -> OverworldResult:
	var result := await _post(route, body)
	if result.ok:
		token = _Json.text(result.data, "token")
	return result
