package probabilistic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot/maxent"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// RatioTest is a likelihood-ratio test in JSON.
type RatioTest struct {
	Dropped []string `json:"dropped"`
	// LogLikelihood is the best without those constraints, and with no prior.
	LogLikelihood float64 `json:"log_likelihood"`
	Statistic     float64 `json:"statistic"`
	Freedom       int     `json:"df"`
	P             float64 `json:"p"`
}

// test runs the likelihood-ratio tests that the settings ask for.
func (r *maxEntRun) test(group []int) ([]report.Block, error) {
	var groups [][]int
	if r.settings.Tests {
		for k := range r.model.Weights {
			groups = append(groups, []int{k})
		}
	}
	if group != nil {
		groups = append(groups, group)
	}
	if groups == nil || !r.counted {
		return nil, nil
	}
	tests := make([]maxent.Test, len(groups))
	err := r.inParallel("test", len(groups), func(ctx context.Context, i int) (err error) {
		tests[i], err = r.plain.Test(ctx, groups[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	table := report.Table{
		Caption: "Likelihood-ratio tests against the full model’s " + styled.Fixed(r.plain.LogLikelihood, 3) + ", all without the prior",
		Columns: report.Heads(1, "Without", "Log likelihood", "χ²", "df", "p"),
	}
	for _, t := range tests {
		r.result.Tests = append(r.result.Tests, RatioTest{r.PlainNames(t.Dropped), t.LogLikelihood, t.Statistic, t.Freedom, t.P})
		table.Rows = append(table.Rows, []styled.Text{
			r.Names(t.Dropped), styled.Fixed(t.LogLikelihood, 3), styled.Fixed(t.Statistic, 2), styled.Integer(t.Freedom), probability(max(t.P, 1e-9)),
		})
	}
	note := "A small p says that the fit is reliably worse without the constraint."
	if !r.settings.Negative {
		note += " It allows for weights that stop at 0, and for several constraints it errs on the high side."
		if r.data.Fixed != nil {
			note += " A constraint takes with it those that are fixed below it."
		}
	}
	if slices.Contains(r.result.Standings, maxent.Unbounded) || r.data.Hidden() {
		note += " With hidden structure, or weights that have no best value, p is only a guide."
	}
	return []report.Block{report.Heading("Which constraints earn their place"), table, report.Note(note)}, nil
}

// tested gives the outcome of the likelihood-ratio tests in words, to stand under the lead.
func (r *maxEntRun) tested() []report.Block {
	const level, listed = 0.05, 6
	if r.result.Tests == nil {
		return nil
	}
	var idle []styled.Text
	for _, t := range r.result.Tests {
		if t.P >= level {
			idle = append(idle, styled.Name(styled.Literal(strings.Join(t.Dropped, " + ")))+" (p = "+probability(t.P)+")")
		}
	}
	text := styled.Text("Everything tested earns its place: without it the fit is reliably worse (p < 0.05).")
	if idle != nil {
		text = "The fit is not reliably worse without " + styled.List(idle, "or", listed) + "."
		if len(idle) < len(r.result.Tests) {
			text += " The others earn their place (p < 0.05)."
		}
	}
	return []report.Block{report.Paragraph(text + " The tests are further down.")}
}

// CrossValidation is how well each part of the data is predicted from the rest, in JSON.
type CrossValidation struct {
	// LogLikelihood is the sum over the folds.
	LogLikelihood float64 `json:"log_likelihood"`
	Folds         []Fold  `json:"folds"`
}

// Fold has the observations that one fold holds out, and their log likelihood.
type Fold struct {
	Observations  float64 `json:"observations"`
	LogLikelihood float64 `json:"log_likelihood"`
}

func (r *maxEntRun) crossValidate() ([]report.Block, error) {
	if r.settings.Folds == 0 {
		return nil, nil
	}
	folds, n, err := r.deal()
	if err != nil {
		return []report.Block{report.Heading("Cross-validation"), report.Paragraphf("There is none, because %s.", err)}, nil
	}
	v := &CrossValidation{Folds: make([]Fold, n)}
	err = r.inParallel("fold", n, func(ctx context.Context, i int) error {
		training, heldOut := folds.Split(i)
		if training.Total() == 0 {
			return errors.New("one fold holds all the observations, leaving none to fit; set Cross-validation folds to 0, or add data")
		}
		m, err := maxent.Fit(ctx, training, r.method)
		if err == nil {
			v.Folds[i] = Fold{heldOut.Total(), maxent.LogLikelihood(heldOut, m.Weights)}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, fold := range v.Folds {
		v.LogLikelihood += fold.LogLikelihood
	}
	r.result.CrossValidation = v
	row := func(name styled.Text, logLikelihood float64) []styled.Text {
		return []styled.Text{name, styled.Fixed(logLikelihood, 3), styled.Fixed(logLikelihood/r.data.Total(), 4)}
	}
	return []report.Block{
		report.Heading("Cross-validation"),
		report.Paragraphf("The %s were dealt into %d folds, and each fold was predicted by weights fitted to the others. "+
			"If the held-out figure is much the worse, the weights have fitted accidents of these data, and a smaller σ may help.", r.settings.HoldOut, n),
		report.Table{
			Columns: report.Heads(1, "Data", "Log likelihood", "For each observation"),
			Rows:    [][]styled.Text{row("Seen in fitting", r.model.LogLikelihood), row("Held out", v.LogLikelihood)},
		},
	}, nil
}

// deal makes no more folds than there are things to deal.
func (r *maxEntRun) deal() (folds maxent.Folds, n int, err error) {
	things, deal := r.Inputs, maxent.FoldInputs
	if r.settings.HoldOut == "observations" {
		if !r.counted {
			return folds, 0, errors.New("single observations cannot be held out of proportions; set Sample size")
		}
		things, deal = int(min(*r.result.Observations, float64(r.settings.Folds))), maxent.FoldObservations
	}
	if n = min(r.settings.Folds, things); n < 2 {
		return folds, 0, fmt.Errorf("it takes at least two folds, and two %s to deal into them", r.settings.HoldOut)
	}
	return deal(r.data, n, r.TaskSeed(0)), n, nil
}
