// Package constraints is the editor of a constraint set: its definitions, the
// library that they come from, and the rankings fixed in advance.
package constraints

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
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

	centre, list       *fyne.Container
	side               *container.Scroll
	table              *ui.Table
	features           *ui.Button
	form, tried, fixed *ui.Card
	trial              *trial
	definition         *definition
	// texts are the fields of the constraint's names and prose.
	texts []text
	// typing is the field whose text is still a preview, or nil.
	typing  *notation.Field
	kind    ui.Segments
	palette *notation.Palette
	shown   *tableau.Set
}

// text is a field, and the part of a constraint that it shows.
type text struct {
	*notation.Field
	of func(tableau.Constraint) styled.Text
}

// mostRows is the height of the list, which leaves room for the definition on a projector.
const mostRows = 5.5

// New returns the editor of a document's constraints.
func New(d *desk.Desk, document tableau.ID) *Editor {
	e := &Editor{desk: d, Document: document, table: ui.NewTable(), fixed: ui.NewCard("Rankings fixed in advance")}
	e.table.Stretch, e.table.Chosen, e.table.OnChosen = true, 0, func(int) { d.Settle(); e.fillForm() }
	name := e.field("name", func(c tableau.Constraint) styled.Text { return c.Name }, (*tableau.Draft).RenameConstraint)
	short := e.field("abbreviation", func(c tableau.Constraint) styled.Text { return c.Short },
		func(d *tableau.Draft, k int, text styled.Text) { d.Constraint(k).Short = text })
	family := e.field("family", func(c tableau.Constraint) styled.Text { return styled.Literal(c.Family) },
		func(d *tableau.Draft, k int, text styled.Text) { d.Constraint(k).Family = text.String() })
	prose := e.field("definition", func(c tableau.Constraint) styled.Text { return styled.Literal(c.Definition) },
		func(d *tableau.Draft, k int, text styled.Text) { d.Constraint(k).Definition = text.String() })
	short.Prompt, family.Prompt, prose.Prompt = "optional", "optional", "optional: what it means, for your readers"
	e.kind = ui.NewSegments(func(i int) {
		e.edit("Change kind", func(d *tableau.Draft, k int) { d.Constraint(k).Faithfulness = i == 1 })
	}, "Markedness", "Faithfulness")
	e.form = ui.NewCard("This constraint", ui.Beside("Name", 76, name), ui.Beside("For short", 76, short), ui.Beside("Family", 76, family), ui.Row(0, e.kind.Container))
	e.trial = newTrial(func() { ui.Reflow(e.side.Content) }, func(symbol string) { DefineSymbol(d, e.Document, symbol) })
	e.tried = ui.NewCard("Try it", e.trial.Container)
	e.side = ui.SidePanel(e.form, e.tried, e.fixed)
	e.definition = newDefinition(e, prose)
	e.palette = notation.NewPalette(d.Canvas, func() notation.Target {
		if f, ok := d.Canvas.Focused().(*notation.Field); ok {
			return f
		}
		return name
	}, d.Hint)
	e.features = ui.NewMenuButton("", e.featureItems)
	toolbar := ui.Flow(5, ui.NewPrimary("+ From the library…", e.addFromLibrary), ui.NewButton("+ Your own", e.add),
		ui.NewButton("Duplicate", e.duplicate), ui.NewButton("Delete", e.remove), layout.NewSpacer(), e.features)
	e.list = container.NewStack(ui.Strut(0), e.table)
	e.centre = ui.Frame(ui.Column(0, ui.Pad(11, ui.Margin, toolbar), e.list, ui.Rule()), ui.Pad(8, ui.Margin, e.palette.Container), nil, nil, e.definition.scroll)
	return e
}

func (e *Editor) field(what string, of func(tableau.Constraint) styled.Text, change func(d *tableau.Draft, k int, text styled.Text)) *notation.Field {
	f := notation.NewField("")
	f.OnSubmitted = e.Focus
	f.OnChanged = func(text styled.Text) { e.preview(f, what, func(d *tableau.Draft, k int) { change(d, k, text) }) }
	e.texts = append(e.texts, text{f, of})
	return f
}

// preview shows what is being typed in a field, which becomes one undo step when the typing ends.
func (e *Editor) preview(f *notation.Field, what string, change func(d *tableau.Draft, k int)) {
	d := e.desk
	if e.typing != f {
		d.Settle()
	}
	if e.table.Chosen < 0 {
		return
	}
	e.typing, d.Pending = f, func() {
		e.typing = nil
		d.History.Do("Type "+what, d.History.Current())
	}
	d.History.Preview(d.With(e.Document, e.committed().Edit(func(draft *tableau.Draft) { change(draft, e.table.Chosen) })))
}

func (e *Editor) set() *tableau.Set { return e.desk.Set(e.Document) }

func (e *Editor) committed() *tableau.Set {
	t, _ := e.desk.History.Committed().FindTableaux(e.Document)
	return t.Set
}

// Choose shows a constraint.
func (e *Editor) Choose(k int) { e.table.Choose(k) }

// Define chooses a constraint, and puts the keyboard in its notation.
func (e *Editor) Define(k int) {
	if e.Choose(k); k < len(e.shown.Constraints) {
		ui.Focus(e.definition.notation)
	}
}

// edit changes the chosen constraint, if there is one.
func (e *Editor) edit(label string, change func(d *tableau.Draft, k int)) {
	if k := e.table.Chosen; k >= 0 {
		e.desk.Edit(e.Document, label, func(d *tableau.Draft) { change(d, k) })
	}
}

