package transfer

import (
	"context"
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// Tableaux is tableaux as the screen shows them, with the inputs From up to To in hand.
type Tableaux struct {
	Name     string
	Set      *tableau.Set
	Options  tableaux.Options
	From, To int
}

// row is an input, or one of its candidates.
type row struct{ input, candidate int }

const wholeInput = -1

// excerpt is the part of some tableaux that goes into a paper.
type excerpt struct {
	Tableaux
	caption styled.Text
	inputs  []bool
	// hidden has the candidates, and without the constraints, that are left out.
	hidden  map[row]bool
	without map[int]bool
}

func newExcerpt(t Tableaux) *excerpt {
	x := &excerpt{Tableaux: t, inputs: make([]bool, len(t.Set.Inputs)), hidden: map[row]bool{}, without: map[int]bool{}}
	for i := t.From; i < t.To; i++ {
		x.inputs[i] = true
	}
	return x
}

func kept(n int, left func(int) bool) []int {
	shown := []int{}
	for i := range n {
		if !left(i) {
			shown = append(shown, i)
		}
	}
	return shown
}

// source returns the excerpt as it is now.
func (x *excerpt) source() Source {
	set, o, caption, inputs, hidden := x.Set, x.Options, x.caption, slices.Clone(x.inputs), maps.Clone(x.hidden)
	o.Constraints = kept(len(set.Constraints), func(k int) bool { return x.without[k] })
	return func(ctx context.Context) report.Report {
		var r report.Report
		o, caption := o, caption
		for i, in := range set.Inputs {
			if inputs[i] && ctx.Err() == nil {
				o.Candidates = kept(len(in.Candidates), func(j int) bool { return hidden[row{i, j}] })
				t := tableaux.Build(set, i, o)
				t.Caption, caption = caption, ""
				r.Add(t)
			}
		}
		return r
	}
}

// CopyItems returns the menu that copies the tableaux in hand.
func CopyItems(d *desk.Desk, current func() Tableaux) []*fyne.MenuItem {
	return slices.Concat(
		[]*fyne.MenuItem{{Label: "The tableau at the cursor, or those selected", Disabled: true}},
		copyItems(d, func() Source { return newExcerpt(current()).source() }),
		[]*fyne.MenuItem{fyne.NewMenuItemSeparator(), fyne.NewMenuItem("Choose what to show, or save a file…", func() { ExportTableaux(d, current()) })})
}

func tick(on bool) styled.Text { return map[bool]styled.Text{true: "☑  ", false: "☐  "}[on] }

// ExportTableaux asks which part of the tableaux to export, and how.
func ExportTableaux(d *desk.Desk, t Tableaux) {
	const few = 12
	if t.To-t.From == 1 && len(t.Set.Inputs) <= few {
		t.From, t.To = 0, len(t.Set.Inputs)
	}
	x, list, caption := newExcerpt(t), ui.NewTable(), notation.NewField("")
	var e *exporter
	var tabs ui.Segments
	var rows []row
	order, tab := t.Set.Languages[t.Options.Language].Ranking.Order(), 0
	fill := func() {
		tabs.Choose(tab)
		if tab == 1 {
			list.Set([]report.Column{{Head: "Click to show or hide"}}, len(order), func(i int) []styled.Text {
				return []styled.Text{tick(!x.without[order[i]]) + t.Set.Name(order[i])}
			})
			return
		}
		rows = x.rows()
		list.Set([]report.Column{{Head: "Click to show or hide"}}, len(rows), func(i int) []styled.Text { return []styled.Text{x.label(rows[i])} })
	}
	changed := func() { fill(); e.updatePreview() }
	list.OnPressed = func(i int) {
		switch {
		case tab == 1:
			x.without[order[i]] = !x.without[order[i]]
		case rows[i].candidate == wholeInput:
			x.inputs[rows[i].input] = !x.inputs[rows[i].input]
		default:
			x.hidden[rows[i]] = !x.hidden[rows[i]]
		}
		changed()
	}
	all := func(label styled.Text, on bool) *ui.Button {
		return ui.NewAction(label, func() {
			if tab == 0 {
				x.inputs, x.hidden = slices.Repeat([]bool{on}, len(x.inputs)), map[row]bool{}
			} else {
				for _, k := range order {
					x.without[k] = !on
				}
			}
			changed()
		})
	}
	tabs = ui.NewSegments(func(i int) { tab, list.Chosen = i, -1; fill() }, "Rows", "Constraints")
	caption.OnChanged = func(text styled.Text) { x.caption = text; e.updatePreview() }
	more := ui.Frame(ui.Pad(8, 0, ui.Column(10, ui.Labelled("Caption or example number", caption), ui.Flow(6, tabs.Container, all("All", true), all("None", false)))),
		nil, nil, nil, ui.Framed(list))
	e = newExporter(d, t.Name, "", more, x.source)
	fill()
	e.show()
	list.Choose(t.From)
}

// rows lists every input, and the candidates of those that are shown.
func (x *excerpt) rows() []row {
	var rows []row
	for i, in := range x.Set.Inputs {
		rows = append(rows, row{i, wholeInput})
		for j := 0; x.inputs[i] && j < len(in.Candidates); j++ {
			rows = append(rows, row{i, j})
		}
	}
	return rows
}

func (x *excerpt) label(r row) styled.Text {
	in := x.Set.Inputs[r.input]
	if r.candidate == wholeInput {
		return tick(x.inputs[r.input]) + styled.Input(in.Form)
	}
	return "        " + tick(!x.hidden[r]) + in.Candidates[r.candidate].Form.With(styled.Serif)
}
