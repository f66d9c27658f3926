class_name OverworldArt
extends Node
## Fetches a world's images from its server, each once.
##
## [codeblock]
## icon.texture = await OverworldArt.of(client).texture("art/icons/sword.png")
## [/codeblock]

signal _arrived

const _Json := preload("json.gd")
const _Cut := preload("figures/cut.gd")
const _Sheet := preload("figures/sheet.gd")
const _META := &"_overworld_art"
# As many as a browser allows itself.
const _MAX_FETCHES := 6

var _client: OverworldClient
var _version := ""
var _images: Dictionary[String, Image] = {}
var _textures: Dictionary[String, Texture2D] = {}
var _sheets: Dictionary[String, _Sheet] = {}
var _cuts: Dictionary[int, _Cut] = {}
var _fetching: Dictionary[String, bool] = {}


## The art of a client's world. A reload of the world empties it.
static func of(client: OverworldClient) -> OverworldArt:
	if not client.has_meta(_META):
		var made := OverworldArt.new()
		made._client = client
		client.world_changed.connect(made._follow_reload)
		client.set_meta(_META, made)
		client.add_child.call_deferred(made, false, INTERNAL_MODE_BACK)
	var art: OverworldArt = client.get_meta(_META)
	art._follow_reload()
	return art


## Fetches a path below [code]/assets/[/code]. It gives null for an image that is missing, or that is not a PNG,
## JPEG, WebP or BMP file.
func texture(path: String) -> Texture2D:
	var picture := await image(path)
	if picture != null and not _textures.has(path):
		_textures[path] = ImageTexture.create_from_image(picture)
	return _textures.get(path)


## Like [method texture], but gives the pixels. They are shared, so change only a copy.
func image(path: String) -> Image:
	while not _images.has(path) and (_fetching.has(path) or _fetching.size() >= _MAX_FETCHES):
		await _arrived
	if path.is_empty() or _images.has(path):
		return _images.get(path)
	var version := _version
	_fetching[path] = true
	var result := await _client.api.asset(path)
	var picture := _decode(result.body) if result.ok else null
	# A failure of the network is not kept, so that the next use tries again.
	if version == _version and (result.ok or result.status == HTTPClient.RESPONSE_NOT_FOUND):
		_images[path] = picture
	_fetching.erase(path)
	_arrived.emit()
	# After a reload, what has come may be the old image.
	return picture if version == _version else await image(path)


## Like [method texture], but passes the result to [param then], if its object still exists. Prefer it in a node that
## may be freed meanwhile, since Godot leaks a little memory when a node is freed during an [code]await[/code].
func fetch(path: String, then := Callable()) -> void:
	var loaded := await texture(path)
	if then.is_valid():
		then.call(loaded)


func _follow_reload() -> void:
	var version := _Json.text(_client.world, "content")
	if version != _version:
		_version = version
		_images.clear()
		_textures.clear()
		_sheets.clear()
		_cuts.clear()


func _wardrobe() -> Dictionary:
	return _Json.object(_client.world, "wardrobe")


# Passes on the sheets with some keys of the wardrobe, without those that lack an image.
func _fetch_sheets(keys: PackedStringArray, then: Callable) -> void:
	var listed := _Json.object(_wardrobe(), "sheets")
	var missing := Array(keys).filter(func(key: String) -> bool: return listed.has(key) and not _sheets.has(key))
	for key: String in missing:
		for path: String in _Json.list(_Json.object(listed, key), "images"):
			fetch(path)
	for key: String in missing:
		await _load_sheet(key, _Json.object(listed, key))
	var found: Array[_Sheet] = []
	for key in keys:
		if _sheets.has(key):
			found.append(_sheets[key])
	if then.is_valid():
		then.call(found)


func _load_sheet(key: String, info: Dictionary) -> void:
	var version := _version
	var pictures: Array[Image] = []
	var textures: Array[Texture2D] = []
	for path: String in _Json.list(info, "images"):
		pictures.append(await image(path))
		textures.append(await texture(path))
	if _sheets.has(key) or version != _version or textures.is_empty() or textures.has(null):
		return
	var index := _Json.integer(info, "cut")
	if not _cuts.has(index):
		_cuts[index] = _Cut.new(_Json.entry(_wardrobe(), "cuts", index))
	_sheets[key] = _Sheet.new(textures, pictures, _cuts[index])


# The same for a sheet whose one frame is a whole image.
func _fetch_still(path: String, then: Callable) -> void:
	var whole := await texture(path)
	var found: Array[_Sheet] = []
	if whole != null:
		var cut := _Cut.new(_Cut.describe_still(whole.get_size(), _Json.number(_wardrobe(), "pixels_per_tile")))
		found.append(_Sheet.new([whole], [await image(path)], cut))
	if then.is_valid():
		then.call(found)


# Goes by the content, since the server sends a cell of any sheet as a PNG.
static func _decode(bytes: PackedByteArray) -> Image:
	var picture := Image.new()
	match bytes.slice(0, 2).hex_encode():
		"8950":
			picture.load_png_from_buffer(bytes)
		"ffd8":
			picture.load_jpg_from_buffer(bytes)
		"5249":
			picture.load_webp_from_buffer(bytes)
		"424d":
			picture.load_bmp_from_buffer(bytes)
	if picture.is_empty():
		return null
	picture.convert(Image.FORMAT_RGBA8)
	return picture
