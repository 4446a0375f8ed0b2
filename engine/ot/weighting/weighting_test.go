package weighting

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

// fromRows makes a two-candidate tableau of each row of the loser's marks less the winner's.
func fromRows(rows ...[]float64) ot.Data {
	d := ot.Data{Faithfulness: make([]bool, len(rows[0]))}
	for _, row := range rows {
		d.Tableaux = append(d.Tableaux, ot.Tableau{Candidates: []ot.Candidate{
			{Marks: make([]float64, len(row)), Winner: true}, {Marks: row, Overt: 1},
		}})
	}
	return d
}

// verify checks weights or a conflict against the data, and reports which it was.
func verify(t rapid.TB, d ot.Data) (consistent bool) {
	s, err := Weigh(context.Background(), d)
	if err != nil {
		t.Fatal(err)
	}
	if s.Conflict != nil {
		balance, size := make([]float64, d.Constraints()), make([]float64, d.Constraints())
		for _, part := range s.Conflict {
			row := make([]float64, len(balance))
			if part.Fixed != nil {
				row[part.Fixed.Higher], row[part.Fixed.Lower] = 1, -1
			} else {
				candidates := d.Tableaux[part.Pair.Tableau].Candidates
				floats.SubTo(row, candidates[part.Pair.Loser].Marks, candidates[part.Pair.Winner].Marks)
			}
			for k, x := range row {
				balance[k], size[k] = balance[k]+part.Times*x, size[k]+math.Abs(part.Times*x)
			}
			if part.Times <= 0 || floats.Norm(row, 1) == 0 {
				t.Fatalf("%+v proves nothing", part)
			}
		}
		for k := range balance {
			if balance[k] > 1e-8*size[k] {
				t.Fatalf("%+v leaves %v", s.Conflict, balance)
			}
		}
		return false
	}
	if slices.ContainsFunc(s.Weights, func(w float64) bool { return w < 0 || w != math.Round(w) }) ||
		slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool { return s.Weights[f.Higher] <= s.Weights[f.Lower] }) {
		t.Fatalf("weights %v", s.Weights)
	}
	for _, tableau := range d.Tableaux {
		target, harmonies := tableau.Target(), ot.Harmonies(tableau, s.Weights)
		for j, c := range tableau.Candidates {
			if target >= 0 && !slices.Equal(c.Marks, tableau.Candidates[target].Marks) && harmonies[target]-harmonies[j] < 1-1e-6 {
				t.Fatalf("weights %v give harmonies %v", s.Weights, harmonies)
			}
		}
	}
	return true
}

func TestEveryAnswerCanBeChecked(t *testing.T) {
	for range 20 {
		rapid.Check(t, func(t *rapid.T) {
			d := ottest.Data(ottest.Size{Constraints: 5, Tableaux: 6, Candidates: 4, Marks: 4, Fixed: 2}).Draw(t, "data")
			if !verify(t, d) && ottest.Fitting(d) != nil {
				t.Fatal("a ranking fits, so weights must")
			}
		})
	}
}

func randomRows(random *rand.Rand, m, n int) [][]float64 {
	rows := make([][]float64, m)
	for i := range rows {
		rows[i] = make([]float64, n)
		for k := range n {
			rows[i][k] = float64(random.IntN(6) - 2)
		}
		if floats.Norm(rows[i], 1) == 0 {
			rows[i][0] = 1
		}
	}
	return rows
}

func TestScaleOfMarksDoesNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		rows := randomRows(random, 1+random.IntN(40), 1+random.IntN(12))
		want := verify(t, fromRows(rows...))
		for k := range rows[0] {
			scale := math.Pow(10, 8*random.Float64()-4)
			for _, row := range rows {
				row[k] *= scale
			}
		}
		if verify(t, fromRows(rows...)) != want {
			t.Fatalf("scaling changed the answer for %v", rows)
		}
	}
}

// gonum solves the same program in standard form, with a surplus for each row.
func gonum(costs []float64, rows [][]float64) (float64, error) {
	m, n := len(rows), len(rows[0])
	a := mat.NewDense(m, n+m, nil)
	for i, row := range rows {
		copy(a.RawRowView(i), row)
		a.Set(i, n+i, -1)
	}
	least, _, err := lp.Simplex(slices.Concat(costs, make([]float64, m)), a, slices.Repeat([]float64{1}, m), 1e-10, nil)
	return least, err
}

func TestWarmStartsAgreeWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	outcomes := map[bool]int{}
	for range 100 {
		n := 2 + random.IntN(5)
		p := NewProgram(make([]float64, n), nil)
		costs := slices.Clone(p.costs)
		var rows [][]float64
		for range 14 {
			for len(rows) > 0 && random.IntN(4) == 0 {
				p.Pop()
				rows = rows[:len(rows)-1]
			}
			rows = append(rows, randomRows(random, 1, n)...)
			p.Push()
			p.Require(make([]float64, n), rows[len(rows)-1])
			least, theirs := gonum(costs, rows)
			if random.IntN(3) == 0 || theirs != nil && !errors.Is(theirs, lp.ErrInfeasible) {
				continue
			}
			proof, err := p.Solve(context.Background())
			if err != nil || (proof == nil) != (theirs == nil) || proof == nil && math.Abs(floats.Dot(costs, p.Weights())-least) > 1e-6 {
				t.Fatalf("%v: got %v, %v, %v; gonum has %v, %v", rows, p.Weights(), proof, err, least, theirs)
			}
			outcomes[proof == nil]++
		}
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("too few of one outcome: %v", outcomes)
	}
}

// Sparse programs are degenerate, and invite pivots on rounding errors.
func TestManyConstraintsWithFewMarks(t *testing.T) {
	const n = 75
	random := rand.New(rand.NewPCG(5, 6))
	for range 10 {
		hidden := make([]float64, n)
		for k := range hidden {
			hidden[k] = random.Float64()
		}
		rows := make([][]float64, 2*n)
		for i := range rows {
			rows[i] = make([]float64, n)
			for range 5 {
				rows[i][random.IntN(n)] = float64(2*random.IntN(2) - 1)
			}
			floats.Scale(math.Copysign(1, floats.Dot(rows[i], hidden)), rows[i])
		}
		if !verify(t, fromRows(rows...)) {
			t.Fatalf("no weights found, though %v work", hidden)
		}
	}
}

func TestWeightsTooFarApartAreRefused(t *testing.T) {
	chain := func(n int) ot.Data {
		rows := make([][]float64, n-1)
		for i := range rows {
			rows[i] = make([]float64, n)
			rows[i][i], rows[i][i+1] = 1, -2
		}
		return fromRows(rows...)
	}
	if !verify(t, chain(40)) {
		t.Error("weights up to 2⁴⁰ were not found")
	}
	if _, err := Weigh(context.Background(), chain(80)); !errors.Is(err, ErrPrecision) {
		t.Errorf("weights up to 2⁸⁰ gave %v", err)
	}
}

// Japanese loanwords devoice only a geminate that also breaks Lyman's Law (Pater 2009).
func TestGangEffect(t *testing.T) {
	s, err := Weigh(context.Background(), fromRows([]float64{1, -1, 0}, []float64{1, 0, -1}, []float64{-1, 1, 1}))
	if err != nil || !slices.Equal(s.Weights, []float64{3, 2, 2}) {
		t.Fatalf("got %+v, %v", s, err)
	}
	if len(s.Gangs) != 1 || s.Gangs[0].Pair.Tableau != 2 || s.Gangs[0].Against != 0 || !slices.Equal(s.Gangs[0].Members, []int{1, 2}) {
		t.Errorf("gangs %+v", s.Gangs)
	}
}

func TestThreatsAgreeWithHarmonies(t *testing.T) {
	for range 10 {
		rapid.Check(t, func(t *rapid.T) {
			d := ottest.Data(ottest.Size{Constraints: 6, Tableaux: 3, Candidates: 5, Marks: 6}).Draw(t, "data")
			r := ottest.Ranking(d.Constraints()).Draw(t, "ranking")
			threats, disputed, _ := Threats(context.Background(), d, r)
			for base := 1.0; base < 9; base += 0.25 {
				for i, tableau := range d.Tableaux {
					winners, harmonies := ot.Evaluate(tableau, r).Winners, ot.Harmonies(tableau, Exponential(r, base))
					for j, h := range harmonies {
						want := !slices.Contains(disputed, i) && !slices.Contains(winners, j) && h >= harmonies[winners[0]]
						if want != slices.ContainsFunc(threats, func(t Threat) bool {
							caught, _ := t.At(base)
							return caught && t.Pair.Tableau == i && t.Pair.Loser == j && base <= t.Until+1e-6
						}) {
							t.Fatalf("at base %v, candidate %d of tableau %d: %+v", base, j, i, threats)
						}
					}
				}
			}
		})
	}
}

func TestThresholds(t *testing.T) {
	for _, c := range []struct {
		lead  []float64
		until float64
	}{{[]float64{1, -3, 0}, 3}, {[]float64{1, -1, -1}, math.Phi}, {[]float64{1, -4, 4}, 2}, {[]float64{1, -7, 12}, 4}} {
		threats, _, _ := Threats(context.Background(), fromRows(c.lead), ot.Ranking{{0}, {1}, {2}})
		if len(threats) != 1 || math.Abs(threats[0].Until-c.until) > 1e-9 {
			t.Errorf("%v: got %+v, want %v", c.lead, threats, c.until)
		}
	}
}
