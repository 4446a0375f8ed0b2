// Package associator learns to inflect with a network and no rules. As in Rumelhart & McClelland (1986),
// the inputs stand for a word's sounds in their contexts. Each output stands for a change, as in Hare,
// Elman & Daugherty (1995), so that the answer can always be read as a word.
package associator

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

// MaxOutputs bounds the network. Only so many of the commonest changes get a unit.
const MaxOutputs = 200

// The network sees so many segments at the end of a word, and at its start.
const (
	endSlots   = 4
	startSlots = 2
)

// ErrDiverged says that the learning rate was too high.
var ErrDiverged = errors.New("the network’s weights grew without limit; lower its learning rate")

// Settings say how the network is built and taught.
type Settings struct {
	// Hidden is the number of hidden units, or 0 for none.
	Hidden int
	Rate   float64
	Seed   uint64
}

// Model is a network that is learning a lexicon.
type Model struct {
	lexicon *inflection.Lexicon
	// traits has the units of each segment within a slot: its own, and one for each of its features' values.
	traits [][]int
	slot   int
	// neighbours has a unit for each two segments that stand together in a known word.
	neighbours map[[2]rune]int
	inputs     [][]int
	// unit has each pattern's output, or -1.
	unit    []int
	outputs int
	learner *feedforward.Learner
	network *feedforward.Network
	random  *rand.Rand
}

// New returns a network that has learned nothing yet.
func New(l *inflection.Lexicon, s Settings) *Model {
	m := &Model{lexicon: l, neighbours: map[[2]rune]int{}, random: rand.New(rand.NewPCG(s.Seed, 0))}
	m.findTraits(l.Segments)
	for _, p := range l.Pairs {
		m.inputs = append(m.inputs, m.encode(p.Base, true))
	}
	m.assignOutputs()
	inputs := (endSlots+startSlots)*m.slot + len(m.neighbours)
	rule, network := feedforward.Perceptron, feedforward.New(inputs, m.outputs)
	if s.Hidden > 0 {
		rule, network = feedforward.Backpropagation, feedforward.New(inputs, s.Hidden, m.outputs).Randomise(m.random, 0.2)
	}
	network.Output().Activation = feedforward.Softmax
	m.network, m.learner = network, feedforward.NewLearner(network, feedforward.Settings{Rule: rule, Rate: s.Rate})
	return m
}

// findTraits gives a unit to each value that sets some segments apart from most.
func (m *Model) findTraits(t *phonology.Table) {
	m.traits, m.slot = make([][]int, len(t.Segments)), len(t.Segments)
	for s := range m.traits {
		m.traits[s] = []int{s}
	}
	seen := map[string]bool{}
	for f := range t.Features {
		for _, segment := range t.Segments {
			v := segment.Values[f]
			members := t.Members(phonology.Class{Specs: []phonology.Spec{{Feature: f, Low: v, High: v}}})
			n, key := int(members.Count()), members.DumpAsBits()
			if v == phonology.Unspecified || n < 2 || 4*n > 3*len(t.Segments) || seen[key] {
				continue
			}
			seen[key] = true
			for s := range members.EachSet() {
				m.traits[s] = append(m.traits[s], m.slot)
			}
			m.slot++
		}
	}
}

func (m *Model) assignOutputs() {
	order := m.lexicon.Commonest()
	m.unit, m.outputs = slices.Repeat([]int{-1}, len(order)), min(len(order), MaxOutputs)
	for unit, p := range order[:m.outputs] {
		m.unit[p] = unit
	}
}

// encode returns the inputs that a word turns on. It adds units for new neighbours if it may grow.
func (m *Model) encode(w inflection.Word, grow bool) (on []int) {
	show := func(slot int, segment rune) {
		for _, trait := range m.traits[segment] {
			on = append(on, slot*m.slot+trait)
		}
	}
	for i := range min(endSlots, len(w)) {
		show(i, w[len(w)-1-i])
	}
	for i := range min(startSlots, len(w)) {
		show(endSlots+i, w[i])
	}
	const edge = -1
	padded := slices.Concat(inflection.Word{edge}, w, inflection.Word{edge})
	for i := range len(w) + 1 {
		two := [2]rune{padded[i], padded[i+1]}
		unit, known := m.neighbours[two]
		if !known && grow {
			unit, known = len(m.neighbours), true
			m.neighbours[two] = unit
		}
		if unit += (endSlots + startSlots) * m.slot; known && !slices.Contains(on, unit) {
			on = append(on, unit)
		}
	}
	return on
}

// Teach presents the lexicon's first n pairs, in random order, so many times each.
func (m *Model) Teach(ctx context.Context, n, epochs int) error {
	target := make([]float64, m.outputs)
	for range epochs {
		for _, i := range m.random.Perm(n) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if unit := m.unit[m.lexicon.PatternOf[i]]; unit >= 0 {
				target[unit] = 1
				m.learner.Learn(feedforward.Input{On: m.inputs[i]}, target)
				target[unit] = 0
			}
		}
	}
	if m.network = m.learner.Network(); m.network.Diverged() {
		return ErrDiverged
	}
	return nil
}

// Support returns the activity of each pattern's output unit for a word. They sum to 1.
func (m *Model) Support(w inflection.Word) []float64 {
	activity := m.network.Run(m.network.NewState(), feedforward.Input{On: m.encode(w, false)})
	support := make([]float64, len(m.unit))
	for p, unit := range m.unit {
		if unit >= 0 {
			support[p] = activity[unit]
		}
	}
	return support
}
