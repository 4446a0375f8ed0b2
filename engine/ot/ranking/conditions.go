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

func (c condition) appendKey(key []byte) []byte {
	for i, word := range c.w.Words() {
		key = binary.LittleEndian.AppendUint64(key, word)
		key = binary.LittleEndian.AppendUint64(key, c.l.Words()[i])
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

// systemOf returns the fixed rankings, then the distinct conditions of the data.
func systemOf(d ot.Data) *system {
	n := d.Constraints()
	var conditions []condition
	for _, f := range d.Fixed {
		conditions = append(conditions, condition{w: newSet(n).Set(uint(f.Higher)), l: newSet(n).Set(uint(f.Lower)), fixed: true})
	}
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
			if key = c.appendKey(key[:0]); (c.w.Any() || c.l.Any()) && !seen[string(key)] {
				seen[string(key)] = true
				conditions = append(conditions, condition{w: c.w.Clone(), l: c.l.Clone(), pair: ot.Pair{Tableau: i, Winner: target, Loser: j}})
			}
		}
	}
	return newSystem(n, conditions)
}

func (s *system) constraints() int { return len(s.w) }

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

// nothing stands for no constraint.
const nothing = -1

// finish is Recursive Constraint Demotion (Tesar and Smolensky 2000). It never
// ranks the withheld constraint, and leaves waiting whatever it cannot rank.
func (d *descent) finish(withheld int) ot.Ranking {
	var strata ot.Ranking
	for {
		stratum := filter(d.waiting, func(k int) bool { return k != withheld && d.free(k) })
		if stratum == nil {
			return strata
		}
		d.rank(stratum...)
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
