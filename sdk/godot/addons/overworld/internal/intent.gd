# How a body means to move. An intent is a Vector3i, so that two compare by value: z is a
# direction from 0 to 7, or TO_WAYPOINT with the waypoint in x and y.

const TO_WAYPOINT := 8
const STAND := Vector3i(0, 0, -1)


static func walk(direction: int) -> Vector3i:
	return Vector3i(0, 0, direction)


static func go_to(point: Vector2i) -> Vector3i:
	return Vector3i(point.x, point.y, TO_WAYPOINT)


static func is_walk(intent: Vector3i) -> bool:
	return intent.z >= 0 and intent.z < TO_WAYPOINT


static func waypoint(intent: Vector3i) -> Vector2i:
	return Vector2i(intent.x, intent.y)
