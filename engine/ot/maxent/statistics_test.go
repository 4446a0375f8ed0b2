package maxent

import (
	"math"
	"slices"
	"testing"

	"harmonium/engine/ot"
)

func TestStandings(t *testing.T) {
	d := dataOf(
		[][]float64{{30, 0, 0, 0, 0, 0, 1}, {10, 1, 0, 0, 0, 0, 1}},
		[][]float64{{30, 0, 1, 0, 0, 0, 0}, {10, 0, 0, 0, 0, 0, 0}},
		[][]float64{{30, 0, 0, 0, 0, 0, 0}, {10, 0, 0, 1, 2, 0, 0}},
		[][]float64{{30, 0, 0, 0, 0, 0, 0}, {0, 1, 0, 0, 0, 1, 0}},
	)
	m := mustFit(t, d, Settings{Sigma: slices.Repeat([]float64{100}, 6)})
	plain, err := m.WithoutPrior(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	got, err := plain.Standings(t.Context())
	if want := []Standing{Determined, AtZero, Confounded, Confounded, Unbounded, Idle}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	// The standard error of a log odds is √(1/a + 1/b).
	errs, _ := m.StandardErrors(t.Context())
	near(t, "standard errors", errs[:2], []float64{math.Sqrt(1.0/30 + 1.0/10), 0}, 1e-4)
}

func TestLikelihoodRatios(t *testing.T) {
	tableaux := [][][]float64{{{30, 0, 0, 0}, {10, 1, 0, 0}}, {{25, 0, 0, 0}, {15, 0, 1, 1}}}
	// G statistics against an even split, and the tails of χ² with one and two degrees.
	g := func(a, b float64) float64 { return 2 * (a*math.Log(2*a/(a+b)) + b*math.Log(2*b/(a+b))) }
	one := func(x float64) float64 { return math.Erfc(math.Sqrt(x / 2)) }
	two := func(x float64) float64 { return math.Exp(-x / 2) }
	first, second := g(30, 10), g(25, 15)
	for _, c := range []struct {
		negative              bool
		fixed                 []ot.Domination
		group                 []int
		statistic, freedom, p float64
	}{
		{false, nil, []int{0}, first, 1, one(first) / 2},
		{true, nil, []int{0}, first, 1, one(first)},
		{false, nil, []int{1}, 0, 1, 1},
		{true, nil, []int{1}, 0, 0, 1},
		{false, nil, []int{1, 2}, second, 2, (one(second) + two(second)) / 2},
		{true, nil, []int{1, 2}, second, 1, one(second)},
		{true, nil, []int{0, 1, 2}, first + second, 2, two(first + second)},
		{false, []ot.Domination{{Higher: 0, Lower: 1}}, []int{0}, first, 2, (one(first) + two(first)) / 2},
	} {
		d := dataOf(tableaux...)
		d.Fixed = c.fixed
		got, err := mustFit(t, d, Settings{Negative: c.negative}).Test(t.Context(), c.group)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "statistic, freedom and p", []float64{got.Statistic, float64(got.Freedom), got.P}, []float64{c.statistic, c.freedom, c.p}, 1e-8)
	}
}

func TestFoldsHoldOutEverythingOnce(t *testing.T) {
	d := dataOf(
		[][]float64{{3000, 0}, {10.5, 1}}, [][]float64{{0, 0}, {0, 2}}, [][]float64{{1, 0}, {7, 3}}, [][]float64{{2, 0}, {0, 4}},
	)
	for name, folds := range map[string]Folds{"inputs": FoldInputs(d, 3, 1), "observations": FoldObservations(d, 3, 1)} {
		sum := 0.0
		for fold := range 3 {
			training, held := folds.Split(fold)
			sum += LogLikelihood(held, []float64{1})
			if training.Total()+held.Total() != d.Total() || held.Total() == 0 || name == "observations" && math.Abs(held.Total()-1007) > 100 {
				t.Errorf("%s: fold %d keeps %v and holds out %v", name, fold, training.Total(), held.Total())
			}
		}
		near(t, name, []float64{sum}, []float64{-plainLoss(d, Settings{}, []float64{1})}, 1e-9)
	}
}
