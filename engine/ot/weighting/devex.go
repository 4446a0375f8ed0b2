package weighting

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// quickPivots is how many a program gets before it pays to choose them with
// care, by Devex pricing (Harris 1973). That keeps an estimate of each
// inequality’s squared length in terms of the edges, at n plus its position.
const quickPivots = 64

// along returns the left side of an inequality for a vector.
func (p *Program) along(inequality int, vector []float64) float64 {
	if inequality < 0 {
		return vector[^inequality]
	}
	return floats.Dot(p.row(inequality), vector)
}

// steepest is like violated, but takes the inequality that fails most for its length.
func (p *Program) steepest(lengths []float64) (which int, shortfall float64) {
	best := -1.0
	for i := -p.n; i < p.size(); i++ {
		needed, allowed := 1.0, slack
		if i < 0 {
			needed, allowed = p.floor[^i], 0
		}
		if gap := needed - p.along(i, p.weights); gap > allowed && gap*gap/lengths[p.n+i] > best && (i < 0 || !slices.Contains(p.tight, i)) {
			which, shortfall, best = i, gap, gap*gap/lengths[p.n+i]
		}
	}
	return which, shortfall
}

// stretch updates the lengths for a pivot that is about to be made.
func (p *Program) stretch(lengths []float64, entering, leaving int) {
	const longest = 1e8 // past this the estimates mean little, and start afresh
	edge, rate := p.edge(leaving), p.rates[leaving]
	unit := lengths[p.n+entering] / (rate * rate)
	for i := -p.n; i < p.size(); i++ {
		if x := p.along(i, edge); unit > longest {
			lengths[p.n+i] = 1
		} else {
			lengths[p.n+i] = max(lengths[p.n+i], x*x*unit)
		}
	}
	if unit <= longest {
		lengths[p.n+p.tight[leaving]] = max(unit, 1)
	}
}
