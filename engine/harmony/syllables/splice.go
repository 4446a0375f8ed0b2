package syllables

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"harmonium/engine/harmony"
)

// A column is what is on at one output position: an output unit, and perhaps a
// correspondence unit. Each is given by its place in the position's row of units.
type column struct{ output, link uint8 }

const unlinked = 0 // the place of an output unit, so never of a link

// mostSpliced is the most columns that a move takes out, and the most it puts in.
const mostSpliced = 2

// splicer makes multi-unit moves: it replaces a few columns and shifts the rest,
// and keeps the result by the Metropolis rule. It knows the grid, the weights and
// the biases, and nothing of constraints.
type splicer struct {
	Grid
	random *rand.PCG
	// The free units' weights, in full, and their net input from the clamped units and biases.
	weights, field []float64
	// Per position and output type, the links that could ever have positive net
	// input beside that output, and the most that one of them could have.
	links   [][len(outputTypes)][]uint8
	ceiling [][len(outputTypes)]float64
	rest    float64 // the Harmony with no free unit on

	columns, trial []column
	harmony        float64
	// The Harmony of the first so many columns' outputs, and the ceiling of their links.
	outputsUpTo, ceilingUpTo []float64
	active                   []int
}

// newSplicer takes a state in which only clamped units are on.
func newSplicer(g Grid, rest *harmony.State, random *rand.PCG) *splicer {
	free, row := g.free(), g.row()
	s := &splicer{
		Grid: g, random: random, rest: rest.Harmony(),
		weights: make([]float64, free*free), field: make([]float64, free),
		links: make([][len(outputTypes)][]uint8, g.Positions), ceiling: make([][len(outputTypes)]float64, g.Positions),
		columns: make([]column, 0, g.Positions), trial: make([]column, 0, g.Positions),
		outputsUpTo: make([]float64, g.Positions+1), ceilingUpTo: make([]float64, g.Positions+1),
		active: make([]int, 0, 2*g.Positions),
	}
	for unit := range free {
		s.field[unit] = rest.Net(unit)
		j, place := unit/row, unit%row
		elsewhere := 0.0
		for other, weight := range rest.Network().Neighbours(unit) {
			if other < free {
				s.weights[unit*free+other] = weight
				if weight > 0 && other/row != j {
					elsewhere += weight
				}
			}
		}
		if place < len(outputTypes) {
			continue
		}
		for _, t := range outputTypes {
			if most := s.field[unit] + s.weights[unit*free+j*row+int(t)] + elsewhere; most > 0 {
				s.links[j][t], s.ceiling[j][t] = append(s.links[j][t], uint8(place)), max(s.ceiling[j][t], most)
			}
		}
	}
	return s
}

func (s *splicer) restart() {
	s.columns, s.harmony = s.columns[:0], s.rest
}

// net is a unit's net input from the clamped units and the given ones.
func (s *splicer) net(unit int, active []int) float64 {
	free := len(s.field)
	net, weights := s.field[unit], s.weights[unit*free:][:free]
	for _, other := range active {
		net += weights[other]
	}
	return net
}

// dice deals several small random numbers from one draw.
type dice uint64

func (d *dice) roll(sides int) int {
	face, rest := bits.Mul64(uint64(*d), uint64(sides))
	*d = dice(rest)
	return int(face)
}

// step tries one move.
func (s *splicer) step(temperature float64) {
	d, row := dice(s.random.Uint64()), s.row()
	at := d.roll(len(s.columns) + 1)
	out, in := min(d.roll(mostSpliced+1), len(s.columns)-at), d.roll(mostSpliced+1)
	if out+in == 0 || len(s.columns)-out+in > s.Positions {
		return
	}
	const wanted = math.MaxUint8 // a link that is yet to be chosen
	trial := s.trial[:len(s.columns)-out+in]
	for j := at; j < at+in; j++ {
		trial[j] = column{output: uint8(d.roll(len(outputTypes)))}
		// Always to link would trap the search on inputs such as VVVVC.
		if d.roll(4) > 0 {
			trial[j].link = wanted
		}
	}
	for j := at + in; j < len(trial); j++ {
		trial[j] = s.columns[j-in+out]
	}

	// The move may lose up to T·ln(1/u). Most fail on their outputs alone, whatever
	// their links could earn, and u's leading zeros show that without a logarithm.
	u := s.random.Uint64() | 1
	active := s.active[:at]
	h, ceiling := s.rest+s.outputsUpTo[at], s.ceilingUpTo[at]
	for j := range at {
		active[j] = j*row + int(s.columns[j].output)
	}
	for j := at; j < len(trial); j++ {
		unit := j*row + int(trial[j].output)
		h += s.net(unit, active)
		active = append(active, unit)
		if trial[j].link != unlinked {
			ceiling += s.ceiling[j][trial[j].output]
		}
	}
	least := s.harmony - temperature*math.Ln2*float64(bits.LeadingZeros64(u)+1)
	if h+ceiling < least {
		return
	}

	copy(trial, s.columns[:at])
	for j, c := range trial {
		if c.link != unlinked && c.link != wanted {
			h += s.net(j*row+int(c.link), active)
			active = append(active, j*row+int(c.link))
		}
	}
	for j := at; j < at+in; j++ {
		if trial[j].link == wanted {
			var gain float64
			if trial[j].link, gain = s.bestLink(j, trial[j].output, active, &d); gain > 0 {
				h, active = h+gain, append(active, j*row+int(trial[j].link))
			}
		}
	}
	if h >= s.harmony || h >= least && h >= s.harmony+temperature*math.Log(float64(u)/(1<<64)) {
		s.columns, s.trial, s.harmony = trial, s.columns, h
		s.sumFrom(at, active)
	}
}

// bestLink finds the correspondence unit with the greatest positive net input, if any.
func (s *splicer) bestLink(j int, output uint8, active []int, d *dice) (link uint8, gain float64) {
	ties := 0
	for _, place := range s.links[j][output] {
		switch net := s.net(j*s.row()+int(place), active); {
		case net > gain+harmony.Tolerance:
			link, gain, ties = place, net, 1
		case ties > 0 && net > gain-harmony.Tolerance:
			if ties++; d.roll(ties) == 0 {
				link = place
			}
		}
	}
	return link, gain
}

// sumFrom renews the running sums from a column on. The outputs open the active list.
func (s *splicer) sumFrom(at int, active []int) {
	for j := at; j < len(s.columns); j++ {
		s.outputsUpTo[j+1], s.ceilingUpTo[j+1] = s.outputsUpTo[j]+s.net(active[j], active[:j]), s.ceilingUpTo[j]
		if c := s.columns[j]; c.link != unlinked {
			s.ceilingUpTo[j+1] += s.ceiling[j][c.output]
		}
	}
}

func (s *splicer) current() float64 { return s.harmony }

func (s *splicer) write(pattern []bool) {
	clear(pattern[:s.free()])
	for j, c := range s.columns {
		pattern[j*s.row()+int(c.output)] = true
		if c.link != unlinked {
			pattern[j*s.row()+int(c.link)] = true
		}
	}
}
