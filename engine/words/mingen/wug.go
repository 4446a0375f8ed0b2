package mingen

import (
	"cmp"
	"slices"

	"harmonium/engine/words/inflection"
)

// Output is a form that the grammar derives, with the best rule that does so.
type Output struct {
	Form inflection.Word
	Rule *Rule
}

// Inflect applies every rule that has hits, each at its leftmost site, and returns the outputs, the best first.
func (g *Grammar) Inflect(base inflection.Word) []Output {
	var outputs []Output
	var sites []int
	var places []Context
	mirrored := mirror(base)
	for i, leaders := range g.leaders {
		if len(leaders) == 0 {
			continue
		}
		change := g.Lexicon.Patterns[i].Change
		sites, places = change.Sites(sites[:0], base), places[:0]
		for _, site := range sites {
			places = append(places, around(base, mirrored, site, len(change.From)))
		}
		var taken []int
		try := func(r *Rule) (more bool) {
			for k := range places {
				if r.Contains(&places[k]) {
					if !slices.Contains(taken, k) {
						taken, outputs = append(taken, k), append(outputs, Output{repair(change.Apply(base, sites[k]), g.Rewrites), r})
					}
					break
				}
			}
			return len(taken) < len(sites)
		}
		if len(sites) == 1 {
			for k := 0; k < len(leaders) && try(leaders[k]); k++ {
			}
			continue
		}
		// An outdone rule may still win here, since the wider rule can match further left.
		for k := range g.Rules[i] {
			if r := &g.Rules[i][k]; r.Hits > 0 && !try(r) {
				break
			}
		}
	}
	slices.SortStableFunc(outputs, func(a, b Output) int { return cmp.Compare(b.Rule.Score, a.Rule.Score) })
	seen := map[string]bool{}
	return slices.DeleteFunc(outputs, func(o Output) bool {
		repeated := seen[string(o.Form)]
		seen[string(o.Form)] = true
		return repeated
	})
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
