package induction

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// zUpper makes the upper limit on O/E a one-sided one at 97.5%.
const zUpper = 1.959963984540054

// upperLimit is the upper confidence limit on observed over expected violations, after Mikheev (1997).
// It keeps a gap that could be chance from counting as accurate.
func upperLimit(observed, expected float64) float64 {
	p := (observed + 0.5) / (expected + 1)
	if p >= 1 || expected <= 0 {
		return math.Inf(1)
	}
	return p + zUpper*math.Sqrt(p*(1-p)/expected)
}

// candidate is a constraint with its classes.
type candidate struct {
	tier               int
	classes            []class
	observed, expected float64
	// generality is the share of the tier's sequences that it bans.
	generality float64
}

// beats prefers the more general candidate, and then the more accurate.
func (c candidate) beats(d candidate) bool {
	if math.Abs(c.generality-d.generality) > 1e-12 {
		return c.generality > d.generality
	}
	return upperLimit(c.observed, c.expected) < upperLimit(d.observed, d.expected)*(1-1e-9)
}

func (c candidate) same(d candidate) bool {
	return c.tier == d.tier && slices.EqualFunc(c.classes, d.classes, func(a, b class) bool { return a.set.Equal(b.set) })
}

// search finds the most general constraint of one length on one tier that is accurate enough.
// It fills the slots in turn, by branch and bound on the surplus accuracy·E − O, which adds up over sequences.
type search struct {
	ctx      context.Context
	family   *family
	symbols  int
	accuracy float64
	// least is a surplus that every accurate constraint has.
	least float64
	taken []candidate
	// surplus and observed hold, for each slot, every class's sums over what may follow.
	surplus, observed [3][]float64
	now, best         candidate
}

// run improves on the best candidate, given the counts of all sequences of the length.
func (s *search) run(observed, expected []float64) {
	s.least = 0.5 - s.accuracy + zUpper*math.Sqrt(0.5*(1-s.accuracy))
	surplus := floats.ScaleTo(make([]float64, len(expected)), s.accuracy, expected)
	floats.Sub(surplus, observed)
	for slot, width := 0, len(expected)/s.symbols; slot < len(s.now.classes); slot, width = slot+1, width/s.symbols {
		size := len(s.family.classes) * width
		s.surplus[slot], s.observed[slot] = resize(s.surplus[slot], size), resize(s.observed[slot], size)
	}
	s.fill(0, surplus, observed, 1, false)
}

func (s *search) fill(slot int, surplus, observed []float64, generality float64, complemented bool) {
	length, width := len(s.now.classes), len(surplus)/s.symbols
	last, sounds := slot == length-1, float64(s.symbols-1)
	s.family.sumRows(s.surplus[slot], surplus, width)
	summed := false
	for i := len(s.family.classes) - 1; i >= 0; i-- {
		c, row := &s.family.classes[i], s.surplus[slot][i*width:][:width]
		if last && row[0] < s.least {
			continue
		}
		share := generality * float64(len(c.members)) / sounds
		if share < s.best.generality-1e-12 || slot == 0 && s.ctx.Err() != nil {
			return
		}
		if complemented && c.Class.Complement || c.Edge && (length == 1 || slot > 0 && !last) || positive(row) < s.least {
			continue
		}
		if !summed {
			s.family.sumRows(s.observed[slot], observed, width)
			summed = true
		}
		seen := s.observed[slot][i*width:][:width]
		if !last {
			s.now.classes[slot] = *c
			s.fill(slot+1, row, seen, share, complemented || c.Class.Complement)
		} else if expected := (row[0] + seen[0]) / s.accuracy; upperLimit(seen[0], expected) <= s.accuracy {
			s.now.classes[slot], s.now.observed, s.now.expected, s.now.generality = *c, seen[0], expected, share
			if s.now.beats(s.best) && !slices.ContainsFunc(s.taken, s.now.same) {
				s.best = s.now
				s.best.classes = slices.Clone(s.now.classes)
			}
		}
	}
}

// positive sums the numbers above 0, which no choice of the later slots can exceed.
func positive(row []float64) (sum float64) {
	for _, x := range row {
		sum += x + math.Abs(x)
	}
	return sum / 2
}

// shorten sums counts of trigrams into those of their last so many symbols.
func shorten(trigrams []float64, symbols, length int) []float64 {
	width := int(math.Pow(float64(symbols), float64(length)))
	sums := make([]float64, width)
	for row := range slices.Chunk(trigrams, width) {
		floats.Add(sums, row)
	}
	return sums
}
