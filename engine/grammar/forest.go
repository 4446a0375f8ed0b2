package grammar

import (
	"math"
	"slices"
	"sort"
)

// Forest holds all the trees of a sentence, however many they are.
type Forest struct {
	// Count is the number of trees. It is 0 for an ungrammatical sentence, and
	// infinite if a category can be rewritten as itself within one of them.
	Count float64
	// Reached counts the words with which some sentence of the grammar begins.
	Reached int

	grammar *Grammar
	nodes   []node
	root    int32
	cost    []float64 // per node, minus the log probability of its likeliest derivation
	best    []int32   // per node, that derivation's edge
}

// Parse is one tree of a sentence, with the product of its rules' probabilities.
type Parse struct {
	Tree        *Tree
	Probability float64
}

// weigh counts the trees and finds the likeliest derivation of every node.
func (f *Forest) weigh() {
	const unseen, open, closed = 0, 1, 2
	state, count := make([]uint8, len(f.nodes)), make([]float64, len(f.nodes))
	f.cost, f.best = make([]float64, len(f.nodes)), make([]int32, len(f.nodes))
	var order []int32
	var visit func(id int32) float64
	visit = func(id int32) float64 {
		switch {
		case id == none || f.nodes[id].edges == nil:
			return 1
		case state[id] == open:
			return math.Inf(1)
		case state[id] == unseen:
			state[id], f.cost[id] = open, math.Inf(1)
			for _, e := range f.nodes[id].edges {
				count[id] += visit(e.before) * visit(e.last)
			}
			state[id], order = closed, append(order, id)
		}
		return count[id]
	}
	f.Count = visit(f.root)

	// Children come first, so one pass is enough unless there are loops.
	for changed := true; changed; changed = changed && math.IsInf(f.Count, 1) {
		changed = false
		for _, id := range order {
			for i, e := range f.nodes[id].edges {
				if cost := f.edgeCost(e); cost < f.cost[id] {
					f.cost[id], f.best[id], changed = cost, int32(i), true
				}
			}
		}
	}
}

func (f *Forest) edgeCost(e edge) float64 {
	if e.last != none {
		return f.cost[e.before] + f.cost[e.last]
	}
	const impossible = 1e4 // finite, so that a rule of probability 0 still gives a tree
	return f.cost[e.before] + min(-math.Log(f.grammar.Rules[f.nodes[e.before].rule].Probability), impossible)
}

// A detour follows an earlier derivation for some choices, then takes another
// edge, and then the best ones. Each derivation is one detour (Lawler 1972).
type detour struct {
	shared []int32
	edge   int32
	regret float64
}

// Trees gives up to most trees, the likeliest first.
func (f *Forest) Trees(most int) []Parse {
	if f.Count == 0 {
		return nil
	}
	var parses []Parse
	for queue := []detour{{edge: none}}; len(queue) > 0 && len(parses) < most; {
		d := queue[0]
		queue = queue[1:]
		w := walk{Forest: f, probability: 1}
		if d.edge != none {
			w.choices = append(slices.Clone(d.shared), d.edge)
		}
		fixed := len(w.choices)
		tree := w.phrase(f.root)
		if len(w.visited) > maxNodes {
			break
		}
		parses = append(parses, Parse{tree, w.probability})
		room := most - len(parses)
		for k := fixed; k < len(w.visited); k++ {
			id := w.visited[k]
			for i, e := range f.nodes[id].edges {
				regret := d.regret + f.edgeCost(e) - f.cost[id]
				if at := sort.Search(len(queue), func(q int) bool { return queue[q].regret > regret }); at < room && int32(i) != f.best[id] {
					queue = slices.Insert(queue, at, detour{w.choices[:k], int32(i), regret})
					queue = queue[:min(len(queue), room)]
				}
			}
		}
	}
	return parses
}

// walk builds one tree, following its choices while they last.
type walk struct {
	*Forest
	choices, visited []int32
	probability      float64
}

func (w *walk) choose(id int32) edge {
	if len(w.visited) == len(w.choices) {
		w.choices = append(w.choices, w.best[id])
	}
	w.visited = append(w.visited, id)
	return w.nodes[id].edges[w.choices[len(w.visited)-1]]
}

func (w *walk) phrase(id int32) *Tree {
	t := w.grammar.node(w.nodes[id].symbol)
	if t.Word || len(w.visited) > maxNodes {
		return t
	}
	item := w.choose(id).before
	w.probability *= w.grammar.Rules[w.nodes[item].rule].Probability
	for w.nodes[item].dot > 0 {
		e := w.choose(item)
		t.Children, item = append(t.Children, w.phrase(e.last)), e.before
	}
	slices.Reverse(t.Children)
	return t
}
