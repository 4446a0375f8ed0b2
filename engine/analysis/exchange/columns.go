package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Columns says how a spreadsheet becomes a table of a document.
type Columns struct {
	From *table.Sheet
	To   analysis.Sheet
	// Top is the first row below any title, and Header says that it has the headings. End is past the last row of data.
	Top, End int
	Header   bool
	// Names has the column that each of the spreadsheet's becomes, or "" to leave it out.
	Names []string
}

// GuessColumns finds the table in a sheet, and matches its columns by their headings, and the rest by their order and content.
func GuessColumns(from *table.Sheet, to analysis.Sheet) Columns {
	c := Columns{From: from, To: to, End: from.Rows(), Names: make([]string, from.Columns())}
	c.Top = c.findTop()
	c.Header = c.namesColumns(c.Top) || c.headsNumbers()
	if from.EndsInTotal(c.FirstRow()) {
		c.End--
	}
	known := 0
	for column := range c.Names {
		if name := headed(to, from.Cell(c.Top, column)); c.Header && name != "" && !slices.Contains(c.Names, name) {
			c.Names[column] = name
			known++
		}
	}
	for _, wanted := range to.Columns {
		if slices.Contains(c.Names, wanted.Name) || wanted.Headed || c.Header && wanted.Optional && (known > 0 || !wanted.Numeric) {
			continue
		}
		// An index column is passed over for one of text.
		for _, strict := range []bool{true, wanted.Optional || to.More != nil} {
			if at := c.firstFree(func(column int) bool { return !strict && c.filled(column) || c.fits(column, wanted) }); at >= 0 {
				c.Names[at] = wanted.Name
				break
			}
		}
	}
	for column, name := range c.Names {
		if name == "" && to.More != nil && c.filled(column) {
			c.Names[column] = c.OwnName(column)
		}
	}
	return c
}

func headed(to analysis.Sheet, heading string) string {
	heading = strings.Trim(heading, "#: ")
	for _, c := range to.Columns {
		if strings.EqualFold(c.Name, heading) || slices.Contains(c.Aliases, strings.ToLower(heading)) {
			return c.Name
		}
	}
	return ""
}

func (c Columns) firstFree(fits func(column int) bool) int {
	for column, name := range c.Names {
		if name == "" && fits(column) {
			return column
		}
	}
	return -1
}

// FirstRow returns the first row of data.
func (c Columns) FirstRow() int {
	if c.Header {
		return c.Top + 1
	}
	return c.Top
}

// sampled is how many rows decide what a column holds.
const sampled = 200

func isNumber(cell string) bool {
	_, err := tableau.ParseNumber(strings.ReplaceAll(cell, ",", ""))
	return err == nil
}

// numeric reports whether most of a column's cells from some row on are numbers.
func (c Columns) numeric(column, from int) bool {
	balance := 0
	for row := from; row < min(c.End, from+sampled); row++ {
		if cell := c.From.Cell(row, column); cell != "" && isNumber(cell) {
			balance++
		} else if cell != "" {
			balance--
		}
	}
	return balance > 0
}

func (c Columns) filled(column int) bool {
	for row := c.Top; row < c.End; row++ {
		if c.From.Cell(row, column) != "" {
			return true
		}
	}
	return false
}

func (c Columns) fits(column int, wanted analysis.Column) bool {
	return c.filled(column) && (c.numeric(column, c.FirstRow()) == wanted.Numeric || c.To.More != nil && !wanted.Optional && !wanted.Numeric)
}

// OwnName names a column that keeps its own heading, in a table that takes further columns.
func (c Columns) OwnName(column int) string {
	name := fmt.Sprint(cmp.Or(c.To.More.Name, "column"), " ", column+1)
	if c.Header {
		name = cmp.Or(norm.NFC.String(c.From.Cell(c.Top, column)), name)
	}
	for slices.Contains(c.Names[:column], name) || slices.Contains(c.To.Names(), name) {
		name += "′"
	}
	return name
}

// Table reads the rows.
func (c Columns) Table() (document.Table, error) {
	names, places := c.To.Names(), make([]int, len(c.Names))
	for column, name := range c.Names {
		if places[column] = slices.Index(names, name); name != "" && places[column] < 0 {
			places[column], names = len(names), append(names, name)
		}
	}
	for _, wanted := range c.To.Columns {
		if !wanted.Optional && !slices.Contains(c.Names, wanted.Name) {
			return document.Table{}, c.From.Errorf(-1, -1, "no column was found for “%s”; it has %s, parted by tabs, commas or semicolons",
				wanted.Name, styled.Count(len(c.Names), "column"))
		}
	}
	if err := document.CheckSize(c.From.Rows(), len(names)); err != nil {
		return document.Table{}, c.From.Errorf(-1, -1, "%v", err)
	}
	numeric := make([]bool, len(names))
	for i, name := range names {
		column, _ := c.To.Column(name)
		numeric[i] = column.Numeric
	}
	for column, at := range places {
		if at < 0 || !numeric[at] {
			continue
		}
		if err := c.From.CheckCounts(column); err != nil {
			return document.Table{}, err
		}
	}
	rows, cells := make([][]string, 0, c.From.Rows()), make([]string, c.From.Rows()*len(names))
	for row := c.FirstRow(); row < c.End; row++ {
		width := 0
		for column, at := range places[:c.From.Width(row)] {
			cell := c.From.Cell(row, column)
			if at < 0 || cell == "" {
				continue
			}
			if numeric[at] {
				var err error
				if cell, err = c.From.Decimal(cell); err != nil {
					return document.Table{}, c.From.Errorf(row, column, "%v", err)
				}
			}
			cells[at], width = norm.NFC.String(cell), max(width, at+1)
		}
		if width > 0 {
			rows, cells = append(rows, cells[:width:width]), cells[width:]
		}
	}
	if len(rows) == 0 {
		return document.Table{}, c.From.Errorf(-1, -1, "it has no rows of data")
	}
	return document.NewTable(c.To.Name, names, rows), nil
}

// Rename sets the columns from a list of names, in which a blank leaves one out.
func (c *Columns) Rename(names []string) error {
	clear(c.Names)
	for column, name := range names[:min(len(names), len(c.Names))] {
		if c.Names[column] = headed(c.To, name); c.Names[column] == "" && name != "" {
			if c.Names[column] = name; c.To.More == nil {
				return fmt.Errorf("“%s” must be one of %s, or blank", name, strings.Join(c.To.Names(), ", "))
			}
		}
	}
	return nil
}
