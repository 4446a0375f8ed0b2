package export

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"harmonium/engine/report"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// role is what a piece of prose does.
type role int

const (
	title role = iota
	chapter
	heading
	lead
	paragraph
	note
	caption
)

// writer is a format that is written from the meaning of blocks, not from their geometry.
type writer interface {
	prose(role, styled.Text)
	// The captions of tables and figures come before them, as prose.
	table(report.Table)
	figure(report.Figure)
	tableau(report.Tableau)
}

func walk(blocks []report.Block, w writer) {
	prose := func(as role, text styled.Text) {
		if text != "" {
			w.prose(as, text)
		}
	}
	for _, block := range report.Flat(blocks) {
		switch b := block.(type) {
		case report.Title:
			prose(title, styled.Text(b))
		case report.Chapter:
			prose(chapter, styled.Text(b))
		case report.Heading:
			prose(heading, styled.Text(b))
		case report.Lead:
			prose(lead, styled.Text(b))
		case report.Paragraph:
			prose(paragraph, styled.Text(b))
		case report.Note:
			prose(note, styled.Text(b))
		case report.Table:
			if prose(caption, b.Caption); len(b.Columns) > 0 {
				w.table(b)
			}
		case report.Graph:
			if prose(caption, b.Caption); len(b.Nodes) > 0 {
				w.figure(b)
			}
		case report.Figure:
			prose(caption, b.Title())
			w.figure(b)
		case report.Tableau:
			w.tableau(b)
		}
	}
}

// bare reports whether r has no prose. Its figures are then bound for someone's
// paper, so they go without a title and are cropped to size.
func bare(r report.Report) bool {
	return !slices.ContainsFunc(r.Blocks, func(block report.Block) bool { return !report.IsExhibit(block) })
}

// document returns a report's blocks under its title.
func document(r report.Report) []report.Block {
	if r.Title == "" || bare(r) {
		return r.Blocks
	}
	return append([]report.Block{report.Title(styled.Literal(r.Title))}, r.Blocks...)
}

// headingLevel is 1 for the first level below the title.
func headingLevel(r report.Report) int {
	if slices.ContainsFunc(r.Blocks, func(b report.Block) bool { _, ok := b.(report.Chapter); return ok }) {
		return 2
	}
	return 1
}

// printable replaces with spaces the characters that a terminal would obey, or that XML forbids.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, s)
}

// lines splits text at its newlines.
func lines(t styled.Text) []styled.Text {
	var all []styled.Text
	at := 0
	for line := range strings.SplitSeq(t.String(), "\n") {
		all = append(all, t.Slice(at, at+len(line)))
		at += len(line) + 1
	}
	return all
}

// grid returns a table's heads, if it has any, and its rows, each with one cell to a column.
func grid(t report.Table) (heads []styled.Text, rows [][]styled.Text) {
	if slices.ContainsFunc(t.Columns, func(c report.Column) bool { return c.Head != "" }) {
		for _, column := range t.Columns {
			heads = append(heads, column.Head)
		}
	}
	for _, row := range t.Rows {
		cells := make([]styled.Text, len(t.Columns))
		copy(cells, row)
		rows = append(rows, cells)
	}
	return heads, rows
}

func weighted(t report.Tableau) bool {
	return slices.ContainsFunc(t.Columns, func(c report.TableauColumn) bool { return c.Weight != "" })
}

func gloss(t report.Tableau) styled.Text {
	if t.Gloss == "" {
		return ""
	}
	return styled.Literal(" ‘" + t.Gloss + "’")
}

// leftRule is the line before a column; after the candidates it is always double.
func leftRule(t report.Tableau, column int) report.Rule {
	if column == 0 {
		return report.Double
	}
	return t.Columns[column].Left
}

// serifFace returns the face that sets a letter among serif text.
func serifFace(letter string, style styled.Style) *typeset.Face {
	return typeset.Shape(styled.Text(letter).With(style | styled.Serif)).Glyphs[0].Face
}

// decimal writes a coordinate to a hundredth.
func decimal(v float64) string { return rounded(v, 2) }

func rounded(v float64, decimals int) string {
	unit := math.Pow10(decimals)
	if v = math.Round(v*unit) / unit; v == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func hex(c color.NRGBA) string { return fmt.Sprintf("%02X%02X%02X", c.R, c.G, c.B) }

func opacity(c color.NRGBA) string { return decimal(float64(c.A) / 0xff) }
