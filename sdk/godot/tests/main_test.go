//go:build godot

// These tests run the GDScript files beside them in headless Godot:
//
//	scripts/postgres go test -tags godot ./sdk/godot/...
package tests_test

import (
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
)

func TestMain(m *testing.M) { godottest.Main(m) }

func TestEveryScriptCompiles(t *testing.T) {
	t.Parallel()
	godottest.Run(t, "scripts_test.gd", nil)
}

func TestThePublicNamesAreThoseListed(t *testing.T) {
	t.Parallel()
	godottest.Run(t, "public_names_test.gd", nil)
}
