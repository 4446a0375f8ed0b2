// Package mingen is the Minimal Generalization Learner (Albright & Hayes 2002, 2003). It makes a rule
// of each pair of words, merges the rules for one change step by step, and scores each by how often it is right.
package mingen

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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

// Rule is a change in a generalized context.
type Rule struct {
	Context
	Pattern int
	// Scope counts the pairs that the rule could apply to, and Hits those that it gets right.
	Hits, Scope int
	// Confidence is the lower limit of hits ÷ scope. Score is lower if the rule is impugned.
	Confidence, Score float64
	// Outdone is set if a more general rule for the change scores at least as high.
	Outdone bool
}

// Grammar is what was learned. It is safe to use from several goroutines.
type Grammar struct {
	Lexicon *inflection.Lexicon
	// Rules has the generalized rules for each pattern, the best first.
	Rules [][]Rule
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
		Lexicon: l, Rewrites: s.Rewrites, settings: s, Rules: make([][]Rule, len(l.Patterns)), leaders: make([][]*Rule, len(l.Patterns)),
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

// places are all the sites in the known words where a change could be made, in order.
type places struct {
	*index
	pair, site []int32
	// several is set if some word has more than one.
	several bool
}

func (g *Grammar) places(change inflection.Change) *places {
	p := &places{}
	var contexts []Context
	var sites []int
	for i, pair := range g.Lexicon.Pairs {
		sites = change.Sites(sites[:0], pair.Base)
		p.several = p.several || len(sites) > 1
		for _, site := range sites {
			contexts = append(contexts, around(pair.Base, g.mirrored[i], site, len(change.From)))
			p.pair, p.site = append(p.pair, int32(i)), append(p.site, int32(site))
		}
	}
	p.index = newIndex(contexts)
	return p
}

// matched appends the leftmost place in each word that a context matches.
func (p *places) matched(found []int32, c *Context) []int32 {
	found = p.inside(found, c)
	if !p.several {
		return found
	}
	slices.Sort(found)
	return slices.CompactFunc(found, func(a, b int32) bool { return p.pair[a] == p.pair[b] })
}

// right reports whether a change at a site gives a pair's derived form.
func (g *Grammar) right(change inflection.Change, pair inflection.Pair, site int) bool {
	if len(g.Rewrites) == 0 && len(pair.Base)-len(change.From)+len(change.To) != len(pair.Derived) {
		return false
	}
	return slices.Equal(repair(change.Apply(pair.Base, site), g.Rewrites), pair.Derived)
}

// score makes a pattern's rules from its contexts.
func (g *Grammar) score(ctx context.Context, pattern int, contexts []Context, places *places) error {
	hit, rules := make([]uint8, len(places.pair)), make([]Rule, len(contexts))
	for i, pair := range places.pair {
		if g.right(g.Lexicon.Patterns[pattern].Change, g.Lexicon.Pairs[pair], int(places.site[i])) {
			hit[i] = 1
		}
	}
	err := inParallel(ctx, len(rules), func(i int, found []int32) []int32 {
		found = places.matched(found, &contexts[i])
		hits := 0
		for _, at := range found {
			hits += int(hit[at])
		}
		confidence := g.Confidence(hits, len(found))
		rules[i] = Rule{Context: contexts[i], Pattern: pattern, Hits: hits, Scope: len(found), Confidence: confidence, Score: confidence}
		return found
	})
	within := newIndex(contexts)
	if err == nil && g.settings.Impugn && !g.settings.Raw {
		err = inParallel(ctx, len(rules), func(i int, found []int32) []int32 {
			found = within.inside(found, &contexts[i])
			for _, at := range found {
				g.impugn(&rules[i], &rules[at])
			}
			return found
		})
	}
	if err != nil {
		return err
	}
	return g.rank(ctx, pattern, rules, within)
}

// Confidence returns the score of a rule that is not impugned.
func (g *Grammar) Confidence(hits, scope int) float64 {
	if g.settings.Raw {
		return float64(hits) / (float64(scope) + g.settings.Smoothing)
	}
	p, margin := g.lower.estimate(hits, scope)
	return max(p-margin, 0)
}

// impugn gives a rule no more credit than it can have earned outside a narrower one.
func (g *Grammar) impugn(r, narrower *Rule) {
	scope := r.Scope - narrower.Scope
	hits := min(max(r.Hits-narrower.Hits, 0), scope)
	if scope > 0 && float64(hits)+0.5 < r.Score*float64(scope+1) {
		p, margin := g.upper.estimate(hits, scope)
		r.Score = min(r.Score, p+margin)
	}
}

// rank puts the best rules first, and marks those that are outdone.
func (g *Grammar) rank(ctx context.Context, pattern int, rules []Rule, within *index) error {
	order := slices.Clone(within.sorted[Left])
	slices.SortFunc(order, func(a, b int32) int {
		r, s := &rules[a], &rules[b]
		return cmp.Or(cmp.Compare(s.Score, r.Score), s.Scope-r.Scope, cmp.Compare(r.length(), s.length()), int(a-b))
	})
	var found []int32
	for _, i := range order {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Whatever an outdone rule outdoes has been marked already.
		if r := &rules[i]; !r.Outdone {
			found = within.inside(found[:0], &r.Context)
			for _, at := range found {
				rules[at].Outdone = rules[at].Outdone || at != i && rules[at].Score <= r.Score
			}
		}
	}
	ranked := make([]Rule, len(rules))
	for k, i := range order {
		if ranked[k] = rules[i]; !ranked[k].Outdone && ranked[k].Hits > 0 {
			g.leaders[pattern] = append(g.leaders[pattern], &ranked[k])
		}
	}
	g.Rules[pattern] = ranked
	return nil
}

func (c *Context) length() int { return len(c[Left].Literals) + len(c[Right].Literals) }

// inParallel calls do for 0 to n−1 on all cores, handing each call an empty list to reuse.
func inParallel(ctx context.Context, n int, do func(i int, scratch []int32) []int32) error {
	var group errgroup.Group
	workers := min(runtime.GOMAXPROCS(0), 1+n/256)
	for w := range workers {
		group.Go(func() error {
			var scratch []int32
			for i := w; i < n && ctx.Err() == nil; i += workers {
				scratch = do(i, scratch[:0])
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
