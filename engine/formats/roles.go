package formats

import (
	"slices"
	"strings"

	"harmonium/engine/formats/table"
)

// column is what the first rows of data show of a column.
type column struct {
	at      int
	heading string
	// Filled cells of each kind. Stars and fractions are among the marks, hands and letters among the text.
	marks, stars, fractions, text, hands, letters int
	firstText                                     int // its row
}

func (c column) empty() bool     { return c.marks+c.text == 0 }
func (c column) onlyText() bool  { return c.text > 0 && c.marks == 0 }
func (c column) onlyHands() bool { return c.hands > 0 && c.hands == c.text && c.marks == 0 }

// onlyLetters holds for the a., b., c. beside the candidates of a printed tableau.
func (c column) onlyLetters() bool { return c.letters > 0 && c.letters == c.text && c.marks == 0 }

// heading returns the first filled header cell of a column.
func (g *guess) heading(column int) string {
	for _, row := range g.header {
		if cell := g.sheet.Cell(row, column); cell != "" {
			return cell
		}
	}
	return ""
}

func (g *guess) survey() []column {
	columns := make([]column, g.Range.Right-g.Range.Left)
	for i := range columns {
		columns[i] = column{at: g.Range.Left + i, heading: g.heading(g.Range.Left + i)}
	}
	for _, row := range g.filledRows(g.dataTop(), sampleRows) {
		cells := g.cells(row)
		if last := len(cells) - 1; isText(cells[last]) && cells[last] == columns[last].heading && last > 0 {
			continue // the header again
		}
		for i, cell := range cells {
			if cell != "" {
				columns[i].see(cell, row)
			}
		}
	}
	return columns
}

func (c *column) see(cell string, row int) {
	if isMarks(cell) {
		c.marks++
		if strings.ContainsAny(cell, "*∗!") {
			c.stars++
		} else if strings.ContainsAny(cell, ".,-−") {
			c.fractions++
		}
		return
	}
	if c.text++; c.text == 1 {
		c.firstText = row
	}
	rest, hand := cutHand(cell)
	if len(rest) == 2 && 'a' <= rest[0] && rest[0] <= 'z' && (rest[1] == '.' || rest[1] == ')') {
		c.letters++
		rest = ""
	}
	if hand && rest == "" {
		c.hands++
	}
}

func (g *guess) has(role Role) bool { return slices.Contains(g.Roles, role) }

func (g *guess) guessRoles(openEnded bool) {
	columns := g.survey()
	for _, c := range columns {
		g.Roles[c.at] = ""
	}
	labels := slices.IndexFunc(g.header, func(row int) bool { return namesForms(g.cells(row)) })
	if g.labelled = labels >= 0; g.labelled {
		g.rolesByHeading(columns, g.header[labels])
	} else {
		g.rolesByPosition(columns)
	}
	g.findConstraints(columns)
	if openEnded {
		g.findBottom()
	}
	g.checkUnnamed(columns)
	g.checkTwoRows()
}

