package learning

import (
	"context"
	"errors"
	"math"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
)

// Settings describe a gradual learner.
type Settings struct {
	// Theory is Stochastic OT, Noisy HG or MaxEnt.
	Theory ot.Theory
	// Magri chooses Magri's update over Boersma's, in Stochastic OT.
	Magri    bool
	Schedule Schedule
	// Initial has each constraint's first ranking value or weight.
	Initial []float64
	// Rates, if given, multiply each constraint's plasticity.
	Rates []float64
	Noise float64
	// Gap is the least by which a constraint exceeds one that it is fixed to dominate.
	Gap float64
	// Resample parses hidden structure under fresh noise, and not the noise that led to the error (Jarosz 2013).
	Resample bool
	// Negative lets MaxEnt weights go below zero.
	Negative bool
	Seed     uint64
}

// Schedule shares trials evenly among stages, whose plasticity goes from First to Last by a constant factor.
type Schedule struct {
	Trials, Stages int
	First, Last    float64
}

// At returns the plasticity at a trial, counted from 0, and the trial that begins the next stage.
func (s Schedule) At(trial int) (plasticity float64, until int) {
	stages := min(s.Stages, s.Trials)
	if stages < 2 {
		return s.First, s.Trials
	}
	stage := trial * stages / s.Trials
	return s.First * math.Pow(s.Last/s.First, float64(stage)/float64(stages-1)), ((stage+1)*s.Trials + stages - 1) / stages
}

// Learner hears data one at a time, and adjusts its grammar whenever it would
// have said something else. It takes a form with hidden structure to have the
// parse that its own grammar prefers (Robust Interpretive Parsing).
type Learner struct {
	// Heard counts the data so far, and Errors those on which the learner's output differed.
	Heard, Errors int

	settings Settings
	data     []datum
	urn      urn
	random   *dice
	// fixed is sorted from the bottom up.
	fixed                []ot.Domination
	values, noisy, fresh []float64
	spent                memory
	last                 struct{ datum, parse, output int }
}

// datum is an observed form of an input.
type datum struct {
	*input
	tableau, overt int
	// parses is nil if the form has only one.
	parses *contest
}

// input serves all the tableaux that are alike.
type input struct {
	ot.Tableau
	outputs *contest
	// telling lists the constraints that tell any candidates apart, and rest those of them that outputs can do without.
	telling, rest []int
	parses        map[int]*contest
}

// Trial is what happened on hearing one datum.
type Trial struct {
	Tableau int
	// Parse is the candidate that the learner took the datum to be, and Output the one that it would have said.
	Parse, Output int
}

// NewLearner returns a learner that has heard nothing yet.
func NewLearner(ctx context.Context, d ot.Data, s Settings) (*Learner, error) {
	l := &Learner{
		settings: s, random: newDice(s.Seed, 1, s.Noise), fixed: bottomUp(d),
		values: slices.Clone(s.Initial), noisy: make([]float64, d.Constraints()), fresh: make([]float64, d.Constraints()),
	}
	if s.Rates == nil {
		l.settings.Rates = slices.Repeat([]float64{1}, d.Constraints())
	}
	pooled, places := d.Pool()
	inputs := make([]*input, len(pooled.Tableaux))
	var frequencies []float64
	for place, t := range pooled.Tableaux {
		var err error
		if inputs[place], err = newInput(ctx, t, s.Theory); err != nil {
			return nil, err
		}
	}
	for i, t := range d.Tableaux {
		for overt, frequency := range t.Heard() {
			if in := inputs[places[i]]; frequency > 0 {
				l.data, frequencies = append(l.data, datum{in, i, overt, in.parses[overt]}), append(frequencies, frequency)
			}
		}
	}
	if l.data == nil {
		return nil, errors.New("a learner needs at least one observation")
	}
	l.urn = newUrn(frequencies)
	l.constrain()
	return l, nil
}

