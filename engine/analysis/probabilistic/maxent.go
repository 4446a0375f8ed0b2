package probabilistic

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/maxent"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

const (
	heldOutNumber = "held-out log likelihood"
	aicNumber     = "AIC"
	bicNumber     = "BIC"
)

var maxEnt = analysis.Define(analysis.Description{
	Name: "maxent", Title: "Fit MaxEnt weights", Group: "Weights and learning", Reads: analysis.Tableaux,
	Theory: ot.MaxEnt, Manual: "probabilistic#fit-maxent-weights", Random: true,
	Question: "Which weights best predict how often each output occurs?",
	Numbers:  []string{heldOutNumber, likelihoodNumber, matchNumber, aicNumber, bicNumber},
}, runMaxEnt)

type maxEntSettings struct {
	Prior      bool                   `name:"prior" label:"Use a prior" default:"true" help:"A prior draws each weight towards μ, and keeps it finite where the data would not."`
	Mu         analysis.PerConstraint `name:"mu" label:"Prior mean μ" default:"0" min:"-1e6" max:"1e6" when:"prior=true" help:"The weight expected before any data; exceptions follow, as in “0; markedness=5”."`
	Sigma      analysis.PerConstraint `name:"sigma" label:"Prior deviation σ" default:"100" min:"1e-6" max:"1e15" when:"prior=true" help:"A standard deviation: the smaller it is, the nearer the weight stays to μ."`
	Negative   bool                   `name:"negative" label:"Negative weights" help:"Let a constraint reward its violations."`
	SampleSize int                    `name:"sample-size" label:"Sample size" default:"0" min:"0" max:"1e15" help:"If the frequencies are proportions, the number of observations in all; 0 takes them as counts."`
	Tests      bool                   `name:"tests" label:"Test each constraint" help:"Refit without each constraint, to see whether it earns its place."`
	Group      analysis.Constraints   `name:"test-group" label:"Test together" rare:"" help:"Constraints to drop together in one test, as in “Max; Dep”."`
	Folds      int                    `name:"folds" label:"Cross-validation folds" default:"0" min:"0" max:"1000" rare:"" help:"Split the data so many ways, and predict each part from the rest; 0 skips this."`
	HoldOut    string                 `name:"hold-out" label:"Hold out" default:"inputs" choices:"inputs=Whole inputs|observations=Single observations" rare:"" help:"What cross-validation deals into folds."`
	Starts     int                    `name:"starts" label:"Starting points" default:"20" min:"1" max:"10000" rare:"" help:"With hidden structure, the most places from which to search."`
	hearing
}

// MaxEntResult is the JSON of maxent. What needs counts is null with proportions.
type MaxEntResult struct {
	Constraints []string  `json:"constraints"`
	Weights     []float64 `json:"weights"`
	// LogLikelihood leaves out the prior.
	LogLikelihood float64     `json:"log_likelihood"`
	Predicted     [][]float64 `json:"predicted"`
	Match         float64     `json:"match"`
	Pooled        float64     `json:"pooled_match"`
	Converged     bool        `json:"converged"`
	// Determined says that every weight has one best value; Standings has the details.
	Determined bool              `json:"determined"`
	Standings  []maxent.Standing `json:"standings"`
	// StandardErrors has null for a weight that is not determined, or is held at zero.
	StandardErrors  []*float64       `json:"standard_errors"`
	Observations    *float64         `json:"observations"`
	AIC             *float64         `json:"aic"`
	BIC             *float64         `json:"bic"`
	Tests           []RatioTest      `json:"tests,omitempty"`
	CrossValidation *CrossValidation `json:"cross_validation,omitempty"`
}

// maxEntRun is a fit with all that is known of it.
type maxEntRun struct {
	*fit
	settings maxEntSettings
	method   maxent.Settings
	// counted says that the frequencies are counts, which statistics need.
	counted bool
	// plain is the model without the prior.
	model, plain *maxent.Model
	result       MaxEntResult
}

