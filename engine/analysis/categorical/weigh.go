package categorical

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var weigh = analysis.Define(analysis.Description{
	Name: "weigh", Title: "Find weights", Group: "Weights and learning", Reads: analysis.Tableaux,
	Theory: ot.HG, Manual: "ranking#weigh",
	Question: "Which Harmonic Grammar weights give the intended winners, and do constraints gang up?",
	Numbers:  []string{"consistent", "gangs"},
}, runWeigh)

// WeighResult is the JSON of weigh.
type WeighResult struct {
	Consistent bool      `json:"consistent"`
	Weights    []float64 `json:"weights"`
	// Rankable says that an OT ranking gives the winners too.
	Rankable      bool        `json:"rankable"`
	Gangs         []Gang      `json:"gangs"`
	Conflict      []Share     `json:"conflict"`
	ConflictFixed [][2]string `json:"conflict_fixed"`
	Ties          []Pair      `json:"ties"`
	Parses        []Parse     `json:"parses,omitempty"`
}

// Gang is a gang effect in JSON.
type Gang struct {
	Pair
	Members []string `json:"members"`
	Against string   `json:"against"`
}

// Share is a pair in JSON, with how often it counts in a proof that no weights exist.
type Share struct {
	Pair
	Times float64 `json:"times"`
}

func runWeigh(job *analysis.Job, _ struct{}) (*analysis.Result, error) {
	s, err := begin(job, needWinners)
	if err != nil {
		return nil, err
	}
	if s.data, err = ranking.ParseWith(job.Context, s.data, s.language().Grammar, weighting.NewProgram(make([]float64, s.data.Constraints()), s.data.Fixed)); err != nil {
		return nil, err
	}
	solution, err := weighting.Weigh(job.Context, s.data)
	if err != nil {
		return nil, err
	}
	consistent := solution.Conflict == nil
	rankable, err := ranking.Rankable(job.Context, s.data)
	if err != nil {
		return nil, err
	}
	tied, _ := ranking.Irregular(s.data)
	data := WeighResult{
		Consistent: consistent, Weights: append([]float64{}, solution.Weights...), Rankable: rankable,
		Gangs: each(solution.Gangs, func(g weighting.Gang) Gang {
			return Gang{s.plainPair(g.Pair), s.PlainNames(g.Members), s.PlainName(g.Against)}
		}),
		Conflict: []Share{}, ConflictFixed: [][2]string{}, Ties: each(tied, s.plainPair), Parses: s.plainParses(),
	}
	for _, part := range solution.Conflict {
		if part.Fixed != nil {
			data.ConflictFixed = append(data.ConflictFixed, s.plainDomination(*part.Fixed))
		} else {
			data.Conflict = append(data.Conflict, Share{s.plainPair(part.Pair), part.Times})
		}
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"consistent": oneIf(consistent)}}
	if consistent {
		lead := "These weights give " + s.theWinners()
		if !rankable {
			lead += ", which no ranking can"
			if s.data.Fixed != nil {
				lead += " while it keeps to those fixed in advance"
			}
		}
		result.Report.Add(s.success(lead))
		result.Report.Add(s.weightBlocks(solution, rankable)...)
		result.Grammars = []analysis.Found{{Name: "Harmonic Grammar", Grammar: s.weighted(solution.Weights)}}
		result.Numbers["gangs"] = float64(len(solution.Gangs))
	} else {
		result.Report.Add(s.imbalance(solution.Conflict)...)
	}
	result.Report.Add(s.caveats(consistent)...)
	return result, nil
}

// weighted returns a Harmonic Grammar with its heaviest constraints on the left.
func (s study) weighted(weights []float64) ot.Grammar {
	order := s.language().Ranking.Order()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	return ot.Grammar{Theory: ot.HG, Weights: weights, Ranking: ot.TotalRanking(order)}
}

