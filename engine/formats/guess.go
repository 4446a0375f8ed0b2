package formats

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/formats/table"
)

// evidence says how sure it is that a sheet holds the tableaux.
type evidence int

const (
	nothing       evidence = iota
	numbers                // text with numbers beside it
	positions              // OTSoft's blank corner, or headings for input and candidate
	originalSheet          // OTWorkplace derives its other sheets from this one
)

// The names of the formats that are tables.
const (
	otsoftFormat    = "OTSoft tableaux"
	othelpFormat    = "OT-Help tableaux"
	spotFormat      = "SPOT tableaux"
	maxentFormat    = "maxent.ot table"
	hgrFormat       = "HGR table"
	nestedFormat    = "nested hidden-structure table"
	workplaceFormat = "OTWorkplace workbook"
	workbookFormat  = "Excel workbook"
	tableFormat     = "table of tableaux"
)

const (
	headerSearch = 60  // filled rows in which to look for the header
	sampleRows   = 200 // filled rows by which to judge a column
)

// guess is a complete layout for one sheet, and what there is to say about it.
type guess struct {
	Layout
	sheet    *table.Sheet
	evidence evidence
	// labelled says that the header names the input and candidate columns.
	labelled      bool
	header        []int // its rows
	weights       int   // the row above the header that holds the constraints' weights, or -1
	doubts, notes []string
}

func (g *guess) doubtf(format string, args ...any) {
	g.doubts = append(g.doubts, fmt.Sprintf(format, args...))
}

func (g *guess) notef(format string, args ...any) {
	g.notes = append(g.notes, fmt.Sprintf(format, args...))
}

func guessLayout(sheet *table.Sheet, given Layout) *guess {
	g := &guess{Layout: given, sheet: sheet, weights: -1}
	g.Sheet, g.Range, g.Roles = sheet.Name, sheet.Clip(given.Range), slices.Repeat([]Role{Ignore}, sheet.Columns())
	ranged := given.Range != table.Range{}
	if !ranged {
		g.findEnd()
	}
	if ranged && (given.Roles != nil || given.HeaderRows > 0) {
		g.header = g.filledRows(g.Range.Top, given.HeaderRows)
	} else {
		g.findHeader()
		if given.HeaderRows > 0 && g.header != nil {
			g.header, g.doubts = g.filledRows(g.header[0], given.HeaderRows), nil
		}
	}
	if g.HeaderRows = len(g.header); g.HeaderRows > 0 {
		g.findWeights()
		g.skipTitle()
		g.guessRoles(!ranged)
	} else {
		g.doubtf("No row names the constraints.")
	}
	if given.Roles != nil {
		chosen := slices.Repeat([]Role{Ignore}, sheet.Columns())
		copy(chosen, given.Roles)
		if !slices.Equal(chosen, g.Roles) {
			g.Roles, g.notes = chosen, nil
		}
		g.doubts = nil
	}
	if sheet.Cell(0, 1) == "VT.ini" || g.labelled && strings.HasSuffix(sheet.Name, ".vt") {
		g.evidence = originalSheet
	}
	return g
}

// cells returns a row's cells within the range, from the range's left edge.
func (g *guess) cells(row int) []string {
	var cells []string
	for column := g.Range.Left; column < min(g.Range.Right, g.sheet.Width(row)); column++ {
		cells = append(cells, g.sheet.Cell(row, column))
	}
	return cells
}

// skipped reports whether a row is blank within the range, a comment or marker of OT-Help, or a code fence.
func skipped(sheet *table.Sheet, r table.Range, row int) bool {
	if first := sheet.Cell(row, r.Left); first != "" && r.Left < r.Right {
		return sheet.Width(row) == 1 && (strings.HasPrefix(first, "/**") || strings.HasPrefix(first, "```") || strings.EqualFold(first, "[begin tableaux]"))
	}
	for column := r.Left + 1; column < min(r.Right, sheet.Width(row)); column++ {
		if sheet.Cell(row, column) != "" {
			return false
		}
	}
	return true
}

