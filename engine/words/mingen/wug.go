package mingen

import (
	"cmp"
	"context"
	"slices"

	"harmonium/engine/words/inflection"
)

// Output is a form that the grammar derives, with the best rule that does so.
type Output struct {
	Form inflection.Word
	Rule *Rule
}

// Inflect applies every rule that has hits, each at its leftmost site, and returns
// the outputs, the best first. If the context ends, some may be missing.
func (g *Grammar) Inflect(ctx context.Context, base inflection.Word) []Output {
	var outputs []Output
	var sites []int
	var places []Context
	mirrored := mirror(base)
	for i, rules := range g.leaders {
		if len(rules) == 0 || ctx.Err() != nil {
			continue
		}
		change := g.Lexicon.Patterns[i].Change
		sites, places = change.Sites(sites[:0], base), places[:0]
		for _, site := range sites {
			places = append(places, around(base, mirrored, site, len(change.From)))
		}
		if len(sites) > 1 { // An outdone rule may then win, since the wider one can match further left.
			rules = matching(places, g.Rules[i])
		}
		for k, r := range bestAt(ctx, places, rules) {
			if r != nil {
				outputs = append(outputs, Output{repair(change.Apply(base, sites[k]), g.Rewrites), r})
			}
		}
	}
	slices.SortStableFunc(outputs, func(a, b Output) int { return cmp.Compare(b.Rule.Score(), a.Rule.Score()) })
	seen := map[string]bool{}
	return slices.DeleteFunc(outputs, func(o Output) bool {
		repeated := seen[string(o.Form)]
		seen[string(o.Form)] = true
		return repeated
	})
}

// matching returns those of all a pattern's ranked rules that may apply at one of some places.
// It tests each different side once, and gives each place a bit, which those past the 64th share.
func matching(places []Context, ranked []*Rule) (rules []*Rule) {
	f := ranked[0].family
	var at [2][]uint64
	for side := range at {
		at[side] = make([]uint64, len(f.index.sides[side].distinct))
		for k, s := range f.index.sides[side].distinct {
			for p := range places {
				if s.contains(&places[p][side]) {
					at[side][k] |= 1 << (p % 64)
				}
			}
		}
	}
	for i, sides := range f.rankedSides {
		if at[Left][sides[Left]]&at[Right][sides[Right]] != 0 {
			rules = append(rules, ranked[i])
		}
	}
	return rules
}

// bestAt returns the best of some ranked rules that applies at each place in a word, or nil.
func bestAt(ctx context.Context, places []Context, rules []*Rule) []*Rule {
	best, scores := make([]*Rule, len(places)), slices.Repeat([]float64{-1}, len(places))
	for _, r := range rules {
		if len(places) == 0 || r.ceiling <= slices.Min(scores) {
			break
		}
		k := 0
		for k < len(places) && !r.Contains(&places[k]) {
			k++
		}
		if k < len(places) && r.Hits > 0 && r.ceiling > scores[k] && ctx.Err() == nil && r.Score() > scores[k] {
			best[k], scores[k] = r, r.Score()
		}
	}
	return best
}

// Default returns the best of some outputs whose change is regular, or -1.
func (g *Grammar) Default(outputs []Output) int {
	return slices.IndexFunc(outputs, func(o Output) bool { return g.Lexicon.Patterns[o.Rule.Pattern].Regular })
}

// Evidence returns the pairs that a change gets right in a context, and its
// exceptions. It stops once it has the most of both that are wanted.
func (g *Grammar) Evidence(pattern int, c *Context, mostHits, mostExceptions int) (hits, exceptions []int) {
	change := g.Lexicon.Patterns[pattern].Change
	var sites []int
	for i, pair := range g.Lexicon.Pairs {
		if len(hits) >= mostHits && len(exceptions) >= mostExceptions {
			break
		}
		sites = change.Sites(sites[:0], pair.Base)
		for _, site := range sites {
			if place := around(pair.Base, g.mirrored[i], site, len(change.From)); !c.Contains(&place) {
				continue
			}
			if right := g.right(change, pair, site); right && len(hits) < mostHits {
				hits = append(hits, i)
			} else if !right && len(exceptions) < mostExceptions {
				exceptions = append(exceptions, i)
			}
			break
		}
	}
	return hits, exceptions
}
