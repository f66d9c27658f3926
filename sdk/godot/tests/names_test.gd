extends "res://tests/scripts_test.gd"
# The Go test imports the project between these two.


func test_write_the_makers_classes() -> void:
	for type_name: String in args["names"]:
		if not ClassDB.class_exists(type_name):
			var file := FileAccess.open("res://maker_%s.gd" % type_name, FileAccess.WRITE)
			check(file.store_string("class_name %s\nextends Node\n" % type_name), "write " + type_name)


func test_every_script_compiles() -> void:
	var globals := ProjectSettings.get_global_class_list()
	check(globals.any(func(entry: Dictionary) -> bool: return entry["class"] == &"Inventory"), "the maker has an Inventory")
	_load_all("res://addons")
