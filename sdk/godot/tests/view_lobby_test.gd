extends "res://tests/support/screen_case.gd"
# Uses the demo's lobby with the keys and the mouse. An account holds two characters.

const _PASSWORD := "correct horse"

var _client: OverworldClient


func test_a_guest_registers_and_later_guests_log_in() -> void:
	_client = await start_demo("Ana")
	await press("Log out")
	await press("Log in or register")
	await _submit("Register", "ana", "short")
	await until_text("password")
	await _submit("Register", "ana", _PASSWORD)
	await press("Sign out")

	await _play_as_guest("Bo")
	await _submit("Log in", "ana", "not the password")
	await until_text("password")
	await _submit("Log in", "ana", _PASSWORD)
	await _until_listed(["Ana", "Bo"])
	await press("Sign out")

	await _play_as_guest("Cy")
	await _submit("Log in", "ana", _PASSWORD)
	await _until_listed(["Ana", "Bo"])
	await until_text("Sign out to play them")
	await _end_login_elsewhere()
	await press("Sign out")
	await press("Play as a guest")
	await _until_listed(["Cy"])
	await until(func() -> bool: return OverworldArt.of(_client)._fetching.is_empty(), "all images have come")


func _play_as_guest(character_name: String) -> void:
	await press("Play as a guest")
	await until(func() -> bool: return _button("Enter the world") != null, "a character can be made")
	await type(character_name)
	await press("Enter the world")
	await until_arrived(_client)
	await press("Log out")
	await press("Log in or register")


func _submit(button: String, account: String, password: String) -> void:
	await until(func() -> bool: return shown("LineEdit").size() == 2, "the form shows")
	for field: LineEdit in shown("LineEdit"):
		field.text = password if field.secret else account
	await press(button)


func _until_listed(names: Array) -> void:
	var list := _client.find_child("Lobby", true, false).get_node("%List")
	var name_on := func(button: Button) -> String: return button.text.get_slice(",", 0)
	await until(func() -> bool: return Array(shown("Button", list)).map(name_on) == names, "the lobby lists %s" % [names], 10.0)


func _end_login_elsewhere() -> void:
	var api := new_client().api
	api.token = _client.api.token
	must(await api.logout(), "end the login")
