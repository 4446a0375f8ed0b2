package typology

import (
	"math"

	"github.com/bits-and-blooms/bitset"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/ot"
)

// poset is the rankings fixed in advance. It says which constraint can come
// next in a ranking drawn evenly from those that honour them, and how likely that is.
type poset struct {
	// all has the constraints that it mentions.
	all *bitset.BitSet
	// above and linked have each constraint's direct dominators, and its neighbours either way.
	above, linked []*bitset.BitSet
	logShares     map[string]float64
	spend         func(bytes int) error
}

func newPoset(n int, fixed []ot.Domination, spend func(int) error) *poset {
	p := &poset{all: bitset.New(uint(n)), logShares: map[string]float64{}, spend: spend}
	for range n {
		p.above, p.linked = append(p.above, bitset.New(uint(n))), append(p.linked, bitset.New(uint(n)))
	}
	for _, f := range fixed {
		higher, lower := uint(f.Higher), uint(f.Lower)
		p.all.Set(higher).Set(lower)
		p.above[lower].Set(higher)
		p.linked[lower].Set(higher)
		p.linked[higher].Set(lower)
	}
	return p
}

// groups splits a set into the groups of two or more that fixed rankings connect.
func (p *poset) groups(set *bitset.BitSet) []*bitset.BitSet {
	var groups []*bitset.BitSet
	left := set.Clone()
	for first, ok := left.NextSet(0); ok; first, ok = left.NextSet(first) {
		group := bitset.New(set.Len()).Set(first)
		for k, more := first, true; more; k, more = group.Intersection(left).NextSet(0) {
			group.InPlaceUnion(p.linked[k].Intersection(left.Clear(k)))
		}
		if group.Count() > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}

// relevant keeps the groups whose order can still make a difference.
func (p *poset) relevant(pending, active *bitset.BitSet) *bitset.BitSet {
	kept := bitset.New(pending.Len())
	for _, group := range p.groups(pending) {
		if group.IntersectionCardinality(active) > 0 {
			kept.InPlaceUnion(group)
		}
	}
	return kept
}

// move ranks a constraint next, and leaves some pending.
type move struct {
	constraint uint
	chance     float64
	pending    *bitset.BitSet
}

// moves lists the ways to go on. Constraints that are neither active nor
// pending can go anywhere without effect, so they do not alter the chances.
func (p *poset) moves(pending, active *bitset.BitSet) ([]move, error) {
	open := active.Union(pending)
	moves := make([]move, 0, open.Count())
	even := 1 / float64(cap(moves))
	for k := range open.EachSet() {
		if !pending.Test(k) {
			moves = append(moves, move{k, even, pending})
		} else if p.above[k].IntersectionCardinality(pending) == 0 {
			rest := pending.Clone().Clear(k)
			before, err := p.logShare(pending)
			if err != nil {
				return nil, err
			}
			after, err := p.logShare(rest)
			if err != nil {
				return nil, err
			}
			moves = append(moves, move{k, even * math.Exp(after-before), rest})
		}
	}
	return moves, nil
}

// logShare is the logarithm of the share of a set's orders that honour the fixed rankings.
func (p *poset) logShare(set *bitset.BitSet) (float64, error) {
	total := 0.0
	for _, group := range p.groups(set) {
		key := string(appendSet(nil, group))
		share, known := p.logShares[key]
		if !known {
			if err := p.spend(len(key)); err != nil {
				return 0, err
			}
			var ways []float64
			for k := range group.EachSet() {
				if p.above[k].IntersectionCardinality(group) == 0 {
					rest, err := p.logShare(group.Clone().Clear(k))
					if err != nil {
						return 0, err
					}
					ways = append(ways, rest)
				}
			}
			share = floats.LogSumExp(ways) - math.Log(float64(group.Count()))
			p.logShares[key] = share
		}
		total += share
	}
	return total, nil
}
