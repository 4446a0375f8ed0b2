package studio

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/ot/typology"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// inspector is the panel that says what the tableaux mean. All of it is worked
// out in the background, the quickest first.
type inspector struct {
	studio *Studio
	panel  *container.Scroll

	works, requires, remarks, typology *ui.Card
	faults, offer                      *ui.Card
	sentence                           *ui.Text
	fixButton, whyButton               *ui.Button
	buttons, findings                  *fyne.Container
	diagram                            *diagram
	rivals                             *rivals

	// set and language are what the panel was last asked to describe.
	set      *tableau.Set
	language int
	verdict  verdict
	// hopeless says that no ranking fits the data.
	hopeless bool
	// declined has the constraints whose definitions from the library were turned down.
	declined map[tableau.ID]bool

	judging, studying ui.Latest
}

// remedy is how a theory's grammar is mended: by the analysis named, or by ranking.Fix.
type remedy struct {
	question, label, analysis string
	settings                  map[string]string
}

var remedies = map[ot.Theory]remedy{
	ot.OT:           {"Does this ranking work?", "Fix the ranking", "", nil},
	ot.HG:           {"Do these weights work?", "Fix the weights", "weigh", nil},
	ot.MaxEnt:       {"Do these weights work?", "Fit the weights", "maxent", nil},
	ot.StochasticOT: {"Do these values work?", "Learn the values", "learn", map[string]string{"theory": string(ot.StochasticOT)}},
	ot.NoisyHG:      {"Do these weights work?", "Learn the weights", "learn", map[string]string{"theory": string(ot.NoisyHG)}},
}

func newInspector(s *Studio) *inspector {
	in := &inspector{studio: s, sentence: ui.Prose(""), requires: ui.NewCard("What the data require"), remarks: ui.NewCard("Worth knowing"), typology: ui.NewCard("Typology")}
	in.fixButton = ui.NewPrimary("", in.fix)
	in.whyButton = ui.NewButton("Show why", func() { in.show(in.verdict.wrong) })
	in.buttons = ui.Row(5, in.fixButton, in.whyButton)
	in.works = ui.NewCard(remedies[ot.OT].question, in.sentence, in.buttons)
	in.diagram, in.declined = newDiagram(in), map[tableau.ID]bool{}
	in.faults, in.offer = ui.NewCard("Not counted"), ui.NewCard("No need to count")
	in.rivals = newRivals(in)
	in.faults.SetEdge(ui.Alert)
	for _, o := range []fyne.CanvasObject{in.buttons, in.faults.Container, in.offer.Container, in.requires.Container, in.remarks.Container, in.typology.Container} {
		o.Hide()
	}
	in.findings = ui.Column(14)
	in.arrange(false)
	in.panel = ui.SidePanel(in.faults, &ui.Card{Container: in.findings})
	return in
}

// arrange puts what is wrong first, and what is only offered last.
func (in *inspector) arrange(threatened bool) {
	second, third := in.requires.Container, in.rivals.Container
	if threatened {
		second, third = third, second
	}
	in.findings.Objects = []fyne.CanvasObject{in.works.Container, second, third, in.remarks.Container, in.offer.Container, in.typology.Container}
}

func (in *inspector) stop() {
	in.judging.Stop()
	in.studying.Stop()
	in.rivals.searching.Stop()
}

func (in *inspector) show(pairs []ot.Pair) { in.studio.active.Highlight(pairs, true) }

func (in *inspector) update(set *tableau.Set, language int) {
	old, d := in.set, in.studio.desk
	sameLanguage := old != nil && language == in.language
	if sameLanguage && set == old {
		in.diagram.redraw()
		return
	}
	if sameLanguage && d.Pending != nil && set.Size() > old.Size() {
		return // a new row has nothing in it yet
	}
	if d.Pending != nil && in.studio.active.Unreadable() {
		return // a symbol may be half typed
	}
	in.set, in.language = set, language
	in.judging.Run(d.Background, func(ctx context.Context) {
		v, places := judge(ctx, set, language), uncounted(set)
		d.Deliver(ctx, func() {
			in.verdict = v
			in.showFaults(set, places)
			ui.Show(in.findings, !in.faults.Visible()) // they would rest on cells that are empty
			in.showOffer(set)
			in.showVerdict()
			in.diagram.redraw()
		})
	})
	in.rivals.update(set, language)
	if sameLanguage && slices.Equal(old.Inputs, set.Inputs) && slices.Equal(old.Constraints, set.Constraints) &&
		slices.Equal(old.Fixed, set.Fixed) && old.Languages[language].Theory == set.Languages[language].Theory {
		return
	}
	in.studying.Run(d.Background, func(ctx context.Context) {
		// On big data, wait for a pause in the typing rather than start over at every key.
		if old != nil && set.Size() > 1000 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(150 * time.Millisecond):
			}
		}
		in.study(ctx, set, language)
	})
}

