package manual

import (
	"image"
	"image/png"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// reader turns one page's Markdown into blocks.
type reader struct {
	*Page
	files  fs.FS
	source []byte
	// links has the pages that each section links to, and actions the links of the paragraph in hand.
	links   map[string][]string
	actions []report.Action
}

func (r *reader) convert() {
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(r.source))
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		r.block(n, "")
	}
}

func (r *reader) add(block report.Block, words styled.Text) {
	if r.Blocks = append(r.Blocks, block); len(r.Sections) > 0 {
		r.Sections[len(r.Sections)-1].text += strings.ToLower(strings.ReplaceAll(words.String(), "\u00a0", " ")) + "\n"
	}
}

func (r *reader) block(n ast.Node, marker styled.Text) {
	r.actions = nil
	switch n := n.(type) {
	case *ast.Heading:
		words := r.inline(n, 0)
		r.Sections = append(r.Sections, Section{Page: r.Page, Heading: words.String(), Block: len(r.Blocks)})
		if n.Level == 1 {
			r.Title = words.String()
			r.add(report.Chapter(words), words)
		} else {
			r.add(report.Heading(words), words)
		}
	case *ast.Paragraph, *ast.TextBlock:
		if picture, ok := n.FirstChild().(*ast.Image); ok {
			r.add(report.Picture{Image: r.screenshot(string(picture.Destination))}, r.inline(picture, 0))
		} else {
			words := r.inline(n, 0)
			r.add(report.Passage{Text: words, Marker: marker, Links: r.actions}, words)
		}
	case *ast.List:
		for item, i := n.FirstChild(), n.Start; item != nil; item, i = item.NextSibling(), i+1 {
			if marker = "•"; n.IsOrdered() {
				marker = styled.Text(strconv.Itoa(i) + ".")
			}
			for part := item.FirstChild(); part != nil; part, marker = part.NextSibling(), " " {
				r.block(part, marker)
			}
		}
	case *ast.Blockquote:
		for part := n.FirstChild(); part != nil; part = part.NextSibling() {
			r.block(part, " ")
		}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		// Spaces that cannot break keep the indentation.
		words := styled.Literal(strings.ReplaceAll(strings.TrimRight(string(n.Lines().Value(r.source)), "\n"), "  ", "\u00a0\u00a0"))
		r.add(report.Passage{Text: words.With(styled.Serif), Code: true}, words)
	case *tables.Table:
		r.table(n)
	}
}

func (r *reader) table(n *tables.Table) {
	var t report.Table
	var words styled.Text
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []styled.Text
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, r.inline(cell, 0).Without(styled.Underline))
		}
		if words += styled.Join(cells, " ") + " "; t.Columns != nil {
			t.Rows = append(t.Rows, cells)
			continue
		}
		for i, head := range cells {
			t.Columns = append(t.Columns, report.Column{Head: head, Numeric: n.Alignments[i] == tables.AlignRight})
		}
	}
	r.add(t, words)
}

func (r *reader) inline(parent ast.Node, style styled.Style) (out styled.Text) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			words := n.Value(r.source)
			if !n.IsRaw() {
				words = util.ResolveEntityNames(util.UnescapePunctuations(words))
			}
			if out += styled.Literal(string(words)).With(style); n.SoftLineBreak() {
				out += " "
			}
		case *ast.Emphasis:
			out += r.inline(n, style|[]styled.Style{1: styled.Italic, 2: styled.Bold}[n.Level])
		case *ast.CodeSpan:
			out += r.inline(n, style|styled.Serif)
		case *ast.Link:
			out += r.link(n, style)
		case *ast.AutoLink:
			out += styled.Literal(string(n.Label(r.source)))
		case *ast.RawHTML:
			tag := string(n.Segments.Value(r.source))
			if index, ok := map[string]styled.Style{"sub": styled.Subscript, "sup": styled.Superscript}[strings.Trim(tag, "</>")]; ok {
				style ^= index
			} else {
				out += styled.Literal(tag)
			}
		}
	}
	return out
}

// link makes a link to another page into one that can be followed, and any other into its words.
func (r *reader) link(n *ast.Link, style styled.Style) styled.Text {
	file, heading, _ := strings.Cut(string(n.Destination), "#")
	page := strings.TrimSuffix(file, ".md")
	if file == "" {
		page = r.Name
	}
	words := r.inline(n, style)
	if _, err := fs.Stat(r.files, page+".md"); err != nil {
		return words
	}
	section := r.Sections[len(r.Sections)-1].Heading
	r.links[section], r.actions = append(r.links[section], page), append(r.actions, report.Action{Touch: page + "#" + heading})
	return styled.Literal(strings.ReplaceAll(words.String(), " ", "\u00a0")).With(style | styled.Underline)
}

// screenshot decodes a picture when it is first looked at, and not when the manual is searched.
func (r *reader) screenshot(path string) func() image.Image {
	files := r.files
	return sync.OnceValue(func() image.Image {
		if f, err := files.Open(path); err == nil {
			if decoded, err := png.Decode(f); err == nil {
				return decoded
			}
		}
		return image.Rect(0, 0, 1, 1) // a test sees that every picture is there
	})
}
