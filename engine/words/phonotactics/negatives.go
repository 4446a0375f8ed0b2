package phonotactics

import (
	"math/rand/v2"
	"slices"
)

// triesEach bounds the search for nonwords in a lexicon that leaves few gaps.
const triesEach = 50

// Nonwords returns up to n different forms that the lexicon lacks. The lengths
// of their onsets and codas, and each of their sounds, are drawn as often as
// the lexicon has them: that is the set N1. With clusters, an onset or a coda
// has two sounds or more: that is N2.
func (l Lexicon) Nonwords(n int, clusters bool, seed uint64) []Form {
	// A shape holds true for each vowel. What lies between the margins is drawn whole.
	var onsets, middles, codas [][]bool
	var consonants, vowels []int
	isVowel, taken := Vowels(l.Sounds), map[string]bool{}
	for _, w := range l.Words {
		form, shape := l.Form(w.Sounds), make([]bool, len(w.Sounds))
		for i, s := range w.Sounds {
			if shape[i] = isVowel(form[i]); shape[i] {
				vowels = append(vowels, s)
			} else {
				consonants = append(consonants, s)
			}
		}
		from, to := form.Margins(isVowel)
		onsets, middles, codas = append(onsets, shape[:from]), append(middles, shape[from:to]), append(codas, shape[to:])
		taken[key(w.Sounds)] = true
	}
	dice := rand.New(rand.NewPCG(seed, 1))
	var forms []Form
	for try := 0; try < n*triesEach && len(forms) < n && len(l.Words) > 0; try++ {
		onset, coda := draw(dice, onsets), draw(dice, codas)
		if clusters && len(onset) < 2 && len(coda) < 2 {
			continue
		}
		var sounds []int
		for _, vowel := range slices.Concat(onset, draw(dice, middles), coda) {
			if vowel {
				sounds = append(sounds, draw(dice, vowels))
			} else {
				sounds = append(sounds, draw(dice, consonants))
			}
		}
		if k := key(sounds); !taken[k] && k != "" {
			taken[k], forms = true, append(forms, l.Form(sounds))
		}
	}
	return forms
}

func draw[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }

// Scores are what a model gives a set of forms, from low to high.
type Scores []float64

// ScoreAll scores a set of forms.
func ScoreAll(forms []Form, score func(Form) float64) Scores {
	scores := make(Scores, len(forms))
	for i, form := range forms {
		scores[i] = score(form)
	}
	slices.Sort(scores)
	return scores
}

// Rejected returns the share of the forms that score below a threshold.
func (s Scores) Rejected(threshold float64) float64 {
	below, _ := slices.BinarySearch(s, threshold)
	return float64(below) / float64(max(len(s), 1))
}
