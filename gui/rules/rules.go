// Package rules is the editor of a context-free grammar: its rules with their
// mistakes marked, its sample sentences, and the trees of a typed sentence.
package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/sampling"
	"harmonium/engine/document"
	"harmonium/engine/grammar"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/sentences"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

const (
	// sentenceOption keeps the sentence that is being tried with the grammar.
	sentenceOption = "sentence"
	mostTrees      = 8
	mostExamples   = 6
	mostListed     = 3
	// pause ends a burst of typing, which is one undo step.
	pause = 1500 * time.Millisecond
)

type editor struct {
	desk *desk.Desk
	id   tableau.ID

	area           *area
	findings, left *fyne.Container
	sentence       *notation.Field
	trees          *ui.ReportView
	examples       *ui.Card

	// asked is what the panes were last worked out for.
	asked    question
	seed     uint64
	blocks   []report.Block
	lastEdit time.Time
	reading  ui.Latest
}

type question struct {
	rules, sentence string
	seed            uint64
}

// New returns the editor of a grammar.
func New(d *desk.Desk, id tableau.ID) desk.View {
	e := &editor{
		desk: d, id: id, seed: analysis.DefaultSeed, findings: ui.Column(2), examples: ui.NewCard("Sample sentences"),
		sentence: notation.Prompted("Type a sentence to see its trees"), trees: ui.NewReportView(d.Background),
	}
	e.area = newArea(func(text string) {
		e.edit("Edit the rules", func(doc *document.Document) *document.Document { return doc.WithText(text) })
	}, e.explain)
	e.sentence.OnChanged = func(text styled.Text) { e.try(text.String()) }
	e.left = ui.Frame(nil, ui.Pad(4, 0, e.findings), nil, nil, ui.Framed(e.area))
	split := container.NewHSplit(ui.Pad(0, ui.Margin/2, e.left), ui.Frame(ui.Pad(0, ui.Margin/2, e.sentence), nil, nil, nil, e.trees))
	return sheet.New(d, id, sheet.Extras{
		Main: ui.Pad(0, ui.Margin/2, split), MainTitle: "Rules", MainFocus: e.area, Cards: []*ui.Card{e.examples},
		Tools: []fyne.CanvasObject{ui.NewButton("Sample a corpus…", e.sampleCorpus)},
		Menu: func() []*fyne.MenuItem {
			return []*fyne.MenuItem{
				ui.Command("Edit the rules", ui.Ctrl, fyne.Key1, func() { ui.Focus(e.area) }),
				ui.Command("Try a sentence", ui.Ctrl, fyne.Key2, func() { ui.Focus(e.sentence) }),
				ui.Command("Go to the next mistake", ui.Ctrl, fyne.KeyG, e.nextProblem),
				ui.Command("Other sample sentences", ui.Ctrl, fyne.KeyR, e.resample),
				fyne.NewMenuItem("Sample a corpus…", e.sampleCorpus),
			}
		},
		OnUpdate: e.update, OnClose: e.reading.Stop,
		Report: func(*document.Document) []report.Block { return e.blocks },
	})
}

func (e *editor) edit(label string, change func(*document.Document) *document.Document) {
	if e.desk.Settle(); time.Since(e.lastEdit) > pause {
		e.desk.History.EndMerge()
	}
	e.lastEdit = time.Now()
	e.desk.History.DoMerging(fmt.Sprint(e.id, label), label, e.desk.WithDocument(e.id, change))
}

func (e *editor) try(sentence string) {
	e.edit("Try a sentence", func(d *document.Document) *document.Document { return d.WithOption(sentenceOption, sentence) })
}

func (e *editor) resample() {
	e.seed++
	e.update(e.desk.Document(e.id))
}

func (e *editor) update(d *document.Document) {
	q := question{d.Text, d.Options[sentenceOption], e.seed}
	e.area.show(q.rules, e.desk.Zoom)
	e.sentence.SetText(styled.Literal(q.sentence))
	if q == e.asked {
		e.trees.Set(e.blocks, e.desk.Zoom)
		return
	}
	e.asked = q
	e.reading.Run(e.desk.Background, func(ctx context.Context) {
		g := grammar.Read(q.rules)
		e.desk.Deliver(ctx, func() { e.showProblems(g.Problems) })
		var examples []string
		if g.Err() == nil {
			examples = grammars.Examples(g, q.seed, mostExamples)
		}
		e.desk.Deliver(ctx, func() { e.showExamples(examples) })
		blocks := treesOf(ctx, g, q.sentence)
		e.desk.Deliver(ctx, func() {
			e.blocks = blocks
			e.trees.Set(blocks, e.desk.Zoom)
		})
	})
}

