package categorical

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/typology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

func (v survey) neverWin(losers []typology.Mapping) ([]report.Block, error) {
	heading := report.Heading("Candidates that never win")
	if losers == nil {
		return []report.Block{heading, report.Paragraph("None: every candidate wins in some language.")}, nil
	}
	bounds := map[int][]ranking.Bound{}
	for _, m := range losers[:min(len(losers), mostRows)] {
		if bounds[m.Tableau] == nil {
			var err error
			if bounds[m.Tableau], err = ranking.Bounds(v.Context, v.data.Tableaux[m.Tableau]); err != nil {
				return nil, err
			}
		}
	}
	caption := styled.Count(len(losers), "candidate") + styled.Agree(len(losers), " loses", " lose") + " in every language"
	return []report.Block{heading, table(caption, columns("Input", "Candidate", "Why"), losers, func(m typology.Mapping) []styled.Text {
		by := each(bounds[m.Tableau][m.Candidate].By, func(j int) styled.Text { return v.Output(m.Tableau, j) })
		var why styled.Text
		switch {
		case len(by) == 0:
			why = "the fixed rankings rule it out"
		case len(by) == 1:
			why = "harmonically bounded by " + by[0]
		case v.theory == ot.HG:
			why = "whatever the weights, some rival does at least as well"
		default:
			why = "bounded by " + styled.List(by, "and", analysis.MostInSentence) + " together"
		}
		return []styled.Text{v.Input(m.Tableau), v.Output(m.Tableau, m.Candidate), why}
	})}, nil
}

const (
	// mostNodes is as many mappings as a diagram can show legibly.
	mostNodes = 80
	// easilyFollowed is as many arrows as need no table beside them.
	easilyFollowed = 30
)

func (v survey) universals(order *typology.TOrder) []report.Block {
	blocks := []report.Block{report.Heading("Implicational universals")}
	switch {
	case !v.Complete:
		return append(blocks, report.Paragraph("These need the whole typology, since a language not yet found could break any of them."))
	case order == nil:
		return append(blocks, report.Paragraph("There are too many different mappings to compare; use fewer inputs."))
	}
	group := func(g, most int) styled.Text {
		return styled.List(each(order.Groups[g], func(m typology.Mapping) styled.Text { return v.mapping(m.Tableau, m.Candidate) }), "and", most)
	}
	var together []int
	for g, mappings := range order.Groups {
		if len(mappings) > 1 {
			together = append(together, g)
		}
	}
	if order.Implications == nil && together == nil {
		return append(blocks, report.Paragraph("None: among the inputs that vary, no winner implies another."))
	}

	graph := report.Graph{Caption: "The t-order: a language with a mapping has all those that its arrows lead to", Arrows: true}
	var drawn []int
	for _, i := range order.Implications {
		fresh := slices.DeleteFunc([]int{i.If, i.Then}, func(g int) bool { return slices.Contains(drawn, g) })
		if len(drawn)+len(fresh) <= mostNodes {
			drawn = append(drawn, fresh...)
			graph.Edges = append(graph.Edges, report.Edge{From: slices.Index(drawn, i.If), To: slices.Index(drawn, i.Then)})
		}
	}
	graph.Nodes = each(drawn, func(g int) styled.Text { return group(g, 1) })
	if len(graph.Edges) < len(order.Implications) {
		graph.Caption += styled.Sprintf(" (%d of %s)", len(graph.Edges), styled.Count(len(order.Implications), "arrow"))
		// A diagram that is exported alone loses its caption, and must still not pass for the whole.
		graph.Nodes = append(graph.Nodes, "and "+styled.Count(len(order.Implications)-len(graph.Edges), "more arrow"))
	}
	if graph.Edges != nil {
		blocks = append(blocks, graph)
	}
	if len(order.Implications) > easilyFollowed {
		blocks = append(blocks, table("Implications that follow from no others", columns("A language with", "Also has"), order.Implications,
			func(i typology.Implication) []styled.Text { return []styled.Text{group(i.If, 2), group(i.Then, 2)} }))
	}
	if together != nil {
		blocks = append(blocks, table("Mappings that imply each other", columns("A language has all of these or none"), together, func(g int) []styled.Text {
			return []styled.Text{group(g, analysis.MostInSentence)}
		}))
	}
	return blocks
}
