// Package recurrent has the simple recurrent network of Elman (1990), whose
// hidden layer also receives a copy of its own last state.
package recurrent

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/sentences"
)

// Settings describe a network and how it learns.
type Settings struct {
	Hidden int
	// Range bounds the initial weights on either side of zero.
	Rate, Momentum, Range float64
	// Softmax makes the outputs sum to 1, and learns by cross-entropy. Otherwise they are logistic, and learn by squared error.
	Softmax bool
	// Stream reads the sentences as one text, with no ends and no fresh start between them.
	Stream bool
	// Codes has each word's pattern of input and output. Without it each word has a unit of its own.
	Codes [][]float64
	Seed  uint64
}

// Network predicts each word from the one before and its own last state.
type Network struct {
	Settings
	words int
	// input has a row for each input unit. The others have a row for each unit that they feed, with its bias last.
	input, context, output weights
	// start is the hidden layer before a sentence. In a stream it is where learning left off.
	start []float64
}

// weights keep their last change if there is momentum.
type weights struct {
	blas64.General
	change []float64
}

func (w *weights) row(i int) []float64 { return w.Data[i*w.Stride:][:w.Cols] }

func vector(x []float64) blas64.Vector { return blas64.Vector{N: len(x), Inc: 1, Data: x} }

func (s Settings) width(words int) int {
	if s.Codes != nil {
		return len(s.Codes[0])
	}
	return words
}

// CheckRoom refuses a network that is too large for memory.
func (s Settings) CheckRoom(words int) error {
	hidden := float64(s.Hidden + 8)
	return sentences.CheckRoom(2*hidden*(hidden+2*float64(s.width(words))),
		fmt.Sprintf("a network of %d hidden units with a vocabulary of %d words", s.Hidden, words), "use fewer units or fewer different words")
}

// New returns a network with random weights for a vocabulary of so many words.
func New(words int, s Settings) (*Network, error) {
	if err := s.CheckRoom(words); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(s.Seed, 0xe1a))
	random := func(rows, columns int) weights {
		// Rows start on cache lines, since a load or store that spans two is slow.
		stride := (columns + 7) &^ 7
		w := weights{General: blas64.General{Rows: rows, Cols: columns, Stride: stride, Data: make([]float64, rows*stride)}}
		for i := range rows {
			for j := range columns {
				w.row(i)[j] = s.Range * (2*rng.Float64() - 1)
			}
		}
		if s.Momentum > 0 {
			w.change = make([]float64, len(w.Data))
		}
		return w
	}
	width := s.width(words)
	n := &Network{s, words, random(width, s.Hidden), random(s.Hidden, s.Hidden+1), random(width, s.Hidden+1), nil}
	n.start = n.newState()
	return n, nil
}

// Weights counts the weights and biases that every word passes through.
func (n *Network) Weights() int { return (n.Hidden + 1) * (n.Hidden + n.output.Rows) }

// newState returns a hidden layer at rest, followed by a 1 for the biases.
func (n *Network) newState() []float64 { return append(slices.Repeat([]float64{0.5}, n.Hidden), 1) }

func (n *Network) Input(w sentences.Word) []float64 { return n.send(make([]float64, n.Hidden), w) }

// send sets net to what a word sends to the hidden units, and returns it.
func (n *Network) send(net []float64, w sentences.Word) []float64 {
	if n.Codes == nil {
		copy(net, n.input.row(int(w)))
	} else {
		blas64.Gemv(blas.Trans, 1, n.input.General, vector(n.Codes[w]), 0, vector(net))
	}
	return net
}

// hear sets state to the hidden layer after a word.
func (n *Network) hear(state, before []float64, w sentences.Word) {
	net := n.send(state[:n.Hidden], w)
	blas64.Gemv(blas.NoTrans, 1, n.context.General, vector(before), 1, vector(net))
	feedforward.Logistic.Apply(net, net, 1)
}

// answer sets the output units from a state.
func (n *Network) answer(outputs, state []float64) {
	blas64.Gemv(blas.NoTrans, 1, n.output.General, vector(state), 0, vector(outputs))
	if n.Softmax {
		feedforward.Softmax.Apply(outputs, outputs, 1)
	} else {
		feedforward.Logistic.Apply(outputs, outputs, 1)
	}
}

func (n *Network) Hear(ctx context.Context, text []sentences.Sentence, visit func(sentences.Word, int, []float64)) error {
	return n.Read(ctx, text, func(s Step) {
		if s.State != nil {
			visit(s.Word, 1, s.State)
		}
	})
}

// Predict takes the outputs for a code as independent chances that its units are on.
func (n *Network) Predict(ctx context.Context, t *sentences.Tree, visit sentences.Visitor) error {
	outputs, next := make([]float64, n.output.Rows), make([]float64, n.words)
	show := func(node int32, state []float64) {
		n.answer(outputs, state)
		copy(next, outputs)
		for w, code := range n.Codes {
			next[w] = 1
			for i, on := range code {
				next[w] *= 1 - math.Abs(on-outputs[i])
			}
		}
		if n.Stream {
			next[sentences.End] = 0
		}
		sentences.Normalise(next)
		visit(node, next)
	}
	// A sentence opens with the end of the one before, except in a stream.
	root := slices.Clone(n.start)
	if !n.Stream {
		n.hear(root, n.start, sentences.End)
	}
	show(0, root)
	return sentences.Walk(ctx, t, root, func(before []float64, node int32) []float64 {
		state := slices.Clone(before)
		n.hear(state, before, t.Nodes[node].Word)
		show(node, state)
		return state
	})
}

// adjust adds rate × a bᵀ to the weights, with momentum.
func (n *Network) adjust(w weights, a, b []float64) {
	if w.change == nil {
		blas64.Ger(n.Rate, vector(a), vector(b), w.General)
		return
	}
	for i, x := range a {
		row, change, step, momentum := w.row(i)[:len(b)], w.change[i*w.Stride:][:len(b)], n.Rate*x, n.Momentum
		for j, y := range b {
			change[j] = momentum*change[j] + step*y
			row[j] += change[j]
		}
	}
}

// adjustInput changes only the word's own row where it can.
func (n *Network) adjustInput(w sentences.Word, code, deltas []float64) {
	if n.Codes == nil && n.input.change == nil {
		floats.AddScaled(n.input.row(int(w)), n.Rate, deltas)
	} else {
		n.adjust(n.input, code, deltas)
	}
}
