package grid

import (
	"cmp"
	"iter"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
)

// cell is a place in the grid. One past the last input, candidate or column is
// a spare place, where typing makes a new one.
type cell struct{ input, row, column int }

const (
	headRow    = -2
	weightRow  = -1
	formColumn = -1
)

func (g *Grid) spareInput(c cell) bool { return c.input == len(g.set.Inputs) }

func (g *Grid) spareRow(c cell) bool {
	return g.spareInput(c) || c.row == len(g.set.Inputs[c.input].Candidates)
}

func (g *Grid) isCandidate(c cell) bool { return c.row >= 0 && !g.spareRow(c) }

// constraintAt returns the constraint of a column, or -1.
func (g *Grid) constraintAt(column int) int {
	if column >= 0 && column < len(g.layout.Columns) && g.layout.Columns[column].Role == report.Violations {
		return g.layout.Columns[column].Constraint
	}
	return -1
}

// firstConstraint returns the column of the top-ranked constraint.
func (g *Grid) firstConstraint() int {
	column := 0
	for column < len(g.layout.Columns) && g.constraintAt(column) < 0 {
		column++
	}
	return column
}

// columns returns the first and last column of a cell's row.
func (g *Grid) columns(c cell) (first, last int) {
	switch {
	case g.spareRow(c):
		return formColumn, formColumn
	case c.row == headRow:
		return formColumn, len(g.layout.Columns)
	case c.row == weightRow:
		return g.firstConstraint(), g.firstConstraint() + len(g.set.Constraints) - 1
	}
	return formColumn, len(g.layout.Columns) - 1
}

func (g *Grid) clamp(c cell) cell {
	if c.input >= len(g.set.Inputs) {
		return cell{len(g.set.Inputs), headRow, formColumn}
	}
	if c.row = min(c.row, len(g.set.Inputs[c.input].Candidates)); c.row == weightRow && !g.layout.Weighted {
		c.row = headRow
	}
	first, last := g.columns(c)
	c.column = max(first, min(c.column, last))
	return c
}

// step returns the cell one row down or up, or c itself at the end. Only the
// form column stops at spare rows and at the heads of other tableaux, so that
// marks can be typed straight down a column.
func (g *Grid) step(c cell, down bool) cell {
	for next := c; ; {
		switch {
		case down && g.spareInput(next), !down && next.input == 0 && next.row == headRow:
			return c
		case down && g.spareRow(next):
			next.input, next.row = next.input+1, headRow
		case down:
			next.row++
		case next.row == headRow:
			next.input--
			next.row = len(g.set.Inputs[next.input].Candidates)
		default:
			next.row--
		}
		if down && next.row < 0 && next.input != c.input && c.column != formColumn {
			continue
		}
		if g.clamp(next) == next || next.row >= 0 && !g.spareRow(next) {
			return g.clamp(next)
		}
	}
}

// moveTo puts the cursor on a cell, and may extend the selection to it.
func (g *Grid) moveTo(c cell, extend bool) {
	if g.cursor = g.clamp(c); !extend {
		g.anchor = g.cursor
	}
	g.tabStart = nil
	g.reveal(g.cursor)
	g.explain()
	g.port.Redraw()
}

func (g *Grid) reveal(c cell) {
	view, r := g.port.View(), g.layout.bounds(c)
	frozen := scene.Point{X: g.layout.frozen(view), Y: g.layout.HeadHeight + topMargin}
	if c.column == formColumn {
		r.X, frozen.X = 0, 0
	}
	if c.row < 0 && !g.spareInput(c) {
		switch top, full := g.head(c.input, view); {
		case full && top >= view.Y && top > g.layout.tops[c.input], g.layout.oneHead() && c.column != formColumn:
			r.Y, r.H = view.Y+frozen.Y, 0 // it is pinned to the top, and so in sight
		case !g.layout.oneHead() || c.input == 0:
			frozen.Y = r.Y - g.layout.tops[c.input] + topMargin
		}
	}
	r.W, r.H = r.W+2, r.H+gap
	g.port.Reveal(r, frozen)
	g.port.OnScroll()
}

// place returns where a cell is in the view, with forms and heads kept in sight.
func (g *Grid) place(c cell, view scene.Rect) scene.Rect {
	r := g.layout.bounds(c)
	if c.row < 0 && !g.spareInput(c) {
		top, full := g.head(c.input, view)
		if c.column != formColumn && !full {
			top, _ = g.head(g.pinned(view), view)
		} else if c.column == formColumn && full {
			r.H = g.layout.HeadHeight
		}
		r.Y += top - g.layout.tops[c.input]
	}
	if c.column != formColumn || g.layout.frozen(view) == 0 {
		r.X -= view.X
	}
	r.Y -= view.Y
	return r
}

// head returns the y of an input's head, which stays at the top of the view
// while its rows pass under it, and whether it has the constraints' names.
func (g *Grid) head(input int, view scene.Rect) (top float64, full bool) {
	top = g.layout.tops[input]
	switch {
	case !g.layout.oneHead():
		return max(top, min(view.Y, top+float64(len(g.set.Inputs[input].Candidates))*rowHeight)), true
	case input == g.pinned(view):
		return max(view.Y, topMargin), true
	}
	return top, false
}

// pinned returns the input whose head is at the top of the view, where there is only one head.
func (g *Grid) pinned(view scene.Rect) int {
	return min(g.layout.inputAt(view.Y+g.layout.HeadHeight-rowHeight), len(g.set.Inputs)-1)
}

func compareRows(a, b cell) int { return cmp.Or(a.input-b.input, a.row-b.row) }

// block returns the corners of the selection.
func (g *Grid) block() (first, last cell) {
	first, last = g.anchor, g.cursor
	if compareRows(first, last) > 0 {
		first, last = last, first
	}
	first.column, last.column = min(first.column, last.column), max(first.column, last.column)
	return first, last
}

// selectedRows yields the leftmost cell of each selected row. A selection that
// spans tableaux leaves out the heads between them.
func (g *Grid) selectedRows() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		first, last := g.block()
		for c := first; compareRows(c, last) <= 0 && !g.spareInput(c); c.row++ {
			if g.spareRow(c) {
				c.input, c.row = c.input+1, -1
			} else if (c.row != weightRow || g.layout.Weighted && first.row == weightRow) && !yield(c) {
				return
			}
		}
	}
}

// Selection returns the inputs from the first selected to the last.
func (g *Grid) Selection() (from, to int) {
	first, last := g.block()
	return max(min(first.input, len(g.set.Inputs)-1), 0), min(last.input+1, len(g.set.Inputs))
}
