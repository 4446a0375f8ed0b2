package sentences

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/grammar"
)

// Limits on what models read.
const (
	// MaxWords is the length of the longest sentence.
	MaxWords = grammar.MaxWords
	// MaxTokens bounds the words of a corpus, and of all the sentences that its patterns stand for.
	MaxTokens = 10_000_000
)

// Split returns the words between spaces. If plain, it drops capitals and the punctuation around each word.
func Split(text string, plain bool) []string {
	text = norm.NFC.String(text)
	if !plain {
		return strings.Fields(text)
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, "’", "'")))
	for i, w := range words {
		words[i] = strings.TrimFunc(w, unicode.IsPunct)
	}
	return slices.DeleteFunc(words, func(w string) bool { return w == "" })
}

// Classes has the words of each word class, by its name.
type Classes map[string][]string

// ClassesOf returns the categories of a grammar that always come out as one word, such as Noun.
func ClassesOf(g *grammar.Grammar) Classes {
	classes, seen := Classes{}, make([]bool, g.Categories)
	var members func(s grammar.Symbol) []string
	members = func(s grammar.Symbol) []string {
		if g.IsWord(s) {
			return []string{g.Names[s]}
		}
		if seen[s] {
			return classes[g.Names[s]]
		}
		seen[s] = true
		var words []string
		for _, i := range g.RulesOf(s) {
			right := g.Rules[i].Right
			if len(right) != 1 || members(right[0]) == nil {
				return nil
			}
			words = append(words, members(right[0])...)
		}
		classes[g.Names[s]] = distinct(words)
		return classes[g.Names[s]]
	}
	for c := range g.Categories {
		members(grammar.Symbol(c))
	}
	return classes
}

func distinct(words []string) (kept []string) {
	seen := map[string]bool{}
	for _, w := range words {
		if !seen[w] {
			kept, seen[w] = append(kept, w), true
		}
	}
	return kept
}

// Members returns the words that some class names and words stand for, each once. The function reads what is not a class.
func (c Classes) Members(names []string, words func(typed string) ([]string, error)) ([]string, error) {
	var all []string
	for _, name := range names {
		found, isClass := c[name]
		if !isClass {
			var err error
			if found, err = words(name); err != nil {
				return nil, err
			}
		}
		all = append(all, found...)
	}
	return distinct(all), nil
}

// Pattern has the words that may stand in each place of a sentence.
type Pattern [][]string

// Pattern reads a row of class names and words, such as "Male that Verb Female".
// A place may also list its choices, as in "boys|men".
func (c Classes) Pattern(text string, words func(typed string) ([]string, error)) (Pattern, error) {
	var p Pattern
	for _, place := range Split(text, false) {
		choices, err := c.Members(strings.Split(place, "|"), words)
		if err != nil {
			return nil, err
		}
		if choices != nil {
			p = append(p, choices)
		}
	}
	if len(p) > MaxWords {
		return nil, fmt.Errorf("the pattern has %d words, and the limit is %d; shorten it", len(p), MaxWords)
	}
	if p.Count()*float64(len(p)) > MaxTokens {
		return nil, fmt.Errorf("the pattern stands for %.3g sentences, which is over the limit of %d million words; use smaller classes, or put words in place of some", p.Count(), MaxTokens/1_000_000)
	}
	return p, nil
}

// Count returns the number of sentences that the pattern stands for.
func (p Pattern) Count() float64 {
	n := float64(min(len(p), 1))
	for _, choices := range p {
		n *= float64(len(choices))
	}
	return n
}

// Sentences yields each sentence of the pattern, and adds its words to the vocabulary.
func (p Pattern) Sentences(v *Vocabulary) iter.Seq[Sentence] {
	places := make([]Sentence, len(p))
	for i, choices := range p {
		places[i] = v.Add(choices)
	}
	return func(yield func(Sentence) bool) {
		for n := range int(p.Count()) {
			s := make(Sentence, len(p))
			for i, choices := range slices.Backward(places) {
				s[i], n = choices[n%len(choices)], n/len(choices)
			}
			if !yield(s) {
				return
			}
		}
	}
}
