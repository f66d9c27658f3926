# Keeps a login's token in a file, for each server.

const _SECTION := "tokens"


static func read(path: String, server_url: String) -> String:
	var file := ConfigFile.new()
	if path.is_empty() or file.load(path) != OK:
		return ""
	return str(file.get_value(_SECTION, _key(server_url), ""))


static func write(path: String, server_url: String, token: String) -> void:
	if path.is_empty():
		return
	var file := ConfigFile.new()
	file.load(path) # It need not exist yet.
	file.set_value(_SECTION, _key(server_url), token)
	var error := file.save(path)
	if error != OK:
		push_warning("Overworld: the login cannot be saved in %s: %s." % [path, error_string(error)])


static func _key(server_url: String) -> String:
	return server_url.strip_edges().trim_suffix("/")
