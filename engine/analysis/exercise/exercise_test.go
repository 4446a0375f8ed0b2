package exercise_test

import (
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis/exercise"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

const teachers = `format = 1
title = "Codas"
[[constraint-sets]]
constraints = [{ name = "NoCoda", formal = "NoCoda" }, { name = "Max", formal = "Max" }, { name = "Dep", formal = "Dep" }, { name = "Wild", definition = "One for ʔ." }]
[[tableaux]]
languages = [{ name = "Secret", ranking = ["NoCoda", "Max", "Dep", "Wild"], weights = [77, 66, 55, 44] }]
[[tableaux.inputs]]
form = "pat"
gloss = "dog"
note = "the vowel is inserted"
candidates = [{ form = "pa.ti", marks = [0], winner = true, frequency = 987 }, { form = "pat", marks = [0] }, { form = "pa", marks = [0] }, { form = "paʔ", marks = [1] }]
[[analyses]]
name = "rank"
`

// handedOut returns the student's copy as it is read back, and the text of its file.
func handedOut(t *testing.T, hidden project.Hidden) (*project.Project, string) {
	t.Helper()
	p, err := project.Decode("teacher", []byte(teachers))
	if err == nil {
		p, _, err = exercise.Add(p, p.Tableaux[0], 0, hidden, "Why?")
	}
	if err != nil {
		t.Fatal(err)
	}
	p, _ = exercise.StudentCopy(p)
	text := project.Encode(p)
	if p, err = project.Decode("student", text); err != nil || len(p.Shown()) != 1 || p.Unknown() != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return p, string(text)
}

func after(p *project.Project, change func(*tableau.Draft)) *project.Project {
	return p.WithSet(p.Shown()[0].ID, p.Shown()[0].Set.Edit(change))
}

func says(t *testing.T, p *project.Project, want string) {
	t.Helper()
	m := exercise.Check(p, p.Exercises[0])
	text := m.Verdict + m.Unchecked
	for _, mistake := range m.Mistakes {
		text += " " + mistake.Why
	}
	if !strings.Contains(text.String(), want) {
		t.Errorf("the check says %q, want %q", text.String(), want)
	}
}

func orders(n int) (all [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for _, rest := range orders(n - 1) {
		for at := range n {
			all = append(all, slices.Insert(slices.Clone(rest), at, n-1))
		}
	}
	return all
}

func TestEveryRankingThatWorksIsRight(t *testing.T) {
	p, _ := handedOut(t, project.Hidden{Ranking: true})
	says(t, p, "Not yet")
	const dep, keep, noCoda = 0, 1, 2 // in alphabetical order
	for _, order := range orders(4) {
		at := func(k int) int { return slices.Index(order, k) }
		tried := after(p, func(d *tableau.Draft) { d.Languages[0].Ranking = ot.TotalRanking(order) })
		if got, want := exercise.Check(tried, p.Exercises[0]).Mistakes == nil, at(dep) > at(keep) && at(dep) > at(noCoda); got != want {
			t.Errorf("%v is marked %v", order, got)
		}
	}
}

func TestMarksAndWinnersAreExplained(t *testing.T) {
	p, _ := handedOut(t, project.Hidden{Marks: true, Winners: true})
	says(t, p, "[pat] from /pat/ lacks a mark for NoCoda. Assign one violation")
	// The candidates are now pa, pa.ti, pat and paʔ.
	p = after(p, func(d *tableau.Draft) {
		for _, cell := range [][2]int{{0, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 3}} {
			d.SetMarks(0, cell[0], cell[1], 1, "")
		}
		d.SetWinners(0, 0, 0)
	})
	says(t, p, "Your marks are right. Not yet: 1 thing to look at. /pat/ gives [pa.ti], not [pa], because Max outranks Dep.")
	p = after(p, func(d *tableau.Draft) { d.SetWinners(0, 0, 1) })
	says(t, p, "All correct")

	p = after(p, func(d *tableau.Draft) {
		d.Input(0).Candidates = append(d.Input(0).Candidates, d.NewCandidate("pa.tit"))
	})
	says(t, p, "[pa.tit] from /pat/ lacks a mark for Dep")
	says(t, p, "Wild are taken on trust")
	says(t, after(p, func(d *tableau.Draft) { d.Input(0).Candidates = d.Input(0).Candidates[1:] }), "has lost its candidate [pa]")
	says(t, after(p, func(d *tableau.Draft) { d.RenameConstraint(0, styled.Text("Other")) }), "NoCoda is missing")
}

func TestTheCopyHasOnlyWhatCheckingNeeds(t *testing.T) {
	for hidden, gone := range map[project.Hidden][]string{
		{Ranking: true}:              {"weights", "\"NoCoda\",\n  \"Max\",\n  \"Dep\",\n  \"Wild\""},
		{Winners: true}:              {"winner = true"},
		{Marks: true}:                {"[1, 0, 0, 0]", "[0, 1, 0, 0]"},
		{Marks: true, Winners: true}: {"winner = true", "[0, 0, 1, 0]"},
	} {
		_, text := handedOut(t, hidden)
		for _, secret := range append(gone, "frequency", "the vowel", "[[analyses]]") {
			if strings.Contains(text, secret) {
				t.Errorf("with %+v hidden, the file has %q:\n%s", hidden, secret, text)
			}
		}
	}
}

func TestTheWorksheetIsBlankAndItsKeyFilled(t *testing.T) {
	p, _ := handedOut(t, project.Hidden{Marks: true, Winners: true, Ranking: true})
	blank, key := export.Text(exercise.Worksheet(t.Context(), p, false)), export.Text(exercise.Worksheet(t.Context(), p, true))
	if strings.ContainsAny(blank, "*☞") || !strings.Contains(blank, "‘dog’") || !strings.Contains(blank, "[pa.ti]") {
		t.Errorf("the worksheet is\n%s", blank)
	}
	if strings.Count(key, "*!") != 3 || !strings.Contains(key, "☞") || strings.Contains(key, "☹") {
		t.Errorf("the key is\n%s", key)
	}
}

func TestRemovingAnExerciseRemovesItsKey(t *testing.T) {
	p, _ := handedOut(t, project.Hidden{Marks: true})
	if p = p.Remove(p.Exercises[0].Work); len(p.Tableaux)+len(p.ConstraintSets)+len(p.Exercises) > 0 {
		t.Errorf("there remains %+v", p)
	}
}
