package ranking

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

func diagnose(t rapid.TB, d ot.Data) *Diagnosis {
	g, err := Diagnose(context.Background(), d)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// only returns data that hold these pairs and fixed rankings alone.
func only(d ot.Data, pairs []ot.Pair, fixed []ot.Domination) ot.Data {
	part := ot.Data{Faithfulness: d.Faithfulness, Fixed: fixed}
	for _, p := range pairs {
		candidates := d.Tableaux[p.Tableau].Candidates
		part.Tableaux = append(part.Tableaux, ot.Tableau{Candidates: []ot.Candidate{
			{Marks: candidates[p.Winner].Marks, Winner: true}, {Marks: candidates[p.Loser].Marks},
		}})
	}
	return part
}

// fromConditions makes a two-candidate tableau of each string of W, L and e.
func fromConditions(rows ...string) ot.Data {
	n := len(rows[0])
	d := ot.Data{Faithfulness: make([]bool, n)}
	for _, row := range rows {
		winner, loser := make([]float64, n), make([]float64, n)
		for k, letter := range row {
			switch letter {
			case 'W':
				loser[k] = 1
			case 'L':
				winner[k] = 1
			}
		}
		d.Tableaux = append(d.Tableaux, ot.Tableau{Candidates: []ot.Candidate{{Marks: winner, Winner: true, Frequency: 1}, {Marks: loser, Overt: 1}}})
	}
	return d
}

func without[T any](list []T, i int) []T { return slices.Concat(list[:i], list[i+1:]) }

func always(orders [][]int, d ot.Domination) bool {
	return !slices.ContainsFunc(orders, func(order []int) bool { return !ottest.Above(order, d.Higher, d.Lower) })
}

func works(d ot.Data, r ot.Ranking) bool {
	levels := r.Levels()
	return len(levels) == d.Constraints() &&
		!slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool { return levels[f.Higher] >= levels[f.Lower] }) &&
		!slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool {
			outcome := ot.Evaluate(t, r)
			return t.Target() >= 0 && (outcome.Disputed || !slices.Contains(outcome.Winners, t.Target()))
		})
}

func TestDiagnosisAgreesWithEveryRanking(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		g, fitting := diagnose(t, d), ottest.Fitting(d)
		if g.Consistent != (fitting != nil) {
			t.Fatalf("consistent = %v, but %d rankings fit", g.Consistent, len(fitting))
		}
		if !g.Consistent {
			return
		}
		if !works(d, g.Strata) {
			t.Fatalf("strata %v do not give the winners", g.Strata)
		}
		for higher := range d.Constraints() {
			for lower := range d.Constraints() {
				domination := ot.Domination{Higher: higher, Lower: lower}
				if slices.Contains(g.Dominations, domination) != always(fitting, domination) {
					t.Fatalf("wrong about %v", domination)
				}
			}
		}
		// The diagram and the either-or conditions together say all that the data say.
		var drawn [][]int
		for order := range ottest.Orders(ot.Data{Faithfulness: d.Faithfulness, Fixed: g.Hasse}) {
			if !slices.ContainsFunc(g.EitherOr, func(e EitherOr) bool {
				return !slices.ContainsFunc(e.Higher, func(k int) bool { return ottest.Above(order, k, e.Lower) })
			}) {
				drawn = append(drawn, order)
			}
		}
		if !reflect.DeepEqual(drawn, fitting) {
			t.Fatalf("%v and %v allow %v, but %v fit", g.Hasse, g.EitherOr, drawn, fitting)
		}
		for i, edge := range g.Hasse {
			if always(ottest.Fitting(only(d, nil, without(g.Hasse, i))), edge) {
				t.Fatalf("%v follows from the rest of %v", edge, g.Hasse)
			}
		}
	})
}

func TestEvidenceIsMinimal(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		g := diagnose(t, d)
		for _, domination := range g.Dominations {
			pairs := g.Evidence(domination)
			if !always(ottest.Fitting(only(d, pairs, d.Fixed)), domination) {
				t.Fatalf("%v do not force %v", pairs, domination)
			}
			for i := range pairs {
				if always(ottest.Fitting(only(d, without(pairs, i), d.Fixed)), domination) {
					t.Fatalf("%v does not need %v", domination, pairs[i])
				}
			}
		}
	})
}

func TestConflictIsMinimal(t *testing.T) {
	ottest.Check(t, ottest.Size{Constraints: 5, Tableaux: 6, Candidates: 2, Marks: 3, Fixed: 3}, func(t *rapid.T, d ot.Data) {
		g := diagnose(t, d)
		if g.Consistent != (ottest.Fitting(only(d, g.Conflict, g.ConflictFixed)) != nil) {
			t.Fatalf("%v and %v do not conflict", g.Conflict, g.ConflictFixed)
		}
		for i := range g.Conflict {
			if ottest.Fitting(only(d, without(g.Conflict, i), g.ConflictFixed)) == nil {
				t.Fatalf("the conflict does not need %v", g.Conflict[i])
			}
		}
		for i := range g.ConflictFixed {
			if ottest.Fitting(only(d, g.Conflict, without(g.ConflictFixed, i))) == nil {
				t.Fatalf("the conflict does not need %v", g.ConflictFixed[i])
			}
		}
	})
}

