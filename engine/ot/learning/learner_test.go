package learning

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/maxent"
	"harmonium/engine/ot/ottest"
)

var theories = []ot.Theory{ot.StochasticOT, ot.NoisyHG, ot.MaxEnt}

func dataOf(tableaux ...ot.Tableau) ot.Data {
	return ot.Data{Faithfulness: make([]bool, len(tableaux[0].Candidates[0].Marks)), Tableaux: tableaux}
}

func settingsFor(d ot.Data, theory ot.Theory, trials int) Settings {
	return Settings{Theory: theory, Schedule: Schedule{trials, 10, 1, 0.0002}, Initial: slices.Repeat([]float64{10}, d.Constraints()), Noise: 2, Seed: 1}
}

func learn(t rapid.TB, d ot.Data, s Settings) (*Learner, [][]float64) {
	t.Helper()
	l, err := NewLearner(context.Background(), d, s)
	if err != nil {
		t.Fatal(err)
	}
	if err := l.LearnUntil(context.Background(), math.MaxInt); err != nil {
		t.Fatal(err)
	}
	p, _ := PredictAll(context.Background(), d, l.Grammar(), 20_000, 1)
	return l, p
}

func TestOneUpdate(t *testing.T) {
	// The constraints prefer the error, the error, the datum, the error and the datum, and the last neither.
	d := dataOf(tableauOf([]float64{1, 3, 1, 0, 1, 0, 1}, []float64{0, 0, 0, 2, 0, 1, 1}))
	for _, c := range []struct {
		theory ot.Theory
		magri  bool
		want   []float64
	}{
		{ot.StochasticOT, false, []float64{499, 399, 301, 199, 100.5, 50}},
		{ot.StochasticOT, true, []float64{499, 399, 300 + 2.0/3, 200, 100 + 1.0/3, 50}},
		{ot.NoisyHG, false, []float64{497, 399, 302, 199, 100.5, 50}},
		{ot.MaxEnt, false, []float64{497, 399, 302, 199, 100.5, 50}},
	} {
		s := settingsFor(d, c.theory, 1)
		s.Magri, s.Initial, s.Rates = c.magri, []float64{500, 400, 300, 200, 100, 50}, []float64{1, 1, 1, 1, 0.5, 1}
		l, _ := learn(t, d, s)
		if diff := cmp.Diff(c.want, l.Values(), cmpopts.EquateApprox(0, 1e-9)); diff != "" || l.Last() != (Trial{0, 0, 1}) || l.Errors != 1 {
			t.Errorf("%s, Magri %v: trial %v: %s", c.theory, c.magri, l.Last(), diff)
		}
	}
}

func TestFrequenciesAreMatched(t *testing.T) {
	d := dataOf(tableauOf([]float64{70, 1, 0, 0}, []float64{30, 0, 1, 0}), tableauOf([]float64{5, 0, 1, 0}, []float64{45, 0, 0, 1}))
	for _, theory := range theories {
		_, p := learn(t, d, settingsFor(d, theory, 200_000))
		if diff := cmp.Diff([][]float64{{0.7, 0.3}, {0.1, 0.9}}, p, cmpopts.EquateApprox(0, 0.025)); diff != "" {
			t.Errorf("%s: %s", theory, diff)
		}
	}
}

func TestOnlineMaxEntApproachesTheBatchFit(t *testing.T) {
	d := dataOf(
		tableauOf([]float64{50, 1, 0, 0}, []float64{10, 0, 1, 0}, []float64{5, 0, 1, 1}, []float64{20, 0, 0, 2}),
		tableauOf([]float64{5, 0, 1, 0}, []float64{45, 0, 0, 1}, []float64{9, 2, 0, 0}),
	)
	d.Tableaux[0].Candidates[3].Overt = 1
	for _, fixed := range [][]ot.Domination{nil, {{Higher: 2, Lower: 1}}} {
		d.Fixed = fixed
		m, err := maxent.Fit(t.Context(), d, maxent.Settings{Starts: 10})
		if err != nil {
			t.Fatal(err)
		}
		_, p := learn(t, d, settingsFor(d, ot.MaxEnt, 200_000))
		if got := NewScore(d, p).LogLikelihood; math.Abs(got-m.LogLikelihood) > 0.3 {
			t.Errorf("fixed %v: log likelihood %v, and %v in one batch", fixed, got, m.LogLikelihood)
		}
	}
}

// Pater (2008) found that Boersma's update fails on a chain of this shape.
func TestMagriConvergesWhereBoersmaDoesNot(t *testing.T) {
	var chain []ot.Tableau
	for k := range 4 {
		winner, loser := make([]float64, 8), make([]float64, 8)
		winner[0], loser[k+1], winner[k+2], loser[k+3] = 1, 1, 1, 1
		chain = append(chain, tableauOf(winner[:6], loser[:6]))
	}
	d := dataOf(chain...)
	for _, magri := range []bool{false, true} {
		s := settingsFor(d, ot.StochasticOT, 100_000)
		s.Magri = magri
		if _, p := learn(t, d, s); (NewScore(d, p).Match > 0.99) != magri {
			t.Errorf("Magri %v: predictions %v", magri, p)
		}
	}
}

