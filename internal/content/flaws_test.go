package content_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
	"github.com/overworld-mmo/overworld/worlds"
)

func encoded(encode func(io.Writer, image.Image) error, width, height int) string {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i * i)
	}
	var file bytes.Buffer
	_ = encode(&file, picture) // Writing to a bytes.Buffer never fails.
	return file.String()
}

func pngOf(width, height int) string { return encoded(png.Encode, width, height) }

// pngClaiming has a header that gives a size which its pixels do not have.
func pngClaiming(width, height uint32) string {
	file := []byte(pngOf(1, 1))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

func wavOf(samples string) string {
	size := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return "RIFF" + size(36+len(samples)) + "WAVEfmt " + size(16) + "\x01\x00\x01\x00" + size(8000) + size(8000) + "\x01\x00\x08\x00" +
		"data" + size(len(samples)) + samples
}

// mp3Of is an empty ID3 tag, and frames of 128 kbit/s at 44.1 kHz.
func mp3Of(frames int) string {
	return "ID3\x03\x00\x00\x00\x00\x00\x00" + strings.Repeat("\xff\xfb\x90\x00"+strings.Repeat("\x00", 413), frames)
}

func sampleFile(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(worlds.Defaults(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func cutShort(file string) string { return file[:len(file)*3/4] }

const greeter = "def greet(p):\n    p.notice('Hello')\non('enter', greet)\n"

// soundWorld has a file of each kind, and no mistake.
func soundWorld() contenttest.Files {
	return contenttest.Files{
		"m.tmx":              tmx(""),
		"data/items.toml":    "[[item]]\nid = 'pear'\nicon = 'icon.png'",
		"data/mobs.toml":     "[[mob]]\nid = 'rat'\nstats.health = 1\nsheet = 'rat.png'",
		"data/wardrobe.toml": "things.door = 'door.png'\n[[slot]]\nid = 'hair'\nlayers = [{ id = 'curls', image = 'curls.png' }]",
		"icon.png":           pngOf(16, 16), "rat.png": pngOf(28, 8), "curls.png": pngOf(14, 4), "door.png": pngOf(8, 8),
		"scripts/a.star": greeter,
		"windows/a.js":   "import { b } from './lib/b.js';\nexport default function (game) {}", "windows/lib/b.js": "export const b = 1;",
	}
}

func changed(files, changes contenttest.Files) contenttest.Files {
	files = maps.Clone(files)
	maps.Copy(files, changes)
	return files
}

func TestANewlyCaughtMistakeIsAWarningThatOnlyAReloadCannotBringIn(t *testing.T) {
	good := loadFolder(t, soundWorld())
	if len(good.Warnings) > 0 {
		t.Fatal(good.Warnings)
	}
	var keys strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&keys, "k%d = ''\n", i)
	}
	manyWindows := contenttest.Files{}
	for i := range 1000 {
		manyWindows[fmt.Sprintf("windows/z/%03d.js", i)] = ""
	}
	toJPEG := func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }
	toGIF := func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }
	const webp = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"
	type mistake struct {
		want    string
		changes contenttest.Files
	}
	in := func(name, text, want string) mistake { return mistake{want, contenttest.Files{name: text}} }
	mistakes := []mistake{
		in("windows/a.js", "export default function (game) {\n  game.toast('a' 'b');\n}", "windows/a.js:2: "),
		in("windows/a.js", "export default function (game) {\n", "windows/a.js:2: "),
		in("scripts/b.star", "on('command', lambda p, text: p.spawn('rat'), 'x')", `scripts/b.star:1: there is no field or method "spawn" of a Player`),
		in("windows/a.js", "let a;\nlet a;", "windows/a.js:2: "),
		in("windows/a.js", "const text = `open", "windows/a.js:1: "),
		in("windows/a.js", "let "+strings.Repeat("[", 1<<20), "windows/a.js:1: "),
		in("windows/a.js", "\nimport './lib/c.js';", `windows/a.js:2: it imports "./lib/c.js"`),
		in("windows/a.js", "export default 1;\nexport default 2;", `windows/a.js:2: "default" is exported twice`),
		in("windows/lib/b.js", "export const c = 1;", `windows/a.js:1: it imports "b" from "./lib/b.js", which does not export it`),
		in("windows/lib/b.js", "export const b = ;", "windows/lib/b.js:1: "),
		{"windows/z/998.js:1: windows/ has more than 1000 files", manyWindows},
		in("scripts/a.star", strings.Replace(greeter, "notice", "notise", 1), `scripts/a.star:2: there is no field or method "notise"`),
		in("scripts/a.star", strings.Replace(greeter, "notice", "spawn", 1), `scripts/a.star:2: there is no field or method "spawn" of a Player`),
		in("scripts/a.star", strings.Replace(greeter, "notice", "append", 1), `scripts/a.star:2: there is no field or method "append" of a Player`),
		in("scripts/a.star", strings.Replace(greeter, "notice('Hello')", "level()", 1), `scripts/a.star:2: level is a field`),
		in("scripts/a.star", "def tell(who):\n    who.despawn()\ndef greet(p):\n    p.after(1, tell)\non('enter', greet)", `scripts/a.star:2: there is no field or method "despawn" of a Player`),
		in("scripts/a.star", strings.Replace(greeter, "notice", "give", 1), `scripts/a.star:2: there is no item "hello"`),
		in("scripts/b.star", "\nCELLS = {x << 32: True for x in range(3000)}", "scripts/b.star:2: it ran out of steps: too many keys"),
		in("scripts/a.star", strings.Replace(greeter, "'Hello'", "'Hello', 'you'", 1), `scripts/a.star:2: these are not the arguments of notice(text: str)`),
		in("scripts/a.star", strings.Replace(greeter, "notice", "count", 1), `scripts/a.star:2: there is no item "hello"`),
		in("scripts/a.star", strings.Replace(greeter, "notice('Hello')", "health += 1", 1), `scripts/a.star:2: the field health cannot be assigned to`),
		in("scripts/b.star", "def pay(p, n, why = ''): pass\ndef f(p): pay(p)", `scripts/b.star:2: these are not the arguments of pay(p, n, why = ...)`),
		in("windows/a.js", "import 'lib/b.js';", `windows/a.js:1: it imports "lib/b.js", and a browser needs a path`),
		in("data/kits.toml", strings.Repeat("[[kit]]\n", 1001), "data/kits.toml:1001: there are too many kits"),
		in("icon.png", "", "data/items.toml:3: image icon.png is cut short"),
		in("icon.png", "<html>Not found, and not a picture</html>", "data/items.toml:3: image icon.png does not hold"),
		in("icon.png", strings.Replace(pngOf(16, 16), "IDATx", "IDATy", 1), "data/items.toml:3: image icon.png is damaged"),
		in("icon.png", pngClaiming(40_000, 40_000), "data/items.toml:3: image icon.png has 40000×40000 pixels"),
		in("rat.png", pngOf(96, 128), "data/mobs.toml:4: image rat.png has 96×128 pixels, which do not divide into 14 columns and 4 rows"),
		in("curls.png", pngOf(14, 5), "data/wardrobe.toml:4: image curls.png has 14×5 pixels"),
		in("door.png", pngOf(6, 2), "data/wardrobe.toml:1: image door.png has 6×2 pixels, which do not divide into 4 columns and 2 rows"),
		in("data/strings.toml", keys.String(), "data/strings.toml:10001: a table has more than 10000 keys"),
	}
	whole := func(name, file, want string) {
		if w := loadFolder(t, changed(soundWorld(), contenttest.Files{name: file})); len(w.Warnings) > 0 {
			t.Errorf("a whole file gives %q", w.Warnings)
		}
		mistakes = append(mistakes, in(name, cutShort(file), want), in(name, file[:len(file)-2], want), in(name, file[:9], want))
	}
	for _, file := range []string{pngOf(16, 16), encoded(toJPEG, 64, 64), encoded(toGIF, 64, 64), encoded(bmp.Encode, 64, 64), webp} {
		whole("icon.png", file, "data/items.toml:3: image icon.png is cut short")
	}
	for name, file := range map[string]string{"hit.ogg": sampleFile(t, "sounds/hit.ogg"), "hit.wav": wavOf(strings.Repeat("x", 99)), "hit.mp3": mp3Of(5)} {
		whole("sounds/"+name, file, "sounds/"+name+":1: sound sounds/"+name+" is cut short")
	}
	for _, m := range mistakes {
		files := changed(soundWorld(), m.changes)
		flawed := loadFolder(t, files)
		if len(flawed.Warnings) != 1 || !strings.HasPrefix(flawed.Warnings[0], m.want) {
			t.Errorf("want the warning %s, got %.200q", m.want, flawed.Warnings)
		} else if err := flawed.CheckReload(good); err == nil || !strings.Contains(err.Error(), m.want) {
			t.Errorf("a reload that brings in %s gives %v", m.want, err)
		}
		for name, text := range files {
			if ending := filepath.Ext(name); ending == ".toml" || ending == ".star" || ending == ".js" {
				files[name] = "\n" + text
			}
		}
		if err := loadFolder(t, files).CheckReload(flawed); err != nil {
			t.Errorf("with its line moved, %v", err)
		}
		if err := good.CheckReload(flawed); err != nil {
			t.Errorf("once it is mended, %v", err)
		}
	}
}

