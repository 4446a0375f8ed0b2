// Package constraints is the editor of a constraint set, and of the rankings fixed in advance.
package constraints

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// Editor is the view of a constraint set, as one tableaux document uses it.
type Editor struct {
	desk *desk.Desk
	// Document is the tableaux whose fixed rankings are on show.
	Document tableau.ID

	centre      *fyne.Container
	side        *container.Scroll
	table       *ui.Table
	form, fixed *ui.Card
	name, short *notation.Field
	definition  *notation.Field
	// typing is the field whose text is still a preview, or nil.
	typing  *notation.Field
	kind    ui.Segments
	palette *notation.Palette
	shown   *tableau.Set
}

var columns = []report.Column{{Head: "Constraint"}, {Head: "Abbreviation"}, {Head: "Kind"}, {Head: "Definition"}}

// New returns the editor of a document's constraints.
func New(d *desk.Desk, document tableau.ID) *Editor {
	e := &Editor{desk: d, Document: document, table: ui.NewTable(), fixed: ui.NewCard("Rankings fixed in advance")}
	e.table.Chosen, e.table.OnChosen = 0, func(int) { d.Settle(); e.fillForm() }
	field := func(what string, change func(d *tableau.Draft, k int, text styled.Text)) *notation.Field {
		f := notation.NewField("")
		f.OnSubmitted = e.Focus
		f.OnChanged = func(text styled.Text) {
			if e.typing != f {
				d.Settle()
			}
			e.typing, d.Pending = f, func() {
				e.typing = nil
				d.History.Do("Type "+what, d.History.Current())
			}
			document, _ := d.History.Committed().FindTableaux(e.Document)
			d.History.Preview(d.With(e.Document, document.Set.Edit(func(draft *tableau.Draft) { change(draft, e.table.Chosen, text) })))
		}
		return f
	}
	e.name = field("name", (*tableau.Draft).RenameConstraint)
	e.short = field("abbreviation", func(d *tableau.Draft, k int, text styled.Text) { d.Constraint(k).Short = text })
	e.definition = field("definition", func(d *tableau.Draft, k int, text styled.Text) { d.Constraint(k).Definition = text.String() })
	e.kind = ui.NewSegments(func(i int) {
		e.edit("Change kind", func(d *tableau.Draft, k int) { d.Constraint(k).Faithfulness = i == 1 })
	}, "Markedness", "Faithfulness")
	e.form = ui.NewCard("This constraint", ui.Labelled("Name", e.name), ui.Labelled("Abbreviation", e.short), ui.Row(0, e.kind.Container),
		ui.Hint("The kind is guessed from the name. The biased learners go by it."))
	e.side = ui.SidePanel(e.form, e.fixed)
	e.palette = notation.NewPalette(d.Canvas, func() notation.Target {
		if f, ok := d.Canvas.Focused().(*notation.Field); ok {
			return f
		}
		return e.name
	}, d.Hint)
	toolbar := ui.Flow(5, ui.NewButton("+ Constraint", e.add), ui.NewButton("Duplicate", e.duplicate), ui.NewButton("Delete", e.remove))
	e.centre = ui.Frame(ui.Pad(11, ui.Margin, toolbar), ui.Pad(8, ui.Margin, ui.Column(8, ui.Labelled("Definition", e.definition), e.palette.Container)), nil, nil, e.table)
	return e
}

func (e *Editor) set() *tableau.Set { return e.desk.Set(e.Document) }

// edit changes the chosen constraint, if there is one.
func (e *Editor) edit(label string, change func(d *tableau.Draft, k int)) {
	if k := e.table.Chosen; k >= 0 {
		e.desk.Edit(e.Document, label, func(d *tableau.Draft) { change(d, k) })
	}
}

func (e *Editor) add() {
	if len(e.set().Constraints) < tableau.MaxConstraints {
		e.desk.Edit(e.Document, "Add constraint", func(d *tableau.Draft) { d.AddConstraint(tableau.NewConstraint("")) })
		e.table.Choose(len(e.set().Constraints) - 1)
		ui.Focus(e.name)
	}
}

func (e *Editor) duplicate() {
	if len(e.set().Constraints) < tableau.MaxConstraints {
		e.edit("Duplicate constraint", func(d *tableau.Draft, k int) { d.DuplicateConstraint(k) })
		e.table.Choose(len(e.set().Constraints) - 1)
	}
}

func (e *Editor) remove() { e.edit("Delete constraint", (*tableau.Draft).DeleteConstraint) }

func (e *Editor) row(k int) []styled.Text {
	c, kind := e.shown.Constraints[k], styled.Text("markedness")
	if c.Faithfulness {
		kind = "faithfulness"
	}
	return []styled.Text{styled.Name(c.Name), styled.Name(c.Short), kind, styled.Literal(c.Definition)}
}