func (g *guess) rolesByHeading(columns []column, row int) {
	g.evidence = positions
	leading := true // no constraint has come yet
	for _, c := range columns {
		role, sure := roleNamed(g.sheet.Cell(row, c.at))
		computed := role == Frequency && !leading && g.has(Input) && key(c.heading) == "probability"
		switch {
		case role != "" && (role == Ignore || !g.has(role)) && (sure || leading || c.onlyText()) && !computed:
			g.Roles[c.at] = role
		case c.onlyHands() && !g.has(Winner):
			g.Roles[c.at] = Winner
		case c.onlyLetters():
			g.Roles[c.at] = Ignore
		case c.heading != "" && !c.onlyText():
			leading = false
		}
	}
	if parses := slices.Index(g.Roles, hidden); parses >= 0 {
		g.Roles[slices.Index(g.Roles, Candidate)], g.Roles[parses] = Overt, Candidate
	}
	input := slices.Index(g.Roles, Input) - g.Range.Left
	third := max(slices.Index(g.Roles, Candidate), slices.Index(g.Roles, Overt)) - g.Range.Left + 1
	if first := columns[0]; input == 1 && g.Roles[first.at] == "" && first.heading == "" && !first.empty() {
		g.Roles[first.at] = Ignore
		g.notef("Column %s has no heading, and was left out as the rows’ numbers or names.", table.ColumnName(first.at))
	} else if input < third {
		for _, c := range columns[:input] {
			if g.Roles[c.at] == "" && c.marks > 0 && c.heading != "" {
				g.Roles[c.at] = Ignore
				g.doubtf("%s stands before the inputs, so it may not be a constraint.", describe(c))
			}
		}
	}
	if third < len(columns) && g.Roles[columns[third].at] == "" && !g.has(Frequency) && !g.has(Winner) {
		g.weighThird(columns[third])
	}
}

// weighThird decides whether the column after the candidates has frequencies, as the other tools would assume.
func (g *guess) weighThird(c column) {
	role, _ := roleNamed(c.heading)
	switch {
	case role == Winner || role == Frequency:
		g.Roles[c.at] = role
	case c.heading == "":
		g.Roles[c.at] = Frequency
	case c.stars == 0 && !c.onlyText() && !looksLikeConstraint(c.heading):
		g.Roles[c.at] = Frequency
		g.doubtf("%s may hold frequencies or violations; frequencies are known by the heading “Frequency”.", describe(c))
	}
}

func (g *guess) rolesByPosition(columns []column) {
	start := slices.IndexFunc(columns, func(c column) bool { return !c.empty() })
	if start < 0 {
		if first := slices.IndexFunc(columns, func(c column) bool { return c.heading != "" }); first == 3 {
			g.evidence = positions // a header alone
			copy(g.Roles[g.Range.Left:], []Role{Input, Candidate, Frequency})
		}
		return
	}
	last := g.header[len(g.header)-1]
	var lead []column
	end := start
	for ; end < len(columns); end++ {
		c := columns[end]
		named := g.sheet.Cell(last, c.at) != "" || len(lead) >= 3 && c.heading != ""
		if named && len(lead) > 0 && c.text <= c.marks {
			break
		}
		switch {
		case len(lead) < 2 && c.onlyHands() && !g.has(Winner):
			g.Roles[c.at] = Winner
		case len(lead) < 2 && c.onlyLetters():
			g.Roles[c.at] = Ignore
		case len(lead) < 3:
			lead = append(lead, c)
		}
	}
	if len(lead) == 0 || end == len(columns) {
		g.doubtf("No column holds violations below a constraint’s name.")
		return
	}
	g.evidence = numbers
	if len(lead) == 2 && lead[1].empty() {
		lead = lead[:1]
	}
	if len(lead) == 1 {
		g.printedTableau(lead[0], columns[end:])
		return
	}
	for i, c := range lead {
		g.Roles[c.at] = []Role{Input, Candidate, Frequency}[i]
	}
	if hasBlankCorner(g.cells(last)) {
		g.evidence = positions
	}
	if len(lead) == 2 && lead[1].text == 0 {
		g.doubtf("%s should hold the candidates, but has only numbers.", describe(lead[1]))
	}
	if role, _ := roleNamed(columns[end].heading); len(lead) == 2 && (g.evidence < positions || role != "") {
		g.weighThird(columns[end])
	}
}

// printedTableau takes the layout of a journal, with the input in the corner above the candidates.
func (g *guess) printedTableau(candidates column, rest []column) {
	g.Roles[candidates.at] = Candidate
	corner := ""
	for column := candidates.at; column >= g.Range.Left && corner == ""; column-- {
		corner = g.heading(column)
	}
	starred := slices.ContainsFunc(rest, func(c column) bool { return c.stars > 0 })
	if role, _ := roleNamed(corner); role == Input || !starred && !g.has(Winner) && !strings.ContainsAny(corner, "/|") {
		g.doubtf("There is only one column of forms, %s; tableaux need one for inputs and one for candidates.", table.ColumnName(candidates.at))
	}
	if role, sure := roleNamed(rest[0].heading); sure && role == Frequency {
		g.Roles[rest[0].at] = Frequency
	}
}

