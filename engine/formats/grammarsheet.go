package formats

import (
	"cmp"
	"slices"

	"harmonium/engine/formats/table"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// The sheets of an exported workbook.
const (
	tableauxSheet = "Tableaux"
	grammarSheet  = "Grammar"
	fixedSheet    = "Fixed rankings"
)

// The columns of the grammar sheet. The last three are filled in its first row only.
const (
	nameColumn = iota
	kindColumn
	stratumColumn
	weightColumn
	valueColumn
	definitionColumn
	languageColumn
	theoryColumn
	noiseColumn
)

var grammarHeadings = []string{"Constraint", "Kind", "Stratum", "Weight", "Ranking value", "Definition", "Language", "Theory", "Noise"}

const markedness, faithfulness = "markedness", "faithfulness"

func (e *export) writeGrammar(w *sheetWriter) {
	language := e.Languages[e.language]
	var header []any
	for _, heading := range grammarHeadings {
		header = append(header, w.cell(styled.Text(heading), w.header))
	}
	w.start(grammarSheet, []int{20, 12, 8, 8, 13, 40, 16, 16, 6}, 1)
	w.add(header...)
	for k, level := range language.Ranking.Levels() {
		c, kind := e.Constraints[k], markedness
		if c.Faithfulness {
			kind = faithfulness
		}
		row := []any{w.cell(c.Name, w.text), kind, level + 1, language.Weights[k], language.Values[k], w.cell(styled.Text(c.Definition), w.text)}
		if k == 0 {
			row = append(row, language.Name, language.Theory.Title(), language.Noise)
		}
		w.add(row...)
	}
	if len(e.Fixed) == 0 {
		return
	}
	w.start(fixedSheet, slices.Repeat([]int{12}, len(e.Constraints)+1), 1)
	for _, cells := range e.aPriori() {
		row := make([]any, len(cells))
		for i, cell := range cells {
			row[i] = w.cell(styled.Text(cell), w.text)
		}
		w.add(row...)
	}
}

func isGrammarSheet(sheet *table.Sheet) bool {
	for column, heading := range grammarHeadings {
		if sheet.Cell(0, column) != heading {
			return false
		}
	}
	return true
}

// readGrammarSheets takes in what an exported workbook keeps beside its tableaux. People edit
// the tableaux and forget these sheets, so one that no longer fits is left out with a note.
func readGrammarSheets(r *Reading, sheets []*table.Sheet) {
	for _, sheet := range sheets {
		next := r.Set
		var err error
		if isGrammarSheet(sheet) {
			next = r.Set.Edit(func(d *tableau.Draft) { err = readGrammar(d, sheet) })
		} else if sheet.Name == fixedSheet && isAPriori(sheet) {
			next, err = withAPriori(r.Set, sheet)
		}
		if err != nil {
			r.notef("The sheet “%s” was left out (%v).", sheet.Name, err)
		} else {
			r.Set = next
		}
	}
}

func readGrammar(d *tableau.Draft, sheet *table.Sheet) error {
	rows := listRows(sheet)
	if len(rows) != len(d.Constraints)+1 || len(rows) < 2 {
		return sheet.Errorf(-1, -1, "it must have one row for each constraint")
	}
	rows = rows[1:]
	named, err := matchConstraints(d.Set, sheet, firstCells(rows))
	if err != nil {
		return err
	}
	number := func(row, column int) float64 {
		x, fault := numberAt(sheet, row, column, tableau.ParseNumber)
		err = cmp.Or(err, fault)
		return x
	}
	language := tableau.NewLanguage(cmp.Or(sheet.Cell(rows[0], languageColumn), tableau.FirstLanguage), len(rows))
	heights := make([]float64, len(rows))
	d.Constraints = slices.Clone(d.Constraints)
	for i, row := range rows {
		k, kind := named[i], sheet.Cell(row, kindColumn)
		if kind != markedness && kind != faithfulness {
			return sheet.Errorf(row, kindColumn, "the kind must be %s or %s", markedness, faithfulness)
		}
		d.Constraints[k].Faithfulness, d.Constraints[k].Definition = kind == faithfulness, sheet.Cell(row, definitionColumn)
		heights[k], language.Weights[k], language.Values[k] = -number(row, stratumColumn), number(row, weightColumn), number(row, valueColumn)
	}
	theory := slices.IndexFunc(ot.Theories, func(t ot.Theory) bool { return t.Title() == sheet.Cell(rows[0], theoryColumn) })
	if theory < 0 {
		return sheet.Errorf(rows[0], theoryColumn, "this is not the name of a theory")
	}
	if language.Noise = number(rows[0], noiseColumn); language.Noise < 0 {
		return sheet.Errorf(rows[0], noiseColumn, "the noise cannot be negative")
	}
	language.Theory, language.Ranking = ot.Theories[theory], ot.RankingByValue(heights)
	d.Languages[0] = language
	return err
}
