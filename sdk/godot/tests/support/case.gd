extends Node
# The base of a script of tests.

const _PATIENCE_SECONDS := 30.0

static var _asked := 0

# From the Go test. "url" is the server's address.
var args: Dictionary
# A folder for the test's files.
var scratch: String
var checks := 0


func check(ok: bool, what: String) -> bool:
	checks += 1
	if not ok:
		print("FAIL: ", what)
	return ok


func equal(got: Variant, want: Variant, what: String) -> bool:
	var numbers := (got is int or got is float) and (want is int or want is float)
	var same: bool = (numbers or typeof(got) == typeof(want)) and got == want
	return check(same, "" if same else "%s: got %s, want %s" % [what, got, want])


# Ends the whole run unless a result is a success, since what follows depends on it.
func must(result: OverworldResult, what: String) -> void:
	if not check(result.ok, "%s: %s" % [what, result]):
		get_tree().quit(1)


# Waits for a condition. If it does not come, the whole run ends.
func until(condition: Callable, what: String, seconds := _PATIENCE_SECONDS) -> bool:
	var deadline := Time.get_ticks_msec() + seconds * 1000.0
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			get_tree().quit(1)
			return check(false, "gave up waiting until " + what)
		await get_tree().process_frame
	return check(true, what)


# Has the Go test carry out one of its godottest.Steps, and returns the answer. Frames go on meanwhile.
func ask(step: String, value := "") -> Variant:
	_asked += 1
	var answer := scratch.path_join("answer-%d.json" % _asked)
	print("ASK: %s %s" % [step, value])
	while not FileAccess.file_exists(answer):
		await get_tree().process_frame
	return JSON.parse_string(FileAccess.get_file_as_string(answer))


# A client in the tree, which has not logged in.
func new_client() -> OverworldClient:
	var client := OverworldClient.new()
	client.server_url = args.get("url", "")
	client.login_file = ""
	add_child(client)
	return client


# A new guest's character, once it is playing.
func join(character_name: String, class_id := "", zone := "") -> OverworldClient:
	var client := new_client()
	must(await client.api.guest(), "log in as a guest")
	var created := await client.api.create_character(character_name, class_id, [], zone)
	must(created, "create " + character_name)
	var id: int = created.data.get("id", 0)
	must(await client.play(id), "enter the world")
	return client


# The first body in sight with a name, or null.
func body_named(client: OverworldClient, body_name: String) -> OverworldBody:
	for body: OverworldBody in client.zone.bodies.values():
		if body.name == body_name:
			return body
	return null


# A value as JSON would give it back, with floats for numbers.
func as_json(value: Variant) -> Variant:
	return JSON.parse_string(JSON.stringify(value))


# Fails unless a result has a refusal's code.
func refuses(result: OverworldResult, code: String, what: String) -> void:
	equal(result.code, code, what)


# The middle of a tile of 48 pixels, in units.
func tile(x: int, y: int) -> Vector2i:
	return Vector2i(2 * x + 1, 2 * y + 1) * 24 * OverworldZone.UNITS_PER_PIXEL


# Returns once the server's clock has run on.
func ticks(client: OverworldClient, count: int) -> void:
	var end := client.tick + count
	await until(func() -> bool: return client.tick >= end, "%d ticks have passed" % count)


# An array that collects the first argument of each emission of a signal.
func collect(from: Signal) -> Array:
	var values := []
	from.connect(func(first: Variant, ..._rest: Array) -> void: values.append(first))
	return values
