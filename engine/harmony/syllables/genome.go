package syllables

import (
	"slices"

	"harmonium/engine/harmony"
)

// Direction is the way that an axon grows. Segments run east and positions
// south; C, V and X units lie at heights 0, 1 and 2.
type Direction int

// The directions. A gene with none sets a bias.
const (
	Nowhere Direction = iota
	North
	South
	East
	West
	NorthEast
	SouthWest
	Up
	Down
	Directions
)

func (d Direction) String() string {
	return [...]string{"bias", "north", "south", "east", "west", "north-east", "south-west", "up", "down"}[d]
}

// Gene tells every cell of one type to grow an axon, or to take a bias. One that
// grows an axon stands also for its mirror, which grows back from the target,
// since Harmony needs symmetric weights.
type Gene struct {
	Constraint Constraint
	Source     Type
	Direction  Direction
	// Long axons go any number of steps, and short ones exactly one.
	Long        bool
	Target      Type
	Coefficient float64
}

// Genome is a list of genes. It names no unit, so it fits a grid of any size.
type Genome []Gene

// Without gives the genome with one gene knocked out.
func (g Genome) Without(gene int) Genome { return slices.Concat(g[:gene], g[gene+1:]) }

// Grow expresses every gene on a grid.
func (g Genome) Grow(grid Grid) *Wiring {
	w := &Wiring{Grid: grid}
	for _, gene := range g {
		w.Express(gene)
	}
	return w
}

// Express adds what one gene grows.
func (w *Wiring) Express(gene Gene) {
	cells, part := w.Cells(), &w.Parts[gene.Constraint]
	for from, source := range cells {
		if source.Type != gene.Source {
			continue
		}
		if gene.Direction == Nowhere {
			part.AddBias(from, gene.Coefficient)
			continue
		}
		for to, target := range cells {
			if target.Type == gene.Target && gene.reaches(source, target) {
				part.Connect(from, to, gene.Coefficient)
			}
		}
	}
}

func (t Type) height() int {
	return [...]int{CO: 0, CK: 0, CI: 0, VO: 1, VK: 1, VI: 1, X: 2, X0: 2}[t]
}

func (g Gene) reaches(from, to Cell) bool {
	east, south, up := to.Segment-from.Segment, to.Position-from.Position, to.Type.height()-from.Type.height()
	if g.Direction == South || g.Direction == West || g.Direction == SouthWest || g.Direction == Down {
		east, south, up = -east, -south, -up
	}
	steps := 0
	switch vertical := g.Direction == Up || g.Direction == Down; {
	case vertical && east == 0 && south == 0:
		steps = up
	case (g.Direction == North || g.Direction == South) && east == 0:
		steps = -south
	case (g.Direction == East || g.Direction == West) && south == 0:
		steps = east
	case (g.Direction == NorthEast || g.Direction == SouthWest) && east >= 0 && south <= 0:
		steps = max(east, -south)
	}
	return steps == 1 || g.Long && steps > 1
}

// WildType is the genome that grows the network of [Build].
func WildType() Genome {
	const long, short = true, false
	var g Genome
	axons := func(c Constraint, source Type, d Direction, extent bool, coefficient float64, targets ...Type) {
		for _, target := range targets {
			g = append(g, Gene{c, source, d, extent, target, coefficient})
		}
	}
	biases := func(c Constraint, value float64, types ...Type) {
		for _, t := range types {
			g = append(g, Gene{Constraint: c, Source: t, Coefficient: value})
		}
	}
	consonants := func(c Constraint, coefficient float64) {
		axons(c, CK, North, long, coefficient, CI)
		axons(c, CK, West, long, coefficient, CO, X)
		biases(c, -coefficient-1, CK)
	}
	vowels := func(c Constraint, coefficient float64) {
		axons(c, VK, North, long, coefficient, VI)
		axons(c, VK, West, long, coefficient, VO)
		biases(c, -coefficient-1, VK)
	}
	consonants(Parse, 2)
	vowels(Parse, 2)
	biases(Parse, -1, CI, VI)
	vowels(FillV, 2)
	biases(FillV, -1, VO)
	consonants(FillC, 2)
	biases(FillC, -1, CO, X)
	axons(Onset, VO, South, short, -1, VO)
	axons(Onset, X0, South, short, -1, VO)
	biases(NoCoda, -1, X)
	consonants(Correspond, 1)
	vowels(Correspond, 1)
	axons(OneSegment, CO, Up, long, -4, VO, X)
	axons(OneSegment, VO, Up, long, -4, X)
	axons(Order, CK, NorthEast, long, -1, CK, VK)
	axons(Order, VK, NorthEast, long, -1, CK, VK)
	axons(Order, CK, Up, short, -1, VK)
	for _, source := range [...]Type{CO, VO, X, X0} {
		axons(NoGap, source, South, short, 1, CO, VO, X)
	}
	biases(NoGap, -1, CO, VO, X)
	axons(Nucleus, CO, South, short, 1, VO)
	axons(Nucleus, VO, South, short, 1, X)
	axons(Nucleus, X, South, short, -1, VO)
	biases(Nucleus, -1, CO, X)
	return g
}

// Differences lists the constraints whose coefficients differ between two wirings of a grid.
func (w *Wiring) Differences(other *Wiring) (differing []Constraint) {
	for c := range Constraints {
		a, b := harmony.New(w.Units(), w.Parts[c]), harmony.New(w.Units(), other.Parts[c])
		same := slices.Equal(a.Links(), b.Links())
		for unit := range a.Units() {
			same = same && a.Bias(unit) == b.Bias(unit)
		}
		if !same {
			differing = append(differing, c)
		}
	}
	return differing
}
