package probabilistic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
	"harmonium/engine/ot/maxent"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var compare = analysis.Define(analysis.Description{
	Name: "compare", Title: "Compare theories", Group: "Weights and learning", Reads: analysis.Tableaux,
	Theory: ot.MaxEnt, Manual: "probabilistic#compare-theories", Random: true,
	Question: "Which theory fits these data best, with these constraints?",
	Measure:  "match",
	Numbers:  []string{"MaxEnt match", "Noisy HG match", "Stochastic OT match", "Harmonic Grammar match", "OT match"},
}, runCompare)

type compareSettings struct {
	effort
	hearing
}

// CompareResult is the JSON of compare.
type CompareResult struct {
	Constraints []string    `json:"constraints"`
	Theories    []TheoryFit `json:"theories"`
	// Worst lists the inputs that the theories fit worst, the very worst first.
	Worst []string `json:"worst"`
}

// TheoryFit is how one theory fits, in JSON. One that cannot use the data has only a Reason.
type TheoryFit struct {
	Theory ot.Theory `json:"theory"`
	Reason string    `json:"reason,omitempty"`
	// Ranking lists OT's constraints from the top down. The other theories have ranking values or weights.
	Ranking   []string    `json:"ranking,omitempty"`
	Values    []float64   `json:"values,omitempty"`
	Predicted [][]float64 `json:"predicted,omitempty"`
	*Measures
}

// entry is one theory's part in a comparison.
type entry struct {
	// fit is nil if the theory cannot use the data, for some reason.
	*fit
	reason error
	method styled.Text
}

type comparison struct {
	study
	effort  effort
	entries map[ot.Theory]*entry
}

// mostToWeigh bounds a search that solves a linear program for each input.
const mostToWeigh = 100

func runCompare(job *analysis.Job, settings compareSettings) (*analysis.Result, error) {
	s, err := begin(job, settings.hearing)
	if err != nil {
		return nil, err
	}
	settings.TestTrials = s.testTrials(settings.effort)
	c := comparison{s, settings.effort, map[ot.Theory]*entry{}}
	fractions := s.NeedWholeMarks()
	for _, theory := range ot.Theories {
		if c.entries[theory] = new(entry); !theory.Weighted() {
			c.entries[theory].reason = fractions
		}
	}
	if s.data.Constraints() > mostToWeigh {
		c.entries[ot.HG].reason = fmt.Errorf("the search for its closest weights takes at most %d constraints", mostToWeigh)
	}
	// The probabilistic grammars come first, since they guide the search for the others.
	first := []ot.Theory{ot.NoisyHG, ot.StochasticOT, ot.MaxEnt}
	if err := s.inParallel("probabilistic theory", len(first), func(ctx context.Context, i int) error { return c.enter(ctx, first[i]) }); err != nil {
		return nil, err
	}
	for _, theory := range []ot.Theory{ot.OT, ot.HG} {
		if err := s.step(-1, "searching in "+theory.Title()); err != nil {
			return nil, err
		}
		if err := c.enter(s.Context, theory); err != nil {
			return nil, err
		}
	}
	return c.result(), nil
}

func (c comparison) enter(ctx context.Context, theory ot.Theory) (err error) {
	e := c.entries[theory]
	switch {
	case e.reason != nil:
	case theory == ot.MaxEnt:
		e.method = "fitted"
		e.fit, err = c.maximise(ctx)
	case theory.Noisy():
		e.fit, e.method, err = c.learn(ctx, theory)
	default:
		e.fit, e.method, err = c.closest(ctx, theory)
	}
	if errors.Is(err, weighting.ErrPrecision) || errors.Is(err, maxent.ErrTooManyConstraints) {
		e.reason, err = err, nil
	}
	return err
}

func (c comparison) maximise(ctx context.Context) (*fit, error) {
	defaults, err := analysis.Defaults[maxEntSettings]()
	if err != nil {
		return nil, err
	}
	settings, err := c.fitting(defaults)
	if err != nil {
		return nil, err
	}
	m, err := maxent.Fit(ctx, c.data, settings)
	if err != nil {
		return nil, err
	}
	return c.assess(ctx, ot.Grammar{Theory: ot.MaxEnt, Weights: m.Weights}, 0)
}

