package figure

import (
	"math"
	"slices"
	"unicode"

	"harmonium/engine/report"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a tableau.
const (
	RowHeight = 36
	// HandWidth is the margin for the pointing hand, and CellPad the space on each side of a cell's text.
	HandWidth    = 38
	CellPad      = 9
	WeightHeight = 26

	narrowestCell = 40
	roomyCell     = 84
	roomyForms    = 190
	smallHeadSize = 15
	headLeading   = 18
	tallestHead   = 190
)

// Grid is the geometry that the tableaux of one set share.
type Grid struct {
	Style
	Columns []report.TableauColumn
	// Edges has the x of each column's left side, then of the last one's right.
	Edges []float64
	// LabelWidth is the room for "a." and its space.
	LabelWidth float64
	// HeadHeight includes the row of weights, if Weighted.
	HeadHeight float64
	Weighted   bool

	heads    [][]styled.Text
	headSize float64
	upright  bool
}

// Content has the widest text of each part of some tableaux.
type Content struct {
	Input, Label, Form float64
	// Cells follows the columns.
	Cells []float64
}

// SerifWidth estimates the width of text in a tableau.
func SerifWidth(t styled.Text) float64 { return typeset.Estimate(t.With(styled.Serif), FormSize) }

// NewGrid sizes columns for their content. If that is wider than room it
// breaks the constraint names in two, then turns them upright. It never cuts
// them, so the grid may still be wider than room.
func NewGrid(style Style, columns []report.TableauColumn, content Content, room float64) *Grid {
	g := &Grid{Style: style, Columns: columns, LabelWidth: math.Ceil(content.Label) + 6}
	g.Weighted = slices.ContainsFunc(columns, func(c report.TableauColumn) bool { return c.Weight != "" })
	forms := math.Ceil(max(content.Input+CellPad, HandWidth+g.LabelWidth+content.Form)) + CellPad + 4
	for _, try := range []func() bool{
		func() bool { return g.fit(content, max(forms, roomyForms), roomyCell, FormSize, oneLine, room) },
		func() bool { return g.fit(content, forms, narrowestCell+12, FormSize, oneLine, room) },
		func() bool { return g.fit(content, forms, narrowestCell, smallHeadSize, oneLine, room) },
		func() bool { return g.fit(content, forms, narrowestCell, smallHeadSize, twoLines, room) },
		func() bool { return g.fit(content, forms, narrowestCell-6, smallHeadSize, upright, room*1.5) },
	} {
		if try() {
			return g
		}
	}
	g.fit(content, forms, narrowestCell, smallHeadSize, twoLines, room)
	return g
}

type headLayout int

const (
	oneLine headLayout = iota
	twoLines
	upright
)

func (g *Grid) fit(content Content, forms, least, size float64, layout headLayout, room float64) bool {
	g.Edges, g.heads, g.headSize, g.upright, g.HeadHeight = []float64{forms}, nil, size, layout == upright, RowHeight
	pad := size/2 - 1
	for i, column := range g.Columns {
		lines := []styled.Text{g.Text(column.Head).With(styled.Serif)}
		width := max(content.Cells[i], typeset.Estimate(column.Weight.With(styled.Serif), smallHeadSize))
		if layout == twoLines || layout == upright && typeset.Width(lines[0], size) > tallestHead*0.7 {
			lines = breakName(lines[0], size)
		}
		longest := 0.0
		for _, line := range lines {
			longest = max(longest, typeset.Width(line, size))
		}
		stack := float64(len(lines) * headLeading)
		if g.upright && turns(column) {
			longest, stack = stack, longest
		}
		g.HeadHeight = max(g.HeadHeight, math.Ceil(stack)+12)
		g.heads = append(g.heads, lines)
		g.Edges = append(g.Edges, g.Edges[i]+math.Ceil(max(least, max(width, longest)+2*pad+2)))
	}
	fits := g.Width() <= room && g.HeadHeight <= tallestHead
	if g.Weighted {
		g.HeadHeight += WeightHeight
	}
	return fits
}

// breakName breaks a name at the natural place that makes it narrowest.
func breakName(name styled.Text, size float64) []styled.Text {
	plain := name.String()
	best, narrowest := []styled.Text{name}, typeset.Estimate(name, size)
	previous := rune(0)
	for at, r := range plain {
		natural := r == '(' || r == '[' || slices.Contains([]rune(" -/,_&"), previous) || unicode.IsLower(previous) && unicode.IsUpper(r)
		if natural && at > 2 && len(plain)-at > 2 && previous != '(' && previous != '[' && (previous != '-' || unicode.IsLetter(rune(plain[at-2]))) {
			end := at
			if previous == ' ' {
				end--
			}
			top, bottom := name.Slice(0, end), name.Slice(at, len(plain))
			if w := max(typeset.Estimate(top, size), typeset.Estimate(bottom, size)); w < narrowest-4 && !opensWithIndex(bottom) {
				best, narrowest = []styled.Text{top, bottom}, w
			}
		}
		previous = r
	}
	return best
}

// opensWithIndex keeps the BR of Max-BR, set as a subscript, from starting a line.
func opensWithIndex(t styled.Text) bool {
	for run := range t.Runs() {
		return run.Style&(styled.Subscript|styled.Superscript) != 0
	}
	return false
}

// Width returns the width of the whole grid.
func (g *Grid) Width() float64 { return g.Edges[len(g.Edges)-1] + 1 }

// Stacked reports whether any name stands upright or takes two lines, and so fills the head to its top.
func (g *Grid) Stacked() bool {
	return g.upright || slices.ContainsFunc(g.heads, func(lines []styled.Text) bool { return len(lines) > 1 })
}

// turns reports whether a column's head may stand upright. Those that are not constraints are short.
func turns(column report.TableauColumn) bool { return column.Role == report.Violations }
