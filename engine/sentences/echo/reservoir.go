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
	units int
	// incoming has the recurrent connections, by the group that sends and then the unit that receives.
	incoming [][]bundle
	// inputs has e^−u for each word.
	inputs [][]float64
	// stretch is 1 for the logistic function. It is 2 for tanh z = 2σ(2z) − 1.
	stretch float64
}

// sending is how many units a bundle comes from, so that their states stay in the fastest cache.
const sending = 256

// bundle is the connections into one unit from one group of units.
type bundle struct {
	from    []uint8
	weights []float64
}

// connect draws the recurrent weights, and scales them to a spectral radius.
func (r *reservoir) connect(ctx context.Context, s Settings, rng *rand.Rand) error {
	r.units, r.incoming = s.Units, make([][]bundle, (s.Units+sending-1)/sending)
	// A group's bundles lie one after another in memory.
	all := make([]bundle, len(r.incoming))
	for group := range all {
		room := int(1.1*s.Density*float64(s.Units*min(sending, s.Units-group*sending))) + sending
		r.incoming[group], all[group] = make([]bundle, s.Units), bundle{make([]uint8, 0, room), make([]float64, 0, room)}
	}
	for to := 0; to < s.Units && ctx.Err() == nil; to++ {
		for group, b := range all {
			for from := range min(sending, s.Units-group*sending) {
				if rng.Float64() < s.Density {
					b.from, b.weights = append(b.from, uint8(from)), append(b.weights, 2*rng.Float64()-1)
				}
			}
			r.incoming[group][to], all[group] = b, bundle{b.from[len(b.from):], b.weights[len(b.weights):]}
		}
	}
	if radius := r.radius(ctx, rng); radius > 0 && ctx.Err() == nil {
		for _, bundles := range r.incoming {
			for _, b := range bundles {
				floats.Scale(s.Radius/radius, b.weights)
			}
		}
	}
	return ctx.Err()
}

// radius estimates the spectral radius as the mean growth of a vector that is multiplied again and again.
func (r *reservoir) radius(ctx context.Context, rng *rand.Rand) float64 {
	const settling, measured = 100, 200
	x, next, growth := make([]float64, r.units), make([]float64, r.units), 0.0
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	for step := 0; step < settling+measured && ctx.Err() == nil; step++ {
		clear(next)
		for group, bundles := range r.incoming {
			for to, b := range bundles {
				sum := next[to]
				for i, from := range b.from {
					sum += b.weights[i] * x[group*sending+int(from)]
				}
				next[to] = sum
			}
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

// workspace has a lane of x and of Wx for each of the states in hand.
type workspace struct {
	x    [][sending][lanes]float64
	sums [][lanes]float64
}

// echo sets each of echoes to e^−Wx for its state x.
func (r *reservoir) echo(states, echoes [][]float64, w *workspace) {
	if w.x == nil {
		*w = workspace{make([][sending][lanes]float64, len(r.incoming)), make([][lanes]float64, r.units)}
	}
	for lane, state := range states {
		for i, x := range state[:r.units] {
			w.x[i/sending][i%sending][lane] = x
		}
	}
	clear(w.sums)
	for group, bundles := range r.incoming {
		for to := range bundles {
			bundles[to].weigh(&w.x[group], &w.sums[to])
		}
	}
	for lane, echo := range echoes {
		for to := range w.sums {
			echo[to] = r.factor(w.sums[to][lane])
		}
	}
}

// weigh is written out, and kept apart from its caller, so that the sums stay in registers.
//
//go:noinline
func (b *bundle) weigh(x *[sending][lanes]float64, sums *[lanes]float64) {
	s0, s1, s2, s3, s4, s5, s6, s7 := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
	weights := b.weights[:len(b.from)]
	for i, unit := range b.from {
		from, w := &x[unit], weights[i]
		s0 += w * from[0]
		s1 += w * from[1]
		s2 += w * from[2]
		s3 += w * from[3]
		s4 += w * from[4]
		s5 += w * from[5]
		s6 += w * from[6]
		s7 += w * from[7]
	}
	sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = s0, s1, s2, s3, s4, s5, s6, s7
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
	units := r.units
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
	scratch := make([]workspace, parallel.Workers())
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
			from, to := i*lanes, min((i+1)*lanes, len(parents))
			r.echo(parents[from:to], echoes[from:to], &scratch[worker])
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
