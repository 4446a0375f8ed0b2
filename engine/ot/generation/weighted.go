package generation

import (
	"cmp"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/weighting"
)

// corner is a row of marks that some weights prefer to all the others that reach a node.
type corner struct {
	marks []int32
	sum   int32
	// weights were once such weights, and often still are.
	weights []float64
	// passed says that it has gone along the insertions from its node.
	passed bool
}

// weighted finds the optima under every weighting. A path can win only if each of its beginnings could,
// so each node keeps just the corners of the convex hull of the marks that reach it.
func (s *search) weighted() error {
	ones := slices.Repeat([]float64{1}, len(s.active))
	h := &hull{search: s, program: weighting.NewProgram(ones, nil), at: make([][]corner, s.nodes), arrivals: make([]int, s.nodes)}
	h.at[start] = []corner{{marks: make([]int32, len(s.active)), weights: ones}}
	for i := 0; i < len(s.all); {
		end := s.loopEnd(s.all, i, 1)
		if err := h.cross(s.all[i:end]); err != nil {
			return err
		}
		i = end
	}
	if err := h.settle(finish); err != nil {
		return err
	}
	for _, c := range h.at[finish] {
		if err := cmp.Or(s.spend(6*len(s.all)), s.found(s.cheapest(s.all, s.weigh(c.weights)))); err != nil {
			return err
		}
	}
	return nil
}

type hull struct {
	*search
	program *weighting.Program
	at      [][]corner
	// arrivals counts the edges that have brought marks to a node since it was settled.
	arrivals []int
}

// cross carries marks along a run of edges, or round the insertions of a layer until nothing is new.
func (h *hull) cross(part []int32) error {
	for again := true; again; {
		again = false
		for i := 0; i < len(part); {
			from, loop := h.edges[part[i]].from, h.edges[part[i]].loop != 0
			if err := h.settle(from); err != nil {
				return err
			}
			corners := h.at[from]
			if loop {
				corners = slices.DeleteFunc(slices.Clone(corners), func(c corner) bool { return c.passed })
				for j := range h.at[from] {
					h.at[from][j].passed = true
				}
				again = again || len(corners) > 0
			}
			for ; i < len(part) && h.edges[part[i]].from == from; i++ {
				h.carry(corners, &h.edges[part[i]])
			}
		}
	}
	return nil
}

func (h *hull) carry(corners []corner, e *edge) {
	if len(corners) == 0 {
		return
	}
	n, cost := len(h.active), h.costs[e.cost]
	room := make([]int32, n*len(corners))
	for i, c := range corners {
		next := corner{marks: room[i*n : (i+1)*n], weights: c.weights}
		for k, marks := range c.marks {
			next.marks[k] = marks + cost[k]
			next.sum += next.marks[k]
		}
		h.at[e.to] = append(h.at[e.to], next)
	}
	// Some of a node's corners, moved alike, are corners still, but their weights must hold against any that are there.
	if h.arrivals[e.to]++; len(h.at[e.to]) > len(corners) {
		h.arrivals[e.to]++
	}
}

// settle drops from a node the marks that are not corners.
func (h *hull) settle(node int32) error {
	all := h.at[node]
	if h.arrivals[node] < 2 {
		return nil
	}
	h.arrivals[node] = 0
	slices.SortStableFunc(all, func(a, b corner) int { return int(a.sum - b.sum) })
	front := all[:0]
	for _, c := range all {
		if !slices.ContainsFunc(front, func(rival corner) bool { return ot.NeverWorse(rival.marks, c.marks) }) {
			front = append(front, c)
		}
	}
	if err := h.spend(len(all) * len(front)); err != nil {
		return err
	}
	for i := len(front) - 1; i >= 0; i-- {
		wins, err := h.wins(front, i)
		if err != nil {
			return err
		}
		if !wins {
			front = slices.Delete(front, i, i+1)
		}
	}
	if h.at[node] = slices.Clone(front); len(front) > MaxContenders {
		return h.tooMany()
	}
	return nil
}

// wins looks for weights that prefer one row to all the others. It takes in only the rivals that turn out to matter.
func (h *hull) wins(rows []corner, i int) (bool, error) {
	c := &rows[i]
	h.program.Push()
	defer h.program.Pop()
	for weights := c.weights; ; weights = h.program.Weights() {
		rival, least := -1, dot(weights, c.marks)+0.25
		for j := range rows {
			if sum := dot(weights, rows[j].marks); sum < least && j != i {
				rival, least = j, sum
			}
		}
		if err := h.spend(len(rows) * len(weights) / 2); rival < 0 || err != nil {
			if len(weights) > 0 && &weights[0] != &c.weights[0] {
				c.weights = slices.Clone(weights)
			}
			return true, err
		}
		h.program.Require(floats(c.marks), floats(rows[rival].marks))
		if fits, err := h.program.Fits(h.ctx); !fits {
			return false, err
		}
	}
}

func floats(marks []int32) []float64 {
	numbers := make([]float64, len(marks))
	for k, n := range marks {
		numbers[k] = float64(n)
	}
	return numbers
}
