package sheet

import (
	"math"
	"slices"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// Measures of a table.
const (
	rowHeight  = 28
	headHeight = 30
	cellText   = 16
	cellPad    = 8
	widest     = 520
)

// cell is a place in the table. Its row counts the rows on show, and is -1 in the heads.
type cell struct{ row, column int }

// Table edits one table of a document like a spreadsheet. After the last row there is always a spare one.
type Table struct {
	widget.BaseWidget
	notation.ShiftKey

	editor *Editor
	sheet  analysis.Sheet
	port   *ui.Viewport
	data   document.Table
	// found has the rows that a search left on show, or is nil for all.
	found    []int
	problems map[cell]string
	// edges has the x of each column's left side, then of the last one's right.
	edges          []float64
	cursor, anchor cell
	// tabbedFrom is the column to which Enter returns.
	tabbedFrom int
	// buffer is the text being typed. Arrows move within it only if it was opened to be amended.
	buffer                      *notation.Buffer
	amending, focused, dragging bool
}

func newTable(e *Editor, sheet analysis.Sheet) *Table {
	t := &Table{editor: e, sheet: sheet, edges: []float64{0}}
	t.port = ui.NewSceneViewport(t.draw)
	t.port.Drags = t
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *Table) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(t.port.Container)
}

// of returns the table within a document, which has at least the sheet's own columns.
func (t *Table) of(d *document.Document) document.Table {
	data := d.Table(t.sheet.Name)
	for _, c := range t.sheet.Columns {
		if n := len(data.Columns); data.Column(c.Name) < 0 {
			data = data.SpliceColumns(n, n, c.Name)
		}
	}
	return data
}

func (t *Table) update(d *document.Document) {
	if t.buffer == nil {
		before := t.data.Len()
		if t.data = t.of(d); t.data.Len() < before {
			t.found = slices.DeleteFunc(t.found, func(row int) bool { return row >= t.data.Len() })
		}
		t.cursor, t.anchor = t.within(t.cursor), t.within(t.anchor)
		t.measure()
	}
	t.port.SetZoom(t.editor.desk.Zoom)
	t.port.SetExtent(t.edges[len(t.edges)-1]+ui.Margin, headHeight+float64(t.rows()+1)*rowHeight)
}

// rows counts the rows on show, the spare one included.
func (t *Table) rows() int {
	if t.found != nil {
		return len(t.found) + 1
	}
	return t.data.Len() + 1
}

// stored returns the position in the document of a row on show.
func (t *Table) stored(row int) int {
	switch {
	case t.found == nil:
		return row
	case row >= len(t.found):
		return t.data.Len() + row - len(t.found)
	}
	return t.found[row]
}

func (t *Table) within(c cell) cell {
	return cell{max(min(c.row, t.rows()-1), 0), max(min(c.column, len(t.data.Columns)-1), 0)}
}

func (t *Table) column(i int) analysis.Column {
	c, _ := t.sheet.Column(t.data.Columns[i])
	return c
}

// measure sizes the columns from the rows near the cursor and a sample of the rest.
func (t *Table) measure() {
	const samples = 2000
	rows := max(samples/max(len(t.data.Columns), 1)/2, 4)
	step := t.data.Len()/rows + 1
	t.edges = []float64{typeset.Estimate(styled.Integer(t.data.Len()+1), 12) + ui.Margin + cellPad}
	for i, name := range t.data.Columns {
		width, c := typeset.Estimate(ui.Bold(styled.Literal(name)), figure.ProseSize), t.column(i)
		if !c.Numeric && c.Choices == nil {
			width = max(width, 110)
		}
		for n := range rows {
			for _, row := range []int{n * step, t.stored(t.cursor.row) + n - rows/2} {
				width = max(width, typeset.Estimate(serif(t.data.Cell(row, i)), cellText))
			}
		}
		t.edges = append(t.edges, t.edges[i]+math.Ceil(min(max(width, 24), widest)/8)*8+2*cellPad)
	}
}

func serif(text string) styled.Text {
	const longest = 600
	if len(text) > longest {
		text = string([]rune(text)[:longest/4])
	}
	return styled.Form(text)
}

func (t *Table) box(c cell) scene.Rect {
	return scene.Rect{X: t.edges[c.column], Y: headHeight + float64(c.row)*rowHeight, W: t.edges[c.column+1] - t.edges[c.column], H: rowHeight}
}

// typingBox is where the text being typed stands. It spills over the next cells.
func (t *Table) typingBox() scene.Rect {
	box, view := t.box(t.cursor), t.port.View()
	box.W = max(box.W, min(t.buffer.Width()+2*cellPad+4, view.X+view.W-box.X-8))
	return box
}

func inside(box scene.Rect) scene.Rect {
	return scene.Rect{X: box.X + cellPad, Y: box.Y, W: box.W - 2*cellPad, H: box.H}
}

// selected returns the corners of the selection.
func (t *Table) selected() (first, last cell) {
	a, b := t.cursor, t.anchor
	return cell{min(a.row, b.row), min(a.column, b.column)}, cell{max(a.row, b.row), max(a.column, b.column)}
}

func (t *Table) columnAt(x float64) int { return sort.SearchFloat64s(t.edges, x) - 1 }

