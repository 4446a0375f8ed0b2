package constraints

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// definition shows a formal definition three ways: as a sentence, as notation and as menus.
type definition struct {
	editor *Editor
	scroll *container.Scroll

	body, actions     *fyne.Container
	sentence, mistake *ui.Text
	empty             *ui.Text
	notation          *notation.Field
	builder           *builder
	// drafts has definitions that are not yet in force, by constraint.
	drafts map[tableau.ID]string
}

func newDefinition(e *Editor, prose *notation.Field) *definition {
	f := &definition{
		editor: e, sentence: ui.Prose("").Sized(16), mistake: ui.Prose("").In(ui.Alert), actions: ui.Flow(5), drafts: map[tableau.ID]string{},
		notation: notation.Prompted("such as *[-son, +voice] in coda"), empty: ui.Hint("There are no constraints yet. Add some from the library, or your own."),
	}
	f.builder = &builder{Container: ui.Column(6), canvas: e.desk.Canvas, home: f.notation, changed: func(formal string) { f.change(formal, false) }}
	f.notation.OnChanged = func(text styled.Text) { f.change(strings.TrimSpace(text.String()), true) }
	f.notation.OnSubmitted = func() {
		e.desk.Settle()
		f.apply()
	}
	f.body = ui.Column(8, container.NewStack(ui.Strut(48), f.sentence), f.actions, ui.Beside("Notation", labelWidth, ui.Column(4, f.notation, f.mistake)),
		f.builder.Container, ui.Beside("In your words", labelWidth, prose))
	f.scroll = container.NewVScroll(ui.Pad(12, ui.Margin, ui.Column(0, f.body, f.empty)))
	return f
}

// waits reports whether a change to constraint k must be applied by the user:
// it would replace typed marks, or take too long to follow the typing.
func (f *definition) waits(k int) bool {
	p, size := f.editor.desk.History.Committed(), 0
	own, _ := p.FindTableaux(f.editor.Document)
	return slices.ContainsFunc(p.Tableaux, func(t project.Tableaux) bool {
		if t.ConstraintSet != own.ConstraintSet {
			return false
		}
		size += t.Set.Size()
		return size > desk.LiveCandidates || t.Set.Constraints[k].Formal == "" && t.Set.Violated(k)
	})
}

func (f *definition) change(formal string, typed bool) {
	e, k := f.editor, f.editor.table.Chosen
	define := func(d *tableau.Draft, k int) { d.Define(k, formal) }
	switch {
	case k < 0:
	case f.waits(k):
		f.drafts[e.shown.Constraints[k].ID] = formal
		f.show(k)
	case typed:
		e.preview(f.notation, "notation", define)
	default:
		e.edit("Change definition", define)
	}
}

// apply puts the chosen constraint's draft in force.
func (f *definition) apply() {
	e, k := f.editor, f.editor.table.Chosen
	if k < 0 {
		return
	}
	if formal, ok := f.drafts[e.shown.Constraints[k].ID]; ok && !f.mistake.Visible() {
		Attach(e.desk, e.Document, func(d *tableau.Draft) { d.Define(k, formal) })
	}
}

func (f *definition) show(k int) {
	ui.Show(f.empty, k < 0)
	if ui.Show(f.body, k >= 0); k < 0 {
		return
	}
	set := f.editor.shown
	c := set.Constraints[k]
	formal, drafted := f.drafts[c.ID]
	if drafted = drafted && formal != c.Formal && f.waits(k); !drafted {
		formal = c.Formal
		delete(f.drafts, c.ID)
	}
	if strings.TrimSpace(f.notation.Text().String()) != formal {
		f.notation.SetText(styled.Literal(formal))
	}
	alone := &tableau.Set{Constraints: []tableau.Constraint{{Formal: formal}}, Features: set.Features}
	rule, err := alone.Compiled(0)
	f.point(err)
	f.builder.show(set, formal)
	f.sentence.SetText(sentence(set, k, rule, err))
	ui.Fill(f.actions, f.offers(k, drafted, err == nil)...)
	ui.Show(f.actions, len(f.actions.Objects) > 0)
	input, candidate := example(set, c, rule)
	f.editor.trial.try(set, rule, input, candidate)
	ui.Reflow(f.scroll.Content)
	f.scroll.Refresh()
}

func sentence(set *tableau.Set, k int, rule *constraint.Constraint, err error) styled.Text {
	name := ui.Bold(set.Name(k))
	if name == "" {
		name = "This constraint"
	}
	switch {
	case err != nil:
		return name + " cannot be counted until its notation is mended."
	case rule == nil:
		return name + " has marks that you type. Define it, and its column fills itself."
	}
	return name + ": " + styled.Literal(rule.Sentence())
}

// point marks a mistake in the notation, and says how to cure it.
func (f *definition) point(err error) {
	var spans []constraint.Span
	if ui.Show(f.mistake, err != nil); err != nil {
		f.mistake.SetText(ui.Sentence(err))
	}
	if at, ok := errors.AsType[*constraint.Error](err); ok {
		text := f.notation.Text().String()
		indent := len(text) - len(strings.TrimLeft(text, " "))
		spans = append(spans, constraint.Span{Start: at.Start + indent, End: at.End + indent})
	}
	f.notation.Mark(spans...)
}

// offers returns the buttons that say what can be done next.
func (f *definition) offers(k int, drafted, sound bool) []fyne.CanvasObject {
	e := f.editor
	c := e.shown.Constraints[k]
	adopt := func(entry constraint.Entry) { Attach(e.desk, e.Document, func(d *tableau.Draft) { d.Adopt(k, entry) }) }
	if drafted {
		discard := ui.NewButton("Discard", func() { delete(f.drafts, c.ID); f.show(k) })
		if !sound {
			return []fyne.CanvasObject{discard}
		}
		return []fyne.CanvasObject{ui.NewPrimary("Count the column this way", f.apply), discard, ui.Label("The column has not changed yet.").Sized(13).In(ui.Muted)}
	}
	if c.Formal != "" {
		return nil
	}
	choose := ui.NewButton("Choose a definition from the library…", func() {
		openLibrary(e.desk, e.Document, "Use", "Cancel", func(l *library, entry constraint.Entry) { l.Close(); adopt(entry) })
	})
	if entry, ok := e.shown.Offer(k); ok {
		return []fyne.CanvasObject{ui.NewPrimary("Use the library’s "+styled.Name(styled.Literal(entry.Name)), func() { adopt(entry) }), choose}
	}
	return []fyne.CanvasObject{choose}
}

// example returns forms to try a constraint on: a candidate of the tableaux that violates it, or else the library's.
func example(set *tableau.Set, c tableau.Constraint, rule *constraint.Constraint) (input, candidate styled.Text) {
	const enough = 20
	for _, in := range set.Inputs[:min(len(set.Inputs), enough)] {
		for _, own := range in.Candidates[:min(len(in.Candidates), enough)] {
			if candidate == "" {
				input, candidate = in.Form, own.Form
			}
			if rule == nil {
				return input, candidate
			}
			if found, _ := set.Violations(rule, in.Form, own.Form); found != nil && own.Form != "" {
				return in.Form, own.Form
			}
		}
	}
	if entry, ok := constraint.Lookup(c.Name.String()); ok && rule != nil && set.Features == nil {
		return styled.Literal(entry.Input), styled.Literal(entry.Output)
	}
	return input, candidate
}
