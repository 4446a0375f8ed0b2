package syllables

import (
	"math"

	"harmonium/engine/harmony"
)

// Constraint is one of the network's constraints.
type Constraint int

// The first five can be ranked. The rest say what counts as an output at all.
const (
	Parse Constraint = iota
	FillV
	FillC
	Onset
	NoCoda
	Correspond
	OneSegment
	Order
	NoGap
	Nucleus
	Constraints
)

// Rankable counts the constraints that a language ranks.
const Rankable = NoCoda + 1

func (c Constraint) String() string {
	return [...]string{"Parse", "Fill-V", "Fill-C", "Onset", "NoCoda", "Correspond", "One-Segment", "Order", "No-Gap", "Nucleus"}[c]
}

// Ranking orders the rankable constraints, the highest first.
type Ranking [Rankable]Constraint

// Strengths has a strength for each rankable constraint.
type Strengths [Rankable]float64

// Strengths makes each constraint base times as strong as the next, and the
// lowest 1. Base 2 is enough for strict domination in this theory.
func (r Ranking) Strengths(base float64) Strengths {
	var s Strengths
	for place, c := range r {
		s[c] = math.Pow(base, float64(len(r)-1-place))
	}
	return s
}

// Of gives any constraint's strength. The structural ones have twice the sum of
// the others, so that no ill-formed state can win.
func (s Strengths) Of(c Constraint) float64 {
	if c < Rankable {
		return s[c]
	}
	sum := 0.0
	for _, strength := range s {
		sum += strength
	}
	return 2 * sum
}

// Wiring holds each constraint's coefficients, which are the same in every language.
type Wiring struct {
	Grid
	Parts [Constraints]harmony.Terms
}

// Network weighs the coefficients by the strengths.
func (w *Wiring) Network(s Strengths) *harmony.Network {
	strengths := make([]float64, Constraints)
	for c := range Constraints {
		strengths[c] = s.Of(c)
	}
	return harmony.Weighted(w.Units(), w.Parts[:], strengths)
}

// Shares gives each constraint's Harmony at strength 1. In a well-formed state
// of the built network, that is minus its violations.
func (w *Wiring) Shares(pattern []bool) (shares [Constraints]float64) {
	for c := range shares {
		shares[c] = w.Parts[c].Harmony(pattern)
	}
	return shares
}

// Build wires a grid.
func Build(g Grid) *Wiring {
	w := &Wiring{Grid: g}
	cells := g.Cells()
	for unit, cell := range cells {
		switch cell.Type {
		case CI, VI:
			w.Parts[Parse].AddBias(unit, -1)
		case CK:
			w.correspond(cell, FillC, Cell{CI, cell.Segment, 0}, Cell{CO, 0, cell.Position}, Cell{X, 0, cell.Position})
			w.order(unit, cells)
		case VK:
			w.correspond(cell, FillV, Cell{VI, cell.Segment, 0}, Cell{VO, 0, cell.Position})
			w.order(unit, cells)
		case X0:
			w.follow(cell)
		default:
			w.output(cell)
			w.follow(cell)
		}
	}
	return w
}

func (w *Wiring) connect(c Constraint, a, b Cell, coefficient float64) {
	w.Parts[c].Connect(w.Unit(a), w.Unit(b), coefficient)
}

// correspond wires a correspondence unit to its ends. With both ends on it earns
// 1 for Parse and for Fill, which repays the biases of those ends.
func (w *Wiring) correspond(k Cell, fill Constraint, ends ...Cell) {
	for _, end := range ends {
		w.connect(Parse, k, end, 2)
		w.connect(fill, k, end, 2)
		w.connect(Correspond, k, end, 1)
	}
	w.Parts[Parse].AddBias(w.Unit(k), -3)
	w.Parts[fill].AddBias(w.Unit(k), -3)
	w.Parts[Correspond].AddBias(w.Unit(k), -2)
}

// order sets a correspondence against those that cross it or share an end.
func (w *Wiring) order(unit int, cells []Cell) {
	k := cells[unit]
	for other, c := range cells[:unit] {
		if (c.Type == CK || c.Type == VK) && (k.Segment-c.Segment)*(k.Position-c.Position) <= 0 {
			w.Parts[Order].Connect(unit, other, -1)
		}
	}
}

func (w *Wiring) output(o Cell) {
	unit := w.Unit(o)
	w.Parts[NoGap].AddBias(unit, -1)
	if o.Type == VO {
		w.Parts[FillV].AddBias(unit, -1)
	} else {
		w.Parts[FillC].AddBias(unit, -1)
		w.Parts[Nucleus].AddBias(unit, -1)
	}
	if o.Type == X {
		w.Parts[NoCoda].AddBias(unit, -1)
	}
	for _, rival := range outputTypes[o.Type+1:] {
		w.connect(OneSegment, o, Cell{rival, 0, o.Position}, -4)
	}
}

// follow wires an output unit, or the start of the word, to the next position.
func (w *Wiring) follow(o Cell) {
	if o.Position == w.Positions {
		return
	}
	next := func(t Type) Cell { return Cell{t, 0, o.Position + 1} }
	for _, t := range outputTypes {
		w.connect(NoGap, o, next(t), 1)
	}
	switch o.Type {
	case X0:
		w.connect(Onset, o, next(VO), -1)
	case CO:
		w.connect(Nucleus, o, next(VO), 1)
	case VO:
		w.connect(Onset, o, next(VO), -1)
		w.connect(Nucleus, o, next(X), 1)
	case X:
		w.connect(Nucleus, o, next(VO), -1)
	}
}
