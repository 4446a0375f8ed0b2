package recurrent

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/sentences"
)

func randomText(words, n int) []sentences.Sentence {
	rng, text := rand.New(rand.NewPCG(1, 1)), make([]sentences.Sentence, n)
	for i := range text {
		for range 1 + rng.IntN(8) {
			text[i] = append(text[i], sentences.Word(1+rng.IntN(words-1)))
		}
	}
	return text
}

// textbook is the network with one plain matrix for each layer, and no shortcuts.
type textbook struct {
	Settings
	hidden, output, hiddenChange, outputChange [][]float64
}

func newTextbook(n *Network) *textbook {
	b := &textbook{Settings: n.Settings}
	for j := range n.Hidden {
		row := slices.Clone(n.context.row(j))
		for i := range n.input.Rows {
			row = append(row, n.input.row(i)[j])
		}
		b.hidden, b.hiddenChange = append(b.hidden, row), append(b.hiddenChange, make([]float64, len(row)))
	}
	for k := range n.output.Rows {
		row := slices.Clone(n.output.row(k))
		b.output, b.outputChange = append(b.output, row), append(b.outputChange, make([]float64, len(row)))
	}
	return b
}

func (b *textbook) code(w sentences.Word) []float64 {
	if b.Codes != nil {
		return b.Codes[w]
	}
	code := make([]float64, len(b.output))
	code[w] = 1
	return code
}

// step learns that one word follows another, and returns the new state and the squared error.
func (b *textbook) step(state []float64, word, next sentences.Word) ([]float64, float64) {
	logistic := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
	in := slices.Concat(state, b.code(word))
	var h, y []float64
	for _, row := range b.hidden {
		h = append(h, logistic(floats.Dot(row, in)))
	}
	h = append(h, 1)
	for _, row := range b.output {
		if z := floats.Dot(row, h); b.Softmax {
			y = append(y, math.Exp(z))
		} else {
			y = append(y, logistic(z))
		}
	}
	if b.Softmax {
		sentences.Normalise(y)
	}
	move := func(row, change []float64, delta float64, from []float64) {
		for i := range row {
			change[i] = b.Momentum*change[i] + b.Rate*delta*from[i]
			row[i] += change[i]
		}
	}
	back, squares := make([]float64, len(h)), 0.0
	for k, target := range b.code(next) {
		delta := target - y[k]
		if squares += delta * delta / float64(len(y)); !b.Softmax {
			delta *= y[k] * (1 - y[k])
		}
		floats.AddScaled(back, delta, b.output[k])
		move(b.output[k], b.outputChange[k], delta, h)
	}
	for j := range b.hidden {
		move(b.hidden[j], b.hiddenChange[j], back[j]*h[j]*(1-h[j]), in)
	}
	return h, squares
}

func TestLearningIsPlainBackpropagation(t *testing.T) {
	codes := [][]float64{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {1, 1, 0}, {1, 0, 1}}
	for _, s := range []Settings{{Hidden: 7, Softmax: true}, {Hidden: 41, Softmax: true}, {Hidden: 1}, {Hidden: 40, Momentum: 0.8}, {Hidden: 6, Codes: codes}, {Hidden: 3, Codes: codes, Momentum: 0.5}} {
		s.Rate, s.Range = 0.1, 0.5
		n, _ := New(len(codes), s)
		text, book, want := randomText(len(codes), 60), newTextbook(n), 0.0
		for _, sentence := range text {
			state := n.newState()
			for i := range len(sentence) + 1 {
				var squares float64
				state, squares = book.step(state, sentence.At(i-1), sentence.At(i))
				want += squares
			}
		}
		learner := n.Learner()
		got, _ := learner.Learn(t.Context(), text[:25])
		rest, _ := learner.Learn(t.Context(), text[25:])
		got.Add(rest)
		if learnt := newTextbook(n); math.Abs(got.Squares-want) > 1e-9 || !floats.EqualApprox(slices.Concat(learnt.hidden...), slices.Concat(book.hidden...), 1e-9) {
			t.Errorf("%+v: the squared errors sum to %v, want %v", s, got.Squares, want)
		}
	}
}

func TestPredictingATreeEqualsReadingItsSentences(t *testing.T) {
	text := randomText(6, 40)
	n, _ := New(6, Settings{Hidden: 9, Rate: 0.1, Range: 1, Softmax: true})
	bits, err := sentences.Surprisals(t.Context(), n, sentences.NewTree(text), 1e-15)
	err = errors.Join(err, n.Read(t.Context(), text, func(s Step) {
		if math.Abs(s.Bits-bits[s.Sentence][s.Place]) > 1e-9 {
			t.Fatalf("sentence %d, word %d: %v and %v bits", s.Sentence, s.Place, s.Bits, bits[s.Sentence][s.Place])
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
}

func TestAHugeNetworkIsRefused(t *testing.T) {
	if _, err := New(1_000_000, Settings{Hidden: 100}); err == nil {
		t.Error("it was made")
	}
}

func BenchmarkPass(b *testing.B) {
	text := randomText(26, 5000)
	n, _ := New(26, Settings{Hidden: 100, Rate: 0.05, Range: 0.1, Softmax: true})
	for b.Loop() {
		_, _ = n.Learner().Learn(context.Background(), text)
	}
}
