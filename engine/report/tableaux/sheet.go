package tableaux

import (
	"math"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Sheet is an evaluated input, whose rows are made on demand.
type Sheet struct {
	ot.Judgement
	Data ot.Tableau
	// Probabilities is nil in the categorical theories, and while a simulation is under way.
	Probabilities []float64

	set     *tableau.Set
	input   *tableau.Input
	options Options
	theory  ot.Theory
	columns []report.TableauColumn
	levels  []int
	// Open is set if some cell could not be counted, so that nothing is decided.
	Open bool
}

// Sample estimates the probabilities of a noisy theory to about ±0.005, the same each time.
func Sample(t ot.Tableau, g ot.Grammar) []float64 { return learning.Predict(t, g, 40_000, 1) }

// NewSheet evaluates an input.
func NewSheet(set *tableau.Set, input int, o Options) *Sheet {
	g, in := o.grammar(set), set.Inputs[input]
	s := &Sheet{Data: in.Data(o.Language), set: set, input: in, options: o, theory: g.Theory, columns: Columns(set, o), levels: g.Ranking.Levels()}
	if o.Winners != nil {
		for j := range s.Data.Candidates {
			s.Data.Candidates[j].Winner = slices.Contains(o.Winners, j)
		}
	}
	s.Judgement, s.Open = ot.Judge(s.Data, g), set.Undecided(in)
	switch {
	case g.Theory == ot.MaxEnt:
		s.Probabilities = ot.Softmax(s.Harmonies)
	case g.Theory.Noisy() && o.Sample != nil:
		s.Probabilities = o.Sample(s.Data, g)
	case g.Theory.Noisy():
		s.Probabilities = Sample(s.Data, g)
	}
	return s
}

// Wins reports whether the grammar chooses candidate j.
func (s *Sheet) Wins(j int) bool {
	_, found := slices.BinarySearch(s.Winners, j)
	return found
}

// Row returns the row of candidate j.
func (s *Sheet) Row(j int) report.TableauRow {
	c := s.input.Candidates[j]
	row := report.TableauRow{Hand: s.hand(j), Label: Label(j), Form: c.Form, Cells: make([]report.TableauCell, len(s.columns))}
	for i, column := range s.columns {
		cell := &row.Cells[i]
		switch column.Role {
		case report.Violations:
			*cell = s.violations(j, column.Constraint)
		case report.Overt:
			cell.Text = c.Overt
		case report.Frequency:
			cell.Text = FrequencyText(c.In(s.options.Language).Frequency)
		case report.Harmony:
			cell.Text = styled.Number(s.Harmonies[j], 2)
		case report.Probability:
			cell.Text = "…"
			if s.Probabilities != nil {
				cell.Text = probabilityText(s.Probabilities[j])
			}
		}
		if s.Open && (column.Role == report.Harmony || column.Role == report.Probability) {
			cell.Text = "?"
		}
	}
	if s.options.Bare {
		s.bare(j, &row)
	} else if s.options.Covered > 0 {
		s.cover(j, &row)
	}
	return row
}

// FrequencyText leaves 0 blank.
func FrequencyText(frequency float64) styled.Text {
	if frequency == 0 {
		return ""
	}
	return styled.Number(frequency, 4)
}

func probabilityText(p float64) styled.Text {
	if p > 0 && p < 0.0005 {
		return "<0.001"
	}
	return styled.Fixed(p, 3)
}

func (s *Sheet) hand(j int) report.Hand {
	candidate := s.Data.Candidates[j]
	welcome := s.Target < 0 || s.Data.Intended(j)
	switch wins := s.Wins(j); {
	case s.Open && candidate.Winner:
		return report.MayWin
	case s.Open, s.input.Candidates[j].Form == "" && !candidate.Winner:
		return report.NoHand
	case wins && s.Disputed && welcome:
		return report.MayWin
	case wins && s.Disputed:
		return report.MayWinWrongly
	case wins && welcome:
		return report.Wins
	case wins:
		return report.WinsWrongly
	case candidate.Winner && !slices.ContainsFunc(s.Winners, func(w int) bool { return s.Data.Candidates[w].Overt == candidate.Overt }):
		return report.ShouldWin
	}
	return report.NoHand
}

// Standard returns the candidate that the comparative views compare the others with.
func (s *Sheet) Standard() int {
	if s.Target >= 0 {
		return s.Target
	}
	return s.Winners[0]
}

func (s *Sheet) violations(j, k int) report.TableauCell {
	var cell report.TableauCell
	c := s.input.Candidates[j]
	if s.set.Fault(c, k) != nil {
		return report.TableauCell{Text: "?"}
	}
	if s.options.View != Comparative {
		fatal := ot.Fatal{Constraint: -1}
		if s.theory == ot.OT && !s.Open {
			fatal = s.Fatal[j]
			last := s.Decided
			if fatal.Constraint >= 0 {
				last = s.levels[fatal.Constraint]
			}
			cell.Shaded = last >= 0 && s.levels[k] > last
		}
		cell.Text = s.options.MarksText(s.theory, c.Marks[k], c.Shown[s.set.Constraints[k].ID], fatal.Constraint == k, fatal.Best)
	}
	if s.options.View == Marks {
		return cell
	}
	var letter styled.Text
	if standard := s.input.Candidates[s.Standard()].Marks[k]; standard < c.Marks[k] {
		letter = "W"
	} else if standard > c.Marks[k] {
		letter = "L"
	}
	if letter != "" && cell.Text != "" {
		cell.Text += " "
	}
	cell.Text += letter
	return cell
}

// stars has as many as the eye counts; more are written as a number.
const stars styled.Text = "*******"

// MarksText writes violations. A fatal cell has its ! after the first mark beyond best.
func (o Options) MarksText(theory ot.Theory, marks float64, shown styled.Text, fatal bool, best float64) styled.Text {
	var bang styled.Text
	if fatal {
		bang = "!"
	}
	switch {
	case theory.Weighted():
		if o.Negative {
			marks = -marks
		}
		if marks == 0 {
			return shown
		}
		if shown != "" {
			shown = " " + shown
		}
		return styled.Number(marks, 4) + shown
	case shown != "":
		return shown + bang
	case marks != math.Trunc(marks) || marks < 0 || marks > float64(len(stars)) || fatal && marks == 0:
		return styled.Number(marks, 4) + bang
	}
	if !fatal {
		return stars[:int(marks)]
	}
	before := max(int(math.Floor(best)), 0) + 1
	return stars[:before] + bang + stars[before:int(marks)]
}
