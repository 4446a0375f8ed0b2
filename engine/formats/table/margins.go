package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Filled counts the cells of a row that are not blank.
func (s *Sheet) Filled(row int) (n int) {
	for column := range s.Width(row) {
		if s.Cell(row, column) != "" {
			n++
		}
	}
	return n
}

// NextFilled returns the first row from this one on that is not blank, or the number of rows.
func (s *Sheet) NextFilled(row int) int {
	for row < s.Rows() && s.Width(row) == 0 {
		row++
	}
	return row
}

// IsTitle reports whether a row above a list is a comment, or a lone cell over wider
// rows. If a lone cell could be an entry, a blank row must set it off.
func (s *Sheet) IsTitle(row int, loneEntries bool) bool {
	// The edges of a word may be written too, as in “# b l ɪ k #”.
	if first := s.Cell(row, 0); strings.HasPrefix(first, "#") && !strings.HasSuffix(first, "#") && !strings.HasPrefix(s.Cell(s.Rows()-1, 0), "#") {
		return true
	}
	return s.Filled(row) == 1 && s.Filled(s.NextFilled(row+1)) > 1 && (s.Width(row+1) == 0 || !loneEntries)
}

// EndsInTotal reports whether the last row is labelled as a total, and has the sum of some column from a row on.
// The sum tells it from the word “total” with its frequency.
func (s *Sheet) EndsInTotal(from int) bool {
	last, label := s.Rows()-1, 0
	for label < s.Width(last) && s.Cell(last, label) == "" {
		label++
	}
	if last < from+2 || !slices.Contains([]string{"total", "totals", "sum", "grand total"}, strings.ToLower(strings.TrimSuffix(s.Cell(last, label), ":"))) {
		return false
	}
	number := func(row, column int) float64 {
		x, _ := strconv.ParseFloat(strings.Replace(s.Cell(row, column), ",", ".", 1), 64)
		return x
	}
	for column := label + 1; column < s.Width(last); column++ {
		sum := 0.0
		for row := from; row < last; row++ {
			sum += number(row, column)
		}
		if sum != 0 && math.Abs(number(last, column)/sum-1) < 1e-6 {
			return true
		}
	}
	return false
}

// MarginNotes says what is left out if only the rows from top up to end are read.
func (s *Sheet) MarginNotes(top, end int) (notes []string) {
	if s.NextFilled(0) < top {
		notes = append(notes, fmt.Sprintf("What stands above row %d of %s was taken for a title, and left out.", top+1, s.File))
	}
	if end < s.Rows() {
		notes = append(notes, fmt.Sprintf("The last row of %s is a total, and was left out.", s.File))
	}
	return notes
}
