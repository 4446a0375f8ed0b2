package phonotactics

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
)

// Method is a way to score trigrams.
type Method int

// The methods.
const (
	// NGram scores a trigram 1 if it occurs, and otherwise 0.
	NGram Method = iota
	// Stochastic scores it by how often its last sound follows the other two.
	Stochastic
	// MinimalGeneralization scores it by the rules that pairs of trigrams give.
	MinimalGeneralization
)

// Settings choose a model.
type Settings struct {
	Method      Method
	MergeVowels bool
	// Separate learns onsets and codas apart. The onset runs through the first vowel, and the coda from it.
	Separate bool
	// NoVeto scores a word by the mean of its trigrams, and not by the worst.
	NoVeto bool
	// Coverage, if above 0, is the threshold of filter_coverage. That runs first:
	// otherwise filter_spurious leaves only broad rules, which it then drops.
	Coverage float64
	// Spurious applies filter_spurious.
	Spurious bool
	// BestRule scores a trigram by its best rule, and not by their mean.
	BestRule bool
}

// Model is a learned trigram model. It is safe to use from several goroutines.
type Model struct {
	Settings
	alphabet *alphabet
	classes  []class
	// parts has one for the word, or one each for the onset and the coda.
	parts []part
}

type part struct {
	groups []group
	scores counts
}

// Learn returns the model of a lexicon.
func Learn(ctx context.Context, l Lexicon, s Settings) (*Model, error) {
	m := &Model{Settings: s, alphabet: newAlphabet(l, s.MergeVowels)}
	var shared [][]int
	m.classes, shared = m.alphabet.classes()
	n := len(m.alphabet.names)
	seen := []counts{{n, make([]float64, n*n*n)}}
	if s.Separate {
		seen = append(seen, counts{n, make([]float64, n*n*n)})
	}
	for _, w := range l.Words {
		for t := range m.trigrams(l.Form(w.Sounds)) {
			seen[t.Part].after(t.symbols[0], t.symbols[1])[t.symbols[2]] += w.Count
		}
	}
	for _, c := range seen {
		groups, err := m.rules(ctx, c, shared)
		if err != nil {
			return nil, err
		}
		table, err := scores(ctx, groups, m.classes, n, s.BestRule)
		if err != nil {
			return nil, err
		}
		m.parts = append(m.parts, part{groups, table})
	}
	return m, nil
}

func (m *Model) rules(ctx context.Context, c counts, shared [][]int) (groups []group, err error) {
	if groups = c.specific(); m.Method != MinimalGeneralization {
		return groups, nil
	}
	if groups, err = generalize(ctx, groups, m.classes, shared); err != nil {
		return nil, err
	}
	for i := range groups {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.measure(&groups[i], m.classes)
	}
	if m.Coverage > 0 {
		groups, err = filterCoverage(ctx, groups, m.Coverage)
	}
	if m.Spurious && err == nil {
		groups, err = filterSpurious(ctx, groups, m.classes)
	}
	return groups, err
}

// Trigram is three places in a form, with their score.
type Trigram struct {
	// From and To bound its sounds. From is -1 if it starts at the edge, and To is past the form's length if it ends there.
	From, To int
	// Part is 1 if the model of codas judges it, and otherwise 0.
	Part    int
	Score   float64
	symbols [3]int
}

// Unknown reports whether it has a sound that no learned word has.
func (t Trigram) Unknown() bool { return min(t.symbols[0], t.symbols[1], t.symbols[2]) == unknown }

// trigrams yields the unscored trigrams of a form padded as ##form#.
func (m *Model) trigrams(form Form) iter.Seq[Trigram] {
	return func(yield func(Trigram) bool) {
		t, start := Trigram{}, -1
		for i := 0; i <= len(form); i++ {
			symbol := edge
			if i < len(form) {
				symbol = m.alphabet.symbol(form[i])
			}
			t.From, t.To, t.symbols = max(i-2, start), i+1, [3]int{t.symbols[1], t.symbols[2], symbol}
			if !yield(t) {
				return
			}
			if m.Separate && t.Part == 0 && i < len(form) && m.alphabet.isVowel(form[i]) {
				t.Part, t.symbols[1], start = 1, edge, i
			}
		}
	}
}

func (m *Model) score(t Trigram) float64 {
	if t.Unknown() {
		return 0
	}
	score := m.parts[t.Part].scores.after(t.symbols[0], t.symbols[1])[t.symbols[2]]
	if m.Method == NGram {
		return math.Ceil(score)
	}
	return score
}

// Trigrams returns the trigrams of a form, from left to right.
func (m *Model) Trigrams(form Form) []Trigram {
	trigrams := slices.Collect(m.trigrams(form))
	for i, t := range trigrams {
		trigrams[i].Score = m.score(t)
	}
	return trigrams
}

// Score returns how good a form is, from 0 to 1. Under the veto rule it is as good as its worst trigram.
func (m *Model) Score(form Form) float64 {
	worst, sum, n := 1.0, 0.0, 0.0
	for t := range m.trigrams(form) {
		score := m.score(t)
		worst, sum, n = min(worst, score), sum+score, n+1
	}
	if m.NoVeto {
		return sum / n
	}
	return worst
}

// Rule says that two classes of sounds are followed by a third.
type Rule struct {
	// Slots name the classes.
	Slots [3]string
	Part  int
	// Scope counts the occurrences of the context, and Hits those that the core follows.
	Hits, Scope float64
	// Coverage is the share of the trigrams that it predicts which occur.
	Coverage float64
}

// Confidence is the share of its scope in which the rule is right.
func (r Rule) Confidence() float64 { return r.Hits / r.Scope }

// Len counts the rules.
func (m *Model) Len() (n int) {
	for _, p := range m.parts {
		for _, g := range p.groups {
			n += len(g.rules)
		}
	}
	return n
}

// Rules returns the rules, those with the most hits first.
func (m *Model) Rules() []Rule {
	return m.matching(func(int, int, int) bool { return true })
}

// Matching returns the rules that match a trigram, those with the most hits first.
func (m *Model) Matching(t Trigram) []Rule {
	return m.matching(func(part, slot, class int) bool {
		return part == t.Part && !t.Unknown() && m.classes[class].set.Test(uint(t.symbols[slot]))
	})
}

func (m *Model) matching(matches func(part, slot, class int) bool) (rules []Rule) {
	for k, p := range m.parts {
		for _, g := range p.groups {
			if !matches(k, 0, g.first) || !matches(k, 1, g.second) {
				continue
			}
			for _, r := range g.rules {
				if matches(k, 2, int(r.core)) {
					slots := [3]string{m.classes[g.first].name, m.classes[g.second].name, m.classes[r.core].name}
					rules = append(rules, Rule{slots, k, r.hits, g.scope, float64(r.coverage)})
				}
			}
		}
	}
	slices.SortFunc(rules, func(a, b Rule) int {
		if a.Hits != b.Hits {
			return cmp.Compare(b.Hits, a.Hits)
		}
		return cmp.Or(cmp.Compare(a.Scope, b.Scope), a.Part-b.Part, slices.Compare(a.Slots[:], b.Slots[:]))
	})
	return rules
}
