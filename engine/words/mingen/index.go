package mingen

import (
	"slices"
	"sort"

	"harmonium/engine/words/inflection"
)

// index finds the contexts that lie inside a given one: the places that a rule matches, or the rules within it.
type index struct {
	contexts []Context
	// sorted has their positions, by the literals of each side.
	sorted [2][]int32
}

func newIndex(contexts []Context) *index {
	x := &index{contexts: contexts}
	for side := range x.sorted {
		order := make([]int32, len(contexts))
		for i := range order {
			order[i] = int32(i)
		}
		slices.SortFunc(order, func(a, b int32) int { return slices.Compare(contexts[a][side].Literals, contexts[b][side].Literals) })
		x.sorted[side] = order
	}
	return x
}

// beginning returns the contexts whose side begins with these literals.
func (x *index) beginning(side int, literals inflection.Word) []int32 {
	order := x.sorted[side]
	compare := func(i int) int {
		other := x.contexts[order[i]][side].Literals
		return slices.Compare(other[:min(len(other), len(literals))], literals)
	}
	from := sort.Search(len(order), func(i int) bool { return compare(i) >= 0 })
	return order[from:sort.Search(len(order), func(i int) bool { return compare(i) > 0 })]
}

// inside appends the positions of the contexts that c contains.
func (x *index) inside(found []int32, c *Context) []int32 {
	near, far := Left, Right
	some := x.beginning(Left, c[Left].Literals)
	if others := x.beginning(Right, c[Right].Literals); len(others) < len(some) {
		near, far, some = Right, Left, others
	}
	for _, i := range some {
		if other := &x.contexts[i]; c[near].containsRest(&other[near]) && c[far].contains(&other[far]) {
			found = append(found, i)
		}
	}
	return found
}
