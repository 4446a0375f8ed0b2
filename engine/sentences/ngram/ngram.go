// Package ngram predicts a word from counts of what followed the last few words.
package ngram

import (
	"context"

	"harmonium/engine/sentences"
)

// Model holds the counts for every context of up to order − 1 words.
type Model struct {
	words, order int
	// longer leads from a context to the one with another word before it. The
	// empty context is 0, and [sentences.End] marks the start of a sentence.
	longer     map[link]int32
	successors [][]successor
}

type link struct {
	context int32
	word    sentences.Word
}

type successor struct {
	word sentences.Word
	// count is how often it followed the context, and variety how many longer contexts it followed.
	count, variety int32
}

// Train counts the n-grams of a corpus up to an order: 1 for single words, 2 for pairs.
func Train(ctx context.Context, c sentences.Corpus, order int) (*Model, error) {
	const numbersPerGram = 10
	grams := 0
	for _, s := range c.Sentences {
		grams += (len(s) + 1) * min(order, len(s)/2+2)
	}
	if err := sentences.CheckRoom(numbersPerGram*float64(grams), "n-grams of this order", "lower the order"); err != nil {
		return nil, err
	}
	m := &Model{words: c.Words, order: order, longer: map[link]int32{}, successors: make([][]successor, 1)}
	places := map[link]int32{}
	for _, s := range c.Sentences {
		for i := range len(s) + 1 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			m.count(places, s, i)
		}
	}
	return m, nil
}

// count adds the word in place i to each context that it has.
func (m *Model) count(places map[link]int32, s sentences.Sentence, i int) {
	var shorter *successor
	for context, length := int32(0), 0; ; length++ {
		at := link{context, s.At(i)}
		place, seen := places[at]
		if !seen {
			place = int32(len(m.successors[context]))
			places[at], m.successors[context] = place, append(m.successors[context], successor{word: at.word})
			if shorter != nil {
				shorter.variety++
			}
		}
		shorter = &m.successors[context][place]
		shorter.count++
		if length == min(m.order-1, i+1) {
			return
		}
		back := link{context, s.At(i - length - 1)}
		if context, seen = m.longer[back]; !seen {
			context = int32(len(m.successors))
			m.longer[back], m.successors = context, append(m.successors, nil)
		}
	}
}

// predict visits each node with what fill makes of its contexts' successors, from the empty context up to the longest that was seen.
func (m *Model) predict(ctx context.Context, t *sentences.Tree, visit sentences.Visitor, fill func(node int32, contexts [][]successor, next []float64)) error {
	next, contexts := make([]float64, m.words), [][]successor(nil)
	for node := range int32(len(t.Nodes)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		contexts = append(contexts[:0], m.successors[0])
		for context, back := int32(0), node; ; back = t.Nodes[back].Parent {
			var seen bool
			if context, seen = m.longer[link{context, t.Nodes[back].Word}]; !seen {
				break
			}
			contexts = append(contexts, m.successors[context])
		}
		fill(node, contexts, next)
		visit(node, next)
	}
	return nil
}

// KneserNey predicts with the interpolated smoothing of Kneser and Ney (1995).
type KneserNey struct {
	*Model
	// Discount, from 0 to 1, is taken from each count and handed to the shorter context.
	Discount float64
}

func (k KneserNey) Predict(ctx context.Context, t *sentences.Tree, visit sentences.Visitor) error {
	return k.predict(ctx, t, visit, func(_ int32, contexts [][]successor, next []float64) {
		clear(next)
		left := 1.0
		for i := len(contexts) - 1; i >= 0 && len(contexts[i]) > 0; i-- {
			total := 0.0
			for _, s := range contexts[i] {
				total += s.weight()
			}
			for _, s := range contexts[i] {
				next[s.word] += left * (s.weight() - k.Discount) / total
			}
			left *= k.Discount * float64(len(contexts[i])) / total
		}
		for w := range next {
			next[w] += left / float64(len(next))
		}
	})
}

// weight is the variety, except in a context that cannot be made longer.
func (s successor) weight() float64 {
	if s.variety == 0 {
		return float64(s.count)
	}
	return float64(s.variety)
}

// Best is the baseline of Frank and Čerňanský (2008). After each prefix it tries
// every unsmoothed order, and keeps the one nearest to the truth.
type Best struct {
	*Model
	// Truth is for the tree that will be predicted.
	Truth sentences.Predictions
}

func (b Best) Predict(ctx context.Context, t *sentences.Tree, visit sentences.Visitor) error {
	return b.predict(ctx, t, visit, func(node int32, contexts [][]successor, next []float64) {
		spread := func(successors []successor) {
			clear(next)
			for _, s := range successors {
				next[s.word] = float64(s.count)
			}
		}
		best, highest := 0, -1.0
		// Only words count as context here, and not the start of the sentence, unless there is nothing else.
		for i, successors := range contexts[:min(len(contexts), max(int(t.Nodes[node].Length), 1)+1)] {
			spread(successors)
			if cosine := sentences.Cosine(next, b.Truth[node]); cosine > highest {
				best, highest = i, cosine
			}
		}
		spread(contexts[best])
		sentences.Normalise(next)
	})
}
