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

var rank = analysis.Define(analysis.Description{
	Name: "rank", Title: "Find a ranking", Group: "Ranking and typology", Reads: analysis.Tableaux, Manual: "ranking#rank",
	Question: "Which ranking of the constraints gives the intended winners?",
	Numbers:  []string{"consistent", "strata", "dominations"},
}, runRank)

type rankSettings struct {
	Method string `name:"method" label:"Demotion" default:"rcd" choices:"rcd=Recursive|bcd=Biased|lfcd=Low-Faithfulness" help:"Recursive puts every constraint as high as it can go; the others keep faithfulness low."`
}

// RankResult is the JSON of rank.
type RankResult struct {
	Consistent  bool        `json:"consistent"`
	Strata      [][]string  `json:"strata"`
	Dominations [][2]string `json:"dominations"`
	EitherOr    []EitherOr  `json:"either_or"`
	Conflict    []Pair      `json:"conflict"`
	// ConflictFixed has the fixed rankings that take part in the conflict.
	ConflictFixed [][2]string `json:"conflict_fixed"`
	Ties          []Pair      `json:"ties"`
	Parses        []Parse     `json:"parses,omitempty"`
}

// EitherOr says in JSON that one of the higher constraints dominates the lower.
type EitherOr struct {
	Higher []string `json:"higher"`
	Lower  string   `json:"lower"`
}

func runRank(job *analysis.Job, settings rankSettings) (*analysis.Result, error) {
	s, g, err := beginRanking(job)
	if err != nil {
		return nil, err
	}
	result := &analysis.Result{Numbers: map[string]float64{"consistent": oneIf(g.Consistent)}}
	var strata ot.Ranking
	if g.Consistent {
		var method styled.Text
		if strata, method, err = s.strata(g, settings.Method); err != nil {
			return nil, err
		}
		required, err := s.requirements(g)
		if err != nil {
			return nil, err
		}
		result.Report.Add(
			s.success(styled.Sprintf("A ranking with %s %s gives %s", styled.Integer(len(strata)), styled.Agree(len(strata), "stratum", "strata"), s.theWinners())),
			s.strataTable("The ranking from "+method+"; any order within a stratum works", strata))
		result.Report.Add(required...)
		if g.Idle != nil {
			result.Report.Add(report.Paragraph(styled.Sprintf("%s %s no work here, preferring no intended winner to any loser.",
				s.Names(g.Idle), styled.Agree(len(g.Idle), "does", "do"))))
		}
		result.Grammars = []analysis.Found{{Name: method.String(), Grammar: ranked(strata)}}
		result.Numbers["strata"], result.Numbers["dominations"] = float64(len(strata)), float64(len(g.Dominations))
	} else {
		result.Report.Add(s.conflict(g)...)
	}
	result.Report.Add(s.caveats(g.Consistent)...)
	result.Data = RankResult{
		Consistent:  g.Consistent,
		Strata:      each(strata, s.PlainNames),
		Dominations: each(g.Dominations, s.plainDomination),
		EitherOr: each(g.EitherOr, func(e ranking.EitherOr) EitherOr {
			return EitherOr{s.PlainNames(e.Higher), s.PlainName(e.Lower)}
		}),
		Conflict:      each(g.Conflict, s.plainPair),
		ConflictFixed: each(g.ConflictFixed, s.plainDomination),
		Ties:          each(g.Tied, s.plainPair),
		Parses:        s.plainParses(),
	}
	return result, nil
}

func beginRanking(job *analysis.Job) (study, *ranking.Diagnosis, error) {
	s, err := begin(job, needWinners, needWholeMarks)
	if err != nil {
		return s, nil, err
	}
	if s.data, err = ranking.Parse(job.Context, s.data, s.language().Ranking); err != nil {
		return s, nil, err
	}
	g, err := ranking.Diagnose(job.Context, s.data)
	return s, g, err
}

func (s study) strata(g *ranking.Diagnosis, method string) (r ot.Ranking, name styled.Text, err error) {
	switch method {
	case "bcd":
		r, err = ranking.Biased(s.Context, s.data)
		return r, "Biased Constraint Demotion", err
	case "lfcd":
		r, err = ranking.LowFaithfulness(s.Context, s.data)
		return r, "Low-Faithfulness Constraint Demotion", err
	}
	return g.Strata, "Recursive Constraint Demotion", nil
}