// learn keeps the best of a few learners, so that a theory is not blamed for
// an update that stalls, or for an unlucky guess at hidden structure.
func (c comparison) learn(ctx context.Context, theory ot.Theory) (best *fit, method styled.Text, err error) {
	settings, err := analysis.Defaults[learnSettings]()
	if err != nil {
		return nil, "", err
	}
	settings.Theory, settings.effort = theory, c.effort
	training, err := c.training(settings)
	if err != nil {
		return nil, "", err
	}
	learners := 1
	if theory == ot.StochasticOT {
		learners = 2
	}
	if c.data.Hidden() {
		learners = 4
	}
	for i := 0; i < learners && (best == nil || best.Pooled < 0.995); i++ {
		training.Magri = theory == ot.StochasticOT && i%2 == 1
		l, err := learning.NewLearner(ctx, c.data, training)
		if err != nil {
			return nil, "", err
		}
		if err := l.LearnUntil(ctx, c.effort.Trials); err != nil {
			return nil, "", err
		}
		f, err := c.assess(ctx, l.Grammar(), c.effort.TestTrials)
		if err != nil {
			return nil, "", err
		}
		if best == nil || f.Floored > best.Floored+slight*c.data.Total() {
			if best, method = f, "learned"; training.Magri {
				method = "learned, with Magri’s update"
			}
		}
		training.Seed = c.TaskSeed(i)
	}
	return best, method, nil
}

func (c comparison) closest(ctx context.Context, theory ot.Theory) (*fit, styled.Text, error) {
	// OT guides Harmonic Grammar, which can do all that it does.
	guiding := []ot.Theory{ot.StochasticOT, ot.MaxEnt}
	if theory == ot.HG {
		guiding = []ot.Theory{ot.MaxEnt, ot.NoisyHG, ot.OT}
	}
	var guides [][][]float64
	for _, guide := range guiding {
		if f := c.entries[guide].fit; f != nil {
			guides = append(guides, f.predicted)
		}
	}
	g, proven, err := learning.Closest(ctx, c.data, theory, guides...)
	if err != nil {
		return nil, "", err
	}
	f, err := c.assess(ctx, g, 0)
	if !proven {
		return f, "best found", err
	}
	return f, "fitted", err
}

func (c comparison) result() *analysis.Result {
	result := &analysis.Result{Numbers: map[string]float64{}}
	data := CompareResult{Constraints: c.PlainNames(indices.UpTo(c.data.Constraints())), Worst: []string{}}
	var fits []*fit
	var omissions []report.Block
	for _, theory := range ot.Theories {
		e := c.entries[theory]
		if e.fit == nil {
			data.Theories = append(data.Theories, TheoryFit{Theory: theory, Reason: e.reason.Error()})
			omissions = append(omissions, report.Paragraphf("%s is left out: %s.", theory.Title(), styled.Literal(e.reason.Error())))
			continue
		}
		fits = append(fits, e.fit)
		result.Numbers[theory.Title()+" match"] = e.Match
		data.Theories = append(data.Theories, TheoryFit{
			Theory: theory, Ranking: c.PlainNames(e.grammar.Ranking.Order()), Values: e.strengths(), Predicted: e.predicted, Measures: new(e.measured()),
		})
	}
	for _, f := range slices.SortedStableFunc(slices.Values(fits), func(a, b *fit) int { return cmp.Compare(b.Floored, a.Floored) }) {
		result.Grammars = append(result.Grammars, found(f.grammar)...)
	}
	worst := c.worst(fits)
	for _, i := range worst {
		data.Worst = append(data.Worst, c.Set.Inputs[i].Form.String())
	}
	result.Data = data
	result.Report.Add(slices.Concat([]report.Block{c.verdict(fits)}, c.summary(fits), omissions, c.misses(fits, worst), c.grammars(fits))...)
	result.Report.Add(sampledNote(c.effort.TestTrials), matchNote)
	return result
}

// strengths are the grammar's weights or ranking values.
func (f *fit) strengths() []float64 {
	if f.grammar.Theory.Weighted() {
		return f.grammar.Weights
	}
	return f.grammar.Values
}
