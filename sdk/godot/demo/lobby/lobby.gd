extends Control
## Signs in, and lets the player choose or make a character.

signal character_chosen(id: int)

const Creator := preload("creator.gd")
## Keeps a guest's login until its characters have moved to an account, which the server may refuse.
const GUEST_FILE := "user://guest.cfg"

var _busy := false
var _is_guest := false

@onready var _client := OverworldClient.of(self)
@onready var _title: Label = %Title
@onready var _problem: Label = %Problem
@onready var _pages: TabContainer = %Pages
@onready var _name: LineEdit = %AccountName
@onready var _password: LineEdit = %Password
@onready var _list: Container = %List
@onready var _creator: Creator = %Creator


func _ready() -> void:
	_client.api.place_changed.connect(_on_place_changed)


## Shows the page that suits the saved login, with a message if there is one.
func open(message := "") -> void:
	show()
	_show_page(%Waiting)
	_problem.text = message
	_is_guest = false
	var result := await _client.fetch_world()
	if result.ok:
		_title.text = _client.world["name"]
		result = await _client.api.account()
	if result.ok:
		_show_characters(result.data)
	elif result.status == HTTPClient.RESPONSE_UNAUTHORIZED:
		_client.api.token = ""
		_show_page(%SignIn)
	else:
		_problem.text = "There is no game at %s. %s" % [_client.server_url, result.message]
		_show_page(%Offline)


func _show_characters(account: Dictionary) -> void:
	for old in _list.get_children():
		old.queue_free()
	var characters: Array = account["characters"]
	for character: Dictionary in characters:
		var id: int = character["id"]
		var button := Button.new()
		button.text = "%s, %s" % [character["name"], character["class"]]
		button.pressed.connect(character_chosen.emit.bind(id))
		_list.add_child(button)
	# A guest that signed out would lose its characters, so it is offered an account instead.
	_is_guest = account["guest"]
	(%SignOut as Button).visible = not _is_guest
	(%KeepAccount as Button).visible = _is_guest
	if characters.is_empty():
		_on_new_pressed()
	else:
		_show_page(%Characters)


func _show_page(page: Node) -> void:
	_pages.current_tab = page.get_index()


# Makes one request at a time, and shows why it failed.
func _try(request: Callable) -> OverworldResult:
	if _busy:
		return null
	_busy = true
	var result: OverworldResult = await request.call()
	_busy = false
	_problem.text = result.message
	return result if result.ok else null


func _kept_guest() -> String:
	var file := ConfigFile.new()
	file.load(GUEST_FILE)
	return file.get_value("tokens", _client.server_url, "")


func _keep_guest(token: String) -> void:
	var file := ConfigFile.new()
	file.load(GUEST_FILE)
	file.set_value("tokens", _client.server_url, token)
	file.save(GUEST_FILE)


# A guest brings its characters along. The result's message says if they stay behind.
func _log_in() -> OverworldResult:
	var guest := _client.api.token if _is_guest else ""
	if guest:
		_keep_guest(guest)
	var result := await _client.api.login(_name.text, _password.text)
	if result.ok and guest:
		var adoption := await _client.api.adopt_guest(guest)
		if adoption.ok:
			_keep_guest("")
		else:
			result.message = "%s The guest still has its characters. Sign out to play them." % adoption.message
	return result


func _on_place_changed(place: int) -> void:
	_problem.text = "Many are logging in. Your place in line is %d." % place if place else ""


func _on_guest_pressed() -> void:
	if not _busy and _client.api.token.is_empty():
		_client.api.token = _kept_guest()
	if await _try(_client.ensure_login):
		open()


func _on_log_in_pressed() -> void:
	var result := await _try(_log_in)
	if result != null:
		_password.clear()
		open(result.message)


func _on_register_pressed() -> void:
	if await _try(_client.api.register.bind(_name.text, _password.text)):
		if _is_guest:
			_keep_guest("")
		_password.clear()
		open()


func _on_sign_out_pressed() -> void:
	if await _try(_client.api.logout):
		open()


func _on_keep_account_pressed() -> void:
	_show_page(%SignIn)


func _on_new_pressed() -> void:
	_show_page(_creator)
	_creator.start()


func _on_creator_submitted(character_name: String, class_id: String, appearance: PackedStringArray) -> void:
	var made := await _try(_client.api.create_character.bind(character_name, class_id, appearance))
	# Meanwhile the player may have gone back, and chosen another.
	if made != null and visible:
		var id: int = made.data["id"]
		character_chosen.emit(id)


func _on_creator_cancelled() -> void:
	_show_page(%Characters)
