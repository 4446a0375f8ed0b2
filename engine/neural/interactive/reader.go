package interactive

import (
	"math"
	"slices"
)

// Strengths are the sizes of the connections between and within the levels.
type Strengths struct {
	StrokeExcites, StrokeInhibits float64 // a letter that agrees, or disagrees, with it
	LetterExcites, LetterInhibits float64 // a word that has, or lacks, it
	Rivalry                       float64 // between words
	Feedback                      float64 // from a word to its letters
	Decay                         float64
}

// Published returns the strengths of McClelland and Rumelhart (1981, table 1).
func Published() Strengths { return Strengths{0.005, 0.15, 0.07, 0.04, 0.21, 0.3, 0.07} }

// Floor is the lowest activation. The highest is 1.
const Floor = -0.2

// The readout follows a running average of each letter's activation.
const (
	averaging = 0.05
	sharpness = 10
)

// Reader is the model at work on a display.
type Reader struct {
	Words   []float64 // activations
	Letters []float64 // activations, by [Lexicon.Unit]

	lexicon   *Lexicon
	strengths Strengths
	seen      []float64 // each letter's input from the strokes
	support   []float64 // each letter's sum over the active words that have it
	averages  []float64
	halves    []float64
	active    float64 // the sum over all active words
}

// NewReader returns the model at rest, with nothing in sight.
func NewReader(l *Lexicon, s Strengths) *Reader {
	letters := func() []float64 { return make([]float64, l.Length*len(l.Alphabet)) }
	return &Reader{
		Words: slices.Clone(l.Rest), Letters: letters(),
		lexicon: l, strengths: s, seen: letters(), support: letters(), averages: letters(), halves: make([]float64, len(l.halves)),
	}
}

// Reset puts the model back at rest.
func (r *Reader) Reset() {
	copy(r.Words, r.lexicon.Rest)
	clear(r.Letters)
	clear(r.support)
	clear(r.averages)
	r.active = 0
}

// See changes the display.
func (r *Reader) See(display Display) {
	for position, glyph := range display {
		for letter, shape := range r.lexicon.shapes {
			against := ((shape ^ glyph.Present) & glyph.Known).count()
			r.seen[r.lexicon.Unit(position, letter)] = r.strengths.StrokeExcites*float64(glyph.Known.count()-against) - r.strengths.StrokeInhibits*float64(against)
		}
	}
}

// Cycle updates all units at once. Only those above zero send anything.
func (r *Reader) Cycle() {
	s, l := r.strengths, r.lexicon
	letters := 0.0
	for _, a := range r.Letters {
		letters += positive(a)
	}
	// Every word is inhibited by all letters and words, and then given back what it should not have lost.
	shared := -s.LetterInhibits*letters - s.Rivalry*r.active
	for h, units := range l.halves {
		sum := 0.0
		for _, unit := range units {
			sum += positive(r.Letters[unit])
		}
		r.halves[h] = (s.LetterExcites+s.LetterInhibits)*sum + shared/2
	}
	for unit, a := range r.Letters {
		r.Letters[unit] = update(a, r.seen[unit]+s.Feedback*r.support[unit], s.Decay*a)
		r.averages[unit] += averaging * (r.Letters[unit] - r.averages[unit])
	}
	r.updateWords()
	clear(r.support)
	r.active = 0
	for w, a := range r.Words {
		if a > 0 {
			r.active += a
			for position, letter := range l.Words[w] {
				r.support[l.Unit(position, letter)] += a
			}
		}
	}
}

func (r *Reader) updateWords() {
	words, halves, rivalry, decay := r.Words, r.halves, r.strengths.Rivalry, r.strengths.Decay
	parts, rest := r.lexicon.parts[:len(words)], r.lexicon.Rest[:len(words)]
	for w, a := range words {
		net := halves[parts[w][0]] + halves[parts[w][1]]
		if a > 0 {
			net += rivalry * a
		}
		words[w] = update(a, net, decay*(a-rest[w]))
	}
}

// update drives an activation towards its ceiling or its floor.
func update(a, net, decay float64) float64 {
	room := a - Floor
	if net > 0 {
		room = 1 - a
	}
	switch a += net*room - decay; {
	case a < Floor:
		return Floor
	case a > 1:
		return 1
	}
	return a
}

// positive is max(a, 0) without the cost of its care for NaN.
func positive(a float64) float64 {
	if a > 0 {
		return a
	}
	return 0
}

// Responses gives the probability of reporting each letter in a position.
func (r *Reader) Responses(position int) []float64 {
	p, total := make([]float64, len(r.lexicon.Alphabet)), 0.0
	for letter := range p {
		p[letter] = math.Exp(sharpness * r.averages[r.lexicon.Unit(position, letter)])
		total += p[letter]
	}
	for letter := range p {
		p[letter] /= total
	}
	return p
}
