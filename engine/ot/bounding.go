package ot

import (
	"cmp"
	"iter"
	"slices"

	"harmonium/engine/indices"
)

// Identical groups the candidates by their marks, in the lexical order of those.
func (t Tableau) Identical() [][]int {
	order := indices.UpTo(len(t.Candidates))
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(slices.Compare(t.Candidates[a].Marks, t.Candidates[b].Marks), a-b)
	})
	var groups [][]int
	start := 0
	for i := range order {
		if i+1 == len(order) || !slices.Equal(t.Candidates[order[i]].Marks, t.Candidates[order[i+1]].Marks) {
			groups, start = append(groups, order[start:i+1:i+1]), i+1
		}
	}
	return groups
}

// Bounding yields each [Tableau.Identical] group with a rival that bounds it
// single-handed, or -1. In their order, a candidate comes after any that bounds it.
func (t Tableau) Bounding() iter.Seq2[[]int, int] {
	return func(yield func([]int, int) bool) {
		var front []int
		for _, group := range t.Identical() {
			marks, by := t.Candidates[group[0]].Marks, -1
			if at := slices.IndexFunc(front, func(rival int) bool { return NeverWorse(t.Candidates[rival].Marks, marks) }); at >= 0 {
				by = front[at]
			} else {
				front = append(front, group[0])
			}
			if !yield(group, by) {
				return
			}
		}
	}
}

// NeverWorse reports whether no constraint gives a more marks than b.
func NeverWorse[N int32 | float64](a, b []N) bool {
	b = b[:len(a)]
	for k, marks := range a {
		if marks > b[k] {
			return false
		}
	}
	return true
}
