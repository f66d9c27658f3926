// Package godot holds the Godot addon and its demo, for `overworld export-client --godot`.
package godot

import (
	"embed"
	"io/fs"
)

//go:embed project.godot addons demo
var files embed.FS

// Files returns the project without its tests: project.godot, addons and demo.
func Files() fs.FS { return files }
