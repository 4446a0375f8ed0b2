package maxent

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/optimize"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

// dataOf makes data from tableaux whose rows are a frequency followed by marks.
func dataOf(tableaux ...[][]float64) ot.Data {
	d := ot.Data{Faithfulness: make([]bool, len(tableaux[0][0])-1)}
	for _, rows := range tableaux {
		var t ot.Tableau
		for i, row := range rows {
			t.Candidates = append(t.Candidates, ot.Candidate{Frequency: row[0], Marks: row[1:], Overt: i})
		}
		d.Tableaux = append(d.Tableaux, t)
	}
	return d
}

// counted draws data with frequencies, and a prior.
func counted(t *rapid.T, size ottest.Size, hidden bool) (ot.Data, Settings) {
	d := ottest.Data(size).Draw(t, "data")
	for _, tableau := range d.Tableaux {
		for j := range tableau.Candidates {
			c := &tableau.Candidates[j]
			if c.Frequency = float64(rapid.IntRange(0, 30).Draw(t, "count")); hidden {
				c.Overt = j - j%2
			}
		}
	}
	if d.Constraints() == 0 || d.Total() == 0 {
		t.Skip()
	}
	n := d.Constraints()
	return d, Settings{
		Mu:    rapid.SliceOfN(rapid.Float64Range(-3, 8), n, n).Draw(t, "mu"),
		Sigma: rapid.SliceOfN(rapid.SampledFrom([]float64{0.3, 2, 100}), n, n).Draw(t, "sigma"),
	}
}

// plainLoss is the definition, with none of the package's machinery.
func plainLoss(d ot.Data, s Settings, w []float64) float64 {
	loss := 0.0
	for _, t := range d.Tableaux {
		summed := make([]float64, len(t.Candidates))
		for i, p := range ot.Softmax(ot.Harmonies(t, w)) {
			summed[t.Candidates[i].Overt] += p
		}
		for _, c := range t.Candidates {
			if c.Frequency > 0 {
				loss -= c.Frequency * math.Log(summed[c.Overt])
			}
		}
	}
	for k, sigma := range s.Sigma {
		z := (w[k] - s.Mu[k]) / sigma
		loss += z * z / 2
	}
	return loss
}

func mustFit(t rapid.TB, d ot.Data, s Settings) *Model {
	t.Helper()
	m, err := Fit(context.Background(), d, s)
	if err != nil || !m.Converged {
		t.Fatalf("got %+v and %v", m, err)
	}
	return m
}

func near(t rapid.TB, what string, got, want []float64, margin float64) {
	t.Helper()
	if !cmp.Equal(got, want, cmpopts.EquateApprox(0, margin)) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestMatchesGonumWithoutBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, s := counted(t, ottest.Small, false)
		d.Fixed, s.Negative = nil, true
		loss := func(w []float64) float64 { return plainLoss(d, s, w) }
		gradient := func(g, w []float64) { fd.Gradient(g, loss, w, &fd.Settings{Formula: fd.Central}) }
		// Its line search may end in an error once rounding stops all progress.
		peer, _ := optimize.Minimize(optimize.Problem{Func: loss, Grad: gradient}, make([]float64, d.Constraints()), nil, &optimize.BFGS{})
		m := mustFit(t, d, s)
		if got := loss(m.Weights); got > peer.F+1e-8 || got < peer.F-1e-2 {
			t.Errorf("loss %v, and gonum’s %v", got, peer.F)
		}
		near(t, "log likelihood", []float64{m.LogLikelihood}, []float64{-plainLoss(d, Settings{}, m.Weights)}, 1e-8)
	})
}

// The directions that keep within such limits are sums of those that raise or
// lower a set of weights together, so trying every set proves an optimum.
func TestNoAllowedMoveImproves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, s := counted(t, ottest.Size{Constraints: 6, Tableaux: 5, Candidates: 4, Marks: 3, Fixed: 9}, rapid.Bool().Draw(t, "hidden"))
		s.Negative = rapid.Bool().Draw(t, "negative")
		if rapid.Bool().Draw(t, "no prior") {
			s.Sigma = nil
		}
		allowed := func(w []float64) bool {
			return (s.Negative || slices.Min(w) >= 0) &&
				!slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool { return w[f.Higher] < w[f.Lower] })
		}
		m := mustFit(t, d, s)
		if !allowed(m.Weights) {
			t.Fatalf("weights %v are not allowed", m.Weights)
		}
		best := plainLoss(d, s, m.Weights)
		for set := 1; set < 1<<len(m.Weights); set++ {
			for _, step := range []float64{-1e-4, 1e-4} {
				w := slices.Clone(m.Weights)
				for k := range w {
					w[k] += step * float64(set>>k&1)
				}
				// Hidden structure allows a saddle, which falls away only with the square of the step.
				if loss := plainLoss(d, s, w); allowed(w) && loss < best-1e-9 && (!d.Hidden() || loss < best-1e-5) {
					t.Fatalf("%v has loss %v, and %v has %v", m.Weights, best, w, loss)
				}
			}
		}
	})
}

func TestDerivatives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, s := counted(t, ottest.Small, true)
		q := mustFit(t, d, s).curvature(s.Mu)
		loss := func(w []float64) float64 { return plainLoss(d, s, w) }
		near(t, "gradient", q.gradient, fd.Gradient(nil, loss, s.Mu, &fd.Settings{Formula: fd.Central}), 1e-5)
		m, n := mustFit(t, d, s), d.Constraints()
		for k := range n {
			slope := func(w []float64) float64 { return m.curvature(w).gradient[k] }
			near(t, "Hessian", q.hessian[k*n:][:n], fd.Gradient(nil, slope, s.Mu, &fd.Settings{Formula: fd.Central}), 1e-5)
		}
	})
}

func TestExtremesDoNotOverflow(t *testing.T) {
	for _, size := range []float64{1e-9, 1, 1e12} {
		for _, count := range []float64{1e-6, 1, 1e12} {
			m := mustFit(t, dataOf([][]float64{{3 * count, 0}, {count, size}}), Settings{})
			near(t, "weight × mark", []float64{m.Weights[0] * size}, []float64{math.Log(3)}, 1e-7)
		}
	}
	m := mustFit(t, dataOf([][]float64{{3, 0}, {1, 1}}), Settings{Mu: []float64{5000}, Sigma: []float64{0.001}})
	near(t, "log likelihood", []float64{m.LogLikelihood}, []float64{-5000}, 1e-3)
}

func TestStartsEscapeASaddle(t *testing.T) {
	// Either constraint can favour a parse of the heard form, but at equal weights the two cancel out.
	d := dataOf([][]float64{{9, 2, 0}, {0, 0, 2}, {1, 1, 1}})
	d.Tableaux[0].Candidates[1].Overt = 0
	m := mustFit(t, d, Settings{Starts: 10})
	near(t, "log likelihood", []float64{m.LogLikelihood}, []float64{9*math.Log(0.9) + math.Log(0.1)}, 1e-8)
}

func TestStopping(t *testing.T) {
	ctx, stop := context.WithCancel(context.Background())
	stop()
	if _, err := Fit(ctx, dataOf([][]float64{{3, 0}, {1, 1}}), Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
}
