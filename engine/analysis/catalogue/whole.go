package catalogue

import (
	"cmp"
	"context"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// Outcome is how a saved analysis came out: with a result, or with an error.
type Outcome struct {
	Saved  project.Analysis
	Result *analysis.Result
	Err    error
}

// Title returns the analysis's name in the project, or else its name in the menu.
func (o Outcome) Title() string {
	if a, ok := Find(o.Saved.Name); ok {
		return cmp.Or(o.Saved.Title, a.Title)
	}
	return cmp.Or(o.Saved.Title, o.Saved.Name)
}

// RunAll runs a project's saved analyses in order. One that fails does not stop
// the rest; only the context does.
func RunAll(ctx context.Context, p *project.Project, control *analysis.Control) ([]Outcome, error) {
	outcomes := make([]Outcome, len(p.Analyses))
	for i, saved := range p.Analyses {
		result, err := Run(ctx, p, saved, control)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		outcomes[i] = Outcome{saved, result, err}
	}
	return outcomes, nil
}

// These bound each language's tableaux, and each other table, in a project's report.
const (
	reportedCandidates = 300
	reportedRows       = 20
)

// Report returns a whole project as one report: its description, its tableaux
// in each language, its other documents, and the outcomes of [RunAll].
func Report(p *project.Project, outcomes []Outcome) report.Report {
	r := report.Report{Title: p.Title}
	for paragraph := range strings.SplitSeq(p.About, "\n\n") {
		if words := strings.Fields(paragraph); len(words) > 0 {
			r.Add(report.Paragraph(styled.Literal(strings.Join(words, " "))))
		}
	}
	for _, document := range p.Shown() {
		_, isExercise := p.FindExercise(document.ID)
		for language := range document.Set.Languages {
			r.Add(firstTableaux(document, language, isExercise)...)
		}
	}
	for _, d := range p.Documents {
		r.Add(report.Chapter(styled.Literal(d.Name)))
		r.Add(Content(p, d, reportedRows)...)
	}
	for _, o := range outcomes {
		r.Add(report.Chapter(styled.Literal(o.Title())))
		if o.Err != nil {
			r.Add(report.Paragraph("This analysis did not run: " + styled.Literal(o.Err.Error())))
		} else {
			r.Add(o.Result.Report.Blocks...)
		}
	}
	return r
}

func firstTableaux(document project.Tableaux, language int, bare bool) []report.Block {
	set, heading := document.Set, document.Name
	if len(set.Languages) > 1 {
		heading += ": " + set.Languages[language].Name
	}
	blocks := []report.Block{report.Chapter(styled.Literal(heading))}
	if language == 0 {
		blocks = append(blocks, tableaux.Definitions(set)...)
	}
	options := tableaux.Options{Language: language, Bare: bare, Frequencies: set.HasCounts(language), Overt: set.HasOvertForms()}
	candidates := 0
	for i, in := range set.Inputs {
		if candidates += max(len(in.Candidates), 1); candidates > reportedCandidates {
			return append(blocks, report.Note(styled.Sprintf("This report leaves out %s, for lack of room.", styled.Count(len(set.Inputs)-i, "tableau"))))
		}
		blocks = append(blocks, tableaux.Build(set, i, options))
	}
	return blocks
}

// Content returns a document's text and the first rows of its tables.
func Content(p *project.Project, d *document.Document, most int) (blocks []report.Block) {
	library := Library(p)
	d, err := library.Unbundle(d)
	if err != nil {
		return []report.Block{report.Note(styled.Literal(err.Error()))}
	}
	if text := strings.TrimSpace(d.Text); text != "" {
		blocks = append(blocks, report.Paragraph(styled.Literal(text)))
	}
	for _, s := range cmp.Or(library.Kind(d.Kind), &analysis.Kind{}).Sheets {
		t := d.Table(s.Name)
		shown := report.Table{Caption: styled.Literal(s.Title)}
		for _, name := range t.Columns {
			column, _ := s.Column(name)
			shown.Columns = append(shown.Columns, report.Column{Head: styled.Literal(name), Numeric: column.Numeric})
		}
		for row := range min(t.Len(), most) {
			var cells []styled.Text
			for _, cell := range t.Row(row) {
				cells = append(cells, styled.Literal(cell))
			}
			shown.Rows = append(shown.Rows, cells)
		}
		if t.Len() > 0 {
			blocks = append(blocks, shown)
		}
		if t.Len() > most {
			blocks = append(blocks, report.Note(styled.Sprintf("These are the first %d of %s.", most, styled.Count(t.Len(), "row"))))
		}
	}
	return blocks
}
