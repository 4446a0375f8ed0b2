package ranking

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/ot"
)

// Fix returns a ranking that gives the intended winners and stays close to the
// current one, or the current one and false if no ranking gives them. Either
// the constraints that are too high sink as far as they must, or those that
// have to dominate them rise, whichever moves fewer. With hidden structure it
// chooses the parses by [Parse], and also returns false if that gives up.
func Fix(d ot.Data, current ot.Ranking) (ot.Ranking, bool) {
	d, err := Parse(context.Background(), d, current)
	if err != nil {
		return current, false
	}
	s := systemOf(d)
	descent := s.descend()
	demoted := descent.follow(current, fullSet(s.constraints()))
	if len(descent.waiting) > 0 {
		return current, false
	}
	if promoted := s.promote(current, demoted); unmoved(promoted, current) > unmoved(demoted, current) {
		return promoted, true
	}
	return demoted, true
}

// follow ranks the wanted constraints, and takes them out of that set. Each new
// stratum comes from the highest stratum of the model that has any to give.
func (d *descent) follow(model ot.Ranking, wanted *bitset.BitSet) ot.Ranking {
	var r ot.Ranking
	for level := 0; level < len(model); level++ {
		stratum := filter(model[level], func(k int) bool { return wanted.Test(uint(k)) && d.free(k) })
		if stratum == nil {
			continue
		}
		d.rank(stratum...)
		for _, k := range stratum {
			wanted.Clear(uint(k))
		}
		r, level = append(r, stratum), -1
	}
	return r
}

// promote takes the current strata in turn, and lifts above each whatever it
// depends on in a ranking that works.
func (s *system) promote(current, working ot.Ranking) ot.Ranking {
	settler := make([]uint, len(s.conditions))
	for _, k := range slices.Backward(working.Order()) {
		for i := range s.w[k].EachSet() {
			settler[i] = uint(k)
		}
	}
	d, wanted := s.descend(), newSet(s.constraints())
	var want func(k uint)
	want = func(k uint) {
		if wanted.Test(k) {
			return
		}
		wanted.Set(k)
		for i := range d.open.Intersection(s.l[k]).EachSet() {
			want(settler[i])
		}
	}
	var r ot.Ranking
	for _, stratum := range current {
		for _, k := range stratum {
			if slices.Contains(d.waiting, k) {
				want(uint(k))
			}
		}
		r = append(r, d.follow(current, wanted)...)
	}
	return r
}

// unmoved returns the most constraints of r that are still in their old order.
func unmoved(r, old ot.Ranking) int {
	levels := old.Levels()
	var ends []int // the least last level of a non-decreasing run of each length
	for _, k := range r.Order() {
		if at, _ := slices.BinarySearch(ends, levels[k]+1); at < len(ends) {
			ends[at] = levels[k]
		} else {
			ends = append(ends, levels[k])
		}
	}
	return len(ends)
}
