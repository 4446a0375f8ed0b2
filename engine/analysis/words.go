package analysis

import (
	"cmp"
	"fmt"

	"harmonium/engine/ot"
	"harmonium/engine/styled"
)

// Name returns constraint k’s name for a report, or its number if it has none.
func (j *Job) Name(k int) styled.Text {
	return cmp.Or(j.Set.Name(k), "constraint "+styled.Integer(k+1))
}

// Names lists constraints in a sentence, and counts those past the first few.
func (j *Job) Names(constraints []int) styled.Text {
	names := make([]styled.Text, len(constraints))
	for i, k := range constraints {
		names[i] = j.Name(k)
	}
	return styled.List(names, "and", MostInSentence)
}

// MostInSentence keeps a sentence about huge data readable.
const MostInSentence = 6

// PlainName returns constraint k’s name for JSON.
func (j *Job) PlainName(k int) string { return j.Set.Constraints[k].Name.String() }

// PlainNames is [Job.PlainName] for several constraints. It is never nil.
func (j *Job) PlainNames(constraints []int) []string {
	names := make([]string, len(constraints))
	for i, k := range constraints {
		names[i] = j.PlainName(k)
	}
	return names
}

// Input returns an input’s form for a report.
func (j *Job) Input(input int) styled.Text { return styled.Input(j.Set.Inputs[input].Form) }

// Output returns a candidate’s form, with all its structure, for a report.
func (j *Job) Output(input, candidate int) styled.Text {
	return styled.Output(j.Set.Inputs[input].Candidates[candidate].Form)
}

// NeedWholeMarks returns an error at the first violation that a ranking cannot count.
func (j *Job) NeedWholeMarks() error {
	for i, in := range j.Set.Inputs {
		for n, c := range in.Candidates {
			if k := (ot.Candidate{Marks: c.Marks}).Fraction(); k >= 0 {
				return fmt.Errorf("a ranking counts whole violations, but %s for %s has %g of %s",
					j.Output(i, n), j.Input(i), c.Marks[k], j.Name(k))
			}
		}
	}
	return nil
}
