// Package infant predicts which of two stimuli an infant listens to longer, after
// the experiment of Jusczyk, Smolensky and Allocco on nasal place assimilation.
// The linking hypothesis is that the more harmonic stimulus holds attention longer.
package infant

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"harmonium/engine/phonology"
)

// MaxBytes is the size of the longest stimulus.
const MaxBytes = 200

// Stimulus is a triad “X…Y…XY”, heard as the input /X+Y/ with the output XY.
type Stimulus struct {
	First, Second, Whole string
	// Markedness counts the nasals of the whole that differ in place from a following obstruent.
	Markedness int
	// Faithfulness counts the segments to change, add or delete to make the whole from the parts.
	Faithfulness int
}

// Parse reads a triad in IPA, with dots, an ellipsis, commas or spaces between its parts.
func Parse(text string) (Stimulus, error) {
	if len(text) > MaxBytes {
		return Stimulus{}, errors.New("this stimulus is too long; keep it to a few syllables")
	}
	parts := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(text), "..", " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("…,+", r)
	})
	for i, part := range parts {
		parts[i] = strings.Trim(part, ".")
	}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) != 3 {
		return Stimulus{}, fmt.Errorf("a stimulus has three parts, and this has %d; write two pieces and then the whole word, as in “un ber umber”", len(parts))
	}
	var sounds [3][]phonology.Segment
	for i, part := range parts {
		segments, err := phonology.IPA().Split(part)
		if err != nil {
			return Stimulus{}, err
		}
		sounds[i] = slices.DeleteFunc(segments, func(s phonology.Segment) bool { return s.Mark })
	}
	return Stimulus{parts[0], parts[1], parts[2], clashes(sounds[2]), changes(slices.Concat(sounds[0], sounds[1]), sounds[2])}, nil
}

func (s Stimulus) String() string { return s.First + "…" + s.Second + "…" + s.Whole }

func clashes(word []phonology.Segment) (n int) {
	ipa := phonology.IPA()
	nasal, sonorant, consonantal := ipa.Feature("nasal"), ipa.Feature("sonorant"), ipa.Feature("consonantal")
	for i := 1; i < len(word); i++ {
		a, b := word[i-1].Values, word[i].Values
		cluster := a[nasal] == phonology.Plus && a[consonantal] == phonology.Plus && b[consonantal] == phonology.Plus && b[sonorant] != phonology.Plus
		if cluster && slices.ContainsFunc(ipa.Group("place"), func(f int) bool { return a[f] != b[f] }) {
			n++
		}
	}
	return n
}

// changes is Levenshtein's distance.
func changes(input, output []phonology.Segment) int {
	row := make([]int, len(output)+1)
	for j := range row {
		row[j] = j
	}
	for i, from := range input {
		diagonal := row[0]
		row[0] = i + 1
		for j, to := range output {
			if from.Key != to.Key {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(output)]
}

// Ranking orders the two constraints.
type Ranking int

// Markedness over Faithfulness is the initial state that learnability calls for.
const (
	MarkednessFirst Ranking = iota
	FaithfulnessFirst
)

// Compare is negative if a is the more harmonic, and 0 if no preference is predicted.
func (r Ranking) Compare(a, b Stimulus) int {
	markedness, faithfulness := cmp.Compare(a.Markedness, b.Markedness), cmp.Compare(a.Faithfulness, b.Faithfulness)
	if r == MarkednessFirst {
		return cmp.Or(markedness, faithfulness)
	}
	return cmp.Or(faithfulness, markedness)
}