// Update implements desk.View.
func (e *Editor) Update() {
	e.shown, e.table.Zoom, e.table.Chosen = e.set(), e.desk.Zoom, max(e.table.Chosen, 0)
	e.table.Set(columns, len(e.shown.Constraints), e.row)
	e.fillForm()
	e.fillFixed()
	e.palette.Update()
	e.desk.Say("Choose a constraint to edit it. To rerank, drag its column in the tableaux.")
}

func (e *Editor) fillForm() {
	ui.Show(e.form.Container, e.table.Chosen >= 0)
	ui.Show(e.definition, e.table.Chosen >= 0)
	if e.table.Chosen < 0 {
		return
	}
	c := e.shown.Constraints[e.table.Chosen]
	e.name.SetText(c.Name)
	e.short.SetText(c.Short)
	if e.definition.Text().String() != c.Definition {
		e.definition.SetText(styled.Literal(c.Definition))
	}
	e.kind.Choose(map[bool]int{false: 0, true: 1}[c.Faithfulness])
}

func (e *Editor) fillFixed() {
	const most = 60
	objects := []fyne.CanvasObject{ui.Hint("Every ranking, learning and typology method keeps to these.")}
	for i, f := range e.shown.Fixed[:min(len(e.shown.Fixed), most)] {
		remove := ui.NewAction("Remove", func() {
			e.desk.Edit(e.Document, "Remove fixed ranking", func(d *tableau.Draft) { d.Fixed = slices.Delete(slices.Clone(d.Fixed), i, i+1) })
		})
		objects = append(objects, ui.Frame(nil, nil, nil, remove, ui.Prose(e.shown.Name(f.Higher)+" ≫ "+e.shown.Name(f.Lower))))
	}
	if more := len(e.shown.Fixed) - most; more > 0 {
		objects = append(objects, ui.Hint("… and "+styled.Integer(more)+" more."))
	}
	e.fixed.Set(append(objects, ui.Row(0, ui.NewButton("Add a fixed ranking…", e.askFixed)))...)
	ui.Reflow(e.side.Content)
}

func (e *Editor) askFixed() {
	e.desk.Settle()
	set := e.set()
	if len(set.Constraints) < 2 {
		ui.Tell(e.desk.Canvas, "There is nothing to rank", "Add at least two constraints first.")
		return
	}
	names := make([]string, len(set.Constraints))
	for k, c := range set.Constraints {
		names[k] = c.Name.String()
	}
	higher, lower := ui.NewChoice(names, e.table.Chosen, nil), ui.NewChoice(names, (e.table.Chosen+1)%len(names), nil)
	d := ui.NewDialog(e.desk.Canvas, "Fix a ranking in advance", 440, 0, ui.Column(8, higher.Button, ui.Label("always outranks"), lower.Button))
	d.Accept("Add", func() error {
		f := ot.Domination{Higher: higher.Chosen, Lower: lower.Chosen}
		switch {
		case f.Higher == f.Lower:
			return fmt.Errorf("%s cannot outrank itself; choose two constraints", names[f.Higher])
		case set.FixedAbove(f.Lower, f.Higher):
			return fmt.Errorf("%s is already fixed above %s; remove that first", names[f.Lower], names[f.Higher])
		case !slices.Contains(set.Fixed, f):
			e.desk.Edit(e.Document, "Add fixed ranking", func(d *tableau.Draft) { d.Fixed = append(slices.Clone(d.Fixed), f) })
		}
		return nil
	})
	d.Show(higher.Button)
}

// Parts implements desk.View.
func (e *Editor) Parts() (centre, side fyne.CanvasObject) { return e.centre, e.side }

// Focus implements desk.View.
func (e *Editor) Focus() { ui.Focus(e.table) }

// Palette returns the symbol palette.
func (e *Editor) Palette() *notation.Palette { return e.palette }

// Menu implements desk.View.
func (e *Editor) Menu() *fyne.Menu {
	return fyne.NewMenu("Constraint",
		ui.Command("New constraint", ui.Ctrl|ui.Shift, fyne.KeyL, e.add),
		ui.Command("Duplicate", ui.Ctrl, fyne.KeyD, e.duplicate),
		fyne.NewMenuItem("Delete", e.remove),
		fyne.NewMenuItem("Add a fixed ranking…", e.askFixed))
}

// Export implements desk.View.
func (e *Editor) Export() {
	t := report.Table{Columns: columns}
	for k := range e.shown.Constraints {
		t.Rows = append(t.Rows, e.row(k))
	}
	transfer.ExportReport(e.desk, report.Report{Title: "Constraints", Blocks: []report.Block{t}})
}

// Close implements desk.View.
func (e *Editor) Close() {}
