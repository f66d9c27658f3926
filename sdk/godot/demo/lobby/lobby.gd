extends Control
## Signs in, and lets the player choose or make a character.

signal character_chosen(id: int)

const Creator := preload("creator.gd")

var _busy := false

@onready var _client := OverworldClient.of(self)
@onready var _title: Label = %Title
@onready var _problem: Label = %Problem
@onready var _pages: TabContainer = %Pages
@onready var _name: LineEdit = %AccountName
@onready var _password: LineEdit = %Password
@onready var _list: Container = %List
@onready var _creator: Creator = %Creator


## Shows the page that suits the saved login, with a message if there is one.
func open(message := "") -> void:
	show()
	_show_page(%Waiting)
	_problem.text = message
	var world := await _client.api.world()
	if not world.ok:
		_problem.text = "There is no game at %s. %s" % [_client.server_url, world.message]
		_show_page(%Offline)
		return
	_client.world = world.data
	_title.text = world.data["name"]
	var account := await _client.api.account() if _client.api.token else null
	if account != null and account.ok:
		_show_characters(account.data)
	else:
		_show_page(%SignIn)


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
	(%SignOut as Button).visible = not account["guest"]
	(%KeepAccount as Button).visible = account["guest"]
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


func _on_guest_pressed() -> void:
	var saved := await _client.api.account() if _client.api.token else null
	if (saved != null and saved.ok) or await _try(_client.api.guest):
		open()


func _on_log_in_pressed() -> void:
	var guest_token := _client.api.token
	if await _try(_client.api.login.bind(_name.text, _password.text)):
		_password.clear()
		# A guest brings its characters along.
		if guest_token:
			await _client.api.adopt_guest(guest_token)
		open()


func _on_register_pressed() -> void:
	if await _try(_client.api.register.bind(_name.text, _password.text)):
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
	if made != null:
		var id: int = made.data["id"]
		character_chosen.emit(id)


func _on_creator_cancelled() -> void:
	_show_page(%Characters)
