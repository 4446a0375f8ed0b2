// Package featurefile reads feature tables: spreadsheets of + − 0, the
// Minimal Generalization Learner's .fea, .ftr, and the UCLA learner's Features.txt.
package featurefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/formats/table"
	"harmonium/engine/phonology"
)

// Read returns the table in a file, and notes on how it was read.
func Read(file string, data []byte) (*phonology.Table, []string, error) {
	sheets, err := table.Read(file, data)
	if err != nil {
		return nil, nil, err
	}
	for _, sheet := range sheets {
		if sheet.Rows() > 0 {
			return ReadSheet(sheet)
		}
	}
	return nil, nil, &table.Error{File: file, Cause: "it is empty; " + shape}
}

const shape = "a feature table has the features’ names in its first row, then a row for each segment"

// Recognise reports whether a sheet looks like a feature table: a .fea file, or one mostly of plus and minus signs.
func Recognise(sheet *table.Sheet) bool {
	r := newReader(sheet)
	if r.coded {
		return true
	}
	signs, cells := 0, 0
	for _, row := range r.rows[:min(len(r.rows), 20)] {
		for _, column := range r.columns {
			if cell := r.cell(row, column); cell != "" && cell != "0" {
				cells++
				if isSign(cell) {
					signs++
				}
			}
		}
	}
	return 2*signs > cells
}

func isSign(cell string) bool { return cell == "+" || cell == "-" || cell == "−" || cell == "–" }

// reader sees a sheet with segments in rows, whichever way it lies.
type reader struct {
	sheet  *table.Sheet
	turned bool
	// coded is set for .fea, which has a column of character codes and a row of abbreviations.
	coded bool
	// The features' names are in the row head, and the symbols in the column symbols.
	head, shortNames, symbols int
	rows, columns             []int
	notes                     []string
}

func newReader(sheet *table.Sheet) *reader {
	r := &reader{sheet: sheet, shortNames: -1}
	for r.head < sheet.Rows() && sheet.Width(r.head) < 2 { // a title
		r.head++
	}
	rows, columns := sheet.Rows(), sheet.Columns()
	across, down := 0, 0
	for i := 1; i <= 30; i++ {
		across += isFeature(sheet.Cell(r.head, i))
		down += isFeature(sheet.Cell(r.head+i, 0))
	}
	top := r.head
	switch {
	case strings.EqualFold(sheet.Cell(r.head, 0), "ASCII") || strings.EqualFold(sheet.Cell(r.head, 1), "Seg."):
		r.coded, r.symbols = true, 1
	case down > across+1:
		r.turned, r.head, r.symbols, top = true, 0, r.head, 0
		rows, columns = columns, rows
		r.notes = append(r.notes, "The segments run along the top, so the table was turned.")
	}
	for row := top + 1; row < rows; row++ {
		switch {
		case !r.turned && sheet.Width(row) == 0:
		case r.coded && r.rows == nil && r.cell(row, r.symbols) == "":
			r.shortNames = row
		default:
			r.rows = append(r.rows, row)
		}
	}
	for column := r.symbols + 1; column < columns; column++ {
		r.columns = append(r.columns, column)
	}
	return r
}

func isFeature(name string) int {
	if len(name) > 2 && phonology.IPA().Feature(name) >= 0 {
		return 1
	}
	return 0
}

func (r *reader) cell(row, column int) string {
	if r.turned {
		row, column = column, row
	}
	return r.sheet.Cell(row, column)
}

func (r *reader) errorAt(row, column int, cause string) error {
	if r.turned {
		row, column = column, row
	}
	return r.sheet.Errorf(row, column, "%s", cause)
}

// has reports whether any cell of some columns passes a test.
func (r *reader) has(columns []int, test func(cell string) bool) bool {
	return slices.ContainsFunc(r.rows, func(row int) bool {
		return slices.ContainsFunc(columns, func(column int) bool { return test(r.cell(row, column)) })
	})
}

