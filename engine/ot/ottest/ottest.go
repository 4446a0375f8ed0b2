// Package ottest makes random data for property tests, and answers questions
// about them by brute force, sharing no code with the methods under test.
package ottest

import (
	"iter"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
)

// Size bounds random data. Anything from none up to each bound is drawn.
type Size struct {
	Constraints, Tableaux, Candidates, Marks int
	// Fixed is the number of rankings fixed in advance.
	Fixed int
}

// Small data have few enough rankings to try them all.
var Small = Size{Constraints: 5, Tableaux: 4, Candidates: 5, Marks: 2, Fixed: 2}

// Data generates tableaux, half-built ones included. In half of the sets the
// winners come from one ranking; in the rest they are arbitrary, and a tableau
// may have none or several.
func Data(size Size) *rapid.Generator[ot.Data] {
	return rapid.Custom(func(t *rapid.T) ot.Data {
		n := upTo(t, size.Constraints, "constraints")
		d := ot.Data{Faithfulness: rapid.SliceOfN(rapid.Bool(), n, n).Draw(t, "faithfulness")}
		order := Ranking(n).Draw(t, "grammar").Order()
		if n > 1 {
			for range rapid.IntRange(0, size.Fixed).Draw(t, "fixed") {
				lower := rapid.IntRange(1, n-1).Draw(t, "lower")
				higher := rapid.IntRange(0, lower-1).Draw(t, "higher")
				d.Fixed = append(d.Fixed, ot.Domination{Higher: order[higher], Lower: order[lower]})
			}
		}
		lawful := rapid.Bool().Draw(t, "lawful")
		for range upTo(t, size.Tableaux, "tableaux") {
			tableau := ot.Tableau{Candidates: make([]ot.Candidate, upTo(t, size.Candidates, "candidates"))}
			for i := range tableau.Candidates {
				c := &tableau.Candidates[i]
				c.Marks, c.Overt = make([]float64, n), i
				for k := range c.Marks {
					c.Marks[k] = float64(rapid.IntRange(0, size.Marks).Draw(t, "marks"))
				}
			}
			winner := Winner(tableau, order)
			for i := range tableau.Candidates {
				if lawful && i == winner || !lawful && rapid.IntRange(0, 2).Draw(t, "attested") == 2 {
					tableau.Candidates[i].Winner = true
					tableau.Candidates[i].Frequency = float64(rapid.IntRange(1, 9).Draw(t, "frequency"))
				}
			}
			d.Tableaux = append(d.Tableaux, tableau)
		}
		return d
	})
}

// Check tries a property on 500 sets of data, five times rapid's default.
func Check(t *testing.T, size Size, property func(*rapid.T, ot.Data)) {
	t.Helper()
	for round := range 5 {
		rapid.Check(t, func(t *rapid.T) {
			for range round { // with a fixed seed, the rounds would otherwise repeat each other
				rapid.Uint64().Draw(t, "skipped")
			}
			property(t, Data(size).Draw(t, "data"))
		})
	}
}

// upTo counts down from most, since rapid favours small draws and tiny data test little.
func upTo(t *rapid.T, most int, label string) int {
	return most - rapid.IntRange(0, most).Draw(t, label)
}

// Ranking generates a ranking of n constraints, with some of them unranked.
func Ranking(n int) *rapid.Generator[ot.Ranking] {
	return rapid.Custom(func(t *rapid.T) ot.Ranking {
		order := indices.UpTo(n)
		dashed := rapid.SliceOfN(rapid.Bool(), n+1, n+1).Draw(t, "dashed")
		var r ot.Ranking
		for i, k := range rapid.Permutation(order).Draw(t, "order") {
			if i == 0 || !dashed[i] {
				r = append(r, nil)
			}
			r[len(r)-1] = append(r[len(r)-1], k)
		}
		return r
	})
}

// Orders yields every total ranking that honours the fixed rankings.
func Orders(d ot.Data) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for all := combin.NewPermutationGenerator(d.Constraints(), d.Constraints()); all.Next(); {
			order := all.Permutation(nil)
			broken := slices.ContainsFunc(d.Fixed, func(f ot.Domination) bool { return !Above(order, f.Higher, f.Lower) })
			if !broken && !yield(order) {
				return
			}
		}
	}
}

// Above reports whether a total ranking has one constraint above another.
func Above(order []int, higher, lower int) bool {
	return slices.Index(order, higher) < slices.Index(order, lower)
}

// Winner returns the first optimal candidate under a total ranking, or -1 without candidates.
func Winner(t ot.Tableau, order []int) int {
	best := -1
	for i, c := range t.Candidates {
		if best < 0 || Beats(c, t.Candidates[best], order) {
			best = i
		}
	}
	return best
}

// Beats reports whether a total ranking prefers a to b.
func Beats(a, b ot.Candidate, order []int) bool {
	for _, k := range order {
		if a.Marks[k] != b.Marks[k] {
			return a.Marks[k] < b.Marks[k]
		}
	}
	return false
}

// Fitting returns every total ranking that honours the fixed rankings and lets
// no candidate beat a tableau's target.
func Fitting(d ot.Data) [][]int {
	var fitting [][]int
	for order := range Orders(d) {
		if !slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool {
			return t.Target() >= 0 && Beats(t.Candidates[Winner(t, order)], t.Candidates[t.Target()], order)
		}) {
			fitting = append(fitting, order)
		}
	}
	return fitting
}