func TestASecondMistakeLikeAnOldOneHoldsBackAReload(t *testing.T) {
	with := func(lines string) *content.World {
		return loadFolder(t, changed(soundWorld(), contenttest.Files{"scripts/b.star": "def f(p):\n" + lines}))
	}
	const slip = "    p.notise('')\n"
	if err := with(slip + slip).CheckReload(with(slip)); err == nil || !strings.Contains(err.Error(), "b.star:3") {
		t.Errorf("got %v", err)
	}
}

func TestSoundFilesRaiseNoFalseAlarm(t *testing.T) {
	world := loadFolder(t, changed(soundWorld(), contenttest.Files{
		"windows/modern.js": "\ufeff" + `import sheet from "./a.css" with { type: "css" };
import * as all from "./lib/b.js?v=2"; export * from "./lib/b.js"; export { b as c, b } from "./lib/b.js";
import d, { e as f, g, } from "./lib/c.js";
class A { static #n = 1n; static { A.#n ??= 0n; } has(o) { return #m in o; } #m() {} }
const { a, ...rest } = await import(import.meta.url); for await (const x of a?.[0] ?? []) /[/]}/v.test(x / 1_000);
label: try { throw async function* () { yield* []; }; } catch { }`,
		"windows/lib/c.js": "export class e {} const h = 1; export { h as g, h as default, };",
		"windows/a.css":    "a { color: red }",
		"scripts/b.star": `def shadowed(p, text):
    p = text.split()
    p.append([p.upper() for p in p])
on('command', shadowed, 'a')
def nested(p, text):
    def inner(p): return p.keys()
    if hasattr(p, 'newer'): p.newer()
    return [inner({}), lambda p: p.pop(), b'ab'.elems(), p.state.get('a')]
on('command', nested, 'b')
def either(who, *rest):
    if type(who) == 'Area': who.spawn('rat')
on('command', either, 'c')
def optional(a, b = 1, c = 2): pass
def calls(flag):
    def twice(): pass
    if flag:
        def twice(a): pass
    def replaced(): pass
    replaced = optional
    return [optional(1), optional(1, c = 3), optional(b = 1, a = 2), optional(*[1]), either(1, 2, 3), twice(), replaced(1)]`,
		"icon.png":        pngOf(16, 16) + "an editor's notes",
		"sounds/hit.mp3":  mp3Of(3) + "TAG" + strings.Repeat(" ", 125),
		"sounds/hurt.wav": strings.Replace(wavOf("abcd"), "data\x04\x00\x00\x00", "data\xff\xff\xff\xff", 1), // Written to a pipe.
	}))
	if len(world.Warnings) > 0 {
		t.Error(strings.Join(world.Warnings, "\n"))
	}
}