// filledRows returns up to n rows that are not skipped, from a row on.
func (g *guess) filledRows(from, n int) (rows []int) {
	for row := from; row < g.Range.Bottom && len(rows) < n; row++ {
		if !skipped(g.sheet, g.Range, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// dataTop returns the first row below the header.
func (g *guess) dataTop() int {
	if len(g.header) == 0 {
		return g.Range.Top
	}
	return g.header[len(g.header)-1] + 1
}

const endOfTableaux = "[end of tableaux]"

// findEnd stops the range at OT-Help's marker, below which come settings.
func (g *guess) findEnd() {
	for row := range g.Range.Bottom {
		if first := g.sheet.Cell(row, 0); len(first) == len(endOfTableaux) && strings.EqualFold(first, endOfTableaux) {
			var settings []string
			for _, below := range g.filledRows(row+1, headerSearch) {
				settings = append(settings, g.sheet.Cell(below, 0))
			}
			if g.Range.Bottom = row; settings != nil {
				g.notef("OT-Help’s settings below the tableaux are not used: %s.", quotedList(settings, "and"))
			}
			return
		}
	}
}

// findBottom stops the range where a blank row is followed by something other than a candidate.
func (g *guess) findBottom() {
	first := slices.Index(g.Roles, Constraint)
	for row := g.dataTop() + 2; row < g.Range.Bottom && first >= 0; row++ {
		if g.sheet.Width(row-1) > 0 || g.sheet.Width(row) == 0 {
			continue
		}
		belongs := slices.ContainsFunc(g.header, func(header int) bool { return g.sheet.Cell(row, first) == g.sheet.Cell(header, first) })
		for column, role := range g.Roles[:g.sheet.Width(row)] {
			belongs = belongs || (role == Input || role == Candidate || role == Overt) && g.sheet.Cell(row, column) != ""
		}
		if !belongs && !skipped(g.sheet, g.Range, row) {
			g.doubtf("Row %d has no candidate, so the tableaux seem to end above it.", row+1)
			g.Range.Bottom = row - 1
		}
	}
}

func isText(cell string) bool { return cell != "" && !isMarks(cell) }

func countFunc(cells []string, f func(string) bool) (n int) {
	for _, cell := range cells {
		if f(cell) {
			n++
		}
	}
	return n
}

func isFilled(cell string) bool { return cell != "" }

// namesForms reports whether a row is a header that names the input and candidate columns.
func namesForms(cells []string) bool {
	has := func(role Role) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { r, _ := roleNamed(cell); return r == role })
	}
	return has(Input) && has(Candidate) && countFunc(cells, isText) > 2
}

// findHeader looks for headings, then for OTSoft's blank corner, then for the row with most text.
func (g *guess) findHeader() {
	rows := g.filledRows(g.Range.Top, headerSearch)
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = g.cells(row)
	}
	anchor := slices.IndexFunc(cells, namesForms)
	var forms []int // where a row of data has its input and candidate
	if anchor >= 0 {
		for column, cell := range cells[anchor] {
			if role, _ := roleNamed(cell); role == Input || role == Candidate {
				forms = append(forms, column)
			}
		}
	} else if anchor = blankCorner(cells); anchor >= 0 {
		for column := range slices.IndexFunc(cells[anchor], isFilled) {
			forms = append(forms, column)
		}
	} else {
		if anchor = wordiest(cells); anchor >= 0 {
			g.header = rows[anchor : anchor+1]
		}
		return
	}
	formless := func(cells []string) bool {
		return !slices.ContainsFunc(forms, func(column int) bool { return column < len(cells) && cells[column] != "" })
	}
	top, bottom := anchor, anchor+1
	for bottom < len(rows) && formless(cells[bottom]) && (slices.ContainsFunc(cells[bottom], isText) || slices.Equal(cells[bottom], cells[anchor])) {
		bottom++
	}
	if bottom == anchor+1 && anchor > 0 && namesAbove(cells[anchor-1], cells[anchor], slices.Max(forms)+2) {
		top--
	}
	if g.header = rows[top:bottom]; len(g.header) > 2 {
		g.doubtf("Rows %d to %d all look like headers, but at most two can be: names, then abbreviations.", g.header[0]+1, rows[bottom-1]+1)
		g.header = g.header[len(g.header)-2:]
	}
}

