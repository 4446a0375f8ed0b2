package analogy

import (
	"math"
	"testing"

	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

// The segments are p, t and a. As letters, p and t share two classes and have one each; t and a share one of four.
func model() *Model {
	p, t, a := rune(0), rune(1), rune(2)
	l := inflection.NewLexicon(phonology.Letters([]string{"pta"}), []inflection.Pair{
		{Base: inflection.Word{p, a}, Derived: inflection.Word{p, a, t}},
		{Base: inflection.Word{t, a, p}, Derived: inflection.Word{t, a, p, t}},
		{Base: inflection.Word{a, a}, Derived: inflection.Word{a, a}},
	})
	return New(l, Published)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func TestScoresAreThoseWorkedByHand(t *testing.T) {
	m := model()
	swap, gap, unlike := math.Exp(-0.5/0.4), math.Exp(-0.6/0.4), math.Exp(-0.75/0.4)
	got := m.Similarities(inflection.Word{1, 2})
	if !near(got[0], swap) || !near(got[1], gap) || !near(got[2], unlike) {
		t.Fatalf("the similarities of ta are %v", got)
	}
	if support := m.Support(got); !near(support[0], (swap+gap)/(swap+gap+unlike)) || !near(support[0]+support[1], 1) {
		t.Errorf("the support is %v", support)
	}
	if support, rule := m.WordsAndRules(got, 0.5); support[0] != 0 || !near(rule, 0.5/(0.5+unlike)) || !near(support[1], 1-rule) {
		t.Errorf("Words and Rules gives %v, and %g to the rule", support, rule)
	}
}