func TestAWorldRunsWithoutAScriptThatIsTooSlowToLoad(t *testing.T) {
	world := loadFolder(t, changed(soundWorld(), contenttest.Files{
		"scripts/b.star": "def f(p, text): pass\non('command', f, 'slow')\nCELLS = {x << 32: True for x in range(3000)}",
		"scripts/c.star": "def g(p, text): pass\non('command', g, 'needy')\nload('b.star', 'CELLS')",
	}))
	if commands := world.Scripts.Subjects("command"); len(commands) > 0 || !world.Scripts.Handles("enter", "") {
		t.Errorf("the commands are %q, and the warnings %q", commands, world.Warnings)
	}
}

// Measure allocations and not time, which a busy machine would distort.
func TestAnOversizedImageIsNeitherReadNorServed(t *testing.T) {
	dir := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.CopyFS(dir, changed(soundWorld(), contenttest.Files{
		"world.toml": "", "tiles.png": pngOf(8, 8),
		"m.tmx": tmx(`<imagelayer><image source="tiles.png"/></imagelayer>`),
	}).FS()))
	const huge = 100 << 20
	must(os.Truncate(filepath.Join(dir, "icon.png"), huge))
	must(os.Truncate(filepath.Join(dir, "tiles.png"), huge))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	world, err := content.Open(dir, nil)
	runtime.ReadMemStats(&after)
	must(err)
	warnings := strings.Join(world.Warnings, "\n")
	if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; spent > 20 || strings.Count(warnings, "is larger than 64 MB") != 2 {
		t.Errorf("loading took %d MB, and warned: %s", spent, warnings)
	}
	must(os.Truncate(filepath.Join(dir, "rat.png"), huge)) // It grows under a running server.
	for _, name := range []string{"icon.png", "tiles.png"} {
		if _, err := world.Asset(name); err == nil {
			t.Errorf("%s is served", name)
		}
	}
	must(os.Truncate(filepath.Join(dir, "windows/a.js"), 9))
	for _, name := range []string{"rat.png", "windows/a.js"} {
		if assetText(t, world, name) != soundWorld()[name] {
			t.Errorf("%s is not served as it was checked", name)
		}
	}
}