func runMaxEnt(job *analysis.Job, settings maxEntSettings) (*analysis.Result, error) {
	s, err := begin(job, settings.hearing)
	if err != nil {
		return nil, err
	}
	r := &maxEntRun{fit: &fit{study: s}, settings: settings}
	group, err := r.prepare()
	if err != nil {
		return nil, err
	}
	if err := r.fitWeights(); err != nil {
		return nil, err
	}
	result := &analysis.Result{
		Grammars: found(r.grammar),
		Numbers:  map[string]float64{likelihoodNumber: r.model.LogLikelihood, matchNumber: r.Match},
	}
	if r.counted {
		if err := r.measure(); err != nil {
			return nil, err
		}
		result.Numbers[aicNumber], result.Numbers[bicNumber] = r.model.AIC(), r.model.BIC()
	}
	tests, err := r.test(group)
	if err != nil {
		return nil, err
	}
	validation, err := r.crossValidate()
	if err != nil {
		return nil, err
	}
	if v := r.result.CrossValidation; v != nil {
		result.Numbers[heldOutNumber] = v.LogLikelihood
	}
	comparison, listing := r.blocks()
	result.Report.Add(slices.Concat([]report.Block{r.lead()}, r.tested(), []report.Block{r.weights()}, r.caveats(), []report.Block{r.measures()}, tests, validation, comparison)...)
	result.Report.Add(matchNote)
	result.Data, result.Listing = r.result, listing
	return result, nil
}

// fitting turns the settings into a fit's.
func (s study) fitting(settings maxEntSettings) (f maxent.Settings, err error) {
	f = maxent.Settings{Negative: settings.Negative, Starts: settings.Starts, Seed: s.Seed}
	if !settings.Prior {
		return f, nil
	}
	if f.Mu, err = s.numbersFor("Prior mean μ", settings.Mu); err != nil {
		return f, err
	}
	f.Sigma, err = s.numbersFor("Prior deviation σ", settings.Sigma)
	return f, err
}

// prepare resolves the settings, and returns the constraints to test together.
func (r *maxEntRun) prepare() (group []int, err error) {
	if r.method, err = r.fitting(r.settings); err != nil {
		return nil, err
	}
	if group, err = r.settings.Group.For(r.Set); err != nil {
		return nil, fmt.Errorf("Test together: %w", err)
	}
	factor := float64(r.settings.SampleSize) / r.data.Total()
	r.counted = true
	for _, t := range r.data.Tableaux {
		for j, c := range t.Candidates {
			if factor > 0 {
				t.Candidates[j].Frequency *= factor
			} else if fractional(c.Frequency) {
				r.counted = false
			}
		}
	}
	return group, nil
}

func (r *maxEntRun) fitWeights() (err error) {
	if err := r.step(-1, "fitting the weights"); err != nil {
		return err
	}
	if r.model, err = maxent.Fit(r.Context, r.data, r.method); err != nil {
		return err
	}
	if r.plain, err = r.model.WithoutPrior(r.Context); err != nil {
		return err
	}
	standings, err := r.plain.Standings(r.Context)
	if err != nil {
		return err
	}
	if r.fit, err = r.assess(r.Context, ot.Grammar{Theory: ot.MaxEnt, Weights: r.model.Weights}, 0); err != nil {
		return err
	}
	r.result = MaxEntResult{
		Constraints: r.PlainNames(indices.UpTo(len(standings))), Weights: r.model.Weights,
		LogLikelihood: r.model.LogLikelihood, Predicted: r.predicted, Match: r.Match, Pooled: r.Pooled, Converged: r.model.Converged,
		Determined: !slices.ContainsFunc(standings, maxent.Standing.Open), Standings: standings,
	}
	return nil
}

// measure adds the statistics that need counts.
func (r *maxEntRun) measure() error {
	errs, err := r.model.StandardErrors(r.Context)
	if err != nil {
		return err
	}
	r.result.StandardErrors = make([]*float64, len(errs))
	for k, e := range errs {
		if e > 0 && !r.result.Standings[k].Open() {
			r.result.StandardErrors[k] = finite(e)
		}
	}
	r.result.Observations, r.result.AIC, r.result.BIC = finite(math.Round(r.data.Total())), finite(r.model.AIC()), finite(r.model.BIC())
	return nil
}

// standing lists the constraints of which a test holds.
func (r *maxEntRun) standing(test func(maxent.Standing) bool) []int {
	return slices.DeleteFunc(indices.UpTo(len(r.result.Standings)), func(k int) bool { return !test(r.result.Standings[k]) })
}

func (r *maxEntRun) lead() report.Lead {
	lead := "With the best weights, MaxEnt " + r.verdict()
	switch open := len(r.standing(maxent.Standing.Open)); {
	case open == len(r.model.Weights):
		lead += ", but other weights would do as well, since the data do not determine them"
	case open > 0:
		lead += ", but the data do not determine " + styled.Integer(open) + " of the " + styled.Count(len(r.model.Weights), "weight")
	case slices.Max(r.model.Weights) > 0:
		lead += ", and " + r.Name(indices.Descending(r.model.Weights)[0]) + " weighs the most"
	}
	return report.Lead(lead + ".")
}

