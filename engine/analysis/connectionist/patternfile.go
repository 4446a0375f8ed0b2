package connectionist

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/lens"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// opening is the start of a text file, and blank for any other.
func opening(file formats.File) string {
	if table.IsWorkbook(file.Data) {
		return ""
	}
	text, _, _ := table.Decode(file.Name, file.Data[:min(len(file.Data), 1<<18)])
	return text
}

// arePatterns recognises LENS, and rows of nothing but numbers with no headings or with a last one that names a target.
func arePatterns(file formats.File) bool {
	text := opening(file)
	lines := strings.SplitN(strings.TrimSpace(text), "\n", 21)
	width := 0
	for i, line := range lines[:min(len(lines), 20)] {
		cells := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return strings.ContainsRune(" \t,;\"", r) })
		if i == 0 && len(cells) > 1 && slices.Contains([]string{"target", "class"}, cells[len(cells)-1]) {
			continue
		}
		if width = cmp.Or(width, len(cells)); width < 2 || len(cells) != width || slices.ContainsFunc(cells, isText) {
			return lens.Is(text)
		}
	}
	return len(lines) > 1
}

// readPatterns reads a LENS example file, or a table with or without headings.
func readPatterns(files ...formats.File) (*analysis.Import, error) {
	file := files[0]
	name := file.Stem()
	if lens.Is(opening(file)) {
		return readLENS(name, file)
	}
	sheets, err := table.Read(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	found := &analysis.Import{Roles: columnRoles}
	for _, s := range sheets {
		if len(sheets) > 1 {
			name = cmp.Or(s.Name, name)
		}
		d, err := readGrid(s, name)
		switch {
		case err != nil && len(sheets) == 1:
			return nil, err
		case err != nil:
			found.Notes = append(found.Notes, "A sheet was left out: "+err.Error())
		default:
			found.Documents = append(found.Documents, d)
		}
	}
	if found.Documents == nil {
		return nil, &table.Error{File: file.Name, Cause: "it has no sheet of patterns; write one a row, with its inputs and then its targets"}
	}
	return found, nil
}

func readLENS(name string, file formats.File) (*analysis.Import, error) {
	text, _, err := table.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	set, err := lens.Read(file.Name, text)
	if err != nil {
		return nil, err
	}
	heads := slices.Concat([]string{"name"}, set.Inputs, set.Targets)
	if len(heads) >= document.MaxColumns {
		return nil, &table.Error{File: file.Name, Cause: fmt.Sprintf("its patterns have %d values each, and the most is %d", len(heads)-1, document.MaxColumns-2)}
	}
	if len(set.Targets) == 0 {
		heads, set.Notes = append(heads, "target"), append(set.Notes, "The examples have no targets, so a blank column was added for them.")
	}
	rows := make([][]string, len(set.Patterns))
	for i, p := range set.Patterns {
		rows[i] = append(make([]string, 0, len(heads)), p.Name)
		for c, x := range slices.Concat(p.Inputs, p.Targets) {
			switch {
			case !math.IsNaN(x):
				rows[i] = append(rows[i], document.Exact(x))
			case c < len(p.Inputs):
				rows[i] = append(rows[i], "0")
			default:
				rows[i] = append(rows[i], free)
			}
		}
	}
	d := patternsDocument(name, heads, rows)
	if !slices.ContainsFunc(set.Patterns, func(p lens.Pattern) bool { return p.Name != "" }) {
		d = d.WithTable(d.Table(PatternsTable).SpliceColumns(0, 1))
	}
	return &analysis.Import{Documents: []*document.Document{d.WithOption(TargetsOption, strconv.Itoa(max(len(set.Targets), 1)))}, Notes: set.Notes}, nil
}

func isText(cell string) bool {
	_, err := tableau.ParseNumber(strings.Replace(cell, ",", ".", 1))
	return err != nil && cell != "" && cell != free
}

// gridRows returns a sheet's rows of values with their places, without titles, comments and blank margins.
func gridRows(s *table.Sheet) (rows [][]string, places []int) {
	left := s.Columns()
	for r := range s.Rows() {
		row := make([]string, s.Width(r))
		for c := range row {
			row[c] = s.Cell(r, c)
		}
		if s.Columns() == 1 && len(row) == 1 {
			row = strings.Fields(row[0])
		}
		if len(row) == 0 || strings.HasPrefix(row[0], "#") || rows == nil && document.Blank(row[:len(row)-1]) {
			continue
		}
		left = min(left, slices.IndexFunc(row, func(cell string) bool { return cell != "" }))
		rows, places = append(rows, row), append(places, r)
	}
	if last := len(rows) - 1; last > 0 && s.EndsInTotal(places[0]) {
		rows, places = rows[:last], places[:last]
	}
	for i := range rows {
		rows[i] = rows[i][max(left, 0):]
	}
	return rows, places
}

func readGrid(s *table.Sheet, name string) (*document.Document, error) {
	rows, places := gridRows(s)
	if rows == nil {
		return nil, s.Errorf(-1, -1, "it has no patterns; write one a row, with its inputs and then its targets")
	}
	width := len(rows[0])
	if width > document.MaxColumns || len(rows) > document.MaxRows || width*len(rows) > document.MaxCells {
		return nil, s.Errorf(-1, -1, "patterns may have %d rows, %d columns and %d values at most", document.MaxRows, document.MaxColumns, document.MaxCells)
	}
	heads := make([]string, width)
	if texts := slices.DeleteFunc(slices.Clone(rows[0][1:]), func(cell string) bool { return !isText(cell) }); 2*len(texts) > width-1 {
		heads, rows, places = rows[0], rows[1:], places[1:]
	}
	named := namesPatterns(heads[0]) || len(rows) > 0 && !slices.ContainsFunc(rows, func(row []string) bool { return row[0] != "" && !isText(row[0]) })
	first := 0
	if named {
		if first = 1; !namesPatterns(heads[0]) {
			heads[0] = "name"
		}
	}
	heads[width-1] = cmp.Or(heads[width-1], "target")
	for c := first; c < width; c++ {
		heads[c] = cmp.Or(heads[c], fmt.Sprint("input ", c+1-first))
	}
	for i, row := range rows {
		if len(row) > width {
			return nil, s.Errorf(places[i], -1, "this row has %d values, and the first has %d; every pattern needs the same number", len(row), width)
		}
		for c := first; c < len(row); c++ {
			if !strings.Contains(row[c], ",") || isText(row[c]) {
				continue
			}
			var err error
			if row[c], err = s.Decimal(row[c]); err != nil {
				return nil, s.Errorf(places[i], -1, "%v", err)
			}
		}
	}
	return patternsDocument(name, heads, rows), nil
}
