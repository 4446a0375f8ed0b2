package parser

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"harmonium/engine/harmony"
	"harmonium/engine/harmony/tensor"
)

// MaxLattice bounds the units of a lattice, whose weights are kept as full matrices.
const MaxLattice = 1000

// A Lattice is a network with every symbol and rule in every position of a tree, and nothing pruned. So its patterns
// are tensor products, in which the symbols and rules are the fillers. A cell is a filler in a position; cells are
// numbered position by position. Those that make no sense, such as a rule at the bottom, have no unit and no weights.
type Lattice struct {
	*Network
	Shape   tensor.Shape
	Fillers []string
	// Cells has the cell of each unit.
	Cells []int
	// Weights and Biases are by cell.
	Weights *mat.Dense
	Biases  *mat.VecDense
	// Constant is the Harmony with every unit off.
	Constant float64
}

// Lattice builds the plain, unpruned network for trees of so many levels below the root.
func (f *Form) Lattice(depth int) (*Lattice, error) {
	layout, symbols := Layout{Size: min(max(depth, 1), MaxDepth), unpruned: true}, f.used()
	fillers := len(symbols) + len(f.rules)
	if fillers == 0 {
		return nil, errors.New("the grammar has only the empty sentence, so its network has no units: add a rule with a word")
	}
	cells := fillers * layout.slots()
	if cells > MaxLattice {
		return nil, fmt.Errorf("%d symbols and rules in each of %d positions make %d units, and weights can be shown for only %d: try less depth or fewer rules",
			fillers, layout.slots(), cells, MaxLattice)
	}
	n, err := f.Compile(layout)
	if err != nil {
		return nil, err
	}
	l := &Lattice{
		Network: n, Shape: tensor.Shape{Branches: 2, Deepest: layout.Size}, Constant: n.NewState().Harmony(),
		Weights: mat.NewDense(cells, cells, nil), Biases: mat.NewVecDense(cells, nil),
	}
	for _, s := range symbols {
		l.Fillers = append(l.Fillers, f.name(s))
	}
	for r := range f.rules {
		l.Fillers = append(l.Fillers, f.ruleName(r))
	}
	for unit := range n.Units() {
		var filler int
		if unit < len(n.categories) {
			filler, _ = slices.BinarySearch(symbols, n.categories[unit].symbol)
		} else {
			filler = len(symbols) + n.use(unit).rule
		}
		l.Cells = append(l.Cells, layout.number(n.Unit(unit).Slot)*fillers+filler)
		l.Biases.SetVec(l.Cells[unit], n.Bias(unit))
	}
	for _, link := range n.Links() {
		l.Weights.Set(l.Cells[link.A], l.Cells[link.B], link.Weight)
		l.Weights.Set(l.Cells[link.B], l.Cells[link.A], link.Weight)
	}
	return l, nil
}

// A Part is some of a network's links: those of one rule, of the root units, or of the competition between rules.
type Part struct {
	Name  string
	Kind  Kind
	Links []harmony.Link
}

// Parts splits the network's links into one part for each rule, then those of the root units and the competition,
// both of the kind RootUnit.
func (n *Network) Parts() []Part {
	parts := make([]Part, len(n.Form.rules))
	roots, rivals := Part{Name: "The root", Kind: RootUnit}, Part{Name: "Competition", Kind: RootUnit}
	for _, link := range n.Links() {
		switch u := n.use(link.B); {
		case link.A >= len(n.categories):
			rivals.Links = append(rivals.Links, link)
		case u.parent == noParent:
			roots.Links = append(roots.Links, link)
		default:
			parts[u.rule] = Part{n.Form.ruleName(u.rule), RuleUnit, append(parts[u.rule].Links, link)}
		}
	}
	return slices.DeleteFunc(slices.Concat(parts, []Part{roots, rivals}), func(p Part) bool { return p.Links == nil })
}

// Block returns the weights from the rule units of a position, by its number, to the units of that position and of
// its two children. It has a row for each filler, and three columns for each.
func (l *Lattice) Block(position int) *mat.Dense {
	fillers := len(l.Fillers)
	block := mat.NewDense(fillers, 3*fillers, nil)
	for unit, cell := range l.Cells {
		if cell/fillers != position || l.Unit(unit).Kind != RuleUnit {
			continue
		}
		for i, other := range []int{position, 2*position + 1, 2*position + 2} {
			copy(block.RawRowView(cell % fillers)[i*fillers:], l.Weights.RawRowView(cell)[other*fillers:][:fillers])
		}
	}
	return block
}

// Vector returns a pattern of the network's units by cell.
func (l *Lattice) Vector(on []bool) *mat.VecDense {
	a := mat.NewVecDense(l.Biases.Len(), nil)
	for unit, cell := range l.Cells {
		if on[unit] {
			a.SetVec(cell, 1)
		}
	}
	return a
}

// Embed returns the pattern that puts on the units that are on in a run, whose network has the same form and depth.
func (l *Lattice) Embed(r *Run) []bool {
	on := make([]bool, l.Units())
	for c, unit := range r.Network.categories {
		on[l.unit(unit)] = r.On(c)
	}
	for i, u := range r.Network.uses {
		rules := l.roots
		if u.parent != noParent {
			rules = l.down[l.unit(r.Network.categories[u.parent])]
		}
		same := slices.IndexFunc(rules, func(unit int) bool { return l.use(unit).rule == u.rule })
		on[rules[same]] = r.On(len(r.Network.categories) + i)
	}
	return on
}

// Spread is a lattice in distributed vectors: a pattern a becomes Qa, and the weights change to match.
type Spread struct {
	Q, Weights *mat.Dense
	Biases     *mat.VecDense
	Constant   float64
}

// Spread changes to the vectors of a space with the lattice's shape and fillers.
func (l *Lattice) Spread(space tensor.Space) *Spread {
	q, inverse := space.Change()
	s := &Spread{q, new(mat.Dense), new(mat.VecDense), l.Constant}
	// W is sparse and the product skips a left factor's zeros, so this order is the quicker.
	var half mat.Dense
	half.Mul(l.Weights, inverse)
	s.Weights.Mul(inverse.T(), &half)
	s.Biases.MulVec(inverse.T(), l.Biases)
	return s
}

// Harmony returns the distributed form of a local vector, and its Harmony under the distributed weights.
func (s *Spread) Harmony(local *mat.VecDense) (*mat.VecDense, float64) {
	var a mat.VecDense
	a.MulVec(s.Q, local)
	return &a, mat.Inner(&a, s.Weights, &a)/2 + mat.Dot(s.Biases, &a) + s.Constant
}
