// Package parser compiles a context-free grammar to a Harmony network whose states of greatest Harmony are exactly
// the grammar's trees, and parses and generates by letting that network settle. It is a reconstruction of the
// Harmonic Grammar parser of Smolensky and Legendre (2006).
package parser

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"harmonium/engine/grammar"
)

// MaxRules bounds a grammar in normal form.
const MaxRules = 20_000

// top is the parent of a root rule: a category above the tree, which is always on and so needs no unit.
const top grammar.Symbol = -1

// Form is a grammar in Harmonic Normal Form: every rule has one or two children, and no chain of unary rules is a
// cycle. Its symbols are the grammar's, followed by helpers that stand for the ends of long rules.
type Form struct {
	Grammar *grammar.Grammar
	// Start is the category of a whole tree.
	Start   grammar.Symbol
	helpers []helper
	rules   []rule
	rulesOf map[grammar.Symbol][]int
	// empty has, for each symbol that can be empty, what it then adds to a tree.
	empty map[grammar.Symbol][]*grammar.Tree
}

// A helper stands for the right side of a rule from some symbol on.
type helper struct{ source, from int }

// A rule remembers enough to turn its part of a tree back into the user's rules.
type rule struct {
	parent   grammar.Symbol
	children []grammar.Symbol
	// source is the user's rule, or noSource for the root rule that only names the start symbol.
	source int
	// before and after are the empty phrases that were left out beside the children.
	before, after []*grammar.Tree
	// chain, if set, is the rules that this one does at a stroke, from the top down.
	chain []rule
}

const noSource = -1

// Normalise puts a grammar in normal form. The language stays the same, and so do the trees, except where there are
// several ways to be empty or to go round a cycle of unary rules: then only a shortest is kept.
func Normalise(g *grammar.Grammar, start grammar.Symbol) (*Form, error) {
	if err := g.Err(); err != nil {
		return nil, err
	}
	f := &Form{Grammar: g, Start: start}
	for source, r := range g.Rules {
		f.split(source, r)
		if len(f.rules) > MaxRules {
			return nil, errTooManyRules
		}
	}
	f.removeEmpty()
	if err := f.removeCycles(); err != nil {
		return nil, err
	}
	f.addRoots()
	f.rulesOf = map[grammar.Symbol][]int{}
	for i, r := range f.rules {
		f.rulesOf[r.parent] = append(f.rulesOf[r.parent], i)
	}
	return f, nil
}

var errTooManyRules = fmt.Errorf("the grammar is too large for a network: the limit is %d rules, once long ones are split in two", MaxRules)

func (f *Form) symbols() int { return len(f.Grammar.Names) + len(f.helpers) }

func (f *Form) isHelper(s grammar.Symbol) bool { return int(s) >= len(f.Grammar.Names) }

func (f *Form) isWord(s grammar.Symbol) bool { return f.Grammar.IsWord(s) && !f.isHelper(s) }

