package generation

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
)

// graph has a path from node 0 to node 1 for each candidate. Nodes fall into
// layers by how much of the input they have read, and only insertions stay within a layer.
type graph struct {
	nodes int
	// edges go layer by layer, and within a layer the insertions come first.
	edges []edge
	// costs has the distinct rows of marks, for the active constraints.
	costs [][]int32
}

type edge struct {
	from, to, cost int32
	// loop numbers the layer of an insertion from 1, and is 0 for any other edge.
	loop int32
	// moves are the interchangeable ways along it. The last edge of a path has none.
	moves []*move
}

const start, finish = 0, 1

// move is a token, with the state that it leads to but for the constraints'.
type move struct {
	token constraint.Token
	place place
	to    progress
	// id is shared by moves with the same token.
	id int
}

// progress is where Gen stands in an input.
type progress struct {
	read, prosody, changes int16
	// swapping says that the next segment but one is out already, and inserted that the last was inserted.
	swapping, inserted bool
	// begun and ended have a bit for each morpheme that is under way.
	begun, ended uint8
}

func (p progress) layer() int {
	if p.swapping {
		return 2*int(p.read) + 1
	}
	return 2 * int(p.read)
}

// builder multiplies Gen by the constraints' machines.
type builder struct {
	*graph
	*mover
	machines []*memo
	// tuples has the distinct rows of machine states.
	tuples       [][]int32
	tupleIDs     map[string]int32
	costIDs      map[string]int32
	steps        [][]*page
	key, costKey []byte
}

// outcome is the state, counted from 1, and the marks that a token leads to.
type outcome struct{ state, marks int32 }

// memo runs a machine once for each state and token.
type memo struct {
	*constraint.Machine
	states []constraint.State
	ids    map[constraint.State]int
	steps  [][]*page
}

// slot returns where to remember the outcome of a state and a token.
func slot(steps *[][]*page, state int32, token int) *outcome {
	for len(*steps) <= int(state) {
		*steps = append(*steps, nil)
	}
	pages, n := &(*steps)[state], token/len(page{})
	if len(*pages) <= n {
		*pages = append(*pages, make([]*page, n+1-len(*pages))...)
	}
	if (*pages)[n] == nil {
		(*pages)[n] = new(page)
	}
	return &(*pages)[n][token%len(page{})]
}

// page holds the outcomes of neighbouring tokens. A state meets few of all the tokens, in clumps.
type page [64]outcome

func (m *memo) step(state int32, mv *move) outcome {
	o := slot(&m.steps, state, mv.id)
	if o.state == 0 {
		next, marks := m.Step(m.states[state], &mv.token)
		id := intern(m.ids, next)
		if id == len(m.states) {
			m.states = append(m.states, next)
		}
		*o = outcome{int32(id) + 1, int32(marks)}
	}
	return *o
}

// row interns a row of numbers, given as bytes.
func row(key []byte, ids map[string]int32, rows *[][]int32) int32 {
	id, ok := ids[string(key)]
	if !ok {
		numbers := make([]int32, len(key)/4)
		for i := range numbers {
			numbers[i] = int32(binary.LittleEndian.Uint32(key[4*i:]))
		}
		id, *rows = int32(len(*rows)), append(*rows, numbers)
		ids[string(key)] = id
	}
	return id
}

func (b *builder) step(tuple int32, mv *move) (next, cost int32) {
	o := slot(&b.steps, tuple, mv.id)
	if o.state == 0 {
		b.key, b.costKey = b.key[:0], b.costKey[:0]
		for k, m := range b.machines {
			own := m.step(b.tuples[tuple][k], mv)
			b.key = binary.LittleEndian.AppendUint32(b.key, uint32(own.state-1))
			b.costKey = binary.LittleEndian.AppendUint32(b.costKey, uint32(own.marks))
		}
		*o = outcome{row(b.key, b.tupleIDs, &b.tuples) + 1, row(b.costKey, b.costIDs, &b.costs)}
	}
	return o.state - 1, o.marks
}

func (b *builder) end(tuple int32) int32 {
	b.costKey = b.costKey[:0]
	for k, m := range b.machines {
		b.costKey = binary.LittleEndian.AppendUint32(b.costKey, uint32(m.End(m.states[b.tuples[tuple][k]])))
	}
	return row(b.costKey, b.costIDs, &b.costs)
}

// build makes the graph. Unless every candidate is wanted, an edge is left out if a parallel one bounds it.
func (s *search) build(ctx context.Context, mv *mover, every bool) error {
	s.graph = &graph{nodes: 2}
	b := &builder{graph: s.graph, mover: mv, tupleIDs: map[string]int32{}, costIDs: map[string]int32{}}
	for _, k := range s.active {
		b.machines = append(b.machines, &memo{Machine: s.constraints[k].Machine(s.in), states: []constraint.State{""}, ids: map[constraint.State]int{"": 0}})
	}
	type node struct {
		progress
		tuple int32
	}
	first := node{tuple: row(make([]byte, 4*len(b.machines)), b.tupleIDs, &b.tuples)}
	ids, layers := map[node]int32{first: start}, make([][]node, 2*len(s.in.Sounds)+1)
	layers[0] = []node{first}
	var own, onward []edge
	moves := 0
	for layer := range layers {
		for len(layers[layer]) > 0 {
			from := layers[layer][0]
			layers[layer] = layers[layer][1:]
			id, last, to := ids[from], node{tuple: -1}, int32(0)
			for _, m := range mv.from(from.progress) {
				tuple, cost := b.step(from.tuple, m)
				if next := (node{m.to, tuple}); next != last {
					var known bool
					if to, known = ids[next]; !known {
						to, ids[next], layers[m.to.layer()] = int32(b.nodes), int32(b.nodes), append(layers[m.to.layer()], next)
						b.nodes++
					}
					last = next
				}
				own = b.join(own, edge{from: id, to: to, cost: cost}, m, every)
				moves++
			}
			for _, e := range own {
				if e.moves[0].to.layer() == layer {
					e.loop = int32(layer) + 1
					b.edges = append(b.edges, e)
				} else {
					onward = append(onward, e)
				}
			}
			if own = own[:0]; int(from.read) == len(s.in.Sounds) && mv.prosody.accepts[from.prosody] {
				onward = append(onward, edge{from: id, to: finish, cost: b.end(from.tuple)})
			}
			if b.nodes > MaxStates || moves > MaxMoves {
				return s.tooLarge(s.in, fmt.Sprintf("%d,000 states or %d million moves", MaxStates/1000, MaxMoves/1_000_000), s.most)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		b.edges, onward = append(b.edges, onward...), onward[:0]
	}
	return nil
}

// join adds a move to the edges out of one node.
func (b *builder) join(edges []edge, e edge, m *move, every bool) []edge {
	for i := len(edges) - 1; i >= 0; i-- {
		switch other := &edges[i]; {
		case other.to != e.to:
		case other.cost == e.cost:
			other.moves = append(other.moves, m)
			return edges
		case every:
		case ot.NeverWorse(b.costs[other.cost], b.costs[e.cost]):
			return edges
		case ot.NeverWorse(b.costs[e.cost], b.costs[other.cost]):
			edges = slices.Delete(edges, i, i+1)
		}
	}
	e.moves = []*move{m}
	return append(edges, e)
}
