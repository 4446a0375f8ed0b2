package maxent

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"
)

// Standing says how the data bear on one weight. Its value is its name in results.
type Standing string

// The standings.
const (
	// Determined weights have one best value.
	Determined Standing = "determined"
	// AtZero weights would go below zero if they could.
	AtZero Standing = "at-zero"
	// Idle constraints tell no candidates of an observed input apart.
	Idle Standing = "idle"
	// Confounded weights can be traded against others with no effect on the fit.
	Confounded Standing = "confounded"
	// Unbounded weights take part in driving unobserved candidates towards probability 0, which never ends.
	Unbounded Standing = "unbounded"
)

// Open reports whether the data leave the weight without one best value.
func (s Standing) Open() bool { return s != Determined && s != AtZero }

// Curvature below flat, relative to a weight's scale, is none. A weight is
// open if more than leastShare of it lies along such directions.
const (
	flat       = 1e-10
	leastShare = 1e-6
)

// Standings says which weights the data determine. The model must have no prior.
func (m *Model) Standings(ctx context.Context) ([]Standing, error) {
	p := &m.problem
	q := m.curvature(m.Weights)
	f := p.pressed(q)
	atBest, err := p.uncertainty(ctx, q, f)
	if err != nil {
		return nil, err
	}
	// Where no candidate is improbable, only constraints that duplicate others are flat.
	anywhere, err := p.uncertainty(ctx, m.evenCurvature(), f)
	if err != nil {
		return nil, err
	}
	allPossible := m.allPossible()
	standings := make([]Standing, p.constraints)
	for k := range standings {
		switch {
		case p.scale[k] == 0:
			standings[k] = Idle
		case f.root(k) == p.zero:
			standings[k] = AtZero
		case atBest.flatShare[k] < leastShare:
			standings[k] = Determined
		case atBest.flatShare[k] < anywhere.flatShare[k]+leastShare || allPossible:
			standings[k] = Confounded
		default:
			standings[k] = Unbounded
		}
	}
	return standings, nil
}

// allPossible reports whether every candidate keeps some probability, so that no weight can be on its way to infinity.
func (m *Model) allPossible() bool {
	l := newLikelihood(m.problem.sample)
	l.at(m.Weights)
	return !slices.ContainsFunc(l.p, func(p float64) bool { return p*p < flat })
}

// StandardErrors come from the curvature of the loss, prior included, at the
// fitted weights. A weight that is held at zero has 0.
func (m *Model) StandardErrors(ctx context.Context) ([]float64, error) {
	q := m.curvature(m.Weights)
	u, err := m.problem.uncertainty(ctx, q, m.problem.pressed(q))
	for k, variance := range u.variance {
		u.variance[k] = math.Sqrt(variance)
	}
	return u.variance, err
}

func (m *Model) curvature(weights []float64) *quadratic {
	p := &m.problem
	l, q := newLikelihood(p.sample), newQuadratic(p.constraints)
	l.at(weights)
	p.expand(l, q, append(slices.Clone(weights), 0))
	return q
}

// evenCurvature is the covariance of the marks when all candidates are equally probable.
func (m *Model) evenCurvature() *quadratic {
	unheard := *m.problem.sample
	unheard.contests = slices.Clone(unheard.contests)
	for i := range unheard.contests {
		unheard.contests[i].forms = nil
	}
	even := Model{problem: problem{sample: &unheard}}
	return even.curvature(make([]float64, unheard.constraints))
}

// pressed returns the face of the limits that bear a force. Where limits form a
// loop, the forest leaves one out, and its load shows as a pull on the others.
func (p *problem) pressed(q *quadratic) *face {
	touched := p.faceAt(q.centre)
	forces := touched.forces(q.gradient)
	return p.newFace(slices.DeleteFunc(touched.held, func(i int) bool {
		return math.Abs(forces[i]) < flat*math.Sqrt(p.total*p.unit(min(p.limits[i].higher, p.limits[i].lower)))
	}))
}

// uncertainty has an entry for each weight.
type uncertainty struct {
	variance []float64
	// flatShare is the part of the weight that lies along flat directions. It adds up to their number.
	flatShare []float64
}

// uncertainty inverts the curvature on a face. With a ridge R, (H+R)⁻¹R
// leaves flat directions whole and all but removes the rest, so its square
// stands for the projection onto them.
func (p *problem) uncertainty(ctx context.Context, q *quadratic, f *face) (uncertainty, error) {
	tree, n := f.trees()
	p.damp(q, flat)
	factor, err := q.factorise(tree, n)
	for damping := 10 * flat; err != nil && damping < 1/flat && ctx.Err() == nil; damping *= 10 { // the search ended by a saddle
		p.damp(q, damping)
		factor, err = q.factorise(tree, n)
	}
	if ctx.Err() != nil {
		return uncertainty{}, ctx.Err()
	} else if err != nil {
		return uncertainty{}, err
	}
	inverse, _ := lapack64.Potri(factor)
	ridge, share := make([]float64, n), make([]float64, n)
	for k, a := range tree {
		if a >= 0 {
			ridge[a] += q.ridge[k]
		}
	}
	for a := range n {
		for b := a; b < n; b++ {
			x := inverse.Data[a*n+b]
			part := x * ridge[a] * x * ridge[b]
			if share[a] += part; b != a {
				share[b] += part
			}
		}
	}
	u := uncertainty{make([]float64, len(tree)), make([]float64, len(tree))}
	for k, a := range tree {
		if a >= 0 {
			u.variance[k], u.flatShare[k] = inverse.Data[a*n+a], share[a]
		}
	}
	return u, nil
}