func (in *inspector) showVerdict() {
	v := in.verdict
	text, hopeless := v.text, in.hopeless && v.theory == ot.OT
	if hopeless && v.fixable {
		text += "\nNo ranking can give all the winners."
	}
	threatened := in.rivals.warning.Load() && len(v.wrong) == 0
	if threatened {
		text += "\nBut that is only among the candidates that you listed."
	}
	if len(in.set.Languages) > 1 {
		text = styled.Literal(in.set.Languages[in.language].Name) + " · " + text
	}
	in.works.SetCaption(remedies[v.theory].question)
	in.sentence.SetText(text)
	in.fixButton.Label.SetText(styled.Text(remedies[v.theory].label))
	ui.Show(in.fixButton, v.fixable && !hopeless || v.theory.Probabilistic() && v.observed)
	ui.Show(in.whyButton, len(v.wrong) > 0)
	ui.Show(in.buttons, in.fixButton.Visible() || in.whyButton.Visible())
	switch {
	case len(v.wrong) > 0 || v.fixable:
		in.works.SetEdge(ui.Alert)
	case v.judged > 0 && !threatened:
		in.works.SetEdge(ui.Good)
	default:
		in.works.SetEdge("")
	}
	ui.Reflow(in.panel.Content)
}

// The count beside the tableaux gives up at these limits; the analysis goes further.
const (
	countLimit = 20_000
	countTime  = 3 * time.Second
)

// study works out what depends on the data and not on the grammar.
func (in *inspector) study(ctx context.Context, set *tableau.Set, language int) {
	d, data, theory := in.studio.desk, set.Data(language), set.Languages[language].Theory
	if set.Uncounted() != nil {
		return
	}
	diagnosis, err := ranking.Diagnose(ctx, data)
	if err != nil {
		d.Deliver(ctx, func() {
			in.hopeless = false
			in.requires.Set(ui.Prose(ui.Sentence(err)))
			in.remarks.Set()
			in.typology.Set()
			in.showVerdict()
		})
		return
	}
	d.Deliver(ctx, func() {
		in.hopeless = !diagnosis.Consistent
		in.showRequirements(set, data, diagnosis, theory)
		in.showVerdict()
	})
	found, err := remarksOn(ctx, set, data, diagnosis, theory)
	if err != nil {
		return
	}
	d.Deliver(ctx, func() { in.showRemarks(found) })
	limited, cancel := context.WithTimeout(ctx, countTime)
	defer cancel()
	n, complete, err := typology.Count(limited, data, countLimit)
	d.Deliver(ctx, func() {
		noun := styled.Text("language")
		if theory != ot.OT {
			noun = "OT language"
		}
		count := "These tableaux allow " + ui.Bold(styled.Count(n, noun)) + "."
		switch {
		case set.IsBlank():
			in.typology.Set()
			return
		case err != nil:
			count = "These tableaux are too big to count their languages as you type."
		case !complete:
			count = "These tableaux allow " + ui.Bold("over "+styled.Count(n, noun)) + "."
		}
		in.typology.Set(ui.Column(0, ui.Prose(count), ui.NewLink("Browse…", func() { d.Analyse("typology") })))
		ui.Reflow(in.panel.Content)
	})
}

// fix gives the language a grammar of its theory that fits its winners.
func (in *inspector) fix() {
	s, d := in.studio, in.studio.desk
	p, history := d.Settle(), d.History
	set, language := s.set(), s.language()
	position, r := s.active.Options.Language, remedies[language.Theory]
	d.Task(r.label+"…", func(ctx context.Context) func() {
		var found *ot.Grammar
		why := styled.Text("No ranking was found that gives all the intended winners. The panel on the right says why.")
		if r.analysis == "" {
			if fixed, ok := ranking.Fix(set.Data(position), language.Ranking); ok {
				found = &ot.Grammar{Theory: ot.OT, Ranking: fixed}
			}
		} else if result, err := catalogue.Run(ctx, p, catalogue.NewAnalysis(r.analysis, s.document, language.ID, r.settings), nil); err != nil {
			why = ui.Sentence(err)
		} else if why = result.Report.Lead(); len(result.Grammars) > 0 {
			found = &result.Grammars[0].Grammar
		}
		return func() {
			if d.History != history {
				return // the project was closed
			}
			switch now, _ := d.Settle().FindTableaux(s.document); {
			case now.Set != set:
				d.Say("The tableaux changed meanwhile, so their grammar is as you left it.")
			case found == nil:
				ui.Tell(d.Canvas, "The grammar is unchanged", why)
			case found.Theory == ot.OT && slices.EqualFunc(found.Ranking, language.Ranking, slices.Equal):
				d.Say("Reranking would change nothing that matters, so the ranking is as it was.")
			default:
				d.Edit(s.document, r.label, func(draft *tableau.Draft) { draft.Apply(position, *found) })
				s.active.Highlight(nil, false)
			}
		}
	})
}
