package feedforward

import (
	"context"
	"errors"
	"math"
	"slices"

	"harmonium/engine/ot/weighting"
)

// ErrUndecided says that there are too many patterns, or that they lie too close together, to check.
var ErrUndecided = errors.New("it could not be decided whether the patterns are linearly separable")

// mostSeparated bounds the numbers that the linear program holds.
const mostSeparated = 1 << 24

// Inseparable asks whether one threshold unit could be on for just those
// patterns whose target for an output exceeds ½. If so it returns nil, and
// otherwise a few patterns that already make it impossible.
//
// This is the problem of finding Harmonic Grammar weights, if each weight is
// written as the difference of two that are not negative.
func Inseparable(ctx context.Context, patterns []Pattern, inputs, output int) ([]int, error) {
	half := inputs + 1
	if 2*half*(2*half+len(patterns)) > mostSeparated {
		return nil, ErrUndecided
	}
	none, row := make([]float64, 2*half), make([]float64, 2*half)
	program := weighting.NewProgram(none, nil)
	var required []int
	for i, p := range patterns {
		if math.IsNaN(p.Target[output]) {
			continue
		}
		side := -1.0
		if p.Target[output] > 0.5 {
			side = 1
		}
		for k, x := range append(p.Input.Values(inputs), 1) {
			row[k], row[half+k] = side*x, -side*x
		}
		program.Require(none, row)
		required = append(required, i)
	}
	proof, err := program.Solve(ctx)
	if errors.Is(err, weighting.ErrPrecision) {
		return nil, ErrUndecided
	}
	var clash []int
	for _, term := range proof {
		clash = append(clash, required[term.Row])
	}
	slices.Sort(clash)
	return clash, err
}
