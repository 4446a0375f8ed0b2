// Package echo has the echo state network (Jaeger 2001), which learns only its
// output weights, and the ESN+ of Frank and Čerňanský (2008), whose input
// weights say which words occur together.
package echo

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/parallel"
	"harmonium/engine/sentences"
)

// reservoir is the part of the network that does not learn. Since
// σ(Wx + u) = 1/(1 + e^−Wx · e^−u), it keeps both factors: a word's is computed
// once, and a prefix's once for all the words that follow it.
type reservoir struct {
	// incoming has each unit's recurrent connections.
	incoming [][]connection
	// inputs has e^−u for each word.
	inputs [][]float64
	// stretch is 1 for the logistic function. It is 2 for tanh z = 2σ(2z) − 1.
	stretch float64
}

type connection struct {
	from   int
	weight float64
}

// connect draws the recurrent weights, and scales them to a spectral radius.
func (r *reservoir) connect(ctx context.Context, s Settings, rng *rand.Rand) error {
	r.incoming = make([][]connection, s.Units)
	for to := range r.incoming {
		r.incoming[to] = make([]connection, 0, int(1.2*s.Density*float64(s.Units)))
		for from := range s.Units {
			if rng.Float64() < s.Density {
				r.incoming[to] = append(r.incoming[to], connection{from, 2*rng.Float64() - 1})
			}
		}
	}
	radius := r.radius(ctx, rng)
	if radius > 0 {
		for _, connections := range r.incoming {
			for i := range connections {
				connections[i].weight *= s.Radius / radius
			}
		}
	}
	return ctx.Err()
}

// radius estimates the spectral radius as the mean growth of a vector that is multiplied again and again.
func (r *reservoir) radius(ctx context.Context, rng *rand.Rand) float64 {
	const settling, measured = 100, 200
	x, next, growth := make([]float64, len(r.incoming)), make([]float64, len(r.incoming)), 0.0
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	for step := 0; step < settling+measured && ctx.Err() == nil; step++ {
		for to, connections := range r.incoming {
			sum := 0.0
			for _, c := range connections {
				sum += c.weight * x[c.from]
			}
			next[to] = sum
		}
		length := floats.Norm(next, 2)
		if length == 0 {
			return 0
		}
		if floats.ScaleTo(x, 1/length, next); step >= settling {
			growth += math.Log(length)
		}
	}
	return math.Exp(growth / measured)
}

// factor is e^−z, kept within a range where the product of two is a number.
func (r *reservoir) factor(z float64) float64 {
	const most = 350
	z *= r.stretch
	if math.Abs(z) > most {
		z = math.Copysign(most, z)
	}
	return math.Exp(-z)
}

// lanes is how many states pass through the sparse weights at once, so that each weight is fetched less often.
const lanes = 8

// echo sets each of echoes to e^−Wx for its state x.
func (r *reservoir) echo(states, echoes [][]float64, x [][lanes]float64) {
	for lane, state := range states {
		for i := range x {
			x[i][lane] = state[i]
		}
	}
	for to, connections := range r.incoming {
		sums := weigh(connections, x)
		for lane, echo := range echoes {
			echo[to] = r.factor(sums[lane])
		}
	}
}

// weigh is written out, and kept apart from its caller, so that the sums stay in registers.
//
//go:noinline
func weigh(connections []connection, x [][lanes]float64) [lanes]float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	for _, c := range connections {
		from, w := &x[c.from], c.weight
		s0 += w * from[0]
		s1 += w * from[1]
		s2 += w * from[2]
		s3 += w * from[3]
		s4 += w * from[4]
		s5 += w * from[5]
		s6 += w * from[6]
		s7 += w * from[7]
	}
	return [lanes]float64{s0, s1, s2, s3, s4, s5, s6, s7}
}

// batch is how many states are made before they are used.
const batch = 256

// waiting is a prefix whose parent has been read.
type waiting struct {
	node int32
	echo []float64
	// last says that no other prefix needs the echo afterwards.
	last bool
}

// read hands over the states of all prefixes but the empty one, in batches that
// are the same on any number of cores. Each state ends in a 1, for the bias.
// It goes depth first, so memory does not grow with the corpus.
func (r *reservoir) read(ctx context.Context, t *sentences.Tree, use func(nodes []int32, states [][]float64)) error {
	units := len(r.incoming)
	var stack []waiting
	push := func(parent int32, echo []float64) {
		first := len(stack)
		for child := range t.Children(parent) {
			stack = append(stack, waiting{child, echo, len(stack) == first})
		}
	}
	silence := make([]float64, units)
	floats.AddConst(1, silence)
	push(0, silence)

	states, nodes := rows(min(batch, len(t.Nodes)), units+1), make([]int32, 0, batch)
	scratch := make([][][lanes]float64, parallel.Workers())
	var spare [][]float64
	for len(stack) > 0 && ctx.Err() == nil {
		taken := stack[max(len(stack)-batch, 0):]
		parallel.For(ctx, len(taken), func(_, i int) { r.activate(states[i], taken[i].echo, t.Nodes[taken[i].node].Word) })
		nodes, stack = nodes[:0], stack[:len(stack)-len(taken)]
		for _, w := range taken {
			if nodes = append(nodes, w.node); w.last {
				spare = append(spare, w.echo)
			}
		}
		var parents, echoes [][]float64
		for i, node := range nodes {
			if t.IsLeaf(node) {
				continue
			}
			if len(spare) == 0 {
				spare = append(spare, make([]float64, units))
			}
			parents, echoes, spare = append(parents, states[i]), append(echoes, spare[len(spare)-1]), spare[:len(spare)-1]
			push(node, echoes[len(echoes)-1])
		}
		parallel.For(ctx, (len(parents)+lanes-1)/lanes, func(worker, i int) {
			if scratch[worker] == nil {
				scratch[worker] = make([][lanes]float64, units)
			}
			from, to := i*lanes, min((i+1)*lanes, len(parents))
			r.echo(parents[from:to], echoes[from:to], scratch[worker])
		})
		if ctx.Err() == nil {
			use(nodes, states[:len(nodes)])
		}
	}
	return ctx.Err()
}

func (r *reservoir) activate(state, echo []float64, w sentences.Word) {
	input, top, shift := r.inputs[w][:len(echo)], r.stretch, r.stretch-1
	state[len(echo)] = 1
	for i, e := range echo {
		state[i] = top/(1+e*input[i]) - shift
	}
}

func rows(n, width int) [][]float64 {
	all, cells := make([][]float64, n), make([]float64, n*width)
	for i := range all {
		all[i] = cells[i*width:][:width:width]
	}
	return all
}
