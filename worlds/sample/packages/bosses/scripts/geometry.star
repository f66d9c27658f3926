# Points are pairs (x, y), in pixels.

_QUARTER = [(1.0, 0.0), (0.924, 0.383), (0.707, 0.707), (0.383, 0.924)]

# Sixteen steps of length 1, clockwise from east.
DIRECTIONS = _QUARTER + [(-y, x) for x, y in _QUARTER] + [(-x, -y) for x, y in _QUARTER] + [(y, -x) for x, y in _QUARTER]

def at(body):
    return (body.x, body.y)

def distance(a, b):
    # Starlark has no square root. From this first guess, two rounds of Heron's method come within a pixel.
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    root = max(dx, dy) + min(dx, dy) / 2
    if root == 0:
        return 0
    root = (root + (dx * dx + dy * dy) / root) / 2
    return (root + (dx * dx + dy * dy) / root) / 2

def moved(point, direction, length):
    return (int(point[0] + direction[0] * length), int(point[1] + direction[1] * length))

def heading(start, end):
    """The step of length 1 from one point toward another."""
    length = distance(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else DIRECTIONS[4]

def off_line(point, start, direction, length):
    """How far a point is from the line that runs so far from a start."""
    along = (point[0] - start[0]) * direction[0] + (point[1] - start[1]) * direction[1]
    return distance(point, moved(start, direction, min(max(along, 0), length)))
