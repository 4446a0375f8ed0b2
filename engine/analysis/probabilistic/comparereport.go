package probabilistic

import (
	"cmp"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// slight is a difference too small to mention, in a probability or in the log likelihood of one observation.
const slight = 0.005

func (f *fit) title() styled.Text { return styled.Text(f.grammar.Theory.Title()) }

// verdict goes by likelihood. The match would favour a grammar that ignores rare forms wherever inputs are seen only once.
func (c comparison) verdict(fits []*fit) report.Lead {
	byLikelihood := func(a, b *fit) int { return cmp.Compare(a.Floored, b.Floored) }
	best, margin := slices.MaxFunc(fits, byLikelihood), slight*c.data.Total()
	var leaders []styled.Text
	for _, f := range fits {
		if best.Floored-f.Floored < margin {
			leaders = append(leaders, f.title())
		}
	}
	switch len(leaders) {
	case len(fits):
		return report.Lead("These data do not choose between the theories, and the best " + best.verdict() + ".")
	case 1:
		return report.Lead(leaders[0] + " fits best, making the observations the most probable, and " + best.verdict() + ".")
	}
	return report.Lead(styled.Sprintf("%s fit about equally well, and better than the rest; %s %s.",
		styled.List(leaders, "and", len(leaders)), best.title(), best.verdict()))
}

func (c comparison) summary(fits []*fit) []report.Block {
	pooling := slices.ContainsFunc(fits, (*fit).poolingMatters)
	table := report.Table{Columns: report.Heads(1, "Theory", "Match", "Pooled match", "Commonest output right", "Forms ruled out", "Log likelihood", "With a floor")}
	plot := report.Plot{YLabel: "Match (%)", Series: []report.Series{{Name: "Input by input", Kind: report.Bars}, {Name: "Pooled", Kind: report.Bars}}}
	for i, f := range fits {
		row := []styled.Text{
			f.title() + " (" + c.entries[f.grammar.Theory].method + ")", styled.Percent(f.Match), styled.Percent(f.Pooled), styled.Integer(f.Right) + " of " + styled.Integer(f.Inputs),
			styled.Integer(len(f.Impossible)), styled.Fixed(f.LogLikelihood, 1), styled.Fixed(f.Floored, 1),
		}
		if !pooling {
			row = slices.Delete(row, 2, 3)
		}
		table.Rows, plot.Categories = append(table.Rows, row), append(plot.Categories, f.title())
		for n, match := range []float64{f.Match, f.Pooled} {
			bars := &plot.Series[n]
			bars.Add(float64(i), 100*match)
		}
	}
	note := styled.Sprintf("A grammar that rules out an attested form has a log likelihood of −∞; the one with a floor counts every probability as at least %s, and decides which fits best. "+
		"A grammar that was learned, or is only the best found, may fall short of what its theory can do.", styled.Number(learning.Floor, 9))
	if pooling {
		note += " " + poolingNote
	} else {
		table.Columns, plot.Series = slices.Delete(table.Columns, 2, 3), plot.Series[:1]
	}
	return []report.Block{table, report.Note(note), plot}
}

// worst lists the inputs on which the theories miss the most observations in all.
func (c comparison) worst(fits []*fit) []int {
	const most = 10
	missed := make([]float64, len(c.data.Tableaux))
	for i, t := range c.data.Tableaux {
		if slices.ContainsFunc(fits, func(f *fit) bool { return f.Matches[i] < 1-slight }) {
			for _, f := range fits {
				missed[i] += t.Total() * (1 - f.Matches[i])
			}
		}
	}
	return slices.DeleteFunc(indices.Descending(missed)[:min(most, len(missed))], func(i int) bool { return missed[i] == 0 })
}

// misses shows what each theory makes of the worst-fitted inputs.
func (c comparison) misses(fits []*fit, worst []int) []report.Block {
	if len(worst) == 0 {
		return nil
	}
	table := report.Table{Caption: "Observed proportions beside each theory’s probabilities", Columns: report.Heads(2, "Input", "Output", "Observed")}
	for _, f := range fits {
		table.Columns = append(table.Columns, report.Heads(0, f.title())...)
	}
	for _, i := range worst {
		t := c.data.Tableaux[i]
		columns, greatest := [][]float64{t.Heard()}, make([]float64, len(t.Candidates))
		for j := range greatest {
			columns[0][j] /= t.Total()
		}
		for _, f := range fits {
			columns = append(columns, learning.Overtly(t, f.predicted[i]))
		}
		for _, column := range columns {
			for j, p := range column {
				greatest[j] = max(greatest[j], p)
			}
		}
		input := c.Input(i)
		for _, j := range slices.Sorted(slices.Values(indices.Descending(greatest)[:min(fewCandidates, len(greatest))])) {
			if greatest[j] >= slight {
				row := []styled.Text{input, c.heard(i, j)}
				for _, column := range columns {
					row = append(row, probability(column[j]))
				}
				table.Rows, input = append(table.Rows, row), ""
			}
		}
	}
	probabilistic := slices.DeleteFunc(slices.Clone(fits), func(f *fit) bool { return !f.grammar.Theory.Probabilistic() })
	return []report.Block{report.Heading("The worst-fitted inputs"), table, scatter(probabilistic...)}
}

func (c comparison) grammars(fits []*fit) []report.Block {
	table := report.Table{Caption: "Ranks from the top in OT, ranking values in Stochastic OT, and weights in the rest", Columns: report.Heads(1, "Constraint")}
	order := indices.Descending(cmp.Or(c.entries[ot.MaxEnt].fit, c.entries[ot.NoisyHG].fit).strengths())
	for _, k := range order {
		table.Rows = append(table.Rows, []styled.Text{c.Name(k)})
	}
	for _, f := range fits {
		table.Columns = append(table.Columns, report.Heads(0, f.title())...)
		ranks := f.grammar.Ranking.Levels()
		for row, k := range order {
			var cell styled.Text
			switch f.grammar.Theory {
			case ot.OT:
				cell = styled.Integer(ranks[k] + 1)
			case ot.HG:
				cell = styled.Number(f.strengths()[k], 2)
			default:
				cell = styled.Fixed(f.strengths()[k], 2)
			}
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return []report.Block{report.Heading("The grammars"), table}
}