func hasBlankCorner(cells []string) bool { return slices.IndexFunc(cells, isFilled) >= 2 }

// blankCorner returns the first row that has one, unless it is a lone form below a likelier header.
func blankCorner(rows [][]string) int {
	at := slices.IndexFunc(rows, hasBlankCorner)
	if at > 0 && countFunc(rows[at], isText) <= 1 && countFunc(rows[max(wordiest(rows[:at]), 0)][1:], isText) > 1 {
		return -1
	}
	return at
}

func wordiest(rows [][]string) int {
	best, most := -1, 0
	for i, cells := range rows {
		if n := countFunc(cells[1:], isText); n > most {
			best, most = i, n
		}
	}
	return best
}

// namesAbove reports whether a row has a full name for each abbreviation, from
// a column on. OTSoft ignores the corner of that row, so it may hold anything.
func namesAbove(above, abbreviations []string, from int) bool {
	return len(abbreviations) > from && len(above) >= len(abbreviations) && countFunc(above[from:], isText) == len(above)-from
}

// findWeights looks just above the header, where weighted tableaux have them, even outside the range.
func (g *guess) findWeights() {
	const near = 4
	for row := max(g.header[0]-near, 0); row < g.header[0]; row++ {
		for column := range g.sheet.Width(row) {
			if label := key(g.sheet.Cell(row, column)); label == "weights" || label == "weight" {
				g.weights = row
			}
		}
	}
}

// skipTitle starts the range at the header, and says what it leaves above.
func (g *guess) skipTitle() {
	var title []int
	data := -1
	for _, row := range g.filledRows(g.Range.Top, headerSearch) {
		cells := g.cells(row)
		switch {
		case row >= g.header[0] || row == g.weights:
		case data < 0 && countFunc(cells, isFilled) > 2 && isMarks(cells[len(cells)-1]):
			data = row
			fallthrough
		default:
			title = append(title, row+1)
		}
	}
	switch {
	case g.isWorkplace():
	case data >= 0:
		g.doubtf("Row %d has numbers, but stands above what looks like the header, in row %d.", data+1, g.header[0]+1)
	case len(title) == 1:
		g.notef("Row %d, above the header, was left out.", title[0])
	case len(title) > 1:
		g.notef("Rows %d to %d, above the header, were left out.", title[0], title[len(title)-1])
	}
	g.Range.Top = g.header[0]
}

func (g *guess) isWorkplace() bool { return strings.HasPrefix(g.sheet.Cell(0, 1), "VT.") }

// format names the tool whose layout this is.
func (g *guess) format(c columns) string {
	heading := func(column int) string { return key(g.heading(column)) }
	switch plain := c.input == 0 && c.candidate == 1 && c.frequency == 2; {
	case g.isWorkplace():
		return workplaceFormat
	case g.Sheet != "":
		return workbookFormat
	case strings.EqualFold(g.sheet.Cell(g.Range.Bottom, 0), endOfTableaux):
		return othelpFormat
	case heading(c.candidate) == "hr":
		return nestedFormat
	case heading(c.input) == "input" && heading(c.frequency) == "probability":
		return hgrFormat
	case g.labelled && g.HeaderRows == 1 && c.frequency == c.candidate+1:
		return maxentFormat
	case plain && g.HeaderRows == 1 && g.Range.Top == 1 && g.sheet.Width(0) == 0:
		return spotFormat
	case plain:
		return otsoftFormat
	}
	return tableFormat
}
