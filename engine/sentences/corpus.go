// Package sentences has what the models that predict the next word share: a
// vocabulary, a tree of sentences' prefixes, test patterns and the scores.
package sentences

import (
	"cmp"
	"slices"
	"strings"
)

// Word is a word's place in a [Vocabulary].
type Word int32

// End is the end of a sentence, which is predicted like any word.
const End Word = 0

// EndSpelling stands for [End] in data, as it does in other language models.
const EndSpelling = "</s>"

// Sentence is a row of words, without its [End].
type Sentence []Word

// Vocabulary numbers words in the order in which they are added.
type Vocabulary struct {
	// Spellings has each word's spelling.
	Spellings []string
	words     map[string]Word
}

// NewVocabulary returns a vocabulary of [End] and the given words.
func NewVocabulary(spellings ...string) *Vocabulary {
	v := &Vocabulary{Spellings: []string{EndSpelling}, words: map[string]Word{}}
	v.Add(spellings)
	return v
}

// Len counts the words, with [End].
func (v *Vocabulary) Len() int { return len(v.Spellings) }

// Find looks a word up.
func (v *Vocabulary) Find(spelling string) (Word, bool) {
	w, ok := v.words[spelling]
	return w, ok
}

// Add numbers the words of a sentence, and adds those that are new.
func (v *Vocabulary) Add(spellings []string) Sentence {
	s := make(Sentence, len(spellings))
	for i, spelling := range spellings {
		w, ok := v.words[spelling]
		if !ok {
			w = Word(len(v.Spellings))
			v.words[spelling], v.Spellings = w, append(v.Spellings, spelling)
		}
		s[i] = w
	}
	return s
}

// Spell returns the spellings of a sentence's words.
func (v *Vocabulary) Spell(s Sentence) []string {
	spellings := make([]string, len(s))
	for i, w := range s {
		spellings[i] = v.Spellings[w]
	}
	return spellings
}

// Text writes a sentence with spaces between its words.
func (v *Vocabulary) Text(s Sentence) string { return strings.Join(v.Spell(s), " ") }

// Corpus is the sentences that a model learns from.
type Corpus struct {
	// Words is the size of the vocabulary, which may hold words that the sentences lack.
	Words     int
	Sentences []Sentence
}

// Counts returns how often each word occurs, with an [End] for each sentence.
func (c Corpus) Counts() []int {
	counts := make([]int, c.Words)
	counts[End] = len(c.Sentences)
	for _, s := range c.Sentences {
		for _, w := range s {
			counts[w]++
		}
	}
	return counts
}

// ByFrequency returns the words of a list of counts, from the commonest down.
func ByFrequency(counts []int) []Word {
	words := make([]Word, len(counts))
	for w := range words {
		words[w] = Word(w)
	}
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(counts[b], counts[a]) })
	return words
}

// At returns the word in a place, which is [End] just before the first word and just after the last.
func (s Sentence) At(i int) Word {
	if i < 0 || i == len(s) {
		return End
	}
	return s[i]
}
