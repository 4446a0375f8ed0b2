package formats

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/formats/table"
)

// Role is what a column holds. Its value is its name in flags.
type Role string

// The roles.
const (
	Input       Role = "input"
	Candidate   Role = "candidate"
	Overt       Role = "overt"
	Frequency   Role = "frequency"
	Winner      Role = "winner"
	InputWeight Role = "weight"
	Gloss       Role = "gloss"
	Note        Role = "note"
	Constraint  Role = "constraint"
	Ignore      Role = "ignore"
)

// Roles lists the roles in the order in which they are offered.
var Roles = []Role{Input, Candidate, Overt, Frequency, Winner, InputWeight, Gloss, Note, Constraint, Ignore}

// Title returns the role's name for a menu or a column head.
func (r Role) Title() string {
	switch r {
	case "":
		return ""
	case Overt:
		return "Overt form"
	case InputWeight:
		return "Input weight"
	}
	return strings.ToUpper(string(r[:1])) + string(r[1:])
}

// Layout says where the tableaux lie in a table. What is left at zero is
// guessed; with both Range and Roles, nothing is.
type Layout struct {
	Sheet string
	// Range includes the header rows.
	Range table.Range
	// HeaderRows is 1 for names, 2 for names and abbreviations, or 0 for none.
	// Blank rows do not count.
	HeaderRows int
	// Roles has an entry for each column of the sheet from A on, wherever the
	// range starts. Columns past its end or outside the range are ignored.
	// Without an Input column, the header names the input, as in a printed tableau.
	Roles []Role
}

// Doubt is the error for a table that can be read in more than one way.
// [Preview] has the best guess, and reading with a layout that has roles settles it.
type Doubt struct { //nolint:errname // it is a question more than a fault
	File string
	// Reasons are sentences.
	Reasons []string
}

func (d *Doubt) Error() string {
	return d.File + ": it is not clear how to read this table. " + strings.Join(d.Reasons, " ") +
		" Say which sheet and range hold the tableaux, or what each column is."
}

// Table is what a preview shows.
type Table struct {
	Sheets []*table.Sheet
	// Sheet is the one that Layout names.
	Sheet *table.Sheet
	// Layout is complete, with a role for every column of the sheet.
	Layout Layout
	// Doubts are sentences on where the layout may be wrong.
	Doubts []string
}

// Preview returns a file's cells, with the best guess at whatever a layout
// leaves open. It fails only for a file that is not a table.
func Preview(layout Layout, file File) (*Table, error) {
	s, err := open(file)
	if err != nil {
		return nil, err
	}
	if s.object != nil {
		return nil, s.errorf("this is a Praat file, which has no columns to choose from")
	}
	g, err := s.guess(layout)
	if err != nil {
		return nil, err
	}
	return &Table{s.sheets, g.sheet, g.Layout, g.doubts}, nil
}

// guess picks a sheet and completes its layout.
func (s *source) guess(given Layout) (*guess, error) {
	var guesses []*guess
	var names []string
	for _, sheet := range s.sheets {
		if names = append(names, sheet.Name); given.Sheet == "" || strings.EqualFold(given.Sheet, sheet.Name) {
			guesses = append(guesses, guessLayout(sheet, given))
		}
	}
	if guesses == nil {
		if names[0] == "" {
			return nil, s.errorf("it is not a workbook, so it has no sheet “%s”", given.Sheet)
		}
		return nil, s.errorf("there is no sheet “%s”; choose %s", given.Sheet, quotedList(names, "or"))
	}
	best := slices.MaxFunc(guesses, func(a, b *guess) int { return int(a.evidence - b.evidence) })
	names = nil
	for _, g := range guesses {
		if g.evidence == best.evidence || best.evidence < originalSheet && g.evidence >= positions {
			names = append(names, g.Sheet)
		}
	}
	switch {
	case len(names) > 1 && best.evidence > nothing && given.Roles == nil:
		best.doubts = slices.Insert(best.doubts, 0, fmt.Sprintf("There are tableaux on the sheets %s.", quotedList(names, "and")))
	case len(guesses) > 1:
		best.notef("The tableaux come from the sheet “%s”.", best.Sheet)
	}
	return best, nil
}

// columns says which column has each role, or -1.
type columns struct {
	input, candidate, overt, frequency, winner, weight, gloss, note int
	constraints                                                     []int
}

func (l Layout) columns(sheet *table.Sheet) (columns, error) {
	c := columns{-1, -1, -1, -1, -1, -1, -1, -1, nil}
	single := map[Role]*int{
		Input: &c.input, Candidate: &c.candidate, Overt: &c.overt, Frequency: &c.frequency,
		Winner: &c.winner, InputWeight: &c.weight, Gloss: &c.gloss, Note: &c.note,
	}
	for column := l.Range.Left; column < min(l.Range.Right, len(l.Roles)); column++ {
		switch role := l.Roles[column]; {
		case role == Constraint:
			c.constraints = append(c.constraints, column)
		case role == Ignore || role == "":
		case single[role] == nil:
			return c, sheet.Errorf(-1, column, "“%s” is not a role; use one of %v", role, Roles)
		case *single[role] >= 0:
			return c, sheet.Errorf(-1, column, "column %s is already the %s; choose one of the two", table.ColumnName(*single[role]), strings.ToLower(role.Title()))
		default:
			*single[role] = column
		}
	}
	if c.candidate < 0 {
		return c, sheet.Errorf(-1, -1, "no column holds the candidates; choose one")
	}
	return c, nil
}
