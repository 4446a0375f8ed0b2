package parser

import "harmonium/engine/harmony"

// A Tilt sets what each way of failing to be a tree costs. The states of Harmony 0 are the same under all of them,
// but the slopes that lead there differ.
type Tilt int

const (
	// Plain makes every fault cost 1. Large networks then spend most of their time among scraps of trees.
	Plain Tilt = iota
	// BottomUp makes a phrase without its parts dear and one without a parent cheap, so phrases grow from the words.
	BottomUp
	// TopDown makes a phrase without a parent dear, and an unexpanded one the dearer the larger it is, so phrases grow
	// from the root.
	TopDown
)

// A demand is that as many of some rule units be on as a category unit's own activity, c. With r of them on, it adds
//
//	−lack·c − excess·r + (lack + excess)·c·r − (lack + rivalry)·r(r − 1)/2
//
// to Harmony. If all three costs are positive, that is 0 where r = c and negative elsewhere. If all are 1 it is −(c − r)².
type demand struct{ lack, excess, rivalry float64 }

// dear is a cost that a network hardly ever pays at the temperatures of a run.
const dear = 8

// demands returns those for a parent and for an expansion, of a symbol in a slot.
func (l Layout) demands(word bool, s Slot) (up, down demand) {
	switch l.Tilt {
	case BottomUp:
		// Weak rivalry lets two analyses share a phrase for a moment, so one can replace the other without undoing it.
		// Much weaker, and a very ambiguous grammar would keep many analyses at once.
		if up = (demand{1, dear, 0.5}); word {
			up.lack = 1.5
		}
		return up, demand{dear, 1, 0.75}
	case TopDown:
		// Two halves, each with its rule waiting for it, cost 2 less than the whole did.
		unexpanded := float64(5*l.Width(s) - 4)
		return demand{dear, unexpanded + 1, dear}, demand{unexpanded, dear, dear}
	default:
		return demand{1, 1, 1}, demand{1, 1, 1}
	}
}

// rootDemand is the demand for one root.
func (l Layout) rootDemand() demand {
	switch l.Tilt {
	case BottomUp:
		return demand{4, dear, dear}
	case TopDown:
		return demand{float64(5*l.Width(l.Root()) + 1), dear, dear}
	default:
		return demand{1, 1, 1}
	}
}

// temperature is that of a sweep. After each cooling the network is heated again, without being reset.
func (t Tilt) temperature(sweep int) float64 {
	const meltEvery = 16
	cooling := harmony.Cooling{From: 0.45, To: 0.25, Steps: 25}
	if t == Plain {
		cooling = harmony.Cooling{From: 0.45, To: 0.2, Steps: 200}
	} else if sweep/cooling.Steps%meltEvery == meltEvery-1 {
		cooling.From = 1.2 // melts a garden path
	}
	return cooling.At(sweep % cooling.Steps)
}

// add multiplies out a demand on a category unit, which is always on if it is noParent.
func (d demand) add(t *harmony.Terms, c int, rules []int) {
	if c == noParent {
		t.Constant -= d.lack
	} else {
		t.AddBias(c, -d.lack)
	}
	for i, rule := range rules {
		if c == noParent {
			t.AddBias(rule, d.lack)
		} else {
			t.AddBias(rule, -d.excess)
			t.Connect(c, rule, d.lack+d.excess)
		}
		for _, rival := range rules[:i] {
			t.Connect(rule, rival, -d.lack-d.rivalry)
		}
	}
}

// expand adds the terms of every demand.
func (n *Network) expand(t *harmony.Terms) {
	n.Layout.rootDemand().add(t, noParent, n.roots)
	for c, unit := range n.categories {
		word := n.Form.isWord(unit.symbol)
		up, down := n.Layout.demands(word, unit.slot)
		if up.add(t, c, n.up[c]); !word {
			down.add(t, c, n.down[c])
		}
	}
}
