extends "res://tests/support/case.gd"
# The generated messages against Go's Protocol Buffers library.

const _Message := preload("res://addons/overworld/internal/wire_message.gd")


# Go sends encodings, some of them damaged, and compares what comes back.
func test_messages_survive_decoding_and_encoding() -> void:
	var classes := (OverworldWire as GDScript).get_script_constant_map()
	var results := []
	for sample: Dictionary in await ask("samples"):
		var type: GDScript = classes["%sMsg" % sample["type"]]
		var message: _Message = type.call("decode", str(sample["hex"]).hex_decode())
		results.append(message.encode().hex_encode() if message else "refused")
	check(is_same(await ask("compare", JSON.stringify(results)), true), "Go has compared the results")


func test_fields_have_their_values() -> void:
	var point := OverworldWire.PointMsg.decode("08ffffffff0f1003".hex_decode())
	equal(point.to_vector(), Vector2i(-2147483648, -2), "signed numbers")
	var status := OverworldWire.StatusMsg.decode("38026dffffffff".hex_decode())
	equal([status.class_, status.match_], [2, 4294967295], "fields whose names are keywords")
	equal(OverworldWire.GameTimeMsg.decode("0d0000c03f".hex_decode()).hour, 1.5, "a float")
	equal(OverworldWire.LookChangedMsg.decode("10011202020310ac02".hex_decode()).look, PackedInt64Array([1, 2, 3, 300]), "packed and not")


func test_a_oneof_holds_one_field_even_if_that_is_zero() -> void:
	var move := OverworldWire.MoveMsg.new()
	move.waypoint = OverworldWire.PointMsg.new()
	move.direction = 0
	check(move.waypoint == null, "the earlier field is gone")
	equal(move.intent_case, OverworldWire.MoveMsg.IntentCase.DIRECTION, "the case")
	equal(move.encode().hex_encode(), "1800", "east")


func test_endless_nesting_is_refused() -> void:
	var encoded := PackedByteArray()
	for depth in 2000:
		var wrapper := OverworldWire.FrameMsg.new()
		wrapper.motion = encoded if encoded else "0801".hex_decode()
		encoded = wrapper.encode()
		encoded[0] = 0x22 # Widget.children has the same form as Frame.motion.
		if depth == 50:
			check(OverworldWire.WidgetMsg.decode(encoded) != null, "a deep window is read")
	check(OverworldWire.WidgetMsg.decode(encoded) == null, "a deeper one is refused")
