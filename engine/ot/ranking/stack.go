package ranking

import (
	"cmp"
	"context"

	"harmonium/engine/ot"
)

// Stack is a set of winner–loser pairs that grows and shrinks at one end, for a
// search that asks again and again whether some ranking fits.
type Stack struct {
	system
	size  int
	marks []int
	order []int
}

// NewStack returns a stack over n constraints, with room for so many pairs before it has to grow.
func NewStack(n int, fixed []ot.Domination, room int) *Stack {
	s := &Stack{size: len(fixed)}
	for range n {
		s.w, s.l = append(s.w, newSet(len(fixed)+room)), append(s.l, newSet(len(fixed)+room))
	}
	for i, f := range fixed {
		s.w[f.Higher].Set(uint(i))
		s.l[f.Lower].Set(uint(i))
	}
	return s
}

// Push remembers the present pairs.
func (s *Stack) Push() { s.marks = append(s.marks, s.size) }

// Pop goes back to the pairs of the matching Push.
func (s *Stack) Pop() {
	size := s.marks[len(s.marks)-1]
	for word := size / 64; word*64 < s.size; word++ {
		kept := uint64(1)<<max(size-word*64, 0) - 1
		for k := range s.w {
			s.w[k].Words()[word] &= kept
			s.l[k].Words()[word] &= kept
		}
	}
	s.size, s.marks = size, s.marks[:len(s.marks)-1]
}

// Require adds a pair, given the marks of its candidates.
func (s *Stack) Require(winner, loser []float64) {
	word, bit := s.size/64, uint64(1)<<(s.size%64)
	for k, marks := range winner {
		if last := uint(word*64 + 63); word == len(s.w[k].Words()) {
			s.w[k].Set(last).Clear(last)
			s.l[k].Set(last).Clear(last)
		}
		if marks < loser[k] {
			s.w[k].Words()[word] |= bit
		} else if marks > loser[k] {
			s.l[k].Words()[word] |= bit
		}
	}
	s.size++
}

// Rankable reports whether some ranking fits the pairs.
func (s *Stack) Rankable() bool {
	d := s.descend()
	d.open = fullSet(s.size)
	s.order = d.finish().Order()
	return len(d.waiting) == 0
}

// Fits is [Stack.Rankable] for a [Solver].
func (s *Stack) Fits(ctx context.Context) (bool, error) { return s.Rankable(), ctx.Err() }

// Beats reports whether the ranking that Rankable last found prefers a to b.
func (s *Stack) Beats(a, b []float64) bool {
	for _, k := range s.order {
		if order := cmp.Compare(a[k], b[k]); order != 0 {
			return order < 0
		}
	}
	return false
}
