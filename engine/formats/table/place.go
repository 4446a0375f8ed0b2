package table

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Error is a fault at a place in a file. Line, Row and Column count from 1,
// and are 0 where they do not apply.
type Error struct {
	File, Sheet       string
	Line, Row, Column int
	Cause             string
}

func (e *Error) Error() string {
	place := e.File
	if e.Sheet != "" {
		place += ", sheet “" + e.Sheet + "”"
	}
	if e.Line > 0 {
		place += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Row > 0 {
		place += fmt.Sprintf(", row %d", e.Row)
	}
	if e.Column > 0 {
		place += fmt.Sprintf(", column %d (%s)", e.Column, ColumnName(e.Column-1))
	}
	return place + ": " + e.Cause
}

// ColumnName returns a spreadsheet's letters for a column: A for 0.
func ColumnName(column int) string {
	name := ""
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}

// Range is a block of cells: the rows from Top up to but not including Bottom,
// and the columns likewise. The zero Range stands for no choice.
type Range struct {
	Top, Left, Bottom, Right int
}

// String writes the range as a spreadsheet does: B6:H20.
func (r Range) String() string {
	if r == (Range{}) {
		return ""
	}
	return ColumnName(r.Left) + strconv.Itoa(r.Top+1) + ":" + ColumnName(r.Right-1) + strconv.Itoa(r.Bottom)
}

// UnmarshalText reads what String writes.
func (r *Range) UnmarshalText(text []byte) error {
	if strings.TrimSpace(string(text)) == "" {
		*r = Range{}
		return nil
	}
	from, to, _ := strings.Cut(string(text), ":")
	left, top, errFrom := excelize.CellNameToCoordinates(strings.TrimSpace(from))
	right, bottom, errTo := excelize.CellNameToCoordinates(strings.TrimSpace(to))
	if errFrom != nil || errTo != nil || right < left || bottom < top {
		return fmt.Errorf("“%s” is not a range; give its top left and bottom right cells, as in B6:H20", text)
	}
	*r = Range{top - 1, left - 1, bottom, right}
	return nil
}

// Clip returns the part of a range that lies in the sheet: all of the sheet for the zero Range.
func (s *Sheet) Clip(r Range) Range {
	if r == (Range{}) {
		return Range{0, 0, s.Rows(), s.Columns()}
	}
	bottom, right := max(min(r.Bottom, s.Rows()), 0), max(min(r.Right, s.Columns()), 0)
	return Range{min(max(r.Top, 0), bottom), min(max(r.Left, 0), right), bottom, right}
}
