package manual

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// CheckLinks checks that every link, anchor and image resolves, that links lead from the index to every page, and that
// every other file in docs/ is used. Addresses on the web are not fetched.
func (m *Manual) CheckLinks() error {
	var problems []error
	leadsTo, used := map[string][]string{}, map[string]bool{}
	for _, page := range m.Pages {
		for _, link := range page.links {
			target, err := m.resolve(page, link.Text)
			if err != nil {
				problems = append(problems, link.errorf("the link %s: %w", link.Text, err))
			}
			leadsTo[page.Name], used[target] = append(leadsTo[page.Name], target), true
		}
	}
	reached := map[string]bool{}
	for next := []string{Index}; len(next) > 0; next = next[1:] {
		if !reached[next[0]] {
			reached[next[0]], next = true, append(next, leadsTo[next[0]]...)
		}
	}
	for _, page := range m.Pages {
		if !reached[page.Name] {
			problems = append(problems, fmt.Errorf("%s: no links lead here from %s", page.Name, Index))
		}
	}
	for _, name := range m.filesBelow("docs") {
		if path.Ext(name) != ".md" && !used[name] {
			problems = append(problems, fmt.Errorf("%s: no page uses this file", name))
		}
	}
	return errors.Join(problems...)
}

// resolve returns the file that a link leads to, or nothing for an address on the web.
func (m *Manual) resolve(from *Page, link string) (string, error) {
	address, err := url.Parse(link)
	switch {
	case err != nil:
		return "", err
	case address.Scheme == "https" && address.Host != "":
		return "", nil
	case address.Scheme != "" || path.IsAbs(address.Path):
		return "", errors.New("write a relative path or an https address")
	}
	target := from.Name
	if address.Path != "" {
		target = path.Join(path.Dir(from.Name), address.Path)
	}
	if strings.HasPrefix(target, "../") || !m.has(target) {
		return target, fmt.Errorf("there is no %s", target)
	}
	i := slices.IndexFunc(m.Pages, func(p *Page) bool { return p.Name == target })
	if address.Fragment != "" && (i < 0 || !m.Pages[i].anchors[address.Fragment]) {
		return target, fmt.Errorf("%s has no such heading", target)
	}
	return target, nil
}

var pageInSource = regexp.MustCompile(`\bdocs/(?:[a-z]+/[\w-]+|[a-z]+)\.md\b`)

// CheckMentions checks that the pages which source files name, such as in comments, exist.
func (m *Manual) CheckMentions() error {
	var problems []error
	for name, source := range m.sources() {
		for _, page := range pageInSource.FindAllString(source, -1) {
			if !m.has(page) && !strings.HasSuffix(name, "_test.go") {
				problems = append(problems, fmt.Errorf("%s: there is no %s", name, page))
			}
		}
	}
	return errors.Join(problems...)
}

var sourceEndings = []string{"", ".go", ".ts", ".tsx", ".js", ".gd", ".proto", ".css", ".star", ".toml", ".yaml", ".service"}

// sources returns the text of the repository's code, by file name.
func (m *Manual) sources() map[string]string {
	m.readSources.Do(func() {
		m.sourceTexts = map[string]string{}
		for _, name := range m.filesBelow(".") {
			if slices.Contains(sourceEndings, path.Ext(name)) && name != "overworld" {
				text, _ := os.ReadFile(m.path(name)) // A file that cannot be read mentions nothing.
				m.sourceTexts[name] = string(text)
			}
		}
	})
	return m.sourceTexts
}

func (m *Manual) sourcesMention(text string) bool {
	for _, source := range m.sources() {
		if strings.Contains(source, text) {
			return true
		}
	}
	return false
}
