package syllables

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// Onsets is what a language does with a vowel that has no consonant before it.
type Onsets int

// The vowel stays as it is, gains a consonant, or is deleted.
const (
	OnsetOptional Onsets = iota
	OnsetInserted
	VowelDeleted
)

// Language is one of the twelve that the rankings give.
type Language struct {
	Codas bool
	// InsertsVowels says that a consonant with no place in a syllable gains a
	// vowel. Otherwise it is deleted.
	InsertsVowels bool
	Onsets        Onsets
}

// Rankings lists all 120 rankings.
func Rankings() []Ranking {
	var all []Ranking
	for _, order := range combin.Permutations(int(Rankable), int(Rankable)) {
		var r Ranking
		for place, c := range order {
			r[place] = Constraint(c)
		}
		all = append(all, r)
	}
	return all
}

// Language gives the language of a ranking. Each matter is settled by the lowest
// of the constraints involved (Prince and Smolensky 1993, chapter 6).
func (r Ranking) Language() Language {
	lowest := func(among ...Constraint) Constraint {
		return slices.MaxFunc(among, func(a, b Constraint) int { return slices.Index(r[:], a) - slices.Index(r[:], b) })
	}
	l := Language{Codas: lowest(NoCoda, Parse, FillV) == NoCoda, InsertsVowels: lowest(Parse, FillV) == FillV}
	switch lowest(Onset, FillC, Parse) {
	case FillC:
		l.Onsets = OnsetInserted
	case Parse:
		l.Onsets = VowelDeleted
	}
	return l
}

// Ranking gives one of the rankings of a language.
func (l Language) Ranking() Ranking {
	all := Rankings()
	return all[slices.IndexFunc(all, func(r Ranking) bool { return r.Language() == l })]
}
