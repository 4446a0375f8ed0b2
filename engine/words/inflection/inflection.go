// Package inflection holds what all models of morphology share: pairs of words,
// the change that turns one into the other, and which changes are regular.
package inflection

import (
	"cmp"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/phonology"
)

// Word is a form, as positions in a table of segments. They are runes so that string(word) can be a map's key.
type Word []rune

// Pair is a base with the form derived from it, such as a verb and its past tense.
type Pair struct {
	Base, Derived Word
}

// Position says where in a word a change is made.
type Position uint8

// The positions. A change of the whole word counts as a suffix.
const (
	Suffix Position = iota
	Prefix
	Internal
)

func (p Position) String() string { return [...]string{"suffix", "prefix", "internal"}[p] }

// Change is A → B. Either may be empty.
type Change struct {
	From, To Word
	Position Position
}

// Key is equal for equal changes.
type Key struct {
	from, to string
	position Position
}

// Key returns the change in a form that can be compared.
func (c Change) Key() Key { return Key{string(c.From), string(c.To), c.Position} }

// Shared counts the segments that two words have in common at their start, and then at the end of what is left.
func Shared(a, b Word) (start, end int) {
	start = SharedStart(a, b)
	return start, sharedEnd(a[start:], b[start:])
}

// SharedStart counts the segments that two words begin with alike.
func SharedStart(a, b Word) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func sharedEnd(a, b Word) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// Change returns the pair's change and its site, which is the number of segments before it.
func (p Pair) Change() (c Change, site int) {
	a, b := p.Base, p.Derived
	start, end := Shared(a, b)
	if start > 0 && end > 0 {
		// tata → tatata could be a suffix, but tika → tatika is better seen as a prefix than as an infix.
		if n := sharedEnd(a, b); SharedStart(a[:len(a)-n], b[:len(b)-n]) == 0 {
			start, end = 0, n
		}
	}
	c = Change{a[start : len(a)-end], b[start : len(b)-end], Internal}
	if end == 0 {
		c.Position = Suffix
	} else if start == 0 {
		c.Position = Prefix
	}
	return c, start
}

// Sites appends the sites in a word at which the change could be made, from left to right.
func (c Change) Sites(sites []int, w Word) []int {
	first, last := 0, len(w)-len(c.From)
	switch c.Position {
	case Suffix:
		first = max(last, 0)
	case Prefix:
		last = min(last, 0)
	}
	for site := first; site <= last; site++ {
		if SharedStart(w[site:], c.From) == len(c.From) {
			sites = append(sites, site)
		}
	}
	return sites
}

// Apply makes the change at a site.
func (c Change) Apply(w Word, site int) Word {
	return slices.Concat(w[:site], c.To, w[site+len(c.From):])
}

// Pattern is a change with the pairs that undergo it.
type Pattern struct {
	Change
	// Pairs are positions in the lexicon, and At has the site in each.
	Pairs, At []int
	// Regular is set for the changes that make up the language's usual inflection.
	Regular bool
	// The usual site is so many segments from the start or, if fromEnd, from the end.
	distance int
	fromEnd  bool
}

// Inflect makes the change at the site that is most like the usual one. It is for models whose changes have no context.
func (p *Pattern) Inflect(w Word) (derived Word, ok bool) {
	sites := p.Sites(nil, w)
	if len(sites) == 0 {
		return nil, false
	}
	usual := p.distance
	if p.fromEnd {
		usual = len(w) - p.distance
	}
	off := func(site int) int { return max(site-usual, usual-site) }
	return p.Apply(w, slices.MinFunc(sites, func(a, b int) int { return off(a) - off(b) })), true
}

// Lexicon is what a learner knows.
type Lexicon struct {
	Segments *phonology.Table
	Pairs    []Pair
	// Patterns are in the order first met, and PatternOf has each pair's.
	Patterns  []Pattern
	PatternOf []int
	index     map[Key]int
}

