// Package generate is the dialog that says what the generator may do, and fills
// tableaux with the contenders that it finds.
package generate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// Scope says which inputs get candidates.
type Scope int

// The scopes, in the order of their buttons.
const (
	TheseInputs Scope = iota
	ListedInputs
	AllInputs
)

// Reach says what the contenders of a theory can do.
func Reach(theory ot.Theory) styled.Text {
	switch {
	case !theory.Weighted():
		return "can win under some ranking"
	case !theory.Probabilistic():
		return "can win under some weighting"
	}
	return "can have some probability"
}

type dialog struct {
	*ui.Dialog
	desk     *desk.Desk
	document tableau.ID
	set      *tableau.Set
	language int

	scope          Scope
	scopes         ui.Segments
	ticks          *ticks
	list, segments *notation.Field
	length         *ui.Choice
	forms          [3]fyne.CanvasObject
	verdict, notes *ui.Text
	table          *ui.Table
	body           *fyne.Container
	add            *ui.Button

	searching ui.Latest
	// found is nil while a search is under way, or has failed.
	found *tableau.Set
}

// Show opens the dialog on a document's tableaux, for the theory of one of its languages.
func Show(d *desk.Desk, document tableau.ID, language int, scope Scope) {
	g := &dialog{
		desk: d, document: document, set: d.Set(document), language: language, table: ui.NewTable(), verdict: ui.Prose(""), notes: ui.Hint(""),
		list: notation.Prompted("such as pat, tak-i, ample"), segments: notation.NewField("C V"),
	}
	g.ticks = newTicks(g.set.Operations(), g.search)
	if len(g.set.Operations().Change) > 0 {
		g.segments.SetText("t d a") // C and V have no features to change
	}
	g.list.OnChanged = func(styled.Text) { g.search() }
	g.segments.OnChanged = g.list.OnChanged
	g.length = ui.NewChoice(strings.Fields("1 2 3 4 5 6 7 8 9 10"), 2, func(int) { g.search() })
	g.forms = [...]fyne.CanvasObject{
		ui.Strut(0), ui.Beside("Inputs", 76, g.list),
		ui.Beside("Segments", 76, ui.Frame(nil, nil, nil, ui.Row(8, ui.Strut(0), ui.Label("up to a length of").In(ui.Muted), g.length.Button), g.segments)),
	}
	g.scopes = ui.NewSegments(func(i int) { g.choose(Scope(i)) }, "These inputs", "A list of new inputs", "All inputs up to a length")
	g.table.Stretch = true
	head := ui.Column(8, ui.Row(0, g.scopes.Container), g.forms[ListedInputs], g.forms[AllInputs], g.verdict, g.notes, ui.Strut(0))
	g.body = ui.Frame(nil, nil, ui.Wide(300, g.ticks.Container), nil, ui.Frame(ui.Pad(0, ui.Margin, head), nil, nil, nil, g.table))
	g.Dialog = ui.NewDialog(d.Canvas, styled.Literal("Find contenders in "+g.theory().Title()), 1060, 620, g.body)
	g.OnEscape = g.searching.Stop
	g.Add(ui.NewAction("IPA symbols…", g.symbols))
	g.Add(ui.NewButton("Cancel", g.Escape))
	g.Add(ui.NewButton("Just keep the ticks", g.keepTicks))
	g.add = g.Add(ui.NewPrimary("", g.take))
	g.list.OnSubmitted, g.segments.OnSubmitted = g.take, g.take
	if scope == TheseInputs && !slices.ContainsFunc(g.set.Inputs, func(in *tableau.Input) bool { return in.Form != "" }) {
		scope = ListedInputs
	}
	g.Show(g.table)
	g.choose(scope)
}

// symbols offers the palette for the field that has the keyboard.
func (g *dialog) symbols() {
	field, ok := g.desk.Canvas.Focused().(*notation.Field)
	if !ok {
		field = g.ticks.inserted
	}
	notation.NewPalette(g.desk.Canvas, func() notation.Target { return field }, g.desk.Hint).ShowAll()
}

func (g *dialog) theory() ot.Theory { return g.set.Languages[g.language].Theory }

func (g *dialog) choose(scope Scope) {
	g.scope = scope
	g.scopes.Choose(int(scope))
	for i, form := range g.forms {
		ui.Show(form, i == int(scope))
	}
	g.search()
	g.desk.Canvas.Focus([]fyne.Focusable{g.table, g.list, g.segments}[scope])
}

// inputs returns the forms of the new inputs. Commas part them, or failing those spaces.
func (g *dialog) inputs() ([]string, error) {
	if g.scope == AllInputs {
		return generation.Inputs(items(g.segments.Text()), g.length.Chosen+1)
	}
	forms := items(g.list.Text())
	if text := tableau.Spelling(g.list.Text()); strings.Contains(text, ",") {
		forms = strings.Split(text, ",")
	}
	if len(forms) == 0 {
		return nil, errors.New("type or paste some inputs, and each gets a tableau")
	}
	for i, form := range forms {
		forms[i] = strings.TrimSpace(form)
	}
	return forms, nil
}

