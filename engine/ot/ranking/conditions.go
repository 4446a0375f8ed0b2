// Package ranking finds what intended winners require of an OT ranking.
//
// Everything rests on elementary ranking conditions (Prince 2002): in each
// winner–loser pair, some constraint that prefers the winner must dominate all
// that prefer the loser. A ranking fixed in advance is one more such condition.
package ranking

import (
	"encoding/binary"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/ot"
)

// condition says that some constraint of w dominates all of l.
type condition struct {
	w, l *bitset.BitSet
	// pair is where it comes from, unless it was fixed in advance.
	pair  ot.Pair
	fixed bool
}

func newSet(n int) *bitset.BitSet { return bitset.New(uint(n)) }

func fullSet(n int) *bitset.BitSet { return newSet(n).SetAll() }

func members(set *bitset.BitSet) []int {
	var list []int
	for i := range set.EachSet() {
		list = append(list, int(i))
	}
	return list
}

func setOf(n int, list ...int) *bitset.BitSet {
	set := newSet(n)
	for _, i := range list {
		set.Set(uint(i))
	}
	return set
}

// compare fills in the constraints that prefer the winner, and the loser.
func (c condition) compare(winner, loser []float64) {
	c.w.ClearAll()
	c.l.ClearAll()
	for k, marks := range winner {
		if marks < loser[k] {
			c.w.Set(uint(k))
		} else if marks > loser[k] {
			c.l.Set(uint(k))
		}
	}
}

func appendSet(key []byte, set *bitset.BitSet) []byte {
	for _, word := range set.Words() {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return key
}

// system is a list of conditions, indexed by constraint so that ranking one
// constraint settles 64 conditions at a time.
type system struct {
	conditions []condition
	// w and l have, for each constraint, the conditions where it prefers the winner, or the loser.
	w, l []*bitset.BitSet
}

func newSystem(constraints int, conditions []condition) *system {
	s := &system{conditions: conditions}
	for range constraints {
		s.w, s.l = append(s.w, newSet(len(conditions))), append(s.l, newSet(len(conditions)))
	}
	for i, c := range conditions {
		for k := range c.w.EachSet() {
			s.w[k].Set(uint(i))
		}
		for k := range c.l.EachSet() {
			s.l[k].Set(uint(i))
		}
	}
	return s
}

func fixedConditions(n int, fixed []ot.Domination) []condition {
	var conditions []condition
	for _, f := range fixed {
		conditions = append(conditions, condition{w: setOf(n, f.Higher), l: setOf(n, f.Lower), fixed: true})
	}
	return conditions
}

// systemOf returns the fixed rankings, then the distinct conditions of the data.
func systemOf(d ot.Data) *system {
	n := d.Constraints()
	conditions := fixedConditions(n, d.Fixed)
	seen := map[string]bool{}
	var key []byte
	c := condition{w: newSet(n), l: newSet(n)}
	for i, t := range d.Tableaux {
		target := t.Target()
		if target < 0 {
			continue
		}
		for j, loser := range t.Candidates {
			c.compare(t.Candidates[target].Marks, loser.Marks)
			if key = appendSet(appendSet(key[:0], c.w), c.l); (c.w.Any() || c.l.Any()) && !seen[string(key)] {
				seen[string(key)] = true
				conditions = append(conditions, condition{w: c.w.Clone(), l: c.l.Clone(), pair: ot.Pair{Tableau: i, Winner: target, Loser: j}})
			}
		}
	}
	return newSystem(n, conditions)
}

func (s *system) constraints() int { return len(s.w) }

func (s *system) consistent() bool { return len(s.descend().finish().Order()) == s.constraints() }

// descent is a ranking under construction, from the top down.
type descent struct {
	*system
	// open has the conditions that no ranked constraint has settled yet.
	open    *bitset.BitSet
	waiting []int
	// clear is, for each constraint, how many words of open are known not to block it.
	clear []int
}

func (s *system) descend() *descent {
	return &descent{s, fullSet(len(s.conditions)), members(fullSet(s.constraints())), make([]int, s.constraints())}
}

func (d *descent) clone() *descent {
	return &descent{d.system, d.open.Clone(), slices.Clone(d.waiting), slices.Clone(d.clear)}
}

// free reports whether constraint k prefers no loser that is still in the race.
func (d *descent) free(k int) bool {
	open, l := d.open.Words(), d.l[k].Words()
	for ; d.clear[k] < len(open); d.clear[k]++ {
		if open[d.clear[k]]&l[d.clear[k]] != 0 {
			return false
		}
	}
	return true
}

// rank puts a stratum next.
func (d *descent) rank(stratum ...int) {
	for _, k := range stratum {
		d.open.InPlaceDifference(d.w[k])
		at := slices.Index(d.waiting, k)
		d.waiting = slices.Delete(d.waiting, at, at+1)
	}
}

// finish is Recursive Constraint Demotion (Tesar and Smolensky 2000). It never
// ranks the withheld constraints, and leaves waiting whatever it cannot rank.
func (d *descent) finish(withheld ...int) ot.Ranking {
	var strata ot.Ranking
	for {
		var stratum []int
		d.waiting = slices.DeleteFunc(d.waiting, func(k int) bool {
			free := d.free(k) && !slices.Contains(withheld, k)
			if free {
				stratum = append(stratum, k)
			}
			return free
		})
		if stratum == nil {
			return strata
		}
		for _, k := range stratum {
			d.open.InPlaceDifference(d.w[k])
		}
		strata = append(strata, stratum)
	}
}

func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
