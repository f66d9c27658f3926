extends "res://tests/support/screen_case.gd"
# What needs a real renderer.


func test_draw_the_map() -> void:
	var client := await join("Ana")
	var area := client.zone.picture_rect()
	var screen := _add_screen(client, area.size)
	var view := OverworldView.new()
	view.use_camera = false
	view.scenes = {"body": null}
	view.position = -area.position
	screen.add_child(view)
	await view.zone_shown
	equal((await _pixels(screen)).save_png(str(args["shot"])), OK, "saving the picture")


# The sheet's one frame is 8×12, is stored turned clockwise at 2,1, and was trimmed at 1,2 from 16×16.
func test_a_figure() -> void:
	var client := await join("Ana")
	var want := (await OverworldArt.of(client).image("art/a.png")).get_region(Rect2i(2, 1, 12, 8))
	want.rotate_90(COUNTERCLOCKWISE)
	var screen := _add_screen(client, Vector2(32, 32))
	screen.transparent_bg = true
	var figure := OverworldFigure.new()
	figure.tile_size = 16
	figure.position = Vector2(16, 24)
	figure.facing = 0
	figure._shadowed = false
	screen.add_child(figure)
	figure.show_sheets(client, ["art/a.json#faces-east"])
	await until(func() -> bool: return not figure._sheets.is_empty(), "the sheet has come")
	equal((await _pixels(screen)).get_region(Rect2i(9, 10, 8, 12)).get_data(), want.get_data(), "facing east")
	figure.facing = 4
	want.flip_x()
	equal((await _pixels(screen)).get_region(Rect2i(15, 10, 8, 12)).get_data(), want.get_data(), "facing west")
	figure.facing = 6
	equal((await _pixels(screen)).get_region(Rect2i(15, 10, 8, 12)).get_data(), want.get_data(), "north keeps the side")
	figure.animation = "die"
	equal((await _pixels(screen)).get_used_rect().size, Vector2i(12, 8), "the dead lie")


func test_take_the_screenshot() -> void:
	var client := await start_demo("Robin")
	var friend := await join("Isolde", str(client.world["classes"][-1]["id"]))
	must(await friend.social.invite("Robin"), "invite")
	await press("Join")
	await until(func() -> bool: return body_named(client, "Warden Maren") != null, "the Warden is in sight")
	var warden := body_named(client, "Warden Maren").ground_position
	friend.zone.go_to(warden + Vector2(-95, -45) * OverworldZone.UNITS_PER_PIXEL)
	await client.zone.go_to(warden + Vector2(74, 0) * OverworldZone.UNITS_PER_PIXEL)
	must(await client.scripts.talk(body_named(client, "Warden Maren")), "talk")
	await tap(KEY_B)
	await until(func() -> bool: return not friend.zone.is_walking() and not screen_text().contains("Emberfall\n"), "all is still")
	friend.say("Say yes, and let's go!")
	await until_text("let's go")
	await frames(8)
	equal((await _pixels(get_viewport())).save_png(str(args["shot"])), OK, "saving the picture")
	await press("Log out")
	await until_text("Your characters")


func _add_screen(client: OverworldClient, size: Vector2) -> SubViewport:
	var screen := SubViewport.new()
	screen.size = size
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	client.add_child(screen)
	return screen


func _pixels(screen: Viewport) -> Image:
	await frames(3)
	await RenderingServer.frame_post_draw
	return screen.get_texture().get_image()
