extends SceneTree
# Runs each test_* function of a script on a new instance. internal/testkit/godottest starts it with
# the script's path and a scratch folder, and reads what it prints.

const _Case := preload("case.gd")


func _initialize() -> void:
	Engine.max_fps = 60
	_run.call_deferred(OS.get_cmdline_user_args()[0], OS.get_cmdline_user_args()[1])


func _run(path: String, scratch: String) -> void:
	var script := load(path) as GDScript
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var given: Variant = JSON.parse_string(FileAccess.get_file_as_string(scratch.path_join("args.json")))
	var args: Dictionary = given if given is Dictionary else {}
	var only: String = args.get("only", "test_")
	var done := PackedStringArray()
	for method in script.get_script_method_list():
		var test: String = method["name"]
		if not test.begins_with("test_") or not test.contains(only) or test in done:
			continue
		var started := Time.get_ticks_msec()
		var instance: _Case = script.new()
		instance.args = args
		instance.scratch = scratch
		root.add_child(instance)
		await instance.call(test)
		if instance.checks == 0:
			print("FAIL: %s checks nothing" % test)
		print("%s took %d ms" % [test, Time.get_ticks_msec() - started])
		done.append(test)
		instance.queue_free()
		await process_frame
	print("FINISHED" if done else "FAIL: no test matches " + only)
	quit()
