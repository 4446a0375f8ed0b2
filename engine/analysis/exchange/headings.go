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
	top := c.nextFilled(0)
	for top < min(s.Rows()-1, titleRows) && c.isTitle(top) {
		top = c.nextFilled(top + 1)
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

func (c Columns) nextFilled(row int) int {
	for row < c.From.Rows() && c.From.Width(row) == 0 {
		row++
	}
	return row
}

// isTitle reports whether a row is a comment, or a lone cell that is set off from a wider table or too little for a row of it.
func (c Columns) isTitle(row int) bool {
	s := c.From
	// The edges of a word may be written too, as in “# b l ɪ k #”.
	if first := s.Cell(row, 0); strings.HasPrefix(first, "#") && !strings.HasSuffix(first, "#") && !strings.HasPrefix(s.Cell(s.Rows()-1, 0), "#") {
		return !c.namesColumns(row)
	}
	needed := len(slices.DeleteFunc(slices.Clone(c.To.Columns), func(column analysis.Column) bool { return column.Optional }))
	return s.Filled(row) == 1 && s.Filled(c.nextFilled(row+1)) > 1 && (s.Width(row+1) == 0 || needed > 1)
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
	if c.nextFilled(0) < c.Top {
		notes = append(notes, fmt.Sprintf("What stands above row %d of %s was taken for a title, and left out.", c.Top+1, s.File))
	}
	if c.Header && 2*c.known(c.Top) <= s.Filled(c.Top) {
		notes = append(notes, fmt.Sprintf("Row %d of %s was taken for headings.", c.Top+1, s.File))
	}
	if c.End < s.Rows() {
		notes = append(notes, fmt.Sprintf("The last row of %s is a total, and was left out.", s.File))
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
