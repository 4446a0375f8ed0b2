package exchange

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/analysis"
	"harmonium/engine/formats/table"
)

// titleRows is how far down the table may begin.
const titleRows = 30

// findTop returns the first row of the table. It passes over a row only if that can hardly be data.
func (c Columns) findTop() int {
	s := c.From
	needed := len(slices.DeleteFunc(slices.Clone(c.To.Columns), func(column analysis.Column) bool { return column.Optional }))
	top := s.NextFilled(0)
	for top < min(s.Rows()-1, titleRows) && s.IsTitle(top, needed < 2) && !c.headsTable(top) {
		top = s.NextFilled(top + 1)
	}
	// Above headings that are known, any narrower rows are titles too.
	best := top
	for row, widest := top, 0; row < min(s.Rows(), top+titleRows); row++ {
		setOff := widest == 1 && row == top+2 && s.Width(row-1) == 0 && s.Width(row+1) > 0
		if (s.Filled(row) > widest || setOff) && c.namesColumns(row) && c.known(row) > c.known(best) {
			best = row
		}
		widest = max(widest, s.Filled(row))
	}
	return best
}

// headsTable tells headings such as “#word” from a comment, and a title such as “Words” from headings.
func (c Columns) headsTable(row int) bool {
	return c.namesColumns(row) && c.From.Filled(row) >= c.From.Filled(c.From.NextFilled(row+1))
}

// known counts a row's known headings. A word such as “base” or “past” may well open a list, but hardly beside a number.
func (c Columns) known(row int) (n int) {
	for column := range c.From.Width(row) {
		switch cell := c.From.Cell(row, column); {
		case cell == "":
		case headed(c.To, cell) != "":
			n++
		case standsForNumber(cell):
			return 0
		}
	}
	return n
}

// namesColumns reports whether at least half of a row's cells are known headings.
func (c Columns) namesColumns(row int) bool { return 2*c.known(row) >= max(c.From.Filled(row), 1) }

// headsNumbers reports whether the top row has words above more columns of numbers than it has numbers, or known headings above any.
func (c Columns) headsNumbers() bool {
	balance := 0
	for column := range c.From.Width(c.Top) {
		switch cell := c.From.Cell(c.Top, column); {
		case cell == "" || !c.numeric(column, c.Top+1):
		case headed(c.To, cell) != "":
			return true
		case standsForNumber(cell):
			balance--
		default:
			balance++
		}
	}
	return balance > 0
}

// standsForNumber reports whether a cell is a number, or what people and programs write for a missing one.
func standsForNumber(cell string) bool {
	cell = strings.ToLower(norm.NFKC.String(cell))
	return isNumber(strings.Trim(strings.ReplaceAll(cell, " ", ""), "<>~≈%()?")) || strings.Trim(cell, "-–—−?.*") == "" ||
		strings.HasPrefix(cell, "#") && strings.ContainsAny(cell, "!?/") ||
		slices.Contains([]string{"na", "n/a", "n.a.", "nan", "inf", "-inf", "null", "none", "missing", "unknown"}, cell)
}

// notes says what is left out, other than known headings.
func (c Columns) notes() (notes []string) {
	s := c.From
	notes = s.MarginNotes(c.Top, c.End)
	if c.Header && 2*c.known(c.Top) <= s.Filled(c.Top) {
		notes = append(notes, fmt.Sprintf("Row %d of %s was taken for headings.", c.Top+1, s.File))
	}
	var unused []string
	for column, name := range c.Names {
		if name == "" && c.filled(column) {
			unused = append(unused, table.ColumnName(column))
		}
	}
	if unused != nil {
		notes = append(notes, fmt.Sprintf("These columns of %s were left out: %s.", s.File, strings.Join(unused[:min(len(unused), 12)], ", ")))
	}
	return notes
}
