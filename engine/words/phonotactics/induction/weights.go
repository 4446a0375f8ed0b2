package induction

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// mostWeight keeps Z above 0 under the flattest prior.
	mostWeight = 50
	// remembered is the number of past steps from which L-BFGS guesses the curvature.
	remembered = 20
	mostSteps  = 500
)

// point is some weights with the loss there: minus the log of the likelihood and the Gaussian prior.
type point struct {
	weights, gradient []float64
	// curvature is near the Hessian's diagonal: violations vary about as a Poisson count does.
	curvature []float64
	loss      float64
}

func (l *Learner) at(m *machine, weights []float64) point {
	p := point{weights: weights, loss: m.expect(l.constraints, weights)}
	precision := 1 / (l.Sigma * l.Sigma)
	for k, c := range l.constraints {
		expected := m.violations(k, c)
		p.loss += weights[k] * (c.observed + precision*weights[k]/2)
		p.gradient, p.curvature = append(p.gradient, c.observed-expected+precision*weights[k]), append(p.curvature, expected+precision)
	}
	return p
}

// hold zeroes the parts of a gradient or a step for weights that press against a bound.
func (p point) hold(v []float64) []float64 {
	for k, w := range p.weights {
		if w == 0 && p.gradient[k] > 0 || w == mostWeight && p.gradient[k] < 0 {
			v[k] = 0
		}
	}
	return v
}

// settled reports whether no weight is further than so many standard errors from its best value.
func (p point) settled(tolerance float64) bool {
	for k, g := range p.hold(slices.Clone(p.gradient)) {
		if math.Abs(g) > tolerance*math.Sqrt(p.curvature[k]) {
			return false
		}
	}
	return true
}

// change is a past step, with what it did to the gradient.
type change struct{ step, turn []float64 }

// direction is the two-loop recursion of L-BFGS (Nocedal & Wright 2006, algorithm 7.4), over the free weights.
func (p point) direction(past []change) []float64 {
	d, shares := p.hold(slices.Clone(p.gradient)), make([]float64, len(past))
	for i, c := range slices.Backward(past) {
		shares[i] = floats.Dot(c.step, d) / floats.Dot(c.step, c.turn)
		floats.AddScaled(d, -shares[i], c.turn)
	}
	floats.Div(p.hold(d), p.curvature)
	for i, c := range past {
		floats.AddScaled(d, shares[i]-floats.Dot(c.turn, d)/floats.Dot(c.step, c.turn), c.step)
	}
	return p.hold(d)
}

// fit finds the best non-negative weights by projected L-BFGS. gonum's has no bounds.
func (l *Learner) fit(ctx context.Context, tolerance float64) error {
	m, err := l.machine(-1, 0)
	if err != nil {
		return err
	}
	p := l.at(m, l.weights)
	var past []change
	for step := 0; step < mostSteps && !p.settled(tolerance) && ctx.Err() == nil; step++ {
		next, better := l.descend(ctx, m, p, p.direction(past))
		if !better && past == nil {
			break
		}
		if !better {
			past = nil
			continue
		}
		n := len(p.weights)
		c := change{floats.SubTo(make([]float64, n), next.weights, p.weights), next.hold(floats.SubTo(make([]float64, n), next.gradient, p.gradient))}
		if floats.Dot(c.step, c.turn) > 0 {
			past = append(past[max(len(past)-remembered+1, 0):], c)
		}
		p = next
	}
	l.weights, l.loss = p.weights, p.loss
	return ctx.Err()
}

// descend shortens a step against a direction until the loss falls enough.
func (l *Learner) descend(ctx context.Context, m *machine, p point, direction []float64) (next point, better bool) {
	const longest = 3
	size := min(1, longest/floats.Norm(direction, math.Inf(1)))
	for try := 0; try < 12 && ctx.Err() == nil; try, size = try+1, size/3 {
		weights, promised := make([]float64, len(direction)), 0.0
		for k, d := range direction {
			weights[k] = min(max(p.weights[k]-size*d, 0), mostWeight)
			promised += p.gradient[k] * (weights[k] - p.weights[k])
		}
		if !(promised < 0) {
			continue
		}
		if next = l.at(m, weights); next.loss < p.loss+1e-4*promised && !math.IsInf(next.loss, 0) {
			return next, true
		}
	}
	return p, false
}

// firstWeight solves O − E·exp(−w) + w/σ² = 0, which is near a new constraint's best weight.
func firstWeight(c candidate, sigma float64) (w float64) {
	for range 40 {
		expected := c.expected * math.Exp(-w)
		w += (expected - c.observed - w/(sigma*sigma)) / (expected + 1/(sigma*sigma))
	}
	return min(max(w, 0), mostWeight)
}
