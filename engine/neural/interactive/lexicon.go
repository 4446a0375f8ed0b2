// Package interactive is the interactive activation model of letter perception
// (McClelland & Rumelhart 1981). Strokes excite letters and letters excite
// words, which compete with each other and feed activation back to their letters.
package interactive

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"harmonium/engine/neural/spelling"
)

// Limits on a lexicon.
const (
	MostLetters  = 20  // in a word
	MostAlphabet = 500 // different letters
)

// Lexicon holds the words that the model knows. Its alphabet includes A to Z.
type Lexicon struct {
	spelling.List
	Rest []float64 // each word's resting activation

	shapes []Strokes
	// Many words begin or end alike, so their letters are summed by halves.
	halves [][]int32 // the letter units of each
	parts  [][2]int32
}

// NewLexicon takes the words with so many letters. Frequencies may be nil, or
// counts, or values from −1 to 0 as in the original model.
func NewLexicon(words []string, frequencies []float64, length int) (*Lexicon, error) {
	if length > MostLetters {
		return nil, fmt.Errorf("the model reads words of up to %d letters, not %d", MostLetters, length)
	}
	l := &Lexicon{List: spelling.OfLength(words, length, strings.Split(latin, "")...)}
	switch {
	case len(l.Words) == 0:
		return nil, fmt.Errorf("the list has no word of %d letters; add some, or show a string as long as its words", length)
	case len(l.Alphabet) > MostAlphabet:
		return nil, fmt.Errorf("the words use %d different letters, and the model can tell %d apart", len(l.Alphabet), MostAlphabet)
	}
	l.shapes, l.Rest = shapes(l.Alphabet), make([]float64, len(l.Words))
	if frequencies != nil {
		for w, row := range l.Rows {
			l.Rest[w] = frequencies[row]
		}
		restingLevels(l.Rest)
	}
	known := map[[MostLetters/2 + 1]int32]int32{}
	l.parts = make([][2]int32, len(l.Words))
	for w, word := range l.Words {
		for side, span := range [2][2]int{{0, length / 2}, {length / 2, length}} {
			key := [MostLetters/2 + 1]int32{int32(side)}
			units := key[1 : 1+span[1]-span[0]]
			for i := range units {
				units[i] = int32(l.Unit(span[0]+i, word[span[0]+i]))
			}
			half, found := known[key]
			if !found {
				half = int32(len(l.halves))
				known[key], l.halves = half, append(l.halves, slices.Clone(units))
			}
			l.parts[w][side] = half
		}
	}
	return l, nil
}

// restingLevels replaces frequencies. Counts go onto a logarithmic scale, on which the commonest word rests at 0.
func restingLevels(frequencies []float64) {
	top := slices.Max(frequencies)
	for w, f := range frequencies {
		if top > 0 {
			f = math.Log1p(max(f, 0))/math.Log1p(top) - 1
		}
		frequencies[w] = 0.05 * max(f, -1)
	}
}

// Unit is the number of the unit for a letter in a position.
func (l *Lexicon) Unit(position, letter int) int { return position*len(l.Alphabet) + letter }