// used lists the symbols that some rule mentions.
func (f *Form) used() []grammar.Symbol {
	var symbols []grammar.Symbol
	for _, r := range f.rules {
		if symbols = append(symbols, r.children...); r.parent != top {
			symbols = append(symbols, r.parent)
		}
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

func (f *Form) split(source int, r grammar.Rule) {
	parent, rest := r.Left, r.Right
	for ; len(rest) > 2; rest = rest[1:] {
		end := grammar.Symbol(f.symbols())
		f.helpers = append(f.helpers, helper{source, len(r.Right) - len(rest) + 1})
		f.rules = append(f.rules, rule{parent: parent, children: []grammar.Symbol{rest[0], end}, source: source})
		parent = end
	}
	f.rules = append(f.rules, rule{parent: parent, children: rest, source: source})
}

// removeEmpty drops the empty rules, and lets each binary rule leave out a child that can be empty.
func (f *Form) removeEmpty() {
	f.findEmpty()
	var rules []rule
	for _, r := range f.rules {
		if len(r.children) > 0 {
			rules = append(rules, r)
		}
		if len(r.children) < 2 {
			continue
		}
		if empty, ok := f.empty[r.children[0]]; ok {
			rules = append(rules, rule{parent: r.parent, children: r.children[1:], source: r.source, before: empty})
		}
		if empty, ok := f.empty[r.children[1]]; ok {
			rules = append(rules, rule{parent: r.parent, children: r.children[:1], source: r.source, after: empty})
		}
	}
	f.rules = rules
}

// findEmpty works upwards from the empty rules, so that each symbol gets its lowest empty tree.
func (f *Form) findEmpty() {
	f.empty = map[grammar.Symbol][]*grammar.Tree{}
	users, waiting := make([][]int, f.symbols()), make([]int, len(f.rules))
	var ready []int
	for i, r := range f.rules {
		if waiting[i] = len(r.children); waiting[i] == 0 {
			ready = append(ready, i)
		}
		for _, child := range r.children {
			users[child] = append(users[child], i)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		r := f.rules[ready[0]]
		if _, known := f.empty[r.parent]; known {
			continue
		}
		var children []*grammar.Tree
		for _, child := range r.children {
			children = append(children, f.empty[child]...)
		}
		f.empty[r.parent] = f.build(r, children)
		for _, user := range users[r.parent] {
			if waiting[user]--; waiting[user] == 0 {
				ready = append(ready, user)
			}
		}
	}
}

// removeCycles is needed since a cycle of unary rules could keep itself on, apart from any tree. Each category in a
// cycle takes over the others' ways out of it instead.
func (f *Form) removeCycles() error {
	unary := simple.NewDirectedGraph()
	for _, r := range f.rules {
		if len(r.children) == 1 && r.children[0] != r.parent && !f.isWord(r.children[0]) {
			unary.SetEdge(simple.Edge{F: simple.Node(r.parent), T: simple.Node(r.children[0])})
		}
	}
	cycle := make([]int64, f.symbols())
	for s := range cycle {
		cycle[s] = int64(s)
	}
	for _, group := range topo.TarjanSCC(unary) {
		for _, node := range group {
			cycle[node.ID()] = group[0].ID()
		}
	}
	within, out := make([][]rule, f.symbols()), make([][]rule, f.symbols())
	var rules []rule
	for _, r := range f.rules {
		if len(r.children) == 1 && cycle[r.children[0]] == cycle[r.parent] {
			within[r.parent] = append(within[r.parent], r)
		} else {
			out[r.parent], rules = append(out[r.parent], r), append(rules, r)
		}
	}
	steps := 0
	for s := range grammar.Symbol(f.symbols()) {
		chains := map[grammar.Symbol][]rule{s: nil}
		for queue := []grammar.Symbol{s}; len(queue) > 0; queue = queue[1:] {
			for _, step := range within[queue[0]] {
				next := step.children[0]
				if _, seen := chains[next]; seen {
					continue
				}
				chains[next], queue = append(slices.Clip(chains[queue[0]]), step), append(queue, next)
				for _, exit := range out[next] {
					rules = append(rules, rule{parent: s, children: exit.children, source: exit.source, chain: append(slices.Clip(chains[next]), exit)})
				}
				if steps += len(chains[next]) * (1 + len(out[next])); steps > 10*MaxRules || len(rules) > MaxRules {
					return errTooManyRules
				}
			}
		}
	}
	f.rules = rules
	return nil
}

// addRoots adds the rules that choose the root. A start symbol that only lists the choices, as in S → X | Y, needs no
// units of its own: its rules are the root rules.
func (f *Form) addRoots() {
	start := f.Start
	if slices.ContainsFunc(f.rules, func(r rule) bool {
		return slices.Contains(r.children, start) || r.parent == start && (len(r.children) > 1 || f.isWord(r.children[0]))
	}) {
		f.rules = append(f.rules, rule{parent: top, children: []grammar.Symbol{start}, source: noSource})
		return
	}
	for i, r := range f.rules {
		if r.parent == start {
			f.rules[i] = rule{parent: top, children: r.children, source: r.source, chain: []rule{r}}
		}
	}
}

// build returns what a rule adds to a tree in the user's own rules: a phrase, or for a helper the bare children.
func (f *Form) build(r rule, children []*grammar.Tree) []*grammar.Tree {
	if r.chain != nil {
		for _, step := range slices.Backward(r.chain) {
			children = f.build(step, children)
		}
		return children
	}
	children = slices.Concat(r.before, children, r.after)
	if r.parent == top || f.isHelper(r.parent) {
		return children
	}
	return []*grammar.Tree{{Label: f.Grammar.Names[r.parent], Children: children}}
}

// EmptyTree returns the tree of the empty sentence, which needs no network, or nil if the grammar has none.
func (f *Form) EmptyTree() *grammar.Tree {
	if trees, ok := f.empty[f.Start]; ok {
		return trees[0]
	}
	return nil
}