// ticked returns the set with the ticks. Those that the constraints suggest go on following the constraints.
func (g *dialog) ticked() (*tableau.Set, error) {
	settings, err := g.ticks.settings()
	if err != nil || settings.String() == g.set.Operations().String() && slices.Equal(settings.Inventory, g.set.Generator.Inventory) {
		return g.set, err
	}
	return g.set.Edit(func(d *tableau.Draft) { d.Generator = settings }), nil
}

func (g *dialog) search() {
	g.searching.Stop()
	g.found = nil
	set, err := g.ticked()
	from := 0
	if err == nil && g.scope != TheseInputs {
		var forms []string
		forms, err = g.inputs()
		set = set.Edit(func(d *tableau.Draft) { from = d.AddInputs(forms) })
	}
	if err != nil {
		g.show(ui.Sentence(err), "", nil, 0)
		return
	}
	g.searching.Run(g.desk.Background, func(ctx context.Context) {
		say := func(text styled.Text) { g.desk.Deliver(ctx, func() { g.show(text, "", nil, 0) }) }
		var done atomic.Int64
		finished := make(chan struct{})
		var watching sync.WaitGroup
		watching.Go(func() {
			for tick := time.Tick(200 * time.Millisecond); ; {
				select {
				case <-finished:
					return
				case <-tick:
					say("Searching: input " + styled.Integer(min(int(done.Load())+1, len(set.Inputs)-from)) + " of " + styled.Integer(len(set.Inputs)-from) + "…")
				}
			}
		})
		next, bound, err := set.Complete(ctx, g.theory(), from, len(set.Inputs), func(n int) { done.Store(int64(n)) })
		close(finished)
		if watching.Wait(); err != nil {
			say(ui.Sentence(err))
			return
		}
		g.desk.Deliver(ctx, func() { g.present(set, next, from, bound) })
	})
}

// row is a candidate that is new.
type row struct {
	input     *tableau.Input
	candidate *tableau.Candidate
	first     bool
}

func (g *dialog) present(before, next *tableau.Set, from int, bound string) {
	var rows []row
	inputs := 0
	for i, in := range next.Inputs[from:] {
		listed, start := map[tableau.ID]bool{}, len(rows)
		for _, c := range before.Inputs[from+i].Candidates {
			listed[c.ID] = true
		}
		for _, c := range in.Candidates {
			if !listed[c.ID] {
				rows = append(rows, row{in, c, len(rows) == start})
			}
		}
		inputs += min(len(rows)-start, 1)
	}
	verdict := ui.Bold(styled.Count(len(rows), "new candidate")) + ", for " + styled.Count(inputs, "input") + ", " + Reach(g.theory()) + "."
	if rows == nil && g.scope != TheseInputs {
		verdict = "The tableaux have these inputs already."
	} else if rows == nil {
		verdict = ui.Bold("Nothing is missing:") + " every candidate that " + Reach(g.theory()) + " is listed."
	}
	notes := styled.Literal(bound)
	if byHand := next.Unknowable(); len(byHand) > 0 {
		notes += " " + styled.List(next.Names(byHand), "and", 4) + styled.Agree(len(byHand), " is", " are") +
			" typed by hand, and played no part in the search. Other candidates may win there, and you must type the new ones’ marks."
	}
	g.found = next
	g.show(verdict, styled.Text(strings.TrimSpace(string(notes))), rows, inputs)
}

func (g *dialog) show(verdict, notes styled.Text, rows []row, inputs int) {
	g.verdict.SetText(verdict)
	g.notes.SetText(notes)
	ui.Show(g.notes, notes != "")
	var columns []report.Column
	order := slices.DeleteFunc(g.set.Languages[g.language].Ranking.Order(), func(k int) bool { return g.set.Constraints[k].Formal == "" })
	if rows != nil {
		columns = []report.Column{{Head: "Input"}, {Head: "Candidate"}}
		for _, name := range g.set.Names(order) {
			columns = append(columns, report.Column{Head: name})
		}
	}
	g.table.Stretch = rows != nil
	g.table.Set(columns, len(rows), func(i int) []styled.Text {
		cells := []styled.Text{"", rows[i].candidate.Form.With(styled.Serif)}
		if rows[i].first {
			cells[0] = styled.Input(rows[i].input.Form)
		}
		for _, k := range order {
			cells = append(cells, tableaux.Options{}.MarksText(g.theory(), rows[i].candidate.Marks[k], "", false, 0).With(styled.Bold))
		}
		return cells
	})
	if g.add.Label.SetText("Add " + styled.Count(len(rows), "candidate")); g.scope != TheseInputs {
		g.add.Label.SetText("Add " + styled.Count(inputs, "tableau"))
	}
	ui.Show(g.add, rows != nil)
	g.Complain(nil) // which lays the dialog out again
}

func (g *dialog) commit(label string, set *tableau.Set) {
	g.Escape()
	g.desk.History.Do(label, g.desk.With(g.document, set))
}

func (g *dialog) keepTicks() {
	set, err := g.ticked()
	if err == nil {
		_, err = set.Gen()
	}
	if g.Complain(err); err == nil {
		g.commit("Set the generator", set)
	}
}

func (g *dialog) take() {
	if g.found != nil && g.add.Visible() {
		g.commit("Add contenders", g.found)
	}
}
