package recurrent

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/sentences"
)

// Errors sums up how far off some predictions were.
type Errors struct {
	Count int
	// Squares sums each prediction's mean squared error over the output units.
	Squares float64
	// Bits sums the surprisal of the right word. Only softmax outputs have one.
	Bits float64
}

// Add counts other predictions in.
func (e *Errors) Add(other Errors) {
	e.Count, e.Squares, e.Bits = e.Count+other.Count, e.Squares+other.Squares, e.Bits+other.Bits
}

// RMS is the root-mean-square error.
func (e Errors) RMS() float64 { return math.Sqrt(e.Squares / float64(max(e.Count, 1))) }

// Surprisal is the mean, in bits.
func (e Errors) Surprisal() float64 { return e.Bits / float64(max(e.Count, 1)) }

// Step is one word of a text, as the network met it.
type Step struct {
	// Place counts from 0. The end of a sentence has the place after its last word.
	Sentence, Place int
	Word            sentences.Word
	// Errors is of the prediction of this word.
	Errors
	// State is the hidden layer after the word, and is only lent. An end has none.
	State []float64
}

// reader goes through a text.
type reader struct {
	*Network
	// state follows from before and the last word.
	before, state []float64
	last          sentences.Word
	// heard is false at the start of a stream, when no word has led to the state.
	heard                 bool
	misses, deltas, local []float64
	outputs               []float64
}

func (n *Network) newReader() *reader {
	width := n.output.Rows
	return &reader{
		Network: n, before: n.newState(), state: slices.Clone(n.start),
		misses: make([]float64, width), outputs: make([]float64, width), local: make([]float64, width), deltas: make([]float64, n.Hidden+1),
	}
}

// code returns a word's pattern, which lasts until the next call.
func (r *reader) code(w sentences.Word) []float64 {
	if r.Codes != nil {
		return r.Codes[w]
	}
	clear(r.local)
	r.local[w] = 1
	return r.local
}

func (r *reader) take(w sentences.Word) {
	r.before, r.state, r.last, r.heard = r.state, r.before, w, true
	r.hear(r.state, r.before, w)
}

// guess predicts from the present state, and compares that with the word that comes.
func (r *reader) guess(w sentences.Word) Errors {
	const least = 1e-300
	r.answer(r.outputs, r.state)
	floats.SubTo(r.misses, r.code(w), r.outputs)
	e := Errors{Count: 1, Squares: floats.Dot(r.misses, r.misses) / float64(len(r.misses))}
	if r.Softmax && r.Codes == nil {
		e.Bits = -math.Log2(max(r.outputs[w], least))
	}
	return e
}

// learn backpropagates the last guess's error, with the context as an ordinary input.
func (r *reader) learn() {
	if !r.Softmax {
		for i, y := range r.outputs {
			r.misses[i] *= y * (1 - y)
		}
	}
	blas64.Gemv(blas.Trans, 1, r.output.General, vector(r.misses), 0, vector(r.deltas))
	r.adjust(r.output, r.misses, r.state)
	if !r.heard {
		return
	}
	deltas := r.deltas[:r.Hidden]
	for i, h := range r.state[:r.Hidden] {
		deltas[i] *= h * (1 - h)
	}
	r.adjust(r.context, deltas, r.before)
	r.adjustInput(r.last, r.code(r.last), deltas)
}

func (r *reader) read(ctx context.Context, text []sentences.Sentence, learning bool, visit func(Step)) error {
	for k, s := range text {
		length := len(s)
		if !r.Stream {
			copy(r.state, r.start)
			r.take(sentences.End)
			length++
		}
		for i := range length {
			if err := ctx.Err(); err != nil {
				return err
			}
			step := Step{Sentence: k, Place: i, Word: s.At(i), Errors: r.guess(s.At(i))}
			if learning {
				r.learn()
			}
			if i < len(s) {
				r.take(step.Word)
				step.State = r.state[:r.Hidden]
			}
			visit(step)
		}
	}
	return nil
}

// Read goes through a text without learning.
func (n *Network) Read(ctx context.Context, text []sentences.Sentence, visit func(Step)) error {
	return n.newReader().read(ctx, text, false, visit)
}

// Learner trains a network on one stretch of text after another.
type Learner struct{ reader *reader }

// Learner returns a learner for the network.
func (n *Network) Learner() Learner { return Learner{n.newReader()} }

// Learn changes the weights after each word, and returns the errors made on the way.
func (l Learner) Learn(ctx context.Context, text []sentences.Sentence) (e Errors, err error) {
	r := l.reader
	if err = r.read(ctx, text, true, func(s Step) { e.Add(s.Errors) }); r.Stream {
		copy(r.start, r.state)
	}
	return e, err
}
