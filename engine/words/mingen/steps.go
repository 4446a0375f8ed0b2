package mingen

import (
	"iter"

	"harmonium/engine/words/inflection"
)

// Step is one act of generalization, laid open.
type Step struct {
	// Word is the context of a pair's own rule, and Rule what all the pairs so far have in common.
	Word, Rule Context
}

// Generalize merges the rules of some of the lexicon's pairs, one after another. They must share their change.
func Generalize(l *inflection.Lexicon, pairs []int) []Step {
	c, steps := newClasses(l), make([]Step, len(pairs))
	for i, at := range pairs {
		word := own(l.Pairs[at])
		if steps[i] = (Step{word, word}); i > 0 {
			steps[i].Rule = c.mergeBoth(steps[i-1].Rule, word)
		}
	}
	return steps
}

// Widen yields each pair with the same change that the rule of some pairs leaves out, with the rule that would take it in.
func Widen(l *inflection.Lexicon, pairs []int) iter.Seq2[int, Context] {
	return func(yield func(int, Context) bool) {
		c, rule := newClasses(l), Generalize(l, pairs)[len(pairs)-1].Rule
		for _, at := range l.Patterns[l.PatternOf[pairs[0]]].Pairs {
			if word := own(l.Pairs[at]); !rule.Contains(&word) && !yield(at, c.mergeBoth(rule, word)) {
				return
			}
		}
	}
}

// own returns the context of a pair's own rule.
func own(p inflection.Pair) Context {
	change, site := p.Change()
	return around(p.Base, mirror(p.Base), site, len(change.From))
}

func (c *classes) mergeBoth(rule, word Context) Context {
	return Context{c.merge(rule[Left], word[Left].Literals), c.merge(rule[Right], word[Right].Literals)}
}

// Find returns a pattern's rule with this context, or nil.
func (g *Grammar) Find(pattern int, c *Context) *Rule {
	for _, r := range g.Rules[pattern] {
		if r.Contains(c) && c.Contains(r.Context) {
			return r
		}
	}
	return nil
}
