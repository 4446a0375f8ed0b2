package figure

import (
	"math"
	"slices"
	"sort"
	"strings"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a table.
const (
	// TableRowHeight is the height of a row of one line.
	TableRowHeight = 28
	tableLeading   = 20
	tablePad       = 9
	// A column of prose is not squeezed below narrowestText, and a word longer than widestWord is broken.
	narrowestText = 110
	widestWord    = 240
	widestListed  = 360
)

// TableGrid is the geometry of a table with rules above and below its heads, as in a journal.
type TableGrid struct {
	Style
	Columns []report.Column
	// Edges has the x of each column's left side, then of the last one's right.
	Edges      []float64
	HeadHeight float64

	heads [][]styled.Text
}

// NewTableGrid sizes the columns of a long listing from some of its rows. The
// heads wrap if the table is wider than room, but those cells keep to one line.
func NewTableGrid(columns []report.Column, sample [][]styled.Text, style Style, room float64) *TableGrid {
	return newTableGrid(columns, sample, style, room, widestListed)
}

// WrappedTableGrid sizes columns whose cells may take several lines.
func WrappedTableGrid(t report.Table, style Style, room float64) *TableGrid {
	return newTableGrid(t.Columns, t.Rows, style, room, narrowestText)
}

// newTableGrid narrows the widest columns until the table fits, but wraps no cell narrower than unbroken.
func newTableGrid(columns []report.Column, rows [][]styled.Text, style Style, room, unbroken float64) *TableGrid {
	g := &TableGrid{Style: style, Columns: columns, Edges: []float64{0}, HeadHeight: TableRowHeight + 4}
	least, most := make([]float64, len(columns)), make([]float64, len(columns))
	for i, column := range columns {
		head := style.Text(column.Head).With(styled.Bold)
		most[i] = typeset.Estimate(head, ProseSize)
		least[i] = max(min(longestWord(head, ProseSize), widestWord), min(most[i]/3, widestWord))
		for _, row := range rows {
			cell := g.cell(row, i)
			width := typeset.Estimate(cell, ProseSize)
			if most[i] = max(most[i], width); width > least[i] {
				least[i] = max(least[i], min(width, unbroken), min(longestWord(cell, ProseSize), widestWord))
			}
		}
	}
	width := func(i, limit int) float64 {
		return math.Ceil(max(min(most[i], float64(limit)), least[i])) + 2*tablePad + 1
	}
	limit := sort.Search(int(room), func(limit int) bool {
		total := 0.0
		for i := range columns {
			total += width(i, limit+1)
		}
		return total > room
	})
	for i, column := range columns {
		g.Edges = append(g.Edges, g.Edges[i]+width(i, limit))
		g.heads = append(g.heads, g.wrap(style.Text(column.Head).With(styled.Bold), i))
		g.HeadHeight = max(g.HeadHeight, linesHeight(len(g.heads[i]))+4)
	}
	return g
}

func linesHeight(n int) float64 { return float64(TableRowHeight + (n-1)*tableLeading) }

// Width returns the width of the whole table.
func (g *TableGrid) Width() float64 { return g.Edges[len(g.Edges)-1] }

func (g *TableGrid) cell(row []styled.Text, i int) styled.Text {
	if i >= len(row) {
		return ""
	}
	return g.Text(row[i])
}

func (g *TableGrid) inside(i int) float64 { return g.Edges[i+1] - g.Edges[i] - 2*tablePad }

func (g *TableGrid) wrap(text styled.Text, i int) []styled.Text {
	if typeset.Estimate(text, ProseSize) <= g.inside(i) && !strings.Contains(string(text), "\n") {
		return []styled.Text{text}
	}
	return typeset.Wrap(text, ProseSize, g.inside(i))
}

func (g *TableGrid) set(items []scene.Item, lines []styled.Text, i int, top float64) []scene.Item {
	align := Left
	if g.Columns[i].Numeric {
		align = Right
	}
	for n, line := range lines {
		if box := (scene.Rect{X: g.Edges[i] + tablePad, Y: top + float64(n*tableLeading), W: g.inside(i), H: TableRowHeight}); line != "" {
			items = append(items, g.Place(line, box, align, ProseSize, g.Ink))
		}
	}
	return items
}

func (g *TableGrid) rule(from, to int, y float64) scene.Box {
	return scene.Box{Rect: scene.Rect{X: g.Edges[from], Y: y, W: g.Edges[to] - g.Edges[from], H: 1}, Color: g.Ink}
}

// Heads draws the heads of the columns in the range from, to, in a band HeadHeight high.
func (g *TableGrid) Heads(from, to int) []scene.Item {
	items := []scene.Item{g.rule(from, to, 0), g.rule(from, to, g.HeadHeight-1)}
	for i := from; i < to; i++ {
		items = g.set(items, g.heads[i], i, g.HeadHeight-2-linesHeight(len(g.heads[i])))
	}
	return items
}

// Cells draws a row's cells in the range from, to, in a band [TableRowHeight]
// high. A cell that is too wide ends in an ellipsis.
func (g *TableGrid) Cells(row []styled.Text, from, to int) []scene.Item {
	line := g.rule(from, to, TableRowHeight-1)
	line.Color = g.Shade
	items := []scene.Item{line}
	for i := from; i < to; i++ {
		items = g.set(items, []styled.Text{Shortened(g.cell(row, i), ProseSize, g.inside(i))}, i, 0)
	}
	return items
}

func (p *Page) table(t report.Table) {
	g, n := WrappedTableGrid(t, p.style, p.width), len(t.Columns)
	var head *band
	if slices.ContainsFunc(t.Columns, func(c report.Column) bool { return c.Head != "" }) {
		head = p.add(band{w: g.Width(), h: g.HeadHeight, keep: true, draw: func() []scene.Item { return g.Heads(0, n) }})
	}
	for r, row := range t.Rows {
		lines, last := 1, r == len(t.Rows)-1
		for i := range n {
			lines = max(lines, len(g.wrap(g.cell(row, i), i)))
		}
		height := linesHeight(lines)
		p.add(band{w: g.Width(), h: height, head: head, keep: !last && len(t.Rows) <= ShortTable, draw: func() []scene.Item {
			below := g.rule(0, n, height-1)
			if !last {
				below.Color = g.Shade
			}
			items := []scene.Item{below}
			if r == 0 && head == nil {
				items = append(items, g.rule(0, n, 0))
			}
			for i := range n {
				items = g.set(items, g.wrap(g.cell(row, i), i), i, 0)
			}
			return items
		}})
	}
}

func longestWord(text styled.Text, size float64) (width float64) {
	at := 0
	for word := range strings.SplitSeq(text.String(), " ") {
		width = max(width, typeset.Estimate(text.Slice(at, at+len(word)), size))
		at += len(word) + 1
	}
	return width
}

// Shortened ends text with an ellipsis if it is wider than width.
func Shortened(text styled.Text, size, width float64) styled.Text {
	if typeset.Estimate(text, size) <= width {
		return text
	}
	var ends []int
	for end := range text.String() {
		ends = append(ends, end)
	}
	// Diacritics have no width, so the longest part that fits keeps its last letter whole.
	n := sort.Search(len(ends), func(i int) bool { return typeset.Estimate(text.Slice(0, ends[i])+"…", size) > width })
	return text.Slice(0, ends[max(n-1, 0)]) + "…"
}
