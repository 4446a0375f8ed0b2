package formats

import (
	"math"
	"slices"

	"harmonium/engine/formats/praat"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

func (e *export) anyConstraint(f func(tableau.Constraint) bool) bool {
	return slices.ContainsFunc(e.Constraints, f)
}

func (e *export) anyInput(f func(*tableau.Input) bool) bool { return slices.ContainsFunc(e.Inputs, f) }

func (e *export) anyCandidate(f func(*tableau.Candidate) bool) bool {
	return e.anyInput(func(in *tableau.Input) bool { return slices.ContainsFunc(in.Candidates, f) })
}

func (e *export) anyMarks(f func(float64) bool) bool {
	return e.anyCandidate(func(c *tableau.Candidate) bool { return slices.ContainsFunc(c.Marks, f) })
}

func (e *export) hasInputWeights() bool {
	return e.anyInput(func(in *tableau.Input) bool { return in.Weight != 1 })
}

func (e *export) loseIf(lost bool, sentence string) {
	if lost {
		e.losses = append(e.losses, sentence)
	}
}

func (e *export) loseLanguages() {
	if len(e.Languages) > 1 {
		e.losef("Only the language “%s” is written; export the others one by one.", e.Languages[e.language].Name)
	}
	e.loseIf(e.anyCandidate(func(c *tableau.Candidate) bool { return len(c.Shown) > 0 }), "Text shown in violation cells is left out; the numbers stay.")
}

func (e *export) loseAbbreviations() {
	e.loseIf(e.anyConstraint(func(c tableau.Constraint) bool { return c.Short != "" && c.Short != c.Name }), "The constraints’ abbreviations are left out.")
}

// hasStyles reports whether any form or name has a style other than those kept.
func (e *export) hasStyles(kept styled.Style) bool {
	lost := func(text styled.Text) bool { return !text.Without(kept).IsPlain() }
	return e.anyConstraint(func(c tableau.Constraint) bool { return lost(c.Name) }) ||
		e.anyInput(func(in *tableau.Input) bool { return lost(in.Form) }) ||
		e.anyCandidate(func(c *tableau.Candidate) bool { return lost(c.Form) || lost(c.Overt) })
}

// loseSign warns of the reading of negative marks as penalties.
func (e *export) loseSign() {
	e.loseIf(e.anyMarks(func(x float64) bool { return x < 0 }) && !e.anyMarks(func(x float64) bool { return x > 0 }),
		"All marks are rewards. When you open the file again, choose to keep negative marks as rewards.")
}

// loseHeadings warns of constraints that would pass for other columns, in a table that names those.
func (e *export) loseHeadings() {
	e.loseIf(e.anyConstraint(func(c tableau.Constraint) bool {
		role, _ := roleNamed(c.Name.String())
		return role != "" && role != Input && role != Candidate && role != Frequency
	}), "A constraint has a name like that of another kind of column. When you open the file again, check the columns’ roles.")
}

// loseInText lists what none of the other tools' formats holds.
func (e *export) loseInText() {
	e.loseIf(e.anyInput(func(in *tableau.Input) bool { return in.Gloss != "" || in.Note != "" }), "Glosses and notes are left out.")
	e.loseIf(e.anyConstraint(func(c tableau.Constraint) bool { return c.Definition != "" }), "The constraints’ definitions are left out.")
	e.loseIf(e.anyConstraint(func(c tableau.Constraint) bool { return c.Faithfulness != tableau.GuessFaithfulness(c.Name.String()) }),
		"Which constraints are faithfulness constraints is left out, and will be guessed from their names.")
	e.loseIf(e.hasInputWeights(), "The inputs’ weights are multiplied into their frequencies.")
	e.loseIf(!e.frequenciesShowWinners(), "Some intended winners are not the most frequent candidates. Only the frequencies are written.")
}

// frequenciesShowWinners reports whether the winners are those that a reader would take from the frequencies.
func (e *export) frequenciesShowWinners() bool {
	return !e.anyInput(func(in *tableau.Input) bool {
		if !in.HasCounts(e.language) {
			return false
		}
		most := 0.0
		heard := heardFrequencies(in, func(c *tableau.Candidate) float64 { return c.In(e.language).Frequency })
		for _, frequency := range heard {
			most = max(most, frequency)
		}
		for j, frequency := range heard {
			if in.Candidates[j].In(e.language).Winner != (frequency == most) {
				return true
			}
		}
		return false
	})
}

// grammarChanges says which parts of the language's grammar differ from a new one's.
func (e *export) grammarChanges() (ranking, weights, values bool) {
	own, fresh := e.Languages[e.language], tableau.NewLanguage("", len(e.Constraints))
	return !slices.EqualFunc(own.Ranking, fresh.Ranking, slices.Equal), !slices.Equal(own.Weights, fresh.Weights), !slices.Equal(own.Values, fresh.Values)
}

func (e *export) loseInTable() {
	ranking, weights, values := e.grammarChanges()
	e.loseIf(ranking, "The ranking is left out: the columns are in the order in which the constraints are stored.")
	e.loseIf(weights || values || e.Languages[e.language].Theory != ot.OT, "The theory, weights and ranking values are left out.")
	e.loseIf(e.HasOvertForms(), "Overt forms are left out, and the frequency of each goes to its first parse.")
	e.loseIf(e.hasStyles(0), "Styles such as subscripts and small capitals are left out.")
	e.loseSign()
	e.loseInText()
}

func (e *export) loseInPraat() {
	g := e.Languages[e.language].Grammar
	ranking, weights, values := e.grammarChanges()
	written := praat.RankingValues(g)
	e.loseIf(ranking && !slices.Equal(ot.RankingByValue(written).Levels(), g.Ranking.Levels()) ||
		weights && !slices.Equal(written, g.Weights) || values && !slices.Equal(written, g.Values),
		"Praat keeps one number for each constraint, so only the grammar of the present theory is written.")
	e.loseIf(g.Theory == ot.OT && len(g.Ranking) < len(written), "Unranked constraints get equal ranking values, and Praat pools their violations.")
	e.loseIf(g.Theory.Noisy(), "The noise is left out; Praat asks for it at each evaluation.")
	e.loseIf(e.anyMarks(func(x float64) bool { return x != math.Trunc(x) }), "Fractional violations are rounded to whole numbers, which may change the winners.")
	e.loseIf(e.HasOvertForms(), "Overt forms are written into the candidates, and the pair distribution lists them. In Praat, learn from them as partial outputs.")
	e.loseIf(e.hasStyles(styled.SmallCaps), "Styles other than small capitals are left out.")
	e.loseAbbreviations()
	e.loseInText()
}
