extends "res://tests/support/case.gd"
# Makers' scripts use these names, and their scenes these paths, so none may go once it is released.
# A new one must be added to the list, so that nothing becomes public by accident.

const _LIST := "res://tests/public_names.txt"


func test_the_addon_has_just_the_listed_names() -> void:
	var listed := FileAccess.get_file_as_string(_LIST).split("\n", false)
	var found := _public_names()
	for line in listed:
		check(line in found, "a public name has gone: " + line)
	for line in found:
		check(line in listed, "make this private, or add it to public_names.txt: " + line)


# OverworldWire is left out, as the checks of the .proto files cover it.
func _public_names() -> PackedStringArray:
	var names := PackedStringArray()
	for entry in ProjectSettings.get_global_class_list():
		var type_name: String = entry["class"]
		var path: String = entry["path"]
		names.append("%s %s" % [type_name, path])
		if type_name != "OverworldWire":
			for member in _members(load(path) as GDScript):
				if not member.begins_with("_"):
					names.append("%s.%s" % [type_name, member])
	return names


func _members(script: GDScript) -> PackedStringArray:
	var members := PackedStringArray(script.get_script_constant_map().keys())
	for member in script.get_script_method_list() + script.get_script_signal_list() + script.get_script_property_list():
		# The lists also have categories, and the getters and setters of properties.
		if str(member["name"]).is_valid_ascii_identifier():
			members.append(str(member["name"]))
	return members
