// Package assemble builds a set of tableaux for the readers, in few
// allocations and within the limits on its size.
package assemble

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// CheckSize refuses a set that would be past the limits.
func CheckSize(candidates, constraints int) error {
	limit := func(most int, noun styled.Text) error {
		return fmt.Errorf("there are more than %s, which is the limit; split the data into several files", styled.Count(most, noun))
	}
	switch {
	case constraints > tableau.MaxConstraints:
		return limit(tableau.MaxConstraints, "constraint")
	case candidates > tableau.MaxCandidates:
		return limit(tableau.MaxCandidates, "candidate")
	case candidates*constraints > tableau.MaxCells:
		return limit(tableau.MaxCells, "violation cell")
	}
	return nil
}

// Text returns a form or name as literal text on one line.
func Text(s string) styled.Text {
	for _, r := range s[printablePrefix(s):] {
		if (r < ' ' || r > '~') && !IsSettled(r) {
			return styled.Literal(strings.Map(plainSpace, s))
		}
	}
	return styled.Text(s)
}

// IsPrintable reports whether s is all printable ASCII, which [Text] leaves alone.
func IsPrintable(s string) bool { return printablePrefix(s) == len(s) }

func printablePrefix(s string) (n int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(s); n += 8 {
		// A top bit shows for a byte below the space or above the tilde.
		if word := binary.LittleEndian.Uint64([]byte(s[n : n+8])); (word|(word-' '*ones)|(word+ones))&tops != 0 {
			break
		}
	}
	for n < len(s) && ' ' <= s[n] && s[n] <= '~' {
		n++
	}
	return n
}

// IsSettled holds for characters beyond ASCII that normalisation never changes or
// joins to another: Latin, the IPA's letters, Greek letters and arrows.
func IsSettled(r rune) bool {
	return '¡' <= r && r <= '\u02ff' || 'Α' <= r && r <= 'ω' || '←' <= r && r <= '⇿'
}

func plainSpace(r rune) rune {
	if unicode.IsControl(r) || r == '\u00a0' {
		return ' '
	}
	return r
}

// WholeNumber is a quick way to read the plain digits that most cells hold.
func WholeNumber(s string) (x float64, ok bool) {
	n := 0
	for _, b := range []byte(s) {
		if b -= '0'; b > 9 {
			return 0, false
		}
		n = 10*n + int(b)
	}
	return float64(n), s != "" && len(s) < 10
}

// Builder makes a set with one language. Its user calls [CheckSize].
type Builder struct {
	set        *tableau.Set
	inputs     slab[tableau.Input]
	candidates slab[tableau.Candidate]
	lists      slab[*tableau.Candidate]
	marks      slab[float64]
	attested   slab[tableau.Attestation]
	open       []*tableau.Candidate // those of the last input
}

// New starts a set whose language ranks the constraints in their order.
func New(constraints []tableau.Constraint) *Builder {
	language := tableau.NewLanguage(tableau.FirstLanguage, len(constraints))
	return &Builder{set: &tableau.Set{Constraints: constraints, Languages: []tableau.Language{language}}}
}

// Input starts a tableau.
func (b *Builder) Input(form styled.Text) *tableau.Input {
	b.closeInput()
	in := &b.inputs.take(1)[0]
	in.ID, in.Form, in.Weight = tableau.NewID(), form, 1
	b.set.Inputs = append(b.set.Inputs, in)
	return in
}

// Candidate adds a candidate without marks to the last tableau. Its Attested has one entry.
func (b *Builder) Candidate(form styled.Text) *tableau.Candidate {
	c := &b.candidates.take(1)[0]
	c.ID, c.Form, c.Marks, c.Attested = tableau.NewID(), form, b.marks.take(len(b.set.Constraints)), b.attested.take(1)
	b.open = append(b.open, c)
	return c
}

// Set returns what has been built.
func (b *Builder) Set() *tableau.Set {
	b.closeInput()
	return b.set
}

func (b *Builder) closeInput() {
	if len(b.open) > 0 {
		list := b.lists.take(len(b.open))
		copy(list, b.open)
		b.set.Inputs[len(b.set.Inputs)-1].Candidates, b.open = list, b.open[:0]
	}
}

// slab hands out parts of blocks that grow with what has been taken. The parts
// are capped, so appending to one never reaches its neighbour.
type slab[T any] struct {
	free  []T
	taken int
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n || s.free == nil {
		s.free = make([]T, max(n, 16, min(s.taken/4, 1<<16)))
	}
	part := s.free[:n:n]
	s.free, s.taken = s.free[n:], s.taken+n
	return part
}
