package maxent

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// quadratic approximates the loss around some weights.
type quadratic struct {
	centre, gradient, hessian []float64
	// ridge is added to the Hessian's diagonal.
	ridge   []float64
	scratch []float64
}

func newQuadratic(n int) *quadratic {
	return &quadratic{gradient: make([]float64, n), hessian: make([]float64, n*n), ridge: make([]float64, n), scratch: make([]float64, n*n)}
}

// at returns the change in the loss from the centre to w, and the gradient there.
func (q *quadratic) at(w []float64) (change float64, gradient []float64) {
	n := len(q.gradient)
	step := floats.SubTo(make([]float64, n), w[:n], q.centre[:n])
	gradient = make([]float64, n)
	for k, g := range q.gradient {
		gradient[k] = g + floats.Dot(q.hessian[k*n:][:n], step) + q.ridge[k]*step[k]
		change += step[k] * (g + gradient[k]) / 2
	}
	return change, gradient
}

var errNotConvex = errors.New("the loss curves downwards")

// factorise returns the Cholesky factor of the Hessian over n trees of weights. The next call overwrites it.
func (q *quadratic) factorise(tree []int, n int) (blas64.Triangular, error) {
	h := q.scratch[:n*n]
	clear(h)
	for k, a := range tree {
		if a < 0 {
			continue
		}
		h[a*n+a] += q.ridge[k]
		for j, x := range q.hessian[k*len(tree):][:len(tree)] {
			if b := tree[j]; b >= 0 {
				h[a*n+b] += x
			}
		}
	}
	factor, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: max(n, 1), Data: h})
	if !ok {
		return factor, errNotConvex
	}
	return factor, nil
}

// newtonStep returns the step to the lowest point of a face, from a point on it with that gradient.
func (q *quadratic) newtonStep(f *face, gradient []float64) ([]float64, error) {
	tree, n := f.trees()
	factor, err := q.factorise(tree, n)
	if err != nil {
		return nil, err
	}
	moves := blas64.Vector{N: n, Inc: 1, Data: make([]float64, n)}
	for k, a := range tree {
		if a >= 0 {
			moves.Data[a] -= gradient[k]
		}
	}
	blas64.Trsv(blas.Trans, factor, moves)
	blas64.Trsv(blas.NoTrans, factor, moves)
	step := make([]float64, len(tree)+1)
	for k, a := range tree {
		if a >= 0 {
			step[k] = moves.Data[a]
		}
	}
	return step, nil
}

// lowest returns the lowest point of a region, by the active set method
// (Nocedal and Wright 2006, §16.5). A force weaker than slack counts as none.
func (q *quadratic) lowest(ctx context.Context, r region, slack float64) ([]float64, error) {
	w := slices.Clone(q.centre)
	f, gradient := r.faceAt(w), q.gradient
	lastChange := 1.0
	for range 100 + 10*len(r.limits) { // only rounding could need more, and any point on the way is a good step
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, err := q.newtonStep(f, gradient)
		if err != nil {
			return nil, err
		}
		far := floats.AddTo(make([]float64, len(w)), w, step)
		length := f.advance(w, step)
		var change float64
		if change, gradient = q.at(w); length == 0 {
			continue
		}
		if length < 1 {
			// The whole step, cut back into the region, meets many limits at once.
			r.repair(far)
			if farChange, farGradient := q.at(far); farChange < change {
				w, f, gradient = far, r.faceAt(far), farGradient
			}
			continue
		}
		if f = f.release(gradient, slack, change >= lastChange); f == nil {
			break
		}
		lastChange = change
	}
	r.repair(w)
	return w, nil
}

// advance takes as much of a step as the region allows, holds the limits that stop it, and returns the part taken.
func (f *face) advance(w, step []float64) float64 {
	length := 1.0
	var blocking []int
	for i, l := range f.limits {
		closing := step[l.lower] - step[l.higher]
		if closing <= 0 {
			continue
		}
		room := max(w[l.higher]-w[l.lower], 0) / closing
		if room < length {
			length, blocking = room, blocking[:0]
		}
		if room == length {
			blocking = append(blocking, i)
		}
	}
	floats.AddScaled(w, length, step)
	for _, i := range blocking {
		f.hold(i)
	}
	for k := range w {
		w[k] = w[f.root(k)]
	}
	return length
}

// release returns the face without the limits that the gradient pulls away
// from, or nil if there are none. When stalled it frees only the first, which
// rules out cycling (Bland 1977).
func (f *face) release(gradient []float64, slack float64, stalled bool) *face {
	forces := f.forces(gradient)
	slices.Sort(f.held)
	var kept []int
	freed := false
	for _, i := range f.held {
		if f.limits[i].equal || forces[i] >= -slack || stalled && freed {
			kept = append(kept, i)
		} else {
			freed = true
		}
	}
	if !freed {
		return nil
	}
	return f.newFace(kept)
}