func (s study) weightBlocks(solution *weighting.Solution, rankable bool) []report.Block {
	g := s.weighted(solution.Weights)
	weight := func(k int) styled.Text { return styled.Integer(int(g.Weights[k])) }
	blocks := []report.Block{report.Table{
		Caption: "Small whole weights under which each winner leads by at least 1; others may work too",
		Columns: []report.Column{{Head: "Constraint"}, {Head: "Weight", Numeric: true}},
		Rows:    each(g.Ranking.Order(), func(k int) []styled.Text { return []styled.Text{s.Name(k), weight(k)} }),
	}}
	if solution.Gangs == nil {
		return append(blocks, report.Paragraph("There are no gang effects: the heaviest constraint that tells a winner from a rival always prefers the winner."))
	}
	need := styled.Text("No ranking gives these winners, so some such effect is needed.")
	if rankable {
		need = "A ranking gives these winners too, so steeper weights would do without them."
	}
	blocks = append(blocks, report.Heading("Gang effects"),
		report.Paragraph("In these comparisons several violations together outweigh one that none of them outweighs alone. "+need))
	const mostGangs = 12
	for _, gang := range solution.Gangs[:min(len(solution.Gangs), mostGangs)] {
		caption := s.Names(gang.Members) + " gang up on " + s.Name(gang.Against)
		if len(gang.Members) == 1 {
			caption = "Repeated violations of " + s.Name(gang.Members[0]) + " outweigh " + s.Name(gang.Against)
		}
		blocks = append(blocks, s.miniTableau(caption, gang.Pair, g))
	}
	if len(solution.Gangs) > mostGangs {
		blocks = append(blocks, report.Note(styled.Sprintf("These are the first %d of %s.", mostGangs, styled.Count(len(solution.Gangs), "gang effect"))))
	}
	return blocks
}

// imbalance opens the report on data that no weights fit, with a sum that a reader can check.
func (s study) imbalance(conflict []weighting.Part) []report.Block {
	rows, totals := make([][]float64, len(conflict)), make([]float64, s.data.Constraints())
	pairs := 0
	for i, part := range conflict {
		rows[i] = make([]float64, len(totals))
		if part.Fixed != nil {
			rows[i][part.Fixed.Higher], rows[i][part.Fixed.Lower] = 1, -1
		} else {
			pairs++
			winner, loser := s.marks(part.Pair)
			floats.SubTo(rows[i], loser, winner)
		}
		floats.AddScaled(totals, part.Times, rows[i])
	}
	shown := s.constraints(func(k int) bool {
		return slices.ContainsFunc(rows, func(row []float64) bool { return row[k] != 0 })
	})
	proof := report.Table{
		Caption: "How many more violations the loser has than the winner",
		Columns: []report.Column{{Head: "Comparison"}, {Head: "Times", Numeric: true}},
	}
	for _, k := range shown {
		proof.Columns = append(proof.Columns, report.Column{Head: s.Name(k), Numeric: true})
	}
	addRow := func(label, times styled.Text, numbers []float64) {
		proof.Rows = append(proof.Rows, append([]styled.Text{label, times}, each(shown, func(k int) styled.Text { return styled.Number(numbers[k], 4) })...))
	}
	for i, part := range conflict {
		if part.Fixed != nil {
			addRow(s.domination(*part.Fixed)+", fixed in advance", styled.Number(part.Times, 4), rows[i])
		} else {
			addRow(s.pair(part.Pair), styled.Number(part.Times, 4), rows[i])
		}
	}
	addRow("Total", "", totals)

	cause := styled.Count(pairs, "winner–loser pair") + " make demands that contradict each other"
	if p := conflict[0].Pair; len(conflict) == 1 {
		cause = styled.Sprintf("for %s, no constraint prefers %s to %s", s.Input(p.Tableau), s.Output(p.Tableau, p.Winner), s.Output(p.Tableau, p.Loser))
	} else if pairs < len(conflict) {
		cause = styled.Count(pairs, "winner–loser pair") + " cannot be squared with the rankings fixed in advance"
	}
	if s.ambiguous() != nil {
		cause = "whichever hidden structures they have, they conflict"
	}
	return []report.Block{
		report.Lead("No weights give " + s.theWinners() + ": " + cause + "."),
		proof,
		report.Paragraph("Every row must have a weighted sum above 0, and then so must their total. But no number in the total is above 0, and no weight is negative. " +
			"Check these violations and winners, or add a constraint that prefers one of these winners to its loser."),
	}
}
