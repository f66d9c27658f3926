# Integer geometry, as in the server's internal/geom. Directions are 0 to 7, clockwise from east.

const UNITS_PER_PIXEL := 16
# Stands for "no such position".
const NOWHERE := Vector2i.MAX
const AXES: Array[Vector2i] = [
	Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1), Vector2i(-1, 1),
	Vector2i(-1, 0), Vector2i(-1, -1), Vector2i(0, -1), Vector2i(1, -1),
]


# speed / sqrt(2), rounded as the server does.
static func diagonal_part(speed: int) -> int:
	return (speed * 181 + 128) >> 8


static func velocity(direction: int, speed: int) -> Vector2i:
	return AXES[direction] * (diagonal_part(speed) if direction & 1 else speed)


# The nearest direction, and east for the zero vector.
static func direction_of(v: Vector2i) -> int:
	# 408 / 985 is the tangent of 22.5 degrees.
	var x := 0 if absi(v.x) * 985 < absi(v.y) * 408 else signi(v.x)
	var y := 0 if absi(v.y) * 985 < absi(v.x) * 408 else signi(v.y)
	return maxi(0, AXES.find(Vector2i(x, y)))


# The space that a body takes. No body is smaller than radius 1.
static func square(at: Vector2i, radius: int) -> Rect2i:
	return Rect2i(at, Vector2i.ZERO).grow(maxi(radius, 1))


static func nearest_in(area: Rect2i, to: Vector2i) -> Vector2i:
	return to.min(area.end - Vector2i.ONE).max(area.position)


# Division that rounds down. GDScript's rounds towards zero.
static func floor_divide(v: Vector2i, by: Vector2i) -> Vector2i:
	return Vector2i(floori(v.x / float(by.x)), floori(v.y / float(by.y)))


static func tiles_in_ring(middle: Vector2i, ring: int) -> Array[Vector2i]:
	var tiles: Array[Vector2i] = []
	for y in range(-ring, ring + 1):
		for x in range(-ring, ring + 1, 1 if absi(y) == ring else 2 * ring):
			tiles.append(middle + Vector2i(x, y))
	return tiles
