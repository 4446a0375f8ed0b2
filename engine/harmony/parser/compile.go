package parser

import (
	"fmt"
	"slices"

	"harmonium/engine/grammar"
	"harmonium/engine/harmony"
	"harmonium/engine/styled"
)

// The limits of a network.
const (
	MaxWords       = 60
	MaxDepth       = 12
	MaxUnits       = 100_000
	MaxConnections = 3_000_000
	// maxTable bounds the pairs of a slot and a symbol, before any are pruned.
	maxTable = 200 * MaxUnits
)

// A category unit says that a symbol fills a slot.
type category struct {
	symbol grammar.Symbol
	slot   Slot
}

// A use is a rule unit, which says that a rule joins a parent to its children. They are given as category units.
type use struct {
	rule     int
	parent   int
	children []int32
}

const noParent = -1

// A Network is a grammar compiled for a layout. The category units come first, and then the rule units.
//
// Each category unit c has the rule units that it is a child of, and those that it is the parent of. With up and down
// counting those of them that are on,
//
//	H = −Σ (c − up)² − Σ (c − down)² − (1 − root rules on)²,
//
// where words have no second term. So H is at most 0, and is 0 just when there is one root, and each symbol has one
// parent and one expansion: that is, for a tree. A [Tilt] changes what each fault costs, but not which states have none.
type Network struct {
	*harmony.Network
	Form   *Form
	Layout Layout

	categories []category
	uses       []use
	roots      []int
	// up and down list rule units, by category unit.
	up, down [][]int
	// unitOf has a row for each slot, made when first needed, which holds each symbol's unit plus 1.
	unitOf [][]int32
}

// Compile builds the network. It never sees a sentence: what it prunes, no tree of that size could use.
func (f *Form) Compile(layout Layout) (*Network, error) {
	if layout.Spans && layout.Size > MaxWords {
		return nil, fmt.Errorf("%d words are too many for a network: the limit is %d", layout.Size, MaxWords)
	}
	if !layout.Spans && layout.Size > MaxDepth {
		return nil, fmt.Errorf("a depth of %d is too much for a network: the limit is %d", layout.Size, MaxDepth)
	}
	layout.Size = max(layout.Size, 0)
	n := &Network{Form: f, Layout: layout, unitOf: make([][]int32, layout.slots())}
	if layout.slots()*f.symbols() > maxTable || !n.grow() {
		return nil, n.tooLarge(MaxUnits, "unit")
	}
	connections := n.index()
	if connections > MaxConnections {
		return nil, n.tooLarge(MaxConnections, "connection")
	}
	terms := harmony.Terms{Links: make([]harmony.Link, 0, connections)}
	n.expand(&terms)
	n.Network = harmony.New(len(n.categories)+len(n.uses), terms)
	return n, nil
}

func (n *Network) tooLarge(limit int, noun styled.Text) error {
	size, cure := "to a depth of "+styled.Integer(n.Layout.Size), "less depth"
	if n.Layout.Spans {
		size, cure = "on "+styled.Count(n.Layout.Size, "word"), "fewer words"
	}
	return fmt.Errorf("the network for this grammar %s would pass the limit of %s: try %s or fewer rules", size, styled.Count(limit, noun), cure)
}

// grow makes the units from the root down, and says whether they fit within the limit.
func (n *Network) grow() bool {
	f, fits := n.Form, n.Form.fitter(n.Layout)
	var pool []int32
	place := func(r, parent int, site [2]Slot) {
		children := f.rules[r].children
		for i, child := range children {
			if !n.Layout.unpruned && !fits(child, site[i].Size) {
				return
			}
		}
		for i, child := range children {
			pool = append(pool, int32(n.unit(category{child, site[i]})))
		}
		n.uses = append(n.uses, use{r, parent, pool[len(pool)-len(children):]})
	}
	for _, r := range f.rulesOf[top] {
		place(r, noParent, [2]Slot{n.Layout.Root()})
	}
	for size := n.Layout.Size; n.Layout.unpruned && size >= 0; size-- {
		for index := range 1 << (n.Layout.Size - size) {
			for _, symbol := range f.used() {
				n.unit(category{symbol, Slot{size, index}})
			}
		}
	}
	for c := 0; c < len(n.categories); c++ { //nolint:intrange // the list grows on the way
		for _, r := range f.rulesOf[n.categories[c].symbol] {
			for site := range n.Layout.sites(n.categories[c].slot, len(f.rules[r].children)) {
				place(r, c, site)
			}
			if len(n.categories)+len(n.uses) > MaxUnits {
				return false
			}
		}
	}
	return true
}

func (n *Network) unit(c category) int {
	row := &n.unitOf[n.Layout.number(c.slot)]
	if *row == nil {
		*row = make([]int32, n.Form.symbols())
	}
	if (*row)[c.symbol] == 0 {
		n.categories = append(n.categories, c)
		(*row)[c.symbol] = int32(len(n.categories))
	}
	return int((*row)[c.symbol]) - 1
}

// LeastDepth is the fewest levels, from 1, that hold a tree with words. It is 0 if that is more than [MaxDepth].
func (f *Form) LeastDepth() int {
	fits := f.fitter(Layout{Size: MaxDepth})
	for depth := 1; depth <= MaxDepth; depth++ {
		if slices.ContainsFunc(f.Roots(), func(root grammar.Symbol) bool { return fits(root, depth) }) {
			return depth
		}
	}
	return 0
}

// fitter returns a function that says whether a symbol can turn into words within a slot of some size.
func (f *Form) fitter(l Layout) func(s grammar.Symbol, size int) bool {
	const unknown, yes, no = 0, 1, 2
	known := make([]uint8, f.symbols()*(l.Size+1))
	var fits func(grammar.Symbol, int) bool
	fits = func(s grammar.Symbol, size int) bool {
		if f.isWord(s) {
			return !l.Spans || size == 1
		}
		answer := &known[int(s)*(l.Size+1)+size]
		if *answer != unknown {
			return *answer == yes
		}
		*answer = no
		for _, r := range f.rulesOf[s] {
			children := f.rules[r].children
			for site := range l.sites(Slot{Size: size}, len(children)) {
				if fits(children[0], site[0].Size) && (len(children) == 1 || fits(children[1], site[1].Size)) {
					*answer = yes
					return true
				}
			}
		}
		return false
	}
	return fits
}

// index lists the rule units around each category unit, and counts the connections that they will make.
func (n *Network) index() int {
	n.up, n.down = make([][]int, len(n.categories)), make([][]int, len(n.categories))
	connections := 0
	join := func(units *[]int, unit int) {
		*units = append(*units, unit)
		connections += len(*units)
	}
	for i, u := range n.uses {
		unit := len(n.categories) + i
		if u.parent == noParent {
			join(&n.roots, unit)
		} else {
			join(&n.down[u.parent], unit)
		}
		for _, child := range u.children {
			join(&n.up[child], unit)
		}
	}
	return connections
}
