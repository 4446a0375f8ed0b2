package tableau_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// sample has constraints A ≫ B ≫ C, two languages, and one input with three candidates.
func sample() *tableau.Set {
	return tableau.Blank().Edit(func(d *tableau.Draft) {
		d.RenameConstraint(0, "A")
		d.RenameConstraint(1, "B")
		d.AddConstraint(tableau.NewConstraint("C"))
		d.Input(0).Candidates = append(d.Input(0).Candidates, d.NewCandidate("third"))
		for k := range 3 {
			d.SetMarks(0, 0, k, float64(k+1), "σ")
		}
		d.Fixed = []ot.Domination{{Higher: 0, Lower: 1}, {Higher: 1, Lower: 2}}
		d.Apply(0, ot.Grammar{Theory: ot.HG, Weights: []float64{30, 20, 10}})
		d.SetWinners(0, 0, 1)
		d.CopyLanguage(0, "Second")
	})
}

func wantSame[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

func randomEdit(t *rapid.T, d *tableau.Draft) {
	pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "position") }
	i, k, l := pick(len(d.Inputs)), pick(len(d.Constraints)), pick(len(d.Languages))
	j := pick(len(d.Inputs[i].Candidates))
	edits := []func(){
		func() { d.SetMarks(i, j, k, float64(pick(9)), styled.Text("σ")[:2*pick(2)]) },
		func() { d.SetWinners(l, i, j) },
		func() { d.Candidate(i, j).Attest(l).Frequency++ },
		func() { d.Input(i).Gloss += "g" },
		func() { d.Inputs = append(d.Inputs, d.Inputs[i].Duplicate()) },
		func() { d.Input(i).Candidates = append(d.Input(i).Candidates, d.Inputs[i].Candidates[j].Duplicate()) },
		func() { tableau.Move(d.Inputs, i, 0) },
		func() { tableau.Move(d.Input(i).Candidates, j, 0) },
		func() { d.RenameConstraint(k, d.Constraints[k].Name+"x") },
		func() { d.AddConstraint(tableau.NewConstraint("New")) },
		func() { d.DuplicateConstraint(k) },
		func() { d.SetConstraints(tableau.Move(slices.Clone(d.Constraints), k, 0)) },
		func() { d.CopyLanguage(l, "Copy") },
		func() {
			d.Apply(l, ot.Grammar{Theory: ot.MaxEnt, Weights: slices.Clone(d.Inputs[i].Candidates[j].Marks)})
		},
	}
	if len(d.Constraints) > 1 {
		edits = append(edits, func() { d.DeleteConstraint(k) })
	}
	if len(d.Languages) > 1 {
		edits = append(edits, func() { d.DeleteLanguage(l) })
	}
	edits[pick(len(edits))]()
}

func TestEditsNeverChangeAnOlderSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := func(set *tableau.Set) string {
			text, err := json.Marshal(set)
			if err != nil {
				t.Fatal(err)
			}
			return string(text)
		}
		set, pictures := sample(), map[*tableau.Set]string{}
		for range 8 {
			pictures[set] = picture(set)
			set = set.Edit(func(d *tableau.Draft) {
				for range rapid.IntRange(1, 4).Draw(t, "edits") {
					randomEdit(t, d)
				}
			})
			checkShape(t, set)
		}
		for old, want := range pictures {
			if got := picture(old); got != want {
				t.Fatalf("an older set changed:\n%s\n%s", want, got)
			}
		}
	})
}

func checkShape(t *rapid.T, set *tableau.Set) {
	n := len(set.Constraints)
	for _, l := range set.Languages {
		if !slices.Equal(slices.Sorted(slices.Values(l.Ranking.Order())), tableau.NewLanguage("", n).Ranking.Order()) || len(l.Weights) != n || len(l.Values) != n {
			t.Fatalf("%+v does not fit %d constraints", l, n)
		}
	}
	for _, in := range set.Inputs {
		for _, c := range in.Candidates {
			if len(c.Marks) != n || len(c.Attested) > len(set.Languages) {
				t.Fatalf("%+v does not fit its set", c)
			}
		}
	}
}

func TestADuplicateMadeInADraftIsIndependent(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) {
		d.SetMarks(0, 0, 0, 7, "")
		d.Inputs = append(d.Inputs, d.Inputs[0].Duplicate())
		d.SetMarks(0, 0, 0, 8, "")
	})
	wantSame(t, "the duplicate’s marks", []float64{7, 2, 3}, set.Inputs[1].Candidates[0].Marks)
}

