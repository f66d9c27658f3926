extends "../internal/json.gd"
## Adds typed reads of the colours and shapes in a map's JSON.


static func colour(from: Dictionary, key: String) -> Color:
	return Color.from_string(text(from, key), Color.WHITE)


static func pair(from: Dictionary, key: String) -> Vector2:
	var n := PackedFloat32Array(list(from, key))
	return Vector2(n[0], n[1])


static func rect(from: Dictionary, key: String) -> Rect2:
	var n := PackedFloat32Array(list(from, key))
	return Rect2(n[0], n[1], n[2], n[3])


static func matrix(from: Dictionary, key: String) -> Transform2D:
	var n := PackedFloat32Array(list(from, key))
	return Transform2D(Vector2(n[0], n[1]), Vector2(n[2], n[3]), Vector2(n[4], n[5]))