func TestTiesVariationAndIdleConstraints(t *testing.T) {
	d := fromConditions("WLe", "eee", "WeL")
	d.Tableaux[2].Candidates[1].Winner = true
	d.Fixed = []ot.Domination{{Higher: 1, Lower: 2}}
	g := diagnose(t, d)
	if !slices.Equal(g.Tied, []ot.Pair{{Tableau: 1, Winner: 0, Loser: 1}}) || !slices.Equal(g.Several, []int{2}) || !slices.Equal(g.Idle, []int{1, 2}) {
		t.Errorf("tied %v, several %v, idle %v", g.Tied, g.Several, g.Idle)
	}
}

func TestChainOfManyConstraints(t *testing.T) {
	const n = 150
	var rows []string
	for k := range n - 1 {
		row := slices.Repeat([]byte("e"), n)
		row[k], row[k+1] = 'L', 'W'
		rows = append(rows, string(row))
	}
	d := fromConditions(rows...)
	g := diagnose(t, d)
	if evidence := g.Evidence(ot.Domination{Higher: n - 1, Lower: 0}); len(g.Strata) != n || len(g.Hasse) != n-1 || len(evidence) != n-1 {
		t.Errorf("%d strata, %d lines, %d pairs of evidence", len(g.Strata), len(g.Hasse), len(evidence))
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Diagnose(ctx, d); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled diagnosis gave %v", err)
	}
}

func TestFixWorksAndLeavesWellAlone(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		current := ottest.Ranking(d.Constraints()).Draw(t, "current")
		fixed, ok := Fix(d, current)
		if ok != (ottest.Fitting(d) != nil) || ok != works(d, fixed) {
			t.Fatalf("got %v, %v", fixed, ok)
		}
		if works(d, current) && !reflect.DeepEqual(fixed, current) {
			t.Fatalf("%v worked, but became %v", current, fixed)
		}
	})
}

func TestFixMovesLittle(t *testing.T) {
	for _, c := range []struct {
		name, condition string
		current, want   ot.Ranking
	}{
		{"one sinks", "LeWe", ot.Ranking{{0}, {1}, {2}, {3}}, ot.Ranking{{1}, {2}, {0}, {3}}},
		{"one rises", "LLeeW", ot.Ranking{{0}, {1}, {2, 3}, {4}}, ot.Ranking{{4}, {0}, {1}, {2, 3}}},
		{"a dashed line turns solid", "LWee", ot.Ranking{{0, 1}, {3, 2}}, ot.Ranking{{1}, {0}, {3, 2}}},
	} {
		if got, _ := Fix(fromConditions(c.condition), c.current); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestBoundsAgreeWithEveryRanking(t *testing.T) {
	ottest.Check(t, ottest.Size{Constraints: 4, Tableaux: 1, Candidates: 12, Marks: 4}, func(t *rapid.T, d ot.Data) {
		for _, tableau := range d.Tableaux {
			bounds, err := Bounds(context.Background(), tableau)
			if err != nil {
				t.Fatal(err)
			}
			survives := func(i int, rivals ...int) bool {
				var pairs []ot.Pair
				for _, j := range rivals {
					pairs = append(pairs, ot.Pair{Winner: i, Loser: j})
				}
				return ottest.Fitting(only(d, pairs, nil)) != nil
			}
			all, ties := members(fullSet(len(bounds))), Ties(tableau)
			for i, b := range bounds {
				if survives(i, all...) != (b.By == nil) || survives(i, b.By...) != (b.By == nil) {
					t.Fatalf("candidate %d: bounded by %v", i, b.By)
				}
				for at := range b.By {
					if !survives(i, without(b.By, at)...) {
						t.Fatalf("candidate %d: %v is not minimal", i, b.By)
					}
				}
				for j := range all {
					if len(b.By) > 1 && !survives(i, j) {
						t.Fatalf("candidate %d is bounded by %d alone", i, j)
					}
					tied := slices.ContainsFunc(ties, func(group []int) bool { return slices.Contains(group, i) && slices.Contains(group, j) })
					if i != j && tied != slices.Equal(tableau.Candidates[i].Marks, tableau.Candidates[j].Marks) {
						t.Fatalf("ties %v are wrong about %d and %d", ties, i, j)
					}
				}
			}
		}
	})
}

// randomTableau has as its winner the optimum under the stored order.
func randomTableau(random *rand.Rand, candidates, constraints int) ot.Tableau {
	t := ot.Tableau{Candidates: make([]ot.Candidate, candidates)}
	for i := range t.Candidates {
		t.Candidates[i] = ot.Candidate{Marks: make([]float64, constraints), Overt: i}
		for k := range constraints {
			t.Candidates[i].Marks[k] = float64(random.IntN(4))
		}
	}
	t.Candidates[ottest.Winner(t, members(fullSet(constraints)))].Winner = true
	return t
}

func BenchmarkDiagnose(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	d := ot.Data{Faithfulness: make([]bool, 75)}
	for range 4300 {
		d.Tableaux = append(d.Tableaux, randomTableau(random, 10, 75))
	}
	for b.Loop() {
		diagnose(b, d)
	}
}

func BenchmarkBounds(b *testing.B) {
	t := randomTableau(rand.New(rand.NewPCG(1, 1)), 5000, 12)
	for b.Loop() {
		if _, err := Bounds(context.Background(), t); err != nil {
			b.Fatal(err)
		}
	}
}
