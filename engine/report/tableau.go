package report

import "harmonium/engine/styled"

// Tableau is one tableau as a journal prints it. All its text is set in the serif face.
type Tableau struct {
	// Caption is an example number or a caption, set above.
	Caption styled.Text
	// Input has its slashes. Gloss has no quotes.
	Input   styled.Text
	Gloss   string
	Note    string
	Columns []TableauColumn
	Rows    []TableauRow
}

// TableauColumn is a column to the right of the candidates.
type TableauColumn struct {
	Head styled.Text
	// Weight stands under the head in the weighted theories.
	Weight styled.Text
	// Left is the line on the column's left.
	Left Rule
	Role Role
	// Constraint is the constraint's position in its set, for the role Violations.
	Constraint int
}

// Rule is a vertical line.
type Rule int

// The lines: solid between ranked constraints, dashed between unranked ones,
// and double around the constraints as a whole.
const (
	Solid Rule = iota
	Dashed
	Double
)

// Role is what a column holds.
type Role int

// The roles.
const (
	Violations Role = iota
	Frequency
	Overt
	Harmony
	Probability
)

// TableauRow is one candidate.
type TableauRow struct {
	Hand Hand
	// Label is "a.", "b.", …
	Label string
	Form  styled.Text
	Cells []TableauCell
}

// TableauCell is one cell: "**!", "W", "0.25".
type TableauCell struct {
	Text   styled.Text
	Shaded bool
}

// Hand is the mark before a candidate.
type Hand int

// The marks.
const (
	NoHand Hand = iota
	// Wins marks a winner that is intended, or one where none is.
	Wins
	// WinsWrongly marks a winner that is not the intended one.
	WinsWrongly
	// ShouldWin marks an intended winner that loses.
	ShouldWin
	// MayWin marks an intended or unopposed candidate that only some orders of the unranked constraints choose.
	MayWin
	// MayWinWrongly is its unintended rival.
	MayWinWrongly
)

// Symbol returns the mark as text.
func (h Hand) Symbol() string { return [...]string{"", "☞", "☛", "☹", "☞?", "☛?"}[h] }

// Alert reports whether the mark shows that something is wrong.
func (h Hand) Alert() bool { return h == WinsWrongly || h == ShouldWin || h == MayWinWrongly }