// ReadSheet is [Read] for a sheet.
func ReadSheet(sheet *table.Sheet) (*phonology.Table, []string, error) {
	r := newReader(sheet)
	if len(r.rows) > phonology.MaxSegments || len(r.columns) > phonology.MaxFeatures {
		return nil, nil, r.errorAt(-1, -1, fmt.Sprintf("a feature table holds at most %d segments and %d features", phonology.MaxSegments, phonology.MaxFeatures))
	}
	r.leaveOut()
	if len(r.rows) == 0 || len(r.columns) == 0 {
		return nil, nil, r.errorAt(-1, -1, "it has no values of features; "+shape)
	}
	features, segments := make([]phonology.Feature, len(r.columns)), make([]phonology.Segment, len(r.rows))
	for i, row := range r.rows {
		segments[i] = phonology.Segment{Symbol: r.cell(row, r.symbols), Values: make([]phonology.Value, len(features))}
	}
	signs := r.signs()
	for f, column := range r.columns {
		features[f] = phonology.Feature{Name: r.cell(r.head, column), Short: r.cell(r.shortNames, column)}
		if features[f].Short == features[f].Name {
			features[f].Short = ""
		}
		if err := r.readColumn(column, &features[f], f, segments, signs); err != nil {
			return nil, nil, err
		}
	}
	t, err := phonology.NewTable(features, r.withoutRepeats(segments))
	if fault, ok := errors.AsType[*phonology.TableError](err); ok && fault.Segment >= 0 {
		return nil, nil, r.errorAt(r.rows[fault.Segment], r.symbols, fault.Cause)
	} else if ok {
		return nil, nil, r.errorAt(r.head, r.columns[fault.Feature], fault.Cause)
	}
	return t, r.notes, nil
}

// leaveOut drops the rows that .ftr files have for no sound, and columns that are blank or hold comments.
func (r *reader) leaveOut() {
	r.rows = slices.DeleteFunc(r.rows, func(row int) bool {
		return slices.Contains([]string{"ϵ", "⋊", "⋉"}, r.cell(row, r.symbols))
	})
	r.columns = slices.DeleteFunc(r.columns, func(column int) bool {
		name, only := r.cell(r.head, column), []int{column}
		if !r.has(only, func(cell string) bool { return cell != "" }) {
			return name == ""
		}
		if r.has(only, func(cell string) bool { return isSign(cell) || isNumber(cell) }) {
			return false
		}
		r.notes = append(r.notes, fmt.Sprintf("“%s” holds no values of a feature, and was left out.", name))
		return true
	})
}

func isNumber(cell string) bool {
	_, err := phonology.Feature{Scale: true}.ParseValue(cell)
	return cell != "" && err == nil
}

// signs returns what the numbers stand for in a table that writes 1 and −1 for plus and minus.
func (r *reader) signs() map[string]string {
	signs := map[string]string{"1": "+", "+1": "+", "-1": "-", "0": "0", "": ""}
	if r.coded || !r.has(r.columns, func(cell string) bool { return cell == "-1" }) ||
		r.has(r.columns, func(cell string) bool { _, ok := signs[cell]; return !ok }) {
		return nil
	}
	r.notes = append(r.notes, "1 was read as +, −1 as − and 0 as unspecified.")
	return signs
}

// readColumn reads feature f. Numbers make a scale unless they are only 0 and 1, which are minus and plus.
func (r *reader) readColumn(column int, feature *phonology.Feature, f int, segments []phonology.Segment, signs map[string]string) error {
	only := []int{column}
	onlyZeros := !r.has(only, func(cell string) bool { return cell != "0" && cell != "" })
	reading := phonology.Feature{Name: feature.Name, Scale: signs == nil && !r.has(only, isSign) && (!onlyZeros || !r.has(r.columns, isSign))}
	for i, row := range r.rows {
		cell := r.cell(row, column)
		if signs != nil {
			cell = signs[cell]
		}
		cell, err := r.sheet.Decimal(cell)
		if err == nil {
			segments[i].Values[f], err = reading.ParseValue(cell)
		}
		if err != nil {
			return r.errorAt(row, column, err.Error())
		}
		v := segments[i].Values[f]
		feature.Scale = feature.Scale || v != phonology.Unspecified && v != phonology.Minus && v != phonology.Plus
	}
	return nil
}

// withoutRepeats drops a row that only spells an earlier one differently, as ʧ does t͡ʃ.
func (r *reader) withoutRepeats(segments []phonology.Segment) []phonology.Segment {
	seen, kept := map[string][]phonology.Value{}, 0
	for i, s := range segments {
		key := phonology.Key(s.Symbol)
		if values, ok := seen[key]; !ok || !slices.Equal(values, s.Values) {
			seen[key], segments[kept], r.rows[kept] = s.Values, s, r.rows[i]
			kept++
		}
	}
	return segments[:kept]
}
