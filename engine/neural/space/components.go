// Package space makes patterns of activation visible: it projects them onto
// their principal components, and clusters them into a tree.
package space

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Components are the directions in which some points vary most.
type Components struct {
	Mean []float64
	// Axes are unit vectors, or zero where the points have no variance left.
	Axes [][]float64
	// Shares has each axis's part of the whole variance.
	Shares []float64
}

// Principal finds the first few principal components of at least one point.
// It uses power iteration, whose time grows only linearly with the points and
// their dimensions, where a full decomposition would take seconds.
func Principal(points [][]float64, axes int) Components {
	c := Components{Mean: make([]float64, len(points[0])), Shares: make([]float64, axes)}
	for _, p := range points {
		floats.AddScaled(c.Mean, 1/float64(len(points)), p)
	}
	rest, total, size := make([][]float64, len(points)), 0.0, 0.0
	for i, p := range points {
		rest[i] = floats.SubTo(make([]float64, len(p)), p, c.Mean)
		total, size = total+floats.Dot(rest[i], rest[i]), size+floats.Dot(p, p)
	}
	for k := range axes {
		axis, variance := widest(rest, 1e-24*size)
		if c.Axes = append(c.Axes, axis); variance > 0 {
			c.Shares[k] = variance / total
		}
		for _, p := range rest {
			floats.AddScaled(p, -floats.Dot(p, axis), axis)
		}
	}
	return c
}

// widest returns the direction with the greatest sum of squares, or zeros if that is mere rounding noise.
func widest(points [][]float64, noise float64) (axis []float64, squares float64) {
	const steps, settled = 500, 1e-9
	axis, next := make([]float64, len(points[0])), make([]float64, len(points[0]))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range axis {
		axis[i] = rng.NormFloat64()
	}
	for range steps {
		clear(next)
		for _, p := range points {
			floats.AddScaled(next, floats.Dot(p, axis), p)
		}
		if squares = floats.Norm(next, 2); squares <= noise {
			clear(axis)
			return axis, 0
		}
		floats.Scale(1/squares, next)
		if axis, next = next, axis; floats.Distance(axis, next, 2) < settled {
			break
		}
	}
	// An axis has no sign of its own. Fixing one keeps a live picture from flipping.
	if math.Abs(slices.Min(axis)) > slices.Max(axis) {
		floats.Scale(-1, axis)
	}
	return axis, squares
}

// Project returns a point's coordinates on the axes.
func (c Components) Project(point []float64) []float64 {
	coordinates := make([]float64, len(c.Axes))
	for k, axis := range c.Axes {
		coordinates[k] = floats.Dot(point, axis) - floats.Dot(c.Mean, axis)
	}
	return coordinates
}
