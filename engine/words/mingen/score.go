package mingen

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"harmonium/engine/parallel"
	"harmonium/engine/words/inflection"
)

// Rule is a change in a generalized context.
type Rule struct {
	*Context
	Pattern int
	// Scope counts the pairs that the rule could apply to, and Hits those that it gets right.
	Hits, Scope int
	// Confidence is the lower limit of hits ÷ scope.
	Confidence float64
	// Outdone is set if a more general rule for the change scores at least as high.
	Outdone bool

	family *family
	// ceiling is the score, or else a bound on it. settled has the score's bits, inverted, once it is known.
	ceiling float64
	settled atomic.Uint64
}

// family is the rules for one change, in the order of its index.
type family struct {
	rules []Rule
	// counts repeats those of the rules, close together for the searches.
	counts []count
	// index has the rules' different sides, and rankedSides says which each rule has, from the best rule down.
	index       *index
	rankedSides [][2]int32
	// upper is nil without impugnment.
	upper   limits
	finders sync.Pool
}

type count struct{ hits, scope int32 }

// Score is the rule's confidence, or less if it is impugned. That takes a search, which is put off until it matters.
func (r *Rule) Score() float64 {
	if r.family.upper == nil {
		return r.Confidence
	}
	if r.settled.Load() == 0 {
		f := r.family.finders.Get().(*finder)
		r.impugn(f.inside(r.Context))
		r.family.finders.Put(f)
	}
	return math.Float64frombits(^r.settled.Load())
}

// impugn gives a rule no more credit than it can have earned outside any narrower one.
// It returns the one that matters, or -1.
func (r *Rule) impugn(narrower []int32) int32 {
	score, by := r.Confidence, int32(-1)
	for _, at := range narrower {
		if limit := r.outside(r.family.counts[at], score); limit < score {
			score, by = limit, at
		}
	}
	r.settled.Store(^math.Float64bits(score))
	return by
}

// outside returns the upper limit of a rule's reliability outside a narrower one, or most if that is less.
func (r *Rule) outside(narrower count, most float64) float64 {
	scope := r.Scope - int(narrower.scope)
	hits := min(max(r.Hits-int(narrower.hits), 0), scope)
	if scope <= 0 || float64(hits)+0.5 >= most*float64(scope+1) {
		return most
	}
	p, margin := r.family.upper.estimate(hits, scope)
	return min(most, p+margin)
}

// suspects are the rules that impugned others most lately. They often do so again, which saves a search.
type suspects []int32

func (s *suspects) add(at int32) {
	const most = 256
	if at >= 0 && !slices.Contains(*s, at) {
		*s = append((*s)[max(len(*s)-most, 0):], at)
	}
}

// ceiling returns a bound on a rule's score. It stops at one that is low enough.
func (s suspects) ceiling(r *Rule, enough float64) float64 {
	ceiling := r.Confidence
	for i := len(s) - 1; i >= 0 && ceiling > enough; i-- {
		if limit := r.outside(r.family.counts[s[i]], ceiling); limit < ceiling && r.Contains(r.family.rules[s[i]].Context) {
			ceiling = limit
		}
	}
	return ceiling
}

