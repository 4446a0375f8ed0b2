package learning

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

func TestClosestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Size{Constraints: 4, Tableaux: 7, Candidates: 5, Marks: 3, Fixed: 2}).Draw(t, "data")
		hidden := rapid.Bool().Draw(t, "hidden")
		for _, tableau := range d.Tableaux {
			for j := range tableau.Candidates {
				c := &tableau.Candidates[j]
				if c.Frequency = float64(max(rapid.IntRange(-9, 9).Draw(t, "count"), 0)); hidden {
					c.Overt = j - j%2
				}
			}
		}
		if d.Total() == 0 || d.Constraints() == 0 {
			t.Skip()
		}
		// Pooling is harmless to one winner, but lets tied winners make up for each other across inputs.
		d, _ = d.Pool()
		predictions := func(g ot.Grammar) [][]float64 {
			p, _ := PredictAll(t.Context(), d, g, 1, 1)
			return p
		}
		guide := predictions(ot.Grammar{Theory: ot.MaxEnt, Weights: make([]float64, d.Constraints())})
		closest := func(theory ot.Theory) (ot.Grammar, float64) {
			g, proven, err := Closest(t.Context(), d, theory, guide)
			if err != nil || !proven {
				t.Fatalf("%s: proven %v, error %v", theory, proven, err)
			}
			return g, NewScore(d, predictions(g)).Match
		}
		ranked, match := closest(ot.OT)
		weighted, weightedMatch := closest(ot.HG)
		for order := range ottest.Orders(d) {
			if other := NewScore(d, predictions(ot.Grammar{Theory: ot.OT, Ranking: ot.TotalRanking(order)})).Match; other > match+1e-9 {
				t.Fatalf("%v matches %v, and %v matches %v", ranked.Ranking, match, order, other)
			}
		}
		if weightedMatch < match-1e-9 {
			t.Errorf("weights match %v, and a ranking %v", weightedMatch, match)
		}
		if slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool {
			return !ottest.Above(ranked.Ranking.Order(), f.Higher, f.Lower) || weighted.Weights[f.Higher] <= weighted.Weights[f.Lower]
		}) {
			t.Errorf("%v or %v breaks %v", ranked.Ranking, weighted.Weights, d.Fixed)
		}
	})
}
