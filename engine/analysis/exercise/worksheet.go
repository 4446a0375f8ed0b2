package exercise

import (
	"context"
	"slices"
	"strings"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// Instructions says what a student is to do.
func Instructions(set *tableau.Set, hidden project.Hidden) string {
	var tasks []styled.Text
	if hidden.Marks {
		tasks = append(tasks, "fill in the violations")
	}
	if hidden.Winners {
		tasks = append(tasks, "choose each input’s winner")
	}
	if hidden.Ranking && set.Languages[0].Theory.Weighted() {
		tasks = append(tasks, "find weights that give the winners")
	} else if hidden.Ranking {
		tasks = append(tasks, "find a ranking that gives the winners")
	}
	if text := styled.List(tasks, "and", 3).String(); text != "" {
		return strings.ToUpper(text[:1]) + text[1:] + "."
	}
	return ""
}

// Data returns the glossed forms of an exercise. It has the spoken ones unless the ranking is there to find them by.
func Data(key *tableau.Set, hidden project.Hidden) report.Table {
	spoken := !hidden.Winners || hidden.Ranking
	t := report.Table{Columns: []report.Column{{Head: "Input"}, {Head: "Spoken"}, {Head: "Gloss"}}}
	for _, in := range key.Inputs {
		var heard []styled.Text
		for _, c := range in.Candidates {
			if c.In(0).Winner && c.Overt != "" {
				heard = append(heard, styled.Output(c.Overt))
			} else if c.In(0).Winner {
				heard = append(heard, styled.Output(c.Form))
			}
		}
		row := []styled.Text{styled.Input(in.Form), styled.Join(heard, " ~ "), ""}
		if in.Gloss != "" {
			row[2] = styled.Literal("‘" + in.Gloss + "’")
		}
		t.Rows = append(t.Rows, row)
	}
	for _, column := range []int{2, 1} {
		if column == 1 && !spoken || !slices.ContainsFunc(t.Rows, func(row []styled.Text) bool { return row[column] != "" }) {
			t.Columns = slices.Delete(t.Columns, column, column+1)
			for i, row := range t.Rows {
				t.Rows[i] = slices.Delete(row, column, column+1)
			}
		}
	}
	return t
}

// Worksheet returns the project's exercises for paper: blank, or with their answers.
func Worksheet(ctx context.Context, p *project.Project, answers bool) report.Report {
	r := report.Report{Title: strings.TrimPrefix(p.Title+": worksheet", ": ")}
	if answers {
		r.Title = strings.TrimPrefix(p.Title+": key", ": ")
	} else {
		r.Add(report.Paragraph("Name: " + blankLine))
	}
	for _, e := range p.Exercises {
		work, _ := p.FindTableaux(e.Work)
		key, _ := p.FindTableaux(e.Key)
		data := Data(key.Set, e.Hidden)
		data.Caption = "Data"
		r.Add(report.Chapter(styled.Literal(work.Name)), report.Paragraph(styled.Literal(strings.TrimSpace(e.Task+" "+Instructions(key.Set, e.Hidden)))), data)
		r.Add(tableaux.Definitions(key.Set)...)
		if answers {
			r.Add(filled(ctx, key.Set, e.Hidden)...)
		} else {
			r.Add(blank(key.Set, e.Hidden)...)
		}
	}
	return r
}

var blankLine = styled.Text(strings.Repeat("_", 56))

func blank(key *tableau.Set, hidden project.Hidden) (blocks []report.Block) {
	set, options := Start(key, hidden), tableaux.Options{Bare: true}
	if g := set.Languages[0].Grammar; hidden.Ranking {
		g.Ranking, options.Grammar = ot.Ranking{g.Ranking.Order()}, &g
	}
	for i := range set.Inputs {
		t := tableaux.Build(set, i, options)
		for k, column := range t.Columns {
			if hidden.Ranking && column.Weight != "" {
				t.Columns[k].Weight = "____"
			}
		}
		t.Rows = append(t.Rows, report.TableauRow{Label: tableaux.Label(len(t.Rows)), Cells: make([]report.TableauCell, len(t.Columns))})
		blocks = append(blocks, t)
	}
	if hidden.Ranking && !set.Languages[0].Theory.Weighted() {
		blocks = append(blocks, report.Paragraph("Ranking: "+blankLine))
	}
	return blocks
}

func filled(ctx context.Context, key *tableau.Set, hidden project.Hidden) (blocks []report.Block) {
	set := solved(key, hidden)
	g := set.Languages[0].Grammar
	if hidden.Ranking && g.Theory.Weighted() {
		if found, err := weighting.Weigh(ctx, set.Data(0)); err == nil && found.Weights != nil {
			g.Weights = found.Weights
		}
	}
	for i := range set.Inputs {
		blocks = append(blocks, tableaux.Build(set, i, tableaux.Options{Grammar: &g}))
	}
	if hidden.Ranking && g.Theory == ot.OT {
		if found, err := ranking.Diagnose(ctx, set.Data(0)); err == nil && found.Consistent && len(found.Hasse) > 0 {
			diagram := tableaux.Hasse(set, found.Hasse)
			diagram.Caption = "What every right ranking has"
			blocks = append(blocks, diagram)
		}
	}
	if hidden.Ranking {
		blocks = append(blocks, report.Note("Any "+Parameters(set)+" with the same winners would do."))
	}
	return blocks
}
