package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Correlation returns Pearson's r between a model's scores and people's ratings.
// It is nil if there are fewer than three, or if either does not vary.
func Correlation(scores, ratings []float64) *float64 {
	if len(scores) < 3 || slices.Min(scores) == slices.Max(scores) || slices.Min(ratings) == slices.Max(ratings) {
		return nil
	}
	if r := stat.Correlation(scores, ratings, nil); math.Abs(r) <= 1+1e-9 { // not so if the squares overflow or vanish
		return &r
	}
	return nil
}
