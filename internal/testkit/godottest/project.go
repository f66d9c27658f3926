package godottest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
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

// Source returns the path of a file or folder of the repository.
func Source(path string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..", path)
}

// The import finds the global class names. It writes into the project, so it gets a copy.
var imported = sync.OnceValues(func() (string, error) {
	project := filepath.Join(workspace, "project")
	if err := os.CopyFS(project, os.DirFS(Source("sdk/godot"))); err != nil {
		return "", err
	}
	return project, Import(context.Background(), project, workspace)
})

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
	project, err := imported()
	if err != nil {
		t.Fatal(err)
	}
	return project
}
