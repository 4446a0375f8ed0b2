package mingen

import (
	"cmp"
	"slices"
	"sort"
)

// index finds the contexts that lie inside a given one: the places that a rule matches, or the rules within it.
type index struct {
	sides [2]sideIndex
}

// sideIndex sorts contexts by one side, so that each different side is tested once.
type sideIndex struct {
	// distinct is sorted by literals. The contexts that have distinct[k] are order[start[k]:start[k+1]].
	distinct     []*Side
	order, start []int32
	// of has each context's position in distinct, and opposite the same for the other side of each in order.
	of, opposite []int32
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
	x := &index{}
	for side := range x.sides {
		x.sides[side] = newSideIndex(contexts, side)
	}
	for side := range x.sides {
		s := &x.sides[side]
		s.opposite = make([]int32, len(contexts))
		for at, i := range s.order {
			s.opposite[at] = x.sides[1-side].of[i]
		}
	}
	return x
}

// newSideIndex sorts only one of each side, since a million rules may have but a few thousand.
func newSideIndex(contexts []Context, side int) sideIndex {
	// Sides that were cut from one word are known to be equal without a look at their literals.
	type cut struct {
		first    *rune
		class    *Class
		literals int32
		edge     bool
	}
	var cuts []*Side
	s, seen := sideIndex{order: make([]int32, len(contexts)), of: make([]int32, len(contexts))}, map[cut]int32{}
	for i := range contexts {
		this := &contexts[i][side]
		key := cut{nil, this.Class, int32(len(this.Literals)), this.Edge}
		if key.literals > 0 {
			key.first = &this.Literals[0]
		}
		at, ok := seen[key]
		if !ok {
			at, cuts = int32(len(cuts)), append(cuts, this)
			seen[key] = at
		}
		s.of[i] = at
	}
	sorted, position := make([]int32, len(cuts)), make([]int32, len(cuts))
	for at := range sorted {
		sorted[at] = int32(at)
	}
	slices.SortFunc(sorted, func(a, b int32) int { return compareSides(cuts[a], cuts[b]) })
	for k, at := range sorted {
		if k == 0 || !cuts[at].equal(cuts[sorted[k-1]]) {
			s.distinct = append(s.distinct, cuts[at])
		}
		position[at] = int32(len(s.distinct) - 1)
	}
	s.start = make([]int32, len(s.distinct)+1)
	for i, at := range s.of {
		s.of[i] = position[at]
		s.start[s.of[i]+1]++
	}
	for k := range s.distinct {
		s.start[k+1] += s.start[k]
	}
	next := slices.Clone(s.start)
	for i, k := range s.of {
		s.order[next[k]] = int32(i)
		next[k]++
	}
	return s
}

// stretch is the distinct sides that begin with the literals of one that is sought.
type stretch struct {
	*sideIndex
	sought   *Side
	from, to int
	// content is nil until it is needed.
	*content
}

func (s *sideIndex) beginning(sought *Side) stretch {
	compare := func(k int) int {
		other := s.distinct[k].Literals
		return slices.Compare(other[:min(len(other), len(sought.Literals))], sought.Literals)
	}
	n := len(s.distinct)
	return stretch{s, sought, sort.Search(n, func(k int) bool { return compare(k) >= 0 }), sort.Search(n, func(k int) bool { return compare(k) > 0 }), nil}
}

// size counts the stretch's contexts.
func (s stretch) size() int { return int(s.start[s.to] - s.start[s.from]) }

// finder searches an index for one goroutine. It remembers what each side contained, since sides recur in many rules.
type finder struct {
	*index
	known map[sideKey]*content
	// bytes is about the size of what is known.
	bytes int
	// last has the sides that were last sought, which the next rule often shares.
	last   [2]stretch
	result []int32
}

const mostBytes = 8 << 20

// sideKey stands for a sought side. The start of its stretch and the number of its literals say which those are.
type sideKey struct {
	index          *sideIndex
	class          *Class
	from, literals int32
	edge           bool
}

// content is what a sought side contains.
type content struct {
	// has is 1 for each such side of its stretch, and sides lists them.
	has   []uint8
	sides []int32
	// contexts counts those that have one of the sides.
	contexts int
}

// inside returns the positions of the contexts that c contains, in a list that lasts until the next call.
func (f *finder) inside(c *Context) []int32 {
	for side := range c {
		if last := &f.last[side]; last.sought == nil || !last.sought.equal(&c[side]) {
			*last = f.sides[side].beginning(&c[side])
		}
	}
	few, many := &f.last[Left], &f.last[Right]
	if few.size() > many.size() {
		few, many = many, few
	}
	if few.size() == 0 {
		return nil
	}
	f.fill(few)
	f.fill(many)
	if few.contexts > many.contexts {
		few, many = many, few
	}
	f.result = slices.Grow(f.result[:0], few.contexts)
	kept, n, has, from := f.result[:few.contexts], 0, many.has, int32(many.from)
	for _, k := range few.sides {
		contexts := few.order[few.start[k]:few.start[k+1]]
		for i, other := range few.opposite[few.start[k]:few.start[k+1]] {
			if at := uint(other - from); at < uint(len(has)) {
				kept[n] = contexts[i] // without a branch, which could not be predicted
				n += int(has[at])
			}
		}
	}
	return kept[:n]
}

// fill finds the content of a stretch that is not empty.
func (f *finder) fill(s *stretch) {
	if s.content != nil {
		return
	}
	key := sideKey{s.sideIndex, s.sought.Class, int32(s.from), int32(len(s.sought.Literals)), s.sought.Edge}
	if s.content = f.known[key]; s.content != nil {
		return
	}
	s.content = &content{has: make([]uint8, s.to-s.from)}
	for k := s.from; k < s.to; k++ {
		if s.sought.containsRest(s.distinct[k]) {
			s.has[k-s.from], s.sides = 1, append(s.sides, int32(k))
			s.contexts += int(s.start[k+1] - s.start[k])
		}
	}
	const entry = 128
	if f.bytes += len(s.has) + 4*cap(s.sides) + entry; f.bytes > mostBytes || f.known == nil {
		f.known, f.bytes = map[sideKey]*content{}, 0
	}
	f.known[key] = s.content
}
