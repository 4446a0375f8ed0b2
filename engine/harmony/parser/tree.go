package parser

import (
	"slices"
	"strings"

	"harmonium/engine/grammar"
)

// Unfinished is the word under a category that has no expansion yet.
const Unfinished = "…"

// Tree reads a pattern from the root down, in the user's own rules. It is nil if no root unit is on.
func (n *Network) Tree(on []bool) *grammar.Tree {
	if trees, ok := n.expansion(n.roots, on); ok {
		return trees[0]
	}
	return nil
}

// Phrases returns what a run has built so far: the tree under its root, or else the widest phrases that cover its
// sentence, from left to right.
func (r *Run) Phrases() []*grammar.Tree {
	n, on := r.Network, r.Pattern()
	if tree := n.Tree(on); tree != nil {
		return []*grammar.Tree{tree}
	}
	widest := slices.Repeat([]int{noParent}, len(r.words))
	for c, unit := range n.categories {
		if r.words == nil || !on[c] || n.Form.isWord(unit.symbol) {
			continue
		}
		best := &widest[unit.slot.Index]
		if *best == noParent || unit.slot.Size > n.categories[*best].slot.Size ||
			unit.slot == n.categories[*best].slot && !slices.ContainsFunc(n.up[c], r.On) {
			*best = c
		}
	}
	var phrases []*grammar.Tree
	for i := 0; i < len(r.words); {
		if c := widest[i]; c != noParent {
			phrases, i = append(phrases, n.phrase(c, on)...), i+n.categories[c].slot.Size
		} else {
			phrases, i = append(phrases, n.Form.unexpanded(r.words[i])...), i+1
		}
	}
	return phrases
}

func (n *Network) use(unit int) use { return n.uses[unit-len(n.categories)] }

// expansion follows the first of some rule units that is on.
func (n *Network) expansion(rules []int, on []bool) ([]*grammar.Tree, bool) {
	i := slices.IndexFunc(rules, func(unit int) bool { return on[unit] })
	if i < 0 {
		return nil, false
	}
	u := n.use(rules[i])
	var children []*grammar.Tree
	for _, child := range u.children {
		children = append(children, n.phrase(int(child), on)...)
	}
	return n.Form.build(n.Form.rules[u.rule], children), true
}

func (n *Network) phrase(c int, on []bool) []*grammar.Tree {
	if !on[c] && n.Form.isWord(n.categories[c].symbol) { // a rule asks for a word that is not there
		return []*grammar.Tree{{Label: Unfinished, Word: true}}
	}
	if trees, ok := n.expansion(n.down[c], on); ok {
		return trees
	}
	return n.Form.unexpanded(n.categories[c].symbol)
}

func (f *Form) unexpanded(s grammar.Symbol) (trees []*grammar.Tree) {
	for _, s := range f.meaning(s) {
		tree := &grammar.Tree{Label: f.Grammar.Names[s], Word: f.isWord(s)}
		if !tree.Word {
			tree.Children = []*grammar.Tree{{Label: Unfinished, Word: true}}
		}
		trees = append(trees, tree)
	}
	return trees
}

// meaning gives the user's symbols that a symbol stands for.
func (f *Form) meaning(s grammar.Symbol) []grammar.Symbol {
	if !f.isHelper(s) {
		return []grammar.Symbol{s}
	}
	h := f.helpers[int(s)-len(f.Grammar.Names)]
	return f.Grammar.Rules[h.source].Right[h.from:]
}

// name writes a helper as its symbols, joined by +. It shortens the longest.
func (f *Form) name(s grammar.Symbol) string {
	const most = 4
	symbols := f.meaning(s)
	name := strings.Join(f.Grammar.Spell(symbols[:min(len(symbols), most)]), "+")
	if len(symbols) > most {
		name += "+…"
	}
	return name
}

func (f *Form) ruleName(index int) string {
	r := f.rules[index]
	if r.parent == top {
		return "root " + f.name(r.children[0])
	}
	name := f.name(r.parent) + " →"
	for _, child := range r.children {
		name += " " + f.name(child)
	}
	return name
}

// A Kind is what a unit stands for.
type Kind int

// The kinds of unit.
const (
	WordUnit Kind = iota
	CategoryUnit
	RuleUnit
	RootUnit
)

// A Unit describes one unit. A rule unit is in its parent's slot.
type Unit struct {
	Kind Kind
	Name string
	Slot Slot
	// Parent and Children are the category units of a rule unit. Parent is -1 where there is none.
	Parent   int
	Children []int32
}

// Rooted says whether the network has a root unit. Without one, no tree of the grammar fits the layout.
func (n *Network) Rooted() bool { return len(n.roots) > 0 }

// Slot returns a unit's slot.
func (n *Network) Slot(unit int) Slot {
	if unit >= len(n.categories) {
		if unit = n.use(unit).parent; unit == noParent {
			return n.Layout.Root()
		}
	}
	return n.categories[unit].slot
}

// Unit describes a unit.
func (n *Network) Unit(unit int) Unit {
	if unit < len(n.categories) {
		symbol, kind := n.categories[unit].symbol, CategoryUnit
		if n.Form.isWord(symbol) {
			kind = WordUnit
		}
		return Unit{kind, n.Form.name(symbol), n.Slot(unit), noParent, nil}
	}
	u, kind := n.use(unit), RuleUnit
	if u.parent == noParent {
		kind = RootUnit
	}
	return Unit{kind, n.Form.ruleName(u.rule), n.Slot(unit), u.parent, u.children}
}
