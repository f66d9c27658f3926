package manual

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// shownAs returns an expression for text that a page shows. Runs of white space are alike, and "…" stands for anything.
func shownAs(shown string) string {
	parts := strings.Split(squeezed(shown), "…")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(strings.TrimSpace(part))
	}
	return strings.Join(parts, ".*")
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

func compareOutput(shown, printed string) error {
	if !regexp.MustCompile("^" + shownAs(shown) + "$").MatchString(squeezed(printed)) {
		return fmt.Errorf("the page shows:\n%sbut the command prints:\n%s", shown, printed)
	}
	return nil
}

// checkExcerpt checks that each line of a block is in a file, such as a test that expects that output.
func (m *Manual) checkExcerpt(block, name string) error {
	source, err := os.ReadFile(m.path(name))
	if err != nil {
		return err
	}
	unescaped := strings.NewReplacer(`\"`, `"`, `\n`, "\n")
	text := squeezed(string(source) + unescaped.Replace(string(source)))
	for line := range strings.Lines(block) {
		if !regexp.MustCompile(shownAs(line)).MatchString(text) {
			return fmt.Errorf("%s does not have the line %q", name, strings.TrimSpace(line))
		}
	}
	return nil
}

var nginxLine = regexp.MustCompile(`^\s*(\w+( [^;{}#]+)?(;| \{)|\})?\s*(#.*)?$`)

// checkNginx checks the grammar alone, as the tests do not install nginx.
func checkNginx(config string) error {
	for line := range strings.SplitSeq(config, "\n") {
		if !nginxLine.MatchString(line) {
			return fmt.Errorf("%q is no directive of nginx", line)
		}
	}
	if strings.Count(config, "{") != strings.Count(config, "}") {
		return errors.New("the braces do not match")
	}
	return nil
}
