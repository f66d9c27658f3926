package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/overworld-mmo/overworld/sdk/godot"
)

var (
	godotServerSetting = regexp.MustCompile(`(?m)^server_url=".*"`)
	// Comments, and the settings that make untyped code an error, are for the addon's own developers.
	godotDeveloperSettings = regexp.MustCompile(`(?m)^(;.*|\[debug\]|gdscript/warnings/.*|run/flush_stdout_on_print=.*)[\r\n]+`)
)

// exportGodot writes the demo with the addon. If any of its files exists, it writes none.
func exportGodot(console *console, dir, server string) error {
	files, err := godotProject(server)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		file := filepath.Join(dir, name)
		if _, err := os.Lstat(file); err == nil {
			return fmt.Errorf("%s exists, so nothing was written; choose a new folder, and copy from there what you need", file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range names {
		if err := writeGenerated(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(console.out, "Wrote a Godot project that plays on %s. Open it in Godot 4.6, and press F5:\n\n  godot --editor --path %s\n", server, quotedForShell(dir))
	return err
}

// godotProject returns the text of each file, by its path.
func godotProject(server string) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(godot.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		// Godot writes these beside the sources when a developer opens them.
		if err != nil || entry.IsDir() || path.Ext(name) == ".uid" || path.Ext(name) == ".import" {
			return err
		}
		data, err := fs.ReadFile(godot.Files(), name)
		files[name] = string(data)
		return err
	})
	settings := godotDeveloperSettings.ReplaceAllLiteralString(files["project.godot"], "")
	files["project.godot"] = godotServerSetting.ReplaceAllLiteralString(settings, `server_url="`+server+`"`)
	return files, err
}