// treesOf goes by the rules that can be read, so that the trees stay while a rule is half typed.
func treesOf(ctx context.Context, g *grammar.Grammar, sentence string) []report.Block {
	if len(g.Rules) == 0 {
		return []report.Block{report.Note("Write a rule on the left, and then try a sentence here.")}
	}
	if strings.TrimSpace(sentence) == "" {
		return []report.Block{report.Note("Type a sentence above, or click one of the sample sentences.")}
	}
	_, blocks, err := grammars.Trees(ctx, g, sentence, mostTrees)
	if err != nil {
		return []report.Block{report.Paragraph(ui.Sentence(err))}
	}
	blocks[0] = report.Paragraph(blocks[0].(report.Lead))
	if g.Err() != nil {
		blocks = append(blocks, report.Note("The grammar has a mistake, so this may change once that is mended."))
	}
	return blocks
}

func message(p grammar.Problem) styled.Text {
	return ui.Bold(styled.Sprintf("Line %d:", p.Line)) + " " + styled.Literal(p.Message) + "."
}

func (e *editor) showProblems(problems []grammar.Problem) {
	if strings.TrimSpace(e.area.text()) == "" {
		problems = nil
	}
	var findings []fyne.CanvasObject
	only := func(fatal bool) []grammar.Problem {
		return slices.DeleteFunc(slices.Clone(problems), func(p grammar.Problem) bool { return p.Fatal != fatal })
	}
	for _, p := range append(only(true), only(false)...)[:min(len(problems), mostListed)] {
		findings = append(findings, ui.NewFinding(sign(p)+" "+message(p), func() { e.goTo(p) }))
	}
	if more := len(problems) - mostListed; more > 0 {
		findings = append(findings, ui.NewLink(styled.Sprintf("%s more: go to the next", styled.Integer(more)), e.nextProblem))
	} else if problems == nil {
		findings = append(findings, ui.Hint("Write rules as NP -> Det N | 'Kim', or with probabilities as NP -> Det N [0.7] | 'Kim' [0.3]."))
	}
	e.area.mark(problems)
	ui.Fill(e.findings, findings...)
	ui.Reflow(e.left)
	e.explain()
}

func (e *editor) goTo(p grammar.Problem) {
	ui.Focus(e.area)
	e.area.goTo(e.area.find(p.Place))
}

func (e *editor) nextProblem() {
	problems := e.area.problems
	if problems == nil {
		e.desk.Say("The grammar has no mistakes.")
		return
	}
	here, _ := e.area.span()
	line, column := here.line+1, e.area.column(here)
	next := slices.IndexFunc(problems, func(p grammar.Problem) bool { return cmp.Or(p.Line-line, p.Column-column) > 0 })
	e.goTo(problems[max(next, 0)])
}

// explain gives the mistake before the caret, or else the first of its line.
func (e *editor) explain() {
	if !e.area.focused {
		return
	}
	caret := e.area.caret
	text, column := styled.Sprintf("Line %d", caret.line+1), e.area.column(caret)
	if problems := e.area.problemsOn(caret.line); len(problems) > 0 {
		after := sort.Search(len(problems), func(i int) bool { return problems[i].Column >= column })
		text = message(problems[max(after-1, 0)])
	}
	e.desk.Say(text)
}

func (e *editor) showExamples(examples []string) {
	if examples == nil {
		e.examples.Set(ui.Hint("Sentences appear here once the rules have no mistakes."))
		return
	}
	list := ui.Column(5)
	for _, sentence := range examples {
		list.Add(ui.NewFinding(grammars.Shown(sentence), func() { e.try(sentence) }))
	}
	e.examples.Set(list, ui.Hint("Click one to see its tree."), ui.NewLink("Other sentences", e.resample))
}

func (e *editor) sampleCorpus() {
	e.desk.Settle()
	d := e.desk.Document(e.id)
	// Each further corpus is a new sample, so that one can be a test for another.
	seed := analysis.DefaultSeed + uint64(len(e.desk.History.Current().DocumentsOf(document.Sentences)))
	sentences.AskSample(e.desk, "How many sentences?", "1000", d, seed, func(sample []string) { e.desk.Offer(sampling.Keep(d, sample)) })
}