func (r *maxEntRun) weights() report.Table {
	table := report.Table{Columns: report.Heads(1, "Constraint", "Weight")}
	if r.counted {
		table.Columns = append(table.Columns, report.Column{Head: "Standard error", Numeric: true})
	}
	remarked := r.standing(func(s maxent.Standing) bool { return s != maxent.Determined })
	if len(remarked) > 0 {
		table.Columns = append(table.Columns, report.Column{Head: "What the data say"})
	}
	remarks := map[maxent.Standing]styled.Text{
		maxent.AtZero: "best at 0 or below", maxent.Idle: "nothing", maxent.Confounded: "trades off with others", maxent.Unbounded: "no one best value",
	}
	for _, k := range indices.Descending(r.model.Weights) {
		row := []styled.Text{r.Name(k), styled.Fixed(r.model.Weights[k], 3)}
		if r.counted {
			row = append(row, styled.Fixed(*cmp.Or(r.result.StandardErrors[k], new(math.NaN())), 3))
		}
		if len(remarked) > 0 {
			row = append(row, remarks[r.result.Standings[k]])
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (r *maxEntRun) caveats() (blocks []report.Block) {
	decider := "The prior settles"
	if !r.settings.Prior {
		decider = "Without a prior, it is arbitrary"
	}
	for _, caveat := range []struct {
		standing maxent.Standing
		format   string
	}{
		{maxent.Unbounded, "Some candidates never occur, and ever larger weights would make them ever rarer, so the data give no one best value for %s. %s where the weights stop."},
		{maxent.Confounded, "The data cannot tell apart the effects of %s, so only combinations of their weights mean anything. %s how the weight is shared."},
		{maxent.Idle, "No observed input has candidates that differ on %s, so the data say nothing there. %s what such a constraint weighs."},
	} {
		if constraints := r.standing(func(s maxent.Standing) bool { return s == caveat.standing }); len(constraints) > 0 {
			blocks = append(blocks, report.Paragraphf(caveat.format, r.Names(constraints), decider))
		}
	}
	if !r.model.Converged {
		blocks = append(blocks, report.Paragraph("The search ran out of steps, so slightly better weights may exist. A smaller σ makes them easier to find."))
	}
	if r.data.Hidden() {
		blocks = append(blocks, r.onHiddenStructure())
	}
	if !r.counted {
		blocks = append(blocks, report.Paragraph("The frequencies are not all whole numbers, so they were taken as proportions. "+
			"For standard errors, tests, AIC and BIC, set Sample size to the number of observations behind them."))
	} else if r.settings.SampleSize == 0 && r.Inputs > 1 &&
		!slices.ContainsFunc(r.data.Tableaux, func(t ot.Tableau) bool { return t.Total() != 0 && t.Total() != 100 }) {
		blocks = append(blocks, report.Paragraph("Each input’s frequencies add up to 100. If they are percentages, set Sample size, or the statistics will be wrong."))
	}
	return blocks
}

func (r *maxEntRun) onHiddenStructure() report.Paragraph {
	const summed = "An output’s probability is the sum over its hidden structures."
	if r.model.Perfect() {
		return summed + " No weights could fit much better, but others might fit as well with other structures."
	}
	return report.Paragraphf("%s That can trap the search short of the best weights: %s of %s led to a fit this good, and more might find a better one.",
		summed, styled.Integer(r.model.Agreeing), styled.Count(r.model.Starts, "starting point"))
}

func (r *maxEntRun) measures() report.Table {
	table := report.Table{Caption: "The fit, leaving out the prior", Columns: report.Heads(0, "Match", "Log likelihood")}
	row := []styled.Text{styled.Percent(r.Match), styled.Fixed(r.model.LogLikelihood, 3)}
	if r.counted {
		table.Caption += "; AIC and BIC count " + styled.Count(len(r.model.Weights), "weight") + ", and lower is better"
		table.Columns = append(table.Columns, report.Heads(0, "Observations", "AIC", "BIC")...)
		row = append(row, styled.Amount(*r.result.Observations), styled.Fixed(r.model.AIC(), 2), styled.Fixed(r.model.BIC(), 2))
	}
	table.Rows = [][]styled.Text{row}
	return table
}
