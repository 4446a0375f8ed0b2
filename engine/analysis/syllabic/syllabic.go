// Package syllabic has the analyses of the syllable network, its learning and its
// genome, and of the infant experiment, with the documents that they read.
package syllabic

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// All lists the analyses.
var All = []*analysis.Analysis{syllabify, learnStrengths, grow, knockOut, listen}

const (
	group  = "Harmony networks"
	manual = "syllables"
	// strictBase makes each constraint stronger than all those below it together.
	strictBase = 2
)

// ranked is the setting of every analysis that is given its ranking.
type ranked struct {
	Ranking []string `name:"ranking" label:"Ranking" order:"" default:"Parse,Fill-V,Fill-C,Onset,NoCoda" choices:"Parse|Fill-V|Fill-C|Onset|NoCoda" help:"Strongest first. Parse: delete nothing. Fill-V and Fill-C: insert no vowel, no consonant. Onset: begin syllables with a consonant. NoCoda: end them with a vowel."`
}

func (s ranked) ranking() (r syllables.Ranking) {
	for place, name := range s.Ranking {
		r[place], _ = named(name, syllables.Constraints)
	}
	return r
}

func name(c syllables.Constraint) styled.Text { return styled.Name(styled.Text(c.String())) }

func hierarchy(r syllables.Ranking) styled.Text {
	var names []styled.Text
	for _, c := range r {
		names = append(names, name(c))
	}
	return styled.Join(names, " ≫ ")
}

func underlying(input syllables.Input) styled.Text { return styled.Input(styled.Text(input)) }

func spelled(c syllables.Candidate) styled.Text {
	if c.Output == "" {
		return "∅"
	}
	return styled.Text(c.Output)
}

func surface(c syllables.Candidate) styled.Text {
	if c.IllFormed {
		return styled.Output(spelled(c)) + " (ill-formed)"
	}
	return styled.Output(spelled(c))
}

const notation = report.Note("Dots part syllables, small letters are inserted segments, and ∅ is silence. In an ill-formed output, _ is an empty position and ? one with several segments; its links may also cross, double or lead nowhere.")

// contest is a row of a tableau that no document holds.
type contest struct {
	form  styled.Text
	marks []int
}

// tableauOf evaluates some rows under a total ranking of the named constraints.
func tableauOf(input styled.Text, constraints []string, order []int, rows []contest) report.Tableau {
	set := &tableau.Set{Languages: []tableau.Language{{Grammar: ot.Grammar{Theory: ot.OT, Ranking: ot.TotalRanking(order)}}}, Inputs: []*tableau.Input{{Weight: 1}}}
	for _, constraint := range constraints {
		set.Constraints = append(set.Constraints, tableau.Constraint{Name: styled.Text(constraint)})
	}
	for _, row := range rows {
		c := &tableau.Candidate{Form: row.form}
		for _, marks := range row.marks {
			c.Marks = append(c.Marks, float64(marks))
		}
		set.Inputs[0].Candidates = append(set.Inputs[0].Candidates, c)
	}
	t := tableaux.Build(set, 0, tableaux.Options{})
	t.Input = input
	return t
}

// symbolic is the tableau of an input's best few candidates. It has the network's own, if that is well-formed.
func symbolic(input syllables.Input, theory syllables.Theory, r syllables.Ranking, own syllables.Candidate) report.Tableau {
	const most = 4
	shown := slices.Clone(theory)
	slices.SortStableFunc(shown, func(a, b syllables.Candidate) int { return r.Compare(a.Violations, b.Violations) })
	if shown = shown[:min(len(shown), most)]; !own.IllFormed && !slices.Contains(shown, own) {
		shown = append(shown[:min(len(shown), most-1)], own)
	}
	var rows []contest
	for _, c := range shown {
		rows = append(rows, contest{spelled(c), c.Violations[:]})
	}
	order := make([]int, len(r))
	for place, c := range r {
		order[place] = int(c)
	}
	return tableauOf(underlying(input), names(syllables.Rankable), order, rows)
}
