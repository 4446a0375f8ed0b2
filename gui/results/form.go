package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// form is the settings form, built from the analysis's description.
type form struct {
	view             *View
	settings, repeat *ui.Card
	rows             []*row
	data             *fyne.Container
	more             *ui.Button
	expanded         bool
	// terse folds the lines of help away, as at first beside a lesson's step, which needs the room.
	terse   bool
	helps   []*ui.Text
	explain *ui.Button
	// prompt is the first of the boxes above the report, if there is one.
	prompt *notation.Field
}

// row is one setting's control.
type row struct {
	*fyne.Container
	// get reads the setting, and show puts a value in the control.
	get  func(project.Analysis) string
	show func(string)
	// visible may be nil.
	visible func(project.Analysis) bool
	// value is what the control was last given, or gave.
	value string
	fresh bool
}

// setting describes where a value is kept and how it is checked.
type setting struct {
	analysis.Field
	get   func(project.Analysis) string
	put   func(*project.Analysis, string)
	check func(string) error
}

func newForm(v *View, prompts *fyne.Container) *form {
	f := &form{view: v, data: ui.Column(7), terse: len(v.desk.History.Current().Steps) > 0}
	f.settings = ui.NewCard("Settings", f.data)
	for _, field := range v.analysis.Fields {
		card := f.settings
		if field.Prompt {
			card = &ui.Card{Body: prompts}
		}
		r := f.add(card, setting{Field: field, check: field.Check,
			get: func(a project.Analysis) string { return field.Value(a.Settings) },
			put: func(a *project.Analysis, value string) { a.Set(field.Name, value) }})
		changed := false // a rare setting stays in sight when it is typed back to its default
		r.visible = func(a project.Analysis) bool {
			changed = changed || field.Value(a.Settings) != field.Default
			if field.Prompt && catalogue.Sweeps(v.analysis, a) && field.Value(a.Settings) == "" {
				return false // a sweep shows no answer to it
			}
			return v.analysis.Matters(field, a.Settings) && a.Sweep != field.Name && (!field.Rare || f.expanded || changed)
		}
	}
	if v.analysis.Random {
		f.add(f.settings, seedSetting()).visible = func(a project.Analysis) bool { return f.expanded || a.Seed != analysis.DefaultSeed }
	}
	toggle := func(flag *bool) *ui.Button {
		return ui.NewAction("", func() {
			*flag = !*flag
			f.update(v.current(), v.desk.Set(v.current().Document))
		})
	}
	f.more, f.explain = toggle(&f.expanded), toggle(&f.terse)
	f.settings.Body.Add(ui.Row(0, f.more, layout.NewSpacer(), f.explain))
	ui.Show(f.explain, len(f.helps) > 0)
	ui.Show(f.more, v.analysis.Random || slices.ContainsFunc(v.analysis.Fields, func(f analysis.Field) bool { return f.Rare }))
	f.addRepeat()
	return f
}

func (f *form) change(key string, change func(*project.Analysis)) {
	d, saved := f.view.desk, f.view.current()
	change(&saved)
	if key != "" {
		key = fmt.Sprint(saved.ID, key)
	}
	d.History.DoMerging(key, "Change setting", d.Settle().WithAnalysis(saved))
}

func (f *form) add(card *ui.Card, s setting) *row {
	r := &row{get: s.get, fresh: true}
	problem := ui.Prose("").Sized(13).In(ui.Alert)
	problem.Hide()
	take := func(value string) {
		if r.fresh || value == r.value && !problem.Visible() {
			return
		}
		err := s.check(value)
		if ui.Show(problem, err != nil); err != nil {
			problem.SetText(ui.Sentence(err))
			ui.Reflow(f.view.side.Content)
			return
		}
		r.value = value
		f.change(s.Name, func(a *project.Analysis) { s.put(a, value) })
	}
	control, show := f.control(s, take)
	r.show = func(value string) {
		problem.Hide()
		show(value)
	}
	help := ui.Hint(styled.Text(s.Help)).Sized(12)
	if r.Container = ui.Column(2, control, problem, help); !s.Prompt {
		f.helps = append(f.helps, help)
	}
	f.rows = append(f.rows, r)
	card.Body.Add(r.Container)
	return r
}

// beside puts a control to the right of its label.
func beside(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return ui.Frame(nil, nil, nil, control, ui.Prose(styled.Text(label)))
}

