package learning

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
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

// Every candidate is compared under noise for every constraint here, with nothing dropped or remembered.
func TestPredictMatchesPlainSampling(t *testing.T) {
	const trials = 4000
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Size{Constraints: 6, Tableaux: 3, Candidates: 12, Marks: 3}).Draw(t, "data")
		n := d.Constraints()
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 0, 2, 3, 9, 40}), n, n).Draw(t, "values")
		theory := rapid.SampledFrom([]ot.Theory{ot.StochasticOT, ot.NoisyHG}).Draw(t, "theory")
		got, _ := PredictAll(t.Context(), d, ot.Grammar{Theory: theory, Values: values, Weights: values, Noise: 2}, 10*trials+1, 1)
		random := rand.New(rand.NewPCG(2, 2))
		for i, tableau := range d.Tableaux {
			want, noisy, order := make([]float64, len(tableau.Candidates)), make([]float64, n), indices.UpTo(n)
			twins := make([]float64, len(want))
			for j, c := range tableau.Candidates {
				for _, other := range tableau.Candidates {
					if slices.Equal(c.Marks, other.Marks) {
						twins[j]++
					}
				}
			}
			for range trials {
				for k := range noisy {
					if noisy[k] = values[k] + 2*random.NormFloat64(); theory == ot.NoisyHG {
						noisy[k] = max(noisy[k], leastWeight)
					}
				}
				winners := ot.MostHarmonic(ot.Harmonies(tableau, noisy))
				if theory == ot.StochasticOT {
					slices.SortFunc(order, func(a, b int) int { return int(math.Copysign(1, noisy[b]-noisy[a])) })
					winners = ot.Evaluate(tableau, ot.TotalRanking(order)).Winners
				}
				// Candidates with the same marks count as one in a tie, and then split their share.
				groups := 0.0
				for _, w := range winners {
					groups += 1 / twins[w]
				}
				for _, w := range winners {
					want[w] += 1 / (trials * groups * twins[w])
				}
			}
			if diff := cmp.Diff(want, got[i], cmpopts.EquateApprox(0, 0.045)); diff != "" || len(want) > 0 && math.Abs(floats.Sum(got[i])-1) > 1e-12 {
				t.Errorf("got %v: %s", got[i], diff)
			}
		}
	})
}

func TestBatchesAgreeWithSingleEvaluations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Size{Constraints: 120, Tableaux: 2, Candidates: 12, Marks: 2}).Draw(t, "data")
		n := d.Constraints()
		b := newBatch(n)
		b.spent = rapid.SampledFrom([]memory{0, mostRemembered - 100}).Draw(t, "spent")
		b.refill(rapid.SliceOfN(rapid.Float64Range(-20, 20), n, n).Draw(t, "values"), indices.UpTo(n), newDice(1, 0, 2))
		for _, tableau := range d.Tableaux {
			if len(tableau.Candidates) == 0 {
				continue
			}
			c, _ := newContest(t.Context(), tableau, indices.UpTo(len(tableau.Candidates)), ot.StochasticOT)
			got, want := make([]int, len(c.rows)), make([]int, len(c.rows))
			b.rank(c, c.start(&b.spent), 1<<batchSize-1, got)
			for e := range batchSize {
				want[c.knockOut(c.rows, b.values(e))]++
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}
