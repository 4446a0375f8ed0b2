package project_test

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

func wantColumns(t *testing.T, document project.Tableaux, names []styled.Text, marks []float64) {
	t.Helper()
	var got []styled.Text
	for _, c := range document.Set.Constraints {
		got = append(got, c.Name)
	}
	if diff := cmp.Diff(names, got) + cmp.Diff(marks, document.Set.Inputs[0].Candidates[0].Marks); diff != "" {
		t.Errorf("%s: %s", document.Name, diff)
	}
}

func TestSharedConstraintsFollow(t *testing.T) {
	p := project.New("", grid(1, 1, "A", "B", "C"))
	p, _ = p.AddTableaux("shared", grid(1, 1, "C", "B", "A"), p.ConstraintSets[0].ID)
	p, _ = p.AddTableaux("apart", grid(1, 1, "A"), 0)

	marked := edit(p, func(d *tableau.Draft) { d.SetMarks(0, 0, 0, 5, "") })
	if marked.Tableaux[1].Set != p.Tableaux[1].Set {
		t.Error("a change of marks rebuilt another document")
	}
	next := edit(p, func(d *tableau.Draft) {
		d.DeleteConstraint(0)
		d.RenameConstraint(0, "Bee")
		d.AddConstraint(tableau.NewConstraint("D"))
	})
	wantColumns(t, next.Tableaux[1], []styled.Text{"Bee", "C", "D"}, []float64{2, 1, 0})
	wantColumns(t, next.Tableaux[2], []styled.Text{"A"}, []float64{1})
	if diff := cmp.Diff(next.Tableaux[0].Set.Constraints, next.ConstraintSets[0].Constraints); diff != "" {
		t.Error(diff)
	}
}

func TestSharingLosesNoMarks(t *testing.T) {
	p := project.New("", grid(1, 1, "A", "B"))
	own := grid(1, 1, "B", "New", "").Edit(func(d *tableau.Draft) {
		d.SetMarks(0, 0, 0, 1, "σ")
		d.Constraint(1).ID = p.ConstraintSets[0].Constraints[0].ID // as may happen with another file's
	})
	p, _ = p.AddTableaux("imported", own, p.ConstraintSets[0].ID)
	p, _ = p.AddTableaux("blank", tableau.Blank(), p.ConstraintSets[0].ID)
	names := []styled.Text{"A", "B", "New", ""}
	wantColumns(t, p.Tableaux[0], names, []float64{1, 2, 0, 0})
	wantColumns(t, p.Tableaux[1], names, []float64{0, 1, 2, 3})
	wantColumns(t, p.Tableaux[2], names, []float64{0, 0, 0, 0})
	if set := p.Tableaux[1].Set; set.Inputs[0].Candidates[0].Shown[set.Constraints[1].ID] != "σ" {
		t.Error("a cell’s text was lost")
	}
}

func TestRemoveTakesDependantsAlong(t *testing.T) {
	p := project.New("", grid(1, 1, "A"))
	first, constraints := p.Tableaux[0].ID, p.ConstraintSets[0].ID
	p, second := p.AddTableaux("second", p.Tableaux[0].Set, constraints)
	p = p.WithAnalysis(project.Analysis{Name: "rank", Document: first}).WithAnalysis(project.Analysis{Name: "rank", Document: second})
	for what, c := range map[string]struct {
		p    *project.Project
		want [3]int
	}{
		"an analysis":    {p.Remove(p.Analyses[0].ID), [3]int{1, 2, 1}},
		"one document":   {p.Remove(first), [3]int{1, 1, 1}},
		"both documents": {p.Remove(first).Remove(second), [3]int{}},
		"constraints":    {p.Remove(constraints), [3]int{}},
	} {
		if got := [3]int{len(c.p.ConstraintSets), len(c.p.Tableaux), len(c.p.Analyses)}; got != c.want {
			t.Errorf("removing %s leaves %v, want %v", what, got, c.want)
		}
	}
}

func TestRenameAndReplace(t *testing.T) {
	settings := map[string]string{"method": "bcd"}
	p := project.New("", tableau.Blank()).WithAnalysis(project.Analysis{Name: "rank", Settings: settings})
	settings["method"] = "changed behind its back"
	a := p.Analyses[0]
	a.Seed = 7
	p = p.WithAnalysis(a).Rename(a.ID, "Ranking").Rename(p.Tableaux[0].ID, "Nouns")
	got, _ := p.FindAnalysis(a.ID)
	if len(p.Analyses) != 1 || got.Seed != 7 || got.Title != "Ranking" || got.Settings["method"] != "bcd" || p.Tableaux[0].Name != "Nouns" {
		t.Errorf("got %+v", p)
	}
}

func TestChangesLeaveTheOldProjectAloneAndTheNewOneSavable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomProject(t)
		before, document := project.Encode(p), rapid.SampledFrom(p.Tableaux).Draw(t, "document")
		shared, _ := p.AddTableaux("more", randomSet(t), document.ConstraintSet)
		for _, next := range []*project.Project{
			shared, p.WithTitle("t"), p.Rename(document.ID, "n"), p.Remove(document.ID),
			p.WithAnalysis(project.Analysis{Name: "rank", Document: document.ID}),
			p.WithSet(document.ID, document.Set.Edit(func(d *tableau.Draft) { d.AddConstraint(tableau.NewConstraint("New")) })),
		} {
			if diff := cmp.Diff(next, decode(t, string(project.Encode(next))), same); diff != "" {
				t.Fatal(diff)
			}
		}
		if !bytes.Equal(before, project.Encode(p)) {
			t.Fatal("the old project changed")
		}
	})
}
