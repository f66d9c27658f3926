//go:build godot

package tests_test

import (
	"path/filepath"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/exchange"
	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/testenv"
)

func TestSharedVectors(t *testing.T) {
	t.Parallel()
	godottest.Run(t, "vectors_test.gd", godottest.Args{"vectors": filepath.Join(testenv.Root(t), "proto", "vectors")})
}

func TestRecordedExchanges(t *testing.T) {
	t.Parallel()
	exchange.Each(t, func(t *testing.T, steps []exchange.Step) {
		replay := exchange.Start(t, steps)
		godottest.RunWith(t, "exchange_test.gd", godottest.Args{"url": replay.URL}, godottest.Steps{
			"next": func(string) any { return replay.Next() },
		})
	})
}
