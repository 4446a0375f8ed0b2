package netdraw

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/gui/ui"
)

func (e *Editor) point(at fyne.Position) scene.Point {
	p := e.port.Point(at)
	return scene.Point{X: p.X - margin, Y: p.Y - margin}
}

func partAt(f *figure.NetworkFigure, p scene.Point) part {
	if unit := f.UnitAt(p); unit >= 0 {
		return part{aUnit, unit}
	}
	if link := f.LinkAt(p); link >= 0 {
		return part{aLink, link}
	}
	return part{}
}

// place snaps to a fine grid, so that units line up.
func place(f *figure.NetworkFigure, p scene.Point) (x, y float64) {
	const grid = 80
	x, y = f.Place(p)
	return math.Round(x*grid) / grid, math.Round(y*grid) / grid
}

// MouseDown implements desktop.Mouseable. It selects at once, where a tap would wait to see if it is a double one.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	ui.Focus(e)
	f, p := e.figure(), e.point(event.Position)
	under, shift := partAt(f, p), event.Modifier&fyne.KeyModifierShift != 0
	handle, shown := e.handle(f)
	e.drag = nil
	switch {
	case event.Button != desktop.MouseButtonPrimary:
		e.from = part{}
		e.choose(under)
	case e.from.kind == aUnit:
		e.endLink(under)
	case shown && handle.Contains(p):
		e.link()
	case shift && under.kind == aUnit:
		e.choose(under)
		e.link()
	case e.Layered:
		e.choose(under)
		e.press()
	default:
		if e.choose(under); under.kind == aUnit {
			centre := f.Centre(under.index)
			e.drag = &drag{f, scene.Point{X: p.X - centre.X, Y: p.Y - centre.Y}}
		}
	}
}

// MouseUp implements desktop.Mouseable.
func (e *Editor) MouseUp(*desktop.MouseEvent) {}

// DoubleTapped implements fyne.DoubleTappable.
func (e *Editor) DoubleTapped(event *fyne.PointEvent) {
	f, p := e.figure(), e.point(event.Position)
	switch under := partAt(f, p); {
	case under.kind == nothing:
		e.addAt(place(f, p))
	case under != e.selected: // a quick second click ended a link here
	case under.kind == aUnit && !e.Layered:
		e.press()
	default:
		e.card.focusFirst()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	f, p := e.figure(), e.point(event.Position)
	ui.PopMenu(e, event.Position, map[partKind][]*fyne.MenuItem{
		nothing: {fyne.NewMenuItem("Add a unit here", func() { e.addAt(place(f, p)) })},
		aUnit:   {fyne.NewMenuItem("Link to another unit", e.link), fyne.NewMenuItem("Delete unit", e.Remove)},
		aLink:   {fyne.NewMenuItem("Change weight", e.card.focusFirst), fyne.NewMenuItem("Delete link", e.Remove)},
	}[e.selected.kind])
}

// MouseIn implements desktop.Hoverable.
func (e *Editor) MouseIn(*desktop.MouseEvent) {}

// MouseMoved implements desktop.Hoverable.
func (e *Editor) MouseMoved(event *desktop.MouseEvent) {
	if p := e.point(event.Position); e.from.kind == aUnit {
		e.pointer = &p
		e.port.Redraw()
	} else if e.drawn != nil {
		e.desk.Hint(e.explain(partAt(e.drawn, p)))
	}
}

// MouseOut implements desktop.Hoverable.
func (e *Editor) MouseOut() { e.desk.Hint("") }

// drag is a unit being moved.
type drag struct {
	// figure is the layout in which it began, since moving a unit may change the margins.
	figure *figure.NetworkFigure
	// grip is where the pointer holds the unit, from its centre.
	grip scene.Point
}

// Dragged implements fyne.Draggable. It moves a unit, or draws out a link.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	switch p := e.point(event.Position); {
	case e.from.kind == aUnit:
		e.pointer = &p
		e.port.Redraw()
	case e.drag != nil && e.selected.kind == aUnit:
		x, y := place(e.drag.figure, scene.Point{X: p.X - e.drag.grip.X, Y: p.Y - e.drag.grip.Y})
		if u := e.picture.Units[e.selected.index]; u.X != x || u.Y != y {
			e.merge("Move unit", e.model.Move(e.selected.index, x, y))
		}
	}
}

// DragEnd implements fyne.Draggable.
func (e *Editor) DragEnd() {
	e.desk.History.EndMerge()
	if e.drag = nil; e.from.kind == aUnit && e.pointer != nil {
		e.endLink(partAt(e.figure(), *e.pointer))
	}
}
