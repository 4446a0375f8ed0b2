package categorical

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

var demote = analysis.Define(analysis.Description{
	Name: "demote", Title: "Learn a ranking step by step", Group: "Ranking and typology", Reads: analysis.Tableaux, Manual: "ranking#demote",
	Question: "How does a learner reach the ranking by demoting constraints after each error?",
	Numbers:  []string{"learned", "errors", "heard"},
	Pace:     0.7, ReadsRanking: true,
}, runDemote)

type demoteSettings struct {
	Start string `name:"start" label:"Start from" default:"flat" choices:"flat=No ranking|markedness=Markedness ≫ Faithfulness|current=The current ranking" help:"The learner’s ranking before it hears anything."`
}

// DemoteResult is the JSON of demote.
type DemoteResult struct {
	Learned bool       `json:"learned"`
	Heard   int        `json:"heard"`
	Strata  [][]string `json:"strata"`
	Errors  []Demotion `json:"errors"`
}

// Demotion is one of the learner's errors in JSON. The loser is its own output.
type Demotion struct {
	Datum int `json:"datum"`
	Pair
	Demoted []string   `json:"demoted"`
	Strata  [][]string `json:"strata"`
}

// lesson is a trial with its place in the run, from 1.
type lesson struct {
	ranking.Trial
	datum int
}

func runDemote(job *analysis.Job, settings demoteSettings) (*analysis.Result, error) {
	s, g, err := beginRanking(job)
	if err != nil {
		return nil, err
	}
	start := s.start(settings.Start)
	var last lesson
	var mistakes []lesson
	for trial := range ranking.ErrorDriven(s.data, start) {
		if last = (lesson{trial, last.datum + 1}); trial.Erred() {
			mistakes = append(mistakes, last)
		}
		if err := job.Step(func() analysis.Progress {
			return analysis.Progress{
				Fraction: -1,
				Status:   styled.Sprintf("datum %s, %s", styled.Integer(last.datum), styled.Count(len(mistakes), "error")).String(),
				Report:   report.Report{Blocks: s.lessonBlocks(last)},
				Grammars: learned(last.After),
			}
		}); err != nil {
			return nil, err
		}
	}

	result := &analysis.Result{
		Numbers:  map[string]float64{"learned": oneIf(!last.Stuck), "errors": float64(len(mistakes)), "heard": float64(last.datum)},
		Grammars: learned(last.After),
		Data: DemoteResult{!last.Stuck, last.datum, each(last.After, s.PlainNames), each(mistakes, func(l lesson) Demotion {
			return Demotion{l.datum, s.plainPair(l.Pair), s.PlainNames(slices.Concat(l.Demoted, l.Dragged)), each(l.After, s.PlainNames)}
		})},
	}
	r := &result.Report
	switch {
	case last.Stuck:
		r.Add(s.conflict(g)...)
		r.Add(report.Paragraph(styled.Sprintf("The learner would go on erring for ever, so it was stopped after %s.", styled.Count(len(mistakes), "error"))))
	case mistakes == nil:
		r.Add(s.success("The learner has nothing to learn, as its first ranking gives " + s.theWinners()))
	default:
		r.Add(s.success(styled.Sprintf("After %s, the learner has a ranking that gives %s", styled.Count(len(mistakes), "error"), s.theWinners())))
	}
	r.Add(s.strataTable("The learner’s last ranking", last.After))
	if mistakes != nil {
		r.Add(report.Heading("The errors"), report.Paragraph("The learner starts from "+s.hierarchy(start)+"."), s.errorTable(mistakes))
	}
	starts, err := s.whyTheStartMatters()
	r.Add(starts...)
	r.Add(s.caveats(g.Consistent)...)
	return result, err
}

func learned(r ot.Ranking) []analysis.Found {
	return []analysis.Found{{Name: "Error-driven learner", Grammar: ranked(r)}}
}

func (s study) start(setting string) ot.Ranking {
	r := s.language().Ranking
	switch setting {
	case "flat":
		r = ot.Ranking{s.constraints(func(int) bool { return true })}
	case "markedness":
		r = ot.Ranking{s.ofKind(false), s.ofKind(true)}
	}
	return ranking.Honour(r, s.data.Fixed)
}

func (s study) ofKind(faithfulness bool) []int {
	return s.constraints(func(k int) bool { return s.data.Faithfulness[k] == faithfulness })
}