// findConstraints settles the named columns that have no role yet.
func (g *guess) findConstraints(columns []column) {
	gap, seen := -1, false
	var beyond []string
	for _, c := range columns {
		if g.Roles[c.at] != "" {
			continue
		}
		role, _ := roleNamed(c.heading)
		switch {
		case c.heading == "":
			if seen && gap < 0 && c.empty() {
				gap = c.at
			}
		case c.onlyText() && (role == Gloss || role == Note) && !g.has(role):
			g.Roles[c.at] = role
		case gap >= 0:
			g.Roles[c.at], beyond = Ignore, append(beyond, c.heading)
		case c.onlyText():
			g.Roles[c.at] = Ignore
			g.doubtf("%s holds text, such as “%s” in row %d; violations are stars or numbers.", describe(c), g.sheet.Cell(c.firstText, c.at), c.firstText+1)
		case seen && g.isResult(c):
			g.Roles[c.at] = Ignore
			g.doubtf("%s looks like a computed result, not a constraint.", describe(c))
		default:
			g.Roles[c.at], seen = Constraint, true
		}
	}
	if beyond != nil {
		g.doubtf("What lies beyond the empty column %s may not be constraints: %s.", table.ColumnName(gap), quotedList(beyond, "and"))
	}
}

// isResult reports whether a column may be a harmony or probability. Made-up
// constraints run A, B, C…, and one that has an abbreviation is no result.
func (g *guess) isResult(c column) bool {
	if !looksComputed(c.heading) || len(g.header) == 2 && g.sheet.Cell(g.header[1], c.at) != "" && g.sheet.Cell(g.header[0], c.at) != "" {
		return false
	}
	return len(c.heading) > 1 || len(g.heading(c.at-1)) > 1 && (c.fractions > 0 || c.heading == "H" && c.at == g.Range.Right-1)
}

// checkUnnamed ignores the columns without a heading, which must be empty from top to bottom.
func (g *guess) checkUnnamed(columns []column) {
	var unnamed []int
	for _, c := range columns {
		if g.Roles[c.at] == "" {
			g.Roles[c.at], unnamed = Ignore, append(unnamed, c.at)
		}
	}
	for row := g.dataTop(); row < g.Range.Bottom && g.evidence > nothing; row++ {
		for _, column := range unnamed {
			if column >= g.sheet.Width(row) {
				break
			}
			if cell := g.sheet.Cell(row, column); cell != "" && !skipped(g.sheet, g.Range, row) {
				g.doubtf("Row %d, column %d (%s) holds “%s”, but that column has no heading.", row+1, column+1, table.ColumnName(column), cell)
				return
			}
		}
	}
}

// checkTwoRows makes sure that the upper of two header rows names the constraints, and does not group or weight them.
func (g *guess) checkTwoRows() {
	if len(g.header) != 2 {
		return
	}
	named := map[string]string{}
	for column, role := range g.Roles {
		if role != Constraint {
			continue
		}
		name, short := g.sheet.Cell(g.header[0], column), g.sheet.Cell(g.header[1], column)
		if other, twice := named[name]; twice && other != short || !isText(name) && isText(short) {
			g.doubtf("Row %d does not give “%s” a name of its own, so it may not be a header.", g.header[0]+1, short)
			return
		}
		named[name] = short
	}
}

func describe(c column) string {
	if c.heading == "" {
		return "Column " + table.ColumnName(c.at)
	}
	return "Column " + table.ColumnName(c.at) + " (“" + c.heading + "”)"
}
