// Package maxent fits the weights of a maximum entropy grammar (Goldwater and
// Johnson 2003), and says how far the data support them.
//
// A fit maximises Σ frequency × log p − Σ (w−μ)²/2σ². With hidden structure, p
// is the sum over the parses of an overt form.
package maxent

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"harmonium/engine/ot"
)

// Settings say which weights are allowed, and which are expected.
type Settings struct {
	// Mu and Sigma have the mean and standard deviation of each weight's
	// Gaussian prior. Without Sigma there is no prior; without Mu it is 0.
	Mu, Sigma []float64
	// Negative allows weights below zero.
	Negative bool
	// Starts is the most starting points to try when hidden structure makes
	// for local optima. All but the first are drawn with Seed.
	Starts int
	Seed   uint64
}

// Model is a fitted grammar.
type Model struct {
	// Weights keep each constraint at or above those that it is fixed to dominate.
	Weights []float64
	// LogLikelihood leaves out the prior.
	LogLikelihood float64
	// Converged is false if the search ran out of steps.
	Converged bool
	// Starts counts the starting points tried, and Agreeing those that led to a fit this good.
	Starts, Agreeing int

	problem  problem
	settings Settings
}

// MaxConstraints bounds a fit, whose time grows as the cube of their number.
const MaxConstraints = 1000

// ErrTooManyConstraints refuses a fit past [MaxConstraints].
var ErrTooManyConstraints = errors.New("an exact MaxEnt fit takes at most 1,000 constraints; remove some, or learn MaxEnt weights gradually, which has no such limit")

// Fit finds the best weights.
func Fit(ctx context.Context, d ot.Data, s Settings) (*Model, error) {
	if d.Constraints() > MaxConstraints {
		return nil, ErrTooManyConstraints
	}
	p := problem{sample: newSample(d), region: region{zero: d.Constraints()}}
	if p.constraints == 0 || p.total == 0 {
		return nil, errors.New("a fit needs at least one constraint and one observation")
	}
	for _, f := range d.Fixed {
		p.limits = append(p.limits, limit{higher: f.Higher, lower: f.Lower})
	}
	for k := range p.constraints {
		if !s.Negative && !slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool { return f.Higher == k }) {
			p.limits = append(p.limits, limit{higher: k, lower: p.zero})
		}
	}
	if s.Sigma != nil {
		p.mu = make([]float64, p.constraints)
		copy(p.mu, s.Mu)
		for _, sigma := range s.Sigma {
			p.precision = append(p.precision, 1/(sigma*sigma))
		}
	}
	return p.fit(ctx, make([]float64, p.constraints), s)
}

// sameFit is the difference in log likelihood, for each observation, below which two fits count as equally good.
const sameFit = 1e-3

// fit descends from the given weights and, with hidden structure, from random
// ones too, until the fit is as good as any can be.
func (p problem) fit(ctx context.Context, from []float64, s Settings) (*Model, error) {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	start := append(slices.Clone(from), 0)
	var best optimum
	var losses []float64
	for {
		o, err := p.descend(ctx, start)
		if err != nil {
			return nil, err
		}
		if losses = append(losses, o.loss); len(losses) == 1 || o.loss < best.loss {
			best = o
		}
		if !p.hidden || len(losses) >= s.Starts || p.perfect(best.logLikelihood) {
			break
		}
		for k, scale := range p.scale {
			if start[k] = 0; scale > 0 {
				start[k] = 3 * random.ExpFloat64() * math.Sqrt(p.total/scale)
			}
		}
	}
	m := &Model{
		Weights: best.weights[:p.constraints:p.constraints], LogLikelihood: min(best.logLikelihood, 0),
		Converged: best.converged, Starts: len(losses), problem: p, settings: s,
	}
	for _, loss := range losses {
		if loss-best.loss < sameFit*p.total {
			m.Agreeing++
		}
	}
	return m, nil
}

func (s *sample) perfect(logLikelihood float64) bool {
	return s.ceiling-logLikelihood < sameFit*s.total
}

// Perfect reports whether the model all but reproduces the observed proportions.
func (m *Model) Perfect() bool { return m.problem.perfect(m.LogLikelihood) }

// AIC is Akaike's information criterion, with a parameter for each constraint.
func (m *Model) AIC() float64 { return 2*float64(len(m.Weights)) - 2*m.LogLikelihood }

// BIC is the Bayesian information criterion, with a parameter for each constraint.
func (m *Model) BIC() float64 {
	return float64(len(m.Weights))*math.Log(m.problem.total) - 2*m.LogLikelihood
}

// WithoutPrior returns the fit to the data alone.
func (m *Model) WithoutPrior(ctx context.Context) (*Model, error) {
	if m.problem.precision == nil {
		return m, nil
	}
	p, s := m.problem, m.settings
	p.mu, p.precision = nil, nil
	s.Starts = 1 // the starts have found the right hill already
	plain, err := p.fit(ctx, m.Weights, s)
	if err != nil {
		return nil, err
	}
	plain.settings = m.settings
	return plain, nil
}
