package document

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strconv"
)

// Limits on a table, far above real corpora. Readers refuse what is beyond them.
const (
	MaxRows    = 2_000_000
	MaxColumns = 5_000
	MaxCells   = 30_000_000
)

// Table is rows of cells under named columns. A row may stop short. Neither the
// columns nor a row may be changed in place.
type Table struct {
	Name    string
	Columns []string
	// The rows are pieces of shared lists, so an edit copies none. ends has the count of rows up to each piece's end.
	pieces [][][]string
	ends   []int
}

// mostPieces bounds what an edit copies. Past it the pieces are joined again.
const mostPieces = 400

// NewTable returns a table that keeps the rows.
func NewTable(name string, columns []string, rows [][]string) Table {
	t := Table{Name: name, Columns: columns}
	t.add(rows)
	return t
}

func (t *Table) add(piece [][]string) {
	if len(piece) > 0 {
		t.pieces, t.ends = append(t.pieces, piece), append(t.ends, t.Len()+len(piece))
	}
}

// Len returns the number of rows.
func (t Table) Len() int {
	if len(t.ends) == 0 {
		return 0
	}
	return t.ends[len(t.ends)-1]
}

// Row returns a row, or nil outside the table.
func (t Table) Row(row int) []string {
	at := sort.SearchInts(t.ends, row+1)
	if row < 0 || at == len(t.ends) {
		return nil
	}
	return t.pieces[at][row-t.ends[at]+len(t.pieces[at])]
}

// Cell returns a cell's text, which is blank outside the table.
func (t Table) Cell(row, column int) string { return At(t.Row(row), column) }

// At returns a cell of a row that may stop short.
func At(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// Column returns the position of the column of that name, or -1.
func (t Table) Column(name string) int { return slices.Index(t.Columns, name) }

// All yields every row with its position.
func (t Table) All() iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for at, piece := range t.pieces {
			for i, row := range piece {
				if !yield(t.ends[at]-len(piece)+i, row) {
					return
				}
			}
		}
	}
}

// Filled yields the rows that are not blank, with their positions.
func (t Table) Filled() iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for i, row := range t.All() {
			if !Blank(row) && !yield(i, row) {
				return
			}
		}
	}
}

// Blank reports whether a row has nothing in it.
func Blank(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool { return cell != "" })
}

// Rows returns the rows in a list of their own.
func (t Table) Rows() [][]string { return slices.Concat(t.pieces...) }

// Splice returns the table with other rows in place of those in the range from, to.
func (t Table) Splice(from, to int, rows ...[]string) Table {
	next := Table{Name: t.Name, Columns: t.Columns}
	keep := func(from, to int) {
		for at, piece := range t.pieces {
			start := t.ends[at] - len(piece)
			if low, high := max(from-start, 0), min(to-start, len(piece)); low < high {
				next.add(piece[low:high])
			}
		}
	}
	keep(0, from)
	next.add(make([][]string, max(from-t.Len(), 0)))
	next.add(rows)
	keep(to, t.Len())
	if len(next.pieces) > mostPieces {
		return NewTable(t.Name, t.Columns, next.Rows())
	}
	return next
}

// Append returns the table with more rows at its end.
func (t Table) Append(rows ...[]string) Table { return t.Splice(t.Len(), t.Len(), rows...) }

// WithCell returns the table with one cell changed. It adds rows if it must.
func (t Table) WithCell(row, column int, text string) Table {
	return t.Splice(row, row+1, Put(t.Row(row), column, text))
}

// Put returns a copy of a row with cells written from a column on.
func Put(row []string, column int, cells ...string) []string {
	next := make([]string, max(len(row), column+len(cells)))
	copy(next, row)
	copy(next[column:], cells)
	return next
}

// SpliceColumns returns the table with blank columns of these names in place of those in the range from, to.
func (t Table) SpliceColumns(from, to int, names ...string) Table {
	columns := slices.Concat(t.Columns[:from], names, t.Columns[to:])
	if from == len(t.Columns) {
		t.Columns = columns
		return t
	}
	rows := t.Rows()
	for i, row := range rows {
		if len(row) > from {
			rows[i] = slices.Concat(row[:from], make([]string, len(names)), row[min(to, len(row)):])
		}
	}
	return NewTable(t.Name, columns, rows)
}

// Unshared counts the rows of t that next does not share, by their place in memory.
func (t Table) Unshared(next Table) (rows int) {
	// Pieces of one list end at the same place in memory, when taken to their capacity.
	last := func(piece [][]string) *[]string { return &piece[:cap(piece)][cap(piece)-1] }
	kept := map[*[]string]bool{}
	for _, piece := range next.pieces {
		kept[last(piece)] = true
	}
	for _, piece := range t.pieces {
		if !kept[last(piece)] {
			rows += len(piece)
		}
	}
	return rows
}

// Exact writes a number as a cell that reads back as the same number.
func Exact(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// CheckSize refuses a table that is past the limits.
func CheckSize(rows, columns int) error {
	if rows > MaxRows || columns > MaxColumns || rows*columns > MaxCells {
		return fmt.Errorf("the table is larger than the limit of %d million rows, %d columns or %d million cells; split it into several", MaxRows/1_000_000, MaxColumns, MaxCells/1_000_000)
	}
	return nil
}
