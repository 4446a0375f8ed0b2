// Package phonotactics learns from a list of words which other words are
// possible. It has the three trigram models of Cramer and Nerbonne (2006), and
// the nonwords on which they tested them.
package phonotactics

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/phonology"
)

// Limits on a lexicon. The models keep tables of all sequences of three sounds.
const (
	MaxSounds = 127
	MaxLength = 64
)

// Form is a word as its sounds, which need not occur in any lexicon.
type Form []phonology.Segment

// Word is a word of a lexicon.
type Word struct {
	// Sounds are positions in the lexicon's table.
	Sounds []int
	Count  float64
}

// Lexicon is the words that a model learns from, each once.
type Lexicon struct {
	Sounds *phonology.Table
	Words  []Word
}

// NewLexicon sums the counts of equal words, and leaves out those with none.
func NewLexicon(sounds *phonology.Table, words []Word) (Lexicon, error) {
	if n := len(sounds.Segments); n > MaxSounds {
		return Lexicon{}, fmt.Errorf("the words have %d different sounds, and the limit is %d; leave out tones or other marks", n, MaxSounds)
	}
	l, at := Lexicon{Sounds: sounds}, map[string]int{}
	for _, w := range words {
		k := key(w.Sounds)
		if i, seen := at[k]; seen {
			l.Words[i].Count += w.Count
		} else if w.Count > 0 {
			at[k], l.Words = len(l.Words), append(l.Words, w)
		}
	}
	return l, nil
}

func key(sounds []int) string {
	k := make([]byte, len(sounds))
	for i, s := range sounds {
		k[i] = byte(s)
	}
	return string(k)
}

// Form returns the sounds at some positions of the lexicon's table.
func (l Lexicon) Form(sounds []int) Form {
	form := make(Form, len(sounds))
	for i, s := range sounds {
		form[i] = l.Sounds.Segments[s]
	}
	return form
}

// Positions finds a sound in the lexicon's table by its key.
func (l Lexicon) Positions() map[string]int {
	at := make(map[string]int, len(l.Sounds.Segments))
	for i, s := range l.Sounds.Segments {
		at[s.Key] = i
	}
	return at
}

// Total sums the counts of the words.
func (l Lexicon) Total() (total float64) {
	for _, w := range l.Words {
		total += w.Count
	}
	return total
}

// HoldOut sets aside so many words, drawn at random.
func (l Lexicon) HoldOut(n int, seed uint64) (rest Lexicon, held []Form) {
	words := slices.Clone(l.Words)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	for _, w := range words[:n] {
		held = append(held, l.Form(w.Sounds))
	}
	return Lexicon{l.Sounds, words[n:]}, held
}

// Vowels returns the test for a vowel: it is [+syllabic]. A table without that feature has none.
func Vowels(t *phonology.Table) func(phonology.Segment) bool {
	f := t.Feature("syllabic")
	return func(s phonology.Segment) bool { return f >= 0 && s.Values[f] >= phonology.Plus }
}

// Margins returns where a form's first vowel starts and its last one ends. A form without one is all onset.
func (f Form) Margins(isVowel func(phonology.Segment) bool) (onsetEnd, codaStart int) {
	onsetEnd, codaStart = len(f), len(f)
	for i, s := range f {
		if isVowel(s) {
			onsetEnd, codaStart = min(onsetEnd, i), i+1
		}
	}
	return onsetEnd, codaStart
}

// Threshold returns the highest score that so large a share of the words reach.
func (l Lexicon) Threshold(score func(Form) float64, share float64) float64 {
	type scored struct{ score, count float64 }
	words := make([]scored, len(l.Words))
	for i, w := range l.Words {
		words[i] = scored{score(l.Form(w.Sounds)), w.Count}
	}
	slices.SortFunc(words, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	left, threshold := share*l.Total()*(1-1e-12), 0.0
	for _, w := range words {
		threshold = w.score
		if left -= w.count; left <= 0 {
			break
		}
	}
	return threshold
}