func (t *Table) draw(view scene.Rect) []scene.Item {
	if len(t.data.Columns) == 0 {
		return nil
	}
	s, gutter, right := ui.Style(), t.edges[0], t.edges[len(t.edges)-1]
	from, to := max(t.columnAt(view.X+gutter), 0), min(t.columnAt(view.X+view.W)+1, len(t.data.Columns))
	first, last := t.selected()
	var body, heads, numbers []scene.Item
	if a, b := t.box(first), t.box(last); first != last {
		body = append(body, scene.Box{Rect: scene.Rect{X: a.X, Y: a.Y, W: b.X + b.W - a.X, H: b.Y + b.H - a.Y}, Color: ui.Color(ui.Chosen)})
	}
	for row := int(view.Y / rowHeight); row < t.rows() && float64(row)*rowHeight < view.Y+view.H; row++ {
		line, number, ink := t.box(cell{row, 0}), styled.Integer(t.stored(row)+1), s.Muted
		if row == t.rows()-1 {
			number = "+"
		} else if t.problems[cell{t.stored(row), -1}] != "" {
			number, ink = "! "+number, s.Alert
		}
		size := 12.0
		// A short first cell, such as a segment, names its row once its column has scrolled away.
		if name := serif(t.data.Cell(t.stored(row), 0)); view.X > cellPad && name != "" && !t.column(0).Numeric && typeset.Width(name, cellText) < gutter-cellPad {
			number, size, ink = name, cellText, s.Ink
		}
		numbers = append(numbers, s.Place(number, scene.Rect{Y: line.Y, W: gutter - cellPad, H: rowHeight}, figure.Right, size, ink))
		body = append(body, scene.Box{Rect: scene.Rect{X: gutter, Y: line.Y + rowHeight - 1, W: right - gutter, H: 1}, Color: s.Shade})
		for column := from; column < to; column++ {
			body = t.drawCell(body, s, cell{row, column})
		}
	}
	for column := from; column < to; column++ {
		head := t.box(cell{0, column})
		head.Y, head.H = 0, headHeight
		heads = append(heads, scene.Box{Rect: head, Color: ui.Color(ui.Bar)},
			scene.Group{Clip: head, Items: []scene.Item{s.Place(ui.Bold(styled.Literal(t.data.Columns[column])), inside(head), t.align(column), figure.ProseSize, s.Ink)}},
			scene.Box{Rect: scene.Rect{X: head.X + head.W - 1, W: 1, H: min(headHeight+float64(t.rows())*rowHeight-view.Y, view.H)}, Color: s.Shade},
			scene.Box{Rect: scene.Rect{X: head.X, Y: headHeight - 1, W: head.W, H: 1}, Color: s.Muted})
	}
	return []scene.Item{
		scene.Group{Offset: scene.Point{X: -view.X, Y: -view.Y}, Items: body},
		scene.Group{Offset: scene.Point{X: -view.X}, Items: heads},
		scene.Box{Rect: scene.Rect{W: gutter, H: view.H}, Color: s.Paper},
		scene.Group{Offset: scene.Point{Y: -view.Y}, Clip: scene.Rect{Y: headHeight, W: gutter, H: view.H}, Items: numbers},
		scene.Group{Offset: scene.Point{X: -view.X, Y: -view.Y}, Clip: scene.Rect{X: gutter, Y: headHeight, W: view.W, H: view.H}, Items: t.drawCursor(s)},
	}
}

func (t *Table) align(column int) figure.Align {
	if c := t.column(column); c.Numeric {
		return figure.Right
	} else if c.Choices != nil {
		return figure.Centre
	}
	return figure.Left
}

func (t *Table) drawCell(items []scene.Item, s figure.Style, c cell) []scene.Item {
	box := t.box(c)
	if t.problems[cell{t.stored(c.row), c.column}] != "" {
		items = append(items, scene.Box{Rect: box, Color: ui.Tint(s.Alert, 0x28)},
			scene.Path{Points: []scene.Point{{X: box.X, Y: box.Y}, {X: box.X + 8, Y: box.Y}, {X: box.X, Y: box.Y + 8}}, Fill: s.Alert})
	}
	if text := t.data.Cell(t.stored(c.row), c.column); text != "" {
		items = append(items, scene.Group{Clip: box, Items: []scene.Item{s.Place(figure.Shortened(serif(text), cellText, box.W-cellPad), inside(box), t.align(c.column), cellText, s.Ink)}})
	}
	return items
}

func (t *Table) drawCursor(s figure.Style) (items []scene.Item) {
	box, ink := t.box(t.cursor), s.Muted
	if t.buffer != nil {
		box = t.typingBox()
		items = []scene.Item{scene.Box{Rect: box, Color: s.Paper}, t.buffer.Draw(s, inside(box), true)}
	}
	if t.focused {
		ink = s.Accent
	}
	for _, side := range []scene.Rect{{X: box.X, Y: box.Y, W: box.W, H: 2}, {X: box.X, Y: box.Y + box.H - 2, W: box.W, H: 2}, {X: box.X, Y: box.Y, W: 2, H: box.H}, {X: box.X + box.W - 2, Y: box.Y, W: 2, H: box.H}} {
		items = append(items, scene.Box{Rect: side, Color: ink})
	}
	return items
}
