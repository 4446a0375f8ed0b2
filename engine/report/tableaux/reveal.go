package tableaux

import (
	"harmonium/engine/ot"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// bare leaves in a row only what was typed: no fatal marks, shading or harmony, and a hand only where one was put.
func (s *Sheet) bare(j int, row *report.TableauRow) {
	c := s.input.Candidates[j]
	if row.Hand = report.NoHand; s.Data.Candidates[j].Winner {
		row.Hand = report.Wins
	}
	for i, column := range s.columns {
		switch k := column.Constraint; column.Role {
		case report.Violations:
			row.Cells[i] = report.TableauCell{Text: s.options.MarksText(s.theory, c.Marks[k], c.Shown[s.set.Constraints[k].ID], false, 0)}
		case report.Harmony, report.Probability:
			row.Cells[i].Text = ""
		}
	}
}

// cover blanks the last constraints' cells and the outcome, and strikes out a candidate that is out before them.
func (s *Sheet) cover(j int, row *report.TableauRow) {
	covered, shown := s.options.Covered, map[int]bool{}
	for i := len(s.columns) - 1; i >= 0; i-- {
		switch column := s.columns[i]; column.Role {
		case report.Violations:
			if covered--; covered > 0 {
				row.Cells[i] = report.TableauCell{}
			} else {
				shown[column.Constraint] = true
			}
		case report.Harmony, report.Probability:
			row.Cells[i] = report.TableauCell{}
		}
	}
	if row.Hand = report.NoHand; s.theory == ot.OT && shown[s.Fatal[j].Constraint] {
		row.Form = row.Form.With(styled.Strike)
	}
}
