package phonology

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Enclose returns the smallest natural class that holds some segments, with every spec that they share.
func (t *Table) Enclose(members *bitset.BitSet) Class {
	var c Class
	for f, feature := range t.Features {
		spec := Spec{f, MaxValue, Unspecified}
		for i := range members.EachSet() {
			v := t.Segments[i].Values[f]
			spec.Low, spec.High = min(spec.Low, v), max(spec.High, v)
		}
		if spec.Low != Unspecified && spec.Low <= spec.High && (feature.Scale || spec.Low == spec.High) {
			c.Specs = append(c.Specs, spec)
		}
	}
	return c
}

// Describe returns a class with the fewest specs whose members are just these
// segments, or failing that a complement. If neither exists, exact is false and
// the class is the smallest that holds them. Earlier features are preferred, and scales come last.
func (t *Table) Describe(members *bitset.BitSet) (c Class, exact bool) {
	n := uint(len(t.Segments))
	if members.None() {
		return Class{Complement: true}, true
	}
	c = t.Enclose(members)
	if t.Members(c).Count() == members.Count() {
		return t.shorten(c), true
	}
	others := bitset.New(n).SetAll().Difference(members)
	if rest := t.Enclose(others); t.Members(rest).Count() == others.Count() {
		rest = t.shorten(rest)
		rest.Complement = true
		return rest, true
	}
	return t.shorten(c), false
}

// mostTries bounds the search for fewer specs, which is a set cover. Real tables need hundreds.
const mostTries = 200_000

// shorten returns the fewest of a class's specs that still shut out every other segment.
func (t *Table) shorten(c Class) Class {
	outside := t.Members(Class{c.Specs, true})
	var binary, scales []Spec
	for _, s := range c.Specs {
		if t.Features[s.Feature].Scale {
			scales = append(scales, s)
		} else {
			binary = append(binary, s)
		}
	}
	specs := slices.Concat(binary, scales)
	shuts := make([]*bitset.BitSet, len(specs))
	for i := range specs {
		shuts[i] = t.Members(Class{specs[i : i+1], true})
	}
	// Linguists would rather read [−son, −cont] than [sonority = 1], so scales serve only where needed.
	if t.Members(Class{binary, true}).Equal(outside) {
		shuts = shuts[:len(binary)]
	}
	chosen := smallestCover(outside, shuts)
	short := Class{Specs: make([]Spec, len(chosen))}
	for i, k := range chosen {
		short.Specs[i] = specs[k]
	}
	for i := range short.Specs { // one bound of a scale is often enough
		if s := &short.Specs[i]; t.Features[s.Feature].Scale && s.Low < s.High {
			for _, wider := range []Spec{{s.Feature, s.Low, MaxValue}, {s.Feature, 0, s.High}} {
				narrow := *s
				if *s = wider; t.Members(short).IntersectionCardinality(outside) == 0 {
					break
				}
				*s = narrow
			}
		}
	}
	return short
}

// smallestCover returns, in order, the fewest sets that together hold all of target.
func smallestCover(target *bitset.BitSet, sets []*bitset.BitSet) []int {
	holders := map[uint][]int{}
	for i := range target.EachSet() {
		for k, set := range sets {
			if set.Test(i) {
				holders[i] = append(holders[i], k)
			}
		}
	}
	var best []int
	found, tries := false, 0
	var search func(left *bitset.BitSet, chosen []int)
	search = func(left *bitset.BitSet, chosen []int) {
		if left.None() {
			sorted := slices.Sorted(slices.Values(chosen))
			if !found || len(sorted) < len(best) || slices.Compare(sorted, best) < 0 {
				best, found = sorted, true
			}
			return
		}
		if tries++; found && (len(chosen) >= len(best) || tries > mostTries) {
			return
		}
		var fewest []int // branch on the segment that the fewest sets hold
		for i := range left.EachSet() {
			if h := holders[i]; fewest == nil || len(h) < len(fewest) {
				fewest = h
			}
		}
		for _, k := range fewest {
			search(left.Difference(sets[k]), append(chosen, k))
		}
	}
	search(target, nil)
	return best
}

// Natural is a natural class with its members.
type Natural struct {
	Class   Class
	Members *bitset.BitSet
}

// Classes returns every distinct natural class that has members, by its shortest
// description, the shortest first: the first is []. Past most classes it stops, and complete is false.
func (t *Table) Classes(most int) (classes []Natural, complete bool) {
	var singles []Natural
	for _, s := range t.specs() {
		c := Class{Specs: []Spec{s}}
		singles = append(singles, Natural{c, t.Members(c)})
	}
	classes = []Natural{{Members: t.Members(Class{})}}
	var key []byte
	seen := map[string]bool{}
	isNew := func(members *bitset.BitSet) bool {
		key = key[:0]
		for _, word := range members.Words() {
			for shift := 0; shift < 64; shift += 8 {
				key = append(key, byte(word>>shift))
			}
		}
		if seen[string(key)] {
			return false
		}
		seen[string(key)] = true
		return true
	}
	isNew(classes[0].Members)
	members := classes[0].Members.Clone()
	for i := 0; i < len(classes); i++ {
		for _, single := range singles {
			classes[i].Members.Copy(members)
			if members.InPlaceIntersection(single.Members); members.None() || !isNew(members) {
				continue
			}
			if len(classes) == most {
				return classes, false
			}
			classes = append(classes, Natural{Class{Specs: slices.Concat(classes[i].Class.Specs, single.Class.Specs)}, members.Clone()})
		}
	}
	return classes, true
}

// specs returns both values of each binary feature, and on each scale every bound that a segment marks.
func (t *Table) specs() []Spec {
	var specs, bounds []Spec
	for f, feature := range t.Features {
		if !feature.Scale {
			specs = append(specs, Spec{f, Plus, Plus}, Spec{f, Minus, Minus})
			continue
		}
		for _, s := range t.Segments {
			if v := s.Values[f]; v != Unspecified && !slices.Contains(bounds, Spec{f, v, v}) {
				bounds = append(bounds, Spec{f, v, v}, Spec{f, v, MaxValue}, Spec{f, 0, v})
			}
		}
	}
	return append(specs, bounds...)
}
