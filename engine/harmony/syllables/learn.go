package syllables

import (
	"math/rand/v2"
	"slices"
	"strings"

	"harmonium/engine/harmony"
)

// A learner hears every input up to HeardLength, and is tested on those up to TestedLength.
const (
	HeardLength  = 3
	TestedLength = 5
)

// Wirings keeps a wiring for each length of input. It is not safe across goroutines.
type Wirings struct {
	// Wire is [Build], or a genome's Grow.
	Wire func(Grid) *Wiring
	made [MaxInput + 1]*Wiring
}

// For gives the wiring that fits an input.
func (w *Wirings) For(input Input) *Wiring {
	if w.made[len(input)] == nil {
		w.made[len(input)] = w.Wire(GridFor(input))
	}
	return w.made[len(input)]
}

// Learner finds the strengths of a language by Boltzmann learning: each changes by
// ε(H with the heard output clamped − H with the output free), H being its constraint's share.
type Learner struct {
	Strengths Strengths

	rate    float64 // ε
	wirings Wirings
	inputs  []Input
	heard   map[Input][]Candidate
	random  *rand.PCG
}

// NewLearner returns a learner who hears the winners of a ranking.
func NewLearner(teacher Ranking, start Strengths, random *rand.PCG) *Learner {
	l := &Learner{Strengths: start, wirings: Wirings{Wire: Build}, inputs: Inputs(HeardLength), heard: map[Input][]Candidate{}, random: random}
	for _, input := range l.inputs {
		l.heard[input] = TheoryOf(input).Winners(teacher)
	}
	return l
}

// Trial is one word heard.
type Trial struct {
	Input Input
	// Heard is the teacher's output with the links that the learner gave it, and Said the learner's own.
	Heard, Said Candidate
	// Change is the difference of the two phases, before the rate and the floor apply.
	Change Strengths
}

// Wrong says whether the learner's output differs in any violation from what it heard.
func (t Trial) Wrong() bool { return t.Change != Strengths{} }

// Begin starts a pass, counted from 0, and gives its inputs in a new order. The rate
// falls over the second half of the passes, or a late slip could leave two strengths tied.
func (l *Learner) Begin(pass, passes int, rate float64) []Input {
	l.rate = rate * min(1, 2*float64(passes-pass)/float64(passes))
	inputs := slices.Clone(l.inputs)
	rand.New(l.random).Shuffle(len(inputs), func(a, b int) { inputs[a], inputs[b] = inputs[b], inputs[a] })
	return inputs
}

// Hear learns from one input of a pass.
func (l *Learner) Hear(input Input) Trial {
	w, winners := l.wirings.For(input), l.heard[input]
	rest := w.clamp(w.Network(l.Strengths), input)
	heard := l.listen(w.Grid, rest.Clone(), winners[rand.New(l.random).IntN(len(winners))].Output)
	said := l.speak(w.Grid, rest)
	t := Trial{Input: input, Heard: w.Read(input, heard), Said: w.Read(input, said)}
	for c := range Rankable {
		t.Change[c] = w.Parts[c].Harmony(heard) - w.Parts[c].Harmony(said)
		l.Strengths[c] = max(l.Strengths[c]+l.rate*t.Change[c], 1)
	}
	return t
}

// listen clamps an output, and anneals the correspondence units whose ends are
// on: a learner hears the segments, but not which of them were inserted.
func (l *Learner) listen(g Grid, state *harmony.State, output string) []bool {
	const tries, sweeps = 30, 20
	segments := strings.ToUpper(strings.ReplaceAll(output, ".", ""))
	var links []int
	for j, segment := range segments {
		t, from := X, CI
		if segment == 'V' {
			t, from = VO, VI
		} else if strings.HasPrefix(segments[j+1:], "V") {
			t = CO
		}
		state.Clamp(g.Unit(Cell{t, 0, j + 1}), true)
		for i := 1; i <= g.Segments; i++ {
			if state.On(g.Unit(Cell{from, i, 0})) {
				links = append(links, g.Unit(Cell{t.link(), i, j + 1}))
			}
		}
	}
	best, cooling := state.Clone(), harmony.Cooling{From: l.Strengths.Of(Correspond) / 2, To: coldest, Steps: sweeps}
	for range tries {
		if state.Anneal(links, cooling, l.random); state.Harmony() > best.Harmony() {
			best.CopyFrom(state)
		}
	}
	return best.Pattern()
}

// speak gives the last state of a run that ends warm. Outputs of nearly equal
// Harmony then all turn up, so learning goes on until they are well apart.
func (l *Learner) speak(g Grid, rest *harmony.State) []bool {
	cooling := harmony.Cooling{From: slices.Max(l.Strengths[:]), To: 0.5, Steps: 4000}
	s := newSplicer(g, rest, l.random)
	s.restart()
	temperature, ratio := cooling.From, cooling.At(1)/cooling.From
	for range cooling.Steps {
		s.step(temperature)
		temperature *= ratio
	}
	pattern := slices.Clone(rest.Pattern())
	s.write(pattern)
	return pattern
}
