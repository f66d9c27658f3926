package godottest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
)

// workspace holds the copy of the project. Main makes and removes it.
var workspace string

// Main runs a package's tests.
func Main(m *testing.M) {
	var err error
	if workspace, err = os.MkdirTemp("", "overworld-godot-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(workspace)
	m.Run()
}

var (
	importing sync.Once
	errImport error
)

// Import has Godot scan a project, as its editor does on opening one.
func Import(ctx context.Context, project, home string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if output, err := Command(ctx, project, home, "--headless", "--import").CombinedOutput(); err != nil {
		return fmt.Errorf("import the project with $OVERWORLD_GODOT, or else godot on PATH: %w\n%s", err, output)
	}
	return nil
}

// Project returns the folder of an imported copy of sdk/godot, which the package's tests share.
func Project(t testing.TB) string {
	t.Helper()
	if workspace == "" {
		t.Fatal("TestMain must call godottest.Main")
	}
	// The import finds the global class names. It writes into the project, so it gets a copy.
	project, source := filepath.Join(workspace, "project"), filepath.Join(testenv.Root(t), "sdk", "godot")
	importing.Do(func() {
		if errImport = os.CopyFS(project, os.DirFS(source)); errImport == nil {
			errImport = Import(context.Background(), project, workspace)
		}
	})
	if errImport != nil {
		t.Fatal(errImport)
	}
	return project
}
