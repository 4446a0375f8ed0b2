package mingen

import (
	"cmp"
	"slices"
	"sort"
)

// index finds the contexts that lie inside a given one: the places that a rule matches, or the rules within it.
type index struct {
	contexts []Context
	sides    [2]sideIndex
}

// sideIndex sorts contexts by one side, so that each different side is tested once.
type sideIndex struct {
	// distinct is sorted by literals. The contexts that have distinct[k] are order[start[k]:start[k+1]].
	distinct     []*Side
	order, start []int32
	// of has each context's position in distinct.
	of []int32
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
	for side := range x.sides {
		s := &x.sides[side]
		s.order, s.of = make([]int32, len(contexts)), make([]int32, len(contexts))
		for i := range s.order {
			s.order[i] = int32(i)
		}
		slices.SortFunc(s.order, func(a, b int32) int { return compareSides(&contexts[a][side], &contexts[b][side]) })
		for at, i := range s.order {
			if this := &contexts[i][side]; at == 0 || !this.equal(s.distinct[len(s.distinct)-1]) {
				s.distinct, s.start = append(s.distinct, this), append(s.start, int32(at))
			}
			s.of[i] = int32(len(s.distinct) - 1)
		}
		s.start = append(s.start, int32(len(contexts)))
	}
	return x
}

// stretch is the distinct sides that begin with the literals of one that is sought.
type stretch struct {
	*sideIndex
	sought   *Side
	from, to int
}

func (s *sideIndex) beginning(sought *Side) stretch {
	compare := func(k int) int {
		other := s.distinct[k].Literals
		return slices.Compare(other[:min(len(other), len(sought.Literals))], sought.Literals)
	}
	n := len(s.distinct)
	return stretch{s, sought, sort.Search(n, func(k int) bool { return compare(k) >= 0 }), sort.Search(n, func(k int) bool { return compare(k) > 0 })}
}

// size counts the stretch's contexts.
func (s stretch) size() int { return int(s.start[s.to] - s.start[s.from]) }

// finder searches an index for one goroutine. It remembers what the last
// left side contained, since many rules in a row differ only on the right.
type finder struct {
	*index
	left           *Side
	onLeft, result []int32
	contained      []uint8
	// ordered is set if the results must be in the order of the contexts.
	ordered bool
}

// inside returns the positions of the contexts that c contains, in a list that lasts until the next call.
func (f *finder) inside(c *Context) []int32 {
	left, right := f.sides[Left].beginning(&c[Left]), f.sides[Right].beginning(&c[Right])
	known := f.left != nil && f.left.equal(left.sought)
	if !known && left.size() <= right.size() {
		f.left, f.onLeft, known = left.sought, f.collect(f.onLeft[:0], left), true
	}
	if known && len(f.onLeft) <= right.size() {
		return f.filter(f.onLeft, right)
	}
	f.result = f.collect(f.result[:0], right)
	return f.filter(f.result, left)
}

// collect appends the contexts whose side the sought one contains.
func (f *finder) collect(found []int32, s stretch) []int32 {
	for k := s.from; k < s.to; k++ {
		if s.sought.containsRest(s.distinct[k]) {
			found = append(found, s.order[s.start[k]:s.start[k+1]]...)
		}
	}
	if f.ordered {
		slices.Sort(found)
	}
	return found
}

// filter returns those of some contexts whose side the sought one contains.
func (f *finder) filter(some []int32, s stretch) []int32 {
	f.result = slices.Grow(f.result[:0], len(some))
	kept, n := f.result[:len(some)], 0
	if len(some) < s.to-s.from {
		for _, i := range some {
			if k := int(s.of[i]); s.from <= k && k < s.to && s.sought.containsRest(s.distinct[k]) {
				kept[n] = i
				n++
			}
		}
		return kept[:n]
	}
	if len(f.contained) < len(s.distinct) {
		f.contained = make([]uint8, len(s.distinct))
	}
	contained := f.contained
	for k := s.from; k < s.to; k++ {
		if s.sought.containsRest(s.distinct[k]) {
			contained[k] = 1
		}
	}
	for _, i := range some { // without a branch, which could not be predicted
		kept[n] = i
		n += int(contained[s.of[i]])
	}
	clear(contained[s.from:s.to])
	return kept[:n]
}
