package manual

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A Page is one Markdown file.
type Page struct {
	Name    string // Its path in the repository.
	Blocks  []Block
	Spans   []Span // Its inline code.
	links   []Span
	anchors map[string]bool
}

// A Span is a piece of text within a line.
type Span struct {
	Position
	Text string
}

// A Block is a fenced block of code, or another step of following a page: see the pseudo-languages below.
type Block struct {
	Position
	Language string
	Words    []string // What follows the language on the opening fence.
	Text     string
}

const (
	heading  = "<heading>"  // The start of a section.
	given    = "<given>"    // A comment "<!-- given: COMMAND -->", which supplies what a reader would already have.
	download = "<download>" // An image whose title is a file name. Text is its address, and Words holds the name.
	indented = "<indented>" // Code without a fence, which therefore has no language.
)

var (
	givenComment  = regexp.MustCompile(`(?s)<!-- given:(.*?)-->`)
	htmlLink      = regexp.MustCompile(`\b(?:href|src)="([^"]*)"`)
	notInAnchors  = regexp.MustCompile(`[^\pL\pN_ -]`)
	fileName      = regexp.MustCompile(`^[\w$./-]+\.[a-z]+$`)
	fileInComment = regexp.MustCompile(`^(?:#|//) ([\w$./-]+\.[a-z]+)\n`)
)

// ParsePage reads a page as GitHub does.
func ParsePage(name string, source []byte) *Page {
	p := &Page{Name: name, anchors: map[string]bool{}}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.add(node, source)
		}
		return ast.WalkContinue, nil
	}) // The walker returns no error.
	return p
}

func (p *Page) add(node ast.Node, source []byte) {
	at := Position{p.Name, 1 + bytes.Count(source[:max(0, node.Pos())], []byte("\n"))}
	switch node := node.(type) {
	case *ast.Heading:
		p.addAnchor(plainText(node, source))
		p.Blocks = append(p.Blocks, Block{Position: at, Language: heading})
	case *ast.Link:
		p.links = append(p.links, Span{at, string(node.Destination)})
	case *ast.Image:
		p.links = append(p.links, Span{at, string(node.Destination)})
		if fileName.Match(node.Title) {
			p.Blocks = append(p.Blocks, Block{at, download, []string{string(node.Title)}, string(node.Destination)})
		}
	case *ast.CodeSpan:
		p.Spans = append(p.Spans, Span{at, plainText(node, source)})
	case *ast.RawHTML:
		p.addHTML(at, string(node.Segments.Value(source)))
	case *ast.HTMLBlock:
		html := node.Lines().Value(source)
		if node.HasClosure() {
			html = append(html, node.ClosureLine.Value(source)...)
		}
		p.addHTML(at, string(html))
	case *ast.CodeBlock:
		p.Blocks = append(p.Blocks, Block{Position: at, Language: indented})
	case *ast.FencedCodeBlock:
		block := Block{Position: at, Text: string(node.Lines().Value(source))}
		if node.Info != nil {
			words := strings.Fields(string(node.Info.Value(source)))
			block.Language, block.Words = words[0], words[1:]
		}
		p.Blocks = append(p.Blocks, block)
	}
}

func (p *Page) addHTML(at Position, html string) {
	for _, match := range givenComment.FindAllStringSubmatch(html, -1) {
		p.Blocks = append(p.Blocks, Block{Position: at, Language: given, Text: match[1]})
	}
	for _, match := range htmlLink.FindAllStringSubmatch(html, -1) {
		p.links = append(p.links, Span{at, match[1]})
	}
}

// addAnchor names a heading as GitHub does, which numbers those that repeat.
func (p *Page) addAnchor(title string) {
	base := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	anchor := base
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", base, n)
	}
	p.anchors[anchor] = true
}

func plainText(node ast.Node, source []byte) (plain string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		plain += plainText(child, source)
	}
	return plain
}

// file returns the file of the world that a block is for, which a comment in its first line or its fence names.
func (b Block) file() string {
	if len(b.Words) == 1 && fileName.MatchString(b.Words[0]) {
		return b.Words[0]
	}
	if match := fileInComment.FindStringSubmatch(b.Text); match != nil {
		return match[1]
	}
	return ""
}

func (b Block) marked(word string) bool { return len(b.Words) > 0 && b.Words[0] == word }
