package probabilistic

import (
	"fmt"
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

const (
	flooredNumber = "floored log likelihood"
	errorsNumber  = "errors"
)

var learn = analysis.Define(analysis.Description{
	Name: "learn", Title: "Learn gradually", Group: "Weights and learning", Reads: analysis.Tableaux,
	Theory: analysis.ChosenTheory, Manual: "probabilistic#learn-gradually", Random: true, Pace: steps / 8,
	Question: "What grammar does a learner reach by adjusting a little after each mistake?",
	Numbers:  []string{matchNumber, likelihoodNumber, flooredNumber, errorsNumber},
}, runLearn)

type learnSettings struct {
	Theory ot.Theory `name:"theory" label:"Theory" default:"stochastic-ot" choices:"stochastic-ot=Stochastic OT|noisy-hg=Noisy HG|maxent=MaxEnt" help:"Stochastic OT learns ranking values, and the others weights."`
	Update string    `name:"update" label:"Update" default:"boersma" choices:"boersma=Boersma’s|magri=Magri’s" when:"theory=stochastic-ot" help:"Boersma’s matches variation well; Magri’s is sure to find a ranking where one exists."`
	effort
	Plasticity     float64                `name:"plasticity" label:"First plasticity" default:"1" min:"1e-9" max:"1e6" help:"How far one mistake moves a constraint at the start."`
	LastPlasticity float64                `name:"last-plasticity" label:"Last plasticity" default:"0.0002" min:"1e-9" max:"1e6" help:"How far it moves one at the end; small steps let the values settle."`
	Values         analysis.PerConstraint `name:"initial-values" label:"Initial values" default:"100" min:"-1e6" max:"1e6" when:"theory=stochastic-ot" help:"Where the constraints start; exceptions follow, as in “100; faithfulness=0”."`
	Weights        analysis.PerConstraint `name:"initial-weights" label:"Initial weights" default:"0" min:"-1e6" max:"1e6" when:"theory=noisy-hg|maxent" help:"Where the constraints start; exceptions follow, as in “0; markedness=10”."`
	Noise          float64                `name:"noise" label:"Noise" default:"2" min:"0" max:"1e6" when:"theory=stochastic-ot|noisy-hg" help:"The standard deviation of the noise added to each constraint at each evaluation."`
	Stages         int                    `name:"stages" label:"Stages" default:"20" min:"1" max:"10000" rare:"" help:"Equal stretches of the run; from each to the next, plasticity changes by the same factor."`
	Rates          analysis.PerConstraint `name:"rates" label:"Relative plasticity" default:"1" min:"0" max:"1e6" rare:"" help:"Multiplies a constraint’s plasticity, as in “1; faithfulness=0.1”."`
	Gap            float64                `name:"gap" label:"Gap in fixed rankings" default:"20" min:"0" max:"1e6" rare:"" when:"theory=stochastic-ot" help:"How far a constraint stays above one that it is fixed to dominate."`
	WeightGap      float64                `name:"weight-gap" label:"Gap in fixed weights" default:"0" min:"0" max:"1e6" rare:"" when:"theory=noisy-hg|maxent" help:"How much more a constraint weighs than one that it is fixed to dominate."`
	Negative       bool                   `name:"negative" label:"Negative weights" rare:"" when:"theory=maxent" help:"Let a constraint reward its violations."`
	hearing
	Resample bool `name:"resample" label:"Parse with fresh noise" default:"true" rare:"" when:"theory=stochastic-ot|noisy-hg" help:"Guess hidden structure under new noise; reusing the noise that caused the mistake gets stuck more often."`
}

// effort is how long a learner trains, and how long it is tested.
type effort struct {
	Trials     int `name:"trials" label:"Data to hear" default:"1000000" min:"1" max:"1e12" help:"How many data a gradual learner hears in all, drawn by their frequencies."`
	TestTrials int `name:"test-trials" label:"Test trials (0 = automatic)" default:"0" min:"0" max:"1e9" rare:"" help:"How often each input is evaluated with noise to estimate probabilities; 0 suits the size of the data."`
}

// testTrials keeps the default test quick, however many different tableaux there are.
func (s study) testTrials(e effort) int {
	if e.TestTrials > 0 {
		return e.TestTrials
	}
	pooled, _ := s.data.Pool()
	return 1000 * min(max(640/len(pooled.Tableaux), 1), 100)
}

// LearnResult is the JSON of learn.
type LearnResult struct {
	Theory      ot.Theory `json:"theory"`
	Constraints []string  `json:"constraints"`
	// Values are ranking values or weights.
	Values    []float64   `json:"values"`
	Predicted [][]float64 `json:"predicted"`
	// Errors counts the data on which the learner would have said something else.
	Errors int `json:"errors"`
	Measures
}

// Measures say in JSON how well a grammar fits.
type Measures struct {
	Match float64 `json:"match"`
	// Pooled counts inputs with the same violations as one.
	Pooled float64 `json:"pooled_match"`
	// LogLikelihood is null if any form is Impossible.
	LogLikelihood *float64 `json:"log_likelihood"`
	// Floored counts every probability as at least 0.00001.
	Floored float64 `json:"floored_log_likelihood"`
	// Impossible lists the attested forms whose predicted probability is 0.
	Impossible []Form `json:"impossible"`
}

func (f *fit) measured() Measures {
	return Measures{f.Match, f.Pooled, finite(f.LogLikelihood), f.Floored, f.impossible()}
}

func runLearn(job *analysis.Job, settings learnSettings) (*analysis.Result, error) {
	s, err := begin(job, settings.hearing)
	if err != nil {
		return nil, err
	}
	training, err := s.training(settings)
	if err != nil {
		return nil, err
	}
	l, err := s.watch(training)
	if err != nil {
		return nil, err
	}
	settings.TestTrials = s.testTrials(settings.effort)
	f, err := s.assess(s.Context, l.Grammar(), settings.TestTrials)
	if err != nil {
		return nil, err
	}
	comparison, listing := f.blocks()
	result := &analysis.Result{
		Data:     LearnResult{settings.Theory, s.PlainNames(indices.UpTo(s.data.Constraints())), l.Values(), f.predicted, l.Errors, f.measured()},
		Grammars: found(f.grammar), Listing: listing,
		Numbers: map[string]float64{matchNumber: f.Match, flooredNumber: f.Floored, errorsNumber: float64(l.Errors)},
	}
	lead := styled.Sprintf("After hearing %s, the %s learner %s", data(l.Heard), settings.Theory.Title(), f.verdict())
	if f.Impossible == nil {
		result.Numbers[likelihoodNumber] = f.LogLikelihood
	} else {
		lead += "; it cannot produce " + styled.Integer(len(f.Impossible)) + " of the attested forms"
	}
	result.Report.Add(report.Lead(lead+"."), l.plot(), l.table(math.MaxInt), report.Table{
		Caption: "The fit", Columns: report.Heads(0, "Match", "Log likelihood", "Errors while learning"),
		Rows: [][]styled.Text{{styled.Percent(f.Match), styled.Fixed(f.LogLikelihood, 3), styled.Integer(l.Errors)}},
	})
	result.Report.Add(f.onImpossible(settings.TestTrials)...)
	result.Report.Add(f.advice(settings)...)
	result.Report.Add(comparison...)
	if settings.Theory.Noisy() {
		result.Report.Add(sampledNote(settings.TestTrials))
	}
	result.Report.Add(matchNote)
	return result, nil
}

func sampledNote(trials int) report.Note {
	return report.Note("Probabilities under noise are estimated from " + styled.Count(trials, "test trial") + " of each input.")
}

// training turns the settings into a learner's.
func (s study) training(settings learnSettings) (t learning.Settings, err error) {
	t = learning.Settings{
		Theory: settings.Theory, Magri: settings.Update == "magri" && settings.Theory == ot.StochasticOT,
		Schedule: learning.Schedule{Trials: settings.Trials, Stages: settings.Stages, First: settings.Plasticity, Last: settings.LastPlasticity},
		Noise:    settings.Noise, Gap: settings.WeightGap, Negative: settings.Negative, Resample: settings.Resample, Seed: s.Seed,
	}
	if t.Rates, err = s.numbersFor("Relative plasticity", settings.Rates); err != nil {
		return t, err
	}
	if t.Theory.Weighted() {
		t.Initial, err = s.numbersFor("Initial weights", settings.Weights)
		return t, err
	}
	if err := s.NeedWholeMarks(); err != nil {
		return t, fmt.Errorf("%w; use whole numbers, or choose Noisy HG or MaxEnt", err)
	}
	t.Gap = settings.Gap
	t.Initial, err = s.numbersFor("Initial values", settings.Values)
	return t, err
}

// onImpossible names the attested forms that the grammar never produces, and says why.
func (f *fit) onImpossible(trials int) []report.Block {
	if f.Impossible == nil {
		return nil
	}
	table := report.Table{Caption: "Attested forms with predicted probability 0", Columns: append(report.Heads(2, "Input", "Output", "Frequency"), report.Column{Head: "Why"})}
	const most = 20
	if len(f.Impossible) > most {
		table.Caption += styled.Sprintf(" (the first %d of %s)", most, styled.Integer(len(f.Impossible)))
	}
	for _, form := range f.Impossible[:min(len(f.Impossible), most)] {
		t := f.data.Tableaux[form.Tableau]
		why := "it won none of " + styled.Count(trials, "test trial")
		if f.grammar.Theory == ot.MaxEnt {
			why = "its probability is too small to compute"
		} else if f.bounded(t, form.Overt) {
			why = "a rival harmonically bounds it, so it can never win"
		}
		table.Rows = append(table.Rows, []styled.Text{f.Input(form.Tableau), f.heard(form.Tableau, form.Overt), styled.Amount(t.Heard()[form.Overt]), why})
	}
	return []report.Block{table, report.Paragraphf("That is why the log likelihood is −∞. With every probability counted as at least %s, it would be %s.",
		styled.Number(learning.Floor, 9), styled.Fixed(f.Floored, 3))}
}

// bounded reports whether each parse of a form has a rival that bounds it.
func (s study) bounded(t ot.Tableau, overt int) bool {
	front, err := ranking.Unbounded(s.Context, t)
	return err == nil && !slices.ContainsFunc(t.Candidates, func(c ot.Candidate) bool {
		return c.Overt == overt && slices.ContainsFunc(front, func(i int) bool { return slices.Equal(t.Candidates[i].Marks, c.Marks) })
	})
}

// advice says what was done with hidden structure, and what to try after a poor fit.
func (f *fit) advice(settings learnSettings) (blocks []report.Block) {
	poor := f.Pooled < 0.95
	if f.data.Hidden() {
		text := "Some forms have hidden structure. The learner gave each the structure that its grammar preferred at the time (Robust Interpretive Parsing)."
		if poor {
			text += " A wrong guess can lead it astray for good, so repeat the run with other seeds."
		}
		blocks = append(blocks, report.Paragraph(text))
	}
	if poor && settings.Theory == ot.StochasticOT && settings.Update != "magri" && !slices.ContainsFunc(f.groups.Tableaux, varies) {
		blocks = append(blocks, report.Paragraph("Boersma’s update can fail even where a ranking exists. These data have no variation, so try Magri’s."))
	}
	return blocks
}

func varies(t ot.Tableau) bool { return t.Total() > 0 && slices.Max(t.Heard()) < t.Total() }

func data(n int) styled.Text {
	if n == 1 {
		return "1 datum"
	}
	return styled.Integer(n) + " data"
}
