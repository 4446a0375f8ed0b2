// Package phonology describes segments by their features. It has the built-in
// feature tables, splits forms into segments, and finds natural classes.
package phonology

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Limits on a table, above the largest published ones.
const (
	MaxSegments = 5000
	MaxFeatures = 200
	// MaxValue is the top of any scale.
	MaxValue = 1e6
)

// Value is what a segment has for a feature: plus, minus, unspecified or, on a
// scale, any number from 0 up.
type Value float64

// Plus and minus are the ends of a scale from 0 to 1 (Albright & Hayes 2003).
const (
	Unspecified Value = -1
	Minus       Value = 0
	Plus        Value = 1
)

// Feature is one column of a table.
type Feature struct {
	Name string
	// Short is an optional abbreviation.
	Short string
	// Scale is set if the values are numbers, not plus and minus.
	Scale bool
}

// Format writes a value as ParseValue reads it. An unspecified one is 0, or blank on a scale.
func (f Feature) Format(v Value) string {
	switch {
	case f.Scale && v == Unspecified:
		return ""
	case f.Scale:
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	case v == Plus:
		return "+"
	case v == Minus:
		return "−"
	}
	return "0"
}

// ParseValue reads a cell of the feature's column.
func (f Feature) ParseValue(cell string) (Value, error) {
	if cell = strings.TrimSpace(cell); cell == "−" {
		cell = "-"
	} else if len(cell) > 1 {
		cell = minusSigns.Replace(cell)
	}
	switch {
	case cell == "", f.Scale && cell == "-1", !f.Scale && (cell == "0" || cell == "±"):
		return Unspecified, nil
	case !f.Scale && cell == "+":
		return Plus, nil
	case !f.Scale && cell == "-":
		return Minus, nil
	case !f.Scale:
		return 0, fmt.Errorf("“%s” is not a value of %s; use +, − or 0, or numbers in the whole column", cell, f.Name)
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.IsNaN(x) || x < 0 || x > MaxValue {
		return 0, fmt.Errorf("“%s” is not on the scale %s; use a number from 0 to a million, or a blank", cell, f.Name)
	}
	return Value(x + 0), nil
}

var minusSigns = strings.NewReplacer("−", "-", "–", "-")

// Segment is a sound with its features.
type Segment struct {
	// Symbol is the segment as it was written.
	Symbol string
	// Key is equal for all spellings of one segment, such as g and ɡ.
	Key string
	// Values follows the table's features. It is shared, and must not be changed.
	Values []Value
	// Mark is set for a stress mark or a boundary that the table does not list.
	Mark bool
}

// Table is a feature table. It is immutable, and safe to use from several goroutines.
type Table struct {
	Features []Feature
	// Segments are the listed ones. A table also knows them with diacritics: see [Table.Lookup].
	Segments []Segment

	index map[string]int
	// unlisted holds symbols that are understood but belong to no inventory, such as C and V.
	unlisted map[string][]Value
	// prefixes holds the proper beginnings of all keys.
	prefixes map[string]bool
	names    map[string]int
	// joins is set if any two letters under a tie bar make a segment.
	joins bool
}

// TableError is a fault in the rows or columns given to [NewTable].
type TableError struct {
	// Segment and Feature are positions, or -1.
	Segment, Feature int
	Cause            string
}

func (e *TableError) Error() string { return e.Cause }

// NewTable returns a table of segments, which need only their Symbol and Values.
// It keeps both slices. Its error is a [*TableError].
func NewTable(features []Feature, segments []Segment) (*Table, error) {
	if len(features) > MaxFeatures || len(segments) > MaxSegments {
		return nil, &TableError{-1, -1, fmt.Sprintf("a feature table holds at most %d segments and %d features", MaxSegments, MaxFeatures)}
	}
	t := &Table{Features: features, Segments: segments, index: make(map[string]int, len(segments)), prefixes: map[string]bool{}}
	if err := t.nameFeatures(); err != nil {
		return nil, err
	}
	for i := range segments {
		s := &segments[i]
		s.Key = Key(s.Symbol)
		first, repeated := t.index[s.Key]
		switch {
		case s.Symbol == "" || strings.ContainsAny(s.Symbol, " \t\n"):
			return nil, &TableError{i, -1, "a segment needs a symbol without spaces"}
		case len(s.Values) != len(features):
			return nil, &TableError{i, -1, fmt.Sprintf("%s needs a value for each of the %d features", s.Symbol, len(features))}
		case repeated:
			return nil, &TableError{i, -1, fmt.Sprintf("%s is listed already, as %s; delete one of the two rows", s.Symbol, segments[first].Symbol)}
		}
		t.index[s.Key] = i
		t.notePrefixes(s.Key)
	}
	return t, nil
}

func (t *Table) notePrefixes(key string) {
	for at := range key {
		t.prefixes[key[:at]] = true
	}
}

// Index returns the position of a listed segment, in any spelling, or -1.
func (t *Table) Index(symbol string) int {
	if i, ok := t.index[Key(symbol)]; ok {
		return i
	}
	return -1
}

// Select returns a table with the same features that lists just these
// segments, each once, in the order given.
func (t *Table) Select(segments []Segment) *Table {
	selected := &Table{Features: t.Features, names: t.names, index: map[string]int{}, prefixes: map[string]bool{}}
	for _, s := range segments {
		selected.add(s)
	}
	return selected
}

// add lists a segment unless it is there, and returns its position.
func (t *Table) add(s Segment) int {
	i, ok := t.index[s.Key]
	if !ok {
		i = len(t.Segments)
		t.Segments, t.index[s.Key] = append(t.Segments, s), i
		t.notePrefixes(s.Key)
	}
	return i
}

// Twins returns the first two listed segments that have the same values.
func (t *Table) Twins() (a, b Segment, ok bool) {
	seen := map[string]Segment{}
	for _, s := range t.Segments {
		values := fmt.Sprint(s.Values)
		if first, ok := seen[values]; ok {
			return first, s, true
		}
		seen[values] = s
	}
	return a, b, false
}