func TestInterpretiveParsing(t *testing.T) {
	// Stress in the middle of three syllables is an iamb on the left or a trochee on
	// the right. Only two syllables show which. Columns: Iamb, Trochee, Left, Right.
	d := dataOf(
		tableauOf([]float64{1, 0, 1, 0, 1}, []float64{0, 1, 0, 1, 0}, []float64{0, 1, 0, 0, 1}, []float64{0, 0, 1, 1, 0}),
		tableauOf([]float64{0, 0, 1, 0, 0}, []float64{1, 1, 0, 0, 0}),
	)
	d.Tableaux[0].Candidates[1].Overt = 0
	for _, theory := range theories {
		if _, p := learn(t, d, settingsFor(d, theory, 20_000)); p[0][1] < 0.98 {
			t.Errorf("%s gives the parses %v", theory, p[0])
		}
	}
}

func TestRunsKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Size{Constraints: 6, Tableaux: 4, Candidates: 5, Marks: 2, Fixed: 6}).Draw(t, "data")
		if d.Total() == 0 {
			t.Skip()
		}
		s := settingsFor(d, rapid.SampledFrom(theories).Draw(t, "theory"), rapid.IntRange(1, 300).Draw(t, "trials"))
		s.Gap, s.Magri = 3, rapid.Bool().Draw(t, "magri")
		whole, _ := learn(t, d, s)
		stepped, _ := NewLearner(t.Context(), d, s)
		for stepped.Heard < s.Schedule.Trials {
			_ = stepped.LearnUntil(t.Context(), stepped.Heard+1)
			v := stepped.Values()
			for _, f := range d.Fixed {
				if v[f.Higher] < v[f.Lower]+s.Gap {
					t.Fatalf("%v breaks %v", v, f)
				}
			}
			if s.Theory.Weighted() && slices.ContainsFunc(v, func(w float64) bool { return w < 0 }) {
				t.Fatalf("weights are %v", v)
			}
		}
		if !slices.Equal(whole.Values(), stepped.Values()) {
			t.Errorf("%v in one go, and %v by steps", whole.Values(), stepped.Values())
		}
	})
}

func TestRacesMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Size{Constraints: 5, Tableaux: 2, Candidates: 40, Marks: 2}).Draw(t, "data")
		spent := rapid.SampledFrom([]memory{0, mostRemembered - 100, mostRemembered}).Draw(t, "spent")
		for _, tableau := range d.Tableaux {
			if len(tableau.Candidates) == 0 {
				continue
			}
			c, _ := newContest(t.Context(), tableau, indices.UpTo(len(tableau.Candidates)), ot.StochasticOT)
			for order := range ottest.Orders(d) {
				values := make([]float64, len(order))
				for place, k := range order {
					values[k] = 2 - float64(place)
				}
				if got, want := c.entrants[c.optimum(c.start(&spent), values, &spent)][0], ottest.Winner(tableau, order); got != want {
					t.Fatalf("under %v, got %d, want %d", order, got, want)
				}
			}
		}
	})
}

func TestUrn(t *testing.T) {
	weights := []float64{50, 0.5, 12, 12, 25, 0.5}
	u, random, drawn := newUrn(weights), newDice(1, 1, 0), make([]float64, len(weights))
	for range 1_000_000 {
		drawn[u.draw(random)] += 1e-4
	}
	if diff := cmp.Diff(weights, drawn, cmpopts.EquateApprox(0.02, 0.03)); diff != "" {
		t.Error(diff)
	}
}

func TestSchedule(t *testing.T) {
	var got []float64
	for trial := range 7 {
		plasticity, _ := Schedule{7, 3, 1, 0.01}.At(trial)
		got = append(got, plasticity)
	}
	if diff := cmp.Diff([]float64{1, 1, 1, 0.1, 0.1, 0.01, 0.01}, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestScoreReportsImpossibleForms(t *testing.T) {
	d := dataOf(tableauOf([]float64{3, 0}, []float64{1, 1}), tableauOf([]float64{0, 0}))
	want := Score{math.Inf(-1), math.Log(Floor), []Form{{0, 1}}, 0.75, []float64{0.75, 1}, 1, 1}
	if diff := cmp.Diff(want, NewScore(d, [][]float64{{1, 0}, {1}})); diff != "" {
		t.Error(diff)
	}
}

func TestStopping(t *testing.T) {
	d := dataOf(tableauOf([]float64{3, 0, 1}, []float64{1, 1, 0}))
	ctx, stop := context.WithCancel(t.Context())
	l, _ := NewLearner(ctx, d, settingsFor(d, ot.NoisyHG, 1e12))
	stop()
	_, err := PredictAll(ctx, d, l.Grammar(), 1e12, 1)
	if !errors.Is(err, context.Canceled) || !errors.Is(l.LearnUntil(ctx, 1e12), context.Canceled) {
		t.Error("a stopped run went on")
	}
}
