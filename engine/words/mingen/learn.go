// Package mingen is the Minimal Generalization Learner (Albright & Hayes 2002, 2003). It makes a rule
// of each pair of words, merges the rules for one change step by step, and scores each by how often it is right.
package mingen

import (
	"context"
	"errors"

	"harmonium/engine/words/inflection"
)

// Limits on a grammar, far above the 55,000 rules of the largest published one.
const (
	MaxRules   = 1_000_000
	MaxClasses = 200_000
)

// Errors for data that generalize past the limits.
var (
	ErrTooManyRules   = errors.New("these pairs give more than a million rules")
	ErrTooManyClasses = errors.New("these segments merge into more than 200,000 classes")
)

// Settings say how rules are found and scored.
type Settings struct {
	// Lower and Upper are the levels of the confidence limits, from ½ up to but not including 1.
	Lower, Upper float64
	// Raw scores a rule by hits ÷ (scope + Smoothing) alone.
	Raw       bool
	Smoothing float64
	// Impugn marks a rule down when a narrower one does all its work.
	Impugn bool
	// CrossContext tries each context with the rival changes too.
	CrossContext bool
	// Rewrites repair each output. If there are none, they are discovered for any Illicit sequences.
	Rewrites []Rewrite
	Illicit  []inflection.Word
}

// Published are the settings that give the scores in Albright & Hayes (2003).
var Published = Settings{Lower: 0.55, Upper: 0.95, Impugn: true}

// Grammar is what was learned. It is safe to use from several goroutines.
type Grammar struct {
	Lexicon *inflection.Lexicon
	// Rules has the generalized rules for each pattern. The first is the best.
	Rules [][]*Rule
	// Specific counts the different pairs, each of which has a rule of its own.
	Specific int
	Rewrites []Rewrite

	settings     Settings
	lower, upper limits
	mirrored     []inflection.Word
	// leaders has the rules that are not outdone.
	leaders [][]*Rule
}

// Count returns the number of rules, both specific and generalized.
func (g *Grammar) Count() int {
	n := g.Specific
	for _, rules := range g.Rules {
		n += len(rules)
	}
	return n
}

// Learn finds and scores all rules.
func Learn(ctx context.Context, l *inflection.Lexicon, s Settings) (*Grammar, error) {
	g := &Grammar{
		Lexicon: l, Rewrites: s.Rewrites, settings: s, Rules: make([][]*Rule, len(l.Patterns)), leaders: make([][]*Rule, len(l.Patterns)),
		lower: newLimits(s.Lower, len(l.Pairs)), upper: newLimits(s.Upper, len(l.Pairs)), mirrored: make([]inflection.Word, len(l.Pairs)),
	}
	for i, p := range l.Pairs {
		g.mirrored[i] = mirror(p.Base)
	}
	contexts, err := g.generalize(ctx)
	if err != nil {
		return nil, err
	}
	if len(s.Rewrites) == 0 && len(s.Illicit) > 0 {
		if g.Rewrites, err = g.discover(ctx, contexts); err != nil {
			return nil, err
		}
	}
	for _, rivals := range g.rivals(contexts) {
		places := g.places(l.Patterns[rivals[0]].Change)
		for _, p := range rivals {
			if err := g.score(ctx, p, contexts[p], places); err != nil {
				return nil, err
			}
			contexts[p] = nil
		}
	}
	return g, nil
}

// rivals groups the patterns that change the same segments in the same position.
// Given their contexts, it leaves out those that have none.
func (g *Grammar) rivals(contexts [][]Context) (groups [][]int) {
	seen := map[inflection.Key]int{}
	for i, p := range g.Lexicon.Patterns {
		if contexts != nil && contexts[i] == nil {
			continue
		}
		key := inflection.Change{From: p.From, Position: p.Position}.Key()
		at, ok := seen[key]
		if !ok {
			at, seen[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// generalize returns the generalized contexts of each pattern.
func (g *Grammar) generalize(ctx context.Context) ([][]Context, error) {
	l := g.Lexicon
	e := &enumerator{ctx: ctx, classes: newClasses(l), left: MaxRules}
	contexts := make([][]Context, len(l.Patterns))
	for i, p := range l.Patterns {
		var places []*Context
		seen := make(map[string]bool, len(p.Pairs))
		for k, at := range p.Pairs {
			base := l.Pairs[at].Base
			if key := string(base) + string(rune(p.At[k])); !seen[key] {
				seen[key] = true
				places = append(places, new(around(base, g.mirrored[at], p.At[k], len(p.From))))
			}
		}
		g.Specific += len(places)
		if contexts[i] = e.contexts(places, p.Position); e.stopped() {
			return nil, e.err
		}
	}
	if g.settings.CrossContext {
		total := 0
		for _, rivals := range g.rivals(nil) {
			shared := pool(contexts, rivals)
			if total += len(shared) * len(rivals); total > MaxRules {
				return nil, ErrTooManyRules
			}
			for _, p := range rivals {
				contexts[p] = shared
			}
		}
	}
	return contexts, nil
}

// pool returns the contexts of some patterns, each once.
func pool(contexts [][]Context, patterns []int) (pooled []Context) {
	type key struct {
		literals string
		class    *Class
		edge     bool
	}
	seen := map[[2]key]bool{}
	for _, p := range patterns {
		for _, c := range contexts[p] {
			var k [2]key
			for i, s := range c {
				k[i] = key{string(s.Literals), s.Class, s.Edge}
			}
			if !seen[k] {
				seen[k], pooled = true, append(pooled, c)
			}
		}
	}
	return pooled
}
