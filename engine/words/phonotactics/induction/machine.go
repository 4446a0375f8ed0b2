package induction

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// MaxSteps bounds the histories that the tiers must tell apart between them, times the number of sounds.
const MaxSteps = 5_000_000

var errStates = errors.New("these tiers together have too many histories to keep track of; use fewer tiers, or give them fewer features or a length of 2")

// memory is what one tier remembers of a string: its last two symbols, as far as they matter to its constraints.
type memory struct {
	symbols int
	// next is the context after a context and a symbol. Context 0 is the start of the word.
	next []int32
	// pairs has two symbols that stand for each context.
	pairs [][2]int
	// armed lists for each constraint of the grammar the contexts in which only its last slot is left to fill.
	armed [][]int
}

// newMemory merges the pairs of symbols that no constraint tells apart, but always keeps so many last symbols distinct.
func newMemory(tier, symbols int, constraints []candidate, distinct int) *memory {
	m := &memory{symbols: symbols, armed: make([][]int, len(constraints))}
	contexts, of := map[string]int32{}, make([]int32, symbols*symbols)
	var signature []byte
	var armed []int
	for pair := range of {
		a, b := pair/symbols, pair%symbols
		signature, armed = append(signature[:0], []byte{byte(b), byte(a)}[:distinct]...), armed[:0]
		for k, c := range constraints {
			if n := len(c.classes); c.tier == tier {
				ready := (n < 2 || c.classes[n-2].set.Test(uint(b))) && (n < 3 || c.classes[0].set.Test(uint(a)))
				state := byte(0)
				if ready {
					state, armed = 1, append(armed, k)
				}
				if n == 3 && c.classes[0].set.Test(uint(b)) {
					state += 2
				}
				signature = append(signature, state)
			}
		}
		context, seen := contexts[string(signature)]
		if !seen {
			context = int32(len(m.pairs))
			contexts[string(signature)], m.pairs = context, append(m.pairs, [2]int{a, b})
			for _, k := range armed {
				m.armed[k] = append(m.armed[k], int(context))
			}
		}
		of[pair] = context
	}
	for _, pair := range m.pairs {
		m.next = append(m.next, of[pair[1]*symbols:][:symbols]...)
	}
	return m
}

// machine runs the memories of all tiers along all strings at once.
type machine struct {
	// width is the number of sounds, and one for the edge, which ends a string.
	width    int
	tiers    []*tier
	memories []*memory
	// next is the state after a state and a sound. contexts has each tier's context in each state.
	next, spare []int32
	contexts    [][]int32
	// lengths counts the words of each length.
	lengths []float64

	// factors and flows have a row for each state, forward one for each length, and local a table for each tier.
	factors, flows, forward []float64
	local                   [][]float64
}

// build makes the machine anew for some memories, in the space that it has.
func (m *machine) build(memories []*memory) error {
	m.width, m.memories, m.local = memories[0].symbols, memories, nil
	m.next = resize(m.next, m.width)
	clear(m.next)
	for t := range m.tiers {
		if err := m.join(t); err != nil {
			return err
		}
		m.local = append(m.local, make([]float64, len(memories[t].next)))
	}
	m.factors, m.flows, m.forward = resize(m.factors, len(m.next)), resize(m.flows, len(m.next)), resize(m.forward, len(m.next)/m.width*len(m.lengths))
	return nil
}

// resize returns a slice of some length, whose content is not to be relied on.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}

// join makes the states remember one more tier. Only those that a string can reach are made.
func (m *machine) join(t int) error {
	memory, symbolOf := m.memories[t], m.tiers[t].symbolOf
	contexts := len(memory.pairs)
	size := len(m.next) / m.width * contexts
	if size > 6*MaxSteps {
		return errStates
	}
	// numbers holds one more than each pair's state.
	numbers, pairs := make([]int32, size), [][2]int32{{0, 0}}
	numbers[0] = 1
	next := m.spare[:0]
	for q := 0; q < len(pairs); q++ {
		if len(pairs)*m.width > MaxSteps {
			return errStates
		}
		next = append(next, 0) // nothing follows the edge
		for sound := 1; sound < m.width; sound++ {
			to := [2]int32{m.next[int(pairs[q][0])*m.width+sound], pairs[q][1]}
			if symbol := symbolOf[sound]; symbol != hidden {
				to[1] = memory.next[int(to[1])*memory.symbols+symbol]
			}
			number := &numbers[int(to[0])*contexts+int(to[1])]
			if *number == 0 {
				pairs = append(pairs, to)
				*number = int32(len(pairs))
			}
			next = append(next, *number-1)
		}
	}
	joined := make([][]int32, t+1)
	for _, pair := range pairs {
		for earlier := range t {
			joined[earlier] = append(joined[earlier], m.contexts[earlier][pair[0]])
		}
		joined[t] = append(joined[t], pair[1])
	}
	m.next, m.spare, m.contexts = next, m.next, joined
	return nil
}

