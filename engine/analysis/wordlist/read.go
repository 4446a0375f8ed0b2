package wordlist

import (
	"path/filepath"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// readFile reads a list without headings, such as the UCLA learner's LearningData.txt and
// TestingData.txt: a word a line, then perhaps a frequency or annotations. Repeated lines stay as they are.
func readFile(files ...formats.File) (*analysis.Import, error) {
	file := files[0]
	sheets, err := table.Read(file.Name, file.Data)
	if err != nil || len(sheets) != 1 || headed(sheets[0]) {
		return nil, err
	}
	s := sheets[0]
	if s.Rows() > document.MaxRows {
		return nil, s.Errorf(-1, -1, "a word list holds at most %d rows", document.MaxRows)
	}
	counted := numeric(s, 1)
	var rows [][]string
	for r := range s.Rows() {
		if s.Width(r) == 0 {
			continue
		}
		row, from := []string{s.Cell(r, 0)}, 1
		if counted {
			frequency, err := s.Decimal(s.Cell(r, 1))
			if err != nil {
				return nil, s.Errorf(r, 1, "%v", err)
			}
			row, from = append(row, frequency), 2
		}
		var notes []string
		for c := from; c < s.Width(r); c++ {
			notes = append(notes, s.Cell(r, c))
		}
		if notes != nil {
			row = document.Put(row, noteColumn, strings.Join(notes, " "))
		}
		rows = append(rows, row)
	}
	name := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	return &analysis.Import{Documents: []*document.Document{Document(name, rows)}}, nil
}

// headed reports whether a sheet needs its columns chosen: it has headings, or its words are not in the first column.
func headed(s *table.Sheet) bool {
	top := 0
	for top < s.Rows()-1 && s.Width(top) < min(s.Columns(), 2) && top < 5 {
		top++ // past a title
	}
	for _, r := range []int{0, top} {
		if c := Sheet.Columns[wordColumn]; strings.EqualFold(s.Cell(r, 0), c.Name) || slices.Contains(c.Aliases, strings.ToLower(s.Cell(r, 0))) {
			return true
		}
	}
	for c := range s.Columns() {
		if head := s.Cell(top, c); numeric(s, c) && (c == 0 || head != "" && !isNumber(head)) {
			return true
		}
	}
	return s.Rows() > 0 && s.Cell(top, 0) == ""
}

// numeric reports whether most of the first filled cells of a column are numbers.
func numeric(s *table.Sheet, column int) bool {
	numbers, others := 0, 0
	for r := range min(s.Rows(), 200) {
		if cell := s.Cell(r, column); isNumber(cell) {
			numbers++
		} else if cell != "" {
			others++
		}
	}
	return numbers > 0 && numbers >= others
}

func isNumber(cell string) bool {
	_, err := tableau.ParseNumber(strings.ReplaceAll(cell, ",", ""))
	return cell != "" && err == nil
}