func (e *Editor) add() {
	e.desk.Settle()
	k := e.set().Unused()
	if k < 0 && len(e.set().Constraints) < tableau.MaxConstraints {
		e.desk.Edit(e.Document, "Add constraint", func(d *tableau.Draft) { k = d.AddConstraint(tableau.NewConstraint("")) })
	}
	e.Choose(k)
	ui.Focus(e.texts[0].Field)
}

func (e *Editor) addFromLibrary() { AddFromLibrary(e.desk, e.Document, e.Choose) }

func (e *Editor) duplicate() {
	if len(e.set().Constraints) < tableau.MaxConstraints {
		e.edit("Duplicate constraint", func(d *tableau.Draft, k int) { d.DuplicateConstraint(k) })
		e.Choose(len(e.set().Constraints) - 1)
	}
}

func (e *Editor) remove() { e.edit("Delete constraint", (*tableau.Draft).DeleteConstraint) }

// featureTable returns the constraint set's identity, and its features document if it has one.
func (e *Editor) featureTable() (tableau.ID, *document.Document) {
	p := e.desk.History.Current()
	t, _ := p.FindTableaux(e.Document)
	c, _ := p.FindConstraintSet(t.ConstraintSet)
	return c.ID, p.FindDocument(c.Features)
}

func (e *Editor) featureItems() []*fyne.MenuItem {
	set, now := e.featureTable()
	use := func(id tableau.ID) func() {
		return func() { e.desk.History.Do("Choose features", e.desk.Counted(e.desk.Settle().WithFeatures(set, id))) }
	}
	items := []*fyne.MenuItem{ui.Checked("The built-in IPA table", now == nil, use(0))}
	for _, d := range e.desk.History.Current().DocumentsOf(document.Features) {
		items = append(items, ui.Checked(d.Name, d == now, use(d.ID)))
	}
	label := "Open this table"
	if now == nil {
		label = "Edit a copy of the built-in table"
	}
	return append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(label, func() {
		p, id := withOwnFeatures(e.desk.Settle(), e.Document)
		e.desk.History.Do("Add features", e.desk.Counted(p))
		e.desk.Show(id)
	}))
}

var listed = []report.Column{{Head: "Constraint"}, {Head: "Family"}, {Head: "Marks"}, {Head: "Definition"}}

func (e *Editor) row(k int) []styled.Text {
	const widest = 335
	c := e.shown.Constraints[k]
	marks, about := styled.Text("typed"), styled.Literal(c.Definition)
	if rule, err := e.shown.Compiled(k); err != nil {
		marks, about = ui.Bold("mistake"), styled.Literal(c.Formal)
	} else if rule != nil {
		marks, about = "counted", styled.Literal(strings.TrimPrefix(rule.Sentence(), "Assign one violation "))
	}
	return []styled.Text{cmp.Or(styled.Name(c.Name), "(no name yet)"), cmp.Or(styled.Literal(c.Family), kindOf(c)), marks, ui.Abridged(about, widest)}
}

func kindOf(c tableau.Constraint) styled.Text {
	if c.Faithfulness {
		return "Faithfulness"
	}
	return "Markedness"
}

// Update implements desk.View.
func (e *Editor) Update() {
	e.shown, e.table.Zoom, e.table.Chosen = e.set(), e.desk.Zoom, max(e.table.Chosen, 0)
	e.table.Set(listed, len(e.shown.Constraints), e.row)
	rows := min(float64(len(e.shown.Constraints)), mostRows/max(e.desk.Zoom, 1))
	e.list.Objects[0] = ui.Strut(float32(((rows+1)*figure.TableRowHeight + 14) * e.desk.Zoom))
	name := "built-in IPA"
	if _, d := e.featureTable(); d != nil {
		name = d.Name
	}
	e.features.Label.SetText("Features: " + styled.Literal(name) + " ▾")
	e.fillForm()
	e.fillFixed()
	e.palette.Update()
	ui.Reflow(e.centre)
	e.desk.Say("Choose a constraint to edit it. To rerank, drag its column in the tableaux.")
}

func (e *Editor) fillForm() {
	k := e.table.Chosen
	ui.Show(e.form.Container, k >= 0)
	ui.Show(e.tried.Container, k >= 0)
	if e.definition.show(k); k < 0 {
		return
	}
	c := e.shown.Constraints[k]
	for _, t := range e.texts {
		if t.Field != e.typing {
			t.SetText(t.of(c))
		}
	}
	e.kind.Choose(map[bool]int{false: 0, true: 1}[c.Faithfulness])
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
		ui.Command("Add from the library…", ui.Ctrl, fyne.KeyL, e.addFromLibrary),
		ui.Command("New constraint", ui.Ctrl|ui.Shift, fyne.KeyL, e.add),
		ui.Command("Duplicate", ui.Ctrl, fyne.KeyD, e.duplicate),
		fyne.NewMenuItem("Delete", e.remove),
		fyne.NewMenuItem("Add a fixed ranking…", e.askFixed))
}

// Export implements desk.View.
func (e *Editor) Export() {
	t := report.Table{Columns: []report.Column{{Head: "Constraint"}, {Head: "Abbreviation"}, {Head: "Family"}, {Head: "Definition"}, {Head: "Notation"}}}
	for k, c := range e.shown.Constraints {
		prose := c.Definition
		if rule, _ := e.shown.Compiled(k); rule != nil && prose == "" {
			prose = rule.Sentence()
		}
		t.Rows = append(t.Rows, []styled.Text{
			styled.Name(c.Name), styled.Name(c.Short), cmp.Or(styled.Literal(c.Family), kindOf(c)), styled.Literal(prose), styled.Form(c.Formal),
		})
	}
	transfer.ExportReport(e.desk, report.Report{Title: "Constraints", Blocks: []report.Block{t}})
}

// Close implements desk.View.
func (e *Editor) Close() {}