func (s study) errorTable(mistakes []lesson) report.Table {
	heads := append([]report.Column{{Head: "Datum", Numeric: true}}, columns("Heard", "Said", "Demoted", "Below")...)
	return table("What the learner heard, said and changed", heads, mistakes, func(l lesson) []styled.Text {
		demoted, pivot := styled.Text("nothing helps"), styled.Text("")
		if !l.Stuck {
			demoted, pivot = s.allNames(slices.Concat(l.Demoted, l.Dragged)), s.Name(l.Pivot)
		}
		return []styled.Text{styled.Integer(l.datum), s.mapping(l.Pair.Tableau, l.Pair.Winner), s.Output(l.Pair.Tableau, l.Pair.Loser), demoted, pivot}
	})
}

// lessonBlocks shows one datum to a class.
func (s study) lessonBlocks(l lesson) []report.Block {
	p := l.Pair
	heard := "The learner hears " + s.mapping(p.Tableau, p.Winner)
	before, after := ranked(l.Before), ranked(l.After)
	if !l.Erred() {
		const mostRivals = 7
		shown := []int{p.Winner}
		for j := range s.data.Tableaux[p.Tableau].Candidates {
			if j != p.Winner && len(shown) <= mostRivals {
				shown = append(shown, j)
			}
		}
		return []report.Block{
			report.Lead(heard + " and would say the same, so nothing changes."),
			s.excerpt("", p.Tableau, shown, tableaux.Options{Grammar: &before}),
			s.strataTable("The learner’s ranking", l.After),
		}
	}
	both := []int{p.Winner, p.Loser}
	first := s.excerpt("Before", p.Tableau, both, tableaux.Options{Grammar: &before})
	would := styled.Text(" but would say ")
	if first.Rows[0].Hand == report.MayWin {
		would = " but might say "
	}
	heard += would + s.Output(p.Tableau, p.Loser)
	if l.Stuck {
		return []report.Block{report.Lead(heard + ", and no ranking avoids all its errors so far."), first, s.cancellation(p)}
	}
	blocks := []report.Block{
		report.Lead(styled.Sprintf("%s, so it demotes %s below %s.", heard, s.Names(l.Demoted), s.Name(l.Pivot))),
		first,
		s.cancellation(p),
		s.excerpt("After", p.Tableau, both, tableaux.Options{Grammar: &after}),
		report.Paragraph(styled.Sprintf("%s is the highest constraint with a mark left against the learner’s own output, so it must dominate every constraint with a mark left against the form heard.", s.Name(l.Pivot))),
	}
	if l.Dragged != nil {
		blocks = append(blocks, report.Paragraph("The fixed rankings take "+s.Names(l.Dragged)+" down too."))
	}
	return append(blocks, s.movement(l))
}

// cancellation lists the marks of both forms, with those that they share struck out.
func (s study) cancellation(p ot.Pair) report.Table {
	winner, loser := s.marks(p)
	list := func(marks []float64) styled.Text {
		var items []styled.Text
		add := func(k int, count float64, style styled.Style) {
			switch {
			case count == 1:
				items = append(items, s.Name(k).With(style))
			case count != 0:
				items = append(items, (s.Name(k) + " × " + styled.Number(count, 0)).With(style))
			}
		}
		for k := range marks {
			shared := min(winner[k], loser[k])
			add(k, shared, styled.Strike)
			add(k, marks[k]-shared, 0)
		}
		return styled.Join(items, ", ")
	}
	left := func(own, other []float64) styled.Text {
		return s.allNames(s.constraints(func(k int) bool { return own[k] > other[k] }))
	}
	return report.Table{Caption: "Marks that both forms have cancel out", Columns: columns("", "Form", "Marks", "Left after cancelling"), Rows: [][]styled.Text{
		{"Heard", s.Output(p.Tableau, p.Winner), list(winner), left(winner, loser)},
		{"Own output", s.Output(p.Tableau, p.Loser), list(loser), left(loser, winner)},
	}}
}

// movement shows the new ranking, with arrows at the constraints that went down.
func (s study) movement(l lesson) report.Table {
	t := s.strataTable("The learner’s new ranking", l.After)
	for level, stratum := range l.After {
		t.Rows[level][1] = styled.Join(each(stratum, func(k int) styled.Text {
			if slices.Contains(l.Demoted, k) || slices.Contains(l.Dragged, k) {
				return "↓ " + s.Name(k).With(styled.Bold)
			}
			return s.Name(k)
		}), ", ")
	}
	return t
}
