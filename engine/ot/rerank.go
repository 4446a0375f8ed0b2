package ot

import "slices"

// Move returns the ranking with constraint k at a place, counted from 0 on the
// left. Put between two unranked constraints, it joins their stratum, and it
// stays in its own if it lands beside it. Anywhere else it stands alone.
func (r Ranking) Move(k, place int) Ranking {
	const alone = -1
	levels, order := r.Levels(), r.Order()
	order = slices.Insert(slices.DeleteFunc(order, func(other int) bool { return other == k }), place, k)
	left, right := alone-1, alone-2
	if place > 0 {
		left = levels[order[place-1]]
	}
	if place+1 < len(order) {
		right = levels[order[place+1]]
	}
	if left == right {
		levels[k] = left
	} else if levels[k] != left && levels[k] != right {
		levels[k] = alone
	}
	return stratify(order, func(i int) bool { return levels[order[i]] == levels[order[i+1]] })
}

// Toggle returns the ranking with the line to the right of a place turned from
// solid to dashed, or back.
func (r Ranking) Toggle(place int) Ranking {
	levels, order := r.Levels(), r.Order()
	return stratify(order, func(i int) bool { return (levels[order[i]] == levels[order[i+1]]) != (i == place) })
}

// stratify groups an order; dashed says whether place i is unranked with the next.
func stratify(order []int, dashed func(i int) bool) Ranking {
	var r Ranking
	start := 0
	for i := range order {
		if i+1 == len(order) || !dashed(i) {
			r, start = append(r, order[start:i+1:i+1]), i+1
		}
	}
	return r
}
