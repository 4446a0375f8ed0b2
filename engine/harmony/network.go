// Package harmony is the core of every Harmony network: units that are on or off, joined by symmetric weights.
//
// The Harmony of a state a is ½aᵀWa + bᵀa, plus a constant (Smolensky 1986). Updating one unit at a time climbs it
// (Hopfield 1982), or with noise visits each state in proportion to exp(H/T) (Hinton and Sejnowski 1983).
package harmony

import "iter"

// A Link joins two different units, with the same weight in both directions.
type Link struct {
	A, B   int
	Weight float64
}

// A Bias is the Harmony that a unit adds by being on.
type Bias struct {
	Unit   int
	Weight float64
}

// Terms are the coefficients of one part of a network, such as a constraint or a rule. Repeated terms add up.
type Terms struct {
	Links    []Link
	Biases   []Bias
	Constant float64
}

// Connect adds to the weight between two units. A unit's link to itself is a bias, since a² = a.
func (t *Terms) Connect(a, b int, weight float64) {
	if a == b {
		t.AddBias(a, weight)
		return
	}
	t.Links = append(t.Links, Link{a, b, weight})
}

// AddBias adds to a unit's bias.
func (t *Terms) AddBias(unit int, weight float64) {
	t.Biases = append(t.Biases, Bias{unit, weight})
}

// Harmony is this part's share of a state's Harmony, at strength 1.
func (t *Terms) Harmony(on []bool) float64 {
	h := t.Constant
	for _, l := range t.Links {
		if on[l.A] && on[l.B] {
			h += l.Weight
		}
	}
	for _, b := range t.Biases {
		if on[b.Unit] {
			h += b.Weight
		}
	}
	return h
}

// A Network holds sparse symmetric weights and biases. It never changes, so any number of states may share it.
type Network struct {
	bias     []float64
	constant float64
	// The connections of unit u are at first[u]:first[u+1] of to and weight, in order of neighbour.
	first  []int32
	to     []int32
	weight []float64
}

// New builds a network of so many units from the sum of its parts.
func New(units int, parts ...Terms) *Network {
	strengths := make([]float64, len(parts))
	for i := range strengths {
		strengths[i] = 1
	}
	return Weighted(units, parts, strengths)
}

// Weighted builds the network W = Σ strength × part, in time proportional to the number of terms.
func Weighted(units int, parts []Terms, strengths []float64) *Network {
	n := &Network{bias: make([]float64, units), first: make([]int32, units+1)}
	for p, part := range parts {
		n.constant += strengths[p] * part.Constant
		for _, b := range part.Biases {
			n.bias[b.Unit] += strengths[p] * b.Weight
		}
		for _, l := range part.Links {
			n.first[l.A+1]++
			n.first[l.B+1]++
		}
	}
	for u := range units {
		n.first[u+1] += n.first[u]
	}
	add := n.filler()
	for p, part := range parts {
		for _, l := range part.Links {
			add(int32(l.A), int32(l.B), strengths[p]*l.Weight)
			add(int32(l.B), int32(l.A), strengths[p]*l.Weight)
		}
	}
	// W is its own transpose, and transposing sorts each row.
	to, weight := n.to, n.weight
	add = n.filler()
	for u := range int32(units) {
		for i := n.first[u]; i < n.first[u+1]; i++ {
			add(to[i], u, weight[i])
		}
	}
	n.merge()
	return n
}

// filler gives the network empty rows, and returns a function that appends to one.
func (n *Network) filler() func(from, to int32, weight float64) {
	size := n.first[n.Units()]
	n.to, n.weight = make([]int32, size), make([]float64, size)
	next := append([]int32(nil), n.first...)
	return func(from, to int32, weight float64) {
		n.to[next[from]], n.weight[next[from]] = to, weight
		next[from]++
	}
}

// merge adds up repeated connections in sorted rows, and drops those that come to nothing.
func (n *Network) merge() {
	var kept, i int32
	for u := range n.Units() {
		n.first[u] = kept
		for end := n.first[u+1]; i < end; {
			to, sum := n.to[i], 0.0
			for ; i < end && n.to[i] == to; i++ {
				sum += n.weight[i]
			}
			if sum != 0 {
				n.to[kept], n.weight[kept] = to, sum
				kept++
			}
		}
	}
	n.first[n.Units()] = kept
	n.to, n.weight = n.to[:kept], n.weight[:kept]
}

// Units counts the units.
func (n *Network) Units() int { return len(n.bias) }

// Connections counts the pairs of units whose weight is not 0.
func (n *Network) Connections() int { return len(n.to) / 2 }

// Bias returns a unit's bias.
func (n *Network) Bias(unit int) float64 { return n.bias[unit] }

// Neighbours yields the units joined to a unit, in order, with their weights.
func (n *Network) Neighbours(unit int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := n.first[unit]; i < n.first[unit+1]; i++ {
			if !yield(int(n.to[i]), n.weight[i]) {
				return
			}
		}
	}
}

// Links lists each connection once, in order, with A < B.
func (n *Network) Links() []Link {
	links := make([]Link, 0, n.Connections())
	for a := range n.Units() {
		for b, weight := range n.Neighbours(a) {
			if a < b {
				links = append(links, Link{a, b, weight})
			}
		}
	}
	return links
}

// Harmony computes a state's Harmony afresh.
func (n *Network) Harmony(on []bool) float64 {
	h := n.constant
	for a, active := range on {
		if !active {
			continue
		}
		h += n.bias[a]
		for b, weight := range n.Neighbours(a) {
			if a < b && on[b] {
				h += weight
			}
		}
	}
	return h
}