func TestAnEditSharesWhatItLeavesAlone(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) { d.Inputs = append(d.Inputs, d.NewInput("other")) })
	next := set.Edit(func(d *tableau.Draft) { d.SetMarks(0, 1, 0, 1, "") })
	if next.Inputs[1] != set.Inputs[1] || next.Inputs[0].Candidates[0] != set.Inputs[0].Candidates[0] {
		t.Error("an untouched part was copied")
	}
}

func TestColumnsFollowTheirConstraints(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) { d.DeleteConstraint(0) })
	wantSame(t, "marks", []float64{2, 3}, set.Inputs[0].Candidates[0].Marks)
	wantSame(t, "weights", []float64{20, 10}, set.Languages[1].Weights)
	wantSame(t, "fixed", []ot.Domination{{Higher: 0, Lower: 1}}, set.Fixed)

	set = sample().Edit(func(d *tableau.Draft) { d.DuplicateConstraint(0) })
	first := set.Inputs[0].Candidates[0]
	wantSame(t, "marks", []float64{1, 2, 3, 1}, first.Marks)
	wantSame(t, "shown", "σ", first.Shown[set.Constraints[3].ID])
	wantSame(t, "weights", []float64{30, 20, 10, 30}, set.Languages[0].Weights)
	wantSame(t, "ranking", ot.Ranking{{0}, {3}, {1}, {2}}, set.Languages[0].Ranking)
}

func TestFixedAbove(t *testing.T) {
	set := sample()
	wantSame(t, "A over C, C over A, A over A", []bool{true, false, false}, []bool{set.FixedAbove(0, 2), set.FixedAbove(2, 0), set.FixedAbove(0, 0)})
}

func TestRenamingKeepsAnOverruledKind(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) {
		d.RenameConstraint(0, "Max-IO")
		d.Constraint(1).Faithfulness = true
		d.RenameConstraint(1, "Parse")
	})
	wantSame(t, "kinds", []bool{true, true, false}, set.Data(0).Faithfulness)
}

func TestLanguagesKeepTheirOwnWinners(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) {
		d.Candidate(0, 1).Attest(1).Frequency = 5
		d.SetWinners(1, 0, 2)
	})
	wantSame(t, "targets", []int{1, 2}, []int{set.Data(0).Tableaux[0].Target(), set.Data(1).Tableaux[0].Target()})
	set = set.Edit(func(d *tableau.Draft) { d.DeleteLanguage(0) })
	wantSame(t, "the former winner", tableau.Attestation{Frequency: 5}, set.Inputs[0].Candidates[1].In(0))
}

func TestData(t *testing.T) {
	set := sample().Edit(func(d *tableau.Draft) {
		d.Input(0).Weight = 2
		d.Candidate(0, 0).Attest(1).Frequency = 3
		d.Candidate(0, 0).Overt, d.Candidate(0, 2).Overt = "same", "same"
	})
	for language, want := range [][]float64{{0, 2, 0}, {6, 0, 0}} {
		c := set.Data(language).Tableaux[0].Candidates
		wantSame(t, "frequencies", want, []float64{c[0].Frequency, c[1].Frequency, c[2].Frequency})
		wantSame(t, "overt forms", []int{0, 1, 0}, []int{c[0].Overt, c[1].Overt, c[2].Overt})
	}
}

func TestParseMarks(t *testing.T) {
	for cell, want := range map[string]float64{"": 0, "✓": 0, "3": 3, " 12 ": 12, "**!*": 3, "∗ ∗": 2, "−1.5": -1.5, "2!": 2, "-0": 0} {
		if got, err := tableau.ParseMarks(cell); err != nil || got != want || math.Signbit(got) != math.Signbit(want) {
			t.Errorf("%q: got %v, %v, want %v", cell, got, err, want)
		}
	}
	for _, cell := range []string{"W", "!", "*1", "NaN", "inf", "0x10", "1_0", "1e99", "1,5"} {
		if got, err := tableau.ParseMarks(cell); err == nil {
			t.Errorf("%q was read as %v", cell, got)
		}
	}
	if _, err := tableau.ParseFrequency("-1"); err == nil {
		t.Error("a negative frequency was accepted")
	}
}
