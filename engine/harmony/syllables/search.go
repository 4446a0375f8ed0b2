package syllables

import (
	"math"
	"math/rand/v2"
	"slices"

	"harmonium/engine/harmony"
)

// Moves says how a search changes the state.
type Moves int

const (
	// MultiUnit moves replace up to two segments and shift the rest. They are
	// judged by the network's Harmony, but are not a rule that one unit could follow.
	MultiUnit Moves = iota
	// SingleUnit moves are a Boltzmann machine's. They often stick, since making
	// room for a segment means passing through ill-formed states.
	SingleUnit
)

// Schedule is a number of coolings, each from an empty output.
type Schedule struct {
	Moves Moves
	Runs  int
	// Steps counts a run's multi-unit moves, or its sweeps over all the units.
	Steps int
}

// DefaultRuns is the usual number of coolings.
const DefaultRuns = 6

// Schedule gives the usual effort for an input.
func (m Moves) Schedule(input Input) Schedule {
	if m == SingleUnit {
		return Schedule{m, DefaultRuns, 500}
	}
	return Schedule{m, DefaultRuns, max(180*len(input)*len(input), 800)}
}

// The weakest constraint has strength 1, and cooling ends well below that. Multi-unit
// moves step over the structural barriers, so heat beyond a few times it is wasted.
const (
	coldest = 0.1
	warm    = 2
)

// mover is a way of changing the free units.
type mover interface {
	restart()
	step(temperature float64)
	current() float64
	write(pattern []bool)
}

type sweeper struct {
	rest, state *harmony.State
	free        []int
	random      *rand.PCG
}

func (s *sweeper) restart()                 { s.state.CopyFrom(s.rest) }
func (s *sweeper) step(temperature float64) { s.state.Sweep(s.free, temperature, s.random) }
func (s *sweeper) current() float64         { return s.state.Harmony() }
func (s *sweeper) write(pattern []bool)     { copy(pattern, s.state.Pattern()) }

// Search looks for the state of greatest Harmony by simulated annealing.
type Search struct {
	Schedule
	// Taken counts the steps of all runs so far.
	Taken       int
	Temperature float64

	mover
	rest        *harmony.State
	cooling     harmony.Cooling
	best        []bool
	bestHarmony float64
}

// clamp gives the state in which only the input and the start of the word are on.
func (g Grid) clamp(network *harmony.Network, input Input) *harmony.State {
	state := network.NewState()
	state.Clamp(g.Unit(Cell{Type: X0}), true)
	for i, segment := range input {
		state.Clamp(g.Unit(Cell{CI, i + 1, 0}), segment == 'C')
		state.Clamp(g.Unit(Cell{VI, i + 1, 0}), segment == 'V')
	}
	return state
}

// NewSearch clamps an input on the network.
func (w *Wiring) NewSearch(strengths Strengths, input Input, schedule Schedule, random *rand.PCG) *Search {
	rest := w.clamp(w.Network(strengths), input)
	s := &Search{Schedule: schedule, rest: rest, best: slices.Clone(rest.Pattern()), bestHarmony: rest.Harmony()}
	s.cooling = harmony.Cooling{From: warm, To: coldest, Steps: schedule.Steps}
	if schedule.Moves == SingleUnit {
		s.mover, s.cooling.From = &sweeper{rest, rest.Clone(), rest.Free(), random}, strengths.Of(Correspond)/2
	} else {
		s.mover = newSplicer(w.Grid, rest, random)
	}
	s.restart()
	s.Temperature = s.cooling.From
	return s
}

// Network gives the network that is searched.
func (s *Search) Network() *harmony.Network { return s.rest.Network() }

// Left counts the steps still to take.
func (s *Search) Left() int { return s.Runs*s.Steps - s.Taken }

// Advance takes up to so many steps.
func (s *Search) Advance(steps int) {
	ratio := s.cooling.At(1) / s.cooling.At(0)
	for steps = min(steps, s.Left()); steps > 0; {
		inRun := s.Taken % s.Steps
		if inRun == 0 {
			s.restart()
			s.Temperature = s.cooling.At(0) / ratio
		}
		n := min(steps, s.Steps-inRun)
		for range n {
			s.Temperature *= ratio
			s.step(s.Temperature)
			if h := s.current(); h > s.bestHarmony+harmony.Tolerance {
				s.bestHarmony = h
				s.write(s.best)
			}
		}
		s.Taken, steps = s.Taken+n, steps-n
	}
}

// Harmony gives the Harmony of the present state, and of the best so far.
func (s *Search) Harmony() (now, best float64) { return s.current(), s.bestHarmony }

// Pattern gives a copy of the present state.
func (s *Search) Pattern() []bool {
	pattern := slices.Clone(s.rest.Pattern())
	s.write(pattern)
	return pattern
}

// Finish takes the remaining steps, and returns the best state visited. That
// then settles by Hopfield's rule, which matters for a damaged network, whose
// peaks may be states that multi-unit moves cannot make.
func (s *Search) Finish() *harmony.State {
	s.Advance(math.MaxInt)
	state := s.rest.Clone()
	free := state.Free()
	for _, unit := range free {
		state.Set(unit, s.best[unit])
	}
	for !state.Stable() {
		state.Sweep(free, 0, nil)
	}
	return state
}

// Syllabify gives the network's output after the usual multi-unit search.
func (w *Wiring) Syllabify(strengths Strengths, input Input, random *rand.PCG) Candidate {
	return w.Read(input, w.NewSearch(strengths, input, MultiUnit.Schedule(input), random).Finish().Pattern())
}