// requirements draws the Hasse diagram, and lists what it cannot show.
func (s study) requirements(g *ranking.Diagnosis) ([]report.Block, error) {
	blocks := []report.Block{report.Heading("What the winners require")}
	switch {
	case len(g.Hasse) > mostEdges:
		blocks = append(blocks, table("Dominations in every ranking that works, too many to draw", columns("Higher", "Lower"), g.Hasse,
			func(d ot.Domination) []styled.Text { return []styled.Text{s.Name(d.Higher), s.Name(d.Lower)} }))
	case g.Hasse != nil:
		diagram, err := s.hasse(g)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, diagram)
	case g.EitherOr == nil && !g.MoreEitherOr:
		return append(blocks, report.Paragraph("Nothing: every ranking gives these winners.")), nil
	default:
		blocks = append(blocks, report.Paragraph("No one domination holds in every ranking that works, so there is no diagram to draw."))
	}
	if g.EitherOr != nil {
		caption := styled.Text("Either-or conditions, which a diagram cannot draw")
		if g.MoreEitherOr && g.Hidden {
			caption += " (there may be others)"
		} else if g.MoreEitherOr {
			caption += styled.Sprintf(" (the %d simplest)", len(g.EitherOr))
		}
		blocks = append(blocks, table(caption, columns("At least one of", "Dominates", "Because"), g.EitherOr, func(e ranking.EitherOr) []styled.Text {
			return []styled.Text{s.allNames(e.Higher), s.Name(e.Lower), s.pair(e.Pair)}
		}))
	}
	return blocks, nil
}

func (s study) hasse(g *ranking.Diagnosis) (report.Graph, error) {
	diagram := tableaux.Hasse(s.Set, g.Hasse)
	diagram.Caption = "Dominations that hold in every ranking that works"
	unaided := g
	if len(s.data.Fixed) > 0 {
		data := s.data
		data.Fixed = nil
		var err error
		if unaided, err = ranking.Diagnose(s.Context, data); err != nil {
			return diagram, err
		}
	}
	for i, d := range g.Hasse {
		edge := &diagram.Edges[i]
		diagram.Nodes[edge.From], diagram.Nodes[edge.To] = s.Name(d.Higher), s.Name(d.Lower)
		edge.Dashed = edge.Dashed && !slices.Contains(unaided.Dominations, d)
	}
	if slices.ContainsFunc(diagram.Edges, func(e report.Edge) bool { return e.Dashed }) {
		diagram.Caption += "; dashed ones were fixed in advance"
	}
	return diagram, nil
}

// conflict opens the report on data that no ranking fits.
func (s study) conflict(g *ranking.Diagnosis) []report.Block {
	first := g.Conflict[0]
	lead := styled.Sprintf("%s make demands that contradict each other", styled.Count(len(g.Conflict), "winner–loser pair"))
	explanation := styled.Text("Each row needs one of its W constraints above all of its L constraints. But every constraint with a W has an L in another row, so none can go on top.")
	switch {
	case g.ConflictFixed != nil:
		lead = styled.Sprintf("%s cannot be squared with %s, fixed in advance",
			styled.Agree(len(g.Conflict), s.pair(first)+",", styled.Count(len(g.Conflict), "winner–loser pair")),
			styled.List(each(g.ConflictFixed, s.domination), "and", analysis.MostInSentence))
		explanation = "Each row needs one of its W constraints above all of its L constraints, and the fixed rankings do not allow that."
	case len(g.Conflict) == 1:
		lead = styled.Sprintf("for %s, %s beats %s however the constraints are ranked",
			s.Input(first.Tableau), s.Output(first.Tableau, first.Loser), s.Output(first.Tableau, first.Winner))
		explanation = "No constraint prefers the intended winner to this rival."
	}
	if g.Hidden {
		lead = "whichever hidden structures they have, they conflict"
	}
	return []report.Block{
		report.Lead("No ranking gives " + s.theWinners() + ": " + lead + "."),
		s.comparison("The conflict; W marks a constraint that prefers the winner, and L the loser", g.Conflict),
		report.Paragraph(explanation + " Check these violations and winners, or add a constraint that prefers one of these winners to its loser."),
	}
}
