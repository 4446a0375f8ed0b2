package ot_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

// optimal returns the candidates that nothing beats under a total ranking.
func optimal(t ot.Tableau, order []int) (winners []int) {
	for i, c := range t.Candidates {
		if !slices.ContainsFunc(t.Candidates, func(rival ot.Candidate) bool { return ottest.Beats(rival, c, order) }) {
			winners = append(winners, i)
		}
	}
	return winners
}

// refinements returns every total ranking that a stratified one allows.
func refinements(r ot.Ranking) (orders [][]int) {
	levels := r.Levels()
	for order := range ottest.Orders(ot.Data{Faithfulness: make([]bool, len(levels))}) {
		if slices.IsSortedFunc(order, func(a, b int) int { return levels[a] - levels[b] }) {
			orders = append(orders, slices.Clone(order))
		}
	}
	return orders
}

func TestEvaluateAgainstEveryOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := ottest.Data(ottest.Size{Constraints: 5, Tableaux: 8, Candidates: 6, Marks: 2}).Draw(t, "data")
		ranking := ottest.Ranking(data.Constraints()).Draw(t, "ranking")
		orders := refinements(ranking)
		for _, tableau := range data.Tableaux {
			var winners []int
			disputed := false
			for _, order := range orders {
				winners = append(winners, optimal(tableau, order)...)
				disputed = disputed || !slices.Equal(optimal(tableau, order), optimal(tableau, orders[0]))
			}
			slices.Sort(winners)
			winners = slices.Compact(winners)
			got := ot.Evaluate(tableau, ranking)
			if !slices.Equal(got.Winners, winners) || got.Disputed != disputed {
				t.Fatalf("got %+v, want the winners %v, disputed %v", got, winners, disputed)
			}
			checkFatalMarks(t, tableau, ranking, got)
		}
	})
}

// A loser goes out where it first differs from the winner of the order shown.
func checkFatalMarks(t *rapid.T, tableau ot.Tableau, ranking ot.Ranking, got ot.Outcome) {
	order, decided := ranking.Order(), -1
	for i, c := range tableau.Candidates {
		want := ot.Fatal{Constraint: -1, Best: got.Fatal[i].Best}
		if !slices.Contains(got.Winners, i) {
			best := tableau.Candidates[ottest.Winner(tableau, order)].Marks
			k := order[slices.IndexFunc(order, func(k int) bool { return c.Marks[k] != best[k] })]
			want, decided = ot.Fatal{Constraint: k, Best: best[k]}, max(decided, ranking.Levels()[k])
		}
		if got.Fatal[i] != want {
			t.Fatalf("candidate %d: got %+v, want %+v", i, got.Fatal[i], want)
		}
	}
	if got.Decided < decided || decided < 0 && !got.Disputed && got.Decided != -1 {
		t.Fatalf("decided at stratum %d, but the last loser goes out at %d", got.Decided, decided)
	}
}

func TestMove(t *testing.T) {
	ranking := ot.Ranking{{0}, {1, 2}, {3}}
	for _, c := range []struct {
		k, place int
		want     ot.Ranking
	}{
		{0, 0, ot.Ranking{{0}, {1, 2}, {3}}},
		{0, 1, ot.Ranking{{1, 0, 2}, {3}}},
		{0, 2, ot.Ranking{{1, 2}, {0}, {3}}},
		{1, 2, ot.Ranking{{0}, {2, 1}, {3}}},
		{1, 3, ot.Ranking{{0}, {2}, {3}, {1}}},
		{3, 0, ot.Ranking{{3}, {0}, {1, 2}}},
	} {
		if diff := cmp.Diff(c.want, ranking.Move(c.k, c.place)); diff != "" {
			t.Errorf("moving %d to %d: %s", c.k, c.place, diff)
		}
	}
}

func TestRerankingChangesOnlyWhatItShould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 7).Draw(t, "constraints")
		ranking := ottest.Ranking(n).Draw(t, "ranking")
		order, levels := ranking.Order(), ranking.Levels()
		k, place := rapid.IntRange(0, n-1).Draw(t, "constraint"), rapid.IntRange(0, n-1).Draw(t, "place")

		moved := ranking.Move(k, place)
		if moved.Order()[place] != k || len(moved.Order()) != n {
			t.Fatalf("moved to %v", moved)
		}
		for a := range n {
			for b := range n {
				if a != k && b != k && (levels[a] < levels[b]) != (moved.Levels()[a] < moved.Levels()[b]) {
					t.Fatalf("%v changes the ranking of %d and %d", moved, a, b)
				}
			}
		}

		line := min(place, n-2)
		toggled := ranking.Toggle(line)
		for i := range n - 1 {
			a, b := order[i], order[i+1]
			if changed := (levels[a] == levels[b]) != (toggled.Levels()[a] == toggled.Levels()[b]); changed != (i == line) {
				t.Fatalf("toggling line %d gives %v", line, toggled)
			}
		}
		if !slices.Equal(toggled.Order(), order) || !slices.Equal(ranking.Order(), order) || !slices.Equal(ranking.Levels(), levels) {
			t.Fatal("columns moved, or the old ranking changed")
		}
	})
}

func TestWeightedTheories(t *testing.T) {
	tableau := ot.Tableau{Candidates: []ot.Candidate{{Marks: []float64{1, 1, 0}}, {Marks: []float64{0, 0, 1}}, {Marks: []float64{0, 0, 2}}}}
	if got := ot.MostHarmonic(ot.Harmonies(tableau, []float64{0.1, 0.2, 0.3})); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("0.1 + 0.2 should tie with 0.3, but the winners are %v", got)
	}
	if got := ot.MostHarmonic(ot.Harmonies(tableau, []float64{2, 2, 3})); !slices.Equal(got, []int{1}) {
		t.Errorf("two weak constraints should gang up, but the winners are %v", got)
	}
	got := ot.Softmax([]float64{-5000, -5000 - math.Log(3), -1e9})
	if diff := cmp.Diff([]float64{0.75, 0.25, 0}, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
	if ot.Softmax(nil) != nil || ot.MostHarmonic(nil) != nil {
		t.Error("an empty tableau has a winner")
	}
}

func TestTargetIsTheMostFrequentWinner(t *testing.T) {
	tableau := ot.Tableau{Candidates: []ot.Candidate{{Frequency: 9}, {Winner: true, Frequency: 1}, {Winner: true, Frequency: 2}, {Winner: true, Frequency: 2}}}
	if got, none := tableau.Target(), (ot.Tableau{Candidates: tableau.Candidates[:1]}).Target(); got != 2 || none != -1 {
		t.Errorf("got %d and %d, want 2 and -1", got, none)
	}
}