// weigh sets the factor exp(−penalty) of each step.
func (m *machine) weigh(constraints []candidate, weights []float64) {
	for _, table := range m.local {
		for i := range table {
			table[i] = 1
		}
	}
	for k, c := range constraints {
		factor, memory, last := math.Exp(-weights[k]), m.memories[c.tier], c.classes[len(c.classes)-1].members
		for _, context := range memory.armed[k] {
			row := m.local[c.tier][context*memory.symbols:]
			for _, symbol := range last {
				row[symbol] *= factor
			}
		}
	}
	for q, context := range m.contexts[0] {
		row := m.factors[q*m.width:][:m.width]
		copy(row, m.local[0][int(context)*m.width:])
		for t := 1; t < len(m.tiers); t++ {
			local := m.local[t][int(m.contexts[t][q])*m.memories[t].symbols:]
			for symbol, sound := range m.tiers[t].soundOf {
				row[sound] *= local[symbol]
			}
		}
	}
}

// expect runs the forward-backward algorithm for all lengths at once. It leaves
// in local how often each tier is expected to see each symbol in each context,
// and returns the sum over the words of log Z for their length.
func (m *machine) expect(constraints []candidate, weights []float64) (logZ float64) {
	m.weigh(constraints, weights)
	states := len(m.next) / m.width
	clear(m.forward)
	m.forward[0] = 1
	// ends is the number of words of each length over their Z.
	ends := make([]float64, len(m.lengths))
	for length, words := range m.lengths {
		z, after := 0.0, m.forward[(length+1)*states:]
		for q, mass := range m.forward[length*states:][:states] {
			if mass == 0 {
				continue
			}
			factors, next := m.factors[q*m.width:][:m.width], m.next[q*m.width:][:m.width]
			z += mass * factors[edge]
			for sound := 1; sound < len(next) && len(after) > 0; sound++ {
				after[next[sound]] += mass * factors[sound]
			}
		}
		if words > 0 {
			ends[length], logZ = words/z, logZ+words*math.Log(z)
		}
	}
	clear(m.flows)
	backward, after := make([]float64, states), make([]float64, states)
	for length, end := range slices.Backward(ends) {
		for q, mass := range m.forward[length*states:][:states] {
			if backward[q] = 0; mass == 0 {
				continue
			}
			factors, next, flows := m.factors[q*m.width:][:m.width], m.next[q*m.width:][:m.width], m.flows[q*m.width:][:m.width]
			sum := factors[edge] * end
			flows[edge] += mass * sum
			for sound := 1; sound < len(next); sound++ {
				rest := factors[sound] * after[next[sound]]
				sum += rest
				flows[sound] += mass * rest
			}
			backward[q] = sum
		}
		backward, after = after, backward
	}
	m.gather()
	return logZ
}

// gather sums the flow through each step into the tables of the tiers.
func (m *machine) gather() {
	for t, tier := range m.tiers {
		clear(m.local[t])
		for q, context := range m.contexts[t] {
			local, flows := m.local[t][int(context)*len(tier.soundOf):][:len(tier.soundOf)], m.flows[q*m.width:][:m.width]
			if t == 0 {
				floats.Add(local, flows)
				continue
			}
			for symbol, sound := range tier.soundOf {
				local[symbol] += flows[sound]
			}
		}
	}
}

// violations returns the expected violations of constraint k, after expect.
func (m *machine) violations(k int, c candidate) (sum float64) {
	memory := m.memories[c.tier]
	for _, context := range memory.armed[k] {
		row := m.local[c.tier][context*memory.symbols:]
		for _, symbol := range c.classes[len(c.classes)-1].members {
			sum += row[symbol]
		}
	}
	return sum
}

// trigrams returns the expected count of each trigram on a tier, after expect.
// It is right for as many last symbols as the tier's memory keeps distinct, and one.
func (m *machine) trigrams(t int) []float64 {
	n := m.memories[t].symbols
	counts := make([]float64, n*n*n)
	for context, pair := range m.memories[t].pairs {
		copy(counts[(pair[0]*n+pair[1])*n:], m.local[t][context*n:][:n])
	}
	return counts
}
