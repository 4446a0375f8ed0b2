// Package tableaux turns an input and a grammar into the tableau that a journal
// would print: hands, stars, fatal marks and shading.
package tableaux

import (
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// View is what the constraint cells show.
type View int

// The views. Comparative and Combined follow Prince (2002).
const (
	Marks View = iota
	Comparative
	Combined
)

// Options says what to show. Its zero value shows everything for the first language.
type Options struct {
	Language int
	// Grammar stands in for the language's own.
	Grammar *ot.Grammar
	// Winners stands in for the language's intended winners of this input.
	Winners []int
	View    View
	// Candidates and Constraints, if given, hide the others, which still compete.
	Candidates, Constraints []int
	Frequencies, Overt      bool
	// ResultsFirst puts harmony and probability before the constraints, where a wide tableau keeps them in sight.
	ResultsFirst bool
	// Negative shows violations in the weighted theories as −1, −2.
	Negative bool
	// Abbreviate heads columns with the constraints' short names.
	Abbreviate bool
	// Bare shows only what was typed, for an exercise.
	Bare bool
	// Covered counts what is still to be revealed: the outcome, and before that the constraints from the right.
	Covered int
	// Sample stands in for the simulation of a noisy theory. It returns nil
	// while it has no answer.
	Sample func(ot.Tableau, ot.Grammar) []float64
}

func (o Options) grammar(set *tableau.Set) ot.Grammar {
	if o.Grammar != nil {
		return *o.Grammar
	}
	return set.Languages[o.Language].Grammar
}

// Build returns the tableau of one input.
func Build(set *tableau.Set, input int, o Options) report.Tableau {
	in, sheet := set.Inputs[input], NewSheet(set, input, o)
	t := report.Tableau{Input: styled.Input(in.Form), Gloss: in.Gloss, Note: in.Note, Columns: sheet.columns}
	shown := o.Candidates
	if shown == nil {
		for j := range in.Candidates {
			shown = append(shown, j)
		}
	}
	for place, j := range shown {
		row := sheet.Row(j)
		row.Label = Label(place)
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Label returns "a." to "z.", then "aa.", "ab." and so on.
func Label(row int) string {
	label := "."
	for ; row >= 0; row = row/26 - 1 {
		label = string(rune('a'+row%26)) + label
	}
	return label
}

// Columns returns the columns that all the tableaux of a set share.
func Columns(set *tableau.Set, o Options) []report.TableauColumn {
	g := o.grammar(set)
	var columns []report.TableauColumn
	if o.Overt {
		columns = append(columns, report.TableauColumn{Head: "Overt", Role: report.Overt})
	}
	if o.Frequencies {
		columns = append(columns, report.TableauColumn{Head: "Freq.", Role: report.Frequency})
	}
	left, lead := report.Double, len(columns)
	for _, stratum := range g.Ranking {
		for _, k := range stratum {
			if o.Constraints != nil && !slices.Contains(o.Constraints, k) {
				continue
			}
			column := report.TableauColumn{Head: set.Name(k), Left: left, Constraint: k}
			if short := set.Constraints[k].Short; o.Abbreviate && short != "" {
				column.Head = styled.Name(short)
			}
			switch left = report.Solid; {
			case g.Theory.Weighted():
				column.Weight = styled.Number(g.Weights[k], 3)
			case g.Theory == ot.StochasticOT:
				column.Weight = styled.Number(g.Values[k], 2)
			default:
				left = report.Dashed
			}
			columns = append(columns, column)
		}
		if left == report.Dashed {
			left = report.Solid
		}
	}
	end := len(columns)
	if left = report.Double; o.ResultsFirst {
		left = report.Solid
	}
	if g.Theory.Weighted() {
		columns = append(columns, report.TableauColumn{Head: styled.Text("H").With(styled.Italic), Left: left, Role: report.Harmony})
		left = report.Solid
	}
	if g.Theory.Probabilistic() {
		columns = append(columns, report.TableauColumn{Head: styled.Text("p").With(styled.Italic), Left: left, Role: report.Probability})
	}
	if o.ResultsFirst {
		return slices.Concat(columns[:lead], columns[end:], columns[lead:end])
	}
	return columns
}
