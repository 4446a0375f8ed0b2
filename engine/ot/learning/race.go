package learning

import (
	"encoding/binary"
	"math"

	"harmonium/engine/ot"
)

// race evaluates one tableau under many rankings. What a constraint does to a
// set of survivors is worked out once and remembered, so an evaluation only
// follows pointers, however many candidates there are.
type race struct {
	tableau ot.Tableau
	start   *heat
	heats   map[string]*heat
	// spent counts the numbers remembered by all the races that share it.
	spent *int
}

// mostRemembered bounds the memory of the races that share a count. Past it, new heats are not kept.
const mostRemembered = 1 << 22

// heat is a set of survivors.
type heat struct {
	survivors []int
	// active lists the constraints that tell them apart, and next the heat that each leads to.
	active []int
	next   []*heat
}

func newRace(t ot.Tableau, candidates []int, spent *int) *race {
	r := &race{tableau: t, heats: map[string]*heat{}, spent: spent}
	r.start = r.newHeat(candidates, allConstraints(t))
	return r
}

func (r *race) newHeat(survivors, constraints []int) *heat {
	active := differing(r.tableau, survivors, constraints)
	return &heat{survivors, active, make([]*heat, len(active))}
}

// run returns the winners, which have identical marks, when constraints rank by their values.
func (r *race) run(values []float64) []int {
	h := r.start
	for len(h.active) > 0 {
		top, highest := 0, math.Inf(-1)
		for j, k := range h.active {
			if values[k] > highest {
				top, highest = j, values[k]
			}
		}
		next := h.next[top]
		if next == nil {
			next = r.advance(h, top)
		}
		h = next
	}
	return h.survivors
}

// advance applies the heat's j-th active constraint.
func (r *race) advance(h *heat, j int) *heat {
	var survivors []int
	fewest := math.Inf(1)
	for _, i := range h.survivors {
		marks := r.tableau.Candidates[i].Marks[h.active[j]]
		if marks < fewest {
			survivors, fewest = survivors[:0], marks
		}
		if marks == fewest {
			survivors = append(survivors, i)
		}
	}
	key := make([]byte, 0, 64)
	for _, i := range survivors {
		key = binary.AppendUvarint(key, uint64(i))
	}
	next := r.heats[string(key)]
	if next == nil {
		next = r.newHeat(survivors, h.active)
		if *r.spent > mostRemembered {
			return next
		}
		const overhead = 16
		*r.spent += cap(survivors) + 2*len(next.active) + overhead
		r.heats[string(key)] = next
	}
	h.next[j] = next
	return next
}
