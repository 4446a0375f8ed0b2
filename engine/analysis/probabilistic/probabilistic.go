// Package probabilistic has the analyses that match frequencies: MaxEnt, the
// gradual learners, and a comparison of all the theories.
package probabilistic

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/styled"
)

// All lists the analyses in the order of the menu.
var All = []*analysis.Analysis{maxEnt, learn, compare}

// The numbers that several analyses yield.
const (
	matchNumber      = "match"
	likelihoodNumber = "log likelihood"
)

// study is a job with its data, and the words for them.
type study struct {
	*analysis.Job
	data    ot.Data
	hearing hearing
}

// hearing is the setting that says how much of a candidate is observed.
type hearing struct {
	Hidden bool `name:"hidden" label:"Hidden structure" default:"true" rare:"" help:"Candidates with one overt form share its frequency; turn this off to take their structure as observed."`
}

// begin says what is missing if the data leave nothing to fit.
func begin(job *analysis.Job, h hearing) (study, error) {
	s := study{job, job.Data(), h}
	for _, t := range s.data.Tableaux {
		for j := 0; j < len(t.Candidates) && !h.Hidden; j++ {
			t.Candidates[j].Overt = j // Job.Data makes the candidates anew
		}
	}
	switch {
	case s.data.Constraints() == 0:
		return s, errors.New("there is nothing to fit without constraints; add one")
	case s.data.Total() == 0:
		return s, errors.New("no candidate has a frequency or is marked as a winner; give the observed outputs their frequencies")
	case !slices.ContainsFunc(s.data.Tableaux, func(t ot.Tableau) bool { return len(t.Candidates) > 1 && t.Total() > 0 }):
		return s, errors.New("the observed outputs have no rivals; give an input that was observed a second candidate")
	}
	return s, nil
}

// fractional allows for the rounding of a proportion times its input's weight.
func fractional(x float64) bool { return math.Abs(x-math.Round(x)) > 1e-12*math.Abs(x) }

// numbersFor resolves a setting, and names it in any error.
func (s study) numbersFor(label string, setting analysis.PerConstraint) ([]float64, error) {
	numbers, err := setting.For(s.Set)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return numbers, nil
}

// step reports on a run that has nothing to show yet.
func (s study) step(fraction float64, status string) error {
	return s.Step(func() analysis.Progress { return analysis.Progress{Fraction: fraction, Status: status} })
}

// inParallel does n tasks on all cores, and reports each as "noun 3 of 10".
func (s study) inParallel(noun string, n int, task func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(s.Context)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		if s.step(float64(i)/float64(n), fmt.Sprintf("%s %s of %s", noun, styled.Integer(i+1), styled.Integer(n))) != nil {
			break
		}
		group.Go(func() (err error) {
			defer analysis.Recover(&err)
			return task(ctx, i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.Context.Err()
}

// finite returns nil, which JSON has as null, for a number that JSON cannot hold.
func finite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}
