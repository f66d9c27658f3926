extends "res://tests/support/case.gd"


func test_every_script_compiles() -> void:
	_load_all("res://")


func _load_all(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script := load(folder.path_join(file)) as GDScript
			check(script != null and script.can_instantiate(), folder.path_join(file) + " compiles")
	for inner in DirAccess.get_directories_at(folder):
		_load_all(folder.path_join(inner))
