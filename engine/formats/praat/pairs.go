package praat

import (
	"cmp"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Pairs is what a PairDistribution says of a set.
type Pairs struct {
	// Frequencies has the weight of an overt form on its first parse.
	Frequencies map[*tableau.Candidate]float64
	// Parsed says that pairs name candidates with their structure, and Overt
	// that pairs name only what is heard of them. Both may hold, or neither.
	Parsed, Overt bool
}

// Pairs reads a PairDistribution.
func (o *Object) Pairs(set *tableau.Set) (Pairs, error) {
	inputs := map[string]*tableau.Input{}
	for _, in := range set.Inputs {
		keepFirst(inputs, in.Form, in) // as Praat does
	}
	outputs := map[*tableau.Input]map[string]*naming{}
	pairs := Pairs{Frequencies: map[*tableau.Candidate]float64{}}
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
		named := find(outputs[in], output)
		if named == nil {
			o.failf("the input “%s” has no candidate “%s”; add it to the tableaux, or correct it here", in.Form, Text(output))
			break
		}
		pairs.Frequencies[named.Candidate] += weight
		pairs.Parsed, pairs.Overt = pairs.Parsed || named.parsed, pairs.Overt || named.overt
	}
	return pairs, o.end()
}

// naming is a way to refer to a candidate: with structure that is not heard, or without it.
type naming struct {
	*tableau.Candidate
	parsed, overt bool
}

func indexOutputs(in *tableau.Input) map[string]*naming {
	index := make(map[string]*naming, len(in.Candidates))
	namings := make([]naming, 2*len(in.Candidates))
	for j, c := range in.Candidates {
		namings[j] = naming{c, c.Overt != "" && c.Overt != c.Form, c.Overt == c.Form}
		keepFirst(index, c.Form, &namings[j])
	}
	namings = namings[len(in.Candidates):]
	for j, c := range in.Candidates {
		if overt := OvertForm(c); overt != "" {
			namings[j] = naming{Candidate: c, overt: true}
			keepFirst(index, overt, &namings[j])
		}
	}
	return index
}

// OvertForm returns a candidate's overt form, or else the one that its form spells in Praat’s way.
func OvertForm(c *tableau.Candidate) styled.Text { return cmp.Or(c.Overt, overtPart(c.Form)) }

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
