// Package featuretable turns a features document into a feature table, and back.
package featuretable

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"harmonium/engine/document"
	"harmonium/engine/phonology"
)

// The names of the document's table and of its first column. Every other column is a feature.
const (
	Sheet   = "segments"
	Symbols = "segment"
)

// The document's options.
const (
	// spelling is ipa in a table that reads tie bars and cover symbols as the built-in one does.
	spelling, ipa = "spelling", "ipa"
	// abbreviations has pairs such as sonorant=son, parted by semicolons.
	abbreviations = "abbreviations"
)

// Document returns a table as a document, which has yet to be added to a project.
func Document(name string, t *phonology.Table) *document.Document {
	columns, rows := []string{Symbols}, make([][]string, len(t.Segments))
	var short []string
	for _, f := range t.Features {
		if f.Name == Symbols { // some tables have a feature of that name, and case is nothing to a feature
			f.Name = "Segment"
		}
		if columns = append(columns, f.Name); f.Short != "" {
			short = append(short, f.Name+"="+f.Short)
		}
	}
	for i, s := range t.Segments {
		rows[i] = Row(t, s, columns)
	}
	d := &document.Document{Name: name, Kind: document.Features, Tables: []document.Table{document.NewTable(Sheet, columns, rows)}}
	if t.SpellsIPA() {
		d = d.WithOption(spelling, ipa)
	}
	return d.WithOption(abbreviations, strings.Join(short, "; "))
}

// Row returns a segment of a table as cells under some columns.
func Row(t *phonology.Table, s phonology.Segment, columns []string) []string {
	row := make([]string, len(columns))
	for i, name := range columns {
		if name == Symbols {
			row[i] = s.Symbol
		} else if f := t.Feature(name); f >= 0 {
			row[i] = t.Features[f].Format(s.Values[f])
		}
	}
	return row
}

type reading struct {
	table    *phonology.Table
	problems []*document.Problem
}

// readings lasts as long as each document, so that one document always gives the same pointer.
var readings sync.Map

// Read returns a document's table, and its mistakes. The table leaves out the
// rows and columns that it cannot use, and a mistaken value is unspecified.
func Read(d *document.Document) (*phonology.Table, []*document.Problem) {
	key := weak.Make(d)
	found, ok := readings.Load(key)
	if !ok {
		if found, ok = readings.LoadOrStore(key, read(d)); !ok {
			runtime.AddCleanup(d, func(key weak.Pointer[document.Document]) { readings.Delete(key) }, key)
		}
	}
	r := found.(reading)
	return r.table, r.problems
}

type reader struct {
	*document.Document
	cells    document.Table
	symbols  int
	problems []*document.Problem
}

func (r *reader) problemf(row, column int, format string, args ...any) {
	if len(r.problems) < document.MostProblems {
		r.problems = append(r.problems, r.Problemf(r.cells, row, column, format, args...))
	}
}

func read(d *document.Document) reading {
	r := &reader{Document: d, cells: d.Table(Sheet)}
	r.symbols = max(r.cells.Column(Symbols), 0)
	rows := r.rows()
	features, columns := r.features(rows)
	segments := make([]phonology.Segment, len(rows))
	for i, row := range rows {
		segments[i] = phonology.Segment{Symbol: r.symbol(row), Values: make([]phonology.Value, len(features))}
		for f, column := range columns {
			value, err := features[f].ParseValue(r.cells.Cell(row, column))
			if err != nil {
				value = phonology.Unspecified
				r.problemf(row, column, "%v", err)
			}
			segments[i].Values[f] = value
		}
	}
	t, err := phonology.NewTable(features, segments)
	if err != nil {
		r.problemf(-1, -1, "%v", err)
		t, _ = phonology.NewTable(nil, nil)
	}
	if d.Options[spelling] == ipa {
		t = t.SpellingIPA()
	}
	return reading{t, r.problems}
}

func (r *reader) symbol(row int) string { return strings.TrimSpace(r.cells.Cell(row, r.symbols)) }

// rows lists those that have a symbol of their own.
func (r *reader) rows() []int {
	var rows []int
	first := map[string]int{}
	for row := range r.cells.Filled() {
		symbol := r.symbol(row)
		earlier, repeated := first[phonology.Key(symbol)]
		switch {
		case len(rows) == phonology.MaxSegments:
			r.problemf(row, r.symbols, "a feature table holds at most %d segments", phonology.MaxSegments)
			return rows
		case len(strings.Fields(symbol)) != 1:
			r.problemf(row, r.symbols, "a segment needs a symbol without spaces")
		case repeated:
			r.problemf(row, r.symbols, "%s is listed already, in row %d; delete one of the two rows", symbol, earlier+1)
		default:
			rows, first[phonology.Key(symbol)] = append(rows, row), row
		}
	}
	return rows
}

// features returns the features that have a name of their own, and their columns.
func (r *reader) features(rows []int) (features []phonology.Feature, columns []int) {
	short := map[string]string{}
	for pair := range strings.SplitSeq(r.Options[abbreviations], ";") {
		name, abbreviation, _ := strings.Cut(strings.TrimSpace(pair), "=")
		short[name] = abbreviation
	}
	for column, name := range r.cells.Columns {
		if column == r.symbols {
			continue
		}
		more := append(slices.Clip(features), phonology.Feature{Name: name, Short: short[name], Scale: r.isScale(rows, column)})
		_, err := phonology.NewTable(more, nil)
		if fault, ok := errors.AsType[*phonology.TableError](err); ok {
			if r.problemf(-1, column, "%v", err); fault.Feature < 0 {
				break
			}
			continue
		}
		features, columns = more, append(columns, column)
	}
	return features, columns
}

// isScale goes by most of a column's cells, so that the odd one out is the mistake.
func (r *reader) isScale(rows []int, column int) bool {
	lead, counts := 0, map[string]int{}
	for _, row := range rows {
		counts[r.cells.Cell(row, column)]++
	}
	for cell, n := range counts {
		if v, err := (phonology.Feature{}).ParseValue(cell); err == nil && v != phonology.Unspecified {
			lead -= n
		} else if v, err := (phonology.Feature{Scale: true}).ParseValue(cell); err == nil && v > 0 {
			lead += n
		}
	}
	return lead > 0
}
