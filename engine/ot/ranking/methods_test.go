package ranking

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
)

var wider = ottest.Size{Constraints: 7, Tableaux: 6, Candidates: 4, Marks: 1, Fixed: 2}

func TestBiasedMethodsGiveTheWinners(t *testing.T) {
	ottest.Check(t, wider, func(t *rapid.T, d ot.Data) {
		for _, method := range []func(context.Context, ot.Data) (ot.Ranking, error){Biased, LowFaithfulness} {
			r, err := method(context.Background(), d)
			if err != nil || (r != nil) != diagnose(t, d).Consistent || r != nil && !works(d, r) {
				t.Fatalf("got %v, %v", r, err)
			}
		}
	})
}

func TestBiasedTakesTheSmallestSetThatFreesMost(t *testing.T) {
	d := fromConditions("WeeLee", "eWeeLe", "eWeeeL", "eeWeeL", "eeeeWL")
	copy(d.Faithfulness, []bool{true, true, true})
	want := ot.Ranking{{0}, {3}, {1}, {4}, {2}, {5}}
	if got, _ := Biased(context.Background(), d); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	d = fromConditions("WeeLee", "eWeeLe", "eeeeWL")
	copy(d.Faithfulness, []bool{true, true, true})
	want = ot.Ranking{{1}, {4}, {5}, {0}, {3}, {2}}
	if got, _ := Biased(context.Background(), d); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// oneEach has n conditions, each with its own W, over one shared L at the end.
func oneEach(n int) ot.Data {
	var rows []string
	for k := range n {
		rows = append(rows, strings.Repeat("e", k)+"W"+strings.Repeat("e", n-k-1)+"L")
	}
	d := fromConditions(rows...)
	copy(d.Faithfulness, slices.Repeat([]bool{true}, n))
	return d
}

func TestSearchesThatCouldExplodeEnd(t *testing.T) {
	d := oneEach(70)
	if r, _ := Biased(context.Background(), d); len(r) != 2 || !works(d, r) {
		t.Errorf("biased strata %v", r)
	}
	if arguments, _ := diagnose(t, d).Arguments(context.Background()); len(arguments) != 70 {
		t.Errorf("%d arguments", len(arguments))
	}
}

// fred is Fusional Reduction as published. It maps each member of the most
// informative basis to its skeletal form.
func fred(rows []string, basis map[string]string) {
	if len(rows) == 0 {
		return
	}
	fuse := func(some []string) []byte {
		fusion := []byte(strings.Repeat("e", len(rows[0])))
		for _, row := range some {
			for k := range row {
				if row[k] == 'L' || fusion[k] == 'e' {
					fusion[k] = row[k]
				}
			}
		}
		return fusion
	}
	fusion := fuse(rows)
	var total []string
	for k, letter := range fusion {
		if letter == 'W' {
			residue := filter(rows, func(row string) bool { return row[k] == 'e' })
			total = append(total, residue...)
			fred(residue, basis)
		}
	}
	skeletal := slices.Clone(fusion)
	for k, letter := range fuse(total) {
		if letter == 'L' {
			skeletal[k] = 'e'
		}
	}
	if slices.Contains(skeletal, 'L') {
		basis[string(fusion)] = string(skeletal)
	}
}

func spell(n int, w, l []int) string {
	row := []byte(strings.Repeat("e", n))
	for _, k := range w {
		row[k] = 'W'
	}
	for _, k := range l {
		row[k] = 'L'
	}
	return string(row)
}

func TestArgumentsAreThoseOfThePublishedRecursion(t *testing.T) {
	ottest.Check(t, wider, func(t *rapid.T, d ot.Data) {
		g, n := diagnose(t, d), d.Constraints()
		if !g.Consistent {
			return
		}
		var rows []string
		for _, c := range g.system.conditions {
			if c.l.Any() {
				rows = append(rows, spell(n, members(c.w), members(c.l)))
			}
		}
		got, want := map[string]string{}, map[string]string{}
		fred(rows, want)
		arguments, _ := g.Arguments(context.Background())
		for _, a := range arguments {
			got[spell(n, a.Higher, a.Lower)] = spell(n, a.Higher, a.Skeletal)
		}
		if !maps.Equal(got, want) || len(got) != len(arguments) {
			t.Fatalf("%v: got %v, want %v", rows, got, want)
		}
	})
}

func TestSupportForcesItsArgument(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		g := diagnose(t, d)
		arguments, _ := g.Arguments(context.Background())
		for _, a := range arguments {
			for _, order := range ottest.Fitting(only(d, g.Support(a.Higher, a.Lower), d.Fixed)) {
				first := slices.IndexFunc(order, func(k int) bool { return slices.Contains(a.Higher, k) || slices.Contains(a.Lower, k) })
				if !slices.Contains(a.Higher, order[first]) {
					t.Fatalf("the support for %v allows %v", a, order)
				}
			}
		}
	})
}