func (f *form) control(s setting, take func(string)) (fyne.CanvasObject, func(string)) {
	label := styled.Text(s.Label)
	switch {
	case s.Prompt:
		return f.promptControl(s, take)
	case s.Type == analysis.DocumentField:
		return f.documentControl(s, take)
	case s.Type == analysis.ChoicesField:
		return ticksControl(s, take)
	case s.Type == analysis.OrderField:
		return orderControl(s, take)
	case s.Type == analysis.BoolField:
		check := ui.NewCheck("", false, func(on bool) { take(strconv.FormatBool(on)) })
		return beside(s.Label, check), func(value string) {
			on, _ := strconv.ParseBool(value)
			check.SetChecked(on)
		}
	case s.Type == analysis.ChoiceField:
		labels := make([]string, len(s.Choices))
		for i, c := range s.Choices {
			labels[i] = c.Label
		}
		choice := ui.NewChoice(labels, 0, func(i int) { take(s.Choices[i].Value) })
		placed, widest := fyne.CanvasObject(ui.Labelled(label, choice.Button)), 0.0
		for _, text := range labels {
			widest = max(widest, typeset.Estimate(styled.Literal(text+" ▾"), figure.ProseSize)+26)
		}
		if widest+typeset.Estimate(label, figure.ProseSize)+8 < ui.CardRoom {
			placed = beside(s.Label, ui.Wide(float32(max(widest, 100)), choice.Button))
		}
		return placed, func(value string) {
			choice.Choose(slices.IndexFunc(s.Choices, func(c analysis.Choice) bool { return c.Value == value }))
		}
	case s.Slider:
		slider, number := widget.NewSlider(s.Min, s.Max), ui.Label("")
		if s.Type != analysis.IntField {
			slider.Step = 0.05
		}
		slider.OnChanged = func(x float64) {
			number.SetText(ui.Bold(styled.Number(x, 2)))
			take(strconv.FormatFloat(x, 'g', 6, 64))
		}
		return ui.Column(0, beside(s.Label, ui.Wide(50, number)), ui.Slider(slider)), func(value string) {
			slider.Value, _ = tableau.ParseNumber(value)
			slider.Refresh()
			number.SetText(ui.Bold(styled.Number(slider.Value, 2)))
		}
	}
	entry := ui.NewEntry("")
	entry.OnChanged = take
	box := ui.Wheeled(entry, func(e *fyne.ScrollEvent) { f.view.side.Scrolled(e) })
	var each *ui.Button
	switch s.Type {
	case analysis.IntField, analysis.FloatField:
		return beside(s.Label, ui.Wide(100, box)), entry.SetText
	case analysis.PerConstraintField:
		each = ui.NewAction("Per constraint…", func() { f.askPerConstraint(s.Field, entry) })
	case analysis.ConstraintsField:
		each = ui.NewAction("Choose…", func() { f.askConstraints(s.Field, entry) })
	default:
		return ui.Labelled(label, box), entry.SetText
	}
	return ui.Column(2, beside(s.Label, each), box), entry.SetText
}

func (f *form) update(saved project.Analysis, set *tableau.Set) {
	rows := false
	for _, r := range f.rows {
		if value := r.get(saved); r.fresh || value != strings.TrimSpace(r.value) {
			r.fresh = true // so that showing the value is not taken for a change
			r.show(value)
			r.value, r.fresh = value, false
		}
		ui.Show(r.Container, r.visible == nil || r.visible(saved))
		rows = rows || slices.Contains(f.settings.Body.Objects, fyne.CanvasObject(r.Container))
	}
	f.more.Label.SetText(map[bool]styled.Text{false: "More settings…", true: "Fewer settings"}[f.expanded])
	f.explain.Label.SetText(map[bool]styled.Text{false: "Hide help", true: "Explain these"}[f.terse])
	for _, help := range f.helps {
		ui.Show(help, !f.terse)
	}
	f.updateData(saved, set)
	ui.Show(f.settings.Container, rows || f.data.Visible())
	ui.Reflow(f.view.side.Content)
}

// updateData offers a choice of document and of language, where there is one.
func (f *form) updateData(saved project.Analysis, set *tableau.Set) {
	p := f.view.desk.History.Current()
	var objects []fyne.CanvasObject
	offer := func(label styled.Text, names []string, chosen int, choose func(a *project.Analysis, i int)) {
		if len(names) > 1 {
			choice := ui.NewChoice(names, chosen, func(i int) { f.change(label.String(), func(a *project.Analysis) { choose(a, i) }) })
			objects = append(objects, ui.Labelled(label, choice.Button))
		}
	}
	var documents, languages []string
	shown := p.Shown()
	for _, t := range shown {
		documents = append(documents, t.Name)
	}
	if at := slices.IndexFunc(shown, func(t project.Tableaux) bool { return t.ID == saved.Document }); at >= 0 {
		for _, l := range set.Languages {
			languages = append(languages, l.Name)
		}
		offer("Tableaux", documents, at, func(a *project.Analysis, i int) { a.Document, a.Language = shown[i].ID, 0 })
		offer("Language", languages, shown[at].Language(saved.Language), func(a *project.Analysis, i int) { a.Language = set.Languages[i].ID })
	}
	if fitting := p.DocumentsOf(f.view.analysis.Reads); len(fitting) > 0 {
		var names []string
		for _, d := range fitting {
			names = append(names, d.Name)
		}
		offer(styled.Literal(catalogue.Library(p).Kind(f.view.analysis.Reads).Title), names, slices.Index(fitting, p.FindDocument(saved.Document)),
			func(a *project.Analysis, i int) { a.Document = fitting[i].ID })
	}
	ui.Fill(f.data, objects...)
	ui.Show(f.data, objects != nil)
}
