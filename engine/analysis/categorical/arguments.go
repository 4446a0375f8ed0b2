package categorical

import (
	"cmp"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var arguments = analysis.Define(analysis.Description{
	Name: "arguments", Title: "Ranking arguments", Group: "Ranking and typology", Reads: analysis.Tableaux, Manual: "ranking#arguments",
	Question: "Which rankings do the data prove, on what evidence, and which constraints could go?",
	Numbers:  []string{"consistent", "arguments", "droppable"},
}, runArguments)

type argumentsSettings struct {
	Basis string `name:"basis" label:"Basis" default:"skeletal" choices:"skeletal=Skeletal|informative=Most informative" help:"Skeletal leaves out what follows from other arguments; most informative spells it out."`
}

// ArgumentsResult is the JSON of arguments.
type ArgumentsResult struct {
	Consistent        bool       `json:"consistent"`
	Arguments         []Argument `json:"arguments"`
	Droppable         []string   `json:"droppable"`
	DroppableTogether []string   `json:"droppable_together"`
	Conflict          []Pair     `json:"conflict"`
}

// Argument says in JSON that one of the higher constraints dominates all the lower ones.
type Argument struct {
	Higher   []string `json:"higher"`
	Lower    []string `json:"lower"`
	Evidence []Pair   `json:"evidence"`
}

// argued is a ranking argument in the chosen basis, with its evidence.
type argued struct {
	number        int
	higher, lower []int
	evidence      []ot.Pair
}

func runArguments(job *analysis.Job, settings argumentsSettings) (*analysis.Result, error) {
	s, g, err := beginRanking(job)
	if err != nil {
		return nil, err
	}
	basis, err := g.Arguments(job.Context)
	if err != nil {
		return nil, err
	}
	list := make([]argued, len(basis))
	for i, a := range basis {
		if err := job.Context.Err(); err != nil {
			return nil, err
		}
		if settings.Basis == "skeletal" {
			a.Lower = a.Skeletal
		}
		list[i] = argued{i + 1, a.Higher, a.Lower, s.mainFirst(g.Support(a.Higher, a.Lower), a.Higher[0])}
	}
	singly, together, err := g.Dispensable(job.Context)
	if err != nil {
		return nil, err
	}
	result := &analysis.Result{
		Numbers: map[string]float64{"consistent": oneIf(g.Consistent)},
		Data: ArgumentsResult{
			Consistent: g.Consistent,
			Arguments: each(list, func(a argued) Argument {
				return Argument{s.PlainNames(a.higher), s.PlainNames(a.lower), each(a.evidence, s.plainPair)}
			}),
			Droppable: s.PlainNames(singly), DroppableTogether: s.PlainNames(together), Conflict: each(g.Conflict, s.plainPair),
		},
	}
	if g.Consistent {
		result.Report.Add(s.argumentBlocks(g, list)...)
		if len(g.Hasse) > 0 && len(g.Hasse) <= mostEdges {
			diagram, err := s.hasse(g)
			if err != nil {
				return nil, err
			}
			result.Report.Blocks = slices.Insert(result.Report.Blocks, 1, report.Block(diagram))
		}
		result.Report.Add(report.Heading("Constraints that could go"), report.Paragraph(s.droppable(singly, together)))
		result.Grammars = []analysis.Found{{Name: "Recursive Constraint Demotion", Grammar: ranked(g.Strata)}}
		result.Numbers["arguments"], result.Numbers["droppable"] = float64(len(list)), float64(len(singly))
	} else {
		result.Report.Add(s.conflict(g)...)
	}
	result.Report.Add(s.caveats(g.Consistent)...)
	return result, nil
}

// mainFirst puts the pairs where a constraint prefers the winner before those
// that only rule out other readings.
func (s study) mainFirst(pairs []ot.Pair, k int) []ot.Pair {
	aside := func(p ot.Pair) float64 {
		winner, loser := s.marks(p)
		return oneIf(winner[k] >= loser[k])
	}
	slices.SortStableFunc(pairs, func(a, b ot.Pair) int { return cmp.Compare(aside(a), aside(b)) })
	return pairs
}

func (s study) argumentBlocks(g *ranking.Diagnosis, list []argued) []report.Block {
	if len(list) == 0 {
		return []report.Block{s.success("There are no ranking arguments, since every ranking gives " + s.theWinners())}
	}
	claim := func(a argued) styled.Text {
		return styled.Join(each(a.higher, s.Name), " or ") + " ≫ " + s.allNames(a.lower)
	}
	lead := styled.Count(len(list), "ranking argument") + styled.Agree(len(list), " says", " say") + " all that the data require of a ranking"
	if g.Hidden {
		lead += ", given the hidden structures listed below"
	}
	blocks := []report.Block{
		s.success(lead),
		table("The arguments, by Fusional Reduction", []report.Column{{Head: "No.", Numeric: true}, {Head: "Ranking"}, {Head: "Evidence"}}, list,
			func(a argued) []styled.Text {
				evidence := styled.Join(each(a.evidence, s.pair), "; ")
				if a.evidence == nil {
					evidence = "fixed in advance"
				}
				return []styled.Text{styled.Integer(a.number), claim(a), evidence}
			}),
	}
	shown := 0
	for _, a := range list {
		if shown >= mostTableaux {
			return append(blocks, report.Note(styled.Sprintf("Tableaux are shown for the first %s.", styled.Count(a.number-1, "argument"))))
		}
		for i, p := range a.evidence {
			caption := styled.Sprintf("(%d) %s", a.number, claim(a))
			if len(a.evidence) > 1 {
				caption += styled.Sprintf(": part %d of %d", i+1, len(a.evidence))
			}
			if shown++; shown == 1 {
				blocks = append(blocks, report.Heading("The evidence"))
			}
			blocks = append(blocks, s.miniTableau(caption, p, ranked(g.Strata)))
		}
	}
	return blocks
}

func (s study) droppable(singly, together []int) styled.Text {
	all := func(constraints []int) styled.Text { return styled.List(each(constraints, s.Name), "and", mostRows) }
	var text styled.Text
	switch {
	case singly == nil:
		return "None: without any one of them, some loser would win or tie."
	case len(singly) == 1:
		text = all(singly) + " can be dropped, and some ranking of the rest still rules out every loser."
	case slices.Equal(singly, together):
		text = all(singly) + " can be dropped, singly or all together, and some ranking of the rest still rules out every loser."
	default:
		text = "Any one of " + all(singly) + " can be dropped, and some ranking of the rest still rules out every loser. They cannot all go, since some stand in for each other."
		if len(together) > 1 {
			text += " One set that can go together is " + all(together) + "."
		}
	}
	return text + " This holds for these candidates only: a constraint may still be needed for others."
}
