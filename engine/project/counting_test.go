package project

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/document/featuretable"
	"harmonium/engine/ot/tableau"
)

const countingFile = `format = 1
[[constraint-sets]]
features = "Mine"
constraints = [{ name = "*D", formal = "*[+voice]" }, "Other", { name = "Keep", formal = "Max" }]
[[tableaux]]
generator = { delete = true }
[[tableaux.inputs]]
form = "ab"
candidates = [{ form = "ab" }, { form = "a", marks = [7] }, { form = "ap", marks = [9, 0, 9], typed = ["Keep"] }]
[[tableaux]]
name = "More"
[[tableaux.inputs]]
form = "bb"
candidates = [{ form = "bb" }]
[[documents]]
name = "Mine"
kind = "features"
[[documents.tables]]
name = "segments"
columns = ["segment", "syllabic", "voice"]
rows = [["a", "+", "0"], ["b", "-", "+"], ["p", "-", "-"]]
`

func allMarks(p *Project) (marks []float64) {
	for _, t := range p.Tableaux {
		for _, c := range t.Set.Inputs[0].Candidates {
			marks = append(marks, c.Marks...)
		}
	}
	return marks
}

func TestComputedMarksFollowDefinitionsAndFeatures(t *testing.T) {
	p, err := Decode("counting", []byte(countingFile))
	if err != nil {
		t.Fatal(err)
	}
	first, features := p.Tableaux[0], p.Documents[0]
	withCell := func(row, column int, text string) *Project {
		return p.WithDocument(features.WithTable(features.Table(featuretable.Sheet).WithCell(row, column, text)))
	}
	redefined := p.WithSet(first.ID, first.Set.Edit(func(d *tableau.Draft) { d.Define(0, "*V") }))
	imported, _ := (&Project{}).AddTableaux("Copy", first.Set.Duplicate(), 0)
	for name, c := range map[string]struct {
		*Project
		want []float64
	}{
		"as written":          {p, []float64{1, 0, 0, 0, 7, 1, 0, 0, 9, 2, 0, 0}},
		"a voiced vowel":      {withCell(0, 2, "+"), []float64{2, 0, 0, 1, 7, 1, 1, 0, 9, 2, 0, 0}},
		"without the table":   {p.Remove(features.ID), []float64{2, 0, 0, 1, 7, 1, 1, 0, 9, 2, 0, 0}},
		"a renamed table":     {p.Rename(features.ID, "Ours"), []float64{1, 0, 0, 0, 7, 1, 0, 0, 9, 2, 0, 0}},
		"a shared definition": {redefined, []float64{1, 0, 0, 1, 7, 1, 1, 0, 9, 0, 0, 0}},
		"in another project":  {imported, []float64{1, 0, 0, 0, 7, 1, 0, 0, 9}},
	} {
		again, err := Decode(name, Encode(c.Project))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(allMarks(c.Project), c.want) || !bytes.Equal(Encode(again), Encode(c.Project)) {
			t.Errorf("%s: the marks are %v, and after saving %v", name, allMarks(c.Project), allMarks(again))
		}
	}
	if !first.Set.Generator.Delete || !first.Set.Constraints[2].Faithfulness || p.CheckCounts(first) != nil {
		t.Errorf("read %+v, %v", first.Set, p.CheckCounts(first))
	}
	for want, broken := range map[string]*Project{"row 2, column “voice”": withCell(1, 2, "yes"), "“b”": withCell(1, 0, "d")} {
		if err := broken.CheckCounts(broken.Tableaux[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
