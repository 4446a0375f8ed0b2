package sentences

import (
	"context"
	"fmt"
	"math/rand/v2"

	"harmonium/engine/grammar"
)

// Exact predicts with a grammar's true probabilities. It has no opinion after a prefix that the grammar rules out.
type Exact struct {
	start      *grammar.Prefix
	vocabulary *Vocabulary
	// symbols has the grammar's words, and words their places in the vocabulary.
	symbols map[Word]grammar.Symbol
	words   Sentence
}

// NewExact adds the grammar's words to the vocabulary.
func NewExact(ctx context.Context, g *grammar.Grammar, v *Vocabulary) (*Exact, error) {
	start, err := g.Begin(ctx)
	if err != nil {
		return nil, err
	}
	e := &Exact{start, v, map[Word]grammar.Symbol{}, v.Add(g.Words())}
	for i, w := range e.words {
		e.symbols[w] = grammar.Symbol(g.Categories + i)
	}
	return e, nil
}

func (e *Exact) Predict(ctx context.Context, t *Tree, visit Visitor) error {
	next := make([]float64, e.vocabulary.Len())
	show := func(p *grammar.Prefix, node int32) {
		if clear(next); p != nil {
			next[End] = p.End
			for i, probability := range p.Next() {
				next[e.words[i]] = probability
			}
		}
		visit(node, next)
	}
	show(e.start, 0)
	return Walk(ctx, t, e.start, func(before *grammar.Prefix, node int32) (p *grammar.Prefix) {
		if symbol, known := e.symbols[t.Nodes[node].Word]; known && before != nil {
			p = before.Then(symbol)
		}
		show(p, node)
		return p
	})
}

// Verdicts say which prefixes of a tree a grammar allows.
type Verdicts struct {
	*Exact
	tree *Tree
	// begins says that some sentence begins so, and whole that one also ends there.
	begins, whole []bool
}

// Judge judges a tree by the grammar's predictions: its own, or those that were collected from it.
func (e *Exact) Judge(ctx context.Context, t *Tree, truth Predictor) (Verdicts, error) {
	v := Verdicts{e, t, make([]bool, len(t.Nodes)), make([]bool, len(t.Nodes))}
	return v, truth.Predict(ctx, t, func(node int32, next []float64) {
		v.whole[node] = next[End] > 0
		for child := range t.Children(node) {
			v.begins[child] = next[t.Nodes[child].Word] > 0
		}
	})
}

// Prefix says why no sentence begins with a node's words, or is nil if one does.
func (v Verdicts) Prefix(node int32) error {
	for _, n := range v.tree.Path(node)[1:] {
		w := v.tree.Nodes[n].Word
		if _, known := v.symbols[w]; !known {
			return grammar.UnknownWordError{Word: v.vocabulary.Spellings[w]}
		}
		if !v.begins[n] {
			return fmt.Errorf("no sentence of the grammar begins with “%s”; change the word “%s”, or add a rule for it", v.spell(n), v.vocabulary.Spellings[w])
		}
	}
	return nil
}

// Sentence says why a node's words are not a sentence, or is nil if they are one.
func (v Verdicts) Sentence(node int32) error {
	if v.whole[node] {
		return nil
	}
	if err := v.Prefix(node); err != nil {
		return err
	}
	return fmt.Errorf("“%s” is only the start of a sentence of the grammar; finish it, or add a rule for it", v.spell(node))
}

func (v Verdicts) spell(node int32) string { return v.vocabulary.Text(v.tree.Prefix(node)) }

// Sample draws sentences from a grammar, and adds their words to the vocabulary. It draws again where one is longer than [MaxWords].
func Sample(ctx context.Context, g *grammar.Grammar, v *Vocabulary, n int, rng *rand.Rand) ([]Sentence, error) {
	const patience = 1000
	if _, err := g.Begin(ctx); err != nil {
		return nil, err
	}
	all, words := make([]Sentence, 0, n), 0
	for misses := 0; len(all) < n; misses++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if misses > patience {
			return nil, fmt.Errorf("nearly all of the grammar’s sentences are longer than the limit of %d words; lower the probabilities of its recursive rules", MaxWords)
		}
		if tree := g.Sample(rng, MaxWords); tree != nil {
			s := v.Add(tree.Words())
			all, words, misses = append(all, s), words+len(s), 0
		}
		if words > MaxTokens {
			return nil, fmt.Errorf("the sample would have more than the limit of %d million words; draw fewer sentences", MaxTokens/1_000_000)
		}
	}
	return all, nil
}
