package learning

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"harmonium/engine/ot"
)

// tableauOf makes a tableau from rows of a frequency followed by marks.
func tableauOf(rows ...[]float64) ot.Tableau {
	var t ot.Tableau
	for i, row := range rows {
		t.Candidates = append(t.Candidates, ot.Candidate{Marks: row[1:], Frequency: row[0], Winner: row[0] > 0, Overt: i})
	}
	return t
}

func TestPredictMatchesClosedForms(t *testing.T) {
	// The second and third candidates are identical, and the last is bounded.
	tableau := tableauOf([]float64{0, 1, 0}, []float64{0, 0, 1}, []float64{0, 0, 1}, []float64{0, 1, 1})
	strengths := []float64{22, 20}
	// The difference of two normal values with deviation 2 has deviation 2√2.
	first := math.Erfc(2/(2*math.Sqrt2)/math.Sqrt2) / 2
	noisy := []float64{first, (1 - first) / 2, (1 - first) / 2, 0}
	z := math.Exp(-2) + 2
	for _, c := range []struct {
		grammar ot.Grammar
		want    []float64
	}{
		{ot.Grammar{Theory: ot.OT, Ranking: ot.Ranking{{1}, {0}}}, []float64{1, 0, 0, 0}},
		{ot.Grammar{Theory: ot.OT, Ranking: ot.Ranking{{0, 1}}}, []float64{0.5, 0.25, 0.25, 0}},
		{ot.Grammar{Theory: ot.HG, Weights: strengths}, []float64{0, 0.5, 0.5, 0}},
		{ot.Grammar{Theory: ot.MaxEnt, Weights: strengths}, []float64{math.Exp(-2) / z, 1 / z, 1 / z, 0}},
		{ot.Grammar{Theory: ot.StochasticOT, Values: strengths, Noise: 2}, noisy},
		{ot.Grammar{Theory: ot.StochasticOT, Values: []float64{100, 100}}, []float64{0.5, 0.25, 0.25, 0}},
		{ot.Grammar{Theory: ot.NoisyHG, Weights: strengths, Noise: 2}, noisy},
	} {
		if diff := cmp.Diff(c.want, Predict(tableau, c.grammar, 200_000, 1), cmpopts.EquateApprox(0, 0.004)); diff != "" {
			t.Errorf("%+v: %s", c.grammar, diff)
		}
		if p := Predict(ot.Tableau{}, c.grammar, 10, 1); len(p) != 0 {
			t.Errorf("%s gives %v without candidates", c.grammar.Theory, p)
		}
	}
}
