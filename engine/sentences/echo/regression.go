package echo

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/parallel"
	"harmonium/engine/sentences"
)

// ErrSingular says that the output weights have no one best value.
var ErrSingular = errors.New("the output weights cannot be found, because the reservoir’s states are too much alike (the regression is singular); raise the ridge penalty, or use fewer units")

// regression gathers the normal equations (XᵀX + ridge·I)B = XᵀY. It builds on
// matrix-vector products over tiles that fit the cache, which gonum runs
// several times faster than its matrix products, and which can be stopped.
type regression struct {
	// gram is the lower triangle of XᵀX, and targets is YᵀX.
	gram, targets blas64.General
	// columns holds a batch of states, transposed.
	columns blas64.General
}

func matrix(rows, columns int) blas64.General {
	return blas64.General{Rows: rows, Cols: columns, Stride: columns, Data: make([]float64, rows*columns)}
}

func vector(x []float64) blas64.Vector { return blas64.Vector{N: len(x), Inc: 1, Data: x} }

func row(m blas64.General, i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// band returns some rows of a matrix, cut to a width.
func band(m blas64.General, from, to, width int) blas64.General {
	return blas64.General{Rows: to - from, Cols: width, Stride: m.Stride, Data: m.Data[from*m.Stride:]}
}

func newRegression(size, words int) *regression {
	const padding = 8 // keeps the rows out of each other's cache sets
	return &regression{matrix(size, size), matrix(words, size), matrix(size, batch+padding)}
}

// add counts each state as often as its prefix occurs.
func (r *regression) add(ctx context.Context, t *sentences.Tree, nodes []int32, states [][]float64) {
	const tile = 16
	roots := make([]float64, len(nodes))
	for k, node := range nodes {
		roots[k] = math.Sqrt(float64(t.Nodes[node].Count))
		for w, count := range t.Successors(node) {
			floats.AddScaled(row(r.targets, int(w)), count, states[k])
		}
	}
	size := r.gram.Rows
	parallel.For(ctx, (size+tile-1)/tile, func(_, task int) {
		from, to := task*tile, min((task+1)*tile, size)
		for k, state := range states {
			for i, x := range state[from:to] {
				r.columns.Data[(from+i)*r.columns.Stride+k] = roots[k] * x
			}
		}
	})
	parallel.For(ctx, (size+tile-1)/tile, func(_, task int) {
		from, to := task*tile, min((task+1)*tile, size)
		units := band(r.columns, from, to, len(nodes))
		for i := from; i < size; i++ {
			blas64.Gemv(blas.NoTrans, 1, units, vector(row(r.columns, i)[:len(nodes)]), 1, vector(row(r.gram, i)[from:to]))
		}
	})
}

// solve returns Bᵀ, by Cholesky's method. It uses up the equations.
func (r *regression) solve(ctx context.Context, ridge float64) (blas64.General, error) {
	const rounding = 1e-14
	size, below := r.gram.Rows, make([]float64, r.gram.Rows)
	for j := range size {
		if err := ctx.Err(); err != nil {
			return r.targets, err
		}
		own := row(r.gram, j)
		blas64.Gemv(blas.NoTrans, 1, band(r.gram, j, size, j), vector(own[:j]), 0, vector(below[j:]))
		pivot := own[j] + ridge - below[j]
		if pivot <= rounding*own[j] {
			return r.targets, ErrSingular
		}
		own[j] = math.Sqrt(pivot)
		for i := j + 1; i < size; i++ {
			cell := &row(r.gram, i)[j]
			*cell = (*cell - below[i]) / own[j]
		}
	}
	factor := blas64.Triangular{Uplo: blas.Lower, Diag: blas.NonUnit, N: size, Stride: size, Data: r.gram.Data}
	parallel.For(ctx, r.targets.Rows, func(_, w int) {
		blas64.Trsv(blas.NoTrans, factor, vector(row(r.targets, w)))
		blas64.Trsv(blas.Trans, factor, vector(row(r.targets, w)))
	})
	return r.targets, ctx.Err()
}
