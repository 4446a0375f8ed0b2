// Package features is the editor of a feature table: the spreadsheet, and a
// chart in which natural classes are found.
package features

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/document"
	"harmonium/engine/document/featuretable"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

type editor struct {
	desk            *desk.Desk
	id              tableau.ID
	chart           *chart
	selected, users *ui.Card
	summing         ui.Latest
}

// New returns the editor of a features document.
func New(d *desk.Desk, id tableau.ID) desk.View {
	e := &editor{desk: d, id: id, selected: ui.NewCard("In hand"), users: ui.NewCard("Used by")}
	e.chart = newChart(d, e.keep, func(s phonology.Segment) { e.describe([]phonology.Segment{s}) })
	e.selected.Set()
	return sheet.New(d, id, sheet.Extras{
		Main: e.chart.scroll, MainTitle: "Natural classes", MainFocus: e.chart.segments,
		Tools: []fyne.CanvasObject{ui.NewButton("+ IPA segments…", e.askSegments)},
		Cards: []*ui.Card{e.selected, e.users},
		Menu: func() []*fyne.MenuItem {
			return []*fyne.MenuItem{
				fyne.NewMenuItem("Add IPA segments…", e.askSegments),
				ui.Submenu("Start again from",
					fyne.NewMenuItem("The built-in IPA table", func() { e.restart(phonology.IPA()) }),
					fyne.NewMenuItem("The same in ARPAbet", func() { e.restart(phonology.ARPAbet()) })),
			}
		},
		OnUpdate: func(*document.Document) { e.chart.show(e.table()); e.showUsers() },
		OnSelect: e.selectRows,
		OnClose:  func() { e.summing.Stop(); e.chart.describing.Stop() },
	})
}

func (e *editor) table() *phonology.Table {
	t, _ := featuretable.Read(e.desk.History.Current().FindDocument(e.id))
	return t
}

func (e *editor) editRows(label string, change func(document.Table) document.Table) {
	e.desk.EditDocument(e.id, label, func(d *document.Document) *document.Document { return d.WithTable(change(d.Table(featuretable.Sheet))) })
}

func (e *editor) restart(t *phonology.Table) {
	e.desk.EditDocument(e.id, "Start again", func(d *document.Document) *document.Document {
		fresh := featuretable.Document(d.Name, t)
		fresh.ID = d.ID
		return fresh
	})
}

// keep cuts the table down to one language's inventory.
func (e *editor) keep(segments []phonology.Segment) {
	t := e.table()
	e.editRows("Keep segments", func(cells document.Table) document.Table {
		return cells.Splice(0, cells.Len(), rows(t, segments, cells.Columns)...)
	})
	e.desk.Say("The table now has " + styled.Count(len(segments), "segment") + ". Undo brings the others back.")
}

func rows(t *phonology.Table, segments []phonology.Segment, columns []string) [][]string {
	rows := make([][]string, len(segments))
	for i, s := range segments {
		rows[i] = featuretable.Row(t, s, columns)
	}
	return rows
}

func (e *editor) askSegments() {
	e.desk.Settle()
	field := notation.Prompted("such as tʰ kʷ aː")
	d := ui.NewDialog(e.desk.Canvas, "Add segments with their built-in features", 560, 0, ui.Column(8,
		ui.Prose(`Each gets a row, filled in under the features that the built-in table has. Type \S for ʃ and \: for ː.`), field))
	field.OnSubmitted = d.Accept("Add", func() error {
		typed, err := phonology.IPA().Split(field.Text().String())
		if err != nil {
			return err
		}
		t := e.table()
		typed = slices.DeleteFunc(distinct(t, typed), func(s phonology.Segment) bool { return t.Index(s.Symbol) >= 0 })
		if len(typed) == 0 {
			return errors.New("type a segment that the table does not list yet")
		}
		e.editRows("Add segments", func(cells document.Table) document.Table {
			return cells.Append(rows(phonology.IPA(), typed, cells.Columns)...)
		})
		return nil
	}).OnTap
	d.Show(field)
}

func (e *editor) selectRows(selection sheet.Selection) {
	t, cells := e.table(), e.desk.Document(e.id).Table(featuretable.Sheet)
	var segments []phonology.Segment
	for _, row := range selection.Rows {
		if i := t.Index(cells.Cell(row, max(cells.Column(featuretable.Symbols), 0))); i >= 0 {
			segments = append(segments, t.Segments[i])
		}
	}
	e.describe(segments)
}

// describe says what one segment is, or what class several make.
func (e *editor) describe(segments []phonology.Segment) {
	t := e.table()
	show := func(texts ...fyne.CanvasObject) {
		e.selected.Set(texts...)
		ui.Reflow(e.selected.Container)
	}
	if e.summing.Stop(); len(segments) == 0 {
		show()
		return
	}
	e.summing.Run(e.desk.Background, func(ctx context.Context) {
		found := find(t, segments)
		e.desk.Deliver(ctx, func() {
			texts := []fyne.CanvasObject{ui.Prose(symbols(segments)).Sized(20)}
			if len(segments) == 1 {
				texts = append(texts, ui.Prose(styled.Literal(t.Format(t.Positive(segments[0])))), ui.Hint("Its other features are minus or unspecified."))
			} else {
				texts = append(texts, ui.Prose(found.sentence()))
			}
			show(texts...)
		})
	})
}

// showUsers says which constraint sets go by the table, and offers it to the others.
func (e *editor) showUsers() {
	var objects []fyne.CanvasObject
	for _, c := range e.desk.History.Current().ConstraintSets {
		name := "“" + styled.Literal(c.Name) + "”"
		if c.Features == e.id {
			objects = append(objects, ui.Prose("The definitions in "+name+" count by this table."))
		} else {
			objects = append(objects, ui.NewLink("Use this table for "+name, func() {
				e.desk.History.Do("Choose features", e.desk.Counted(e.desk.Settle().WithFeatures(c.ID, e.id)))
			}))
		}
	}
	e.users.Set(objects...)
}