// survivesDeletion tries every ranking with some constraints left out.
func survivesDeletion(d ot.Data, deleted ...int) bool {
	kept := func(k int) bool { return !slices.Contains(deleted, k) }
	d.Fixed = filter(d.Fixed, func(f ot.Domination) bool { return kept(f.Higher) && kept(f.Lower) })
	for order := range ottest.Orders(d) {
		if !slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool {
			return t.Target() >= 0 && slices.ContainsFunc(t.Candidates, func(rival ot.Candidate) bool {
				target := t.Candidates[t.Target()]
				return !slices.Equal(target.Marks, rival.Marks) && !ottest.Beats(target, rival, filter(order, kept))
			})
		}) {
			return true
		}
	}
	return false
}

func TestDispensableConstraints(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		g := diagnose(t, d)
		if !g.Consistent {
			return
		}
		singly, together, _ := g.Dispensable(context.Background())
		if !survivesDeletion(d, together...) {
			t.Fatalf("%v cannot go together", together)
		}
		for k := range d.Constraints() {
			if slices.Contains(singly, k) != survivesDeletion(d, k) {
				t.Fatalf("%v is wrong about %d", singly, k)
			}
			if d.Fixed == nil && !slices.Contains(together, k) && survivesDeletion(d, append(together, k)...) {
				t.Fatalf("%d could join %v", k, together)
			}
		}
	})
}

func TestErrorDrivenDemotionEnds(t *testing.T) {
	ottest.Check(t, wider, func(t *rapid.T, d ot.Data) {
		last := Trial{After: Honour(ottest.Ranking(d.Constraints()).Draw(t, "start"), d.Fixed)}
		trials := 0
		for last = range ErrorDriven(d, last.After) {
			if trials++; trials > 1000 {
				t.Fatal("the learner goes on for ever")
			}
			if !slices.Contains(ot.Evaluate(d.Tableaux[last.Pair.Tableau], last.Before).Winners, last.Pair.Loser) {
				t.Fatalf("the learner could not have said that: %+v", last)
			}
		}
		if last.Stuck == diagnose(t, d).Consistent || last.Stuck == works(d, last.After) {
			t.Fatalf("it ended with %+v", last)
		}
	})
}

func TestFaithfulDataNeverDemoteFaithfulness(t *testing.T) {
	ottest.Check(t, wider, func(t *rapid.T, d ot.Data) {
		d.Tableaux = filter(d.Tableaux, func(t ot.Tableau) bool { return !Alternates(t, d.Faithfulness) })
		for trial := range ErrorDriven(d, Honour(ottest.Ranking(d.Constraints()).Draw(t, "start"), d.Fixed)) {
			if slices.ContainsFunc(trial.Demoted, func(k int) bool { return d.Faithfulness[k] }) {
				t.Fatalf("%+v", trial)
			}
		}
	})
}

func ExampleErrorDriven() {
	for trial := range ErrorDriven(fromConditions("eWL", "WLe"), ot.Ranking{{0, 1, 2}}) {
		fmt.Println(trial.Demoted, trial.After)
	}
	// Output:
	// [2] [[0 1] [2]]
	// [1] [[0] [1 2]]
	// [2] [[0] [1] [2]]
	// [] [[0] [1] [2]]
	// [] [[0] [1] [2]]
}
