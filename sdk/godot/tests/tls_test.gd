extends "res://tests/support/case.gd"

const _TlsPeer := preload("res://addons/overworld/internal/tls_peer.gd")


func test_a_trusted_proxy() -> void:
	var client := await join("Ana")
	must(await client.travel.use_link(client.zone.link_at(client.zone.to_picture(tile(0, 5)))), "change zone")
	must(await client.items.drop(client.items.stack_of("apple"), 1), "drop")
	equal([client.zone.name, client.items.count("apple")], ["cave", 9], "the zone and the apples")
	await _take_over(client)


func test_a_trusted_server_with_its_own_tls() -> void:
	args = {"url": args["own_url"]}
	await _take_over(await join("Ana"))


# The mock pings, and then sends each message back 20 times over, in fragments.
func test_a_trusted_socket_carries_every_length_of_frame() -> void:
	var peer := _TlsPeer.new("wss%s/echo" % str(args["url"]).trim_prefix("https"))
	var heard: Array[PackedByteArray] = []
	var has_heard := func(count: int) -> bool:
		heard.append_array(peer.poll())
		return peer.is_open() and heard.size() == count
	await until(has_heard.bind(0), "it is open")
	for length: int in [1, 125, 126, 8192]:
		var text := "overworld".repeat(1000).left(length)
		peer.send(text.to_ascii_buffer())
		await until(has_heard.bind(1), "the echo has come")
		check(heard[0].get_string_from_ascii() == text.repeat(20), "the echo of %d bytes is whole" % length)
		heard.clear()
	peer.send([])
	await until(func() -> bool: return peer.poll().is_empty() and peer.close_code != 0, "it is closed")
	equal([peer.close_code, peer.close_reason], [4012, "Grüße"], "why")

	var refused := _TlsPeer.new("wss%s/api/world" % str(args["url"]).trim_prefix("https"))
	await until(func() -> bool: return refused.poll().is_empty() and refused.close_code == 1006, "a route that is no socket fails")


func test_a_certificate_of_nobody_known() -> void:
	refuses(await new_client().play_as_guest("Ana"), "tls", "logging in")


func _take_over(client: OverworldClient) -> void:
	var endings := collect(client.ended)
	var other := new_client()
	other.api.token = client.api.token
	must(await other.play(client.character), "take the character over")
	await until(func() -> bool: return endings == [OverworldWire.CloseCode.TAKEN_OVER], "the close code has come", 5.0)
	must(await other.leave(), "leave")
