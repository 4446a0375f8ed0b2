package ranking_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
)

// hide makes random candidates sound alike.
func hide(t *rapid.T, d ot.Data) {
	for _, tableau := range d.Tableaux {
		for j := range tableau.Candidates {
			tableau.Candidates[j].Overt = tableau.Candidates[j-rapid.IntRange(0, j).Draw(t, "like")].Overt
		}
	}
}

func soundsRight(d ot.Data, order []int) bool {
	return !slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool {
		return t.Target() >= 0 && !slices.ContainsFunc(t.Candidates, func(c ot.Candidate) bool {
			return c.Overt == t.Candidates[t.Target()].Overt && !ottest.Beats(t.Candidates[ottest.Winner(t, order)], c, order)
		})
	})
}

func TestHiddenStructureAgainstEveryRanking(t *testing.T) {
	ottest.Check(t, ottest.Size{Constraints: 5, Tableaux: 6, Candidates: 7, Marks: 2, Fixed: 1}, func(r *rapid.T, d ot.Data) {
		hide(r, d)
		fitting := slices.DeleteFunc(slices.Collect(ottest.Orders(d)), func(order []int) bool { return !soundsRight(d, order) })
		g, err := ranking.Diagnose(t.Context(), d)
		if err != nil || g.Consistent != (len(fitting) > 0) {
			r.Fatalf("%d rankings fit, but got %+v, %v", len(fitting), g, err)
		}
		fixed, ok := ranking.Fix(d, ottest.Ranking(d.Constraints()).Draw(r, "current"))
		if ok != g.Consistent || ok && (!soundsRight(d, fixed.Order()) || !soundsRight(d, g.Strata.Order())) {
			r.Fatalf("got %v, %v and strata %v", fixed, ok, g.Strata)
		}
		if !ok || slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool { return ranking.Ties(t) != nil }) {
			return // rankings that end in a tie count only if no others fit
		}
		if kept, _ := ranking.Fix(d, ot.TotalRanking(fitting[0])); !slices.Equal(kept.Order(), fitting[0]) {
			r.Fatalf("%v works, but became %v", fitting[0], kept)
		}
		always := func(higher []int, lower int) bool {
			return !slices.ContainsFunc(fitting, func(order []int) bool {
				return !slices.ContainsFunc(higher, func(k int) bool { return ottest.Above(order, k, lower) })
			})
		}
		for a := range d.Constraints() {
			for b := range d.Constraints() {
				if always([]int{a}, b) != slices.Contains(g.Dominations, ot.Domination{Higher: a, Lower: b}) {
					r.Fatalf("wrong about %d over %d", a, b)
				}
			}
		}
		for _, e := range g.EitherOr {
			if !always(e.Higher, e.Lower) {
				r.Fatalf("%+v does not always hold", e)
			}
		}
	})
}

func TestAParseThatTiesIsAvoided(t *testing.T) {
	d := ot.Data{Faithfulness: make([]bool, 2), Tableaux: []ot.Tableau{{Candidates: []ot.Candidate{
		{Marks: []float64{0, 1}, Winner: true}, {Marks: []float64{1, 0}, Winner: true}, {Marks: []float64{0, 1}, Overt: 2},
	}}}}
	if fixed, _ := ranking.Fix(d, ot.Ranking{{0}, {1}}); !slices.Equal(fixed.Order(), []int{1, 0}) {
		t.Errorf("got %v", fixed)
	}
}

func TestParsesForWeightsAgainstEveryChoice(t *testing.T) {
	weighable := func(d ot.Data) bool {
		s, err := weighting.Weigh(t.Context(), d)
		return err == nil && s.Conflict == nil
	}
	var someChoice func(d ot.Data, i int) bool
	someChoice = func(d ot.Data, i int) bool {
		if i == len(d.Tableaux) {
			return weighable(d)
		}
		given := d.Tableaux[i]
		if given.Target() < 0 {
			return someChoice(d, i+1)
		}
		d.Tableaux = slices.Clone(d.Tableaux)
		return slices.ContainsFunc(given.Parses()[given.Candidates[given.Target()].Overt], func(parse int) bool {
			d.Tableaux[i].Candidates = slices.Clone(given.Candidates)
			for j := range given.Candidates {
				d.Tableaux[i].Candidates[j].Winner = j == parse
			}
			return someChoice(d, i+1)
		})
	}
	ottest.Check(t, ottest.Small, func(r *rapid.T, d ot.Data) {
		hide(r, d)
		parsed, err := ranking.ParseWith(t.Context(), d, ot.Grammar{}, weighting.NewProgram(make([]float64, d.Constraints()), d.Fixed))
		if want := someChoice(d, 0); err != nil || weighable(parsed) != want {
			r.Fatalf("want %v; error %v", want, err)
		}
	})
}
