package content_test

import (
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/testkit/contenttest"
)

func TestABadCooldownOfAnItemIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"cooldown = -1":          "data/items.toml:3: cooldown is -1",
		"cooldown = nan":         "data/items.toml:3: cooldown is NaN",
		`cooldown_group = "a:b"`: `data/items.toml:3: cooldown_group "a:b" must be`,
	} {
		files := contenttest.Files{"m.tmx": tmx(""), "data/items.toml": "[[item]]\nid = \"tea\"\n" + line}
		if found := findings(t, files); len(found) != 1 || !strings.HasPrefix(found[0], want) {
			t.Errorf("%s gave %q, want %s", line, found, want)
		}
	}
}
