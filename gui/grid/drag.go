package grid

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/scene"
	"harmonium/gui/ui"
)

// drag is a drag under way: of a column, over text, or over cells.
type drag struct {
	inText, stuck, scrolling bool
	last                     fyne.DragEvent
	// For a column: its constraint, its place in the ranking now, the set
	// before the drag, and the middles of the other columns then.
	constraint, place int
	base              *tableau.Set
	middles           []float64
}

func (g *Grid) startDrag(at fyne.Position) *drag {
	ui.Focus(g)
	h := g.hitAt(at)
	if g.inOpenCell(at, false) {
		return &drag{inText: true}
	}
	if !g.commit() || h.part == nothing {
		return &drag{stuck: true}
	}
	g.desk.Settle()
	g.moveTo(h.cell, false)
	d := &drag{constraint: g.constraintAt(h.column), place: h.column - g.firstConstraint()}
	if h.row < 0 && d.constraint >= 0 {
		d.base = g.set
		for column := range g.layout.Columns {
			if column != h.column && g.constraintAt(column) >= 0 {
				// A column passes another once the pointer is a quarter of the way into it.
				share := 0.25
				if column < h.column {
					share = 0.75
				}
				d.middles = append(d.middles, g.layout.Edges[column]+share*(g.layout.Edges[column+1]-g.layout.Edges[column]))
			}
		}
	}
	return d
}

// Dragged implements fyne.Draggable.
func (g *Grid) Dragged(e *fyne.DragEvent) {
	if g.drag == nil {
		g.drag = g.startDrag(e.Position.Subtract(e.Dragged))
	}
	g.scrollAtEdge(*e)
	switch d := g.drag; {
	case d.stuck:
	case d.inText:
		g.inOpenCell(e.Position, true)
	case d.base == nil:
		g.moveTo(g.hitAt(e.Position).cell, true)
	default:
		place, _ := slices.BinarySearch(d.middles, g.port.Point(e.Position).X+g.port.View().X-margin)
		if place == d.place {
			return
		}
		d.place = place
		ranking := d.base.Languages[g.Options.Language].Ranking
		if ranking.Order()[place] == d.constraint {
			g.desk.History.Preview(nil)
		} else {
			set := d.base.Edit(func(draft *tableau.Draft) {
				draft.Languages[g.Options.Language].Ranking = ranking.Move(d.constraint, place)
			})
			g.desk.History.Preview(g.desk.With(g.document, set))
		}
		g.moveTo(cell{g.cursor.input, g.cursor.row, g.firstConstraint() + place}, false)
	}
}

// scrollAtEdge keeps the view moving while a drag rests beyond its edge.
func (g *Grid) scrollAtEdge(e fyne.DragEvent) {
	const step, interval = 30, 60 * time.Millisecond
	d, view, p := g.drag, g.port.View(), g.port.Point(e.Position)
	beyond := func(at, low, high float64) float64 { return max(-step, min(at-max(low, min(at, high)), step)) }
	by := scene.Point{X: beyond(p.X, 0, view.W-10), Y: beyond(p.Y, 0, view.H-10)}
	if d.base != nil {
		by = scene.Point{X: beyond(p.X, g.layout.frozen(view), view.W-10)}
	}
	if d.last = e; d.scrolling || d.stuck || d.inText || by == (scene.Point{}) {
		return
	}
	d.scrolling = true
	time.AfterFunc(interval, func() {
		g.desk.Do(func() {
			if d.scrolling = false; g.drag == d {
				g.port.ScrollTo(scene.Point{X: g.port.View().X + by.X, Y: g.port.View().Y + by.Y})
				g.Dragged(&d.last)
			}
		})
	})
}

// DragEnd implements fyne.Draggable.
func (g *Grid) DragEnd() {
	d := g.drag
	g.drag, g.hover = nil, hit{}
	if d != nil && d.base != nil && g.set != d.base {
		g.do("Rerank", g.set)
	}
	g.port.Redraw()
}
