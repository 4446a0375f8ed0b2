package grid

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/ot"
	"harmonium/engine/report/figure"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// hit is what lies under the pointer.
type hit struct {
	part part
	// For a line, the cell is the one on its left.
	cell
}

type part int

const (
	nothing part = iota
	onCell
	onHand
	onLine
)

const lineReach = 4

func (g *Grid) hitAt(at fyne.Position) hit {
	l, view, p := &g.layout, g.port.View(), g.port.Point(at)
	x, y := p.X-margin, p.Y+view.Y
	if p.X >= l.frozen(view) {
		x += view.X
	}
	h := hit{onCell, cell{l.inputAt(y), headRow, l.columnAt(x)}}
	if l.oneHead() && p.Y < l.HeadHeight && len(g.set.Inputs) > 0 {
		h.input = g.pinned(view)
	}
	if g.spareInput(h.cell) {
		if y > l.tops[h.input]+rowHeight {
			h.part = nothing
		}
		return hit{h.part, g.clamp(h.cell)}
	}
	switch top, full := g.head(h.input, view); {
	case y >= l.rowsTop(h.input) && (!full || y >= top+l.HeadHeight):
		h.row = int((y - l.rowsTop(h.input)) / rowHeight)
	case !full:
		h.column = formColumn
	case l.Weighted && y > top+l.HeadHeight-figure.WeightHeight-4 && g.constraintAt(h.column) >= 0:
		h.row = weightRow
	}
	nearest := g.clamp(h.cell)
	switch {
	case x < 0 || x > l.Width()+spareColumn || nearest.row != h.row || nearest != h.cell && !g.spareRow(nearest):
		h.part = nothing
	case g.spareRow(nearest):
	case h.row >= 0 && x < figure.HandWidth:
		h.part = onHand
	case g.grammar().Theory == ot.OT:
		left := l.columnAt(x+lineReach) - 1
		if g.constraintAt(left) >= 0 && g.constraintAt(left+1) >= 0 && math.Abs(x-l.Edges[left+1]) <= lineReach {
			h.part, nearest.column = onLine, left
		}
	}
	return hit{h.part, nearest}
}

// MouseDown implements desktop.Mouseable.
func (g *Grid) MouseDown(e *desktop.MouseEvent) { g.modifier = e.Modifier }

// MouseUp implements desktop.Mouseable.
func (g *Grid) MouseUp(*desktop.MouseEvent) {}

// inOpenCell moves the caret, and reports true, if a point lies in the cell being typed.
func (g *Grid) inOpenCell(at fyne.Position, extend bool) bool {
	if g.editing == nil {
		return false
	}
	frame, text := g.editBoxes(g.port.View())
	p := g.port.Point(at)
	if !extend && !frame.Contains(p) {
		return false
	}
	g.editing.quick = false
	g.Compose(func(b *notation.Buffer) { b.Click(text, p.X, extend) })
	return true
}

// Tapped implements fyne.Tappable. It times double clicks itself, since Fyne
// holds back every single click on a widget that takes double ones.
func (g *Grid) Tapped(e *fyne.PointEvent) {
	ui.Focus(g)
	h := g.hitAt(e.Position)
	if g.inOpenCell(e.Position, false) || !g.commit() {
		return
	}
	double := h.cell == g.cursor && time.Since(g.lastTap) < 400*time.Millisecond
	g.lastTap = time.Now()
	switch h.part {
	case nothing:
	case onLine:
		g.toggleLine(h.column)
	case onHand:
		g.moveTo(h.cell, false)
		g.ChooseWinner(g.modifier != 0)
	case onCell:
		if g.moveTo(h.cell, g.modifier&fyne.KeyModifierShift != 0); double || h.column == len(g.layout.Columns) {
			g.Rename()
		}
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (g *Grid) TappedSecondary(e *fyne.PointEvent) {
	ui.Focus(g)
	if h := g.hitAt(e.Position); h.part != nothing && g.commit() {
		if !g.selected(h.cell) {
			g.moveTo(h.cell, false)
		}
		ui.PopMenu(g, e.Position, g.contextMenu())
	}
}

func (g *Grid) selected(c cell) bool {
	first, last := g.block()
	return compareRows(first, c) <= 0 && compareRows(c, last) <= 0 && first.column <= c.column && c.column <= last.column
}

// MouseIn implements desktop.Hoverable.
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) { g.setHover(g.hitAt(e.Position)) }

// MouseOut implements desktop.Hoverable.
func (g *Grid) MouseOut() { g.setHover(hit{}) }

func (g *Grid) setHover(h hit) {
	if h.part == nothing || h.part == onCell {
		h = hit{}
	}
	if h == g.hover {
		return
	}
	g.hover = h
	g.desk.Hint([...]styled.Text{
		onHand: "Click to make this the intended winner. Shift-click to give the input several.",
		onLine: "Click to switch between a solid line (the left constraint outranks the right) and a dashed one (unranked).",
	}[h.part])
	g.port.Redraw()
}

// Cursor implements desktop.Cursorable.
func (g *Grid) Cursor() desktop.Cursor {
	if g.hover.part != nothing {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
