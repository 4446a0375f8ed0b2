package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

// Margin is the space to the left of what the centre of the window shows.
const Margin = 24

// Table is a table of any length whose rows are made on demand, and can be chosen.
type Table struct {
	widget.BaseWidget
	// Any of these may be nil. A row is pressed by a click or by Space.
	OnPressed func(row int)
	OnChosen  func(row int)
	OnHead    func(column int, at fyne.Position)
	// Dim, if set, says which cells to grey out.
	Dim func(row, column int) bool
	// Chosen is the row in hand, or -1.
	Chosen int
	Zoom   float64
	// Stretch widens the last column to fill the room.
	Stretch bool

	port    *Viewport
	grid    *figure.TableGrid
	columns []report.Column
	length  int
	row     func(i int) []styled.Text
	focused bool
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{Chosen: -1, Zoom: 1}
	t.port = NewSceneViewport(t.draw)
	t.port.OnResize = t.arrange
	t.ExtendBaseWidget(t)
	return t
}

// Set gives the table its content.
func (t *Table) Set(columns []report.Column, length int, row func(i int) []styled.Text) {
	t.columns, t.length, t.row, t.Chosen = columns, length, row, min(t.Chosen, length-1)
	t.arrange()
}

func (t *Table) arrange() {
	var sample [][]styled.Text
	for i := 0; i < t.length; i += t.length/100 + 1 {
		sample = append(sample, t.row(i))
	}
	t.port.SetZoom(t.Zoom)
	t.grid = figure.NewTableGrid(t.columns, sample, Style(), t.port.View().W-2*Margin)
	if t.Stretch {
		t.grid.Edges[len(t.columns)] = max(t.grid.Width(), t.port.View().W-2*Margin)
	}
	t.port.SetExtent(t.grid.Width()+2*Margin-1, t.top(t.length)+8)
}

func (t *Table) top(row int) float64 { return t.grid.HeadHeight + float64(row)*figure.TableRowHeight }

func (t *Table) draw(view scene.Rect) []scene.Item {
	if len(t.columns) == 0 {
		return nil
	}
	g := t.grid
	from, to := max(t.columnAt(view.X), 0), min(t.columnAt(view.X+view.W)+1, len(t.columns))
	var items []scene.Item
	for i := int(view.Y / figure.TableRowHeight); i < t.length && t.top(i) < view.Y+view.H; i++ {
		var row []scene.Item
		if i == t.Chosen {
			row = append(row, scene.Box{Rect: scene.Rect{W: g.Width(), H: figure.TableRowHeight}, Color: Color(Chosen)})
			if t.focused {
				row = append(row, scene.Box{Rect: scene.Rect{X: -4, W: 3, H: figure.TableRowHeight}, Color: g.Accent})
			}
		}
		row = append(row, g.Cells(t.row(i), from, to)...)
		for column := from; t.Dim != nil && column < to; column++ {
			if t.Dim(i, column) {
				row = append(row, scene.Box{Rect: scene.Rect{X: g.Edges[column], W: g.Edges[column+1] - g.Edges[column], H: figure.TableRowHeight}, Color: Tint(g.Paper, 0xb4)})
			}
		}
		items = append(items, scene.Group{Offset: scene.Point{X: Margin - view.X, Y: t.top(i) - view.Y}, Items: row})
	}
	return append(items, scene.Box{Rect: scene.Rect{W: view.W, H: g.HeadHeight}, Color: g.Paper},
		scene.Group{Offset: scene.Point{X: Margin - view.X}, Items: g.Heads(from, to)})
}

func (t *Table) columnAt(x float64) int {
	column := -1
	for column < len(t.columns) && t.grid.Edges[column+1] <= x-Margin {
		column++
	}
	return column
}

// Choose chooses a row, and scrolls to it.
func (t *Table) Choose(row int) {
	if t.length == 0 {
		return
	}
	t.Chosen = max(0, min(row, t.length-1))
	t.port.Reveal(scene.Rect{X: t.port.View().X, Y: t.top(t.Chosen), H: figure.TableRowHeight}, scene.Point{Y: t.grid.HeadHeight})
	t.port.Redraw()
	if t.OnChosen != nil {
		t.OnChosen(t.Chosen)
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Table) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(t.port.Container)
}

// Tapped implements fyne.Tappable.
func (t *Table) Tapped(e *fyne.PointEvent) {
	Focus(t)
	p, view := t.port.Point(e.Position), t.port.View()
	if p.Y >= t.grid.HeadHeight {
		if row := int((p.Y + view.Y - t.grid.HeadHeight) / figure.TableRowHeight); row < t.length {
			t.Choose(row)
			t.TypedRune(' ')
		}
	} else if column := t.columnAt(p.X + view.X); t.OnHead != nil && column >= 0 && column < len(t.columns) {
		t.OnHead(column, e.Position)
	}
}

// FocusGained implements fyne.Focusable.
func (t *Table) FocusGained() {
	t.focused = true
	t.port.Redraw()
}

// FocusLost implements fyne.Focusable.
func (t *Table) FocusLost() {
	t.focused = false
	t.port.Redraw()
}

// TypedRune implements fyne.Focusable.
func (t *Table) TypedRune(r rune) {
	if r == ' ' && t.OnPressed != nil && t.Chosen >= 0 {
		t.OnPressed(t.Chosen)
	}
}

// TypedKey implements fyne.Focusable.
func (t *Table) TypedKey(e *fyne.KeyEvent) {
	page := int(t.port.View().H/figure.TableRowHeight) - 2
	by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -t.length, fyne.KeyEnd: t.length}[e.Name]
	if by != 0 {
		t.Choose(t.Chosen + by)
	} else if !t.port.ScrollByKey(e.Name) {
		PassKey(e)
	}
}
