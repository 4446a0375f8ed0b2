package corpus

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/sentences/recurrent"
	"harmonium/engine/styled"
)

const errorNumber = "error"

var elman = analysis.Define(analysis.Description{
	Name: "elman", Title: "Watch a recurrent network learn", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "badiiguuu",
	Question: "As Elman’s network learns to predict what comes next, where does it stay unsure?",
	Random:   true, Pace: 25, Numbers: []string{errorNumber},
}, runElman)

type watchSettings struct {
	elmanSettings
	reading
}

// ElmanResult is the JSON of elman. Errors are root-mean-square, or with softmax outputs the mean surprisal in bits.
type ElmanResult struct {
	Passes []float64 `json:"passes"`
	Curve  []float64 `json:"curve"`
	// Error is over all predictions after training, First over those of first words, and Later over the rest.
	Error float64 `json:"error"`
	First float64 `json:"first"`
	Later float64 `json:"later"`
	// ByPosition and ByWord go by the word that was to be predicted.
	ByPosition []float64          `json:"by_position"`
	ByWord     map[string]float64 `json:"by_word"`
}

// profile is a network's errors on a text, sorted in several ways.
type profile struct {
	*learner
	*content
	all, later         recurrent.Errors
	byPosition, byWord []recurrent.Errors
	// opening has the first steps of the text.
	opening []recurrent.Step
}

func runElman(job *analysis.Job, settings watchSettings) (*analysis.Result, error) {
	const sentencesLive = 200
	s, err := begin(job, studyKey{reading: settings.reading})
	if err != nil {
		return nil, err
	}
	text, whose := s.training, styled.Text("training")
	if s.test != nil {
		text, whose = s.narrowed(s.test), "test"
	}
	l, err := s.trainer(job).learn(settings.elmanSettings, func(l *learner) []report.Block {
		// Reading fails only when the run is stopped, and then its snapshot is not shown.
		p, _ := s.profile(job, l, text[:min(len(text), sentencesLive)])
		return p.blocks(job)
	})
	if err != nil {
		return nil, err
	}
	p, err := s.profile(job, l, text)
	if err != nil {
		return nil, err
	}
	data := ElmanResult{l.passes, l.errors, l.measure(p.all), l.measure(p.byPosition[0]), l.measure(p.later), p.measures(p.byPosition), map[string]float64{}}
	for w, e := range p.byWord {
		if e.Count > 0 {
			data.ByWord[s.vocabulary.Spellings[w]] = l.measure(e)
		}
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{errorNumber: data.Error}}
	about := styled.Text("The error is the root of the mean squared difference between the output units and the item that came.")
	if l.Softmax {
		about = "Surprisal is −log₂ of the probability that the network gave to the item that came."
	}
	result.Report.Add(p.blocks(job)...)
	result.Report.Add(report.Note(about + " The curve is measured while learning; the rest afterwards, on the " + whose + " sentences."))
	result.Report.Add(s.notes()...)
	return result, nil
}

func (s *study) profile(job *analysis.Job, l *learner, text []sentences.Sentence) (*profile, error) {
	const openingSteps, positions = 42, 12
	p := &profile{learner: l, content: s.content, byPosition: make([]recurrent.Errors, 1), byWord: make([]recurrent.Errors, s.vocabulary.Len())}
	return p, l.Read(job.Context, text, func(step recurrent.Step) {
		p.all.Add(step.Errors)
		p.byWord[step.Word].Add(step.Errors)
		if step.Place > 0 {
			p.later.Add(step.Errors)
		}
		if step.Place == len(p.byPosition) && step.Place < positions {
			p.byPosition = append(p.byPosition, recurrent.Errors{})
		}
		if step.Place < positions {
			p.byPosition[step.Place].Add(step.Errors)
		}
		if len(p.opening) < openingSteps {
			p.opening = append(p.opening, step)
		}
	})
}

func (p *profile) measures(errors []recurrent.Errors) []float64 {
	values := make([]float64, len(errors))
	for i, e := range errors {
		values[i] = p.measure(e)
	}
	return values
}

func (p *profile) blocks(job *analysis.Job) []report.Block {
	byPosition := report.Plot{Caption: "By position in the row", YLabel: p.measureName(),
		Series: []report.Series{{Kind: report.Bars, X: report.Places(len(p.byPosition)), Y: p.measures(p.byPosition)}}}
	for i := range p.byPosition {
		byPosition.Categories = append(byPosition.Categories, styled.Integer(i+1))
	}
	line, firsts := report.Series{X: report.Places(len(p.opening))}, report.Series{Name: "first in its row", Kind: report.Points}
	along := report.Plot{Caption: "Along the text", YLabel: p.measureName()}
	for i, step := range p.opening {
		if line.Y, along.Categories = append(line.Y, p.measure(step.Errors)), append(along.Categories, p.name(step.Word)); step.Place == 0 {
			firsts.Add(float64(i), line.Y[i])
		}
	}
	along.Series = []report.Series{line, firsts}
	return []report.Block{p.lead(), report.Buttons{analysis.Reseed(job, "Start from other weights")}, report.Panels{
		{Blocks: []report.Block{p.curve()}, Hint: "a pass is one reading"},
		{Blocks: []report.Block{byPosition}},
		{Blocks: []report.Block{along}, Hint: "how badly each item was predicted", Wide: true},
	}}
}

func (p *profile) lead() report.Lead {
	values, passes := p.measures(p.byPosition), 0
	if n := len(p.passes); n > 0 {
		passes = int(p.passes[n-1])
	}
	noun := styled.Text("error")
	if p.Softmax {
		noun = "surprisal"
	}
	least, most := slices.Min(values), slices.Max(values)
	if most-least < 0.02*most || least == most {
		return report.Lead(styled.Sprintf("After %s %s, the network predicts no position better than the others (%s %s).",
			styled.Integer(passes), styled.Agree(passes, "pass", "passes"), noun, styled.Fixed(most, 2)))
	}
	return report.Lead(styled.Sprintf("After %s %s, the network predicts position %d best (%s %s) and position %d worst (%s).",
		styled.Integer(passes), styled.Agree(passes, "pass", "passes"),
		slices.Index(values, least)+1, noun, styled.Fixed(least, 2), slices.Index(values, most)+1, styled.Fixed(most, 2)))
}
