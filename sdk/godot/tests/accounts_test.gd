extends "res://tests/support/case.gd"

const _PASSWORD := "correct horse battery"


func test_a_guest_is_remembered_and_can_register() -> void:
	var first := _remembering()
	first.play_as_guest("Ana")
	refuses(await first.play_as_guest("Ana"), "busy", "a double click")
	await until(func() -> bool: return first.zone != null, "the first client plays")
	var second := _remembering()
	var endings := collect(first.ended)
	must(await second.play_as_guest("ana"), "play again")
	equal(second.character, first.character, "the character")
	await until(func() -> bool: return first.phase == OverworldClient.Phase.ENDED, "the first client has ended")
	equal(endings, [OverworldWire.CloseCode.TAKEN_OVER], "why")
	refuses(await new_client().play_as_guest("Ana"), "name_taken", "another guest's name")

	must(await second.api.register("ana", _PASSWORD), "register")
	var api := new_client().api
	var wrong := await api.login("ana", "not the password")
	equal([wrong.code, wrong.status], ["wrong_password", 401], "a wrong password")
	must(await api.login("ana", _PASSWORD), "log in")
	equal((await api.account()).data["characters"][0]["name"], "Ana", "the account's character")
	var code: String = (await api.make_recovery_codes(_PASSWORD)).data["codes"][0]
	must(await api.recover("ana", code, _PASSWORD + "2"), "recover")
	await until(func() -> bool: return second.phase == OverworldClient.Phase.ENDED, "the other login has ended")
	must(await _remembering().play_as_guest("Bo"), "play with a saved login that has ended")

	must(await api.change_password(_PASSWORD + "2", _PASSWORD), "change the password")
	must(await api.export_account(_PASSWORD), "export")
	must(await api.delete_character(first.character, _PASSWORD), "delete the character")
	must(await api.delete_account(_PASSWORD), "delete the account")
	equal(api.token, "", "the token")


func test_a_provider_is_linked_used_and_unlinked() -> void:
	var api := new_client().api
	equal((await api.provider()).data["name"], "Stand-in", "the provider")
	must(await api.register("linked", _PASSWORD), "register")
	must(await _visit_provider(api, await api.begin_sign_in(true, _PASSWORD)), "link")
	var other := new_client().api
	must(await _visit_provider(other, await other.begin_sign_in()), "sign in")
	equal((await other.account()).data["name"], "linked", "the account")
	must(await other.unlink(_PASSWORD), "unlink")
	equal((await other.account()).data["linked"], false, "whether it is linked")


func test_what_cannot_work_says_why() -> void:
	var client := new_client()
	refuses(await client.play(12345), "unauthorized", "playing without a login")
	refuses(await client.api.asset("no such.png"), "not_found", "a missing image")
	client.server_url = "localhost:7777"
	refuses(await client.play_as_guest("Ana"), "bad_url", "an address without a scheme")
	client.server_url = args["closed_url"]
	refuses(await client.play_as_guest("Ana"), "no_connection", "a server that is not running")
	client.server_url = "%s/page/" % args["mock_url"]
	refuses(await client.play_as_guest("Ana"), "bad_answer", "some other web server")
	refuses(await client.api.asset("cut.png"), "no_connection", "an image that is cut off")


func test_a_server_under_a_path() -> void:
	var client := new_client()
	client.server_url = "%s/game/" % args["mock_url"]
	must(await client.play_as_guest("Cy"), "play")


func test_a_login_waits_in_line() -> void:
	var client := new_client()
	client.server_url = "%s/line" % args["mock_url"]
	var places := collect(client.api.place_changed)
	client.api.place_changed.connect(func(_place: int) -> void: ask("advance"), CONNECT_ONE_SHOT)
	must(await client.api.login("ana", _PASSWORD), "log in")
	equal([places, client.api.token], [[212, 0], "secret"], "the places and the token")
	client.api.place_changed.connect(func(_place: int) -> void: client.api.leave_line(), CONNECT_ONE_SHOT)
	refuses(await client.api.login("ana", _PASSWORD), "cancelled", "leaving the line")


# The server hashes one password at a time, so most of these are answered at the end of a stream.
func test_logins_at_once_each_get_their_own_answer() -> void:
	must(await new_client().api.register("crowd", _PASSWORD), "register")
	var codes: Dictionary[int, String] = {}
	var log_in := func(index: int) -> void:
		var api := new_client().api
		codes[index] = (await api.login("crowd", _PASSWORD if index < 3 else "a wrong password")).code
	for index in 4:
		log_in.call(index)
	await until(func() -> bool: return codes.size() == 4, "all are answered")
	equal(codes, {0: "", 1: "", 2: "", 3: "wrong_password"}, "the answers")


func test_a_full_server_queues_the_next_player() -> void:
	args["url"] = args["full_url"]
	var inside := await join("Ana")
	var waiting := new_client()
	waiting.play_as_guest("Bo")
	await until(func() -> bool: return waiting.place == 1, "Bo is first in line")
	equal(waiting.phase, OverworldClient.Phase.ENTERING, "the phase")
	must(await inside.leave(), "Ana leaves")
	await until(func() -> bool: return waiting.phase == OverworldClient.Phase.PLAYING and waiting.place == 0, "Bo plays")


func _visit_provider(api: OverworldApi, begun: OverworldResult) -> OverworldResult:
	var code: String = await ask("allow", str(begun.data["url"]))
	return await api.finish_sign_in(str(begun.data["ticket"]), code)


func _remembering() -> OverworldClient:
	var client := OverworldClient.new()
	client.server_url = args["url"]
	add_child(client)
	return client
