package categorical

import (
	"context"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// fact is a column of the listing that is not an input.
type fact struct {
	report.Column
	cell func(language int) styled.Text
}

func (v survey) factColumns() []fact {
	facts := []fact{{report.Column{Head: "No.", Numeric: true}, func(l int) styled.Text { return styled.Integer(l + 1) }}}
	if v.attested() > 0 {
		facts = append(facts, fact{report.Column{Head: "Attested"}, func(l int) styled.Text {
			if v.Attested(l) {
				return "attested"
			}
			return ""
		}})
	}
	if v.theory == ot.HG {
		facts = append(facts, fact{report.Column{Head: "Theories"}, func(l int) styled.Text {
			if v.OnlyHG(l) {
				return "HG only"
			}
			return "OT and HG"
		}})
	}
	if v.HasShares {
		facts = append(facts, fact{report.Column{Head: "Rankings", Numeric: true}, func(l int) styled.Text { return percent(v.Share(l)) }})
	}
	return facts
}

// percent keeps two significant figures of a small share.
func percent(share float64) styled.Text {
	decimals := 1
	for x := 100 * share; x < 1 && decimals < 8; x *= 10 {
		decimals++
	}
	if share < 1e-10 {
		return "<0.00000001%"
	}
	return styled.Fixed(100*share, decimals) + "%"
}

// mostInputs bounds the columns of the listing. An opened language has a winner for every input.
const mostInputs = 500

func (v survey) listing() *analysis.Listing {
	var varying, constant []int
	for i := range v.data.Tableaux {
		if v.Varies(i) {
			varying = append(varying, i)
		} else {
			constant = append(constant, i)
		}
	}
	facts, inputs := v.factColumns(), append(varying, constant...)
	inputs = inputs[:min(len(inputs), mostInputs)]
	return &analysis.Listing{
		Noun:    "language",
		Columns: append(each(facts, func(f fact) report.Column { return f.Column }), columns(each(inputs, v.Input)...)...),
		Len:     v.Len(),
		Row: func(l int) []styled.Text {
			return append(each(facts, func(f fact) styled.Text { return f.cell(l) }), each(inputs, func(i int) styled.Text { return v.winnerText(l, i) })...)
		},
		Open: v.open,
	}
}

// winners returns a language's winner for a tableau, and those that tie with it.
func (v survey) winners(l, i int) []int {
	var tied []int
	if first := v.Winner(l, i); first >= 0 {
		candidates := v.data.Tableaux[i].Candidates
		for j := first; j < len(candidates); j++ {
			if slices.Equal(candidates[j].Marks, candidates[first].Marks) {
				tied = append(tied, j)
			}
		}
	}
	return tied
}

func (v survey) winnerText(l, i int) styled.Text {
	return styled.List(each(v.winners(l, i), func(j int) styled.Text { return v.Output(i, j) }), "or", 2)
}

// open analyses a language as if it were the attested one.
func (v survey) open(ctx context.Context, l int) (result *analysis.Result, err error) {
	defer analysis.Recover(&err)
	s := study{&analysis.Job{Context: ctx, Set: v.Set, Language: v.Language}, v.data}
	name := "Language " + styled.Integer(l+1)
	found := analysis.Found{Name: "Typology language " + styled.Integer(l+1).String(), Winners: make([][]int, len(v.data.Tableaux))}
	s.data.Tableaux = make([]ot.Tableau, len(v.data.Tableaux))
	var inputs []int
	for i, t := range v.data.Tableaux {
		t.Candidates, found.Winners[i] = slices.Clone(t.Candidates), v.winners(l, i)
		for j := range t.Candidates {
			t.Candidates[j].Winner, t.Candidates[j].Frequency = slices.Contains(found.Winners[i], j), 0
		}
		s.data.Tableaux[i], inputs = t, append(inputs, i)
	}

	result = &analysis.Result{Report: report.Report{Title: name.String()}}
	r := &result.Report
	switch {
	case v.OnlyHG(l):
		r.Add(report.Lead(name + " needs weights: no ranking gives its winners."))
	case v.theory == ot.HG:
		r.Add(report.Lead(name + " comes from the weights below, and from a ranking too."))
	case v.HasShares:
		r.Add(report.Lead(name + " comes from " + percent(v.Share(l)) + " of all rankings" + v.allowed() + "."))
	default:
		r.Add(report.Lead(name + " comes from the ranking below."))
	}
	if v.theory == ot.HG {
		solution, err := weighting.Weigh(ctx, s.data)
		if err != nil {
			return nil, err
		}
		if solution.Conflict != nil {
			return nil, weighting.ErrPrecision
		}
		found.Grammar = s.weighted(solution.Weights)
		r.Add(s.weightBlocks(solution, !v.OnlyHG(l))...)
	}
	if !v.OnlyHG(l) {
		g, err := ranking.Diagnose(ctx, s.data)
		if err != nil {
			return nil, err
		}
		required, err := s.requirements(g)
		if err != nil {
			return nil, err
		}
		found.Grammar.Theory, found.Grammar.Ranking = v.theory, g.Strata
		r.Add(s.strataTable("A ranking; any order within a stratum works", g.Strata))
		r.Add(required...)
	}
	r.Add(table("Its winners", columns("Input", "Winner"), inputs, func(i int) []styled.Text { return []styled.Text{v.Input(i), v.winnerText(l, i)} }))
	result.Grammars = []analysis.Found{found}
	return result, nil
}
