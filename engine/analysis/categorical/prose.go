package categorical

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// Bounds on a report, so that huge data sets stay readable.
const (
	mostRows     = 100
	mostTableaux = 40
	mostEdges    = 300
)

// allNames leaves none out, for a table.
func (s study) allNames(constraints []int) styled.Text {
	return styled.Join(each(constraints, s.Name), ", ")
}

func (s study) mapping(i, j int) styled.Text { return s.Input(i) + " → " + s.Output(i, j) }

func (s study) pair(p ot.Pair) styled.Text {
	return s.mapping(p.Tableau, p.Winner) + ", not " + s.Output(p.Tableau, p.Loser)
}

func (s study) marks(p ot.Pair) (winner, loser []float64) {
	candidates := s.data.Tableaux[p.Tableau].Candidates
	return candidates[p.Winner].Marks, candidates[p.Loser].Marks
}

func (s study) domination(d ot.Domination) styled.Text {
	return s.Name(d.Higher) + " ≫ " + s.Name(d.Lower)
}

// hierarchy writes a ranking on one line.
func (s study) hierarchy(r ot.Ranking) styled.Text { return styled.Join(each(r, s.allNames), " ≫ ") }

// theWinners is "the intended winner" or "all 3 intended winners".
func (s study) theWinners() styled.Text {
	n := s.attested()
	if n == 2 {
		return "both intended winners"
	}
	return styled.Agree(n, "the intended winner", "all "+styled.Integer(n)+" intended winners")
}

func columns(heads ...styled.Text) []report.Column {
	return each(heads, func(head styled.Text) report.Column { return report.Column{Head: head} })
}

// table has a row for each of the first items, and says how many it leaves out.
func table[T any](caption styled.Text, heads []report.Column, items []T, row func(T) []styled.Text) report.Table {
	if len(items) > mostRows {
		caption += styled.Sprintf(" (the first %d of %s)", mostRows, styled.Integer(len(items)))
		items = items[:mostRows]
	}
	return report.Table{Caption: caption, Columns: heads, Rows: each(items, row)}
}

func (s study) strataTable(caption styled.Text, r ot.Ranking) report.Table {
	t := report.Table{Caption: caption, Columns: []report.Column{{Head: "Stratum", Numeric: true}, {Head: "Constraints"}}}
	for level, stratum := range r {
		t.Rows = append(t.Rows, []styled.Text{styled.Integer(level + 1), s.allNames(stratum)})
	}
	return t
}

// differing returns the constraints that tell the candidates of some pair apart.
func (s study) differing(pairs ...ot.Pair) []int {
	return s.constraints(func(k int) bool {
		return slices.ContainsFunc(pairs, func(p ot.Pair) bool {
			winner, loser := s.marks(p)
			return winner[k] != loser[k]
		})
	})
}

// comparison is a comparative tableau of some pairs, with the constraints that matter.
func (s study) comparison(caption styled.Text, pairs []ot.Pair) report.Table {
	shown := s.differing(pairs...)
	heads := append(columns("Input", "Winner", "Loser"), columns(each(shown, s.Name)...)...)
	return table(caption, heads, pairs, func(p ot.Pair) []styled.Text {
		winner, loser := s.marks(p)
		return append([]styled.Text{s.Input(p.Tableau), s.Output(p.Tableau, p.Winner), s.Output(p.Tableau, p.Loser)},
			each(shown, func(k int) styled.Text { return letter(loser[k] - winner[k]) })...)
	})
}

func letter(advantage float64) styled.Text {
	switch {
	case advantage > 0:
		return "W"
	case advantage < 0:
		return "L"
	}
	return ""
}

// excerpt returns the tableau of some candidates of an input, as if it had no
// others. The first is the intended winner.
func (s study) excerpt(caption styled.Text, i int, candidates []int, o tableaux.Options) report.Tableau {
	set, in := *s.Set, *s.Set.Inputs[i]
	in.Note, in.Candidates = "", each(candidates, func(j int) *tableau.Candidate { return in.Candidates[j] })
	set.Inputs = []*tableau.Input{&in}
	o.Language, o.Winners = s.Language, []int{0}
	t := tableaux.Build(&set, 0, o)
	t.Caption = caption
	return t
}

// miniTableau shows a pair with only the constraints that tell it apart.
func (s study) miniTableau(caption styled.Text, p ot.Pair, g ot.Grammar) report.Tableau {
	o := tableaux.Options{Grammar: &g, Constraints: s.differing(p)}
	if g.Theory == ot.OT {
		o.View = tableaux.Combined
	}
	return s.excerpt(caption, p.Tableau, []int{p.Winner, p.Loser}, o)
}

func ranked(r ot.Ranking) ot.Grammar { return ot.Grammar{Theory: ot.OT, Ranking: r} }

// caveats says what was done with ties, variation and hidden structure.
func (s study) caveats(consistent bool) []report.Block {
	var blocks []report.Block
	tied, several := ranking.Irregular(s.data)
	if tied != nil {
		blocks = append(blocks,
			report.Heading("Ties"),
			report.Paragraph("Candidates with the same violations win or lose together. It takes another constraint to rule these rivals out."),
			table("Intended winners and the rivals that tie with them", columns("Winner", "Rival"), tied, func(p ot.Pair) []styled.Text {
				return []styled.Text{s.mapping(p.Tableau, p.Winner), s.Output(p.Tableau, p.Loser)}
			}))
	}
	if several != nil {
		blocks = append(blocks, report.Paragraph(styled.Sprintf(
			"%s %s several attested outputs. The marked winner, or the most frequent if several are marked, was made to beat the others. To model the variation, use MaxEnt or a gradual learner.",
			styled.List(each(several, s.Input), "and", analysis.MostInSentence), styled.Agree(len(several), "has", "each have"))))
	}
	return append(blocks, s.parseBlocks(consistent)...)
}

// success is the lead for a grammar that works, which must not hide a tie.
func (s study) success(sentence styled.Text) report.Lead {
	if tied, _ := ranking.Irregular(s.data); tied != nil {
		sentence += ", but it takes another constraint to break " + styled.Count(len(tied), "tie")
	}
	return report.Lead(sentence + ".")
}
