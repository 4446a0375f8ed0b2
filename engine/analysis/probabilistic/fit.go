package probabilistic

import (
	"context"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// fit is a grammar's predictions, set against the observations.
type fit struct {
	study
	learning.Score
	grammar   ot.Grammar
	predicted [][]float64
	// Pooled is the match over groups of inputs that no grammar can tell apart, which are listed with their predictions.
	Pooled          float64
	groups          ot.Data
	groupsPredicted [][]float64
}

func (s study) assess(ctx context.Context, g ot.Grammar, trials int) (*fit, error) {
	predicted, err := learning.PredictAll(ctx, s.data, g, trials, s.Seed)
	if err != nil {
		return nil, err
	}
	groups, shared := learning.Group(s.data, predicted)
	return &fit{s, learning.NewScore(s.data, predicted), g, predicted, learning.NewScore(groups, shared).Match, groups, shared}, nil
}

// poolingMatters holds where alike inputs go different ways, as when each row of an experiment is an input of its own.
func (f *fit) poolingMatters() bool { return f.Pooled-f.Match >= 0.02 }

const poolingNote = "Some inputs are alike in all their violations but differ in their outputs. " +
	"No grammar with these constraints can tell them apart, so the pooled match counts them as one input."

// verdict completes a sentence about a grammar.
func (f *fit) verdict() styled.Text {
	if f.poolingMatters() {
		return "matches the overall pattern " + manner(f.Pooled) + " and single inputs " + manner(f.Match)
	}
	return "matches the data " + manner(f.Match)
}

func manner(match float64) styled.Text {
	adverb := styled.Text("poorly")
	switch {
	case match > 1-1e-12:
		adverb = "perfectly"
	case match >= 0.9995:
		return "almost perfectly (over 99.9%)"
	case match >= 0.995:
		adverb = "almost perfectly"
	case match >= 0.95:
		adverb = "closely"
	case match >= 0.8:
		adverb = "roughly"
	}
	return adverb + " (" + styled.Percent(match) + ")"
}

const matchNote = report.Note("The match is the share of the observations that the predicted frequencies account for. " +
	"A log likelihood is better the nearer it is to 0.")

// blocks sets the predictions against the observations, and predicts the inputs that have none.
func (f *fit) blocks() (blocks []report.Block, listing *analysis.Listing) {
	var observed, unobserved []int
	missed := make([]float64, len(f.data.Tableaux))
	for i, t := range f.data.Tableaux {
		if missed[i] = t.Total() * (1 - f.Matches[i]); t.Total() > 0 {
			observed = append(observed, i)
		} else if len(t.Candidates) > 0 {
			unobserved = append(unobserved, i)
		}
	}
	table, shown := f.table(observed)
	if shown < len(observed) {
		worst := slices.DeleteFunc(indices.Descending(missed), func(i int) bool { return f.data.Tableaux[i].Total() == 0 })
		table, shown = f.table(worst)
		table.Caption = styled.Sprintf("The %s of %s on which the most observations are missed", styled.Integer(shown), styled.Count(len(observed), "input"))
		listing = f.listing()
	}
	blocks = append(blocks, report.Heading("Observed and predicted"))
	if f.poolingMatters() {
		blocks = append(blocks, report.Paragraphf("%s It is %s.", poolingNote, styled.Percent(f.Pooled)))
	}
	blocks = append(blocks, scatter(f), table)
	if unobserved != nil {
		if table, shown = f.table(unobserved); shown < len(unobserved) {
			table.Caption = styled.Sprintf("The first %s of %s", styled.Integer(shown), styled.Count(len(unobserved), "input"))
			listing = f.listing()
		}
		blocks = append(blocks, report.Heading("Predictions for inputs without observations"), table)
	}
	return blocks, listing
}

// fewCandidates is the size of tableau up to which a table lists even the forms that neither occur nor are expected.
const fewCandidates = 6

// table has the forms of as many inputs as fit, which must all be observed or all unobserved.
func (f *fit) table(inputs []int) (table report.Table, shown int) {
	table.Columns = report.Heads(2, "Input", "Output", "Frequency", "Observed", "Predicted")
	if f.data.Tableaux[inputs[0]].Total() == 0 {
		table.Columns = slices.Delete(table.Columns, 2, 4)
	}
	for ; shown < len(inputs) && len(table.Rows) < mostRows; shown++ {
		table.Rows = append(table.Rows, f.rows(inputs[shown])...)
	}
	return table, shown
}

func (f *fit) rows(i int) (rows [][]styled.Text) {
	t := f.data.Tableaux[i]
	heard, p, total := t.Heard(), learning.Overtly(t, f.predicted[i]), t.Total()
	row := func(output styled.Text, count, predicted float64) {
		cells := []styled.Text{"", output, styled.Amount(count), probability(count / total), probability(predicted)}
		if rows == nil {
			cells[0] = f.Input(i)
		}
		if total == 0 {
			cells = slices.Delete(cells, 2, 4)
		}
		rows = append(rows, cells)
	}
	others, count, predicted := 0, 0.0, 0.0
	for j, c := range t.Candidates {
		switch {
		case c.Overt != j:
		case len(rows) < mostRows && (heard[j] > 0 || p[j] >= 0.005 || len(p) <= fewCandidates):
			row(f.heard(i, j), heard[j], p[j])
		default:
			others, count, predicted = others+1, count+heard[j], predicted+p[j]
		}
	}
	if others > 0 && (count > 0 || predicted >= 0.0005) {
		row(styled.Count(others, "other"), count, predicted)
	}
	return rows
}

// scatter plots each form's predicted probability against its observed one, with a series for each fit.
func scatter(fits ...*fit) report.Plot {
	plot := report.Plot{Caption: "Each point is an output, and those on the diagonal are predicted exactly", XLabel: "Observed", YLabel: "Predicted", Diagonal: true}
	pooling := slices.ContainsFunc(fits, (*fit).poolingMatters)
	if pooling {
		plot.Caption += "; alike inputs are pooled"
	}
	for _, f := range fits {
		data, predicted := f.data, f.predicted
		if pooling {
			data, predicted = f.groups, f.groupsPredicted
		}
		// Of points too close to tell apart, one is enough.
		const cells = 150
		var taken [cells + 1][cells + 1]bool
		series := report.Series{Name: f.title(), Kind: report.Points}
		for i, t := range data.Tableaux {
			total := t.Total()
			if total == 0 {
				continue
			}
			p := learning.Overtly(t, predicted[i])
			for j, count := range t.Heard() {
				x, y := count/total, p[j]
				if cell := &taken[int(x*cells)][int(y*cells)]; !*cell && t.Candidates[j].Overt == j {
					*cell, series.X, series.Y = true, append(series.X, x), append(series.Y, y)
				}
			}
		}
		plot.Series = append(plot.Series, series)
	}
	return plot
}

// listing has a row for each input, which opens as its tableau.
func (f *fit) listing() *analysis.Listing {
	return &analysis.Listing{
		Noun: "input", Len: len(f.data.Tableaux),
		Columns: report.Heads(3, "Input", "Commonest output", "Likeliest output", "Its probability", "Observations", "Match"),
		Row: func(i int) []styled.Text {
			t := f.data.Tableaux[i]
			row := []styled.Text{f.Input(i), "", "", "", styled.Amount(t.Total()), ""}
			if p := learning.Overtly(t, f.predicted[i]); len(p) > 0 {
				j := indices.Descending(p)[0]
				row[2], row[3] = f.heard(i, j), probability(p[j])
			}
			if t.Total() > 0 {
				row[1], row[5] = f.heard(i, indices.Descending(t.Heard())[0]), styled.Percent(f.Matches[i])
			}
			return row
		},
		Open: func(_ context.Context, i int) (*analysis.Result, error) { return f.open(i), nil },
	}
}

func (f *fit) open(i int) *analysis.Result {
	result := &analysis.Result{Grammars: found(f.grammar), Report: report.Report{Title: f.Input(i).String()}}
	lead := "Nothing was observed for " + f.Input(i) + "."
	if f.data.Tableaux[i].Total() > 0 {
		lead = "For " + f.Input(i) + ", the grammar accounts for " + styled.Percent(f.Matches[i]) + " of the observations."
	}
	table, _ := f.table([]int{i})
	result.Report.Add(report.Lead(lead), table)
	if len(f.predicted[i]) <= mostRows {
		set := f.Set.Edit(func(d *tableau.Draft) {
			d.Apply(f.Language, f.grammar)
			d.SortColumns(f.Language)
		})
		sample := func(ot.Tableau, ot.Grammar) []float64 { return f.predicted[i] }
		result.Report.Add(tableaux.Build(set, i, tableaux.Options{Language: f.Language, Sample: sample}))
	}
	return result
}

func found(g ot.Grammar) []analysis.Found {
	return []analysis.Found{{Name: g.Theory.Title(), Grammar: g}}
}

// Form is an output of an input, in JSON.
type Form struct {
	Input  string `json:"input"`
	Output string `json:"output"`
}

// impossible lists the observed forms that have probability 0.
func (f *fit) impossible() []Form {
	forms := make([]Form, len(f.Impossible))
	for n, form := range f.Impossible {
		forms[n] = Form{f.Set.Inputs[form.Tableau].Form.String(), f.overt(form.Tableau, form.Overt).String()}
	}
	return forms
}
