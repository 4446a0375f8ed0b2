// Package sentences is the editor of a sentence corpus: the spreadsheet, with
// ways to sample it, split it and try out its test patterns.
package sentences

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

type editor struct {
	desk *desk.Desk
	id   tableau.ID
	// pattern is the row of the test patterns that is in hand, or −1.
	pattern    int
	card       *ui.Card
	preview    *ui.Text
	previewing ui.Latest
}

// New returns the editor of a corpus.
func New(d *desk.Desk, id tableau.ID) desk.View {
	e := &editor{desk: d, id: id, pattern: -1, preview: ui.Prose("")}
	e.card = ui.NewCard("This pattern", e.preview)
	return sheet.New(d, id, sheet.Extras{
		Tools: []fyne.CanvasObject{ui.NewButton("Split…", e.split), ui.NewMenuButton("Sample", e.grammars), ui.NewButton("Count words", e.countWords)},
		Cards: []*ui.Card{e.card},
		Menu: func() []*fyne.MenuItem {
			return []*fyne.MenuItem{fyne.NewMenuItem("Split into training and test…", e.split), ui.Submenu("Sample from a grammar", e.grammars()...)}
		},
		OnSelect: func(s sheet.Selection) {
			if e.pattern = -1; s.Table == corpus.Patterns.Name && len(s.Rows) > 0 {
				e.pattern = s.Rows[0]
			}
			e.showPattern(d.Document(id))
		},
		OnUpdate: e.showPattern,
		OnClose:  e.previewing.Stop,
	})
}

func (e *editor) countWords() { e.desk.Analyse("count-words") }

func (e *editor) showPattern(d *document.Document) {
	e.previewing.Stop()
	if ui.Show(e.card, e.pattern >= 0); e.pattern < 0 {
		return
	}
	library, row := catalogue.Library(e.desk.History.Current()), e.pattern
	e.previewing.Run(e.desk.Background, func(ctx context.Context) {
		text := corpus.Preview(ctx, library, d, row)
		e.desk.Deliver(ctx, func() {
			e.preview.SetText(text)
			ui.Reflow(e.card)
		})
	})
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
			items = append(items, fyne.NewMenuItem("From “"+d.Name+"”…", func() { e.sample(d.Name) }))
		}
	}
	if items == nil {
		items = append(items, &fyne.MenuItem{Label: "First add a grammar, with “Add data”", Disabled: true})
	}
	return items
}

func (e *editor) sample(grammar string) {
	const most = 1_000_000
	library := catalogue.Library(e.desk.Settle())
	title := styled.Text("How many sentences?")
	if e.desk.Document(e.id).Table(corpus.Sentences.Name).Len() > 0 {
		title = "How many, in place of these sentences?"
	}
	ui.AskName(e.desk.Canvas, title, "5000", func(text string) error {
		n, err := strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(text))
		if err != nil || n < 1 || n > most {
			return errors.New("give a whole number from 1 to a million")
		}
		e.desk.Task("Drawing sentences", func(ctx context.Context) func() {
			drawn, err := corpus.Sample(ctx, library, analysis.Ref(grammar), n, rand.Uint64())
			if err != nil {
				return func() { ui.Tell(e.desk.Canvas, "Nothing was drawn", ui.Sentence(err)) }
			}
			return func() {
				e.desk.EditDocument(e.id, "Sample", func(d *document.Document) *document.Document { return corpus.WithSentences(d, drawn) })
			}
		})
		return nil
	})
}