// Confidence returns the score of a rule that is not impugned.
func (g *Grammar) Confidence(hits, scope int) float64 {
	if g.settings.Raw {
		return float64(hits) / (float64(scope) + g.settings.Smoothing)
	}
	p, margin := g.lower.estimate(hits, scope)
	return max(p-margin, 0)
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

// matcher returns a function for one goroutine, which finds the leftmost place in each word that a context matches.
func (p *places) matcher() func(*Context) []int32 {
	f := &finder{index: p.index}
	if !p.several {
		return f.inside
	}
	// slot has where in the result each word's place stands, if the word has been met.
	slot := make([]int, p.pair[len(p.pair)-1]+1)
	return func(c *Context) []int32 {
		found := f.inside(c)
		leftmost := found[:0]
		for _, at := range found {
			if k := slot[p.pair[at]]; k < len(leftmost) && p.pair[leftmost[k]] == p.pair[at] {
				leftmost[k] = min(leftmost[k], at)
			} else {
				slot[p.pair[at]], leftmost = len(leftmost), append(leftmost, at)
			}
		}
		return leftmost
	}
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
	hit, f := make([]uint8, len(places.pair)), &family{rules: make([]Rule, len(contexts)), counts: make([]count, len(contexts))}
	for i, pair := range places.pair {
		if g.right(g.Lexicon.Patterns[pattern].Change, g.Lexicon.Pairs[pair], int(places.site[i])) {
			hit[i] = 1
		}
	}
	shares := min(parallel.Workers(), 1+len(contexts)/256)
	parallel.For(ctx, shares, func(_, share int) {
		matched := places.matcher()
		for i := share * len(contexts) / shares; i < (share+1)*len(contexts)/shares && ctx.Err() == nil; i++ {
			r, found := &f.rules[i], matched(&contexts[i])
			for _, at := range found {
				r.Hits += int(hit[at])
			}
			r.Context, r.Pattern, r.Scope, r.family = &contexts[i], pattern, len(found), f
			r.Confidence, f.counts[i] = g.Confidence(r.Hits, r.Scope), count{int32(r.Hits), int32(r.Scope)}
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	f.index = newIndex(contexts)
	f.finders.New = func() any { return &finder{index: f.index} }
	if g.settings.Impugn && !g.settings.Raw {
		f.upper = g.upper
	}
	return g.rank(ctx, pattern, f, &finder{index: f.index})
}

// narrowness is greater for a context that lies inside another.
func (c *Context) narrowness(segments int) (n int) {
	for _, s := range c {
		n += 2 * (segments + 2) * len(s.Literals)
		if s.Class != nil {
			n += 2 * (segments + 1 - int(s.Class.Members.Count()))
		}
		if s.Edge {
			n++
		}
	}
	return n
}

// rank goes from the general rules to the specific, marking those that are outdone, and then puts the
// best first. Most are outdone even by their confidence, so few need a search for what would impugn them.
func (g *Grammar) rank(ctx context.Context, pattern int, f *family, within *finder) error {
	// Each has a rule's narrowness above its position, since plain numbers sort fastest.
	order := make([]uint64, len(f.rules))
	for i := range order {
		order[i] = uint64(f.rules[i].narrowness(len(g.Lexicon.Segments.Segments)))<<32 | uint64(i)
	}
	slices.Sort(order)
	// bar has the best score of the rules around each.
	bar := slices.Repeat([]float64{-1}, len(order))
	var lately suspects
	for _, key := range order {
		if err := ctx.Err(); err != nil {
			return err
		}
		i := uint32(key)
		r := &f.rules[i]
		r.ceiling = lately.ceiling(r, bar[i])
		if r.Outdone = r.ceiling <= bar[i]; r.Outdone {
			continue
		}
		narrower := within.inside(r.Context)
		if f.upper != nil {
			lately.add(r.impugn(narrower))
		}
		r.ceiling = r.Score()
		if r.Outdone = r.ceiling <= bar[i]; !r.Outdone {
			for _, at := range narrower {
				bar[at] = max(bar[at], r.ceiling)
			}
		}
	}
	g.list(pattern, f, order)
	return nil
}

// list puts a pattern's rules in order of their ceilings, and else in the order given.
func (g *Grammar) list(pattern int, f *family, order []uint64) {
	type entry struct {
		ceiling    float64
		turn, rule uint32
	}
	entries := make([]entry, len(order))
	for turn, key := range order {
		entries[turn] = entry{f.rules[uint32(key)].ceiling, uint32(turn), uint32(key)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.ceiling != b.ceiling {
			return cmp.Compare(b.ceiling, a.ceiling)
		}
		return int(a.turn) - int(b.turn)
	})
	g.Rules[pattern], f.rankedSides = make([]*Rule, len(order)), make([][2]int32, len(order))
	for k, e := range entries {
		r := &f.rules[e.rule]
		g.Rules[pattern][k], f.rankedSides[k] = r, [2]int32{f.index.sides[Left].of[e.rule], f.index.sides[Right].of[e.rule]}
		if !r.Outdone && r.Hits > 0 {
			g.leaders[pattern] = append(g.leaders[pattern], r)
		}
	}
}
