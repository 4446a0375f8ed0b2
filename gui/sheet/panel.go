package sheet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// panel says what a document holds, what is wrong with it, and what can be done with it.
type panel struct {
	*container.Scroll
	editor            *Editor
	sentence, credit  *ui.Text
	blocks            *ui.Inset
	problems, options *ui.Card
	// showOption has, for each option, what puts its value in its control.
	showOption []func(*document.Document)
	// checked is what the summary was last asked for.
	checked  []*document.Document
	checking ui.Latest
}

func newPanel(e *Editor) *panel {
	p := &panel{editor: e, sentence: ui.Prose(""), credit: ui.Hint("").Sized(12), blocks: ui.NewInset(), problems: ui.NewCard("To mend"), options: ui.NewCard("Options")}
	p.problems.SetEdge(ui.Alert)
	p.problems.Set()
	var controls, uses []fyne.CanvasObject
	for _, o := range e.kind.Options {
		controls = append(controls, ui.Column(2, ui.Labelled(styled.Literal(o.Label), p.control(o)), ui.Hint(styled.Literal(o.Help)).Sized(12)))
	}
	p.options.Set(controls...)
	for _, a := range catalogue.All() {
		if a.Reads == e.kind.Kind {
			uses = append(uses, ui.NewLink(styled.Text(a.Title), func() { e.desk.Analyse(a.Name) }))
		}
	}
	analyses := ui.NewCard("Analyse it")
	analyses.Set(uses...)
	about := ui.NewCard(e.kind.Title, p.sentence, ui.Hint(styled.Literal(e.kind.About)), p.credit)
	p.blocks.Hide()
	p.Scroll = ui.SidePanel(slices.Concat([]*ui.Card{p.problems, about}, e.extras.Cards, []*ui.Card{p.options, analyses})...)
	about.Body.Add(p.blocks)
	return p
}

func (p *panel) control(o analysis.Option) fyne.CanvasObject {
	d, id := p.editor.desk, p.editor.id
	set := func(value string) {
		d.Settle()
		d.History.DoMerging(fmt.Sprint(id, o.Key), "Change option", d.WithDocument(id, func(doc *document.Document) *document.Document { return doc.WithOption(o.Key, value) }))
	}
	if o.Choices == nil && catalogue.Library(nil).Kind(document.Kind(o.Key)) == nil {
		entry := ui.NewEntry("")
		entry.PlaceHolder = o.Blank
		p.showOption = append(p.showOption, func(doc *document.Document) {
			if entry.OnChanged = nil; entry.Text != doc.Options[o.Key] {
				entry.SetText(doc.Options[o.Key])
			}
			entry.OnChanged = set
		})
		return entry
	}
	choices := func() []analysis.Choice {
		if o.Choices != nil {
			return o.Choices
		}
		return catalogue.DocumentChoices(d.History.Current(), cmp.Or(o.Blank, "None"), document.Kind(o.Key))
	}
	button, show := d.Chooser(choices, set)
	p.showOption = append(p.showOption, func(doc *document.Document) { show(doc.Options[o.Key]) })
	return button
}

func (p *panel) update(d *document.Document) {
	e, now := p.editor, p.editor.desk.History.Current()
	for _, show := range p.showOption {
		show(d)
	}
	bundle, bundled := e.kind.Bundle(d)
	p.credit.SetText(styled.Literal(bundle.Credit + " Your first change makes it your own copy."))
	ui.Show(p.credit, bundled)
	ui.Show(p.sentence, p.sentence.Text != "")
	p.blocks.Refresh()
	ui.Reflow(p.Content)
	read := catalogue.Reads(now, project.Analysis{Document: e.id})
	if e.kind.Check == nil || slices.Equal(read, p.checked) || e.table != nil && e.table.buffer != nil {
		return
	}
	p.checked = read
	p.checking.Run(e.desk.Background, func(ctx context.Context) {
		summary := e.kind.Check(ctx, catalogue.Library(now), d)
		e.desk.Deliver(ctx, func() { p.show(summary) })
	})
}

func (p *panel) show(s analysis.Summary) {
	const listed = 4
	e := p.editor
	p.sentence.SetText(s.Sentence)
	ui.Show(p.sentence, s.Sentence != "")
	p.blocks.Set(s.Blocks...)
	var findings []fyne.CanvasObject
	for _, problem := range s.Problems[:min(len(s.Problems), listed)] {
		text := ui.Sentence(errors.New(problem.Cause))
		if place := problem.Place(); place != "" {
			text = ui.Bold(ui.Sentence(errors.New(place))) + " " + text
		}
		findings = append(findings, ui.NewFinding(text, func() { e.Select(problem.Table, problem.Row, problem.Column) }))
	}
	if len(s.Problems) > listed {
		findings = append(findings, ui.Hint("There are more."))
	}
	p.problems.Set(findings...)
	for _, t := range e.tables {
		t.problems = map[cell]string{}
		for _, problem := range s.Problems {
			if problem.Table == t.sheet.Name {
				t.problems[cell{problem.Row, problem.Column}], t.problems[cell{problem.Row, -1}] = problem.Cause, problem.Cause
			}
		}
		t.port.Redraw()
	}
	ui.Reflow(p.Content)
	p.Refresh()
}
