//go:build godot

package tests_test

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
	"github.com/overworld-mmo/overworld/internal/tool/mapimage"
)

// onScreen returns the flags with which Godot really draws. Headless, it has no pixels.
func onScreen(t *testing.T) []string {
	t.Helper()
	if os.Getenv("OVERWORLD_GODOT_SCREEN") == "" {
		t.Skip("left out: set OVERWORLD_GODOT_SCREEN=1, and run on a screen or under xvfb-run")
	}
	return []string{"--rendering-driver", "opengl3", "--audio-driver", "Dummy"}
}

// flipsMap has overlapping tiles with every flip, offsets, opacity, a tint, tile objects and a repeating image.
func flipsMap(orientation string, tileHeight int) string {
	const side = 40
	layer := func(attributes string, firstID, every int) string {
		cells := make([]string, side*side)
		for i := range cells {
			if cells[i] = "0"; i%every == 0 {
				cells[i] = fmt.Sprint(uint32(firstID+i%3) | uint32(i/3%8)<<29)
			}
		}
		return fmt.Sprintf(`<layer width="40" height="40" %s><data encoding="csv">%s</data></layer>`, attributes, strings.Join(cells, ","))
	}
	const art = `tilewidth="40" tileheight="28" tilecount="3" columns="3"><image source="t.png" width="120" height="28"`
	return fmt.Sprintf(`<map orientation=%s width="40" height="40" tilewidth="32" tileheight="%d" backgroundcolor="#204060">
		<tileset firstgid="1" name="a" %s/></tileset><tileset firstgid="4" name="b" %[3]s trans="000000"/><tileoffset x="-5" y="7"/></tileset>
		<imagelayer name="sky" repeatx="1" offsety="200"><image source="t.png" width="120" height="28"/></imagelayer>%s%s
		<objectgroup name="things"><object id="1" type="start" x="300" y="300"/><object id="2" gid="5" x="256" y="192" width="80" height="56"/>
		<object id="3" gid="2147483650" x="384" y="256" width="40" height="28" rotation="90"/></objectgroup></map>`,
		orientation, tileHeight, art, layer(`name="a"`, 1, 1), layer(`name="b" offsetx="9" offsety="-20" opacity="0.5" tintcolor="#ff8040"`, 4, 7))
}

// The server's own renderer is compared with Tiled's in its package.
func TestMapsLookAsTheServerDrawsThem(t *testing.T) {
	flags := onScreen(t)
	for name, tmx := range map[string]string{
		"orthogonal": flipsMap(`"orthogonal"`, 32),
		"isometric":  flipsMap(`"isometric"`, 16),
		"staggered":  flipsMap(`"staggered" staggeraxis="y" staggerindex="odd"`, 16),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			succeed(t, os.CopyFS(dir, contenttest.Files{"world.toml": `start_zones = ["m"]`, "m.tmx": tmx, "t.png": patchwork(t, 120, 28)}.FS()))
			world, err := content.Load(os.DirFS(dir))
			succeed(t, err)
			file, err := content.Inspect(filepath.Join(dir, "m.tmx"))
			succeed(t, err)
			shot := filepath.Join(dir, "shot.png")
			runStrictly(t, godottest.Project(t), "view_pixels_test.gd", godottest.Args{"url": nodetest.Start(t, world).URL, "only": "map", "shot": shot}, flags...)
			if differing := leastDifference(readPNG(t, shot), mapimage.Draw(file).RGBA); differing > 0 {
				t.Errorf("%d pixels differ", differing)
			}
		})
	}
}

func TestFiguresAreTurnedAndMirrored(t *testing.T) {
	flags := onScreen(t)
	const export = `{"frames": [{"filename": "stand.png", "frame": {"x": 2, "y": 1, "w": 8, "h": 12}, "rotated": true,
		"spriteSourceSize": {"x": 1, "y": 2, "w": 8, "h": 12}, "sourceSize": {"w": 16, "h": 16}}], "meta": {"image": "a.png"}}`
	world, err := content.Load(contenttest.Files{
		"world.toml": `start_zones = ["m"]`, "maps/m.tmx": stageMap(8, "", `<object id="1" type="start" x="120" y="120"/>`),
		"art/a.json": export, "art/a.png": patchwork(t, 16, 16), "art/tiles.png": patchwork(t, 96, 48),
		"data/mobs.toml": `mob = [{ id = "imp", sheet = "art/a.json#faces-east", stats = { health = 1 } }]`,
	}.FS())
	succeed(t, err)
	runStrictly(t, godottest.Project(t), "view_pixels_test.gd", godottest.Args{"url": nodetest.Start(t, world).URL, "only": "figure"}, flags...)
}

// TestScreenshot retakes the manual's picture.
func TestScreenshot(t *testing.T) {
	path := os.Getenv("OVERWORLD_SCREENSHOT")
	if path == "" {
		t.Skip("left out: set OVERWORLD_SCREENSHOT to the file to write")
	}
	args := godottest.Args{"url": nodetest.Start(t, nodetest.Sample(t)).URL, "only": "screenshot", "shot": filepath.Join(testenv.Root(t), path)}
	runStrictly(t, godottest.Project(t), "view_pixels_test.gd", args, onScreen(t)...)
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	succeed(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	succeed(t, err)
	return picture
}

// leastDifference counts the pixels in which a channel is more than 8 of 255 off. The server's picture has grown
// to hold the offset layer, so each place of the other within it is tried.
func leastDifference(got image.Image, want *image.RGBA) int {
	size := got.Bounds().Size()
	least := size.X * size.Y
	for top := range want.Rect.Dy() - size.Y + 1 {
		for left := range want.Rect.Dx() - size.X + 1 {
			differing := 0
			for i := 0; i < size.X*size.Y && differing < least; i++ {
				r, g, b, _ := got.At(i%size.X, i/size.X).RGBA()
				other := want.RGBAAt(left+i%size.X, top+i/size.X)
				for _, gap := range [...]int{int(r>>8) - int(other.R), int(g>>8) - int(other.G), int(b>>8) - int(other.B)} {
					if max(gap, -gap) > 8 {
						differing++
						break
					}
				}
			}
			least = min(least, differing)
		}
	}
	return least
}
