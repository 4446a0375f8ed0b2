package categorical

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// whyTheStartMatters lets two learners hear only the inputs that do not
// alternate, and tries them on the rest (Smolensky 1996).
func (s study) whyTheStartMatters() ([]report.Block, error) {
	if s.ofKind(true) == nil || s.ofKind(false) == nil {
		return nil, nil
	}
	faithful := s.data
	faithful.Tableaux = nil
	var unheard []int
	for i, t := range s.data.Tableaux {
		if t.Target() >= 0 && !ranking.Alternates(t, s.data.Faithfulness) {
			faithful.Tableaux = append(faithful.Tableaux, t)
		} else if len(t.Candidates) > 1 {
			unheard = append(unheard, i)
		}
	}
	var ends [2]ot.Ranking
	for i, setting := range []string{"flat", "markedness"} {
		ends[i] = s.start(setting)
		for trial := range ranking.ErrorDriven(faithful, ends[i]) {
			if trial.Stuck || s.Context.Err() != nil {
				return nil, s.Context.Err()
			}
			ends[i] = trial.After
		}
	}

	heard := styled.Sprintf("Here are two learners that hear only the %s whose %s as faithful as can be.",
		styled.Count(len(faithful.Tableaux), "input"), styled.Agree(len(faithful.Tableaux), "winner is", "winners are"))
	switch len(faithful.Tableaux) {
	case 0:
		heard = "Every winner here is unfaithful, so a learner that hears no alternations stays as it starts."
	case s.attested():
		heard = "These data have no alternations. Here is where they lead from each start."
	}
	outcome := report.Table{Columns: columns("Start", "Ranking without alternations"), Rows: [][]styled.Text{
		{"No ranking", s.hierarchy(ends[0])}, {"Markedness ≫ Faithfulness", s.hierarchy(ends[1])},
	}}
	blocks := []report.Block{
		report.Heading("Why the start matters"),
		report.Paragraph("Faithfulness is demoted only when a winner is less faithful than a rival, as in an alternation. " +
			"Without alternations the data never put Markedness on top, so the start must, or the learner will accept forms that its language lacks. " + heard),
		outcome,
	}
	if unheard != nil {
		blocks = append(blocks, table("What they do with the inputs that they never heard",
			columns("Input", "Intended", "From no ranking", "From Markedness ≫ Faithfulness"), unheard, func(i int) []styled.Text {
				t, intended := s.data.Tableaux[i], styled.Text("")
				if t.Target() >= 0 {
					intended = s.Output(i, t.Target())
				}
				return slices.Concat([]styled.Text{s.Input(i), intended}, each(ends[:], func(r ot.Ranking) styled.Text {
					return styled.List(each(ot.Evaluate(t, r).Winners, func(j int) styled.Text { return s.Output(i, j) }), "or", analysis.MostInSentence)
				}))
			}))
	}
	return blocks, nil
}
