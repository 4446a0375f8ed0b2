package grammar

import (
	"context"
	"errors"
	"fmt"
)

// MaxWords is the length of the longest sentence that [Grammar.Parse] takes.
const MaxWords = 500

const maxEdges = 3_000_000

// A node of the chart is a symbol over a span, or the first symbols of a rule
// over a span (an item).
type node struct {
	symbol    Symbol // or none, for an item
	rule, dot int32
	from      int32
	edges     []edge
}

// An edge is one way to build a node. An item has the item before it and its
// last symbol; a category has a finished item, and none for last.
type edge struct{ before, last int32 }

const none = -1

// chart is Earley's (1970) parser, keeping every way to build each node.
type chart struct {
	*Grammar
	words   []Symbol
	nodes   []node
	edges   int
	waiting []map[Symbol][]int32 // per position, the items that need a symbol next

	// What ends at the current position.
	at      int32
	agenda  []int32
	items   map[[3]int32]int32 // by rule, dot and start
	phrases map[[2]int32]int32 // by category and start
}

// Parse finds all the trees of a sentence, which comes from [Grammar.Split].
func (g *Grammar) Parse(ctx context.Context, words []Symbol) (*Forest, error) {
	if len(words) > MaxWords {
		return nil, fmt.Errorf("the sentence has %d words, and the limit is %d; try a shorter one", len(words), MaxWords)
	}
	f := &Forest{grammar: g}
	if len(g.Rules) == 0 {
		return f, nil
	}
	c := chart{Grammar: g, words: words, items: map[[3]int32]int32{}, phrases: map[[2]int32]int32{}}
	c.waiting = append(c.waiting, map[Symbol][]int32{g.Start: nil})
	c.predict(g.Start)
	for {
		if err := c.close(ctx); err != nil {
			return nil, err
		}
		if f.Reached = int(c.at); f.Reached == len(words) {
			break
		}
		if !c.scan() {
			return f, nil
		}
	}
	if root, ok := c.phrases[[2]int32{int32(g.Start), 0}]; ok {
		f.nodes, f.root = c.nodes, root
		f.weigh()
	}
	return f, nil
}

func (c *chart) add(n node) int32 {
	c.nodes = append(c.nodes, n)
	c.edges++
	return int32(len(c.nodes) - 1)
}

func (c *chart) link(id int32, e edge) {
	c.nodes[id].edges = append(c.nodes[id].edges, e)
	c.edges++
}

func (c *chart) predict(category Symbol) {
	for _, i := range c.rulesOf[category] {
		right := c.Rules[i].Right
		wrongWord := len(right) > 0 && c.IsWord(right[0]) && (int(c.at) == len(c.words) || right[0] != c.words[c.at])
		if !wrongWord && c.ruleLength(i) != endless {
			c.agenda = append(c.agenda, c.add(node{symbol: none, rule: int32(i), from: c.at}))
		}
	}
}

// advance moves an item's dot over a symbol that ends here.
func (c *chart) advance(item, over int32) {
	n := c.nodes[item]
	key := [3]int32{n.rule, n.dot + 1, n.from}
	id, ok := c.items[key]
	if !ok {
		id = c.add(node{symbol: none, rule: n.rule, dot: n.dot + 1, from: n.from})
		c.items[key], c.agenda = id, append(c.agenda, id)
	}
	c.link(id, edge{item, over})
}

// close works through the items that end here.
func (c *chart) close(ctx context.Context) error {
	for done := 0; done < len(c.agenda); done++ { //nolint:intrange // the agenda grows meanwhile
		if done%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if c.edges > maxEdges {
			return errors.New("the sentence has too many analyses for the chart, whose limit is three million entries; try a shorter one")
		}
		item := c.agenda[done]
		n := c.nodes[item]
		if rule := c.Rules[n.rule]; int(n.dot) == len(rule.Right) {
			c.complete(item, rule.Left, n.from)
		} else {
			c.await(item, rule.Right[n.dot])
		}
	}
	return nil
}

func (c *chart) complete(item int32, category Symbol, from int32) {
	key := [2]int32{int32(category), from}
	phrase, ok := c.phrases[key]
	if !ok {
		phrase = c.add(node{symbol: category, from: from})
		c.phrases[key] = phrase
		for _, waiter := range c.waiting[from][category] {
			c.advance(waiter, phrase)
		}
	}
	c.link(phrase, edge{item, none})
}

func (c *chart) await(item int32, next Symbol) {
	waiters, predicted := c.waiting[c.at][next]
	c.waiting[c.at][next] = append(waiters, item)
	if !predicted && !c.IsWord(next) {
		c.predict(next)
	}
	// An empty phrase may have been completed before this item came to wait for it.
	if empty, ok := c.phrases[[2]int32{int32(next), c.at}]; ok {
		c.advance(item, empty)
	}
}

// scan moves over the next word, if any item wants it.
func (c *chart) scan() bool {
	word := c.add(node{symbol: c.words[c.at], from: c.at})
	waiters := c.waiting[c.at][c.words[c.at]]
	c.at, c.agenda, c.waiting = c.at+1, c.agenda[:0], append(c.waiting, map[Symbol][]int32{})
	clear(c.items)
	clear(c.phrases)
	for _, item := range waiters {
		c.advance(item, word)
	}
	return len(waiters) > 0
}
