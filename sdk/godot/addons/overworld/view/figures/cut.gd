extends RefCounted
## The frames and animations of the sheets that are cut alike: one of "cuts" in /api/world.

const _Json := preload("../json.gd")
const EAST := 0
const SOUTH := 2
const WEST := 4
const NORTH := 6
## The bottom of a still image is this many tiles below the body's position.
const _STILL_DROP := 0.25

var pixels_per_tile: float
var has_shadow: bool

var _frames: Array[_Frame] = []
## For each animation, its clip in each of the eight directions.
var _animations: Dictionary[String, Array] = {}


class _Frame:
	var image: int
	## Where it is in the image.
	var region: Rect2
	## Where it is drawn, from the body's position.
	var place: Rect2
	## The image holds it turned a quarter clockwise.
	var rotated: bool

	func _init(info: Dictionary) -> void:
		var size := Vector2(_Json.number(info, "width"), _Json.number(info, "height"))
		image = _Json.integer(info, "image")
		rotated = info.get("rotated", false)
		region = Rect2(Vector2(_Json.number(info, "x"), _Json.number(info, "y")), Vector2(size.y, size.x) if rotated else size)
		place = Rect2(Vector2(_Json.number(info, "left"), _Json.number(info, "top")), size)


## An animation from one side.
class _Clip:
	var frames: Array[_Frame] = []
	## When each frame ends, in ms.
	var ends := PackedInt32Array()
	var length := 0
	var loops: bool
	var mirrored: bool
	var lying: bool
	## The art shows only one side, which would flip whenever a walk turned north or south.
	var keeps_side: bool


func _init(info: Dictionary) -> void:
	pixels_per_tile = _Json.number(info, "pixels_per_tile")
	has_shadow = info.get("shadow", false)
	for frame: Dictionary in _Json.list(info, "frames"):
		_frames.append(_Frame.new(frame))
	var animations := _Json.object(info, "animations")
	for animation: String in animations:
		_animations[animation] = _read_clips(_Json.object(animations, animation))
	var fallbacks := _Json.object(info, "fallbacks")
	for animation: String in fallbacks:
		if _animations.has(fallbacks[animation]):
			_animations[animation] = _animations[fallbacks[animation]]


## Describes a cut whose one frame is a whole image.
static func describe_still(size: Vector2, per_tile: float) -> Dictionary:
	var frame := {"width": size.x, "height": size.y, "left": -floorf(size.x / 2), "top": roundf(_STILL_DROP * per_tile) - size.y}
	var stand := {"clips": [{"frames": [0], "ms": [1000]}], "facing": [0, 0, 0, 0, 0, 0, 0, 0]}
	return {"pixels_per_tile": per_tile, "frames": [frame], "animations": {"stand": stand}}


func plays(animation: String) -> bool:
	return _animations.has(animation)


## A layer that lacks an animation stands while the others play it. [param side] is EAST or WEST.
func clip(animation: String, facing: int, side := EAST) -> _Clip:
	var clips: Array = _animations[animation if _animations.has(animation) else "stand"]
	var found: _Clip = clips[facing]
	return clips[side] if found.keeps_side and (facing == SOUTH or facing == NORTH) else found


func _read_clips(animation: Dictionary) -> Array[_Clip]:
	var facing := PackedInt32Array(_Json.list(animation, "facing"))
	var clips: Array[_Clip] = []
	for info: Dictionary in _Json.list(animation, "clips"):
		var read := _Clip.new()
		read.loops = animation.get("loop", false)
		read.mirrored = info.get("mirror", false)
		read.lying = info.get("lying", false)
		read.keeps_side = facing[SOUTH] == facing[NORTH] and facing[SOUTH] in [facing[EAST], facing[WEST]]
		for index: int in _Json.list(info, "frames"):
			read.frames.append(_frames[index])
		for ms: int in _Json.list(info, "ms"):
			read.length += maxi(1, ms)
			read.ends.append(read.length)
		clips.append(read)
	var by_facing: Array[_Clip] = []
	for index in facing:
		by_facing.append(clips[index])
	return by_facing
