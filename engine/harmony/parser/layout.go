package parser

import (
	"iter"

	"harmonium/engine/harmony/tensor"
)

// A Layout says where in a tree the units stand.
//
// With spans, a slot is a stretch of a sentence of so many words. With positions, it is a path from the root of a
// binary tree of so many levels below the root. Positions fix the bracketing, so sentences are parsed on spans.
type Layout struct {
	Spans bool
	// Size is the number of words, or of levels.
	Size int
	Tilt Tilt
	// unpruned puts every symbol and rule in every position, whether or not a tree can use it there.
	unpruned bool
}

// A Slot is a span, by its width and its first word, or a position, by the levels below it and its place from the left.
type Slot struct{ Size, Index int }

// Root is the slot of the whole tree.
func (l Layout) Root() Slot { return Slot{l.Size, 0} }

// Path returns the way from the root to a position.
func (l Layout) Path(s Slot) tensor.Path {
	path := make(tensor.Path, l.Size-s.Size)
	for i := range path {
		path[i] = s.Index >> (len(path) - 1 - i) & 1
	}
	return path
}

// sites yields each way to place so many children under a slot. The second slot of a unary rule is unused.
func (l Layout) sites(s Slot, children int) iter.Seq[[2]Slot] {
	return func(yield func([2]Slot) bool) {
		switch {
		case !l.Spans:
			if s.Size > 0 {
				yield([2]Slot{{s.Size - 1, 2 * s.Index}, {s.Size - 1, 2*s.Index + 1}})
			}
		case children == 1:
			yield([2]Slot{s})
		default:
			for width := 1; width < s.Size; width++ {
				if !yield([2]Slot{{width, s.Index}, {s.Size - width, s.Index + width}}) {
					return
				}
			}
		}
	}
}

// slots is a bound on the numbers of the slots.
func (l Layout) slots() int {
	if l.Spans {
		return (l.Size + 1) * (l.Size + 1)
	}
	return 2<<l.Size - 1
}

// number counts positions depth by depth, as [tensor.Shape] does.
func (l Layout) number(s Slot) int {
	if l.Spans {
		return s.Size*(l.Size+1) + s.Index
	}
	return 1<<(l.Size-s.Size) - 1 + s.Index
}

// Width is the most words that a slot can hold. Slots of one size lie side by side, or for spans a word apart.
func (l Layout) Width(s Slot) int {
	if l.Spans {
		return s.Size
	}
	return 1 << s.Size
}
