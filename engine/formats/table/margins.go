package table

import (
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
