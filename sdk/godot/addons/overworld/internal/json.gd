# Typed reads of the server's JSON, which leaves out empty values or sends them as null.


static func list(from: Dictionary, key: String) -> Array:
	var value: Variant = from.get(key)
	return value if value is Array else []


static func object(from: Dictionary, key: String) -> Dictionary:
	var value: Variant = from.get(key)
	return value if value is Dictionary else {}


static func text(from: Dictionary, key: String) -> String:
	var value: Variant = from.get(key)
	return value if value is String else ""


static func number(from: Dictionary, key: String) -> float:
	var value: Variant = from.get(key)
	return value if value is float or value is int else 0.0


static func integer(from: Dictionary, key: String) -> int:
	return int(number(from, key))


static func flag(from: Dictionary, key: String) -> bool:
	return is_same(from.get(key), true)


# The object at an index of a list, or an empty one.
static func entry(from: Dictionary, key: String, index: int) -> Dictionary:
	var entries := list(from, key)
	return entries[index] if index >= 0 and index < entries.size() else {}


static func vector(from: Dictionary, x := "x", y := "y") -> Vector2i:
	return Vector2i(integer(from, x), integer(from, y))


# The `bounds` of a map's link or object.
static func bounds(from: Dictionary) -> Rect2i:
	var corners := object(from, "bounds")
	var first := vector(object(corners, "min"))
	return Rect2i(first, vector(object(corners, "max")) - first)


static func base64(from: Dictionary, key: String) -> PackedByteArray:
	var encoded := text(from, key)
	return Marshalls.base64_to_raw(encoded) if encoded else PackedByteArray()


# A copy whose whole floats are ints. Godot reads 3 as a float and writes that as 3.0, which a script's
# "int" field refuses.
static func with_integers(value: Variant) -> Variant:
	if value is float:
		var real: float = value
		if real == floorf(real) and absf(real) < 1 << 53:
			return int(real)
	elif value is Array:
		var items: Array = value
		return items.map(with_integers)
	elif value is Dictionary:
		var copy := {}
		for key: Variant in value:
			copy[key] = with_integers(value[key])
		return copy
	return value


# Returns null for bad JSON, without the error that JSON.parse_string prints.
static func parse(source: String) -> Variant:
	var parser := JSON.new()
	return parser.data if parser.parse(source) == OK else null
