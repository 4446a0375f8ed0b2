package phonotactics

import (
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/phonology"
)

// Symbols stand for the word's edge, for a sound that no word has, or for a sound.
const (
	edge    = 0
	unknown = -1
)

// alphabet is the symbols that trigrams are made of.
type alphabet struct {
	names []string
	// labels are what minimal generalization may find shared.
	labels  [][]string
	symbols map[string]int
	isVowel func(phonology.Segment) bool
	// vowel is the one symbol of all vowels, or unknown if they are kept apart.
	vowel int
}

func newAlphabet(l Lexicon, merge bool) *alphabet {
	a := &alphabet{names: []string{"#"}, labels: [][]string{nil}, symbols: map[string]int{}, isVowel: Vowels(l.Sounds), vowel: unknown}
	used := make([]bool, len(l.Sounds.Segments))
	for _, w := range l.Words {
		for _, s := range w.Sounds {
			used[s] = true
		}
	}
	for i, s := range l.Sounds.Segments {
		switch {
		case !used[i]:
		case !merge || !a.isVowel(s):
			a.symbols[s.Key] = len(a.names)
			a.names, a.labels = append(a.names, s.Symbol), append(a.labels, labels(l.Sounds, s))
		case a.vowel == unknown:
			a.vowel = len(a.names)
			a.names, a.labels = append(a.names, "[vowel]"), append(a.labels, nil)
		}
	}
	return a
}

func (a *alphabet) symbol(s phonology.Segment) int {
	if symbol, ok := a.symbols[s.Key]; ok {
		return symbol
	}
	if a.isVowel(s) {
		return a.vowel
	}
	return unknown
}

// labels describes a sound. Under the built-in features that is by the
// traditional terms, as in the talk, and under others by its feature values.
func labels(t *phonology.Table, s phonology.Segment) (terms []string) {
	if !slices.Equal(t.Features, phonology.IPA().Features) {
		for f, v := range s.Values {
			if v != phonology.Unspecified {
				terms = append(terms, strings.Trim(t.Format(phonology.Class{Specs: []phonology.Spec{{Feature: f, Low: v, High: v}}}), "[]"))
			}
		}
		return terms
	}
	dimensions := consonantTerms
	if Vowels(t)(s) {
		dimensions = vowelTerms
	}
	for _, dimension := range dimensions {
		for choice := range strings.SplitSeq(dimension, "|") {
			term, specs, _ := strings.Cut(choice, ":")
			if class, err := t.ParseClass(specs); err == nil && class.Matches(s) {
				terms = append(terms, term)
				break
			}
		}
	}
	return terms
}

// A sound takes from each line the first term whose features it has.
var (
	consonantTerms = []string{
		"voiced:+voice|voiceless",
		"labial:+labial|dental:+anterior +distributed -dorsal|alveolar:+anterior -dorsal|postalveolar:+coronal|postalveolar:+front|velar:+dorsal|glottal",
		"nasal:+nasal|glide:sonority=5|liquid:+son|fricative:+cont|affricate:+delrel|stop",
		"sonorant:+son|obstruent",
		"consonant",
	}
	vowelTerms = []string{
		"diphthongal:+diphthong|tense:+tense|lax",
		"high:+high|low:+low|mid",
		"front:+front|back:+back|central",
		"rounded:+round|unrounded",
		"vowel",
	}
)

// class is the symbols that fill one slot of a rule.
type class struct {
	name    string
	members []int
	set     *bitset.BitSet
}

// classes returns the class of each pair of symbols: all that bear the labels
// which the two share, or -1 if they share none. The first classes are the symbols themselves.
func (a *alphabet) classes() (classes []class, shared [][]int) {
	n, seen := len(a.names), map[string]int{}
	intern := func(name string, members []int) int {
		at, ok := seen[key(members)]
		if !ok {
			set := bitset.New(uint(n))
			for _, m := range members {
				set.Set(uint(m))
			}
			at = len(classes)
			seen[key(members)], classes = at, append(classes, class{name, members, set})
		}
		return at
	}
	for i, name := range a.names {
		shared = append(shared, slices.Repeat([]int{-1}, n))
		shared[i][i] = intern(name, []int{i})
	}
	bearers := map[string]*bitset.BitSet{}
	for i, terms := range a.labels {
		for _, term := range terms {
			if bearers[term] == nil {
				bearers[term] = bitset.New(uint(n))
			}
			bearers[term].Set(uint(i))
		}
	}
	bearing := func(terms []string) (members []int) {
		for i := range n {
			if !slices.ContainsFunc(terms, func(term string) bool { return !bearers[term].Test(uint(i)) }) {
				members = append(members, i)
			}
		}
		return members
	}
	for i := range n {
		for j := range i {
			terms := slices.DeleteFunc(slices.Clone(a.labels[i]), func(term string) bool { return !bearers[term].Test(uint(j)) })
			if len(terms) == 0 {
				continue
			}
			members := bearing(terms)
			if _, named := seen[key(members)]; !named {
				// The name does without terms that others imply, the broadest going first.
				for k := len(terms) - 1; k >= 0; k-- {
					if fewer := slices.Delete(slices.Clone(terms), k, k+1); len(bearing(fewer)) == len(members) {
						terms = fewer
					}
				}
			}
			shared[i][j] = intern("["+strings.Join(terms, " ")+"]", members)
			shared[j][i] = shared[i][j]
		}
	}
	return classes, shared
}
