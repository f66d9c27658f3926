extends Node
## Plays the zone's music, and the world's sounds for what happens to the player.

var _music_path := ""
var _streams: Dictionary[String, AudioStream] = {}

@onready var _client := OverworldClient.of(self)
@onready var _music: AudioStreamPlayer = %Music
@onready var _effects: AudioStreamPlayer = %Effects


func _ready() -> void:
	_client.zone_entered.connect(_play_music)
	_client.combat.ability_used.connect(_on_ability_used)
	_client.combat.hit.connect(_on_hit)
	_client.items.receipt_received.connect(_on_receipt)
	_client.scripts.cue_played.connect(func(cue: OverworldWire.CueMsg) -> void: play([cue.sound]))
	_client.world_changed.connect(func() -> void: _streams.clear())


## Plays the first of some sounds that the world has.
func play(names: PackedStringArray) -> void:
	var sounds: Dictionary = _client.world["sounds"]
	for sound in names:
		if sounds.has(sound):
			var stream := await _fetch(str(sounds[sound]))
			if stream != null:
				(_effects.get_stream_playback() as AudioStreamPlaybackPolyphonic).play_stream(stream)
			return


func _play_music(zone: OverworldZone) -> void:
	var ambience: Dictionary = zone.map["ambience"]
	var path: String = ambience.get("music", "")
	if path == _music_path:
		return
	_music_path = path
	var stream := await _fetch(path) if path else null
	if path == _music_path:
		_music.stream = stream
		_music.play()


func _fetch(path: String) -> AudioStream:
	if not _streams.has(path):
		var file := await _client.api.asset(path)
		if file.body.is_empty() or not file.ok:
			return null
		match path.get_extension().to_lower():
			"ogg":
				_streams[path] = AudioStreamOggVorbis.load_from_buffer(file.body)
			"mp3":
				_streams[path] = AudioStreamMP3.load_from_buffer(file.body)
			"wav":
				_streams[path] = AudioStreamWAV.load_from_buffer(file.body)
	return _streams.get(path)


func _on_ability_used(used: OverworldWire.AbilityUsedMsg) -> void:
	if used.body == _client.zone.player.id:
		var ability: Dictionary = _client.world["abilities"][used.ability]
		play([ability["id"], ability["visual"], "swing"])


func _on_hit(hit: OverworldWire.HitMsg) -> void:
	var player := _client.zone.player.id
	if hit.health < 0 and not hit.periodic and player in [hit.body, hit.source]:
		play(["hurt" if hit.body == player else "hit"])


func _on_receipt(receipt: OverworldWire.ReceiptMsg) -> void:
	if not receipt.changes.is_empty():
		play(["coins" if receipt.changes[0].item == "coins" else "item"])


func _on_mute_toggled(muted: bool) -> void:
	AudioServer.set_bus_mute(0, muted)
