// Package sentences is the editor of a sentence corpus: the spreadsheet, with
// ways to sample it, split it and try out its test patterns.
package sentences

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/sampling"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

type editor struct {
	desk       *desk.Desk
	id         tableau.ID
	selection  sheet.Selection
	card       *ui.Card
	preview    *ui.Text
	previewing ui.Latest
	side       fyne.CanvasObject
}

// New returns the editor of a corpus.
func New(d *desk.Desk, id tableau.ID) desk.View {
	e := &editor{desk: d, id: id, preview: ui.Prose("")}
	e.card = ui.NewCard("This row", e.preview)
	e.card.Hide()
	view := sheet.New(d, id, sheet.Extras{
		Tools: []fyne.CanvasObject{ui.NewButton("Split…", e.split), ui.NewMenuButton("Sample", e.grammars), ui.NewButton("Count words", e.countWords)},
		Cards: []*ui.Card{e.card},
		Menu: func() []*fyne.MenuItem {
			return []*fyne.MenuItem{fyne.NewMenuItem("Split into training and test…", e.split), ui.Submenu("Sample from a grammar", e.grammars()...)}
		},
		OnSelect: func(s sheet.Selection) {
			e.selection = s
			e.showRow(d.Document(id))
		},
		OnUpdate: e.showRow,
		OnClose:  e.previewing.Stop,
	})
	_, e.side = view.Parts()
	return view
}

func (e *editor) countWords() { e.desk.Analyse("count-words") }

// showRow says what a pattern stands for, or spells out a cell that is too long for its column.
func (e *editor) showRow(d *document.Document) {
	const fitting, most = 60, 1000
	e.previewing.Stop()
	row := -1
	if len(e.selection.Rows) > 0 {
		row = e.selection.Rows[0]
	}
	if row >= 0 && e.selection.Table == corpus.Patterns.Name {
		library := catalogue.Library(e.desk.History.Current())
		e.previewing.Run(e.desk.Background, func(ctx context.Context) {
			text := corpus.Preview(ctx, library, d, row)
			e.desk.Deliver(ctx, func() { e.say(text) })
		})
		return
	}
	switch cell := []rune(d.Table(e.selection.Table).Cell(row, e.selection.Left)); {
	case len(cell) > most:
		e.say(styled.Literal(string(cell[:most])) + "…")
	case len(cell) > fitting:
		e.say(styled.Literal(string(cell)))
	default:
		e.say("")
	}
}

func (e *editor) say(text styled.Text) {
	if text != e.preview.Text {
		e.preview.SetText(text)
		ui.Show(e.card.Container, text != "")
		e.side.Refresh()
	}
}

func (e *editor) split() {
	e.desk.Settle()
	if e.desk.Document(e.id).Table(corpus.Sentences.Name).Len() == 0 {
		e.desk.Say("There are no sentences to split yet. Type, paste or sample some.")
		return
	}
	ui.AskName(e.desk.Canvas, "Per cent to set aside for testing", "10", func(text string) error {
		percent, err := tableau.ParseNumber(strings.TrimRight(text, "% "))
		if err != nil || percent < 0 || percent > 100 {
			return errors.New("give a percentage from 0 to 100")
		}
		e.desk.EditDocument(e.id, "Split", func(d *document.Document) *document.Document { return corpus.Split(d, percent/100, rand.Uint64()) })
		e.desk.Say("A random " + styled.Percent(percent/100) + " of the sentences are now for testing, and the rest for training.")
		return nil
	})
}

// grammars offers each grammar of the project to sample from.
func (e *editor) grammars() (items []*fyne.MenuItem) {
	for _, d := range e.desk.History.Current().Documents {
		if d.Kind == document.Grammar {
			items = append(items, fyne.NewMenuItem("From “"+d.Name+"”…", func() { e.sample(d) }))
		}
	}
	if items == nil {
		items = append(items, &fyne.MenuItem{Label: "First add a grammar, with “Add data”", Disabled: true})
	}
	return items
}

func (e *editor) sample(grammar *document.Document) {
	e.desk.Settle()
	title := styled.Text("How many sentences?")
	if e.desk.Document(e.id).Table(corpus.Sentences.Name).Len() > 0 {
		title = "How many, in place of these sentences?"
	}
	AskSample(e.desk, title, "5000", grammar, rand.Uint64(), func(sample []string) {
		e.desk.EditDocument(e.id, "Sample", func(d *document.Document) *document.Document { return corpus.WithSample(d, grammar, sample) })
	})
}

// AskSample asks how many sentences to draw from a grammar, and draws them in the background.
func AskSample(d *desk.Desk, title styled.Text, usual string, grammar *document.Document, seed uint64, take func(sample []string)) {
	ui.AskName(d.Canvas, title, usual, func(text string) error {
		n, err := tableau.ParseNumber(strings.NewReplacer(",", "", " ", "").Replace(text))
		if err != nil || n < 1 || n > sampling.Most || n != math.Trunc(n) {
			return errors.New("give a whole number from 1 to " + styled.Integer(sampling.Most).String())
		}
		d.Task("Sampling sentences", func(ctx context.Context) func() {
			sample, err := corpus.Sample(ctx, grammar, int(n), seed)
			if err != nil {
				return func() { ui.Tell(d.Canvas, "No corpus was sampled", ui.Sentence(err)) }
			}
			return func() { take(sample) }
		})
		return nil
	})
}
