package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// sheetWriter adds rows to a workbook, and keeps the first error. Text goes in
// as text, so a form such as =ka is never a formula.
type sheetWriter struct {
	book         *excelize.File
	stream       *excelize.StreamWriter
	row          int
	header, text int // styles
	err          error
}

func (e *export) workbook() ([]Output, error) {
	e.keepApart()
	e.loseSign()
	e.loseHeadings()
	e.loseIf(e.hasStyles(0), "Styles such as subscripts show in the workbook, except small capitals, but are not read back from it.")
	w := &sheetWriter{book: excelize.NewFile()}
	defer w.book.Close()
	const asText = 49 // Excel's format "@", which keeps a form text when someone edits it
	var errHeader, errText error
	w.header, errHeader = w.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}, NumFmt: asText})
	w.text, errText = w.book.NewStyle(&excelize.Style{NumFmt: asText})
	w.err = errors.Join(errHeader, errText, w.book.SetSheetName("Sheet1", tableauxSheet))
	e.writeTableaux(w)
	e.writeGrammar(w)
	if w.flush(); w.err != nil {
		return nil, fmt.Errorf("the workbook cannot be made: %w", w.err)
	}
	data, err := w.book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return []Output{{".xlsx", data.Bytes()}}, nil
}

// tableauColumns returns OTSoft's three columns, and any others that the set needs.
func (e *export) tableauColumns() []Role {
	roles := []Role{Input, Candidate, Frequency}
	counted := e.HasCounts(e.language)
	onlyOnes := !e.anyCandidate(func(c *tableau.Candidate) bool { f := c.In(e.language).Frequency; return f != 0 && f != 1 })
	uncounted := e.anyInput(func(in *tableau.Input) bool {
		return !in.HasCounts(e.language) && slices.ContainsFunc(in.Candidates, func(c *tableau.Candidate) bool { return c.In(e.language).Winner })
	})
	for _, optional := range []struct {
		role   Role
		needed bool
	}{
		{Winner, e.HasOvertForms() || counted && (onlyOnes || uncounted || !e.frequenciesShowWinners())},
		{Overt, e.HasOvertForms()},
		{InputWeight, e.hasInputWeights()},
		{Gloss, e.anyInput(func(in *tableau.Input) bool { return in.Gloss != "" })},
		{Note, e.anyInput(func(in *tableau.Input) bool { return in.Note != "" })},
	} {
		if optional.needed {
			roles = append(roles, optional.role)
		}
	}
	return roles
}

func (e *export) writeTableaux(w *sheetWriter) {
	roles := e.tableauColumns()
	var names, shorts []any
	var widths []int
	for _, role := range roles {
		names, shorts, widths = append(names, w.cell(styled.Text(role.Title()), w.header)), append(shorts, nil), append(widths, len(role.Title()))
	}
	for _, c := range e.Constraints {
		names, shorts = append(names, w.cell(c.Name, w.header)), append(shorts, w.cell(cmp.Or(c.Short, c.Name), w.header))
		widths = append(widths, length(c.Name))
	}
	for _, in := range e.Inputs {
		widths[0] = max(widths[0], length(in.Form))
		for _, c := range in.Candidates {
			widths[1] = max(widths[1], length(c.Form))
		}
	}
	header := [][]any{names}
	if e.anyConstraint(func(c tableau.Constraint) bool { return c.Short != "" }) {
		header = append(header, shorts)
	}
	w.start(tableauxSheet, widths, len(header))
	for _, row := range header {
		w.add(row...)
	}
	winnersApart := slices.Contains(roles, Winner)
	var row []any
	for _, in := range e.Inputs {
		for j, frequency := range heardFrequencies(in, func(c *tableau.Candidate) float64 { return c.In(e.language).Frequency }) {
			c := in.Candidates[j]
			wins := c.In(e.language).Winner
			if frequency == 0 && wins && !winnersApart {
				frequency = 1
			}
			row = row[:0]
			for _, role := range roles {
				row = append(row, w.value(role, in, j, frequency, wins))
			}
			for _, marks := range c.Marks {
				row = append(row, blankIfZero(marks))
			}
			w.add(row...)
		}
	}
}

func (w *sheetWriter) value(role Role, in *tableau.Input, j int, frequency float64, wins bool) any {
	switch first := j == 0; {
	case role == Candidate:
		return w.cell(in.Candidates[j].Form, w.text)
	case role == Overt:
		return w.cell(in.Candidates[j].Overt, w.text)
	case role == Frequency:
		return blankIfZero(frequency)
	case role == Winner && wins:
		return "☞"
	case role == Input && first:
		return w.cell(in.Form, w.text)
	case role == InputWeight && first:
		return in.Weight
	case role == Gloss && first:
		return w.cell(styled.Text(in.Gloss), w.text)
	case role == Note && first:
		return w.cell(styled.Text(in.Note), w.text)
	}
	return nil
}

func blankIfZero(x float64) any {
	if x == 0 {
		return nil
	}
	return x
}

func length(text styled.Text) int { return utf8.RuneCountInString(text.String()) }

func (w *sheetWriter) cell(text styled.Text, style int) any {
	if length(text) > excelize.TotalCellChars {
		w.check(fmt.Errorf("a cell holds at most %d characters; shorten the text that starts “%.20s”", excelize.TotalCellChars, text.String()))
	}
	if text == "" {
		return nil
	}
	if text.IsPlain() {
		return excelize.Cell{StyleID: style, Value: string(text)}
	}
	var runs []excelize.RichTextRun
	for run := range text.Runs() {
		has := func(s styled.Style) bool { return run.Style&s != 0 }
		font := &excelize.Font{Bold: has(styled.Bold) || style == w.header, Italic: has(styled.Italic), Strike: has(styled.Strike)}
		if has(styled.Underline) {
			font.Underline = "single"
		}
		if has(styled.Subscript) {
			font.VertAlign = "subscript"
		} else if has(styled.Superscript) {
			font.VertAlign = "superscript"
		}
		runs = append(runs, excelize.RichTextRun{Text: run.Text, Font: font})
	}
	return excelize.Cell{StyleID: style, Value: runs}
}

func (w *sheetWriter) check(err error) { w.err = cmp.Or(w.err, err) }

// start begins a sheet with columns of so many characters, whose first rows stay in sight.
func (w *sheetWriter) start(name string, widths []int, headerRows int) {
	if w.flush(); w.err != nil {
		return
	}
	_, err := w.book.NewSheet(name)
	w.check(err)
	if w.stream, err = w.book.NewStreamWriter(name); err != nil {
		w.check(err)
		return
	}
	for i, width := range widths {
		w.check(w.stream.SetColWidth(i+1, i+1, float64(min(max(width, 6), 60)+3)))
	}
	w.check(w.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: headerRows, TopLeftCell: fmt.Sprintf("A%d", headerRows+1), ActivePane: "bottomLeft"}))
	w.row = 0
}

func (w *sheetWriter) add(cells ...any) {
	if w.row++; w.err == nil {
		w.err = w.stream.SetRow(fmt.Sprintf("A%d", w.row), cells)
	}
}

func (w *sheetWriter) flush() {
	if w.stream != nil {
		w.check(w.stream.Flush())
		w.stream = nil
	}
}
