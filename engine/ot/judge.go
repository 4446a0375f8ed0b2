package ot

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Judgement is how a tableau comes out under a grammar of any theory, without noise.
type Judgement struct {
	// In the weighted theories the outcome has only Winners and Disputed,
	// which then means a tie in harmony between different violations.
	Outcome
	Harmonies []float64
	// Target is the tableau's [Tableau.Target], or the parse of it that the grammar prefers.
	Target int
	// Intruder is a winner that is not intended although another candidate is, or -1.
	Intruder int
}

// Judge evaluates a tableau, and compares its winners with the intended ones.
func Judge(t Tableau, g Grammar) Judgement {
	j := Judgement{Target: t.Target(), Intruder: -1}
	if g.Theory.Weighted() {
		j.Harmonies = Harmonies(t, g.Weights)
		j.Winners = MostHarmonic(j.Harmonies)
		j.Disputed = slices.ContainsFunc(j.Winners, func(w int) bool {
			return !slices.Equal(t.Candidates[w].Marks, t.Candidates[j.Winners[0]].Marks)
		})
	} else {
		j.Outcome = Evaluate(t, g.Strata())
	}
	if t.Ambiguous() {
		order := g.Preference()
		for i, c := range t.Candidates {
			if target := t.Candidates[j.Target]; c.Overt == target.Overt && order(c.Marks, target.Marks) < 0 {
				j.Target = i
			}
		}
	}
	for _, w := range j.Winners {
		if j.Target >= 0 && j.Intruder < 0 && !t.Intended(w) {
			j.Intruder = w
		}
	}
	return j
}

// Preference returns a comparison of marks that puts the more harmonic first. It
// takes unranked constraints from left to right.
func (g Grammar) Preference() func(a, b []float64) int {
	if g.Theory.Weighted() {
		return func(a, b []float64) int { return cmp.Compare(floats.Dot(a, g.Weights), floats.Dot(b, g.Weights)) }
	}
	order := g.Strata().Order()
	return func(a, b []float64) int {
		for _, k := range order {
			if a[k] != b[k] {
				return cmp.Compare(a[k], b[k])
			}
		}
		return 0
	}
}

// Intended reports whether candidate i is an intended winner, or sounds like one.
func (t Tableau) Intended(i int) bool {
	return t.Candidates[i].Winner || t.Candidates[t.Candidates[i].Overt].Winner
}

// Strata returns the ranking, which in Stochastic OT is that of the ranking values.
func (g Grammar) Strata() Ranking {
	if g.Theory != StochasticOT {
		return g.Ranking
	}
	return RankingBy(g.Ranking.Order(), func(a, b int) int { return cmp.Compare(g.Values[b], g.Values[a]) })
}