// newInput returns nil for a tableau without observations.
func newInput(ctx context.Context, t ot.Tableau, theory ot.Theory) (in *input, err error) {
	if t.Total() == 0 {
		return nil, ctx.Err()
	}
	all := indices.UpTo(len(t.Candidates))
	in = &input{Tableau: t, telling: differing(t, all), parses: map[int]*contest{}}
	if in.outputs, err = newContest(ctx, t, all, theory); err != nil {
		return nil, err
	}
	in.rest = slices.DeleteFunc(slices.Clone(in.telling), func(k int) bool {
		_, active := slices.BinarySearch(in.outputs.active, k)
		return active
	})
	heard := t.Heard()
	for overt, parses := range t.Parses() {
		if heard[overt] > 0 && len(parses) > 1 {
			if in.parses[overt], err = newContest(ctx, t, parses, theory); err != nil {
				return nil, err
			}
		}
	}
	return in, nil
}

// LearnUntil hears data until it has heard so many in all, or the schedule ends.
// How a run is cut into calls does not affect it. It fails only if ctx ends.
func (l *Learner) LearnUntil(ctx context.Context, heard int) error {
	const betweenChecks = 256
	for heard = min(heard, l.settings.Schedule.Trials); l.Heard < heard; {
		plasticity, until := l.settings.Schedule.At(l.Heard)
		for until = min(until, heard); l.Heard < until; l.Heard++ {
			if l.Heard%betweenChecks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			l.hear(plasticity)
		}
	}
	return nil
}

func (l *Learner) hear(plasticity float64) {
	i := l.urn.draw(l.random)
	d, noisy := &l.data[i], l.settings.Theory != ot.MaxEnt
	if noisy {
		l.random.perturb(l.noisy, l.values, d.outputs.active)
	}
	output := l.choose(d.outputs, l.noisy)
	l.last.datum, l.last.parse, l.last.output = i, output, output
	if d.Candidates[output].Overt == d.overt {
		return
	}
	if noisy && (d.parses != nil || l.settings.Magri) {
		l.random.perturb(l.noisy, l.values, d.rest)
	}
	if l.last.parse = d.overt; d.parses != nil {
		if noisy && l.settings.Resample {
			l.random.perturb(l.fresh, l.values, d.parses.active)
			l.last.parse = l.choose(d.parses, l.fresh)
		} else {
			l.last.parse = l.choose(d.parses, l.noisy)
		}
	}
	l.Errors++
	l.update(d.Candidates[l.last.parse].Marks, d.Candidates[output].Marks, d.telling, plasticity)
}

func (l *Learner) choose(c *contest, noisy []float64) int {
	var row int
	switch l.settings.Theory {
	case ot.MaxEnt:
		row = c.draw(l.values, l.Errors+1, l.random)
	case ot.NoisyHG:
		row = c.lightest(c.rows, noisy, l.random)
	default:
		row = c.optimum(c.start(&l.spent), noisy, &l.spent)
	}
	if twins := c.entrants[row]; len(twins) > 1 {
		return twins[l.random.IntN(len(twins))]
	}
	return c.entrants[row][0]
}

// Last returns the latest trial. There must have been one.
func (l *Learner) Last() Trial {
	return Trial{l.data[l.last.datum].tableau, l.last.parse, l.last.output}
}

// Values returns a copy of the ranking values or weights.
func (l *Learner) Values() []float64 { return slices.Clone(l.values) }

// Grammar returns a copy of the grammar as it stands.
func (l *Learner) Grammar() ot.Grammar {
	g := ot.Grammar{Theory: l.settings.Theory}
	if g.Theory.Weighted() {
		g.Weights = l.Values()
	} else {
		g.Values = l.Values()
	}
	if g.Theory.Noisy() {
		g.Noise = max(l.settings.Noise, leastNoise) // a grammar with no noise at all would take on a language's
	}
	return g
}
