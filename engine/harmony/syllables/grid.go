// Package syllables is a Harmony network for Prince and Smolensky's (1993)
// basic syllable theory, reconstructed from Smolensky's talk "The Harmonic
// Mind". It maps a string of C and V to syllables of the form (C)V(C).
package syllables

import (
	"fmt"
	"strings"
	"unicode"
)

// MaxInput is the length of the longest input. Connections grow with its fourth power.
const MaxInput = 16

// Input is a string of C and V.
type Input string

// ParseInput reads an input in either case, passing over slashes, dots and spaces.
func ParseInput(text string) (Input, error) {
	var input []rune
	for _, r := range text {
		switch upper := unicode.ToUpper(r); {
		case upper == 'C' || upper == 'V':
			input = append(input, upper)
		case !unicode.IsSpace(r) && !strings.ContainsRune("/.+-", r):
			return "", fmt.Errorf("the input has “%c”; write C for each consonant and V for each vowel, as in CVCC", r)
		}
	}
	if len(input) == 0 {
		return "", fmt.Errorf("the input is empty; write C for each consonant and V for each vowel, as in CVCC")
	}
	if len(input) > MaxInput {
		return "", fmt.Errorf("the input has %d segments, and the network’s limit is %d; try a shorter one", len(input), MaxInput)
	}
	return Input(input), nil
}

// Inputs lists every input up to a length, the shortest first.
func Inputs(longest int) []Input {
	all := []Input{""}
	for i := 0; len(all[i]) < longest; i++ {
		all = append(all, all[i]+"C", all[i]+"V")
	}
	return all[1:]
}

// Type is a type of unit.
type Type uint8

// The seven types, and the one unit that marks the start of the word.
const (
	CO Type = iota // an onset in the output
	VO             // a vowel in the output
	X              // a coda in the output
	CK             // an input consonant corresponds to an output position
	VK             // an input vowel does
	CI             // a consonant in the input
	VI             // a vowel in the input
	X0
	Types
)

func (t Type) String() string {
	return [...]string{"CO", "VO", "X", "CK", "VK", "CI", "VI", "X0"}[t]
}

var outputTypes = [...]Type{CO, VO, X}

// link gives the type of correspondence unit that can lead to an output type.
func (t Type) link() Type {
	if t == VO {
		return VK
	}
	return CK
}

// Cell is a unit's type and place. Segments and positions count from 1; an
// input unit has position 0, and an output unit has segment 0.
type Cell struct {
	Type              Type
	Segment, Position int
}

// Grid numbers the units for so many input segments and output positions.
type Grid struct{ Segments, Positions int }

// GridFor gives an input twice as many positions as it has segments, which is
// room for a syllable each.
func GridFor(input Input) Grid { return Grid{len(input), 2 * len(input)} }

// row counts the units of an output position.
func (g Grid) row() int { return len(outputTypes) + 2*g.Segments }

// Units counts the units.
func (g Grid) Units() int { return g.Positions*g.row() + 2*g.Segments + 1 }

// free counts the output and correspondence units, which come first.
func (g Grid) free() int { return g.Positions * g.row() }

// Unit gives a cell's number.
func (g Grid) Unit(c Cell) int {
	switch c.Type {
	case CK, VK:
		return (c.Position-1)*g.row() + len(outputTypes) + 2*(c.Segment-1) + int(c.Type-CK)
	case CI, VI:
		return g.free() + 2*(c.Segment-1) + int(c.Type-CI)
	case X0:
		return g.Units() - 1
	}
	return (c.Position-1)*g.row() + int(c.Type)
}

// Cells lists the cells in the order of their units.
func (g Grid) Cells() []Cell {
	cells := make([]Cell, 0, g.Units())
	for j := 1; j <= g.Positions; j++ {
		cells = append(cells, Cell{CO, 0, j}, Cell{VO, 0, j}, Cell{X, 0, j})
		for i := 1; i <= g.Segments; i++ {
			cells = append(cells, Cell{CK, i, j}, Cell{VK, i, j})
		}
	}
	for i := 1; i <= g.Segments; i++ {
		cells = append(cells, Cell{CI, i, 0}, Cell{VI, i, 0})
	}
	return append(cells, Cell{Type: X0})
}
