package mingen

import (
	"cmp"
	"slices"
	"sort"

	"harmonium/engine/words/inflection"
)

// index finds the contexts that lie inside a given one: the places that a rule matches, or the rules within it.
type index struct {
	contexts []Context
	// sorted has their positions, by the literals of each side. Equal sides
	// stand together, and alike counts how many do so from each position on.
	sorted, alike [2][]int32
}

func compareSides(a, b *Side) int {
	rank := func(s *Side) (n int) {
		if s.Class != nil {
			n = 2 * s.Class.id
		}
		if s.Edge {
			n++
		}
		return n
	}
	return cmp.Or(slices.Compare(a.Literals, b.Literals), rank(a)-rank(b))
}

func newIndex(contexts []Context) *index {
	x := &index{contexts: contexts}
	for side := range x.sorted {
		order, alike := make([]int32, len(contexts)), make([]int32, len(contexts))
		for i := range order {
			order[i] = int32(i)
		}
		compare := func(a, b int32) int { return compareSides(&contexts[a][side], &contexts[b][side]) }
		slices.SortFunc(order, compare)
		for i := len(order) - 1; i >= 0; i-- {
			if alike[i] = 1; i+1 < len(order) && compare(order[i], order[i+1]) == 0 {
				alike[i] += alike[i+1]
			}
		}
		x.sorted[side], x.alike[side] = order, alike
	}
	return x
}

// beginning returns the stretch of the sorted contexts whose side begins with these literals.
func (x *index) beginning(side int, literals inflection.Word) (from, to int) {
	order := x.sorted[side]
	compare := func(i int) int {
		other := x.contexts[order[i]][side].Literals
		return slices.Compare(other[:min(len(other), len(literals))], literals)
	}
	return sort.Search(len(order), func(i int) bool { return compare(i) >= 0 }), sort.Search(len(order), func(i int) bool { return compare(i) > 0 })
}

// finder searches an index for one goroutine. It remembers what the last
// left side contained, since many rules in a row differ only on the right.
type finder struct {
	*index
	left           *Side
	onLeft, result []int32
	// ordered is set if the results must be in the order of the contexts.
	ordered bool
}

// inside returns the positions of the contexts that c contains, in a list that lasts until the next call.
func (f *finder) inside(c *Context) []int32 {
	fromLeft, toLeft := f.beginning(Left, c[Left].Literals)
	fromRight, toRight := f.beginning(Right, c[Right].Literals)
	known := f.left != nil && f.left.equal(&c[Left])
	if !known && toLeft-fromLeft <= toRight-fromRight {
		f.left, f.onLeft, known = &c[Left], f.onSide(f.onLeft[:0], c, Left, fromLeft, toLeft), true
	}
	some, far := f.onLeft, Right
	if !known || len(some) > toRight-fromRight {
		f.result = f.onSide(f.result[:0], c, Right, fromRight, toRight)
		some, far = f.result, Left
	}
	f.result = f.result[:0]
	for _, i := range some {
		if c[far].contains(&f.contexts[i][far]) {
			f.result = append(f.result, i)
		}
	}
	return f.result
}

// onSide appends the contexts in a stretch whose side that of c contains.
func (f *finder) onSide(found []int32, c *Context, side, from, to int) []int32 {
	order := f.sorted[side]
	for from < to {
		next := from + int(f.alike[side][from])
		if c[side].containsRest(&f.contexts[order[from]][side]) {
			if next == from+1 {
				found = append(found, order[from])
			} else {
				found = append(found, order[from:next]...)
			}
		}
		from = next
	}
	if f.ordered {
		slices.Sort(found)
	}
	return found
}
