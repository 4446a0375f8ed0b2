package formats

import (
	"iter"
	"strings"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// finish makes the decisions that depend on the whole table.
func (g *grid) finish(rewards bool) {
	r := g.reading
	chooseWinners(r.Set.Inputs, 0, g.at.winner < 0)
	if r.Penalties = g.negative && !g.positive && !rewards; r.Penalties {
		for c := range candidates(r.Set) {
			for k := range c.Marks {
				c.Marks[k] = 0 - c.Marks[k]
			}
		}
		r.notef("All marks are negative, so they were read as penalties: −2 is two violations.")
	} else if g.negative {
		r.notef("Negative marks are rewards.")
	}
	g.dropLetters()
	g.noteLoneCandidates()
	if g.missing {
		r.notef("“%s” was read as 0, as maxent.ot does.", missing)
	}
	if g.entities {
		r.notef("HTML entities such as &aacute; were read as the letters that they stand for.")
	}
	if g.at.input < 0 {
		r.notef("The top left cell was read as the input, as in a printed tableau.")
	}
	if g.at.overt >= 0 {
		r.notef("Candidates with one overt form share its frequency.")
	}
	if g.at.weight >= 0 {
		r.notef("The column “%s” gives each input a weight, which multiplies its frequencies.", g.heading(g.at.weight))
	}
	if g.weights >= 0 {
		g.readWeights()
	}
}

// dropLetters takes off the a., b., c. of a printed tableau, if they run through every tableau in order.
func (g *grid) dropLetters() {
	set := g.reading.Set
	for _, in := range set.Inputs {
		for j, c := range in.Candidates {
			if !strings.HasPrefix(string(c.Form), string(rune('a'+j))+". ") {
				return
			}
		}
	}
	if set.Size() > len(set.Inputs) {
		for c := range candidates(set) {
			c.Form = styled.Text(strings.TrimSpace(string(c.Form[len("a. "):])))
		}
		g.reading.notef("The letters a., b. before the candidates were left out.")
	}
}

// noteLoneCandidates points to what a misspelt input makes: a tableau split in two.
func (g *grid) noteLoneCandidates() {
	var lone []string
	for _, in := range g.reading.Set.Inputs {
		if len(in.Candidates) == 1 {
			lone = append(lone, in.Form.String())
		}
	}
	if lone != nil {
		g.reading.notef("There is only one candidate for %s.", quotedList(lone, "and"))
	}
}

func (g *grid) readWeights() {
	weights := make([]float64, len(g.at.constraints))
	for k, column := range g.at.constraints {
		var err error
		if weights[k], err = numberAt(g.sheet, g.weights, column, tableau.ParseNumber); err != nil {
			g.reading.notef("Row %d was left out, since it does not give every constraint a weight.", g.weights+1)
			return
		}
	}
	g.reading.Set.Languages[0].Weights = weights
	g.reading.notef("Row %d gives the constraints’ weights.", g.weights+1)
}

func candidates(set *tableau.Set) iter.Seq[*tableau.Candidate] {
	return func(yield func(*tableau.Candidate) bool) {
		for _, in := range set.Inputs {
			for _, c := range in.Candidates {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// chooseWinners marks the most frequent candidates of each input that has no
// winner yet, if byFrequency, and with them the other parses of their overt
// forms. Frequencies that are all 0 or 1 only mark winners, and are cleared.
// Every candidate must have an entry for the language, and be the caller's to change.
func chooseWinners(inputs []*tableau.Input, language int, byFrequency bool) {
	counted := false
	for _, in := range inputs {
		most, pointed := 0.0, false
		for _, c := range in.Candidates {
			a := c.Attested[language]
			most, pointed = max(most, a.Frequency), pointed || a.Winner
			counted = counted || a.Frequency != 0 && a.Frequency != 1
		}
		if byFrequency && most > 0 && (!pointed || most == 1) {
			markFrequency(in, language, most)
		}
	}
	if !byFrequency || counted {
		return
	}
	for _, in := range inputs {
		for _, c := range in.Candidates {
			c.Attested[language].Frequency = 0
		}
	}
}

func markFrequency(in *tableau.Input, language int, frequency float64) {
	for j, heard := range heardFrequencies(in, func(c *tableau.Candidate) float64 { return c.Attested[language].Frequency }) {
		if heard == frequency {
			in.Candidates[j].Attested[language].Winner = true
		}
	}
}

// heardFrequencies yields each candidate's position with its frequency, summed over the parses of its overt form.
func heardFrequencies(in *tableau.Input, own func(*tableau.Candidate) float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		var heard map[styled.Text]float64
		for _, c := range in.Candidates {
			if c.Overt != "" {
				if heard == nil {
					heard = map[styled.Text]float64{}
				}
				heard[c.Overt] += own(c)
			}
		}
		for j, c := range in.Candidates {
			frequency := own(c)
			if c.Overt != "" {
				frequency = heard[c.Overt]
			}
			if !yield(j, frequency) {
				return
			}
		}
	}
}

// noteRepeats says which inputs and constraints occur twice.
func noteRepeats(r *Reading) {
	if twice := repeats(r.Set.Inputs, func(in *tableau.Input) styled.Text { return in.Form }); len(twice) == 1 {
		r.notef("The input “%s” occurs again further down, as a tableau of its own.", twice[0])
	} else if twice != nil {
		r.notef("%s, such as “%s”, occur again further down. Each occurrence is a tableau of its own.", styled.Count(len(twice), "input"), twice[0])
	}
	if twice := repeats(r.Set.Constraints, func(c tableau.Constraint) styled.Text { return c.Name }); twice != nil {
		r.notef("Several constraints have the same name: %s.", quotedList(twice, "and"))
	}
}

func repeats[T any](items []T, name func(T) styled.Text) (twice []string) {
	seen := make(map[styled.Text]uint8, len(items))
	for _, item := range items {
		if n := seen[name(item)]; n < 2 {
			if seen[name(item)] = n + 1; n == 1 {
				twice = append(twice, name(item).String())
			}
		}
	}
	return twice
}
