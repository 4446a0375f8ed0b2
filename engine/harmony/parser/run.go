package parser

import (
	"math/rand/v2"

	"harmonium/engine/grammar"
	"harmonium/engine/harmony"
)

// A Run is a network settling.
type Run struct {
	*harmony.State
	Network *Network
	// Sweeps counts the sweeps so far.
	Sweeps int

	// words is the sentence of a bottom-up run.
	words  []grammar.Symbol
	free   []int
	random *rand.PCG
}

// Parse starts a bottom-up run on spans: the units of the sentence's words are clamped on, and all other words' off.
func (n *Network) Parse(words []grammar.Symbol, seed uint64) *Run {
	state := n.NewState()
	for unit, c := range n.categories {
		if n.Form.isWord(c.symbol) {
			state.Clamp(unit, words[c.slot.Index] == c.symbol)
		}
	}
	return &Run{State: state, Network: n, words: words, free: state.Free(), random: rand.NewPCG(seed, 0)}
}

// Generate starts a top-down run. If the root can be of only one category, or if one of [Form.Roots] is given, its
// root unit is clamped on and the others off. It is nil if no tree with that root fits the layout.
func (n *Network) Generate(root grammar.Symbol, seed uint64) *Run {
	state := n.NewState()
	var allowed []int
	for _, unit := range n.roots {
		if root == n.Form.Start || n.Form.rules[n.use(unit).rule].children[0] == root {
			allowed = append(allowed, unit)
		} else {
			state.Clamp(unit, false)
		}
	}
	if len(allowed) == 0 {
		return nil
	}
	if len(allowed) == 1 {
		state.Clamp(allowed[0], true)
	}
	return &Run{State: state, Network: n, free: state.Free(), random: rand.NewPCG(seed, 0)}
}

// Roots lists the categories that can fill the root's slot.
func (f *Form) Roots() []grammar.Symbol {
	var roots []grammar.Symbol
	for _, r := range f.rulesOf[top] {
		roots = append(roots, f.rules[r].children[0])
	}
	return roots
}

// Temperature is that of the next sweep.
func (r *Run) Temperature() float64 { return r.Network.Layout.Tilt.temperature(r.Sweeps) }

// Step updates each free unit once.
func (r *Run) Step() {
	if r.words == nil {
		// The first of a category's rules to get its turn usually wins, so a fixed order would always say the same.
		rand.New(r.random).Shuffle(len(r.free), func(i, j int) { r.free[i], r.free[j] = r.free[j], r.free[i] })
	}
	r.Sweep(r.free, r.Temperature(), r.random)
	r.Sweeps++
}

// Done says that Harmony is 0, which proves that the state is a tree.
func (r *Run) Done() bool { return r.Harmony() > -harmony.Tolerance }

// Settle steps until the run is done or has made so many sweeps in all, and says whether it is done.
func (r *Run) Settle(sweeps int) bool {
	for !r.Done() && r.Sweeps < sweeps {
		r.Step()
	}
	return r.Done()
}
