extends RefCounted
## Which bodies a click can mean.


## A click in an open doorway or on scenery means to walk there.
static func is_clickable(body: OverworldBody, zone: OverworldZone) -> bool:
	if body.kind == OverworldWire.BodyKind.DOOR:
		return body.status.solid
	if body.entity >= 0 and body.kind == OverworldWire.BodyKind.FIXTURE:
		return body.status.usable
	return body != zone.player and (not body.dead or body.kind != OverworldWire.BodyKind.MOB)
