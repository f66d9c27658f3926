// Command sounds synthesises the sample world's music and sounds.
//
// Run it from the repository's root, with go run ./scripts/sounds. It needs
// oggenc, from vorbis-tools, and overwrites the sample's music and sounds folders.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

const sampleFolder = "worlds/sample"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if _, err := os.Stat(sampleFolder); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	for name, sound := range generate() {
		if err := encode(sound, filepath.Join(sampleFolder, name+".ogg")); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// generate returns every sound, by its path in the world without the ending.
func generate() map[string]track {
	sounds := map[string]track{"sounds/rain": rain()}
	for name, effect := range effects() {
		sounds["sounds/"+name] = effect
	}
	for name, tune := range tunes {
		sounds[cmp.Or(musicFolders[name], "music")+"/"+name] = tune.play()
	}
	return sounds
}

// encode writes Ogg Vorbis, which unlike MP3 keeps a loop's exact length.
func encode(sound track, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	var raw []byte
	for _, sample := range sound {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	// The serial number would otherwise be random.
	encoder := exec.CommandContext(context.Background(), "oggenc", "--quiet", "--serial=1", "--quality=2",
		"--raw", "--raw-chan=1", "--raw-rate="+strconv.Itoa(rate), "--output="+path, "-")
	encoder.Stdin, encoder.Stderr = bytes.NewReader(raw), os.Stderr
	return encoder.Run()
}
