package maxent

import (
	"context"
	"errors"
	"math"
	"slices"
)

// problem is a loss to minimise over a region: minus the log likelihood, plus the prior's penalty.
type problem struct {
	*sample
	region
	// mu and precision, which is 1/σ², are nil without a prior.
	mu, precision []float64
}

// optimum is where a descent ended.
type optimum struct {
	// weights end with the region's zero.
	weights             []float64
	loss, logLikelihood float64
	converged           bool
}

// Tolerances are relative to the number of observations, or to a weight's scale.
const (
	leastGain    = 1e-13
	rounding     = 1e-14
	firstDamping = 1e-3
	leastDamping = 1e-13
	mostSteps    = 2000
	// A search that takes so many steps at the least damping is crawling after weights that have no end.
	mostUndamped = 80
)

// descend runs projected Newton steps, damped as by Levenberg and Marquardt.
// The damping carries it over flat ridges, where weights are not unique, and
// over the saddles of hidden structure.
func (p *problem) descend(ctx context.Context, start []float64) (optimum, error) {
	l, q := newLikelihood(p.sample), newQuadratic(p.constraints)
	start = slices.Clone(start)
	p.repair(start)
	best := p.evaluate(l, start)
	p.expand(l, q, start)
	slack := rounding * math.Sqrt(p.total*slices.Max(p.scale))
	damping, refused, undamped := firstDamping, false, 0
	for step := 0; step < mostSteps && undamped < mostUndamped; step++ {
		p.damp(q, damping)
		w, err := q.lowest(ctx, p.region, slack)
		if errors.Is(err, errNotConvex) {
			damping, refused = damping*4, true
			continue
		} else if err != nil {
			return best, err
		}
		promised, _ := q.at(w)
		next, size := p.evaluate(l, w), p.total+math.Abs(best.loss)
		if gained := best.loss - next.loss; gained < -promised/10-rounding*size || math.IsNaN(gained) {
			damping, refused = damping*10, true
			continue
		}
		best = next
		// A small step shows an optimum only if it is not the damping that keeps it small.
		if -promised > leastGain*size {
			refused = false
		} else if refused || damping == leastDamping {
			best.converged = true
			break
		}
		if damping = max(damping/10, leastDamping); damping == leastDamping {
			undamped++
		}
		p.expand(l, q, w)
	}
	return best, nil
}

func (p *problem) evaluate(l *likelihood, w []float64) optimum {
	o := optimum{weights: w, logLikelihood: l.at(w)}
	o.loss = -o.logLikelihood
	for k, precision := range p.precision {
		o.loss += precision * (w[k] - p.mu[k]) * (w[k] - p.mu[k]) / 2
	}
	return o
}

// expand centres the quadratic on the weights that were last evaluated.
func (p *problem) expand(l *likelihood, q *quadratic, w []float64) {
	q.centre = w
	l.derivatives(q)
	for k, precision := range p.precision {
		q.gradient[k] += precision * (w[k] - p.mu[k])
		q.hessian[k*p.constraints+k] += precision
	}
}

func (p *problem) damp(q *quadratic, damping float64) {
	for k := range q.ridge {
		q.ridge[k] = damping * p.unit(k)
	}
}

// unit is a weight's scale, made positive for an idle constraint.
func (s *sample) unit(k int) float64 {
	if s.scale[k] == 0 {
		return s.total
	}
	return s.scale[k]
}
