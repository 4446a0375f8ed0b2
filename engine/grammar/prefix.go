package grammar

import (
	"context"
	"fmt"
)

// Prefix is the start of a sentence, with the exact probability of each word
// that may come next (Stolcke 1995). It never changes, so several sentences
// may go on from one prefix.
type Prefix struct {
	// End is the probability that the sentence ends here.
	End float64

	*corners
	before *Prefix
	length int
	// expected has, for each symbol, how often it starts here on average, given the words so far.
	expected []float64
	// open has the rules that have begun and need more words.
	open []openRule
}

// dotted is a place in a rule.
type dotted struct{ rule, dot int32 }

// openRule is an Earley item. Its inner probability is divided by that of the words it spans, which keeps it from underflowing.
type openRule struct {
	dotted
	from  *Prefix
	inner float64
}

// corners is what all the prefixes of one grammar share.
type corners struct {
	grammar *Grammar
	rules   []Rule
	// empty is each symbol's chance of yielding no words.
	empty []float64
	// first has, for each symbol, the places where it can give a rule its first word, with the chance of getting there.
	first [][]openRule
	// down leads from a category to its first symbols, and up from a category to those that it can be the whole of.
	down, up closure
}

// Begin returns the empty prefix. It refuses a grammar whose derivations may never end, since that has no probabilities.
func (g *Grammar) Begin(ctx context.Context) (*Prefix, error) {
	const rounding = 1e-6
	if err := g.Err(); err != nil {
		return nil, err
	}
	c := &corners{grammar: g, rules: g.usedRules(), first: make([][]openRule, len(g.Names))}
	ends, err := g.chanceOfEnding(ctx, c.rules, 1)
	if err != nil {
		return nil, err
	}
	if ends[g.Start] < 1-rounding {
		worst := c.rules[0]
		for _, r := range c.rules {
			if ends[r.Left] <= ends[worst.Left] && r.Left != worst.Left {
				worst = r
			}
		}
		return nil, fmt.Errorf("line %d: %.3g%% of this grammar’s sentences never end, because of the recursion in %s; lower the probabilities of its recursive rules, or add a rule that ends it",
			worst.Place.Line, 100*(1-ends[g.Start]), g.Names[worst.Left])
	}
	if c.empty, err = g.chanceOfEnding(ctx, c.rules, 0); err != nil {
		return nil, err
	}
	if err := c.link(); err != nil {
		return nil, err
	}
	p := &Prefix{End: c.empty[g.Start], corners: c, expected: make([]float64, len(g.Names))}
	p.expected[g.Start] = 1
	c.down.spread(p.expected)
	return p, nil
}

// usedRules returns the rules that have some chance of being used.
func (g *Grammar) usedRules() []Rule {
	var rules []Rule
	reached := map[Symbol]bool{g.Start: true}
	for queue := []Symbol{g.Start}; len(queue) > 0; queue = queue[1:] {
		for _, i := range g.rulesOf[queue[0]] {
			if g.Rules[i].Probability == 0 {
				continue
			}
			rules = append(rules, g.Rules[i])
			for _, s := range g.Rules[i].Right {
				if !g.IsWord(s) && !reached[s] {
					queue, reached[s] = append(queue, s), true
				}
			}
		}
	}
	return rules
}

func (c *corners) link() (err error) {
	const alwaysEmpty = 1 - 1e-7
	var down, up []flow
	for i, r := range c.rules {
		chance, after := r.Probability, tails(r, c.empty)
		for dot := 0; dot < len(r.Right) && chance > 0; dot++ {
			s := r.Right[dot]
			if c.empty[s] < alwaysEmpty {
				c.first[s] = append(c.first[s], openRule{dotted: dotted{int32(i), int32(dot)}, inner: chance})
				if down = append(down, flow{r.Left, s, chance}); after[dot+1] > 0 && !c.grammar.IsWord(s) {
					up = append(up, flow{s, r.Left, chance * after[dot+1]})
				}
			}
			chance *= c.empty[s]
		}
	}
	if c.down, err = newClosure(down); err == nil {
		c.up, err = newClosure(up)
	}
	return err
}

// Next has the probability of each of [Grammar.Words]. With End they sum to 1. Do not change it.
func (p *Prefix) Next() []float64 { return p.expected[p.grammar.Categories:] }

// negligible is the probability at which an analysis is dropped, before its inverse can overflow.
const negligible = 1e-200

// Then returns the prefix that is one word longer, or nil if no sentence begins so.
func (p *Prefix) Then(word Symbol) *Prefix {
	if p.expected[word] < negligible {
		return nil
	}
	s := step{
		Prefix: &Prefix{corners: p.corners, before: p, length: p.length + 1, expected: make([]float64, len(p.expected))},
		whole:  make([][]float64, p.length+1), places: map[openRule]int{},
	}
	scale := 1 / p.expected[word]
	for _, r := range p.open {
		if s.needs(r) == word {
			s.advance(r, scale, true)
		}
	}
	s.start(p, word, scale, true)
	// A phrase can only complete phrases that began earlier, or that it is the whole of.
	for from := p; from != nil; from = from.before {
		whole := s.whole[from.length]
		if whole == nil {
			continue
		}
		s.up.spread(whole)
		for _, r := range from.open {
			if next := s.needs(r); !s.grammar.IsWord(next) {
				s.advance(r, whole[next], true)
			}
		}
		for category, inner := range whole {
			s.start(from, Symbol(category), inner, false)
		}
		if from.length == 0 {
			s.End = whole[s.grammar.Start]
		}
	}
	for _, r := range s.open {
		s.expected[s.needs(r)] += r.inner * r.from.expected[s.rules[r.rule].Left]
	}
	s.down.spread(s.expected)
	return s.Prefix
}

func (c *corners) needs(r openRule) Symbol { return c.rules[r.rule].Right[r.dot] }

// step builds a prefix.
type step struct {
	*Prefix
	// whole has, by where they began, the inner probabilities of the categories that end here.
	whole [][]float64
	// places finds an open rule, given without its probability.
	places map[openRule]int
}

// start opens the rules whose first words are those of a symbol that ends here.
func (s *step) start(from *Prefix, first Symbol, inner float64, completes bool) {
	if inner == 0 {
		return
	}
	for _, r := range s.first[first] {
		if from.expected[s.rules[r.rule].Left] >= negligible {
			r.from = from
			s.advance(r, inner, completes)
		}
	}
}

// advance moves a rule's dot over a symbol, and on over any that may be empty.
func (s *step) advance(r openRule, over float64, completes bool) {
	rule, inner := s.rules[r.rule], r.inner*over
	for r.dot, r.inner = r.dot+1, 0; inner > 0 && int(r.dot) < len(rule.Right); r.dot++ {
		place, known := s.places[r]
		if !known {
			place = len(s.open)
			s.places[r], s.open = place, append(s.open, r)
		}
		s.open[place].inner += inner
		inner *= s.empty[rule.Right[r.dot]]
	}
	if inner > 0 && completes {
		if s.whole[r.from.length] == nil {
			s.whole[r.from.length] = make([]float64, s.grammar.Categories)
		}
		s.whole[r.from.length][rule.Left] += inner
	}
}
