package praat

import (
	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Frequencies reads a PairDistribution, and returns what it gives the
// candidates of a set. A pair may name an overt form; its weight then goes to the first parse.
func (o *Object) Frequencies(set *tableau.Set) (map[*tableau.Candidate]float64, error) {
	inputs := map[string]*tableau.Input{}
	for _, in := range set.Inputs {
		keepFirst(inputs, in.Form, in) // as Praat does
	}
	outputs := map[*tableau.Input]map[string]*tableau.Candidate{}
	frequencies := map[*tableau.Candidate]float64{}
	for n := o.count("the number of pairs"); n > 0 && o.err == nil; n-- {
		input, output, weight := o.quoted("an input"), o.quoted("an output"), o.number("a weight")
		if o.bareClass {
			o.skipLine() // the form's number and underlying form
		}
		if weight < 0 {
			o.failf("the weight %v is negative, and a frequency cannot be", weight)
		}
		if weight <= 0 {
			continue
		}
		in := find(inputs, input)
		if in == nil {
			o.failf("the tableaux have no input “%s”; check that the two files belong together", Text(input))
			break
		}
		if outputs[in] == nil {
			outputs[in] = indexOutputs(in)
		}
		if c := find(outputs[in], output); c != nil {
			frequencies[c] += weight
		} else {
			o.failf("the input “%s” has no candidate “%s”; add it to the tableaux, or correct it here", in.Form, Text(output))
		}
	}
	return frequencies, o.end()
}

func indexOutputs(in *tableau.Input) map[string]*tableau.Candidate {
	index := make(map[string]*tableau.Candidate, len(in.Candidates))
	for _, c := range in.Candidates {
		keepFirst(index, c.Form, c)
	}
	for _, c := range in.Candidates {
		if c.Overt != "" {
			keepFirst(index, c.Overt, c)
		}
	}
	return index
}

func keepFirst[T any](index map[string]*T, form styled.Text, item *T) {
	if key := form.String(); index[key] == nil {
		index[key] = item
	}
}

// find also tries the string as it stands, since tableaux from another format keep their trigraphs.
func find[T any](index map[string]*T, s string) *T {
	if item := index[Text(s).String()]; item != nil {
		return item
	}
	return index[string(assemble.Text(s))]
}
