// Package layers is the editor in which a layered network is built by hand.
package layers

import (
	"context"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/netdraw"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

type editor struct {
	desk    *desk.Desk
	id      tableau.ID
	drawing *netdraw.Editor
	// model is nil while the document has a mistake.
	model *model
	// unit is the one whose arithmetic is on show; at first, the first output.
	unit    connectionist.Place
	results *ui.ReportView
	working *ui.ReportView
	testing ui.Latest
}

// New returns the editor of a network document.
func New(d *desk.Desk, id tableau.ID) desk.View {
	e := &editor{desk: d, id: id, results: ui.NewReportView(d.Background), working: ui.NewReportView(d.Background)}
	e.drawing = netdraw.NewEditor(d, id, e.open)
	e.drawing.Layered, e.drawing.OnUnit = true, e.choose
	var tools []fyne.CanvasObject
	var items []*fyne.MenuItem
	for _, c := range []struct {
		label, item string
		action      func()
	}{
		{"+ Input", "Add an input", func() { e.add(0) }},
		{"+ Hidden", "Add a hidden unit", e.addHidden},
		{"+ Output", "Add an output", func() { e.add(len(e.model.now.Layers)) }},
		{"+ Layer", "Add a hidden layer", e.addLayer},
		{"Delete", "Delete the selected unit, or cut the link", e.drawing.Remove},
	} {
		action := func() {
			if ui.Focus(e.drawing); e.model != nil {
				c.action()
			}
		}
		tools, items = append(tools, ui.NewButton(styled.Text(c.label), action)), append(items, fyne.NewMenuItem(c.item, action))
	}
	const resultsWidth, workingHeight = 290, 116
	extras := e.drawing.Extras()
	working := ui.Frame(ui.Column(0, ui.Rule(), ui.Strut(8)), nil, ui.Strut(workingHeight), nil, e.working)
	extras.Main = ui.Frame(nil, nil, nil, ui.Wide(resultsWidth, e.results), ui.Frame(ui.Pad(6, ui.Margin, ui.Flow(6, tools...)), working, nil, nil, e.drawing))
	extras.Menu, extras.OnClose = func() []*fyne.MenuItem { return items }, e.testing.Stop
	picture := extras.Report
	extras.Report = func(d *document.Document) []report.Block { return append(picture(d), e.results.Blocks()...) }
	return sheet.New(d, id, extras)
}

func (e *editor) open(d *document.Document) (_ netdraw.Model, err error) {
	if e.model == nil || e.model.document != d {
		if e.model, err = open(d); err != nil {
			e.testing.Stop()
			e.results.Set(nil, e.desk.Zoom)
			e.working.Set(nil, e.desk.Zoom)
			return nil, err
		}
	}
	e.showWorking()
	m, library := e.model, catalogue.Library(e.desk.History.Current())
	e.testing.Run(e.desk.Background, func(ctx context.Context) {
		var blocks []report.Block
		if exam, err := connectionist.ExamOf(library, d, m.now.Model, ""); err != nil {
			blocks = []report.Block{report.Paragraph(ui.Sentence(err))}
		} else {
			blocks = exam.Glance(m.now)
		}
		e.desk.Deliver(ctx, func() { e.results.Set(blocks, e.desk.Zoom) })
	})
	return m, nil
}

func (e *editor) choose(unit int) {
	if p := e.model.picture.UnitParts[unit]; p.Row > 0 {
		e.unit = p.Place
		e.showWorking()
	}
}

func (e *editor) showWorking() {
	now, unit := e.model.now, connectionist.Part{Place: e.unit, From: -1}
	if unit.Row == 0 || !now.Has(unit) {
		unit.Place = connectionist.Place{Row: len(now.Layers)}
	}
	blocks := now.Arithmetic(unit.Place)
	blocks[0] = report.Paragraph(ui.Bold(now.Describe(unit)+": ")) + blocks[0].(report.Paragraph)
	e.working.Set(blocks, e.desk.Zoom)
}

func (e *editor) commit(label string, next *document.Document, err error) {
	if err != nil {
		ui.Tell(e.desk.Canvas, "That cannot be added", ui.Sentence(err))
	} else {
		e.desk.EditDocument(e.id, label, func(*document.Document) *document.Document { return next })
	}
}

func (e *editor) add(row int) {
	next, _, err := e.model.addTo(row)
	e.commit("Add unit", next, err)
}

// addHidden adds to the layer of the unit in hand if that is hidden, and otherwise to the highest.
func (e *editor) addHidden() {
	switch top := len(e.model.now.Layers) - 1; {
	case top == 0:
		e.addLayer()
	case e.unit.Row > 0 && e.unit.Row <= top:
		e.add(e.unit.Row)
	default:
		e.add(top)
	}
}

func (e *editor) addLayer() {
	next, err := e.model.edit((*connectionist.Model).AddLayer)
	e.unit = connectionist.Place{}
	e.commit("Add layer", next, err)
}
