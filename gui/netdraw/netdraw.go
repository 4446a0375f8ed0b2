// Package netdraw is the editor in which a network is drawn, by mouse or by keyboard. It knows nothing of what the
// units and links mean: each kind of network supplies a [Model].
package netdraw

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

// Model is a network as a document has it. An edit leaves it alone and returns the next document, or an error that
// tells the user why not. Units and links go by their places in the picture.
type Model interface {
	// Picture draws it. The hints of its actions explain the units and links.
	Picture() report.Network
	Add(x, y float64) (next *document.Document, unit int, err error)
	Move(unit int, x, y float64) *document.Document
	Join(from, to int) (*document.Document, error)
	Remove(unit int) (*document.Document, error)
	Cut(link int) *document.Document
	// Press is what Space or a double click does to a unit. It is nil if that is nothing.
	Press(unit int) *document.Document
	UnitFields(unit int) []Field
	LinkFields(link int) []Field
}

// Field is something about a unit or a link that can be set. Digits typed over the drawing go to the first Numeric one.
type Field struct {
	Label, Value, Help string
	Choices            []string
	Numeric            bool
	Set                func(text string) (*document.Document, error)
}

// part is a unit or a link, or nothing.
type part struct {
	kind  partKind
	index int
}

type partKind int

const (
	nothing partKind = iota
	aUnit
	aLink
)

// Editor is the drawing, with its tools and the card of what is selected.
type Editor struct {
	widget.BaseWidget
	// Layered says that units keep to their rows and all links exist: nothing is dragged, and a single click presses a unit.
	Layered bool
	// OnUnit, if set, is told of each unit that is selected.
	OnUnit func(unit int)

	desk *desk.Desk
	id   tableau.ID
	open func(*document.Document) (Model, error)
	port *ui.Viewport
	card *inspector

	// model is nil while the document has the mistake in problem.
	model    Model
	problem  error
	picture  report.Network
	selected part
	// from is the unit at which a link is being begun, if any, and pointer is where its other end is shown.
	from    part
	pointer *scene.Point
	drag    *drag
	// drawn is the layout on show, or nil if the picture has changed since.
	drawn *figure.NetworkFigure
}

// New returns the view of a document that is drawn.
func New(d *desk.Desk, id tableau.ID, open func(*document.Document) (Model, error)) desk.View {
	return sheet.New(d, id, NewEditor(d, id, open).Extras())
}

// NewEditor returns the drawing alone, for a view that adds to its [Editor.Extras].
func NewEditor(d *desk.Desk, id tableau.ID, open func(*document.Document) (Model, error)) *Editor {
	e := &Editor{desk: d, id: id, open: open}
	e.port, e.card = ui.NewSceneViewport(e.draw), newInspector(e)
	e.port.Drags = e
	e.ExtendBaseWidget(e)
	return e
}

// Extras joins the drawing to the editor of its document's tables.
func (e *Editor) Extras() sheet.Extras {
	tool := func(label styled.Text, action func()) fyne.CanvasObject {
		return ui.NewButton(label, func() { ui.Focus(e); action() })
	}
	tools := ui.Flow(6, tool("+ Unit", e.addUnit), tool("+ Link", e.link), tool("Delete", e.Remove))
	return sheet.Extras{
		Main: ui.Frame(ui.Pad(6, ui.Margin, tools), nil, nil, nil, e), MainTitle: "Drawing", MainFocus: e,
		Cards: []*ui.Card{e.card.Card}, Menu: e.menu, OnUpdate: e.update,
		Report: func(*document.Document) []report.Block { return []report.Block{e.picture} },
	}
}

func (e *Editor) menu() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Add unit", e.addUnit), fyne.NewMenuItem("Link the selected unit", e.link),
		fyne.NewMenuItem("Delete the selected unit or link", e.Remove),
	}
}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(e.port.Container)
}

func (e *Editor) update(d *document.Document) {
	e.picture, e.drawn = report.Network{}, nil
	if e.model, e.problem = e.open(d); e.problem != nil {
		e.model = nil
	} else {
		e.picture = e.model.Picture()
	}
	for _, p := range []*part{&e.selected, &e.from} {
		if p.kind == aUnit && p.index >= len(e.picture.Units) || p.kind == aLink && p.index >= len(e.picture.Links) {
			*p = part{}
		}
	}
	e.port.SetZoom(e.desk.Zoom)
	e.show()
}

func (e *Editor) show() {
	e.card.show()
	e.port.Redraw()
}

func (e *Editor) choose(p part) {
	if e.selected = p; p.kind == aUnit && e.OnUnit != nil {
		e.OnUnit(p.index)
	}
	e.desk.History.EndMerge()
	e.desk.Say(e.explain(p))
	e.show()
}

func (e *Editor) explain(p part) styled.Text {
	switch p.kind {
	case aUnit:
		return e.picture.Units[p.index].Action.Hint
	case aLink:
		return e.picture.Links[p.index].Action.Hint
	default:
		return ""
	}
}

// margin parts the drawing from the edges of the view.
const margin = 16

// figure lays out the network with what is in hand marked. Its points are the view's, less the margin.
func (e *Editor) figure() *figure.NetworkFigure {
	n, view := e.picture, e.port.View()
	n.Units, n.Links = slices.Clone(n.Units), slices.Clone(n.Links)
	for _, p := range []part{e.selected, e.from} {
		switch p.kind {
		case aUnit:
			n.Units[p.index].Marked = true
		case aLink:
			n.Links[p.index].Marked = true
		default:
		}
	}
	return figure.Network(n, ui.Style(), max(view.W-2*margin, 50), max(view.H-2*margin, 50))
}

// handle is the dot beside the selected unit, from which a link is dragged.
func (e *Editor) handle(f *figure.NetworkFigure) (box scene.Rect, ok bool) {
	const size = 16
	if e.selected.kind != aUnit || e.from.kind != nothing || e.Layered {
		return box, false
	}
	at := f.Centre(e.selected.index)
	return scene.Rect{X: at.X + f.Radius*0.75, Y: at.Y - f.Radius*0.75 - size, W: size, H: size}, true
}

func (e *Editor) draw(view scene.Rect) []scene.Item {
	style := ui.Style()
	if len(e.picture.Units) == 0 {
		text := styled.Text("Double-click anywhere to add a unit.")
		if e.problem != nil {
			text = "The network cannot be drawn until the mistake in its tables is mended."
		}
		return []scene.Item{style.Place(text, scene.Rect{W: view.W, H: view.H}, figure.Centre, figure.ProseSize, style.Muted)}
	}
	f := e.figure()
	e.drawn = f
	if e.from.kind == aUnit && e.pointer != nil {
		f.Add(scene.Path{Points: []scene.Point{f.Centre(e.from.index), *e.pointer}, Stroke: style.Accent, Width: 2, Dashes: []float64{2, 3}})
	}
	if box, ok := e.handle(f); ok {
		f.Add(scene.Box{Rect: box, Color: style.Accent}, style.Place(ui.Bold("+"), box, figure.Centre, 14, style.Paper))
	}
	return []scene.Item{scene.Group{Offset: scene.Point{X: margin, Y: margin}, Items: f.Items}}
}
