package maxent

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Test is a likelihood-ratio test of whether some constraints improve the fit.
type Test struct {
	// Dropped lists the constraints whose weights were held at zero. Without
	// negative weights, that takes in all that are fixed below the group.
	Dropped []int
	// LogLikelihood is the best without them, and Statistic twice what that loses.
	LogLikelihood, Statistic float64
	Freedom                  int
	P                        float64
}

// Test refits the model, which must have no prior, without a group of constraints.
//
// Weights that cannot be negative are tested at the edge of their range, so P
// comes from an even mixture of χ² with Freedom and with one degree fewer.
// That is exact for one weight and an upper bound for several (Kodde and Palm 1986).
func (m *Model) Test(ctx context.Context, group []int) (Test, error) {
	p, t := m.problem, Test{Dropped: slices.Clone(group), LogLikelihood: m.LogLikelihood, P: 1}
	for i := 0; i < len(t.Dropped) && !m.settings.Negative; i++ {
		for _, l := range p.limits {
			if l.higher == t.Dropped[i] && l.lower != p.zero && !slices.Contains(t.Dropped, l.lower) {
				t.Dropped = append(t.Dropped, l.lower)
			}
		}
	}
	var pins []limit
	start := slices.Clone(m.Weights)
	for _, k := range t.Dropped {
		if pins, start[k] = append(pins, limit{k, p.zero, true}), 0; p.scale[k] > 0 {
			t.Freedom++
		}
	}
	p.limits = append(pins, p.limits...)
	if m.settings.Negative {
		var err error
		if t.Freedom, err = m.freedomLost(ctx, p.region, len(pins)); err != nil {
			return t, err
		}
	}
	if slices.Equal(start, m.Weights) {
		return t, nil
	}
	if !p.hidden {
		clear(start) // what is left of large weights that balanced each other is a poor start
	}
	reduced, err := p.fit(ctx, start, m.settings)
	if err != nil {
		return t, err
	}
	if lost := m.LogLikelihood - reduced.LogLikelihood; lost > flat*p.total {
		t.LogLikelihood, t.Statistic, t.Freedom = reduced.LogLikelihood, 2*lost, max(t.Freedom, 1)
		if t.P = chiSquareTail(t.Statistic, t.Freedom); !m.settings.Negative {
			t.P = (t.P + chiSquareTail(t.Statistic, t.Freedom-1)) / 2
		}
	}
	return t, nil
}

// freedomLost counts the independent directions that the first limits of a
// region take away. A constraint that others duplicate adds none.
func (m *Model) freedomLost(ctx context.Context, r region, pins int) (int, error) {
	q, f := m.evenCurvature(), r.newFace(nil)
	before, err := m.problem.uncertainty(ctx, q, f)
	if err != nil {
		return 0, err
	}
	for i := range pins {
		f.hold(i)
	}
	after, err := m.problem.uncertainty(ctx, q, f)
	return pins - int(math.Round(floats.Sum(before.flatShare)-floats.Sum(after.flatShare))), err
}

func chiSquareTail(x float64, freedom int) float64 {
	if freedom == 0 {
		return 0
	}
	return distuv.ChiSquared{K: float64(freedom)}.Survival(x)
}