// NewLexicon sorts pairs by their changes, and guesses which changes are regular.
func NewLexicon(segments *phonology.Table, pairs []Pair) *Lexicon {
	l := &Lexicon{Segments: segments, Pairs: pairs, PatternOf: make([]int, len(pairs)), index: map[Key]int{}}
	for i, pair := range pairs {
		change, site := pair.Change()
		key := change.Key()
		at, known := l.index[key]
		if !known {
			at = len(l.Patterns)
			l.index[key], l.Patterns = at, append(l.Patterns, Pattern{Change: change})
		}
		p := &l.Patterns[at]
		p.Pairs, p.At, l.PatternOf[i] = append(p.Pairs, i), append(p.At, site), at
	}
	for i := range l.Patterns {
		l.findUsualSite(&l.Patterns[i])
	}
	l.guessRegulars()
	return l
}

// With returns a lexicon of some of the same pairs, in which the same changes are regular.
func (l *Lexicon) With(pairs []Pair) *Lexicon {
	other := NewLexicon(l.Segments, pairs)
	for i := range other.Patterns {
		p := &other.Patterns[i]
		p.Regular = l.Patterns[l.index[p.Key()]].Regular
	}
	return other
}

// Find returns the position of a pair's pattern, or -1 if no known pair has its change.
func (l *Lexicon) Find(p Pair) int {
	change, _ := p.Change()
	if at, ok := l.index[change.Key()]; ok {
		return at
	}
	return -1
}

func (l *Lexicon) findUsualSite(p *Pattern) {
	if p.Position != Internal {
		return
	}
	starts, ends, most := map[int]int{}, map[int]int{}, 0
	for i, site := range p.At {
		rest := len(l.Pairs[p.Pairs[i]].Base) - site
		if ends[rest]++; ends[rest] > most {
			most, p.distance, p.fromEnd = ends[rest], rest, true
		}
		if starts[site]++; starts[site] > most {
			most, p.distance, p.fromEnd = starts[site], site, false
		}
	}
}

// guessRegulars takes for regular the commonest change, any real one that a tenth of the
// pairs undergo, and longer shapes of such a suffix: -ped and y → ied beside -ed.
func (l *Lexicon) guessRegulars() {
	most := 0
	for _, p := range l.Patterns {
		most = max(most, len(p.Pairs))
	}
	var suffixes []Word
	for i := range l.Patterns {
		p := &l.Patterns[i]
		p.Regular = len(p.Pairs) == most && most > 1 || 10*len(p.Pairs) >= max(len(l.Pairs), 30) && len(p.From)+len(p.To) > 0
		if p.Regular && p.Position == Suffix && len(p.From) == 0 {
			suffixes = append(suffixes, p.To)
		}
	}
	for i := range l.Patterns {
		p := &l.Patterns[i]
		p.Regular = p.Regular || p.Position == Suffix && slices.ContainsFunc(suffixes, func(s Word) bool {
			return len(p.From) < len(s) && len(p.To) > len(s) && sharedEnd(p.To, s) == len(s) && (len(p.From) == 0 || len(p.Pairs) > 2)
		})
	}
}

// Commonest returns the positions of the patterns, the one with most pairs first.
func (l *Lexicon) Commonest() []int {
	return indices.Sorted(len(l.Patterns), func(a, b int) int { return len(l.Patterns[b].Pairs) - len(l.Patterns[a].Pairs) })
}

// RegularShare is the share of the pairs whose change is regular.
func (l *Lexicon) RegularShare() float64 {
	n := 0
	for _, p := range l.Patterns {
		if p.Regular {
			n += len(p.Pairs)
		}
	}
	return float64(n) / float64(max(len(l.Pairs), 1))
}

// Output is a form that a model offers for a base.
type Output struct {
	Form    Word
	Score   float64
	Pattern int
}

// Offer returns what each pattern makes of a base, the best first, given a score for each. One of 0 is left out.
// Any outputs that are given are added to.
func (l *Lexicon) Offer(base Word, scores []float64, outputs ...Output) []Output {
	seen := map[string]int{}
	for i, o := range outputs {
		seen[string(o.Form)] = i
	}
	for i, score := range scores {
		if score <= 0 {
			continue
		}
		if form, ok := l.Patterns[i].Inflect(base); ok {
			if at, repeated := seen[string(form)]; repeated {
				outputs[at].Score += score
			} else {
				seen[string(form)], outputs = len(outputs), append(outputs, Output{form, score, i})
			}
		}
	}
	slices.SortStableFunc(outputs, func(a, b Output) int { return cmp.Compare(b.Score, a.Score) })
	return outputs
}
